//! Follows what a bot's body knows and its planner intends.

use bot::{AreaView, Body, PlanningView, Skill, WorldModel};
use gamebots::{Id, Vec3};

use super::{journal::Journal, world::point};
use crate::{
    Area, Change, Event, Guess, KnownItem, KnownPlayer, NoteId, Planning, Point, Seat, Thought,
};

/// After this long, a player's last known place says little, and is no longer shown.
const MEMORY_SECONDS: f32 = 12.0;

/// What has been recorded of one body so far.
#[derive(Default)]
pub struct PictureTracer {
    skills: [Option<Skill>; 2],
    route: Vec<Point>,
    players: Vec<KnownPlayer>,
    items: Vec<KnownItem>,
    revision: Option<u64>,
    plans_made: u32,
    areas: Vec<AreaView>,
    guesses: Vec<Guess>,
    plan: Option<NoteId>,
    /// The plan's current step, and the note of its start.
    step: Option<(usize, Option<NoteId>)>,
}

/// Makes `known` equal to `now`, and returns a copy if that changed it.
fn news<T: Clone + PartialEq>(
    known: &mut Vec<T>,
    now: impl Iterator<Item = T> + Clone,
) -> Option<Vec<T>> {
    (!now.clone().eq(known.iter().cloned())).then(|| {
        *known = now.collect();
        known.clone()
    })
}

impl PictureTracer {
    /// `has_agent` says that an agent's own notes already explain the skills and the plan's steps.
    pub fn trace(
        &mut self,
        body: &Body,
        seats: &[(Id, Seat)],
        has_agent: bool,
        journal: &mut Journal,
    ) {
        let model = body.model();
        if let Some(view) =
            body.planning.as_ref().filter(|view| self.revision != Some(view.revision))
        {
            self.trace_planner(view, has_agent, journal);
            self.trace_areas(view, model, journal);
        }
        self.trace_skills(body, has_agent, journal);

        let players = model.players.iter().enumerate().filter_map(|(id, player)| {
            let is_recent = model.time - player.known_at? < MEMORY_SECONDS;
            if !is_recent || player.left || model.me.player == Some(id) {
                return None;
            }
            let seat = seats.iter().find(|(id, _)| *id == player.id)?.1;
            let last_known = (!player.visible).then(|| point(player.location));
            Some(KnownPlayer { player: seat, last_known })
        });
        let items = (0..).zip(&model.items).filter_map(|(item, state)| {
            let (seen, there) = (state.visible, state.due <= model.time);
            (seen || !there).then_some(KnownItem { item, seen, there })
        });
        journal.extend(news(&mut self.players, players).map(Change::Players));
        journal.extend(news(&mut self.items, items).map(Change::Items));
        journal
            .extend(news(&mut self.route, body.route().into_iter().map(point)).map(Change::Route));
    }

    fn trace_skills(&mut self, body: &Body, has_agent: bool, journal: &mut Journal) {
        let skills = [body.legs().cloned(), body.arms()];
        if skills == self.skills {
            return;
        }
        let mut texts = Vec::new();
        for (skill, before) in skills.iter().zip(&self.skills) {
            let Some(text) = skill.as_ref().map(|skill| skill.describe(body.model())) else {
                continue;
            };
            if !has_agent && skill != before {
                let step = self.step.and_then(|(_, note)| note);
                journal.note(step, || Thought::Action { text: text.clone() });
            }
            texts.push(text);
        }
        journal.extend([Change::Skill(texts.join(" · "))]);
        self.skills = skills;
    }

    fn trace_planner(&mut self, view: &PlanningView, has_agent: bool, journal: &mut Journal) {
        let PlanningView { goal, steps, fluents, .. } = view;
        self.revision = Some(view.revision);
        if self.plans_made != view.plans_made {
            (self.plans_made, self.step) = (view.plans_made, None);
            self.plan = journal.note(None, || Thought::Plan {
                goal: goal.clone(),
                steps: steps.clone(),
                fluents: fluents.clone(),
            });
            let seat = journal.seat;
            journal.events.push(Event::Plan { seat, goal: goal.clone(), steps: steps.clone() });
        }
        if !has_agent && view.current != self.step.map(|(index, _)| index) {
            self.step = view.current.and_then(|index| {
                let text = steps.get(index)?.clone();
                Some((index, journal.note(self.plan, || Thought::Action { text })))
            });
        }
        journal.extend([Change::Planning(Box::new(Planning {
            state: view.state.clone(),
            goal: goal.clone(),
            fluents: fluents.clone(),
            steps: steps.clone(),
            current: view.current.map(|index| index as u32),
            rules: view.rules.clone(),
            last_drop: view.last_drop.clone(),
            plan: self.plan,
        }))]);
    }

    fn trace_areas(&mut self, view: &PlanningView, model: &WorldModel, journal: &mut Journal) {
        if self.areas != view.areas {
            self.areas = view.areas.clone();
            let areas = view.areas.iter().map(|area| Area {
                name: area.name.clone(),
                points: area.points.iter().map(|id| id.index() as u32).collect(),
            });
            journal.extend([Change::Areas(areas.collect())]);
        }
        let guesses = view.enemy_guess.iter().filter_map(|&(area, weight)| {
            let at = point(middle(view.areas.get(area)?, model)?);
            Some(Guess { at, percent: (weight * 100.0).round() as u8 })
        });
        journal.extend(news(&mut self.guesses, guesses).map(Change::Guesses));
    }
}

/// The area's point that is nearest to the mean of them all, which may itself lie in a wall.
fn middle(area: &AreaView, model: &WorldModel) -> Option<Vec3> {
    let places = area.points.iter().map(|&id| model.atlas().point(id).location);
    let mean = places.clone().sum::<Vec3>() / area.points.len() as f32;
    places.min_by(|a, b| a.distance_squared(mean).total_cmp(&b.distance_squared(mean)))
}
