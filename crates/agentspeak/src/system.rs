//! A system of agents, stepped by its host.

use std::cell::RefCell;
use std::rc::Rc;

use crate::agent::Agent;
use crate::machine::Machine;
use crate::society::Society;
use crate::{
    ActionError, AgentId, AgentOptions, AgentView, Ending, Host, Inbox, Interest, Observer,
    Program, Term,
};

/// The steps that an agent takes before the next one in line has its turn.
const TURN: u64 = 200;
/// The most steps between two checks of an agent's memory.
const LONGEST_TURN: u64 = 4000;

/// What holds for a whole system.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Fixes the random numbers of all agents.
    pub seed: u64,
    /// What they may use.
    pub limits: Limits,
}

/// Bounds on what a system's agents may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes for each agent, its mail included. One that has more is ended.
    pub memory: usize,
    /// Agents alive at once.
    pub agents: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 1 << 30, agents: 1_000_000 }
    }
}

/// Why a run came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Nothing is left to do until time passes or something reaches an inbox.
    Idle,
    /// There is more to do. The next run goes on exactly where this one stopped.
    OutOfBudget,
    /// An agent ran `.stopMAS`. Nothing runs any more.
    Stopped {
        /// What it gave as the exit status.
        exit_code: i32,
    },
}

/// Agents that can talk to each other, and to no others.
///
/// It has no thread and reads no clock: the host gives it the time and a budget of steps, so the
/// same calls always give the same behaviour. A step is one step of a plan's body, one event, or
/// one fact or rule that a query tries; work on large terms counts for several.
pub struct System {
    agents: Vec<Option<Box<Agent>>>,
    pub(crate) society: Society,
}

impl Default for System {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl System {
    /// A system with no agents, at time 0.
    pub fn new(settings: Settings) -> Self {
        // Made now, so that the first system on a thread spends no more steps than later ones.
        let _shared = (Term::own_source(), Term::percept_source());
        let mut society = Society::default();
        society.settings = settings;
        // Files that are loaded at run time number their hidden namespaces apart from the program's.
        society.hidden_namespaces = 1 << 20;
        Self { agents: Vec::new(), society }
    }

    /// Adds an agent, which takes on its initial beliefs and goals in its first turn. A name that
    /// is taken gets `_1`, `_2` and so on.
    ///
    /// # Errors
    /// If the system has as many agents as its [`Limits`] allow.
    pub fn add_agent(
        &mut self,
        name: &str,
        program: &Program,
        options: impl Into<Rc<AgentOptions>>,
    ) -> Result<AgentId, ActionError> {
        let id = self.society.create(name, program, options.into())?.id;
        self.admit_newborn();
        Ok(id)
    }

    /// Starts the random numbers of all agents afresh, as if [`Settings::seed`] had been this.
    pub fn set_seed(&mut self, seed: u64) {
        self.society.settings.seed = seed;
        for agent in self.agents.iter_mut().flatten() {
            let random = crate::random::Random::for_agent(seed, agent.id.index());
            agent.shuffler = random.split();
            agent.random.replace(random);
        }
    }

    /// Ends an agent.
    pub fn kill_agent(&mut self, agent: AgentId, host: &mut dyn Host) {
        self.society.end(agent, Ending::Killed);
        self.bury_departed(host);
    }

    /// Gives a running agent another program, from its next turn on. It keeps its facts, and gains
    /// the initial ones of predicates that have none, or whose initial beliefs have changed.
    /// Its intentions and events are dropped, and the initial goals posted.
    pub fn replace_program(&mut self, agent: AgentId, program: &Program) {
        if let Some(Some(state)) = self.agents.get_mut(agent.index()) {
            let old = std::mem::replace(&mut state.program, program.clone());
            if std::mem::take(&mut state.has_started) {
                state.seldom().replaced = Some(old);
            }
            self.society.post.wake(agent);
        }
    }

    /// The way to give an agent percepts, goals, messages and the outcomes of its actions.
    #[inline]
    pub fn inbox(&mut self, agent: AgentId) -> Inbox<'_> {
        self.society.post.inbox(agent)
    }

    /// Moves time on to so many milliseconds, which wakes the agents whose waits are over. Time
    /// never goes back.
    #[inline]
    pub fn set_time(&mut self, milliseconds: u64) {
        self.society.set_time(milliseconds);
    }

    /// The time, in milliseconds.
    pub fn time(&self) -> u64 {
        self.society.now
    }

    /// When the next wait or timer is over.
    pub fn next_timer(&self) -> Option<u64> {
        self.society.timers.first_key_value().map(|(key, _)| key.0)
    }

    /// Whether no agent has anything to do.
    pub fn is_idle(&self) -> bool {
        let post = &self.society.post;
        post.line.iter().all(|agent| !post.mailboxes[agent.index()].is_awake)
    }

    /// Lets the agents take turns for about `budget` steps in all.
    pub fn run(&mut self, host: &mut dyn Host, budget: u64) -> Progress {
        let last = self.society.steps.saturating_add(budget);
        loop {
            if let Some(stopped) = self.settle(host) {
                return stopped;
            }
            if self.society.steps >= last {
                return if self.is_idle() { Progress::Idle } else { Progress::OutOfBudget };
            }
            let Some(agent) = self.society.post.next_in_line() else { return Progress::Idle };
            let turn = if self.society.post.line.is_empty() { LONGEST_TURN } else { TURN };
            self.take_turn(agent, host, turn.min(last - self.society.steps));
        }
    }

    /// Runs one agent for about `budget` steps. The result speaks of that agent alone.
    #[inline]
    pub fn run_agent(&mut self, agent: AgentId, host: &mut dyn Host, budget: u64) -> Progress {
        let last = self.society.steps.saturating_add(budget);
        loop {
            if let Some(stopped) = self.settle(host) {
                return stopped;
            }
            if !self
                .society
                .post
                .mailboxes
                .get(agent.index())
                .is_some_and(|mailbox| mailbox.is_awake)
            {
                return Progress::Idle;
            }
            if self.society.steps >= last {
                return Progress::OutOfBudget;
            }
            self.take_turn(agent, host, LONGEST_TURN.min(last - self.society.steps));
        }
    }

    fn take_turn(&mut self, id: AgentId, host: &mut dyn Host, steps: u64) {
        let Some(agent) = self.agents[id.index()].as_deref_mut() else { return };
        let has_more = Machine::new(agent, &mut self.society, host, steps).take_turn();
        self.society.post.mailboxes[id.index()].is_awake = false;
        if has_more {
            self.society.post.wake(id);
        }
    }

    /// Catches up with births and deaths, and says if the system has stopped.
    #[inline]
    fn settle(&mut self, host: &mut dyn Host) -> Option<Progress> {
        if !self.society.newborn.is_empty() || !self.society.departed.is_empty() {
            self.admit_newborn();
            self.bury_departed(host);
        }
        self.society.exit_code.map(|exit_code| Progress::Stopped { exit_code })
    }

    fn admit_newborn(&mut self) {
        self.agents.extend(self.society.newborn.drain(..).map(|agent| Some(Box::new(agent))));
    }

    fn bury_departed(&mut self, host: &mut dyn Host) {
        for (id, why) in std::mem::take(&mut self.society.departed) {
            if let Some(mut agent) = self.agents[id.index()].take() {
                Machine::new(&mut agent, &mut self.society, host, 0).drop_everything();
                host.agent_ended(agent.reference(), &why);
            }
        }
    }

    /// An agent, unless it has ended.
    #[inline]
    pub fn agent(&self, agent: AgentId) -> Option<AgentView<'_>> {
        self.agents.get(agent.index())?.as_deref().map(AgentView)
    }

    /// The living agents, oldest first.
    pub fn agents(&self) -> impl Iterator<Item = AgentView<'_>> {
        self.agents.iter().filter_map(Option::as_deref).map(AgentView)
    }

    /// How many intentions, of any agent, ended in a failure that no plan handled.
    pub fn unhandled_failures(&self) -> u64 {
        self.society.unhandled_failures
    }

    /// How many steps all agents have taken.
    pub fn steps(&self) -> u64 {
        self.society.steps
    }

    /// Has `observer` told what every agent does from now on.
    pub fn add_observer(&mut self, observer: Rc<RefCell<dyn Observer>>) {
        let (own, all) = (observer.borrow().interest(), &mut self.society.interest);
        *all = Interest {
            changes: all.changes | own.changes,
            steps: all.steps | own.steps,
            work: all.work | own.work,
        };
        self.society.observers.push((own, observer));
    }
}
