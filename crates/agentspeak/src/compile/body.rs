//! From bodies to steps.

use agentspeak_syntax::ast::{Join, RelationOperator, StepOperator};
use diagnostic::Location;

use super::formula::{Emitter, has_function, location_of, place};
use crate::code::{Effect, Op, Pc, Step, Traits};
use crate::term::Kind;
use crate::{Symbol, Term};

impl Emitter<'_> {
    /// Emits a body that goes on to `next`, and gives its first step. It works from the last step
    /// back, so that each knows what follows it.
    pub(super) fn body(&mut self, body: &Term, next: Pc, outer: &Location) -> Pc {
        let steps = match body.kind() {
            Some(Kind::Body { .. }) => body.arguments(),
            _ => &[Term::compound(Kind::Step(StepOperator::Action), [body.clone()])],
        };
        steps.iter().rfold(next, |next, step| self.step(step, next, location_of(step, outer)))
    }

    fn step(&mut self, step: &Term, next: Pc, location: &Location) -> Pc {
        let (Some(Kind::Step(operator)), [term]) = (step.kind(), step.arguments()) else {
            return next;
        };
        let is_bare = matches!(
            operator,
            StepOperator::Action | StepOperator::InternalAction | StepOperator::Constraint
        );
        if is_bare && let Some(entry) = self.control(step, next, location) {
            return entry;
        }
        let start = self.here();
        let effect = match operator {
            _ if is_bare => self.bare(term, location),
            StepOperator::Test => self.test(term, location),
            _ => {
                let belief = self.hoist(term, location);
                let new_focus =
                    matches!(operator, StepOperator::AddNewFocus | StepOperator::DeleteNewFocus);
                match operator {
                    StepOperator::Achieve => Effect::Achieve(belief),
                    StepOperator::AchieveNewFocus => Effect::Spawn(belief),
                    StepOperator::Replace => Effect::Replace(belief),
                    StepOperator::Delete | StepOperator::DeleteNewFocus => {
                        Effect::Remove { belief, new_focus }
                    }
                    _ => Effect::Add { belief, last: operator == StepOperator::AddLast, new_focus },
                }
            }
        };
        let query = (self.here() > start).then(|| self.close(start, location));
        self.push(query, effect, next, step, location)
    }

    fn bare(&mut self, term: &Term, location: &Location) -> Effect {
        match (term.kind(), term.arguments()) {
            (Some(Kind::Relation(RelationOperator::Decompose)), _) => {
                self.formula(term, location);
                Effect::Require("constraint_failed")
            }
            (Some(Kind::Relation(operator)), [left, right]) => {
                let (left, right) = (self.hoist(left, location), self.hoist(right, location));
                match operator {
                    RelationOperator::Unify => Effect::Unify(left, right),
                    _ => Effect::Compare(operator, left, right),
                }
            }
            (Some(Kind::Literal), _) if *term == Term::TRUE => Effect::Require("constraint_failed"),
            (Some(Kind::Literal), _) if term.name().is_some_and(Symbol::is_dotted) => {
                if self.aggregate(term, location) {
                    Effect::Require("ia_failed")
                } else {
                    Effect::Call(self.invocation(term, location))
                }
            }
            (Some(Kind::Literal | Kind::And | Kind::Or | Kind::Not), _) => {
                Effect::Act(self.hoist(term, location))
            }
            _ => {
                self.code.traits.include(Traits { has_effects: true, introspects: true });
                Effect::Run(self.hoist(term, location))
            }
        }
    }

    fn test(&mut self, formula: &Term, location: &Location) -> Effect {
        if formula.name().is_some_and(Symbol::is_dotted)
            || matches!(formula.kind(), Some(Kind::And | Kind::Or | Kind::Not | Kind::Relation(_)))
        {
            self.formula(formula, location);
            return Effect::Require("test_goal_failed");
        }
        if !has_function(formula) {
            self.formula(formula, location);
            return Effect::Test { literal: formula.clone(), missed: None };
        }
        // The event needs the results of the functions, which a failed query would take back.
        let literal = self.hoist(formula, location);
        let barrier = self.emit(Op::Barrier(0), location);
        self.formula(&literal, location);
        self.emit(Op::Commit, location);
        self.emit(Op::Proceed, location);
        let missed = self.temporary();
        self.land(barrier);
        self.emit(Op::Unify(missed.clone(), Term::TRUE), location);
        Effect::Test { literal, missed: Some(missed) }
    }

    /// Emits `step` if it is a control statement.
    fn control(&mut self, step: &Term, next: Pc, location: &Location) -> Option<Pc> {
        let call = &step.arguments()[0];
        Some(match (call.name().filter(|_| call.is_literal())?, call.arguments()) {
            (Symbol::IF, parts @ [_, _, ..]) => {
                let (branches, last) = parts.as_chunks::<2>();
                let otherwise = last.first().map_or(next, |body| self.body(body, next, location));
                branches.iter().enumerate().rfold(otherwise, |otherwise, (index, branch)| {
                    let location = place(call, 2 * index, location);
                    let then = self.body(&branch[1], next, &location);
                    let query = self.condition(&branch[0], &location);
                    self.push(query, Effect::If { then, otherwise }, next, step, &location)
                })
            }
            (name @ (Symbol::FOR | Symbol::WHILE), [condition, body]) => {
                let (location, backtracks) = (place(call, 0, location), name == Symbol::FOR);
                let query = self.condition(condition, &location);
                let again = self.push(query, Effect::Join, next, step, &location);
                let body = self.body(body, again, &location);
                self.steps[again as usize].effect =
                    Effect::Loop { body, backtracks, is_entry: false };
                self.push(
                    query,
                    Effect::Loop { body, backtracks, is_entry: true },
                    next,
                    step,
                    &location,
                )
            }
            (Symbol::FORK, [Term::Atom(join @ (Symbol::ALL | Symbol::FIRST)), branches @ ..])
                if !branches.is_empty() =>
            {
                let join = if *join == Symbol::ALL { Join::All } else { Join::First };
                let meeting = self.push(None, Effect::Join, next, step, location);
                let branches =
                    branches.iter().map(|branch| self.body(branch, meeting, location)).collect();
                self.push(None, Effect::Fork(join, branches), next, step, location)
            }
            _ => return None,
        })
    }

    pub(super) fn condition(&mut self, formula: &Term, location: &Location) -> Option<Pc> {
        let start = self.here();
        self.formula(formula, location);
        Some(self.close(start, location))
    }

    fn close(&mut self, start: Pc, location: &Location) -> Pc {
        self.emit(Op::Proceed, location);
        start
    }

    fn push(
        &mut self,
        query: Option<Pc>,
        effect: Effect,
        next: Pc,
        term: &Term,
        location: &Location,
    ) -> Pc {
        self.steps.push(Step {
            query,
            effect,
            next,
            term: term.clone(),
            location: location.clone(),
        });
        self.steps.len() as Pc - 1
    }
}
