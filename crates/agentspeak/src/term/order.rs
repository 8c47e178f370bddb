//! Jason's order on terms, and equality and hashing to match.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Functor, Term};

impl Term {
    fn rank(&self) -> u8 {
        match self {
            Self::Number(_) => 0,
            Self::String(_) => 1,
            Self::Nil | Self::List(..) => 2,
            Self::Collection(_) => 3,
            Self::Atom(_) | Self::Structure(_) => 4,
            Self::Variable(_) => 5,
        }
    }

    fn compare_compound(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Structure(left), Self::Structure(right)) if left.functor == right.functor => {
                let arguments = left.arguments().cmp(right.arguments());
                arguments.then_with(|| left.annotations().cmp(right.annotations()))
            }
            (Self::Atom(left), Self::Atom(right)) => left.cmp(right),
            (Self::Variable(left), Self::Variable(right)) => left.index.cmp(&right.index),
            (Self::Nil, Self::Nil) => Ordering::Equal,
            // Jason compares strings as it prints them, closing quote included.
            (Self::String(left), Self::String(right)) => {
                left.bytes().chain(*b"\"").cmp(right.bytes().chain(*b"\""))
            }
            (Self::Collection(left), Self::Collection(right)) => left.compare(right),
            _ if self.rank() != other.rank() => self.rank().cmp(&other.rank()),
            _ if self.is_list() => {
                let (mut left, mut right) = (self.items(), other.items());
                left.by_ref().cmp(right.by_ref()).then_with(|| left.tail().cmp(right.tail()))
            }
            _ => {
                let head =
                    |functor: Functor| (functor.namespace(), functor.name(), functor.is_negated());
                (self.functor().map(head).cmp(&other.functor().map(head)))
                    .then_with(|| self.arguments().cmp(other.arguments()))
                    .then_with(|| self.annotation_list().cmp(other.annotation_list()))
            }
        }
    }

    fn equals_compound(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nil, Self::Nil) => true,
            (Self::Variable(left), Self::Variable(right)) => left.index == right.index,
            (Self::String(left), Self::String(right)) => left == right,
            (Self::Collection(left), Self::Collection(right)) => left.compare(right).is_eq(),
            (Self::List(left, from), Self::List(right, start)) => {
                if Rc::ptr_eq(left, right) {
                    return from == start;
                }
                let (mut left, mut right) = (self.items(), other.items());
                left.len() == right.len()
                    && left.by_ref().eq(right.by_ref())
                    && left.tail() == right.tail()
            }
            (Self::Structure(left), Self::Structure(right)) => {
                Rc::ptr_eq(left, right)
                    || (left.functor == right.functor
                        && left.arguments() == right.arguments()
                        && left.annotations() == right.annotations())
            }
            _ => false,
        }
    }
}

impl Ord for Term {
    /// Numbers, strings, lists, collections, literals, variables. NaN is the last number.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => {
                left.partial_cmp(right).unwrap_or_else(|| left.is_nan().cmp(&right.is_nan()))
            }
            _ => self.compare_compound(other),
        }
    }
}

impl PartialOrd for Term {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Term {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => {
                left == right || (left.is_nan() && right.is_nan())
            }
            (Self::Atom(left), Self::Atom(right)) => left == right,
            _ => self.equals_compound(other),
        }
    }
}

impl Eq for Term {}

impl Hash for Term {
    /// Leaves out annotations, so that ground terms which unify have the same hash.
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) if number.is_nan() => {}
            Self::Number(number) => {
                // Adding zero turns -0 into 0. Whole numbers differ only in their top bits.
                let bits = (number + 0.0).to_bits();
                state.write_u64(bits ^ bits >> 32);
            }
            Self::Atom(name) => name.hash(state),
            Self::String(text) => text.hash(state),
            Self::List(..) => self.items().for_each(|item| item.hash(state)),
            Self::Structure(structure) => {
                structure.functor.name().hash(state);
                structure.arguments().iter().for_each(|argument| argument.hash(state));
            }
            Self::Nil | Self::Variable(_) | Self::Collection(_) => state.write_u8(0),
        }
    }
}
