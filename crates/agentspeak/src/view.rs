//! Looking into an agent.

use diagnostic::Location;

use crate::agent::Agent;
use crate::intention::{Frame, Intention, Role, Wait};
use crate::{AgentId, EventId, FrameReport, Functor, Plan, Program, Symbol, Term, Trigger};

/// An agent between its turns.
#[derive(Clone, Copy)]
pub struct AgentView<'a>(pub(crate) &'a Agent);

impl<'a> AgentView<'a> {
    /// Its number.
    pub fn id(self) -> AgentId {
        self.0.id
    }

    /// Its name.
    pub fn name(self) -> Symbol {
        self.0.name
    }

    /// Its facts with their annotations, predicate by predicate, each in query order.
    pub fn beliefs(self) -> impl Iterator<Item = &'a Term> {
        self.0.beliefs.facts()
    }

    /// The events that wait to be handled.
    pub fn events(self) -> Vec<(EventId, Trigger)> {
        let events = self.0.pending_events();
        events
            .map(|event| {
                (event.id, Trigger { kind: event.kind, literal: self.0.literal_of(event) })
            })
            .collect()
    }

    /// Its intentions, oldest first.
    pub fn intentions(self) -> impl Iterator<Item = IntentionView<'a>> {
        let paused =
            self.0.paused.as_ref().map(|paused| &*paused.intention).filter(|paused| paused.id != 0);
        let mut intentions: Vec<_> = self.0.intentions.iter().chain(paused).collect();
        intentions.sort_by_key(|intention| intention.id);
        intentions.into_iter().map(IntentionView)
    }

    /// The plans that it has now, without the built-in ones for messages.
    pub fn plans(self) -> impl Iterator<Item = &'a Plan> {
        self.0.library.own_plans()
    }

    /// The program that it was last given.
    pub fn program(self) -> &'a Program {
        &self.0.program
    }

    /// See [`Program::may_observe`].
    pub fn may_observe(self, functor: Functor) -> bool {
        self.0.program.may_observe(functor)
    }

    /// How many of its intentions ended in a failure that no plan handled.
    pub fn unhandled_failures(self) -> u64 {
        self.0.unhandled_failures
    }

    /// About how many bytes it holds. This walks all of its state.
    pub fn memory(self) -> usize {
        self.0.measure().total()
    }
}

/// What an intention is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntentionState {
    /// It takes steps, or is about to get a plan.
    Running,
    /// It waits for an action of the host.
    Acting,
    /// It waits for a time, an event, a formula, an answer or its goal condition.
    Waiting,
    /// `.suspend` holds it.
    Suspended,
}

/// A stack of running plans.
#[derive(Clone, Copy)]
pub struct IntentionView<'a>(pub(crate) &'a Intention);

impl<'a> IntentionView<'a> {
    /// Its number within its agent, from 1.
    pub fn id(self) -> u64 {
        self.0.id
    }

    /// What it is doing.
    pub fn state(self) -> IntentionState {
        match self.0.wait {
            _ if self.0.is_suspended => IntentionState::Suspended,
            Wait::Nothing | Wait::Plan => IntentionState::Running,
            Wait::Action { .. } => IntentionState::Acting,
            _ => IntentionState::Waiting,
        }
    }

    /// Its plans, top first.
    pub fn frames(self) -> impl Iterator<Item = FrameView<'a>> {
        let intention = self.0;
        intention.visible_frames().map(move |(_, frame)| FrameView { intention, frame })
    }
}

/// A running plan.
#[derive(Clone, Copy)]
pub struct FrameView<'a> {
    intention: &'a Intention,
    frame: &'a Frame,
}

impl<'a> FrameView<'a> {
    /// The number of the event that it handles.
    pub fn event(self) -> EventId {
        self.frame.event
    }

    /// That event.
    pub fn trigger(self) -> Trigger {
        Trigger { kind: self.frame.kind, literal: self.intention.goal_of(self.frame) }
    }

    /// The plan.
    pub fn plan(self) -> &'a Plan {
        &self.frame.plan
    }

    /// The step that it is at, or its head if it has no step left.
    pub fn step(self) -> Location {
        self.frame.step().map_or_else(|| self.frame.plan.head(), |step| step.location.clone())
    }

    /// Its variables that have values, in order of appearance.
    pub fn bindings(self) -> Vec<(Symbol, Term)> {
        if self.frame.role == Role::Replaced {
            return Vec::new();
        }
        self.intention.bindings.named(&self.frame.plan.code.variables, self.frame.base)
    }

    /// All of this, to keep.
    pub fn report(self) -> FrameReport {
        let label = self.frame.plan.label.clone();
        FrameReport { trigger: self.trigger(), label, step: self.step(), bindings: self.bindings() }
    }
}
