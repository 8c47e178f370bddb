//! Watching agents think, for traces, profiles and replays.

use diagnostic::{Diagnostic, Location};

use crate::{ActionError, AgentRef, IntentionView, Message, Symbol, Term, Ticket, Trigger};

/// Numbers an agent's events.
pub type EventId = u64;

/// Is told what agents do. Watching never changes it, nor how many steps it takes.
pub trait Observer {
    /// What to be told. It is asked once, when the observer is added.
    fn interest(&self) -> Interest {
        Interest::ALL
    }

    /// `time` is the system's, in milliseconds.
    fn observe(&mut self, agent: AgentRef, time: u64, seen: &Observation<'_>);
}

/// The groups of [`Observation`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    /// All but the next two.
    pub changes: bool,
    /// [`Observation::Step`].
    pub steps: bool,
    /// [`Observation::Work`].
    pub work: bool,
}

impl Interest {
    /// Everything.
    pub const ALL: Self = Self { changes: true, steps: true, work: true };

    pub(crate) fn covers(self, seen: &Observation<'_>) -> bool {
        match seen {
            Observation::Step { .. } => self.steps,
            Observation::Work { .. } => self.work,
            _ => self.changes,
        }
    }
}

/// One thing that an agent did.
pub enum Observation<'a> {
    /// A belief came, or gained annotations.
    BeliefAdded {
        /// With the annotations that came.
        belief: &'a Term,
        /// Why.
        cause: Cause,
    },
    /// A belief went, or lost annotations.
    BeliefRemoved {
        /// With the annotations that went: all of them, if the belief did.
        belief: &'a Term,
        /// Why.
        cause: Cause,
    },
    /// An event was queued. That of a belief follows its change at once, unless no plan could
    /// match it.
    EventRaised {
        /// Its number.
        event: EventId,
        /// What it is about.
        trigger: &'a Trigger,
        /// Why.
        cause: Cause,
    },
    /// The search for a plan begins.
    EventSelected {
        /// Its number.
        event: EventId,
        /// What it is about.
        trigger: &'a Trigger,
    },
    /// A plan with the event's functor does not apply.
    PlanRejected {
        /// The event.
        event: EventId,
        /// Which plan, and why not.
        rejection: &'a Rejection,
    },
    /// A plan was adopted.
    PlanChosen {
        /// The event.
        event: EventId,
        /// Its top frame is the plan.
        intention: IntentionView<'a>,
    },
    /// No plan applies.
    NoPlan {
        /// The event.
        event: EventId,
    },
    /// A step is about to run.
    Step {
        /// The step is that of its top frame.
        intention: IntentionView<'a>,
    },
    /// One step of the budget was spent.
    Work {
        /// The plan or rule that spent it.
        owner: &'a Location,
    },
    /// An environment action was asked for, or one of the host's internal actions went pending.
    ActionStarted {
        /// Names the call.
        ticket: Ticket,
        /// The intention that waits for it.
        intention: u64,
        /// The action with its arguments.
        action: &'a Term,
    },
    /// That action is over.
    ActionEnded {
        /// Names the call.
        ticket: Ticket,
        /// How.
        end: ActionEnd<'a>,
    },
    /// A step or goal failed.
    Failed {
        /// Where.
        intention: u64,
        /// What and why.
        failure: &'a Failure,
        /// Whether a failure event was raised. If no plan applies to it, this comes again.
        handled: bool,
    },
    /// A line was printed.
    Printed {
        /// Without the agent's name.
        text: &'a str,
    },
    /// A message went out.
    MessageSent {
        /// The receiver.
        to: Symbol,
        /// The message.
        message: &'a Message,
    },
    /// An intention is over.
    IntentionEnded {
        /// Its number.
        intention: u64,
        /// How.
        end: IntentionEnd,
    },
}

/// What brought a belief change or an event about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The program starts with it.
    Initial,
    /// Perception.
    Percept,
    /// The host, through the inbox.
    Host,
    /// A message from the agent with this name.
    Message(Symbol),
    /// The step that is running.
    Step {
        /// Whose step.
        intention: u64,
    },
    /// A failure.
    Failure {
        /// Whose failure.
        intention: u64,
    },
    /// The host's [`Revision`](crate::Revision) after the last addition.
    Revision,
    /// The agent's own workings: a timer, a goal's state, going to sleep.
    Agent,
}

/// How an action ended.
#[derive(Clone, Copy, Debug)]
pub enum ActionEnd<'a> {
    /// Well.
    Succeeded,
    /// Badly.
    Failed(&'a ActionError),
    /// Nothing waits for it any more.
    Dropped,
}

/// How an intention ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntentionEnd {
    /// It ran out of steps.
    Finished,
    /// No plan handled a failure.
    Failed,
    /// It was dropped.
    Dropped,
}

/// A failure, with what is needed to explain it.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What went wrong.
    pub error: ActionError,
    /// The step that failed, or that posted the goal.
    pub location: Option<Location>,
    /// The event for which no plan applied, if that is the failure or what left it unhandled.
    pub goal: Option<Trigger>,
    /// The plans with that event's functor.
    pub rejections: Vec<Rejection>,
    /// The running plans, top first.
    pub stack: Vec<FrameReport>,
    /// How many more lie below those.
    pub omitted_frames: usize,
}

impl Failure {
    /// A plain account: the message, the step, and a note for each rejected and running plan.
    pub fn to_diagnostic(&self) -> Diagnostic {
        let mut report = Diagnostic::warning(format!("{}: {}", self.error.id(), self.error));
        if let Some(location) = &self.location {
            report = report.at(&location.source, location.span);
        }
        let rejections = self.rejections.iter().map(|rejection| match &rejection.condition {
            Some((location, condition)) => format!("{location}: `{condition}` is false"),
            None => format!("{}: the trigger does not match", rejection.plan),
        });
        let stack = self
            .stack
            .iter()
            .map(|frame| format!("{}: in {}", frame.step, crate::call::abridged(&frame.trigger)));
        rejections.chain(stack).fold(report, Diagnostic::with_note)
    }
}

/// Why a plan does not apply.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// Its trigger and context.
    pub plan: Location,
    /// Its label.
    pub label: Term,
    /// A conjunct of its context that is false, with the trigger's bindings applied, and for an
    /// observer those that first led to it; `None` if the trigger does not unify.
    pub condition: Option<(Location, Term)>,
}

/// A running plan at one moment.
#[derive(Clone, Debug)]
pub struct FrameReport {
    /// The event that it handles.
    pub trigger: Trigger,
    /// Its label.
    pub label: Term,
    /// The step that it is at.
    pub step: Location,
    /// Its variables that have values.
    pub bindings: Vec<(Symbol, Term)>,
}
