//! The machine that takes one agent through its reasoning cycles.
//!
//! Programs depend on how Jason interleaves events and intentions, so each cycle does what one of
//! Jason's does: one message, one event, one step.

mod failure;
mod mail;
mod revise;
mod schedule;
mod select;
mod sense;
mod solve;
mod stack;
mod step;
mod waiting;

use std::cell::Cell;
use std::rc::Rc;

use diagnostic::{Diagnostic, Location};

pub use self::solve::MAX_RULE_DEPTH;
use self::solve::Query;
pub use self::stack::MAX_GOAL_DEPTH;
pub(crate) use self::waiting::{Test, key_of};
use crate::agent::Agent;
use crate::intention::{Intention, Scope};
use crate::memory::{self, Meter};
use crate::society::{Society, Timer};
use crate::{Ending, Host, Interest, Level, Observation};

/// What a step costs, in the unit of the budget. Allocating a byte, or walking a part of a term,
/// costs one.
const STEP: u64 = 1024;

/// The most that a step adds to an agent's memory besides terms.
const BYTES_PER_STEP: u64 = 256;

/// Adds the host's work to what a turn has spent. The cap keeps the sums from overflowing.
pub(crate) fn charge(spent: &Cell<u64>, steps: u64) {
    spent.set(spent.get() + steps.min(u32::MAX.into()) * STEP);
}

pub(crate) struct Machine<'a> {
    pub agent: &'a mut Agent,
    pub society: &'a mut Society,
    pub host: &'a mut dyn Host,
    interest: Interest,
    spent: Cell<u64>,
    /// The turn is over once `spent` and the thread's allocations add up to this.
    limit: u64,
    /// The predicates that the running query has looked at.
    consulted: u64,
    /// The event that the running intention has posted, if it would be first in its queue.
    posted: Option<crate::agent::Event>,
    pausing: Option<Box<(Query, Task)>>,
    /// The goal whose contexts are being tested, if the agent could ask for it.
    pub selected: Option<(crate::EventKind, crate::Term)>,
    /// For observers: the last op at which a context failed, and the values of its variables then.
    near_miss: Option<(crate::code::Pc, crate::Term)>,
}

/// A query that outlasted its turn.
pub(crate) struct Paused {
    pub intention: Box<Intention>,
    work: Box<(Query, Task)>,
}

/// What a query is for.
enum Task {
    Watch,
    Select(select::Selection),
    GoalCondition(Rc<Scope>),
    Step,
    /// The first solution of a step's internal action.
    Solution,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Sense,
    Watch,
    Deliberate,
    ListConditions,
    TestConditions,
    Done,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        agent: &'a mut Agent,
        society: &'a mut Society,
        host: &'a mut dyn Host,
        steps: u64,
    ) -> Self {
        let (interest, limit) = (society.interest, memory::allocated() + steps * STEP);
        Self {
            agent,
            society,
            host,
            interest,
            spent: Cell::new(0),
            limit,
            consulted: 0,
            posted: None,
            pausing: None,
            selected: None,
            near_miss: None,
        }
    }

    /// Runs cycles until the budget is spent or the agent is idle. True if it has more to do.
    pub fn take_turn(&mut self) -> bool {
        let (allocated, interned) = (memory::allocated(), memory::interned());
        let has_more = self.run();
        let allocated = memory::allocated() - allocated;
        self.society.steps += (self.spent.get() + allocated).div_ceil(STEP).max(1);
        self.agent.interned_bytes += (memory::interned() - interned) as usize;
        let received = std::mem::take(&mut self.mailbox().received);
        self.agent.allowance -=
            (allocated + received + self.spent.get() / STEP * BYTES_PER_STEP) as i64;
        if self.agent.allowance < 0 {
            self.check_memory();
        }
        has_more
    }

    fn run(&mut self) -> bool {
        if !self.agent.has_started {
            self.start();
        }
        let mut stage = if self.agent.paused.is_some() { self.resume() } else { Stage::Sense };
        while self.agent.paused.is_none() {
            let has_worked = self.cycle(stage) || stage != Stage::Sense;
            if (!has_worked || self.has_nothing_queued())
                && self.agent.paused.is_none()
                && self.fall_asleep()
            {
                return false;
            }
            if self.is_out_of_budget() {
                break;
            }
            stage = Stage::Sense;
        }
        true
    }

    #[inline]
    fn has_nothing_queued(&self) -> bool {
        let agent = &*self.agent;
        agent.ready.common.len() | agent.ready.atomic.len() | agent.events.common.len() == 0
            && self.is_undisturbed()
    }

    /// One reasoning cycle from `stage` on, or up to a query that pauses. True if it did anything.
    #[inline]
    fn cycle(&mut self, stage: Stage) -> bool {
        let [senses, deliberations, acts] = self.agent.options.stage_repeats;
        let mut has_worked = false;
        if stage == Stage::Sense {
            has_worked = self.repeat(senses, Self::sense);
            has_worked |= self.end_waits();
        }
        if stage <= Stage::Watch && !self.agent.tests.is_empty() {
            has_worked |= self.run_tests();
        }
        if stage <= Stage::Deliberate && self.agent.paused.is_none() {
            has_worked |= self.repeat(deliberations, Self::deliberate);
        }
        if self.agent.has_scopes && stage <= Stage::TestConditions && self.agent.paused.is_none() {
            if stage <= Stage::ListConditions {
                self.list_goal_conditions();
            }
            has_worked |= self.run_tests();
        }
        if stage < Stage::Done && self.agent.paused.is_none() {
            has_worked |= self.repeat(acts, Self::act);
        }
        has_worked
    }

    #[inline(always)]
    fn repeat(&mut self, times: u32, stage: impl Fn(&mut Self) -> bool) -> bool {
        let mut done = 0;
        while stage(self) {
            done += 1;
            if done >= times || self.agent.paused.is_some() || self.limit == 0 {
                break;
            }
        }
        done > 0
    }

    /// Goes on with the paused query, and gives the stage that follows it.
    #[inline(never)]
    fn resume(&mut self) -> Stage {
        self.read_inputs();
        let Some(Paused { mut intention, work }) = self.agent.paused.take() else {
            return Stage::Sense;
        };
        let stage = match *work {
            (query, Task::Watch) => {
                // What it had looked at before the pause is forgotten.
                self.consulted = !0;
                self.continue_watch(intention, query);
                return Stage::Watch;
            }
            (query, Task::GoalCondition(scope)) => {
                self.continue_goal_condition(intention, query, scope);
                return Stage::TestConditions;
            }
            (query, Task::Select(selection)) => {
                match self.select(&mut intention, selection, Some(query)) {
                    select::Handling::Discarded => Stage::Deliberate,
                    select::Handling::Done => Stage::ListConditions,
                }
            }
            (query, task) => {
                if self.continue_step(&mut intention, query, task) {
                    self.sprint(&mut intention);
                }
                Stage::Done
            }
        };
        self.park(intention);
        stage
    }

    /// Has the running intention set aside when it is next parked.
    #[cold]
    fn pause(&mut self, query: Query, task: Task) {
        self.pausing = Some(Box::new((query, task)));
    }

    #[inline]
    fn spend_step(&self, owner: &Location) {
        self.spent.set(self.spent.get() + STEP);
        if self.interest.work {
            self.tell(&Observation::Work { owner });
        }
    }

    /// Charges for going through so many parts of a term.
    #[inline]
    pub fn spend_on(&self, parts: usize) {
        self.spent.set(self.spent.get() + parts as u64);
    }

    #[inline]
    fn is_out_of_budget(&self) -> bool {
        self.spent.get() + memory::allocated() >= self.limit
    }

    /// Makes this cycle the last of the turn.
    pub fn end_turn(&mut self) {
        self.limit = 0;
    }

    #[inline]
    fn mailbox(&mut self) -> &mut crate::inbox::Mailbox {
        &mut self.society.post.mailboxes[self.agent.id.index()]
    }

    #[cold]
    fn check_memory(&mut self) {
        let (id, limit) = (self.agent.id, self.society.settings.limits.memory);
        let mut mail = Meter::default();
        let mailbox = &self.society.post.mailboxes[id.index()];
        mailbox.inputs.iter().for_each(|input| input.measure(&mut mail));
        mail.items::<crate::Message>(mailbox.messages.len());
        mailbox.messages.iter().for_each(|message| mail.term(&message.content));
        for timer in self.society.timers.values() {
            match timer {
                Timer::Deliver(agent, input) if *agent == id => input.measure(&mut mail),
                Timer::Deliver(..) => {}
                Timer::Kill(_) | Timer::Stop(_) => mail.items::<Timer>(1),
            }
        }
        let mut usage = self.agent.measure();
        usage.mail = mail.bytes;
        match limit.checked_sub(usage.total()) {
            Some(room) => {
                self.agent.allowance = i64::try_from(room.max(limit / 4)).unwrap_or(i64::MAX)
            }
            None => self.society.end(id, Ending::OutOfMemory(usage.explain(self.agent, limit))),
        }
    }

    /// Runs `look`, which tells observers of a change, if any of them cares.
    #[inline]
    pub fn observe(&self, look: impl FnOnce(&Self)) {
        if self.interest.changes {
            memory::uncounted(|| look(self));
        }
    }

    #[cold]
    pub fn tell(&self, seen: &Observation<'_>) {
        memory::uncounted(|| {
            for (_, observer) in
                self.society.observers.iter().filter(|(interest, _)| interest.covers(seen))
            {
                observer.borrow_mut().observe(self.agent.reference(), self.society.now, seen);
            }
        });
    }

    pub fn print(&mut self, level: Level, text: &str) {
        self.spend_on(16 * text.len());
        self.observe(|machine| machine.tell(&Observation::Printed { text }));
        self.host.print(self.agent.reference(), level, text);
    }

    /// Warns about a place in the program, the first time only.
    #[cold]
    fn warn(&mut self, location: &Location, message: &str) {
        if self
            .agent
            .seldom()
            .warned
            .insert((location.source.name().to_owned(), location.span.start))
        {
            let warning = Diagnostic::warning(message).at(&location.source, location.span);
            self.host.warn(self.agent.reference(), &warning);
        }
    }
}
