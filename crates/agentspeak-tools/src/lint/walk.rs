//! Visits every name in a clause, and says what part it plays there.

use agentspeak_syntax::ast::*;
use diagnostic::Span;

/// The part that a literal plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It is looked up among the beliefs.
    Query,
    /// It becomes a belief, or is the head of a rule.
    Assertion,
    Removal,
    Goal,
    Action,
    Trigger(TriggerOperator, TriggerKind),
    /// It is only passed around.
    Data,
}

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Literal(Role, &'a Literal),
    Variable(Occurrence<'a>),
    Text(&'a str),
    Step(&'a Step),
}

#[derive(Clone, Copy)]
pub(super) struct Occurrence<'a> {
    pub name: &'a str,
    pub span: Span,
    /// The nearest literal around it, and which of its arguments it is in.
    pub argument_of: Option<(&'a Literal, usize)>,
}

pub(super) fn walk_clause<'a>(clause: &'a Clause, mut visit: impl FnMut(Node<'a>)) {
    let mut walker = Walker { visit: &mut visit, argument_of: None };
    match clause {
        Clause::Belief(belief) => walker.literal(Role::Assertion, belief),
        Clause::Goal(goal) => walker.literal(Role::Goal, goal),
        Clause::Rule(rule) => walker.rule(rule),
        Clause::Plan(plan) => walker.plan(plan),
    }
}

pub(super) fn walk_term<'a>(term: &'a Term, mut visit: impl FnMut(Node<'a>)) {
    Walker { visit: &mut visit, argument_of: None }.term(Role::Data, term);
}

pub(super) fn walk_literal<'a>(literal: &'a Literal, mut visit: impl FnMut(Node<'a>)) {
    Walker { visit: &mut visit, argument_of: None }.literal(Role::Data, literal);
}

/// The part that argument `index` of `call` plays.
pub(super) fn argument_role(call: &Literal, index: usize) -> Role {
    match (call.name().unwrap_or_default(), index, call.arguments.len()) {
        (".findall" | ".setof" | ".eval", 1, _) | (".min" | ".max", 1, 3) => Role::Query,
        (".count" | ".belief" | ".wait", 0, _) => Role::Query,
        (".asserta" | ".assertz", 0, _) => Role::Assertion,
        (".abolish", 0, _) => Role::Removal,
        _ => Role::Data,
    }
}

struct Walker<'a, 'v> {
    visit: &'v mut dyn FnMut(Node<'a>),
    argument_of: Option<(&'a Literal, usize)>,
}

impl<'a> Walker<'a, '_> {
    fn rule(&mut self, rule: &'a Rule) {
        self.literal(Role::Assertion, &rule.head);
        self.term(Role::Query, &rule.body);
    }

    fn plan(&mut self, plan: &'a Plan) {
        plan.label.iter().for_each(|label| self.literal(Role::Data, label));
        let Trigger { operator, kind, literal, .. } = &plan.trigger;
        self.literal(Role::Trigger(*operator, *kind), literal);
        for condition in plan.context.iter().chain(&plan.goal_condition) {
            self.term(Role::Query, condition);
        }
        self.body(&plan.body);
        plan.sub_plans.iter().for_each(|sub_plan| self.plan(sub_plan));
    }

    fn body(&mut self, body: &'a Body) {
        for step in body {
            (self.visit)(Node::Step(step));
            match &step.kind {
                StepKind::Simple(operator, term) => self.term(step_role(*operator), term),
                StepKind::If { branches, otherwise } => {
                    branches.iter().for_each(|branch| self.guarded(branch));
                    self.body(otherwise);
                }
                StepKind::For(guarded) | StepKind::While(guarded) => self.guarded(guarded),
                StepKind::Fork(_, branches) => branches.iter().for_each(|branch| self.body(branch)),
            }
        }
    }

    fn guarded(&mut self, guarded: &'a Guarded) {
        self.term(Role::Query, &guarded.condition);
        self.body(&guarded.body);
    }

    fn term(&mut self, role: Role, term: &'a Term) {
        let inner_role = if role == Role::Action { Role::Query } else { role };
        match &term.kind {
            TermKind::Number(_) => {}
            TermKind::String(text) => (self.visit)(Node::Text(text)),
            TermKind::Variable(name) => self.variable(name, term.span),
            TermKind::Literal(literal) => self.literal(role, literal),
            TermKind::List(list) => self.list(list),
            TermKind::Negate(operand) => self.term(Role::Data, operand),
            TermKind::Arithmetic(_, left, right) | TermKind::Relation(_, left, right) => {
                self.term(Role::Data, left);
                self.term(Role::Data, right);
            }
            TermKind::Not(formula) => self.term(inner_role, formula),
            TermKind::And(parts) | TermKind::Or(parts) => {
                parts.iter().for_each(|part| self.term(inner_role, part));
            }
            TermKind::Trigger(trigger) => self.literal(Role::Data, &trigger.literal),
            TermKind::Body(body) => self.body(body),
            TermKind::Plan(plan) => self.plan(plan),
            TermKind::Rule(rule) => self.rule(rule),
        }
    }

    fn list(&mut self, list: &'a List) {
        list.items.iter().chain(list.tail.as_deref()).for_each(|item| self.term(Role::Data, item));
    }

    fn literal(&mut self, role: Role, literal: &'a Literal) {
        (self.visit)(Node::Literal(role, literal));
        if let Some(Namespace::Variable(name)) = &literal.namespace {
            self.variable(name, literal.span);
        }
        if let Functor::Variable(name) = &literal.functor {
            self.variable(name, literal.span);
        }
        let outer = self.argument_of.take();
        self.list(&literal.annotations);
        for (index, argument) in literal.arguments.iter().enumerate() {
            self.argument_of = Some((literal, index));
            self.term(argument_role(literal, index), argument);
        }
        self.argument_of = outer;
    }

    fn variable(&mut self, name: &'a str, span: Span) {
        (self.visit)(Node::Variable(Occurrence { name, span, argument_of: self.argument_of }));
    }
}

fn step_role(operator: StepOperator) -> Role {
    use StepOperator::*;
    match operator {
        Action | InternalAction | Constraint => Role::Action,
        Achieve | AchieveNewFocus => Role::Goal,
        Test => Role::Query,
        Add | AddNewFocus | AddLast | Replace => Role::Assertion,
        Delete | DeleteNewFocus => Role::Removal,
    }
}
