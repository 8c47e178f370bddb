//! Unification. It is not symmetric: the annotations on the left must be among those on the right.

use std::rc::Rc;

use super::{Base, Bindings, Value};
use crate::code::Head;
use crate::term::{Functor, Kind, Structure, Variable};
use crate::{Symbol, Term};

/// A term with the base of its variables.
type Side<'a> = (&'a Term, Base);

impl Bindings {
    /// On failure some bindings may have been made, for the caller to undo.
    #[inline]
    pub fn unify(&mut self, left: &Term, left_base: Base, right: &Term, right_base: Base) -> bool {
        self.unify_at((left, left_base), (right, right_base), 0)
    }

    /// Unifies two run-time terms, or else changes nothing.
    pub fn try_unify(&mut self, left: &Term, right: &Term) -> bool {
        let mark = self.mark();
        self.unify(left, 0, right, 0) || {
            self.undo(mark);
            false
        }
    }

    /// Whether a run-time term would unify with a detached one.
    pub fn matches(&mut self, pattern: &Term, detached: &Term) -> bool {
        let mark = self.mark();
        let matches = self.unify_detached(pattern, 0, detached);
        self.undo(mark);
        matches
    }

    #[inline]
    pub fn unify_detached(&mut self, pattern: &Term, base: Base, detached: &Term) -> bool {
        let detached_base = self.allocate(detached.variable_count());
        self.unify(pattern, base, detached, detached_base)
    }

    /// Unifies the head of a plan or rule, whose window is new, with a literal of the same functor.
    /// A trigger is the left side, and the head of a rule the right.
    #[inline(always)]
    pub fn match_head(
        &mut self,
        head: &Head,
        window: Base,
        literal: &Term,
        base: Base,
        is_trigger: bool,
    ) -> bool {
        let own = match &head.literal {
            Term::Atom(_) if is_trigger => return true,
            Term::Structure(own) if own.kind == Kind::Literal => own,
            other => return self.unify(other, window, literal, base),
        };
        let sides = |own, other| {
            if is_trigger { ((own, window), (other, base)) } else { ((other, base), (own, window)) }
        };
        let mut fresh = head.fresh;
        for (own, argument) in own.arguments().iter().zip(literal.arguments()) {
            if let (1, Term::Variable(variable)) = (fresh & 1, own) {
                let value = self.build(argument, base);
                self.initialise(window + variable.index, value);
            } else if !self.split_list(own, window, argument, base) {
                let (left, right) = sides(own, argument);
                if !self.unify_at(left, right, 0) {
                    return false;
                }
            }
            fresh >>= 1;
        }
        let (left, right) = sides(&head.literal, literal);
        self.include_annotations(left, right, 0)
    }

    /// Matches `[H|T]` if both are free and the argument is a ground list, as they mostly are.
    #[inline(always)]
    fn split_list(&mut self, pattern: &Term, window: Base, argument: &Term, base: Base) -> bool {
        if let Term::List(pattern, _) = pattern
            && let [item] = pattern.items()
            && let (Value::Free(head), Value::Free(tail)) =
                (self.value(item, window), self.value(pattern.tail(), window))
            && head != tail
            && let Some((first, rest)) = self.ground(argument, base).and_then(Term::split_first)
        {
            self.bind(head, first.clone());
            self.bind(tail, rest);
            return true;
        }
        false
    }

    /// Unifies a pattern with a run-time term that is not needed afterwards.
    #[inline(always)]
    pub fn assign(&mut self, pattern: &Term, base: Base, value: Term) -> bool {
        match self.value(pattern, base) {
            Value::Free(cell) if value.is_ground() => {
                self.bind(cell, value);
                true
            }
            _ => self.unify(pattern, base, &value, 0),
        }
    }

    /// Unifies a goal with a detached fact of the same functor. `from` and the result are those of
    /// [`Bindings::match_annotations`].
    #[inline]
    pub fn match_fact(&mut self, goal: &Term, base: Base, fact: &Term, from: u32) -> Option<u32> {
        let window = if fact.is_ground() { 0 } else { self.allocate(fact.variable_count()) };
        let mut pairs = goal.arguments().iter().zip(fact.arguments());
        if !pairs.all(|(argument, value)| self.unify_at((argument, base), (value, window), 0)) {
            return None;
        }
        match goal.annotation_list() {
            Term::Nil => Some(0),
            wanted => {
                self.match_annotations((wanted, base), (fact.annotation_list(), window), from, 0)
            }
        }
    }

    #[inline(always)]
    pub(super) fn unify_at(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        // Most of what a query meets is a number or an atom in a fact.
        match (self.value(left.0, left.1), right.0) {
            (Value::Free(cell), Term::Number(number)) => self.bind(cell, Term::Number(*number)),
            (Value::Free(cell), Term::Atom(name)) => self.bind(cell, Term::Atom(*name)),
            (Value::Bound(Term::Atom(first), _), Term::Atom(second)) => return first == second,
            _ => return self.unify_any(left.0, left.1, right.0, right.1, depth),
        }
        true
    }

    fn unify_any(
        &mut self,
        left: &Term,
        left_base: Base,
        right: &Term,
        right_base: Base,
        depth: u32,
    ) -> bool {
        let (left, right) = ((left, left_base), (right, right_base));
        match (self.value(left.0, left.1), self.value(right.0, right.1)) {
            (Value::Free(first), Value::Free(second)) => {
                // The newer cell points to the older, which outlives it.
                if first != second {
                    let older = if first < second { left.0 } else { right.0 };
                    let name = if let Term::Variable(older) = older {
                        older.name
                    } else {
                        Symbol::ANONYMOUS
                    };
                    let older = Variable { index: first.min(second), name };
                    self.bind(first.max(second), Term::Variable(older));
                }
                true
            }
            (Value::Free(cell), Value::Bound(value, base))
            | (Value::Bound(value, base), Value::Free(cell)) => {
                let value = self.build(value, base);
                self.bind(cell, value);
                true
            }
            (Value::Bound(first, first_base), Value::Bound(second, second_base)) => {
                if !is_compound(first) && !is_compound(second) {
                    return first == second;
                }
                // A value in a cell is held while the cells change.
                let held_first = left.0.is_variable().then(|| first.clone());
                let held_second = right.0.is_variable().then(|| second.clone());
                self.unify_values(
                    (held_first.as_ref().unwrap_or(left.0), first_base),
                    (held_second.as_ref().unwrap_or(right.0), second_base),
                    depth,
                )
            }
        }
    }

    fn unify_values(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        if !self.may_visit(1, depth) {
            return false;
        }
        match (left.0, right.0) {
            (Term::List(..), Term::List(..)) => self.unify_lists(left, right, depth + 1),
            (Term::Structure(first), Term::Structure(second))
                if first.kind == Kind::Literal && second.kind == Kind::Literal =>
            {
                first.functor == second.functor && self.unify_parts(left, right, depth + 1)
            }
            _ => self.unify_unusual(left, right, depth + 1),
        }
    }

    /// Unifies the arguments and annotations of two terms with the same functor.
    #[inline]
    fn unify_parts(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        let mut pairs = left.0.arguments().iter().zip(right.0.arguments());
        pairs.all(|(first, second)| self.unify_at((first, left.1), (second, right.1), depth))
            && self.include_annotations(left, right, depth)
    }

    fn unify_lists(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        let Some(mut rests) = self.unify_chunks(left, right, depth) else { return false };
        let mut bases = (left.1, right.1);
        loop {
            let (
                Value::Bound(first @ Term::List(..), first_base),
                Value::Bound(second @ Term::List(..), second_base),
            ) = (self.value(&rests.0, bases.0), self.value(&rests.1, bases.1))
            else {
                return self.unify_at((&rests.0, bases.0), (&rests.1, bases.1), depth);
            };
            let (first, second) = (first.clone(), second.clone());
            bases = (first_base, second_base);
            match self.unify_chunks((&first, bases.0), (&second, bases.1), depth) {
                Some(next) => rests = next,
                None => return false,
            }
        }
    }

    /// Unifies two lists until a chunk ends, and gives what is left of both.
    #[inline]
    fn unify_chunks(
        &mut self,
        left: Side<'_>,
        right: Side<'_>,
        depth: u32,
    ) -> Option<(Term, Term)> {
        let (Term::List(first, from), Term::List(second, start)) = (left.0, right.0) else {
            return None;
        };
        if Rc::ptr_eq(first, second) && from == start && first.summary.ground {
            return Some((Term::Nil, Term::Nil));
        }
        let (from, start) = (*from as usize, *start as usize);
        let mut pairs = first.items()[from..].iter().zip(&second.items()[start..]);
        let count = pairs.len();
        (self.may_visit(count, depth)
            && pairs
                .all(|(first, second)| self.unify_at((first, left.1), (second, right.1), depth)))
        .then(|| (first.rest(from + count), second.rest(start + count)))
    }

    fn unify_unusual(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        let is_pending = |term: &Term| term.kind().is_some_and(Kind::is_pending);
        if !is_pending(left.0) && !is_pending(right.0) {
            return self.unify_structures(left, right, depth);
        }
        let settled = |(term, base): Side<'_>| match is_pending(term) {
            true => (self.resolve_at(term, base, depth), 0),
            false => (term.clone(), base),
        };
        let (first, second) = (settled(left), settled(right));
        let (left, right) = ((&first.0, first.1), (&second.0, second.1));
        match (as_decorated(left.0), as_decorated(right.0)) {
            (Some(pattern), None) => self.unify_decorated(pattern, right, depth, true),
            (None, Some(pattern)) => self.unify_decorated(pattern, left, depth, false),
            _ if is_pending(left.0) || is_pending(right.0) => {
                self.unify_structures(left, right, depth)
            }
            _ => self.unify_at(left, right, depth),
        }
    }

    fn unify_structures(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        match (left.0.kind(), right.0.kind()) {
            (Some(Kind::Body { .. }), Some(Kind::Body { .. })) => {
                self.unify_bodies(left, right, depth)
            }
            (Some(_), Some(_)) => {
                left.0.functor() == right.0.functor() && self.unify_parts(left, right, depth)
            }
            _ => false,
        }
    }

    /// Takes `value` apart for `NS::~X[a]`: `X` gets what the decorations leave.
    fn unify_decorated(
        &mut self,
        pattern: &Structure,
        value: Side<'_>,
        depth: u32,
        on_left: bool,
    ) -> bool {
        let [namespace, inner] = pattern.arguments() else { return false };
        let mut bare = self.build(value.0, value.1);
        let own = bare.functor().filter(|_| bare.is_literal());
        if pattern.functor.is_negated() && !own.is_some_and(Functor::is_negated) {
            return false;
        }
        let mut functor =
            own.map(|own| own.negated(own.is_negated() && !pattern.functor.is_negated()));
        if *namespace != Term::Nil {
            let own = Term::Atom(own.map_or(Symbol::DEFAULT, Functor::namespace));
            if !self.unify_at((namespace, 0), (&own, 0), depth) {
                return false;
            }
            functor = functor.map(|functor| functor.in_namespace(Symbol::DEFAULT));
        }
        if *pattern.annotations() != Term::Nil {
            let (wanted, held) = (pattern.annotations(), bare.annotation_list());
            let (subset, superset) = if on_left { (wanted, held) } else { (held, wanted) };
            if self.match_annotations((subset, 0), (superset, 0), 0, depth).is_none() {
                return false;
            }
            bare = bare.with_annotation_list(Term::Nil);
        }
        let bare = functor.map_or_else(|| bare.clone(), |functor| bare.renamed(functor));
        let (left, right) = if on_left { (inner, &bare) } else { (&bare, inner) };
        self.unify_at((left, 0), (right, 0), depth)
    }

    /// A variable that stands as a step takes one step of the other body, or all the rest if it
    /// stands last.
    fn unify_bodies(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        let (first, second) =
            (self.resolve_at(left.0, left.1, depth), self.resolve_at(right.0, right.1, depth));
        let (mut left, mut right) = (first.arguments(), second.arguments());
        let body = |steps: &[Term]| Term::compound(Kind::Body { braces: false }, steps.to_vec());
        let rest_of = |whole: &Term, steps: &[Term]| match whole.kind() {
            Some(kind) if !steps.is_empty() => Term::compound(kind, steps.to_vec()),
            _ => body(steps),
        };
        let wholes = (&first, &second);
        loop {
            let (first, second) =
                match (left.first().map(step_variable), right.first().map(step_variable)) {
                    (None, None) => return true,
                    (Some(Some(first)), Some(Some(second))) if left.len() == right.len() => {
                        (first.clone(), second.clone())
                    }
                    (Some(Some(rest)), _) if left.len() == 1 => {
                        return self.unify_at((rest, 0), (&rest_of(wholes.1, right), 0), depth);
                    }
                    (_, Some(Some(rest))) if right.len() == 1 => {
                        return self.unify_at((&rest_of(wholes.0, left), 0), (rest, 0), depth);
                    }
                    (None, _) | (_, None) => return false,
                    (Some(Some(head)), _) => (head.clone(), body(&right[..1])),
                    (_, Some(Some(head))) => (body(&left[..1]), head.clone()),
                    _ => (left[0].clone(), right[0].clone()),
                };
            if !self.unify_at((&first, 0), (&second, 0), depth) {
                return false;
            }
            (left, right) = (&left[1..], &right[1..]);
        }
    }

    /// Whether two arguments are sure not to unify, judged without looking inside them.
    #[inline]
    pub fn clashes(&self, argument: &Term, base: Base, head: &Term) -> bool {
        if head.is_variable() {
            return false;
        }
        match (self.value(argument, base), head) {
            (Value::Bound(Term::Number(first), _), Term::Number(second)) => {
                first != second && !first.is_nan()
            }
            (Value::Bound(Term::Atom(first), _), Term::Atom(second)) => first != second,
            (Value::Bound(Term::Nil, _), Term::List(..))
            | (Value::Bound(Term::List(..), _), Term::Nil) => true,
            _ => false,
        }
    }
}

#[inline]
fn is_compound(term: &Term) -> bool {
    matches!(term, Term::List(..) | Term::Structure(_))
}

fn as_decorated(term: &Term) -> Option<&Structure> {
    term.as_structure().filter(|structure| structure.kind == Kind::Decorated)
}

fn step_variable(step: &Term) -> Option<&Term> {
    step.arguments().first().filter(|term| term.is_variable() && step.name() == Some(Symbol::NONE))
}
