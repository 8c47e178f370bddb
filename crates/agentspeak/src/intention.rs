//! An intention: a stack of running plans, with its own variables and choice points.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use agentspeak_syntax::ast::Join;

use crate::beliefs::Cursor;
use crate::bindings::{Base, Bindings, Mark};
use crate::code::{Code, Pc, Plan, Step};
use crate::memory::Meter;
use crate::society::TimerKey;
use crate::{ActionError, EventId, EventKind, IntentionEnd, Term, Trigger};

/// The heights of an intention's stacks at one moment.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floor {
    pub mark: Mark,
    pub choices: u32,
    pub callers: u32,
    pub loops: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Running,
    /// It will not run again. The handler of its failure is above it.
    Failed,
    /// It gave up its cells for its last step, whose plan takes its place.
    Replaced,
    /// It would have been replaced but for a result under construction; programs do not see it.
    Hidden,
    /// It runs the steps that a variable held, as part of the frame below.
    Inline,
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub plan: Rc<Plan>,
    /// It stays on a subgoal until that returns.
    pub pc: Pc,
    pub base: Base,
    pub kind: EventKind,
    pub goal: Term,
    pub event: EventId,
    pub exit: Exit,
    /// The height of the trail once the plan was chosen.
    pub entry_trail: u32,
    /// The innermost plan whose sub-plans it can use.
    pub scope: Option<Rc<Scope>>,
    pub role: Role,
    /// Whether it or a frame below it is atomic.
    pub is_atomic: bool,
}

impl Frame {
    #[inline]
    pub fn step(&self) -> Option<&Step> {
        self.plan.steps.get(self.pc as usize)
    }
}

/// What is left of an intention when a frame returns. A failure handler inherits the exit of the
/// goal that failed, and a tail call that of its caller.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exit {
    pub floor: Floor,
    pub frames: u32,
}

/// A running plan that has sub-plans or a goal condition.
pub(crate) struct Scope {
    pub plan: Rc<Plan>,
    /// The detached list of its shared variables as they were when it was chosen.
    pub values: Term,
    pub parent: Option<Rc<Scope>>,
    /// Alive while some intention has the plan on its stack.
    pub lease: Weak<()>,
}

/// A [`Scope`] on an intention's stack.
#[derive(Clone)]
pub(crate) struct Tenancy {
    pub depth: u32,
    pub scope: Rc<Scope>,
    pub _lease: Rc<()>,
}

/// The branches of one `|&|` or `|||`.
pub(crate) struct Fork {
    pub join: Join,
    /// The height of the stack where they parted.
    pub depth: u32,
    pub unfinished: Cell<usize>,
    /// The slot and id of each intention that runs a part of it.
    pub members: RefCell<Vec<(u32, u64)>>,
}

/// Where a query goes on once a rule's body has succeeded.
#[derive(Clone)]
pub(crate) struct Continuation {
    pub code: Rc<Code>,
    pub pc: Pc,
    pub base: Base,
    /// The index of the next one out, or [`NO_CALLER`].
    pub caller: u32,
}

impl Continuation {
    #[inline]
    pub fn go_to(&mut self, other: &Self) {
        if !Rc::ptr_eq(&self.code, &other.code) {
            self.code = Rc::clone(&other.code);
        }
        (self.pc, self.base, self.caller) = (other.pc, other.base, other.caller);
    }
}

pub(crate) const NO_CALLER: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Choice {
    pub mark: Mark,
    pub callers: u32,
    pub next: Continuation,
    pub alternative: Alternative,
}

#[derive(Clone)]
pub(crate) enum Alternative {
    Jump,
    Barrier,
    Clauses(Search),
    /// The branches of a fork share the iterator, as in Jason.
    Solutions(Term, Rc<RefCell<Box<dyn Iterator<Item = Term>>>>),
}

/// How far a literal has got through its predicate.
#[derive(Clone)]
pub(crate) struct Search {
    pub goal: Term,
    pub base: Base,
    pub predicate: u32,
    pub cursor: Cursor,
    /// Where the matching of the next fact's annotations goes on.
    pub skip: u32,
}

/// The solutions that `.findall` or one of its kin has so far.
#[derive(Clone, Default)]
pub(crate) struct Gathering {
    pub items: Vec<Term>,
    pub count: usize,
    pub size: usize,
}

#[derive(Clone, Default)]
#[repr(u8)]
pub(crate) enum Wait {
    #[default]
    Nothing,
    /// For a plan for the event that it posted.
    Plan,
    Action {
        result: Term,
        action: Term,
    },
    Time(f64),
    Event {
        pattern: Trigger,
        elapsed: Option<Term>,
        has_come: bool,
    },
    /// It is new, and its timer not set, until its first test has failed.
    Formula {
        formula: Term,
        code: Rc<Code>,
        elapsed: Option<Term>,
        timeout: Option<f64>,
        is_new: bool,
    },
    Answer(Box<Question>),
    GoalCondition,
    /// Its wait ended badly while it was suspended.
    Failure(ActionError),
}

#[derive(Clone)]
pub(crate) struct Question {
    pub performative: crate::Symbol,
    pub pattern: Term,
    /// How many were asked, if they were given as a list.
    pub receivers: Option<usize>,
    pub answers: Vec<Term>,
}

/// What one intention does to another, or to itself once its step is over.
#[derive(Clone)]
pub(crate) enum Interrupt {
    Drop,
    /// The goal at this depth is achieved; at the height of the stack, the one that is posted.
    Succeed(u32),
    Fail(u32, Option<ActionError>),
}

/// The fields that every step touches come first, to share cache lines.
#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Intention {
    /// 0 until it has a plan.
    pub id: u64,
    pub slot: u32,
    /// Changes whenever it leaves a queue or wait out of turn, which voids the entries there.
    pub serial: u64,
    pub frames: Vec<Frame>,
    pub bindings: Bindings,
    /// The exit of the frame that will handle the posted event.
    pub posted: Exit,
    pub is_suspended: bool,
    pub is_counted_atomic: bool,
    pub end: Option<IntentionEnd>,
    pub interrupt: Option<Interrupt>,
    pub choices: Vec<Choice>,
    pub callers: Vec<Continuation>,
    pub loops: Vec<Floor>,
    pub wait: Wait,
    pub timer: Option<TimerKey>,
    pub waits_since: u64,
    pub gatherings: Vec<Gathering>,
    pub tenancies: Vec<Tenancy>,
    pub forks: Vec<Rc<Fork>>,
    /// The plan whose sub-plan it runs for an outside event. It ends with that plan.
    pub guardian: Option<Rc<Scope>>,
    /// The failure whose event is posted, in case no plan applies to it.
    pub setback: Option<(ActionError, Option<diagnostic::Location>)>,
    /// The detached goal that a tail call replaced, if its state is to be reported.
    pub replaced_goal: Option<Term>,
}

impl Intention {
    #[inline]
    pub fn floor(&self) -> Floor {
        Floor {
            mark: self.bindings.mark(),
            choices: self.choices.len() as u32,
            callers: self.callers.len() as u32,
            loops: self.loops.len() as u32,
        }
    }

    /// The exit of a frame pushed now.
    #[inline]
    pub fn exit(&self) -> Exit {
        Exit { floor: self.floor(), frames: self.frames.len() as u32 }
    }

    /// Drops the choices and loops above `floor`, and leaves the bindings.
    #[inline]
    pub fn cut(&mut self, floor: Floor) {
        if self.choices.len() > floor.choices as usize {
            self.choices.truncate(floor.choices as usize);
        }
        if self.callers.len() > floor.callers as usize {
            self.callers.truncate(floor.callers as usize);
        }
        self.loops.truncate(floor.loops as usize);
    }

    #[inline]
    pub fn is_atomic(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_atomic)
    }

    #[inline]
    pub fn can_run(&self) -> bool {
        matches!(self.wait, Wait::Nothing)
            && self.end.is_none()
            && self.interrupt.is_none()
            && !self.is_suspended
    }

    /// Between waiting for a plan and for nothing, neither of which holds anything to free.
    #[inline]
    pub fn await_plan(&mut self, waits: bool) {
        debug_assert!(matches!(self.wait, Wait::Nothing | Wait::Plan));
        std::mem::forget(std::mem::replace(
            &mut self.wait,
            if waits { Wait::Plan } else { Wait::Nothing },
        ));
    }

    /// Moves the top frame past its step.
    #[inline]
    pub fn advance(&mut self) {
        if let Some(frame) = self.frames.last_mut()
            && let Some(step) = frame.step()
        {
            frame.pc = step.next;
        }
    }

    /// The frames that a program can see, top first, with their depths.
    pub fn visible_frames(&self) -> impl Iterator<Item = (u32, &Frame)> {
        let frames =
            self.frames.iter().enumerate().rev().map(|(depth, frame)| (depth as u32, frame));
        frames.filter(|(_, frame)| !matches!(frame.role, Role::Hidden | Role::Inline))
    }

    /// The detached literal of a frame's event.
    pub fn goal_of(&self, frame: &Frame) -> Term {
        self.bindings.inspect(|bindings| bindings.detach(&frame.goal, 0))
    }

    /// What it waits for, as Jason words it; detached.
    pub fn waiting_reason(&self) -> Option<Term> {
        let awaited = match &self.wait {
            Wait::Nothing | Wait::Plan | Wait::Failure(_) => return None,
            Wait::Action { action, .. } => return Some(action.clone()),
            Wait::Answer(_) => return Some(Term::atom("waiting_ask")),
            Wait::GoalCondition => return Some(Term::atom("wait_goal_condition")),
            Wait::Time(delay) => Term::literal("time", [delay.trunc().into()]),
            Wait::Event { pattern, .. } => pattern.literal.clone(),
            Wait::Formula { formula, .. } => formula.clone(),
        };
        let reason = Term::literal("wait", [Term::Number(self.id as f64)]).annotated([awaited]);
        Some(self.bindings.inspect(|bindings| bindings.detach(&reason, 0)))
    }

    /// Makes it as new, but for the room that it has.
    pub fn clear(&mut self) {
        self.frames.clear();
        self.bindings.clear();
        self.cut(Floor::default());
        (self.id, self.posted) = Default::default();
        if self.end != Some(IntentionEnd::Finished)
            || self.setback.is_some()
            || self.guardian.is_some()
            || !self.forks.is_empty()
            || !self.tenancies.is_empty()
        {
            (self.wait, self.interrupt, self.guardian, self.setback, self.replaced_goal) =
                Default::default();
            self.gatherings.clear();
            self.tenancies.clear();
            self.forks.clear();
        }
        (self.is_suspended, self.is_counted_atomic, self.end) = Default::default();
    }

    pub fn measure(&self, meter: &mut Meter) {
        meter.items::<Self>(1);
        meter.items::<Frame>(self.frames.len());
        meter.items::<Choice>(self.choices.len());
        meter.items::<Continuation>(self.callers.len());
        self.bindings.measure(meter);
        for frame in &self.frames {
            meter.term(&frame.goal);
            if frame.role == Role::Inline {
                meter.items::<Plan>(1);
                meter.items::<Step>(frame.plan.steps.len());
            }
        }
        self.gatherings.iter().for_each(|gathering| meter.terms(&gathering.items));
    }
}

/// An agent's intentions, by slot. The one that runs is taken out, and its slot kept for it.
#[derive(Default)]
pub(crate) struct Intentions {
    slots: Vec<Option<Box<Intention>>>,
    vacant: Vec<u32>,
}

impl Intentions {
    #[inline]
    pub fn reserve(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        })
    }

    #[inline]
    pub fn release(&mut self, slot: u32) {
        self.vacant.push(slot);
    }

    #[inline]
    pub fn put(&mut self, intention: Box<Intention>) {
        let slot = intention.slot as usize;
        self.slots[slot] = Some(intention);
    }

    #[inline]
    pub fn take(&mut self, slot: u32) -> Option<Box<Intention>> {
        self.slots.get_mut(slot as usize)?.take()
    }

    /// Takes the intention that an entry in a queue stands for, unless the entry is void.
    #[inline]
    pub fn claim(&mut self, handle: Handle) -> Option<Box<Intention>> {
        self.slots
            .get_mut(handle.slot as usize)?
            .take_if(|intention| intention.serial == handle.serial)
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&Intention> {
        self.at(handle.slot).filter(|intention| intention.serial == handle.serial)
    }

    #[inline]
    pub fn at(&self, slot: u32) -> Option<&Intention> {
        self.slots.get(slot as usize)?.as_deref()
    }

    pub fn at_mut(&mut self, slot: u32) -> Option<&mut Intention> {
        self.slots.get_mut(slot as usize)?.as_deref_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Intention> {
        self.slots.iter().filter_map(Option::as_deref)
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// The slots in use, oldest intention first.
    pub fn by_age(&self) -> Vec<u32> {
        crate::memory::note_allocation(16 * self.slots.len());
        let mut all: Vec<_> = self.iter().map(|intention| (intention.id, intention.slot)).collect();
        all.sort_unstable();
        all.into_iter().map(|(_, slot)| slot).collect()
    }
}

/// An intention as it was when it joined a queue or began a wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Handle {
    pub slot: u32,
    pub serial: u64,
}

impl Intention {
    #[inline]
    pub fn handle(&self) -> Handle {
        Handle { slot: self.slot, serial: self.serial }
    }
}
