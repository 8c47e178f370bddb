//! Pushing and popping plans, and forking an intention.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use agentspeak_syntax::ast::Join;

use super::Machine;
use super::select::{Selection, parent_scope};
use crate::agent::Origin;
use crate::code::{END, Pc};
use crate::intention::{Exit, Fork, Frame, Intention, Interrupt, Role, Scope, Tenancy, Wait};
use crate::{
    ActionError, Cause, EventKind, IntentionEnd, IntentionView, Observation, Symbol, Term,
};

/// How many plans may be on an intention's stack.
pub const MAX_GOAL_DEPTH: usize = 1_000_000;

/// Below this height a stack keeps all that Jason's would, so that failure reports show it.
const KEPT_FRAMES: usize = 32;

impl Machine<'_> {
    /// Pushes the plan that `selection` has unified.
    #[inline(always)]
    pub(super) fn adopt(&mut self, intention: &mut Intention, selection: Selection) {
        let (exit, plan) = (intention.posted, Rc::clone(selection.plan()));
        let Selection { event, base, scope, .. } = selection;
        if intention.frames.len() == exit.frames as usize + 1 {
            intention.frames.pop_if(|top| top.role == Role::Replaced);
        }
        self.number(intention);
        let is_scoped = plan.scope.is_some() || plan.nesting > 0;
        let frame = Frame {
            pc: plan.entry,
            is_atomic: plan.is_atomic || intention.is_atomic(),
            plan,
            base,
            kind: event.kind,
            goal: event.literal,
            event: event.id,
            exit,
            entry_trail: intention.bindings.mark().trail,
            scope: None,
            role: Role::Running,
        };
        intention.frames.push(frame);
        if is_scoped {
            self.enter_scope(intention, scope.as_ref(), matches!(event.origin, Origin::Scope(_)));
        }
        if self.agent.library.has_goal_states {
            if event.kind == EventKind::Achieve {
                self.report_top_state(intention, "executing", || None);
            }
            if let Some(goal) = intention.replaced_goal.take() {
                self.report_end(EventKind::Achieve, goal, "achieved");
            }
        }
        self.observe(|machine| {
            machine.tell(&Observation::PlanChosen {
                event: event.id,
                intention: IntentionView(intention),
            })
        });
    }

    /// Gives the new top frame its scope. `is_guarded` if a sub-plan caught an outside event.
    #[cold]
    fn enter_scope(
        &mut self,
        intention: &mut Intention,
        innermost: Option<&Rc<Scope>>,
        is_guarded: bool,
    ) {
        let depth = intention.frames.len() - 1;
        let frame = &mut intention.frames[depth];
        frame.scope = parent_scope(&frame.plan, innermost).cloned();
        if is_guarded {
            intention.guardian.clone_from(&frame.scope);
        }
        self.agent.has_scopes = true;
        let Some(own) = &frame.plan.scope else { return };
        let (lease, values) = (Rc::new(()), intention.bindings.snapshot(frame.base, own.shared));
        let (plan, parent) = (Rc::clone(&frame.plan), frame.scope.take());
        let scope = Rc::new(Scope { plan, values, parent, lease: Rc::downgrade(&lease) });
        frame.scope = Some(Rc::clone(&scope));
        intention.tenancies.push(Tenancy { depth: depth as u32, scope, _lease: lease });
    }

    /// Posts the event of the running step, whose plan is to run on top of it.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        intention: &mut Intention,
        kind: EventKind,
        mut literal: Term,
        is_last: bool,
    ) -> Result<(), ActionError> {
        intention.bindings.check()?;
        if intention.frames.len() >= MAX_GOAL_DEPTH {
            return Err(ActionError::limit(format!("goals nest more than {MAX_GOAL_DEPTH} deep")));
        }
        let inherited =
            if is_last { self.give_up_frame(intention, kind, &mut literal) } else { None };
        intention.posted = inherited.unwrap_or_else(|| intention.exit());
        let event = self.post(intention, kind, literal, Cause::Step { intention: intention.id });
        match self.agent.events.lane(intention.is_atomic()) {
            lane if lane.is_empty() => self.posted = Some(event),
            lane => lane.push_back(event),
        }
        Ok(())
    }

    /// Frees the top frame ahead of its last step's event, where Jason does or no program could
    /// tell. Gives the exit that the event's plan inherits.
    #[inline]
    fn give_up_frame(
        &mut self,
        intention: &mut Intention,
        kind: EventKind,
        literal: &mut Term,
    ) -> Option<Exit> {
        let top = intention.frames.last()?;
        let is_recursion = kind == EventKind::Achieve && top.goal.functor() == literal.functor();
        let may_go = (is_recursion && top.kind == kind)
            || (intention.frames.len() > KEPT_FRAMES && self.is_unseen(intention, top));
        if !may_go
            || top.role != Role::Running
            || top.plan.scope.is_some()
            || !self.agent.options.tail_calls
            || (self.agent.has_deadlines && top.goal.annotation(Symbol::HARD_DEADLINE).is_some())
        {
            return None;
        }
        let exit = top.exit;
        // Moving a result that is still growing would copy it again at each call.
        if intention.bindings.has_open_result(exit.floor.mark) {
            intention.frames.last_mut()?.role = if top.kind.is_failure() || top.plan.is_atomic {
                Role::Running
            } else {
                Role::Hidden
            };
            return None;
        }
        if self.agent.library.has_goal_states {
            intention.replaced_goal = Some(intention.goal_of(top));
        }
        intention.cut(exit.floor);
        intention.bindings.settle(exit.floor.mark, Some(literal));
        if intention.frames.len() > exit.frames as usize + 1 {
            intention.frames.drain(exit.frames as usize..intention.frames.len() - 1);
        }
        let top = intention.frames.last_mut()?;
        (top.role, top.kind) = (Role::Replaced, kind);
        self.society.literals.recycle(std::mem::replace(&mut top.goal, literal.clone()));
        Some(exit)
    }

    #[cold]
    fn is_unseen(&self, intention: &Intention, top: &Frame) -> bool {
        let below = (top.exit.frames as usize).checked_sub(1).map(|below| &intention.frames[below]);
        !self.agent.introspects()
            && top.scope.is_none()
            && top.is_atomic == below.is_some_and(|below| below.is_atomic)
            && !(top.kind.is_goal() && self.has_handler(intention, top.kind, &top.goal))
    }

    /// Pops every plan that has no step left, and moves its caller on.
    #[inline]
    pub(super) fn unwind(&mut self, intention: &mut Intention) {
        while let Some(top) = intention.frames.last().filter(|top| top.pc == END) {
            if top.plan.scope.as_ref().is_some_and(|scope| scope.condition.is_some()) {
                intention.wait = Wait::GoalCondition;
                return;
            }
            if self.agent.library.has_goal_states && top.role != Role::Inline {
                self.report_end(top.kind, intention.goal_of(top), "achieved");
            }
            let exit = top.exit;
            if !self.leave(intention, exit) {
                return;
            }
        }
    }

    /// Pops frames down to `exit`, handing their results to the caller. True if that goes on.
    #[inline(always)]
    fn leave(&mut self, intention: &mut Intention, exit: Exit) -> bool {
        self.pop_to(intention, exit);
        if exit.frames == 0 {
            intention.end = Some(IntentionEnd::Finished);
            return false;
        }
        intention.bindings.settle(exit.floor.mark, None);
        if let Err(error) = intention.bindings.check() {
            self.fail_step(intention, error);
            return false;
        }
        intention.advance();
        true
    }

    #[inline(always)]
    fn pop_to(&mut self, intention: &mut Intention, exit: Exit) {
        while intention.frames.len() > exit.frames as usize {
            if let Some(frame) = intention.frames.pop() {
                self.society.literals.recycle(frame.goal);
            }
        }
        intention.cut(exit.floor);
        if !intention.tenancies.is_empty() {
            intention.tenancies.retain(|tenancy| tenancy.depth < exit.frames);
        }
    }

    /// Interrupts an intention that is not the running one.
    pub fn interrupt(&mut self, slot: u32, interrupt: Interrupt) {
        if let Some(mut intention) = self.agent.intentions.take(slot) {
            intention.interrupt = Some(interrupt);
            self.put_back(intention);
        }
    }

    #[cold]
    pub(super) fn obey(&mut self, intention: &mut Intention) {
        let Some(interrupt) = intention.interrupt.take().filter(|_| intention.end.is_none()) else {
            return;
        };
        self.cancel(intention);
        intention.replaced_goal = None;
        let (depth, failure) = match interrupt {
            Interrupt::Drop => {
                self.report_all_ended(intention, 0, "dropped");
                intention.end = Some(IntentionEnd::Dropped);
                return;
            }
            Interrupt::Succeed(depth) => (depth as usize, None),
            Interrupt::Fail(depth, error) => (depth as usize, Some(error)),
        };
        let Some(frame) = intention.frames.get(depth) else {
            intention.advance();
            return self.unwind(intention);
        };
        let (kind, goal) = (frame.kind, frame.goal.clone());
        // The callers of a failed plan have failed with it.
        let is_dead = |frame: &&Frame| matches!(frame.role, Role::Failed | Role::Replaced);
        let dead = if is_dead(&frame) {
            intention.frames[..depth].iter().rev().take_while(is_dead).last()
        } else {
            None
        };
        let exit = dead.unwrap_or(frame).exit;
        if failure.is_some() {
            intention
                .bindings
                .unbind_below(frame.base, frame.entry_trail.max(exit.floor.mark.trail));
        } else if self.agent.library.has_goal_states {
            self.report_end(kind, intention.goal_of(frame), "achieved");
        }
        while let Some(fork) = intention.forks.pop_if(|fork| fork.depth > exit.frames) {
            self.drop_branches(&fork, intention);
        }
        if let Some(error) = failure {
            self.pop_to(intention, exit);
            intention.posted = exit;
            self.fail_goal(intention, kind, goal, error);
        } else if self.leave(intention, exit) {
            self.unwind(intention);
        }
    }

    /// Reports the end of each goal on the stack, but for the top `skipped` frames.
    pub(super) fn report_all_ended(&mut self, intention: &Intention, skipped: usize, state: &str) {
        if self.agent.library.has_goal_states {
            for (_, frame) in
                intention.visible_frames().skip(skipped).filter(|(_, frame)| frame.kind.is_goal())
            {
                self.report_end(frame.kind, intention.goal_of(frame), state);
            }
        }
    }

    /// Starts a copy of the intention on each branch but the last, which it gives for itself.
    pub(super) fn fork(&mut self, intention: &mut Intention, join: Join, branches: &[Pc]) -> Pc {
        let Some((&own, others)) = branches.split_last() else { return END };
        let members = RefCell::new(vec![(intention.slot, intention.id)]);
        let (depth, unfinished) = (intention.frames.len() as u32, Cell::new(branches.len()));
        intention.forks.push(Rc::new(Fork { join, depth, unfinished, members }));
        for &branch in others {
            crate::memory::note_allocation(
                size_of::<Intention>() + 2 * size_of_val(&*intention.frames),
            );
            let mut copy = Box::new(intention.clone());
            (copy.slot, copy.serial) = (self.agent.intentions.reserve(), self.agent.next_serial());
            (copy.id, copy.is_counted_atomic) = (0, false);
            self.number(&mut copy);
            if let Some(top) = copy.frames.last_mut() {
                top.pc = branch;
            }
            for fork in &intention.forks {
                let mut members = fork.members.borrow_mut();
                if members.len() == members.capacity() {
                    members.retain(|&(slot, id)| id == intention.id || self.is_alive(slot, id));
                }
                members.push((copy.slot, copy.id));
            }
            self.put_back(copy);
        }
        own
    }

    fn is_alive(&self, slot: u32, id: u64) -> bool {
        self.agent.intentions.at(slot).is_some_and(|intention| intention.id == id)
    }

    /// Ends a branch. True if it is the one that goes on.
    pub(super) fn join(&mut self, intention: &mut Intention) -> bool {
        let Some(fork) = intention.forks.pop() else { return true };
        fork.unfinished.update(|unfinished| unfinished.saturating_sub(1));
        if fork.join == Join::First {
            self.drop_branches(&fork, intention);
        }
        fork.join == Join::First || fork.unfinished.get() == 0
    }

    pub(super) fn drop_branches(&mut self, fork: &Fork, survivor: &Intention) {
        for (slot, id) in fork.members.take() {
            if id != survivor.id
                && self.is_alive(slot, id)
                && let Some(mut branch) = self.agent.intentions.take(slot)
            {
                // The goals below the fork go on in the survivor.
                branch.frames.drain(..(fork.depth as usize).min(branch.frames.len()));
                branch.interrupt = Some(Interrupt::Drop);
                self.put_back(branch);
            }
        }
    }
}
