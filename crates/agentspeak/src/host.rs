//! What the embedding program gives to its agents.

use std::cell::Cell;
use std::time::Duration;
use std::{fmt, io};

use agentspeak_syntax::Files;
use diagnostic::Diagnostic;

use crate::beliefs::BeliefBase;
use crate::{
    ActionError, ActionResult, AgentId, Call, Failure, IntentionView, Message, NoFiles, Plan,
    Symbol, Term, Ticket, Trigger,
};

/// The agent that a callback is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AgentRef {
    /// Its number.
    pub id: AgentId,
    /// Its name.
    pub name: Symbol,
}

/// How much a printed line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `.print`, and any `.log` below a warning that the agent's `verbose` lets through.
    Info,
    /// `.log(warning, …)`.
    Warning,
    /// `.log(severe, …)`.
    Severe,
}

/// Why an agent is no more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By `.kill_agent` or the host.
    Killed,
    /// It passed its memory limit. The text says what filled it.
    OutOfMemory(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Killed => "killed",
            Self::OutOfMemory(reason) => reason,
        })
    }
}

/// The environment of a [`System`](crate::System), and its only way to the outside.
///
/// The defaults make a sealed box: no actions, no files, no output, and the system's own time.
/// The methods from [`Host::revise`] on are called only for agents whose [`Hooks`] ask for them.
#[allow(unused_variables)]
pub trait Host {
    /// Carries out an environment action, such as `move(1, 2)`.
    ///
    /// # Errors
    /// To fail the step with a reason.
    fn act(&mut self, call: &mut Call<'_>) -> ActionResult {
        Err(ActionError::action_failed(format!("there is no environment to do `{}`", call.name())))
    }

    /// Carries out an action with a dotted name that is not a standard one.
    ///
    /// # Errors
    /// To fail the step with a reason; [`Call::unknown`] for a name that the host lacks too.
    fn internal_action(&mut self, call: &mut Call<'_>) -> ActionResult {
        Err(call.unknown())
    }

    /// Nothing waits for this pending action any more.
    fn action_dropped(&mut self, ticket: Ticket) {}

    /// An agent printed a line.
    fn print(&mut self, agent: AgentRef, level: Level, text: &str) {}

    /// Something went wrong that fails no goal, such as an error of an action within a query.
    /// Each place in a program is reported once.
    fn warn(&mut self, agent: AgentRef, warning: &Diagnostic) {}

    /// A failure that no plan handled has ended an intention.
    fn unhandled_failure(&mut self, agent: AgentRef, failure: &Failure) {}

    /// An agent has ended.
    fn agent_ended(&mut self, agent: AgentRef, why: &Ending) {}

    /// The files for `.include` and `.create_agent`.
    fn files(&self) -> &dyn Files {
        &NoFiles
    }

    /// The paths of all files in and below a directory, for `.list_files`.
    ///
    /// # Errors
    /// If that is not allowed.
    fn list_files(&mut self, directory: &str) -> io::Result<Vec<String>> {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "this agent may not list files"))
    }

    /// Writes a file for `.save_agent`.
    ///
    /// # Errors
    /// If that is not allowed, or fails.
    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "this agent may not write files"))
    }

    /// The time since 1970 that `.date`, `.time`, `.nano_time` and `system.time` report.
    fn clock(&mut self, system_ms: u64) -> Duration {
        Duration::from_millis(system_ms)
    }

    /// Follows up on a belief that was just added.
    fn revise(&mut self, revision: &mut Revision<'_>) {}

    /// Picks the next of several events, which are given oldest first.
    fn select_event(&mut self, agent: AgentRef, events: &[Trigger]) -> usize {
        0
    }

    /// Picks one of the plans that apply to an event. A plan labelled `all_unifs` comes once for
    /// each solution of its context.
    fn select_option(&mut self, agent: AgentRef, event: &Trigger, plans: &[&Plan]) -> usize {
        0
    }

    /// Picks the intention that takes the next step. The first has waited longest.
    fn select_intention(&mut self, agent: AgentRef, ready: &[IntentionView<'_>]) -> usize {
        0
    }

    /// Whether the agent takes notice of a message.
    fn accept_message(&mut self, agent: AgentRef, message: &Message) -> bool {
        true
    }
}

/// The sealed box.
impl Host for () {}

/// Which of the [`Host`]'s choices an agent leaves to it. Those that are off cost nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks {
    /// [`Host::revise`].
    pub revision: bool,
    /// [`Host::select_event`].
    pub events: bool,
    /// [`Host::select_option`].
    pub options: bool,
    /// [`Host::select_intention`].
    pub intentions: bool,
    /// [`Host::accept_message`].
    pub messages: bool,
}

/// The chance to change other beliefs after one was added. The changes follow once the host
/// returns, each with its event, and do not call for a revision in turn.
pub struct Revision<'a> {
    pub(crate) agent: AgentId,
    pub(crate) added: &'a Term,
    pub(crate) beliefs: &'a BeliefBase,
    pub(crate) removals: Vec<Term>,
    pub(crate) additions: Vec<Term>,
    pub(crate) spent: &'a Cell<u64>,
}

impl<'a> Revision<'a> {
    /// Whose belief it is.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// The belief, with only those annotations that are new.
    pub fn added(&self) -> &'a Term {
        self.added
    }

    /// All the agent's facts.
    pub fn beliefs(&self) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.beliefs.facts()
    }

    /// Removes every belief that matches, whatever its sources. Removals come before additions.
    pub fn remove(&mut self, belief: Term) {
        self.removals.push(belief);
    }

    /// Counts the host's work on this revision as so many more steps of the agent.
    pub fn charge(&self, steps: u64) {
        crate::machine::charge(self.spent, steps);
    }

    /// Adds a belief.
    pub fn add(&mut self, belief: Term) {
        self.additions.push(belief);
    }
}
