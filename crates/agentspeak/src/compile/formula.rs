//! From formulas to ops.

use std::rc::Rc;

use agentspeak_syntax::ast::RelationOperator;
use diagnostic::{Diagnostic, Location};

use super::Functions;
use crate::actions::{Action, pure};
use crate::code::{Aggregate, Code, Condition, Head, Invocation, Op, Pc, Rule, Step, Traits};
use crate::term::{Kind, Structure, Variable};
use crate::{Symbol, Term};

/// Builds the code of one plan, rule or formula.
pub(crate) struct Emitter<'a> {
    functions: &'a Functions,
    pub(super) code: Code,
    pub(super) steps: Vec<Step>,
    pub(super) errors: Vec<Diagnostic>,
}

/// Where argument `index` of `term` was written, as nearly as is known.
pub(super) fn place(term: &Term, index: usize, outer: &Location) -> Location {
    match term.as_structure().and_then(|structure| structure.site.as_ref()) {
        Some(site) => {
            site.location.source.locate(*site.arguments.get(index).unwrap_or(&site.location.span))
        }
        None => outer.clone(),
    }
}

pub(super) fn location_of<'a>(term: &'a Term, outer: &'a Location) -> &'a Location {
    term.as_structure().and_then(Structure::location).unwrap_or(outer)
}

impl<'a> Emitter<'a> {
    /// The variables of `whole` lie below `cells`, from where temporary ones are numbered.
    pub fn new(functions: &'a Functions, whole: &Term, cells: u32, location: Location) -> Self {
        let mut variables = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        whole.walk(&mut |part| {
            if let Term::Variable(variable) = part
                && variable.name != Symbol::ANONYMOUS
                && seen.insert(variable.index)
            {
                variables.push(*variable);
            }
            !part.is_ground()
        });
        let (ops, places, traits) = (Vec::new(), Vec::new(), Traits::default());
        let code = Code { ops, places, location, variables, cells, traits };
        Self { functions, code, steps: Vec::new(), errors: Vec::new() }
    }

    /// A formula whose variables are cells already.
    pub fn query(
        functions: &Functions,
        formula: &Term,
        cells: u32,
        location: &Location,
    ) -> Rc<Code> {
        let mut emitter = Emitter::new(functions, formula, cells, location.clone());
        emitter.formula(formula, location);
        emitter.emit(Op::Proceed, location);
        Rc::new(emitter.code)
    }

    /// A detached `{head :- body}`.
    pub fn rule(functions: &Functions, term: Term, outer: &Location) -> (Rule, Vec<Diagnostic>) {
        let location = location_of(&term, outer);
        let mut emitter = Emitter::new(functions, &term, term.variable_count(), location.clone());
        let (head, body) = (&term.arguments()[0], &term.arguments()[1]);

        // An expression in the head is checked at once against a given value, and otherwise
        // worked out after the body.
        let mut deferred = Vec::new();
        let arguments = head.arguments().iter().map(|argument| {
            let is_expression = |kind: Kind| {
                kind == Kind::Function || (kind.is_pending() && kind != Kind::Decorated)
            };
            if !argument.kind().is_some_and(is_expression) && !has_function(argument) {
                return argument.clone();
            }
            let result = emitter.temporary();
            deferred.push((result.clone(), argument.clone()));
            result
        });
        let head = if head.is_literal() { with_arguments(head, arguments) } else { head.clone() };
        for (result, expression) in deferred.iter().filter(|(_, value)| !has_function(value)) {
            emitter.emit(Op::UnifyIfBound(result.clone(), expression.clone()), location);
        }
        emitter.formula(body, &place(&term, 1, location));
        for (result, expression) in deferred {
            let value = emitter.hoist(&expression, location);
            emitter.emit(Op::Unify(result, value), location);
        }
        emitter.emit(Op::Proceed, location);
        let head = Head::new(head.with_default_source(), 0);
        (Rule { term, head, code: Rc::new(emitter.code) }, emitter.errors)
    }

    pub(super) fn here(&self) -> Pc {
        self.code.ops.len() as Pc
    }

    pub(super) fn emit(&mut self, op: Op, location: &Location) -> Pc {
        self.code.ops.push(op);
        self.code.places.push(location.clone());
        self.here() - 1
    }

    /// Makes the op at `from` lead to the next one emitted.
    pub(super) fn land(&mut self, from: Pc) {
        let here = self.here();
        if let Op::Alternative(to) | Op::Barrier(to) | Op::Gather(to) | Op::Jump(to) =
            &mut self.code.ops[from as usize]
        {
            *to = here;
        }
    }

    pub(super) fn temporary(&mut self) -> Term {
        self.code.cells += 1;
        Term::variable(self.code.cells - 1)
    }

    /// Emits a context, and lists its conjuncts.
    pub(super) fn conditions(
        &mut self,
        formula: &Term,
        location: Location,
        conditions: &mut Vec<Condition>,
    ) {
        if formula.kind() == Some(Kind::And) {
            for (index, part) in formula.arguments().iter().enumerate() {
                self.conditions(part, place(formula, index, &location), conditions);
            }
        } else if *formula != Term::TRUE {
            self.formula(formula, &location);
            conditions.push(Condition { end: self.here(), formula: formula.clone(), location });
        }
    }

    pub(super) fn formula(&mut self, formula: &Term, location: &Location) {
        let part = |emitter: &mut Self, index: usize| {
            emitter.formula(&formula.arguments()[index], &place(formula, index, location));
        };
        let op = match (formula.kind(), formula.arguments()) {
            (Some(Kind::And), _) => {
                part(self, 0);
                return part(self, 1);
            }
            (Some(Kind::Or), _) => {
                let alternative = self.emit(Op::Alternative(0), location);
                part(self, 0);
                let done = self.emit(Op::Jump(0), location);
                self.land(alternative);
                part(self, 1);
                return self.land(done);
            }
            (Some(Kind::Not), _) => {
                let barrier = self.emit(Op::Barrier(0), location);
                part(self, 0);
                self.emit(Op::Unwind, location);
                self.emit(Op::Fail, location);
                return self.land(barrier);
            }
            (Some(Kind::Relation(operator)), [left, right]) => {
                let (left, right) = (self.hoist(left, location), self.hoist(right, location));
                match operator {
                    RelationOperator::Unify => Op::Unify(left, right),
                    RelationOperator::Decompose => Op::Call(Invocation {
                        action: Action::Pure(pure::decompose),
                        literal: Term::literal("=..", [left, right]),
                        has_effects: false,
                    }),
                    _ => Op::Compare(operator, left, right),
                }
            }
            (Some(Kind::Literal), _) if *formula == Term::TRUE => return,
            (Some(Kind::Literal), _) if *formula == Term::FALSE => Op::Fail,
            (Some(Kind::Literal), _) if formula.name().is_some_and(Symbol::is_dotted) => {
                if self.aggregate(formula, location) {
                    return;
                }
                let invocation = self.invocation(formula, location);
                if invocation.action.needs_plan_body() {
                    let message = format!(
                        "`{}` cannot be used in a context, rule or test",
                        formula.name().unwrap_or(Symbol::NONE)
                    );
                    let error = Diagnostic::error(message).at(&location.source, location.span);
                    self.errors.push(error.with_hint("make it a step of the plan's body"));
                }
                Op::Call(invocation)
            }
            (Some(Kind::Literal), _) => Op::Query(self.hoist(formula, location)),
            _ if formula.is_variable() || formula.kind() == Some(Kind::Decorated) => {
                self.code.traits.include(Traits { has_effects: true, introspects: true });
                Op::Meta(self.hoist(formula, location))
            }
            _ => Op::Fail,
        };
        self.emit(op, location);
    }

    /// Emits an action that takes a formula, if `call` is one.
    pub(super) fn aggregate(&mut self, call: &Term, location: &Location) -> bool {
        let (aggregate, template, formula, result) =
            match (call.name().map_or("", Symbol::as_str), call.arguments()) {
                (".findall", [template, formula, result]) => {
                    (Aggregate::List, Some(template), formula, result)
                }
                (".setof", [template, formula, result]) => {
                    (Aggregate::Set, Some(template), formula, result)
                }
                (".min", [template, formula, result]) => {
                    (Aggregate::Least, Some(template), formula, result)
                }
                (".max", [template, formula, result]) => {
                    (Aggregate::Greatest, Some(template), formula, result)
                }
                (".count", [formula, result]) => (Aggregate::Count, None, formula, result),
                (".eval", [result, formula]) => {
                    let barrier = self.emit(Op::Barrier(0), location);
                    self.formula(formula, location);
                    self.emit(Op::Unwind, location);
                    self.emit(Op::Unify(result.clone(), Term::TRUE), location);
                    self.otherwise(barrier, Op::Unify(result.clone(), Term::FALSE), location);
                    return true;
                }
                _ => return false,
            };
        let result = self.hoist(result, location);
        let gather = self.emit(Op::Gather(0), location);
        self.formula(formula, location);
        let template = template.map(|template| self.hoist(template, location));
        self.emit(Op::Collect(template), location);
        self.land(gather);
        self.emit(Op::Gathered(aggregate, result), location);
        true
    }

    /// Emits `op` for when backtracking reaches `barrier`.
    fn otherwise(&mut self, barrier: Pc, op: Op, location: &Location) {
        let done = self.emit(Op::Jump(0), location);
        self.land(barrier);
        self.emit(op, location);
        self.land(done);
    }

    pub(super) fn invocation(&mut self, call: &Term, location: &Location) -> Invocation {
        let literal = self.hoist(call, location);
        let (action, traits) = Action::find(&literal);
        self.code.traits.include(traits);
        Invocation { action, literal, has_effects: traits.has_effects }
    }

    /// Emits the calls of the functions in `term` that need the agent, and gives the term with
    /// their results in their place. Evaluating a term therefore never has to run a query.
    pub(super) fn hoist(&mut self, term: &Term, location: &Location) -> Term {
        if !has_function(term) {
            return term.clone();
        }
        let Some(structure) = term.as_structure() else {
            let items: Vec<_> = term.items().map(|item| self.hoist(item, location)).collect();
            return Term::list_with_tail(items, term.items().tail().clone());
        };
        let is_count =
            structure.kind == Kind::Function && structure.functor.name().as_str() == ".count";
        let mut hoist =
            |part: &Term| if is_count { part.clone() } else { self.hoist(part, location) };
        let arguments = structure.arguments().iter().map(&mut hoist).collect();
        let annotations = hoist(structure.annotations());
        let term = Structure::new(
            structure.kind,
            structure.functor,
            arguments,
            annotations,
            structure.site.clone(),
        )
        .into_term();
        if structure.kind != Kind::Function {
            return term;
        }
        let result = self.temporary();
        let rule = self.functions.rule(structure.functor);
        let arguments = term.arguments().iter().cloned().chain([result.clone()]);
        let call = Term::literal(rule.unwrap_or(structure.functor.name()), arguments);
        let barrier = self.emit(Op::Barrier(0), location);
        self.formula(&call, location);
        self.emit(Op::Commit, location);
        self.otherwise(barrier, Op::Unify(result.clone(), term), location);
        result
    }
}

fn with_arguments(literal: &Term, arguments: impl Iterator<Item = Term>) -> Term {
    let Some(functor) = literal.functor() else { return literal.clone() };
    Term::with_functor(functor, arguments).with_annotation_list(literal.annotation_list().clone())
}

/// Whether a function that needs the agent occurs in `term`, other than in quoted code.
pub(super) fn has_function(term: &Term) -> bool {
    let mut found = false;
    term.walk(&mut |part| {
        found |= part.kind() == Some(Kind::Function);
        !found
            && !part.is_ground()
            && !matches!(part.kind(), Some(Kind::Body { .. } | Kind::Plan | Kind::Rule))
    });
    found
}

impl Head {
    /// The first `inherited` variables have values before the head is matched.
    pub(super) fn new(literal: Term, inherited: u32) -> Self {
        let (mut fresh, mut seen) = (0, rustc_hash::FxHashSet::default());
        let arguments = if literal.is_literal() { literal.arguments() } else { &[] };
        for (position, argument) in arguments.iter().enumerate().take(64) {
            if let Term::Variable(Variable { index, .. }) = argument
                && *index >= inherited
                && !seen.contains(index)
            {
                fresh |= 1 << position;
            }
            argument.walk(&mut |part| {
                if let Term::Variable(variable) = part {
                    seen.insert(variable.index);
                }
                !part.is_ground()
            });
        }
        Self { literal, fresh }
    }
}
