//! Follows what a bot's planner knows and intends.

use bot::{AreaView, PlanningView, WorldModel};
use gamebots::Vec3;

use super::{journal::Journal, picture::news, world::point};
use crate::{Area, Change, Event, Guess, NoteId, Planning, Thought};

/// What has been recorded of one planner so far.
#[derive(Default)]
pub struct PlannerTracer {
    revision: Option<u64>,
    plans_made: u32,
    plans_dropped: u32,
    areas: Vec<AreaView>,
    guesses: Vec<Guess>,
    plan: Option<NoteId>,
    step: Option<usize>,
    /// The note behind what the planner has the bot do: its step, or the drop that it reacts to.
    pub order: Option<NoteId>,
}

/// Who runs the plans.
#[derive(Clone, Copy)]
pub enum Executor {
    /// The planner itself.
    Planner,
    /// An agent, whose own notes explain the steps, with its latest call of `.plan`.
    Agent { request: Option<NoteId> },
}

impl PlannerTracer {
    pub fn trace(
        &mut self,
        view: &PlanningView,
        model: &WorldModel,
        executor: Executor,
        journal: &mut Journal,
    ) {
        if self.revision.replace(view.revision) == Some(view.revision) {
            return;
        }
        self.note_thoughts(view, executor, journal);
        journal.extend([Change::Planning(Box::new(Planning {
            state: view.state.clone(),
            goal: view.goal.clone(),
            fluents: view.fluents.clone(),
            steps: view.steps.clone(),
            current: view.current.map(|index| index as u32),
            rules: view.rules.clone(),
            last_drop: view.last_drop.clone(),
            plan: self.plan,
        }))]);
        self.trace_areas(view, model, journal);
    }

    fn note_thoughts(&mut self, view: &PlanningView, executor: Executor, journal: &mut Journal) {
        let PlanningView { goal, steps, fluents, .. } = view;
        // A reload starts the counts again.
        let has_grown = |known: &mut u32, now| std::mem::replace(known, now) < now;
        let mut is_dropped = has_grown(&mut self.plans_dropped, view.plans_dropped);
        let is_new = has_grown(&mut self.plans_made, view.plans_made);
        // Both in one tick: if the new plan runs, the drop was the old one's.
        if is_dropped && is_new && view.current.is_some() {
            self.note_drop(view, journal);
            is_dropped = false;
        }
        if is_new {
            let request = if let Executor::Agent { request } = executor { request } else { None };
            self.plan = journal.note(request, || Thought::Plan {
                goal: goal.clone(),
                steps: steps.clone(),
                fluents: fluents.clone(),
            });
            (self.step, self.order) = (None, None);
            let seat = journal.seat;
            journal.events.push(Event::Plan { seat, goal: goal.clone(), steps: steps.clone() });
        }
        if is_dropped {
            self.note_drop(view, journal);
        }
        if matches!(executor, Executor::Planner)
            && std::mem::replace(&mut self.step, view.current) != view.current
            && let Some(text) = view.current.and_then(|index| steps.get(index))
        {
            self.order = journal.note(self.plan, || Thought::PlanStep { text: text.clone() });
        }
        if !view.state.starts_with("executing") {
            self.order = None;
        }
    }

    fn note_drop(&mut self, view: &PlanningView, journal: &mut Journal) {
        let why = view.last_drop.clone().unwrap_or_default();
        self.order = journal.note(self.order.or(self.plan), || Thought::Dropped { why });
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
