//! The state of one agent. The [`Machine`](crate::machine::Machine) changes it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::beliefs::{BeliefBase, PredicateSet};
use crate::code::Pc;
use crate::compile::Functions;
use crate::intention::{Handle, Intention, Intentions, Scope};
use crate::library::Library;
use crate::machine::{Paused, Test};
use crate::random::Random;
use crate::{AgentId, AgentRef, EventId, EventKind, Functor, Hooks, Program, Symbol, Term};

/// How an agent starts and behaves: the options of a `.mas2j` file, and the host's hooks.
#[derive(Clone, Debug)]
pub struct AgentOptions {
    /// Initial beliefs besides the program's. Queries find them last.
    pub beliefs: Vec<Term>,
    /// Initial goals ahead of the program's.
    pub goals: Vec<Term>,
    /// What it leaves to the host.
    pub hooks: Hooks,
    /// Whether an outside event with no plan is queued again (`events=requeue`).
    pub requeues_events: bool,
    /// Whether `+b` and `-b` act as `++b` and `--b` (`intBels=newFocus`).
    pub beliefs_in_new_focus: bool,
    /// Whether a goal that calls itself last gives up its frame (`tro`).
    pub tail_calls: bool,
    /// 0 prints only warnings and `.print`, 1 also `.log(info, …)`, 2 every level.
    pub verbose: u8,
    /// It looks at its inbox once in this many cycles (`nrcbp`).
    pub cycles_between_percepts: u32,
    /// How often it senses, deliberates and acts in a cycle (`cycles_sense` and so on).
    pub stage_repeats: [u32; 3],
}

impl Default for AgentOptions {
    fn default() -> Self {
        Self {
            beliefs: Vec::new(),
            goals: Vec::new(),
            hooks: Hooks::default(),
            requeues_events: false,
            beliefs_in_new_focus: false,
            tail_calls: true,
            verbose: 1,
            cycles_between_percepts: 1,
            stage_repeats: [1; 3],
        }
    }
}

pub(crate) struct Event {
    pub id: EventId,
    pub kind: EventKind,
    /// In the cells of the intention if there is one, and otherwise detached.
    pub literal: Term,
    pub origin: Origin,
}

pub(crate) enum Origin {
    Outside,
    Intention(Handle),
    /// An outside event, offered to the sub-plans of a running plan.
    Scope(Rc<Scope>),
}

/// A queue in which the entries of atomic intentions have a lane of their own.
pub(crate) struct Lanes<T> {
    pub common: VecDeque<T>,
    pub atomic: VecDeque<T>,
}

impl<T> Default for Lanes<T> {
    fn default() -> Self {
        Self { common: VecDeque::new(), atomic: VecDeque::new() }
    }
}

impl<T> Lanes<T> {
    #[inline]
    pub fn lane(&mut self, atomic: bool) -> &mut VecDeque<T> {
        if atomic { &mut self.atomic } else { &mut self.common }
    }
}

/// An intention in `.wait({event})`.
pub(crate) struct EventWatcher {
    pub handle: Handle,
    pub kind: EventKind,
    /// `None` if a variable stands for it.
    pub functor: Option<Functor>,
    /// Its first argument, if that is a number or an atom.
    pub key: Option<Term>,
}

/// An intention in `.wait(formula)`.
pub(crate) struct FormulaWatcher {
    pub handle: Handle,
    /// What its last test looked at.
    pub consulted: PredicateSet,
}

/// What most agents never need.
#[derive(Default)]
pub(crate) struct Seldom {
    /// Goal-state events that the next cycle will queue.
    pub new_goal_states: Vec<(EventKind, Term)>,
    /// Those that are queued, ahead of all other events.
    pub goal_states: VecDeque<Event>,
    /// Events that `.suspend` holds.
    pub held: Vec<Event>,
    /// For each open question's message, who waits and how many answers are to come.
    pub questions: FxHashMap<Symbol, (Handle, usize)>,
    pub includes: u32,
    /// The program that it ran, until its new one starts.
    pub replaced: Option<crate::Program>,
    pub namespace_properties: Vec<(Symbol, Term, Term)>,
    /// The file and offset of each place that was warned about.
    pub warned: FxHashSet<(String, u32)>,
}

pub(crate) struct Agent {
    pub id: AgentId,
    pub name: Symbol,
    pub program: Program,
    pub options: Rc<AgentOptions>,
    pub library: Rc<Library>,
    pub functions: Rc<Functions>,
    pub beliefs: BeliefBase,
    pub events: Lanes<Event>,
    pub intentions: Intentions,
    pub ready: Lanes<Handle>,
    /// While there is one, only atomic intentions and their events get a turn.
    pub atomic_intentions: u32,
    pub event_watchers: Vec<EventWatcher>,
    pub formula_watchers: Vec<FormulaWatcher>,
    /// All that the formula watchers have looked at.
    pub watched: PredicateSet,
    /// Intentions whose event has come, to go on in the next cycle.
    pub woken: Vec<Handle>,
    /// Formulas and goal conditions still to be tested in this cycle, last first.
    pub tests: Vec<Test>,
    /// For the event being handled, each plan whose context failed, and how far it got.
    pub rejected: Vec<(u32, Pc)>,
    pub paused: Option<Paused>,
    pub seldom: Option<Box<Seldom>>,
    /// Whether any intention may have a goal condition or sub-plans.
    pub has_scopes: bool,
    pub has_deadlines: bool,
    pub has_scheduled: bool,
    pub has_started: bool,
    pub is_sleeping: bool,
    pub verbose: u8,
    pub cycles_since_percepts: u32,
    /// `.at` events from before this rose are cancelled.
    pub schedule_generation: u32,
    /// Shared with the iterators of `.random`.
    pub random: Rc<RefCell<Random>>,
    /// `.shuffle` has a generator of its own, as in Jason.
    pub shuffler: Random,
    /// The list `[source(name)]`, for the literals that it sends.
    pub signature: Option<Term>,
    pub events_made: EventId,
    pub intentions_made: u64,
    pub serials_made: u64,
    pub unhandled_failures: u64,
    /// How many more bytes it may allocate before it is measured.
    pub allowance: i64,
    pub interned_bytes: usize,
}

impl Agent {
    pub fn new(
        id: AgentId,
        name: Symbol,
        program: &Program,
        options: Rc<AgentOptions>,
        random: Random,
    ) -> Self {
        Self {
            id,
            name,
            program: program.clone(),
            verbose: options.verbose,
            options,
            library: Rc::clone(&program.0.library),
            functions: Rc::clone(&program.0.functions),
            beliefs: BeliefBase::default(),
            events: Lanes::default(),
            intentions: Intentions::default(),
            ready: Lanes::default(),
            atomic_intentions: 0,
            event_watchers: Vec::new(),
            formula_watchers: Vec::new(),
            woken: Vec::new(),
            tests: Vec::new(),
            rejected: Vec::new(),
            paused: None,
            seldom: None,
            has_scopes: false,
            has_deadlines: false,
            has_scheduled: false,
            has_started: false,
            is_sleeping: false,
            cycles_since_percepts: 0,
            schedule_generation: 0,
            shuffler: random.split(),
            random: Rc::new(RefCell::new(random)),
            watched: 0,
            signature: None,
            events_made: 0,
            intentions_made: 0,
            serials_made: 0,
            unhandled_failures: 0,
            allowance: 0,
            interned_bytes: 0,
        }
    }

    #[inline]
    pub fn reference(&self) -> AgentRef {
        AgentRef { id: self.id, name: self.name }
    }

    pub fn seldom(&mut self) -> &mut Seldom {
        self.seldom.get_or_insert_default()
    }

    #[inline]
    pub fn next_serial(&mut self) -> u64 {
        self.serials_made += 1;
        self.serials_made
    }

    /// Whether any of its code can see the goals on a stack.
    #[inline]
    pub fn introspects(&self) -> bool {
        self.library.traits.introspects
            || self.beliefs.traits.introspects
            || self.library.has_goal_states
    }

    /// Its events, those of suspended goals included.
    pub fn pending_events(&self) -> impl Iterator<Item = &Event> {
        let goal_states = self.seldom.iter().flat_map(|seldom| &seldom.goal_states);
        let held = self.seldom.iter().flat_map(|seldom| &seldom.held);
        let all =
            self.events.atomic.iter().chain(goal_states).chain(&self.events.common).chain(held);
        all.filter(|event| match event.origin {
            Origin::Intention(handle) => self.intentions.get(handle).is_some(),
            _ => true,
        })
    }

    /// The detached literal of a pending event.
    pub fn literal_of(&self, event: &Event) -> Term {
        match self.poster_of(event) {
            Some(intention) => {
                intention.bindings.inspect(|bindings| bindings.detach(&event.literal, 0))
            }
            None => event.literal.clone(),
        }
    }

    /// The intention that waits for a pending event.
    pub fn poster_of(&self, event: &Event) -> Option<&Intention> {
        let Origin::Intention(handle) = event.origin else { return None };
        self.intentions.get(handle)
    }
}
