//! Follows what a bot's body knows and does.

use bot::{Body, Skill};
use gamebots::{Id, Vec3};

use super::{
    journal::Journal,
    planner::{Executor, PlannerTracer},
    world::point,
};
use crate::{Change, KnownItem, KnownPlayer, NoteId, Point, Seat, Thought};

/// After this long, a player's last known place says little, and is no longer shown.
const MEMORY_SECONDS: f32 = 12.0;

/// What has been recorded of one body so far.
#[derive(Default)]
pub struct PictureTracer {
    skills: [Option<Skill>; 2],
    route: Vec<Point>,
    /// The index of the next point, and the goal.
    route_ends: Option<(Option<usize>, Vec3)>,
    players: Vec<KnownPlayer>,
    items: Vec<KnownItem>,
    planner: PlannerTracer,
}

/// Makes `known` equal to `now`, and returns a copy if that changed it.
pub fn news<T: Clone + PartialEq>(
    known: &mut Vec<T>,
    now: impl Iterator<Item = T>,
) -> Option<Vec<T>> {
    let (mut length, mut is_changed) = (0, false);
    for value in now {
        if known.get(length) != Some(&value) {
            known.truncate(length);
            known.push(value);
            is_changed = true;
        }
        length += 1;
    }
    is_changed |= known.len() != length;
    known.truncate(length);
    is_changed.then(|| known.clone())
}

impl PictureTracer {
    pub fn trace(
        &mut self,
        body: &Body,
        seats: &[(Id, Seat)],
        executor: Executor,
        journal: &mut Journal,
    ) {
        let model = body.model();
        if let Some(view) = &body.planning {
            self.planner.trace(view, model, executor, journal);
        }
        self.trace_skills(body, executor, journal);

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
        let ends = body.route_ends().map(|(next, goal)| (next.map(|point| point.index()), goal));
        if std::mem::replace(&mut self.route_ends, ends) != ends || ends.is_none() {
            let route = body.route().into_iter().map(point);
            journal.extend(news(&mut self.route, route).map(Change::Route));
        }
    }

    fn trace_skills(&mut self, body: &Body, executor: Executor, journal: &mut Journal) {
        let skills = [body.legs().cloned(), body.arms()];
        if skills == self.skills {
            return;
        }
        let mut texts = Vec::new();
        for (skill, before) in skills.iter().zip(&self.skills) {
            let Some(text) = skill.as_ref().map(|skill| skill.describe(body.model())) else {
                continue;
            };
            if matches!(executor, Executor::Planner) && skill != before {
                let cause = self.cause_of(skill.as_ref(), body, journal);
                journal.note(cause, || Thought::Action { text: text.clone() });
            }
            texts.push(text);
        }
        journal.extend([Change::Skill(texts.join(" · "))]);
        self.skills = skills;
    }

    /// Why a planning bot starts a skill. Of a mind of any other kind, nothing is known.
    fn cause_of(
        &self,
        skill: Option<&Skill>,
        body: &Body,
        journal: &mut Journal,
    ) -> Option<NoteId> {
        let state = &body.planning.as_ref()?.state;
        let why = match (skill?, self.planner.order) {
            (Skill::Fight { .. }, _) => "an enemy is in sight, and the reflexes always fire".into(),
            (_, None) => format!("no plan has the legs ({state})"),
            (_, order) => return order,
        };
        journal.note(None, || Thought::Reflex { why })
    }
}
