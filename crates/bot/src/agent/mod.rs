//! The AgentSpeak mind: one agent for each body, in a system of their own.

mod actions;
mod actor;
mod expiry;
mod extension;
mod folder;
mod host;
mod names;
mod options;
mod percepts;
mod program;
mod queries;
mod raw;
mod utilities;
mod vocabulary;

use agentspeak::{AgentId, Functor, Hooks, Limits, Progress, Settings, System, Term, Ticket};
use diagnostic::{Diagnostic, Diagnostics, Source};
use gamebots::Message;
use world::{Conduct, Mailbox, TICKS_PER_SECOND};

pub use extension::{Bot, Extension};
pub use folder::Folder;
pub use names::Names;
pub use options::Options;
pub use percepts::percepts;
pub use program::Program;
pub use vocabulary::{Word, WordKind, vocabulary};

use crate::{Body, Log, Mind, SkillId};
use expiry::Expiry;
use host::Game;
use percepts::{Senses, View};
use raw::Listener;

/// How many agents a team may make beyond those with bodies.
const MAX_HELPERS: usize = 16;
/// An agent that uses its whole budget for this many ticks in a row is probably in a loop.
const BUSY_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// One that does so for this many, with no action on the world, is stopped.
const FRUITLESS_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// What belongs to one agent with a body.
struct Seat {
    agent: AgentId,
    names: Names,
    senses: Senses,
    expiry: Expiry,
    listener: Listener,
    control_listener: Listener,
    /// This tick's messages, kept only for a program that listens to some.
    messages: Vec<Message>,
    extensions: Vec<Box<dyn Extension>>,
    /// The calls that wait for a skill to end.
    waiting: Vec<(SkillId, Ticket)>,
    /// The calls that wait for the next tick.
    paced: Vec<Ticket>,
    joins_by_itself: bool,
    busy_ticks: u32,
    /// How many of those have passed since its last action.
    fruitless_ticks: u32,
    conduct: Conduct,
}

/// The mind of a [`Program`].
pub struct AgentMind {
    program: Program,
    system: System,
    seats: Vec<Seat>,
    budget: u64,
    /// The agents' time, and what it was when this match began, in milliseconds.
    clock: (u64, u64),
    control: Mailbox,
    uses_control: bool,
    has_control: bool,
}

impl AgentMind {
    fn new(program: Program, options: Options) -> Result<AgentMind, Diagnostics> {
        let parameters = parse_beliefs(&options.beliefs)?;
        let limits = Limits { memory: options.memory, agents: program.names().len() + MAX_HELPERS };
        let mut system = System::new(Settings { limits, ..Settings::default() });
        let hooks = Hooks { revision: true, messages: !options.messages, ..Hooks::default() };
        let agents = program.populate(&mut system, hooks)?;
        let seat = |agent| {
            let mut inbox = system.inbox(agent);
            for functor in parameters.iter().filter_map(Term::functor) {
                inbox.remove_beliefs(Term::with_functor(
                    functor,
                    (0..functor.arity() as u32).map(Term::variable),
                ));
            }
            parameters.iter().rev().for_each(|belief| inbox.add_belief(belief.clone()));
            Seat {
                agent,
                names: Names::default(),
                senses: Senses::default(),
                expiry: Expiry::default(),
                listener: Listener::default(),
                control_listener: Listener::default(),
                messages: Vec::new(),
                extensions: options.extensions.iter().map(|make| make()).collect(),
                waiting: Vec::new(),
                paced: Vec::new(),
                joins_by_itself: true,
                busy_ticks: 0,
                fruitless_ticks: 0,
                conduct: Conduct::default(),
            }
        };
        let mut mind = AgentMind {
            seats: agents.into_iter().map(seat).collect(),
            program,
            system,
            budget: options.budget,
            clock: (0, 0),
            control: Mailbox::default(),
            uses_control: false,
            has_control: false,
        };
        mind.study_programs();
        Ok(mind)
    }

    /// The agents.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The agents, to observe them or to send them something.
    pub fn system_mut(&mut self) -> &mut System {
        &mut self.system
    }

    /// The agent of a body.
    pub fn agent_of(&self, body: usize) -> AgentId {
        self.seats[body].agent
    }

    /// Works out what each agent can perceive, and how it joins.
    fn study_programs(&mut self) {
        let system = &self.system;
        // One agent may ask another about a percept that the other's program never names.
        let is_observed =
            |functor: Functor| system.agents().any(|agent| agent.may_observe(functor));
        for seat in &mut self.seats {
            let Some(agent) = system.agent(seat.agent) else { continue };
            let program = agent.program();
            seat.senses.open(is_observed);
            agent.beliefs().for_each(|belief| seat.expiry.note(belief));
            seat.listener = Listener::new("gb", |functor| program.mentions(functor));
            seat.control_listener = Listener::new("control", |functor| program.mentions(functor));
            seat.joins_by_itself = !self.program.calls_connect(program);
            self.uses_control |=
                program.mentions(Functor::new("control", 2)) || !seat.control_listener.is_deaf();
        }
    }

    fn perceive(&mut self, bodies: &mut [Body], log: &mut Log) {
        for (seat, body) in self.seats.iter_mut().zip(bodies) {
            let (mut inbox, model) = (self.system.inbox(seat.agent), body.model());
            seat.names.update(model);
            let names = &seat.names;
            seat.senses.perceive(&View { body, model, names }, &mut inbox);
            seat.listener.raise(&seat.messages, names, model, &mut inbox);
            seat.control_listener.raise(&self.control.messages, names, model, &mut inbox);
            seat.messages.clear();
            seat.paced.drain(..).for_each(|ticket| inbox.succeed(ticket));
            for &(skill, end) in body.finished() {
                for (_, ticket) in seat.waiting.extract_if(.., |call| call.0 == skill) {
                    match end {
                        Ok(()) => inbox.succeed(ticket),
                        Err(why) => inbox.fail(ticket, why.into()),
                    }
                }
            }
            let mut bot = Bot { body, names, folder: self.program.folder(), log };
            seat.extensions
                .iter_mut()
                .for_each(|extension| extension.perceive(&mut bot, &mut inbox));
        }
        self.control.messages.clear();
    }

    fn deliberate(&mut self, bodies: &mut [Body], log: &mut Log) {
        let (system, count) = (&mut self.system, self.seats.len());
        let (folder, control) = (self.program.folder(), &mut self.control.commands);
        let mut game = Game { seats: &mut self.seats, bodies, folder, log, control };
        for index in 0..count {
            let seat = &mut game.seats[index];
            let (agent, busy_ticks) = (seat.agent, std::mem::take(&mut seat.busy_ticks));
            match system.run_agent(agent, &mut game, self.budget) {
                Progress::Idle => {}
                Progress::OutOfBudget => {
                    let seat = &mut game.seats[index];
                    seat.busy_ticks = busy_ticks.saturating_add(1);
                    seat.fruitless_ticks = seat.fruitless_ticks.min(busy_ticks) + 1;
                    if seat.fruitless_ticks > FRUITLESS_TICKS {
                        game.stop(
                            index,
                            "it is in an endless loop: ten seconds of thought and no action".into(),
                        );
                        system.kill_agent(agent, &mut game);
                    }
                    if busy_ticks == BUSY_TICKS {
                        game.log.warn(
                            game.bodies[index].name(),
                            &endless_loop(system, agent, self.budget).render(),
                        );
                    }
                }
                Progress::Stopped { .. } => game.stop(index, "its team called .stopMAS".into()),
            }
        }
        if !system.is_idle() {
            let helpers: Vec<_> =
                system.agents().map(|agent| agent.id()).filter(|id| id.index() >= count).collect();
            for &helper in &helpers {
                system.run_agent(helper, &mut game, self.budget / helpers.len() as u64);
            }
        }
    }
}

impl Mind for AgentMind {
    fn think(&mut self, bodies: &mut [Body], log: &mut Log) {
        self.clock.0 = self.clock.1 + (f64::from(bodies[0].model().time) * 1000.0 + 0.5) as u64;
        self.system.set_time(self.clock.0);
        if !self.has_control && !self.control.commands.is_empty() {
            self.control.commands.clear();
            log.warn(
                bodies[0].name(),
                "`control` has no effect here: only a server has a control port",
            );
        }
        self.perceive(bodies, log);
        if !self.system.is_idle() {
            self.deliberate(bodies, log);
        }
    }

    fn begin_match(&mut self, bodies: &mut [Body], seed: u64) {
        self.clock.1 = self.clock.0;
        self.system.set_seed(seed);
        for (seat, body) in self.seats.iter_mut().zip(bodies) {
            seat.names = Names::new(body.model().atlas());
            if !seat.listener.is_deaf() {
                seat.messages = body.model().atlas().handshake.messages();
            }
            seat.extensions.iter_mut().for_each(|extension| extension.begin_match(body));
        }
    }

    fn handle_messages(&mut self, body: usize, messages: &[Message]) {
        let seat = &mut self.seats[body];
        seat.messages.extend(seat.listener.wanted(messages).cloned());
        for extension in &mut seat.extensions {
            extension.handle_messages(messages);
        }
    }

    fn joins_by_itself(&self, body: usize) -> bool {
        self.seats[body].joins_by_itself
    }

    fn control_mail(&mut self) -> Option<&mut Mailbox> {
        self.has_control = true;
        self.uses_control.then_some(&mut self.control)
    }

    fn conduct(&self, body: usize) -> Conduct {
        let seat = &self.seats[body];
        let unrepeatable = seat.extensions.iter().any(|extension| extension.is_unrepeatable());
        Conduct { unrepeatable, ..seat.conduct.clone() }
    }

    fn sources(&self) -> Vec<Source> {
        let programs = self.system.agents().flat_map(|agent| agent.program().sources().to_vec());
        let extensions =
            self.seats.iter().flat_map(|seat| &seat.extensions).flat_map(|each| each.sources());
        let mut sources = vec![self.program.main().clone()];
        for source in programs.chain(extensions) {
            if sources.iter().all(|known| known.name() != source.name()) {
                sources.push(source);
            }
        }
        sources
    }

    fn reload(&mut self) -> Result<(), Diagnostics> {
        let program = self.program.reread()?;
        if program.names() != self.program.names() {
            let error = Diagnostic::error("a team cannot change its agents during a match");
            return Err(error.at_line(program.main(), 1).into());
        }
        let mut fresh = System::new(Settings::default());
        program.populate(&mut fresh, Hooks::default())?;
        self.seats
            .iter_mut()
            .flat_map(|seat| &mut seat.extensions)
            .try_for_each(|each| each.reload())?;
        for (seat, agent) in self.seats.iter().zip(fresh.agents()) {
            self.system.replace_program(seat.agent, agent.program());
        }
        self.program = program;
        self.study_programs();
        Ok(())
    }
}

fn parse_beliefs(texts: &[String]) -> Result<Vec<Term>, Diagnostic> {
    let mut beliefs = Vec::new();
    for text in texts {
        let not_a_belief = || {
            Diagnostic::error(format!("`{text}` is not a belief"))
                .with_hint("write a literal with no variables, such as `courage(80)`")
        };
        for belief in Term::parse(&format!("[{text}]")).map_err(|_| not_a_belief())?.items() {
            if !belief.is_literal() || !belief.is_ground() {
                return Err(not_a_belief());
            }
            beliefs.push(belief.clone());
        }
    }
    Ok(beliefs)
}

#[cold]
fn endless_loop(system: &System, agent: AgentId, budget: u64) -> Diagnostic {
    let warning =
        Diagnostic::warning(format!("the bot keeps using all {budget} steps of each tick"))
            .with_hint("a loop should wait for something: a skill, an event, or `.wait(50)`");
    let step = system.agent(agent).and_then(|agent| {
        let running =
            agent.intentions().find(|each| each.state() == agentspeak::IntentionState::Running);
        Some(running.or_else(|| agent.intentions().next())?.frames().next()?.step())
    });
    step.into_iter().fold(warning, |warning, step| warning.at(&step.source, step.span))
}
