//! Intentions that wait, and what ends their waits.

use std::rc::Rc;

use super::solve::{Answer, Query, commit};
use super::{Machine, Task};
use crate::agent::{EventWatcher, FormulaWatcher};
use crate::beliefs::VOLATILE;
use crate::inbox::Input;
use crate::intention::{Handle, Intention, Interrupt, Scope, Wait};
use crate::society::Timer;
use crate::{ActionEnd, ActionError, Cause, EventKind, Observation, Term, Ticket};

/// A formula that is due to be tested.
pub(crate) enum Test {
    Watch(Handle),
    GoalCondition(Rc<Scope>),
}

impl Machine<'_> {
    /// Makes the running intention wait.
    pub fn begin_wait(&mut self, intention: &mut Intention, wait: Wait, timeout: Option<f64>) {
        (intention.serial, intention.waits_since) = (self.agent.next_serial(), self.society.now);
        intention.wait = wait;
        let (handle, agent) = (intention.handle(), &mut *self.agent);
        let most_watchers = 2 * agent.intentions.len() + 8;
        match &intention.wait {
            // It is not yet known to wait at all.
            Wait::Formula { .. } => return agent.tests.insert(0, Test::Watch(handle)),
            Wait::Event { pattern, .. } => {
                if agent.event_watchers.len() > most_watchers {
                    agent
                        .event_watchers
                        .retain(|watcher| agent.intentions.get(watcher.handle).is_some());
                }
                let functor = pattern.literal.functor().filter(|_| pattern.literal.is_literal());
                let (kind, key) = (pattern.kind, key_of(&pattern.literal).cloned());
                agent.event_watchers.push(EventWatcher { handle, kind, functor, key });
            }
            _ => {}
        }
        self.confirm_wait(intention, timeout);
    }

    fn confirm_wait(&mut self, intention: &mut Intention, timeout: Option<f64>) {
        let ticket =
            Ticket { agent: self.agent.id, slot: intention.slot, serial: intention.serial };
        let timer = Timer::Deliver(self.agent.id, Input::Timeout(ticket));
        intention.timer = timeout.and_then(|delay| self.society.schedule(delay, timer));
        self.report_top_state(intention, "waiting", || intention.waiting_reason());
    }

    /// Ends a wait, well or badly, and puts the intention back.
    pub(super) fn wake(
        &mut self,
        mut intention: Box<Intention>,
        result: Result<(), ActionError>,
        reason: impl FnOnce() -> Option<Term>,
    ) {
        let wait = self.withdraw(&mut intention);
        if let Wait::Event { elapsed: Some(elapsed), .. }
        | Wait::Formula { elapsed: Some(elapsed), .. } = &wait
        {
            intention.bindings.try_unify(
                elapsed,
                &Term::Number((self.society.now - intention.waits_since) as f64),
            );
        }
        match intention.bindings.check().and(result) {
            Ok(()) => {
                if !intention.is_suspended && !matches!(wait, Wait::Formula { is_new: true, .. }) {
                    self.report_top_state(&intention, "executing", reason);
                }
                intention.advance();
                if let Wait::Action { .. } | Wait::Formula { is_new: true, .. } = wait {
                    self.unwind(&mut intention);
                }
            }
            Err(error) if intention.is_suspended => intention.wait = Wait::Failure(error),
            Err(error) => self.fail_step(&mut intention, error),
        }
        self.put_back(intention);
    }

    pub(super) fn finish_action(&mut self, ticket: Ticket, result: Result<Term, ActionError>) {
        let Some(mut intention) = self.claim(ticket) else { return };
        let Wait::Action { result: pattern, action } = intention.wait.clone() else {
            return self.agent.intentions.put(intention);
        };
        let result = result.and_then(|value| {
            let value = intention.bindings.import(&value);
            if matches!(pattern, Term::Nil) || intention.bindings.try_unify(&pattern, &value) {
                return Ok(());
            }
            Err(ActionError::new(
                "ia_failed",
                format!("the result of `{}` does not unify", crate::call::abridged(&action)),
            ))
        });
        self.observe(|machine| {
            let end = result.as_ref().map_or_else(ActionEnd::Failed, |()| ActionEnd::Succeeded);
            machine.tell(&Observation::ActionEnded { ticket, end });
        });
        self.wake(intention, result, || Some(Term::literal("action_executed", [action])));
    }

    fn claim(&mut self, ticket: Ticket) -> Option<Box<Intention>> {
        (ticket.agent == self.agent.id).then(|| {
            self.agent.intentions.claim(Handle { slot: ticket.slot, serial: ticket.serial })
        })?
    }

    pub(super) fn time_out(&mut self, ticket: Ticket) {
        let Some(mut intention) = self.claim(ticket) else { return };
        let result = match intention.wait {
            Wait::Event { elapsed: None, has_come: false, .. }
            | Wait::Formula { elapsed: None, .. } => {
                Err(ActionError::new("wait_timeout", "timeout in .wait"))
            }
            Wait::Answer(_) => super::mail::bind_answer(&mut intention),
            _ => Ok(()),
        };
        self.wake(intention, result, || None);
    }

    /// Binds the waits that a detached event ends. Their intentions go on in the next cycle.
    pub(super) fn wake_watchers(&mut self, kind: EventKind, literal: &Term) {
        let (agent, functor, key) = (&mut *self.agent, literal.functor(), key_of(literal));
        self.spent.update(|spent| spent + 4 * agent.event_watchers.len() as u64);
        agent.event_watchers.retain(|watcher| {
            if watcher.kind != kind
                || watcher.functor.is_some_and(|watched| Some(watched) != functor)
                || watcher.key.as_ref().zip(key).is_some_and(|(watched, key)| watched != key)
            {
                return true;
            }
            let waiting = agent
                .intentions
                .at_mut(watcher.handle.slot)
                .filter(|intention| intention.serial == watcher.handle.serial);
            let Some(Intention { wait: Wait::Event { pattern, has_come, .. }, bindings, .. }) =
                waiting
            else {
                return false;
            };
            let mark = bindings.mark();
            *has_come = bindings.unify_detached(&pattern.literal, 0, literal);
            if *has_come {
                agent.woken.push(watcher.handle);
            } else {
                bindings.undo(mark);
            }
            !*has_come
        });
    }

    /// Takes up what the last cycle left for this one, and lists the formulas to test. True if
    /// that gave the agent something to do.
    #[inline]
    pub(super) fn end_waits(&mut self) -> bool {
        let agent = &*self.agent;
        let has_states =
            agent.seldom.as_ref().is_some_and(|seldom| !seldom.new_goal_states.is_empty());
        let has_work = has_states || !agent.woken.is_empty();
        if has_work {
            self.take_up_leftovers();
        }
        if !self.agent.formula_watchers.is_empty() {
            self.list_watches();
        }
        has_work
    }

    fn take_up_leftovers(&mut self) {
        for (kind, goal) in self
            .agent
            .seldom
            .as_mut()
            .map(|seldom| std::mem::take(&mut seldom.new_goal_states))
            .unwrap_or_default()
        {
            self.wake_watchers(kind, &goal);
            let event = self.announce(kind, goal, None, Cause::Agent);
            self.agent.seldom().goal_states.push_back(event);
        }
        for handle in std::mem::take(&mut self.agent.woken) {
            if let Some(intention) = self.agent.intentions.claim(handle) {
                self.wake(intention, Ok(()), || None);
            }
        }
    }

    /// Lists the formulas that looked at something which has changed.
    fn list_watches(&mut self) {
        let agent = &mut *self.agent;
        let changed = std::mem::take(&mut agent.beliefs.changed) | VOLATILE;
        if changed & agent.watched == 0 && changed != !0 {
            return;
        }
        agent.watched = 0;
        let due = agent.formula_watchers.extract_if(.., |watcher| {
            let is_due = watcher.consulted & changed != 0 || changed == !0;
            agent.watched |= if is_due { 0 } else { watcher.consulted };
            is_due
        });
        let due: Vec<_> = due.map(|watcher| Test::Watch(watcher.handle)).collect();
        agent.tests.splice(..0, due.into_iter().rev());
    }

    /// Lists the goal conditions, and drops the intentions whose guardian has ended.
    #[cold]
    pub(super) fn list_goal_conditions(&mut self) {
        let mut scopes = Vec::<Rc<Scope>>::new();
        let mut has_scopes = false;
        for slot in self.agent.intentions.by_age() {
            let Some(intention) = self.agent.intentions.at(slot) else { continue };
            has_scopes |= !intention.tenancies.is_empty() || intention.guardian.is_some();
            if intention
                .guardian
                .as_ref()
                .is_some_and(|guardian| guardian.lease.strong_count() == 0)
            {
                self.interrupt(slot, Interrupt::Drop);
                continue;
            }
            let running = intention.tenancies.iter().map(|tenancy| &tenancy.scope);
            scopes.extend(
                running
                    .filter(|scope| {
                        scope.plan.scope.as_ref().is_some_and(|own| own.condition.is_some())
                    })
                    .cloned(),
            );
        }
        self.agent.has_scopes = has_scopes
            || self
                .agent
                .intentions
                .iter()
                .any(|intention| intention.frames.iter().any(|frame| frame.scope.is_some()))
            || self
                .agent
                .events
                .common
                .iter()
                .any(|event| matches!(event.origin, crate::agent::Origin::Scope(_)));
        self.agent.tests.extend(scopes.into_iter().rev().map(Test::GoalCondition));
    }

    /// Runs the listed tests, or up to one that pauses. True if any held.
    pub(super) fn run_tests(&mut self) -> bool {
        let mut has_worked = false;
        while self.agent.paused.is_none()
            && let Some(test) = self.agent.tests.pop()
        {
            has_worked |= match test {
                Test::Watch(handle) => self.test_watch(handle),
                Test::GoalCondition(scope) => self.test_goal_condition(scope),
            };
        }
        has_worked
    }

    fn test_watch(&mut self, handle: Handle) -> bool {
        let Some(intention) = self.agent.intentions.claim(handle) else { return false };
        let Wait::Formula { code, .. } = &intention.wait else {
            self.agent.intentions.put(intention);
            return false;
        };
        let query = Query::new(code, 0, 0, intention.floor());
        self.consulted = 0;
        self.continue_watch(intention, query)
    }

    pub(super) fn continue_watch(
        &mut self,
        mut intention: Box<Intention>,
        mut query: Query,
    ) -> bool {
        match self.solve(&mut intention, &mut query) {
            Answer::Paused => {
                self.pause(query, Task::Watch);
                self.park(intention);
            }
            Answer::Error(error) => self.wake(intention, Err(error), || None),
            Answer::Yes => {
                commit(&mut intention, &query);
                self.wake(intention, Ok(()), || None);
            }
            Answer::No => {
                let was_new = match &mut intention.wait {
                    Wait::Formula { is_new, timeout, .. } => {
                        std::mem::take(is_new).then_some(*timeout)
                    }
                    _ => None,
                };
                was_new.inspect(|timeout| self.confirm_wait(&mut intention, *timeout));
                let agent = &mut *self.agent;
                if agent.formula_watchers.len() > 2 * agent.intentions.len() + 8 {
                    agent
                        .formula_watchers
                        .retain(|watcher| agent.intentions.get(watcher.handle).is_some());
                }
                agent
                    .formula_watchers
                    .push(FormulaWatcher { handle: intention.handle(), consulted: self.consulted });
                agent.watched |= self.consulted;
                self.put_back(intention);
                return was_new.is_some();
            }
        }
        true
    }

    fn test_goal_condition(&mut self, scope: Rc<Scope>) -> bool {
        let Some(pc) = scope
            .plan
            .scope
            .as_ref()
            .and_then(|own| own.condition)
            .filter(|_| scope.lease.strong_count() > 0)
        else {
            return false;
        };
        let mut scratch = self.new_intention();
        let base = scratch.bindings.allocate(scope.plan.code.cells);
        scratch.bindings.restore(base, &scope.values);
        let query = Query::new(&scope.plan.code, pc, base, scratch.floor());
        self.continue_goal_condition(scratch, query, scope)
    }

    pub(super) fn continue_goal_condition(
        &mut self,
        mut scratch: Box<Intention>,
        mut query: Query,
        scope: Rc<Scope>,
    ) -> bool {
        let answer = self.solve(&mut scratch, &mut query);
        if let Answer::Paused = answer {
            self.pause(query, Task::GoalCondition(scope));
            self.park(scratch);
            return true;
        }
        self.retire(scratch);
        match answer {
            Answer::Yes => self.end_scope(&scope, None),
            Answer::Error(error) => self.end_scope(&scope, Some(error)),
            _ => return false,
        }
        true
    }

    /// Ends the goal of a plan with a scope, in any intention but the running one.
    pub fn end_scope(&mut self, scope: &Rc<Scope>, error: Option<ActionError>) {
        for slot in self.agent.intentions.by_age() {
            let tenancies =
                self.agent.intentions.at(slot).map_or(&[][..], |intention| &intention.tenancies);
            if let Some(depth) = tenancies
                .iter()
                .find(|tenancy| Rc::ptr_eq(&tenancy.scope, scope))
                .map(|tenancy| tenancy.depth)
            {
                self.interrupt(
                    slot,
                    if error.is_some() {
                        Interrupt::Fail(depth, error.clone())
                    } else {
                        Interrupt::Succeed(depth)
                    },
                );
            }
        }
        self.list_goal_conditions();
        self.agent.tests.retain(|test| matches!(test, Test::Watch(_)));
    }

    /// Lets a suspended intention go on.
    pub fn release(&mut self, mut intention: Box<Intention>) {
        intention.is_suspended = false;
        let reason = || Some(Term::atom("resume_ia"));
        self.report_top_state(&intention, "resumed", reason);
        match &intention.wait {
            Wait::Nothing => self.report_top_state(&intention, "executing", || None),
            Wait::Plan => {}
            Wait::Failure(error) => {
                let error = error.clone();
                return self.wake(intention, Err(error), || None);
            }
            _ => self.report_top_state(&intention, "waiting", || intention.waiting_reason()),
        }
        self.put_back(intention);
    }
}

/// The first argument of a literal, if it unifies only with its equal.
pub(crate) fn key_of(literal: &Term) -> Option<&Term> {
    let first = literal.arguments().first().filter(|_| literal.is_literal())?;
    matches!(first, Term::Number(_) | Term::Atom(_)).then_some(first)
}
