//! Turns what an AgentSpeak agent does into notes, each with its cause.

use std::mem;

use agentspeak::{
    ActionEnd, AgentView, Cause, EventId, FrameView, IntentionState, IntentionView, Observation,
    Term, Ticket,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::journal::{Journal, MAX_NOTES_IN_A_TICK, clipped};
use crate::{Bindings, Change, Event, Intention, NoteId, Origin, PlanFrame, Rejection, Thought};

/// Steps are the first notes to go in a busy tick, which leaves room for actions and choices.
const MAX_STEPS_IN_A_TICK: usize = MAX_NOTES_IN_A_TICK / 2;
/// The most plans of one stack, waiting events, and intentions that move in one tick.
const MAX_LISTED: usize = 50;

/// What must be remembered of an agent to name the cause of what it does next.
#[derive(Default)]
pub struct AgentTracer {
    /// By their literals without annotations.
    beliefs: FxHashMap<Term, Held>,
    beliefs_are_stale: bool,
    /// For an event that waits, its note; for one that is being handled, that of its choice.
    events: FxHashMap<EventId, NoteId>,
    events_in_use: usize,
    intentions: FxHashMap<u64, Followed>,
    /// The intentions that a reader knows of.
    on_record: FxHashSet<u64>,
    ended: Vec<u64>,
    actions: FxHashMap<Ticket, NoteId>,
    rejected: Vec<Rejection>,
    /// The note of the observation just before, if the next one can be its consequence.
    just_now: Option<NoteId>,
    /// The note of the latest call of `.plan`.
    pub plan_request: Option<NoteId>,
    has_pending: bool,
    was_active: bool,
}

struct Held {
    literal: String,
    annotations: Vec<Term>,
}

impl Held {
    fn annotations(&self) -> String {
        match &self.annotations[..] {
            [] => String::new(),
            [only] => clipped(format_args!("[{only}]")),
            all => clipped(Term::list(all.iter().cloned())),
        }
    }
}

#[derive(Default)]
struct Followed {
    step: Option<NoteId>,
    /// The state that is on record, unless the intention has moved since.
    recorded: Option<IntentionState>,
}

impl AgentTracer {
    pub fn observe(&mut self, seen: &Observation, journal: &mut Journal) {
        self.was_active = true;
        let just_now = self.just_now.take();
        match *seen {
            Observation::BeliefAdded { belief, cause } => self.revise(belief, true, cause, journal),
            Observation::BeliefRemoved { belief, cause } => {
                self.revise(belief, false, cause, journal);
            }
            Observation::EventRaised { event, trigger, cause } => {
                let follows =
                    trigger.kind.is_belief_change() || matches!(cause, Cause::Failure { .. });
                let cause = just_now.filter(|_| follows).or_else(|| self.step_behind(cause));
                let note = journal.note(cause, || Thought::Event { trigger: clipped(trigger) });
                self.events.extend(note.map(|note| (event, note)));
            }
            Observation::PlanRejected { rejection, .. } if journal.len() < MAX_NOTES_IN_A_TICK => {
                let condition = rejection.condition.as_ref();
                self.rejected.push(Rejection {
                    plan: journal.span(&rejection.plan),
                    condition: condition.map(|(place, _)| journal.span(place)),
                    value: condition.map(|(_, value)| clipped(value)).unwrap_or_default(),
                });
            }
            Observation::PlanChosen { event, ref intention } => {
                let note = self.choose(event, intention.frames().next(), journal);
                self.events.extend(note.map(|note| (event, note)));
                self.intentions.insert(intention.id(), Followed { step: note, recorded: None });
            }
            Observation::NoPlan { event } => self.just_now = self.choose(event, None, journal),
            Observation::Step { ref intention } => self.step(intention, journal),
            Observation::ActionStarted { ticket, intention, action } => {
                let cause = self.last_step(intention);
                let note = journal.note(cause, || Thought::Action { text: clipped(action) });
                if action.name().is_some_and(|name| name.as_str() == ".plan") {
                    self.plan_request = note;
                }
                self.actions.extend(note.map(|note| (ticket, note)));
            }
            Observation::ActionEnded { ticket, ref end } => {
                let (ok, text) = match end {
                    ActionEnd::Succeeded => (true, String::new()),
                    ActionEnd::Failed(error) => (false, clipped(error.message())),
                    ActionEnd::Dropped => (false, "dropped".into()),
                };
                journal.note(self.actions.remove(&ticket), || Thought::Outcome { ok, text });
            }
            Observation::Failed { intention, failure, handled } => {
                let message = clipped(failure.error.message());
                if !handled && journal.events.is_empty() {
                    let seat = journal.seat;
                    journal.events.push(Event::Failure { seat, message: message.clone() });
                }
                let no_plan = just_now.filter(|_| failure.goal.is_some());
                let cause = no_plan.or_else(|| self.last_step(intention));
                self.just_now = journal.note(cause, || Thought::Failure { message });
            }
            Observation::Printed { text } => {
                journal.note(just_now, || Thought::Print { text: clipped(text) });
            }
            Observation::IntentionEnded { intention, .. } => {
                self.ended.push(intention);
                self.just_now = just_now;
            }
            _ => {}
        }
    }

    fn last_step(&self, intention: u64) -> Option<NoteId> {
        self.intentions.get(&intention)?.step
    }

    fn step_behind(&self, cause: Cause) -> Option<NoteId> {
        match cause {
            Cause::Step { intention } | Cause::Failure { intention } => self.last_step(intention),
            _ => None,
        }
    }

    fn revise(&mut self, belief: &Term, added: bool, cause: Cause, journal: &mut Journal) {
        let origin = match cause {
            Cause::Percept | Cause::Host => Origin::Percept,
            Cause::Message(_) => Origin::Message,
            _ => Origin::Own,
        };
        let cause = self.step_behind(cause);
        let bare = belief.clone().with_annotations([]);
        let mut held = self
            .beliefs
            .remove(&bare)
            .unwrap_or_else(|| Held { literal: clipped(&bare), annotations: Vec::new() });
        held.annotations.retain(|own| belief.annotations().all(|other| other != own));
        held.annotations.extend(belief.annotations().filter(|_| added).cloned());
        if added || !held.annotations.is_empty() {
            self.just_now = journal.note(cause, || Thought::Believed {
                literal: held.literal.clone(),
                annotations: held.annotations(),
                origin,
            });
            self.beliefs.insert(bare, held);
        } else {
            self.just_now =
                journal.note(cause, || Thought::Forgot { literal: held.literal, origin });
        }
        self.beliefs_are_stale |= self.just_now.is_none();
    }

    fn choose(
        &mut self,
        event: EventId,
        top: Option<FrameView>,
        journal: &mut Journal,
    ) -> Option<NoteId> {
        let chosen = top.as_ref().map(|frame| journal.span(&frame.plan().head()));
        let rejected = mem::take(&mut self.rejected);
        journal.note(self.events.remove(&event), || Thought::Choice {
            rejected,
            chosen,
            bindings: top.as_ref().map(bindings).unwrap_or_default(),
        })
    }

    fn step(&mut self, intention: &IntentionView, journal: &mut Journal) {
        let Some(top) = intention.frames().next() else { return };
        let mut step = self.events.get(&top.event()).copied();
        if journal.len() < MAX_STEPS_IN_A_TICK {
            let span = journal.span(&top.step());
            step = journal.note(step, || Thought::Step { span });
        }
        self.just_now = step;
        self.intentions.insert(intention.id(), Followed { step, recorded: None });
    }

    /// Takes the beliefs from the agent itself, where its observer may not have seen them come.
    pub fn resume(&mut self, agent: &AgentView) {
        let held = agent.beliefs().map(|belief| {
            let bare = belief.clone().with_annotations([]);
            let annotations = belief.annotations().cloned().collect();
            (bare.clone(), Held { literal: clipped(bare), annotations })
        });
        self.beliefs = held.collect();
        (self.beliefs_are_stale, self.was_active) = (true, true);
    }

    /// Records the state in which the tick leaves the agent.
    pub fn close_tick(&mut self, agent: &AgentView, journal: &mut Journal) {
        if !mem::take(&mut self.was_active) {
            return;
        }
        if mem::take(&mut self.beliefs_are_stale) {
            let held = self.beliefs.values().map(|held| (held.literal.clone(), held.annotations()));
            let mut all: Vec<_> = held.collect();
            all.sort();
            journal.extend([Change::Beliefs(all)]);
        }
        let pending = agent.events();
        if mem::replace(&mut self.has_pending, !pending.is_empty()) || self.has_pending {
            let triggers = pending.iter().take(MAX_LISTED).map(|(_, trigger)| clipped(trigger));
            journal.extend([Change::Pending(triggers.collect())]);
        }
        self.record_intentions(agent, journal);
        // Nothing says when a plan ends, so the events of those that have are swept now and then.
        if self.events.len() > 2 * self.events_in_use + 256 {
            let handled = agent.intentions().flat_map(|intention| intention.frames());
            let waiting = pending.iter().map(|(event, _)| *event);
            let in_use: FxHashSet<_> = handled.map(|frame| frame.event()).chain(waiting).collect();
            self.events.retain(|event, _| in_use.contains(event));
            self.events_in_use = in_use.len();
        }
    }

    fn record_intentions(&mut self, agent: &AgentView, journal: &mut Journal) {
        let mut room = MAX_LISTED;
        for intention in agent.intentions() {
            let followed = self.intentions.entry(intention.id()).or_default();
            if followed.recorded == Some(intention.state()) || room == 0 {
                continue;
            }
            (followed.recorded, room) = (Some(intention.state()), room - 1);
            self.on_record.insert(intention.id());
            let stack = self.stack(&intention, journal);
            journal.extend([Change::Intention(stack)]);
        }
        for id in self.ended.drain(..) {
            self.intentions.remove(&id);
            journal.extend(self.on_record.take(&id).map(Change::IntentionEnded));
        }
    }

    fn stack(&self, intention: &IntentionView, journal: &mut Journal) -> Intention {
        let frames = intention.frames().take(MAX_LISTED).map(|frame| PlanFrame {
            trigger: clipped(frame.trigger()),
            span: Some(journal.span(&frame.step())),
            bindings: bindings(&frame),
            choice: self.events.get(&frame.event()).copied(),
        });
        let mut frames: Vec<_> = frames.collect();
        frames.reverse();
        let state = match intention.state() {
            IntentionState::Running => "running",
            IntentionState::Acting => "waits for an action",
            IntentionState::Waiting => "waiting",
            IntentionState::Suspended => "suspended",
        };
        Intention { id: intention.id(), state: state.into(), frames }
    }
}

fn bindings(frame: &FrameView) -> Bindings {
    let all = frame.bindings().into_iter();
    all.map(|(name, value)| (name.as_str().into(), clipped(value))).collect()
}
