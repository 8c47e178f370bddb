//! Running one step of an intention.

use std::rc::Rc;

use super::solve::{Answer, Query, commit, solutions};
use super::{Machine, Task};
use crate::actions::Action;
use crate::bindings::Base;
use crate::call::abridged;
use crate::code::{END, Effect, Pc, Plan, Step};
use crate::intention::{Frame, Intention, Role, Wait};
use crate::term::Kind;
use crate::{
    ActionEnd, ActionError, ActionResult, Call, Cause, EventKind, IntentionEnd, IntentionView,
    Observation, Outcome, Term, memory,
};

/// Where a step leaves its frame.
pub(super) enum Move {
    Next,
    To(Pc),
    /// At the step: it waits, or the intention is over.
    Stay,
    /// A frame was pushed, whose first step belongs to the same turn.
    Inside,
    /// The action has solutions to look through.
    Search(Box<Query>),
}

pub(super) type StepResult = Result<Move, ActionError>;

impl Machine<'_> {
    #[inline]
    pub(super) fn act(&mut self) -> bool {
        let Some(mut intention) = self.next_intention() else { return false };
        self.sprint(&mut intention);
        self.park(intention);
        true
    }

    /// Runs one step. While nothing else wants a turn, the cycles that follow would only hand the
    /// intention its own events and steps, so it takes them here without going through the queues.
    pub(super) fn sprint(&mut self, intention: &mut Intention) {
        loop {
            while self.step(intention) {}
            if self.is_out_of_budget() || !self.is_alone(intention) {
                return;
            }
            if let Some(event) = self.posted.take() {
                self.handle(intention, event);
            }
            // The goal condition of a new plan is tested before its first step.
            if !intention.can_run() || self.pausing.is_some() || self.agent.has_scopes {
                return;
            }
        }
    }

    /// True if the step only opened a frame, whose first step belongs to the same turn.
    #[inline(always)]
    fn step(&mut self, intention: &mut Intention) -> bool {
        let Some(top) = intention.frames.last() else { return false };
        self.spend_step(&top.plan.code.location);
        if top.pc == END {
            self.unwind(intention);
            return false;
        }
        let (plan, base) = (Rc::clone(&top.plan), top.base);
        let step = &plan.steps[top.pc as usize];
        if self.interest.steps {
            self.tell(&Observation::Step { intention: IntentionView(intention) });
        }
        if let Some(pc) = step.query {
            let query = start_query(intention, &plan, step, pc, base);
            return self.continue_step(intention, query, Task::Step);
        }
        let result = self.apply(intention, &plan, step, base, true);
        self.finish_step(intention, step, result)
    }

    pub(super) fn continue_step(
        &mut self,
        intention: &mut Intention,
        mut query: Query,
        task: Task,
    ) -> bool {
        let Some(top) = intention.frames.last() else { return false };
        let (plan, base) = (Rc::clone(&top.plan), top.base);
        let step = &plan.steps[top.pc as usize];
        let result = match self.solve(intention, &mut query) {
            Answer::Paused => {
                self.pause(query, task);
                return false;
            }
            Answer::Error(error) => Err(error),
            answer => {
                let holds = matches!(answer, Answer::Yes);
                if holds && !matches!(step.effect, Effect::Loop { backtracks: true, .. }) {
                    commit(intention, &query);
                }
                match task {
                    Task::Solution if holds => Ok(Move::Next),
                    Task::Solution => Err(action_is_false()),
                    _ => self.apply(intention, &plan, step, base, holds),
                }
            }
        };
        self.finish_step(intention, step, result)
    }

    #[inline(always)]
    fn finish_step(&mut self, intention: &mut Intention, step: &Step, result: StepResult) -> bool {
        let is_plain = !intention.bindings.has_fault() && intention.interrupt.is_none();
        let next = match result {
            Ok(Move::Stay) if is_plain => return false,
            Ok(Move::Next) if is_plain => step.next,
            Ok(Move::To(pc)) if is_plain => pc,
            result => return self.finish_unusual_step(intention, result),
        };
        if let Some(top) = intention.frames.last_mut() {
            top.pc = next;
        }
        if next == END {
            self.unwind(intention);
        }
        false
    }

    fn finish_unusual_step(&mut self, intention: &mut Intention, result: StepResult) -> bool {
        // A limit explains whatever else went wrong.
        match intention.bindings.check().and(result) {
            _ if intention.interrupt.is_some() => false,
            Ok(Move::Search(query)) => self.continue_step(intention, *query, Task::Solution),
            Ok(other) => matches!(other, Move::Inside),
            Err(error) => {
                if !matches!(intention.wait, Wait::Nothing) {
                    self.posted = None;
                    self.cancel(intention);
                }
                self.fail_step(intention, error);
                false
            }
        }
    }

    /// Does what a step does once its query, if it has one, is answered.
    #[inline(always)]
    fn apply(
        &mut self,
        intention: &mut Intention,
        plan: &Plan,
        step: &Step,
        base: Base,
        holds: bool,
    ) -> StepResult {
        let bindings = &mut intention.bindings;
        match &step.effect {
            Effect::Achieve(goal) => {
                let goal = literal(self.build_literal(intention, goal, base), step)?;
                self.descend(intention, EventKind::Achieve, goal, step.next == END)
                    .map(|()| Move::Stay)
            }
            Effect::Unify(left, right) => {
                let mark = bindings.mark();
                let unifies = bindings.unify(left, base, right, base);
                if !unifies {
                    bindings.undo(mark);
                }
                require(unifies, "constraint_failed", step)
            }
            Effect::Compare(operator, left, right) => {
                require(bindings.compare(*operator, left, right, base), "constraint_failed", step)
            }
            Effect::Require(error) => require(holds, error, step),
            Effect::If { then, otherwise } => Ok(Move::To(if holds { *then } else { *otherwise })),
            Effect::Loop { body, .. } if holds => Ok(Move::To(*body)),
            Effect::Loop { .. } => {
                intention.loops.pop();
                Ok(Move::Next)
            }
            Effect::Test { missed, .. }
                if holds && missed.as_ref().is_none_or(|missed| bindings.is_free(missed, base)) =>
            {
                Ok(Move::Next)
            }
            Effect::Test { literal, .. } => self.ask_plans(intention, step, literal, base),
            Effect::Call(invocation) => {
                let result = self.call(intention, invocation, &plan.code, base);
                if let (Action::Host, Ok(Outcome::Pending(_))) = (invocation.action, &result) {
                    let action = intention.bindings.detach(&invocation.literal, base);
                    self.observe_action(intention, &action, self.ticket(intention));
                    return self.await_host(intention, action, result);
                }
                outcome(intention, plan, result?, action_is_false)
            }
            Effect::Act(action) => self.perform(intention, plan, action, base),
            Effect::Spawn(goal) => {
                let goal = literal(self.build_resolved(intention, goal, base), step)?;
                let goal =
                    if goal.is_ground() { goal } else { intention.bindings.detach(&goal, 0) };
                intention.bindings.check()?;
                self.raise(EventKind::Achieve, goal, Cause::Step { intention: intention.id });
                Ok(Move::Next)
            }
            Effect::Add { belief, last, new_focus } => {
                let belief = self.build_resolved(intention, belief, base);
                self.add_in_step(intention, step, belief, *last, *new_focus)
            }
            Effect::Remove { belief, new_focus } => {
                let belief = self.build_resolved(intention, belief, base);
                self.remove_in_step(intention, step, belief, *new_focus)
            }
            Effect::Replace(belief) => {
                let belief = literal(self.build_resolved(intention, belief, base), step)?;
                intention.bindings.check()?;
                self.remove_namesake(intention, &belief);
                self.add_in_step(intention, step, belief, false, false)
            }
            Effect::Run(variable) => self.run_variable(intention, step, variable, base),
            Effect::Fork(join, branches) => Ok(Move::To(self.fork(intention, *join, branches))),
            Effect::Join if self.join(intention) => Ok(Move::Next),
            Effect::Join => {
                intention.end = Some(IntentionEnd::Finished);
                Ok(Move::Stay)
            }
        }
    }

    /// The belief or goal of a step, which gets `source(self)` unless it has a source.
    #[inline(always)]
    fn build_literal(&mut self, intention: &Intention, template: &Term, base: Base) -> Term {
        let bindings = &intention.bindings;
        match template {
            Term::Structure(literal)
                if literal.kind == Kind::Literal && matches!(literal.annotations(), Term::Nil) =>
            {
                bindings.checked(
                    self.society.literals.make(literal, |argument| bindings.build(argument, base)),
                )
            }
            Term::Atom(name) => self.society.literals.make_atom(*name),
            _ => bindings.resolve(template, base).with_default_source(),
        }
    }

    fn build_resolved(&mut self, intention: &Intention, template: &Term, base: Base) -> Term {
        let literal = self.build_literal(intention, template, base);
        if literal.is_ground() { literal } else { intention.bindings.resolve(&literal, 0) }
    }

    /// Raises `+?literal` for a test that the beliefs did not answer, if a plan could.
    fn ask_plans(
        &mut self,
        intention: &mut Intention,
        step: &Step,
        literal: &Term,
        base: Base,
    ) -> StepResult {
        let goal = self.build_literal(intention, literal, base);
        let scope = intention.frames.last().and_then(|top| top.scope.as_ref());
        let has_plan = goal.functor().filter(|_| goal.is_literal()).is_some_and(|functor| {
            self.agent.library.candidates(EventKind::Test, functor).is_some()
                || scope.is_some_and(|scope| {
                    super::select::scope_candidates(scope, EventKind::Test, functor, None).is_some()
                })
        });
        require(has_plan, "test_goal_failed", step)?;
        self.descend(intention, EventKind::Test, goal, step.next == END).map(|()| Move::Stay)
    }

    /// Has the host do an environment action.
    fn perform(
        &mut self,
        intention: &mut Intention,
        plan: &Plan,
        action: &Term,
        base: Base,
    ) -> StepResult {
        let mut arguments = smallvec::SmallVec::new();
        let functor = self.resolve_call(intention, action, base, &mut arguments)?;
        self.agent.next_serial();
        let ticket = self.ticket(intention);
        self.observe(|machine| {
            machine.observe_action(
                intention,
                &intention.bindings.inspect(|bindings| bindings.detach(action, base)),
                ticket,
            );
        });
        let bindings = &mut intention.bindings;
        let result = self.host.act(&mut Call {
            functor,
            arguments: &arguments,
            bindings,
            ticket,
            post: &mut self.society.post,
            spent: &self.spent,
        });
        if let Ok(Outcome::Pending(_)) = result {
            let action = intention.bindings.detach(action, base);
            return self.await_host(intention, action, result);
        }
        let refused = || {
            ActionError::action_failed(format!("the environment could not do `{}`", functor.name()))
        };
        let result = result.and_then(|done| outcome(intention, plan, done, refused));
        self.observe(|machine| {
            let end = result.as_ref().map_or_else(ActionEnd::Failed, |_| ActionEnd::Succeeded);
            machine.tell(&Observation::ActionEnded { ticket, end });
        });
        if self.agent.library.has_goal_states {
            let action = intention.bindings.detach(action, base);
            self.report_top_state(intention, "waiting", || Some(action.clone()));
            if result.is_ok() {
                self.report_top_state(intention, "executing", || {
                    Some(Term::literal("action_executed", [action]))
                });
            }
        }
        result
    }

    fn observe_action(&self, intention: &Intention, action: &Term, ticket: crate::Ticket) {
        self.observe(|machine| {
            machine.tell(&Observation::ActionStarted { ticket, intention: intention.id, action })
        });
    }

    fn await_host(
        &mut self,
        intention: &mut Intention,
        action: Term,
        pending: ActionResult,
    ) -> StepResult {
        let result = if let Outcome::Pending(result) = pending? { result } else { Term::Nil };
        self.report_top_state(intention, "waiting", || Some(action.clone()));
        (intention.serial, intention.wait) =
            (self.agent.serials_made, Wait::Action { result, action });
        Ok(Move::Stay)
    }

    /// Pushes a frame for the step or body that a variable holds.
    fn run_variable(
        &mut self,
        intention: &mut Intention,
        step: &Step,
        variable: &Term,
        base: Base,
    ) -> StepResult {
        let body = intention.bindings.resolve(variable, base);
        if !matches!(
            body.kind(),
            Some(Kind::Body { .. } | Kind::Relation(_) | Kind::And | Kind::Or | Kind::Not)
        ) {
            literal(body.clone(), step)?;
        }
        if intention.frames.len() >= super::MAX_GOAL_DEPTH {
            return Err(ActionError::limit(format!(
                "goals nest more than {} deep",
                super::MAX_GOAL_DEPTH
            )));
        }
        let exit = intention.exit();
        let plan =
            Plan::inline(&self.agent.functions, &body, exit.floor.mark.cells, &step.location);
        memory::note_allocation(size_of::<Plan>() + plan.steps.len() * size_of::<Step>());
        intention.bindings.allocate(plan.code.cells - exit.floor.mark.cells);
        let Some(top) = intention.frames.last() else { return Ok(Move::Stay) };
        // Only a variable that holds itself can lead straight to another one.
        let is_direct = plan
            .steps
            .get(plan.entry as usize)
            .is_none_or(|first| !matches!(first.effect, Effect::Run(_)));
        let (pc, kind, role) = (plan.entry, plan.kind, Role::Inline);
        let frame = Frame {
            plan: Rc::new(plan),
            pc,
            base: 0,
            kind,
            goal: Term::Nil,
            exit,
            role,
            ..top.clone()
        };
        intention.frames.push(frame);
        Ok(if is_direct { Move::Inside } else { Move::Stay })
    }
}

#[inline]
fn start_query(intention: &mut Intention, plan: &Plan, step: &Step, pc: Pc, base: Base) -> Query {
    let Effect::Loop { backtracks, is_entry, .. } = step.effect else {
        return Query::new(&plan.code, pc, base, intention.floor());
    };
    if is_entry {
        let floor = intention.floor();
        intention.loops.push(crate::intention::Floor { loops: floor.loops + 1, ..floor });
    }
    let floor = intention.loops.last().copied().unwrap_or_else(|| intention.floor());
    let mut query = Query::new(&plan.code, pc, base, floor);
    query.must_backtrack = backtracks && !is_entry;
    if !query.must_backtrack {
        intention.bindings.undo(floor.mark);
    }
    query
}

/// Takes the first solution of an action that is over.
#[inline]
fn outcome(
    intention: &mut Intention,
    plan: &Plan,
    outcome: Outcome,
    is_false: impl FnOnce() -> ActionError,
) -> StepResult {
    match outcome {
        Outcome::True => Ok(Move::Next),
        Outcome::False => Err(is_false()),
        Outcome::Pending(_) => Ok(Move::Stay),
        Outcome::Each(pattern, values) => {
            // Every code ends in a `Proceed`.
            let mut query =
                Query::new(&plan.code, plan.code.ops.len() as Pc - 1, 0, intention.floor());
            query.offer(intention, solutions(pattern, values));
            query.must_backtrack = true;
            Ok(Move::Search(Box::new(query)))
        }
    }
}

fn action_is_false() -> ActionError {
    ActionError::new("ia_failed", "")
}

#[inline]
fn require(holds: bool, error: &str, step: &Step) -> StepResult {
    if holds { Ok(Move::Next) } else { Err(unmet(error, step)) }
}

#[cold]
fn unmet(error: &str, step: &Step) -> ActionError {
    let term = || abridged(&step.term.arguments()[0]);
    ActionError::new(
        error,
        match error {
            "test_goal_failed" => format!("Failed to test '{}'", term()),
            "constraint_failed" => format!("Constraint {} was not satisfied", term()),
            _ => String::new(),
        },
    )
}

/// Checks that a step's variable turned out to hold a literal.
#[inline]
pub(super) fn literal(term: Term, step: &Step) -> Result<Term, ActionError> {
    if term.is_literal() { Ok(term) } else { Err(not_a_literal(&term, step)) }
}

#[cold]
fn not_a_literal(term: &Term, step: &Step) -> ActionError {
    let (step, value) = (abridged(&step.term), abridged(term));
    match term.kind() {
        kind if term.is_variable() || kind == Some(Kind::Decorated) => ActionError::new(
            "body_var_without_value",
            format!("`{step}` has a variable with no value where a literal must be"),
        ),
        Some(Kind::Body { .. }) => ActionError::new(
            "body_var_with_op",
            format!("`{step}` puts an operator before the body `{value}`"),
        ),
        _ => ActionError::new(
            "body_var_not_literal",
            format!("`{step}` needs a literal, but has `{value}`"),
        ),
    }
}
