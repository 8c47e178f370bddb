//! The planning problem once more, in Rust: a replay of plans and an exhaustive search.

use std::collections::BTreeMap;

use qsmodels::Situation;
use qsmodels::situation::{Bonus, Enemy, Hero, SituationMap};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

/// Steps and travel time.
pub type Cost = (usize, u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    area: usize,
    health: u8,
    ammo: u8,
    taken: u128,
    ended: bool,
}

fn start(s: &Situation) -> State {
    State { area: s.bot.area, health: s.bot.health, ammo: s.bot.ammo, taken: 0, ended: false }
}

fn reached(s: &Situation, state: State) -> bool {
    state.ended || s.goal.as_deref() == Some("restock") && state.health.min(state.ammo) >= 3
}

/// Each possible action with its result and travel time.
fn actions(s: &Situation, state: State) -> Vec<(String, State, u32)> {
    let (goal, travel, here) = (s.goal.as_deref().unwrap(), &s.map.travel, state.area);
    let motions = s.enemy.motions.iter().filter(|motion| motion.0 == s.enemy.last_seen);
    let mut enemies: Vec<_> = motions.map(|motion| motion.1).collect();
    if enemies.is_empty() {
        enemies.push(s.enemy.last_seen);
    }
    let mut found = Vec::new();
    for to in (0..travel.len()).filter(|&to| to != here) {
        let crosses = |&e: &usize| e != here && travel[here][e] + travel[e][to] == travel[here][to];
        if goal == "attack" || !enemies.iter().any(crosses) {
            found.push((
                format!("move_towards({here},{to})"),
                State { area: to, ..state },
                travel[here][to],
            ));
        }
    }
    for (place, bonus) in s.bonuses.iter().enumerate() {
        if bonus.area == here && state.taken & 1 << place == 0 {
            let mut next = State { taken: state.taken | 1 << place, ..state };
            let level = if bonus.kind == "health" { &mut next.health } else { &mut next.ammo };
            *level = (*level + bonus.value).min(4);
            found.push((format!("pick_{}({here})", bonus.kind), next, 0));
        }
    }
    if goal == "attack" && enemies.contains(&here) && state.health.min(state.ammo) >= 3 {
        found.push(("skirmish".into(), State { ended: true, ..state }, 0));
    }
    if goal == "flee" && enemies.iter().all(|&e| travel[e][here] >= s.safe_distance) {
        found.push(("escape".into(), State { ended: true, ..state }, 0));
    }
    found
}

/// The cost of a legal plan; `None` for any other.
pub fn replay(s: &Situation, plan: &[String]) -> Option<Cost> {
    let (mut state, mut time) = (start(s), 0);
    for action in plan {
        let (_, next, taken) =
            actions(s, state).into_iter().find(|found| !state.ended && found.0 == *action)?;
        (state, time) = (next, time + taken);
    }
    (reached(s, state) && plan.len() <= s.horizon as usize).then_some((plan.len(), time))
}

/// The cost of a best plan, by breadth-first search.
pub fn best(s: &Situation) -> Option<Cost> {
    let mut layer = BTreeMap::from([(start(s), 0)]);
    for steps in 0..=s.horizon as usize {
        if let Some(time) =
            layer.iter().filter(|(state, _)| reached(s, **state)).map(|(_, time)| *time).min()
        {
            return Some((steps, time));
        }
        for (state, time) in std::mem::take(&mut layer) {
            for (_, next, taken) in actions(s, state) {
                let least = layer.entry(next).or_insert(u32::MAX);
                *least = (time + taken).min(*least);
            }
        }
    }
    None
}

/// The shortest routes of a ring with random short cuts, whose links take up to `longest`.
pub fn random_map(rng: &mut ChaCha8Rng, areas: usize, longest: u32) -> SituationMap {
    let mut travel = vec![vec![u32::MAX / 2; areas]; areas];
    for (from, row) in travel.iter_mut().enumerate() {
        for to in [(from + 1) % areas, (from + areas - 1) % areas, rng.random_range(0..areas)] {
            row[to] = rng.random_range(1..=longest);
        }
        row[from] = 0;
    }
    for via in 0..areas {
        for from in 0..areas {
            for to in 0..areas {
                travel[from][to] = travel[from][to].min(travel[from][via] + travel[via][to]);
            }
        }
    }
    SituationMap { name: format!("random{areas}"), travel, corridors: Vec::new() }
}

pub fn random_situation(rng: &mut ChaCha8Rng, map: &SituationMap, horizon: u32) -> Situation {
    let areas = map.travel.len();
    let (density, richest) = (rng.random_range(0.1..0.5), rng.random_range(1..=4));
    let mut bonuses = Vec::new();
    for (kind, area) in
        ["health", "ammo"].into_iter().flat_map(|kind| (0..areas).map(move |area| (kind, area)))
    {
        if rng.random_bool(density) {
            bonuses.push(Bonus { kind: kind.into(), area, value: rng.random_range(1..=richest) });
        }
    }
    let motions =
        (0..areas).map(|_| (rng.random_range(0..areas), rng.random_range(0..areas))).collect();
    Situation {
        id: "random".into(),
        map: map.clone(),
        horizon,
        bot: Hero {
            area: rng.random_range(0..areas),
            health: rng.random_range(1..=4),
            ammo: rng.random_range(0..=4),
        },
        bonuses,
        enemy: Enemy { last_seen: rng.random_range(0..areas), motions },
        goal: Some(["attack", "attack", "flee", "restock"][rng.random_range(0..4)].into()),
        safe_distance: rng.random_range(1..=map.travel.concat().into_iter().max().unwrap() + 1),
        happened: Vec::new(),
        facts: Vec::new(),
    }
}
