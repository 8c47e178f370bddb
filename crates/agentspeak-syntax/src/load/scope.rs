//! Puts each literal in its namespace.
//!
//! A literal with no prefix is in the current namespace, but its arguments and the operands of
//! relations are in the default one.

use std::collections::BTreeMap;

use crate::ast::*;

const DEFAULT: &str = "default";
const CURRENT: &str = "this_ns";

/// The namespaces in force at some point of a file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// `None` is the default namespace.
    pub current: Option<Name>,
    /// The hidden names of the file's local namespaces.
    pub locals: BTreeMap<Name, Name>,
}

impl Scope {
    pub(crate) fn enter(&mut self, name: &str) {
        self.current = self.lookup(name);
    }

    fn lookup(&self, name: &str) -> Option<Name> {
        match name {
            DEFAULT => None,
            CURRENT => self.current.clone(),
            _ => Some(self.locals.get(name).cloned().unwrap_or_else(|| name.into())),
        }
    }

    fn outermost(&self) -> Place<'_> {
        Place { scope: self, implicit: self.current.as_ref() }
    }

    pub(crate) fn resolve_clause(&self, clause: &mut Clause) {
        match clause {
            Clause::Belief(literal) | Clause::Goal(literal) => self.resolve_literal(literal),
            Clause::Rule(rule) => self.outermost().rule(rule),
            Clause::Plan(plan) => self.resolve_plan(plan),
        }
    }

    pub(crate) fn resolve_plan(&self, plan: &mut Plan) {
        self.outermost().plan(plan);
        if let Some(label) = plan.label.as_mut().filter(|label| label.name() != Some("")) {
            label.namespace = self.current.clone().map(Namespace::Atom);
        }
    }

    pub(crate) fn resolve_literal(&self, literal: &mut Literal) {
        self.outermost().literal(literal);
    }

    pub(crate) fn resolve_formula(&self, formula: &mut Term) {
        self.outermost().term(formula);
    }
}

/// A position in a clause, where a literal with no prefix is in the namespace `implicit`.
#[derive(Clone, Copy)]
struct Place<'a> {
    scope: &'a Scope,
    implicit: Option<&'a Name>,
}

impl Place<'_> {
    fn inside(self) -> Self {
        Self { implicit: None, ..self }
    }

    fn rule(self, rule: &mut Rule) {
        self.literal(&mut rule.head);
        self.term(&mut rule.body);
    }

    fn plan(self, plan: &mut Plan) {
        if let Some(label) = &mut plan.label {
            self.arguments(&mut label.annotations.items);
        }
        self.literal(&mut plan.trigger.literal);
        plan.context.iter_mut().chain(&mut plan.goal_condition).for_each(|term| self.term(term));
        self.body(&mut plan.body);
        plan.sub_plans.iter_mut().for_each(|sub_plan| self.scope.resolve_plan(sub_plan));
    }

    fn body(self, body: &mut Body) {
        for step in body {
            match &mut step.kind {
                StepKind::Simple(operator, term) => {
                    self.term(term);
                    spell_out_plan_change(operator, term);
                }
                StepKind::If { branches, otherwise } => {
                    branches.iter_mut().for_each(|branch| self.guarded(branch));
                    self.body(otherwise);
                }
                StepKind::For(guarded) | StepKind::While(guarded) => self.guarded(guarded),
                StepKind::Fork(_, branches) => branches.iter_mut().for_each(|b| self.body(b)),
            }
        }
    }

    fn guarded(self, guarded: &mut Guarded) {
        self.term(&mut guarded.condition);
        self.body(&mut guarded.body);
    }

    fn term(self, term: &mut Term) {
        match &mut term.kind {
            TermKind::Number(_) | TermKind::String(_) => {}
            TermKind::Variable(name) => {
                if let Some(namespace) = self.implicit {
                    let namespace = Some(Namespace::Atom(namespace.clone()));
                    *term =
                        Literal { namespace, ..Literal::variable(name.clone(), term.span) }.into();
                }
            }
            TermKind::Literal(literal) => {
                self.literal(literal);
                simplify_variable(term);
            }
            TermKind::List(list) => self.arguments(&mut list.items),
            TermKind::Negate(operand) => self.inside().term(operand),
            TermKind::Arithmetic(_, left, right) => {
                self.inside().term(left);
                self.inside().term(right);
            }
            TermKind::Relation(_, left, right) => {
                self.operand(left);
                self.operand(right);
            }
            TermKind::Not(formula) => self.term(formula),
            TermKind::And(parts) | TermKind::Or(parts) => {
                parts.iter_mut().for_each(|p| self.term(p))
            }
            TermKind::Trigger(trigger) => self.literal(&mut trigger.literal),
            TermKind::Body(body) => self.body(body),
            TermKind::Plan(plan) => self.plan(plan),
            TermKind::Rule(rule) => self.rule(rule),
        }
    }

    /// As in Jason, even an operand that names the current namespace loses it.
    fn operand(self, operand: &mut Term) {
        self.term(operand);
        if let TermKind::Literal(literal) = &mut operand.kind
            && matches!(&literal.namespace, Some(Namespace::Atom(name)) if Some(name) == self.implicit)
        {
            literal.namespace = None;
            simplify_variable(operand);
        }
    }

    fn arguments(self, arguments: &mut [Term]) {
        for argument in arguments {
            if argument.as_atom() == Some(CURRENT) {
                let name = self.scope.current.as_deref().unwrap_or(DEFAULT);
                *argument = Literal::new(name, Vec::new(), argument.span).into();
            }
            self.inside().term(argument);
        }
    }

    fn literal(self, literal: &mut Literal) {
        literal.namespace = match literal.namespace.take() {
            _ if is_always_default(literal) => None,
            None => self.implicit.cloned().map(Namespace::Atom),
            Some(Namespace::Atom(name)) => self.scope.lookup(&name).map(Namespace::Atom),
            variable => variable,
        };
        self.arguments(&mut literal.arguments);
        self.arguments(&mut literal.annotations.items);
    }
}

fn simplify_variable(term: &mut Term) {
    if let Some(literal @ Literal { functor: Functor::Variable(name), .. }) = term.as_literal()
        && literal.is_bare()
    {
        term.kind = TermKind::Variable(name.clone());
    }
}

fn is_always_default(literal: &Literal) -> bool {
    match (literal.name().unwrap_or_default(), literal.arguments.len()) {
        ("true" | "false" | "self" | "percept" | DEFAULT | CURRENT, 0) | ("source", 1) => true,
        ("atomic" | "breakpoint" | "all_unifs", 0) => true,
        ("tell" | "untell" | "achieve" | "unachieve", 0) => true,
        ("askOne" | "askAll" | "askHow" | "tellHow" | "untellHow", 0) => true,
        (".include", _) => false,
        _ => literal.is_dotted(),
    }
}

/// Turns `+{plan}` and `-{plan}` into the internal actions that they stand for.
fn spell_out_plan_change(operator: &mut StepOperator, term: &mut Term) {
    let (action, options): (_, &[&str]) = match (&term.kind, *operator) {
        (TermKind::Plan(_), StepOperator::Add) => (".add_plan", &["self", "begin"]),
        (TermKind::Plan(_), StepOperator::AddLast) => (".add_plan", &["self", "end"]),
        (TermKind::Plan(_), StepOperator::Delete) => (".remove_plan", &[]),
        _ => return,
    };
    let options = options.iter().map(|&name| Literal::new(name, Vec::new(), term.span).into());
    let arguments = std::iter::once(term.clone()).chain(options).collect();
    *term = Literal::new(action, arguments, term.span).into();
    *operator = StepOperator::InternalAction;
}
