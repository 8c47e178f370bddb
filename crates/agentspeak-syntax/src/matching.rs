//! What can be told about unification before a program runs.

use crate::ast::{Functor, Literal, Namespace, Term, TermKind};

impl Literal {
    /// False only if the two can never unify, whatever their variables hold.
    pub fn may_unify(&self, other: &Self) -> bool {
        let is_open = |literal: &Self| matches!(literal.namespace, Some(Namespace::Variable(_)));
        match (&self.functor, &other.functor) {
            // A dotted name may be a function, with any value.
            (Functor::Atom(a), Functor::Atom(b)) if !self.is_dotted() && !other.is_dotted() => {
                a == b
                    && self.negated == other.negated
                    && (self.namespace == other.namespace || is_open(self) || is_open(other))
                    && self.arguments.len() == other.arguments.len()
                    && all_may_unify(&self.arguments, &other.arguments)
            }
            _ => true,
        }
    }
}

impl Term {
    /// False only if the two can never unify, whatever their variables hold.
    pub fn may_unify(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (TermKind::Number(a), TermKind::Number(b)) => a == b,
            (TermKind::String(a), TermKind::String(b)) => a == b,
            (TermKind::Literal(a), TermKind::Literal(b)) => a.may_unify(b),
            (TermKind::List(a), TermKind::List(b)) => {
                (a.items.len() >= b.items.len() || a.tail.is_some())
                    && (b.items.len() >= a.items.len() || b.tail.is_some())
                    && all_may_unify(&a.items, &b.items)
            }
            _ => !self.has_fixed_type() || !other.has_fixed_type(),
        }
    }

    fn has_fixed_type(&self) -> bool {
        match &self.kind {
            TermKind::Number(_) | TermKind::String(_) | TermKind::List(_) => true,
            TermKind::Literal(literal) => literal.name().is_some() && !literal.is_dotted(),
            _ => false,
        }
    }
}

fn all_may_unify(left: &[Term], right: &[Term]) -> bool {
    left.iter().zip(right).all(|(a, b)| a.may_unify(b))
}
