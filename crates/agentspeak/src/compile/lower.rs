//! From the syntax tree to terms.
//!
//! Plans can be built and taken apart at run time, so the compiler proper works on terms. Code that
//! was written in a file takes the same way, and keeps its place in a [`Site`].

use std::rc::Rc;

use agentspeak_syntax::ast::{self, StepKind, StepOperator, TermKind};
use diagnostic::{Diagnostic, Source, Span};
use rustc_hash::FxHashMap;

use super::Functions;
use crate::bindings::Bindings;
use crate::term::{Kind, Site, Structure, Variable};
use crate::{EventKind, Functor, Symbol, Term};

/// Longer chains of `&` or `|` become trees, which mean the same and stay shallow.
const LONGEST_CHAIN: usize = 32;

/// Lowers the terms of one clause, numbering its variables from 0.
#[derive(Clone)]
pub(crate) struct Lowering<'a> {
    source: &'a Source,
    functions: &'a Functions,
    indexes: FxHashMap<Symbol, u32>,
    pub variable_count: u32,
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a Source, functions: &'a Functions) -> Self {
        Self { source, functions, indexes: FxHashMap::default(), variable_count: 0 }
    }

    pub fn term(&mut self, term: &ast::Term) -> Term {
        match &term.kind {
            TermKind::Number(number) => Term::Number(*number),
            TermKind::String(text) => Term::string(text.as_str()),
            TermKind::Variable(name) => self.variable(name),
            TermKind::Literal(literal) => self.literal(literal),
            TermKind::List(list) => {
                let (items, tail) = self.list(list);
                Term::list_with_tail(items, tail)
            }
            TermKind::Negate(operand) => folded(Term::compound(Kind::Negate, [self.term(operand)])),
            TermKind::Arithmetic(operator, left, right) => folded(Term::compound(
                Kind::Arithmetic(*operator),
                [self.term(left), self.term(right)],
            )),
            TermKind::Relation(operator, left, right) => {
                Term::compound(Kind::Relation(*operator), [self.term(left), self.term(right)])
            }
            TermKind::Not(formula) => {
                let parts = [(self.term(formula), formula.span)];
                self.placed(Kind::Not, term.span, parts)
            }
            TermKind::And(formulas) => self.chain(Kind::And, formulas).0,
            TermKind::Or(formulas) => self.chain(Kind::Or, formulas).0,
            TermKind::Trigger(trigger) => self.trigger(trigger),
            TermKind::Body(steps) => self.body(steps, true),
            TermKind::Plan(plan) => {
                let head = self.plan_head(plan);
                self.plan(plan, head)
            }
            TermKind::Rule(rule) => self.rule(rule),
        }
    }

    fn variable(&mut self, name: &str) -> Term {
        let (is_anonymous, next) = (ast::is_anonymous(name), self.variable_count);
        let name = if is_anonymous { Symbol::ANONYMOUS } else { Symbol::new(name) };
        let index = if is_anonymous { next } else { *self.indexes.entry(name).or_insert(next) };
        self.variable_count += u32::from(index == next);
        Term::Variable(Variable { index, name })
    }

    fn list(&mut self, list: &ast::List) -> (Vec<Term>, Term) {
        let items = list.items.iter().map(|item| self.term(item)).collect();
        (items, list.tail.as_ref().map_or(Term::Nil, |tail| self.term(tail)))
    }

    pub fn literal(&mut self, literal: &ast::Literal) -> Term {
        let namespace = match &literal.namespace {
            None => Term::Nil,
            Some(ast::Namespace::Atom(name)) => Term::atom(name.as_str()),
            Some(ast::Namespace::Variable(name)) => self.variable(name),
        };
        let inner = match &literal.functor {
            ast::Functor::Variable(name) => self.variable(name),
            ast::Functor::Atom(name) => {
                let name = if name.is_empty() { Symbol::NO_LABEL } else { Symbol::new(name) };
                let functor = Functor::new(name, literal.arguments.len())
                    .negated(literal.negated)
                    .in_namespace(namespace.as_atom().unwrap_or(Symbol::DEFAULT));
                let arguments =
                    literal.arguments.iter().map(|argument| self.term(argument)).collect();
                let kind = literal.is_dotted().then(|| self.functions.kind(functor)).flatten();
                folded(
                    Structure::new(
                        kind.unwrap_or(Kind::Literal),
                        functor,
                        arguments,
                        Term::Nil,
                        None,
                    )
                    .into_term(),
                )
            }
        };
        let (annotations, tail) = self.list(&literal.annotations);
        let annotations = Term::sorted_set(annotations, tail);
        if !namespace.is_variable() && (!inner.is_variable() || literal.is_bare()) {
            return inner.with_annotation_list(annotations);
        }
        let functor =
            Functor::new(Symbol::DECORATED, 2).negated(literal.negated && inner.is_variable());
        let parts = [namespace, inner].into_iter().collect();
        Structure::new(Kind::Decorated, functor, parts, annotations, None).into_term()
    }

    fn placed(
        &self,
        kind: Kind,
        span: Span,
        parts: impl IntoIterator<Item = (Term, Span)>,
    ) -> Term {
        let (parts, arguments): (Vec<_>, _) = parts.into_iter().unzip();
        Term::compound_at(
            kind,
            parts,
            Some(Rc::new(Site { location: self.source.locate(span), arguments })),
        )
    }

    fn chain(&mut self, kind: Kind, formulas: &[ast::Term]) -> (Term, Span) {
        if let [formula] = formulas {
            return (self.term(formula), formula.span);
        }
        let (left, right) =
            formulas.split_at(if formulas.len() > LONGEST_CHAIN { formulas.len() / 2 } else { 1 });
        let parts = [self.chain(kind, left), self.chain(kind, right)];
        let span = parts[0].1.to(parts[1].1);
        (self.placed(kind, span, parts), span)
    }

    pub fn trigger(&mut self, trigger: &ast::Trigger) -> Term {
        let parts = [(self.literal(&trigger.literal), trigger.literal.span)];
        self.placed(
            Kind::Trigger(EventKind::new(trigger.operator, trigger.kind)),
            trigger.span,
            parts,
        )
    }

    pub fn rule(&mut self, rule: &ast::Rule) -> Term {
        let parts =
            [(self.literal(&rule.head), rule.head.span), (self.term(&rule.body), rule.body.span)];
        self.placed(Kind::Rule, rule.span, parts)
    }

    /// The label, trigger and context. Sub-plans share the variables seen up to here.
    pub fn plan_head(&mut self, plan: &ast::Plan) -> [(Term, Span); 3] {
        let label =
            plan.label.as_ref().map_or(Term::Atom(Symbol::NO_LABEL), |label| self.literal(label));
        let trigger = (self.trigger(&plan.trigger), plan.trigger.span);
        let context = match &plan.context {
            Some(context) => (self.term(context), context.span),
            None => (Term::TRUE, plan.trigger.span),
        };
        [(label, plan.span), trigger, context]
    }

    pub fn plan(&mut self, plan: &ast::Plan, head: [(Term, Span); 3]) -> Term {
        let body = (self.body(&plan.body, false), plan.span);
        self.placed(Kind::Plan, plan.span, head.into_iter().chain([body]))
    }

    fn body(&mut self, steps: &[ast::Step], braces: bool) -> Term {
        Term::compound(Kind::Body { braces }, steps.iter().map(|step| self.step(step)))
    }

    fn step(&mut self, step: &ast::Step) -> Term {
        let (name, parts) = match &step.kind {
            StepKind::Simple(operator, term) => {
                let parts = [(self.term(term), term.span)];
                return self.placed(Kind::Step(*operator), step.span, parts);
            }
            StepKind::If { branches, otherwise } => {
                let mut parts: Vec<_> =
                    branches.iter().flat_map(|branch| self.guarded(branch)).collect();
                if !otherwise.is_empty() {
                    parts.push((self.body(otherwise, true), step.span));
                }
                (Symbol::IF, parts)
            }
            StepKind::For(guarded) => (Symbol::FOR, self.guarded(guarded).into()),
            StepKind::While(guarded) => (Symbol::WHILE, self.guarded(guarded).into()),
            StepKind::Fork(join, branches) => {
                let join = if *join == ast::Join::All { Symbol::ALL } else { Symbol::FIRST };
                let branches = branches.iter().map(|branch| self.body(branch, true));
                let parts = [Term::Atom(join)].into_iter().chain(branches);
                (Symbol::FORK, parts.map(|part| (part, step.span)).collect())
            }
        };
        let (parts, arguments) = parts.into_iter().unzip();
        let site = Some(Rc::new(Site { location: self.source.locate(step.span), arguments }));
        let control = Structure::new(Kind::Literal, Functor::new(name, 0), parts, Term::Nil, site);
        self.placed(
            Kind::Step(StepOperator::InternalAction),
            step.span,
            [(control.into_term(), step.span)],
        )
    }

    fn guarded(&mut self, guarded: &ast::Guarded) -> [(Term, Span); 2] {
        let span = guarded.condition.span;
        [(self.term(&guarded.condition), span), (self.body(&guarded.body, true), span)]
    }
}

/// The value of an expression over constants.
fn folded(term: Term) -> Term {
    let is_constant =
        term.kind().is_some_and(Kind::is_pending) && term.arguments().iter().all(Term::is_ground);
    if is_constant { Bindings::default().resolve(&term, 0) } else { term }
}

impl Term {
    /// Reads a term or formula. Its variables are numbered from 0.
    ///
    /// # Errors
    /// If the text is not exactly one term.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let source = Source::new("<term>", text);
        let tree = agentspeak_syntax::parse_term(source.text())?;
        let term = Lowering::new(&source, &Functions::default()).term(&tree);
        super::within_limits(term, &source, tree.span)
    }
}
