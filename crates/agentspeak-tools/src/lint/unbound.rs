//! Finds variables that need a value at a point where nothing can have given them one.

use std::collections::BTreeSet;

use agentspeak_syntax::ast::*;
use diagnostic::Span;

use super::walk::{Node, walk_literal, walk_term};

pub(super) struct Unbound<'a> {
    pub name: &'a str,
    pub span: Span,
}

/// The first such use of each variable. Only if `actions_take_input` do the arguments of
/// environment actions count, as some environments return results in them.
pub(super) fn find(clause: &Clause, actions_take_input: bool) -> Vec<Unbound<'_>> {
    let mut flow = Flow { actions_take_input, ..Flow::default() };
    match clause {
        Clause::Rule(rule) => {
            walk_literal(&rule.head, |node| flow.bind_node(node));
            flow.formula(&rule.body);
        }
        Clause::Plan(plan) => flow.plan(plan),
        Clause::Belief(_) | Clause::Goal(_) => {}
    }
    flow.found
}

#[derive(Default)]
struct Flow<'a> {
    actions_take_input: bool,
    /// The variables that may have a value here.
    bound: BTreeSet<&'a str>,
    /// The same in order of binding, so that a scope can be undone.
    trail: Vec<&'a str>,
    reported: BTreeSet<&'a str>,
    found: Vec<Unbound<'a>>,
}

impl<'a> Flow<'a> {
    fn plan(&mut self, plan: &'a Plan) {
        for literal in plan.label.iter().chain([&plan.trigger.literal]) {
            walk_literal(literal, |node| self.bind_node(node));
        }
        plan.context.iter().for_each(|context| self.formula(context));
        plan.goal_condition.iter().for_each(|condition| self.bind(condition));
        self.body(&plan.body);
        for sub_plan in &plan.sub_plans {
            self.scoped(|flow| flow.plan(sub_plan));
        }
    }

    fn body(&mut self, body: &'a [Step]) {
        for step in body {
            match &step.kind {
                StepKind::Simple(operator, term) => self.simple_step(*operator, term),
                StepKind::If { branches, otherwise } => {
                    let mut bound = Vec::new();
                    for branch in branches {
                        bound.extend(self.scoped(|flow| flow.guarded(branch)));
                    }
                    self.body(otherwise);
                    bound.into_iter().for_each(|name| self.bind_name(name));
                }
                StepKind::For(guarded) | StepKind::While(guarded) => {
                    self.scoped(|flow| flow.guarded(guarded));
                }
                StepKind::Fork(_, branches) => self.alternatives(branches, |flow, b| flow.body(b)),
            }
        }
    }

    fn guarded(&mut self, guarded: &'a Guarded) {
        self.formula(&guarded.condition);
        self.body(&guarded.body);
    }

    fn simple_step(&mut self, operator: StepOperator, term: &'a Term) {
        use StepOperator::*;
        match (operator, &term.kind) {
            (Action | Achieve | AchieveNewFocus, TermKind::Variable(_)) => self.need(term),
            (Action, TermKind::Literal(_)) if self.actions_take_input => self.need(term),
            (Add | AddNewFocus | AddLast | Replace, _) => self.need(term),
            _ => self.formula(term),
        }
    }

    fn formula(&mut self, formula: &'a Term) {
        use RelationOperator::*;
        match &formula.kind {
            TermKind::And(parts) => parts.iter().for_each(|part| self.formula(part)),
            TermKind::Or(parts) => self.alternatives(parts, Self::formula),
            TermKind::Not(inner) => drop(self.scoped(|flow| flow.formula(inner))),
            TermKind::Relation(Unify | Decompose, left, right) => {
                self.pattern(right);
                self.pattern(left);
            }
            TermKind::Relation(_, left, right) => {
                self.need(left);
                self.need(right);
            }
            TermKind::Literal(call) if call.is_dotted() => self.call(call),
            _ => self.pattern(formula),
        }
    }

    fn call(&mut self, call: &'a Literal) {
        let name = call.name().unwrap_or_default();
        match (name, &call.arguments[..]) {
            (".findall" | ".setof" | ".min" | ".max", [template, query, result]) => {
                self.scoped(|flow| {
                    flow.formula(query);
                    flow.need(template);
                });
                self.pattern(result);
            }
            (".count", [query, result @ ..]) | (".eval", [result @ .., query]) => {
                self.scoped(|flow| flow.formula(query));
                result.iter().for_each(|result| self.pattern(result));
            }
            (".wait", [condition, rest @ ..])
                if !matches!(condition.kind, TermKind::Variable(_)) =>
            {
                self.formula(condition);
                rest.iter().for_each(|argument| self.pattern(argument));
            }
            (_, arguments) => {
                for (index, argument) in arguments.iter().enumerate() {
                    match is_input(call, index) {
                        true => self.need(argument),
                        false => self.pattern(argument),
                    }
                }
            }
        }
    }

    /// A term that may be unified: its variables may get values, except those in arithmetic.
    fn pattern(&mut self, term: &'a Term) {
        match &term.kind {
            TermKind::Negate(_) | TermKind::Arithmetic(..) => self.need(term),
            TermKind::Literal(call) if call.is_dotted() => self.call(call),
            TermKind::Literal(literal) => {
                literal.arguments.iter().for_each(|argument| self.pattern(argument));
                self.bind(term);
            }
            _ => self.bind(term),
        }
    }

    /// A term that is of use only if its variables have values.
    fn need(&mut self, term: &'a Term) {
        match &term.kind {
            TermKind::Variable(name) => {
                let is_new = !self.bound.contains(name.as_str()) && self.reported.insert(name);
                if is_new && !is_anonymous(name) {
                    self.found.push(Unbound { name, span: term.span });
                }
            }
            TermKind::Negate(operand) => self.need(operand),
            TermKind::Arithmetic(_, left, right) => {
                self.need(left);
                self.need(right);
            }
            TermKind::Literal(call) if call.is_dotted() => self.call(call),
            TermKind::Literal(literal) => literal.arguments.iter().for_each(|a| self.need(a)),
            TermKind::List(list) => {
                list.items.iter().chain(list.tail.as_deref()).for_each(|item| self.need(item));
            }
            _ => {}
        }
    }

    fn bind(&mut self, term: &'a Term) {
        walk_term(term, |node| self.bind_node(node));
    }

    fn bind_node(&mut self, node: Node<'a>) {
        if let Node::Variable(occurrence) = node {
            self.bind_name(occurrence.name);
        }
    }

    fn bind_name(&mut self, name: &'a str) {
        if self.bound.insert(name) {
            self.trail.push(name);
        }
    }

    /// Follows `part`, then undoes its bindings and returns them.
    fn scoped(&mut self, part: impl FnOnce(&mut Self)) -> Vec<&'a str> {
        let mark = self.trail.len();
        part(self);
        let undone = self.trail.split_off(mark);
        for name in &undone {
            self.bound.remove(name);
        }
        undone
    }

    /// Follows each of `parts` from the same start; afterwards what any bound may be bound.
    fn alternatives<T>(&mut self, parts: &'a [T], follow: fn(&mut Self, &'a T)) {
        let bound: Vec<_> =
            parts.iter().flat_map(|part| self.scoped(|flow| follow(flow, part))).collect();
        bound.into_iter().for_each(|name| self.bind_name(name));
    }
}

/// Whether a standard action or function only reads its argument number `index`.
fn is_input(call: &Literal, index: usize) -> bool {
    let is_told = |performative: &Term| performative.as_atom() == Some("tell");
    match (call.name().unwrap_or_default(), index) {
        (".print" | ".println" | ".printf" | ".log", _) => true,
        (".send", 2) => is_told(&call.arguments[1]),
        (".broadcast", 1) => is_told(&call.arguments[0]),
        (".send" | ".wait", 0) => true,
        (".concat", _) => index + 1 < call.arguments.len(),
        (".length" | ".sort" | ".reverse" | ".min" | ".max" | ".shuffle", 0)
        | (".member" | ".nth", 1) => {
            matches!(call.arguments[index].kind, TermKind::Variable(_))
        }
        (name, _) => name.starts_with("math."),
    }
}
