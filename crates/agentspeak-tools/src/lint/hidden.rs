//! Plans that are never chosen, because an earlier one applies whenever they do.

use std::collections::BTreeMap;

use agentspeak_syntax::ast::*;
use diagnostic::Diagnostic;

use super::index::{Index, key};
use super::{MAX_WARNINGS, written_clauses};
use crate::testing::is_test;

/// How many earlier plans for the same event each plan is compared with.
const MOST_RIVALS: usize = 256;

pub(super) fn check(index: &Index<'_>) -> Vec<Diagnostic> {
    if index.writes.has(("select__option", 4)) {
        return Vec::new();
    }
    let removes_plans = index.calls_any(&[".remove_plan"]);
    let mut warnings = Vec::new();
    // By file, as overriding an included plan is deliberate.
    let mut rivals: BTreeMap<_, Vec<&Plan>> = BTreeMap::new();
    for (source, clause) in written_clauses(index.program) {
        let Clause::Plan(plan) = clause else { continue };
        let Trigger { operator, kind, literal, span } = &plan.trigger;
        let earlier = rivals.entry((source.name(), operator, kind, key(literal))).or_default();
        if earlier.iter().any(|rival| rival.span == plan.span) || is_test(plan) {
            continue;
        }
        if let Some(rival) = earlier.iter().find(|rival| hides(rival, plan)) {
            let warning = Diagnostic::warning("this plan is never chosen")
                .at(source, *span)
                .with_label(
                    source,
                    rival.trigger.span,
                    "this one comes first, and applies whenever it does",
                )
                .with_hint("put the more specific plan first, or give the first one a context");
            warnings.push(warning);
        } else if earlier.len() < MOST_RIVALS && !(removes_plans && plan.label.is_some()) {
            earlier.push(plan);
        }
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

fn hides(earlier: &Plan, later: &Plan) -> bool {
    let mut matcher = Matcher { bindings: Vec::new(), may_bind: true };
    matcher.literal(&earlier.trigger.literal, &later.trigger.literal)
        && conditions(earlier).iter().all(|condition| {
            condition.as_atom() == Some("true") || matcher.any_implies(conditions(later), condition)
        })
}

fn conditions(plan: &Plan) -> &[Term] {
    match &plan.context {
        Some(Term { kind: TermKind::And(parts), .. }) => parts,
        context => context.as_slice(),
    }
}

/// Matches a general term against a specific one, binding only the general one's variables.
struct Matcher<'a> {
    bindings: Vec<(&'a str, &'a Term)>,
    /// Off under `not` and in relations, where a more general term is not a weaker condition.
    may_bind: bool,
}

impl<'a> Matcher<'a> {
    fn any_implies(&mut self, specific: &'a [Term], general: &'a Term) -> bool {
        self.may_bind = general.as_literal().is_some();
        let mark = self.bindings.len();
        specific.iter().take(MOST_RIVALS).any(|specific| {
            self.bindings.truncate(mark);
            self.term(general, specific)
        })
    }

    fn term(&mut self, general: &'a Term, specific: &'a Term) -> bool {
        use TermKind::*;
        match (&general.kind, &specific.kind) {
            (Variable(name), _) => self.variable(name, specific),
            (Number(a), Number(b)) => a == b,
            (String(a), String(b)) => a == b,
            (Literal(a), Literal(b)) => self.literal(a, b),
            (List(a), List(b)) => match (&a.tail, &b.tail) {
                (None, None) => self.terms(&a.items, &b.items),
                (Some(rest), Some(other)) => {
                    self.terms(&a.items, &b.items) && self.term(rest, other)
                }
                _ => false,
            },
            (Negate(a), Negate(b)) | (Not(a), Not(b)) => self.term(a, b),
            (Arithmetic(p, a, b), Arithmetic(q, c, d)) => {
                p == q && self.term(a, c) && self.term(b, d)
            }
            (Relation(p, a, b), Relation(q, c, d)) => p == q && self.term(a, c) && self.term(b, d),
            (And(a), And(b)) | (Or(a), Or(b)) => self.terms(a, b),
            _ => false,
        }
    }

    fn variable(&mut self, name: &'a str, specific: &'a Term) -> bool {
        let is_blank = matches!(&specific.kind, TermKind::Variable(other) if is_anonymous(other));
        if is_anonymous(name) {
            return self.may_bind || is_blank;
        }
        match self.bindings.iter().find(|(bound, _)| *bound == name) {
            Some((_, value)) => !is_blank && value.to_string() == specific.to_string(),
            None => {
                self.bindings.push((name, specific));
                self.may_bind
            }
        }
    }

    fn terms(&mut self, general: &'a [Term], specific: &'a [Term]) -> bool {
        general.len() == specific.len()
            && general.iter().zip(specific).all(|(a, b)| self.term(a, b))
    }

    fn literal(&mut self, general: &'a Literal, specific: &'a Literal) -> bool {
        let (annotations, others) = (&general.annotations, &specific.annotations);
        // An internal action may answer differently each time.
        general.name().is_some()
            && !general.is_dotted()
            && (&general.namespace, general.negated) == (&specific.namespace, specific.negated)
            && general.functor == specific.functor
            && self.terms(&general.arguments, &specific.arguments)
            && annotations.tail.is_none()
            && ((self.may_bind && annotations.is_empty())
                || self.terms(&annotations.items, &others.items))
    }
}
