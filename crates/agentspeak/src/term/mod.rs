//! Terms: the values of AgentSpeak, and also its formulas and plans.
//!
//! A term never changes, apart from a [`Collection`], and a clone shares it.

mod collection;
mod display;
mod list;
mod literal;
mod order;
mod structure;
mod trigger;

use std::rc::Rc;

pub use collection::{Collection, CollectionKind};
pub use list::{Chunk, Items};
pub(crate) use structure::{Arguments, Literals, Site};
pub use structure::{Functor, Kind, Structure};
pub use trigger::{EventKind, Trigger};

use crate::{Symbol, memory};

/// How deep a term may nest. The length of a list does not count.
pub const MAX_TERM_DEPTH: usize = 1000;

/// How many parts a term may have when written out. Sixteen bytes of a string count as one.
pub const MAX_TERM_SIZE: usize = 1 << 24;

/// A term. It displays as Jason prints it; `{:#}` also escapes strings, so that it parses again.
#[derive(Clone)]
pub enum Term {
    /// Every number is a double.
    Number(f64),
    /// A name with no arguments, annotations, `~` or namespace.
    Atom(Symbol),
    /// A variable without a value.
    Variable(Variable),
    /// `[]`.
    Nil,
    /// A string.
    String(Rc<Box<str>>),
    /// A list that is not empty: the items of a chunk from an index on. See [`Term::items`].
    List(Rc<Chunk>, u32),
    /// Any other literal, or an expression, formula, trigger, body, plan or rule.
    Structure(Rc<Structure>),
    /// A set, map or queue.
    Collection(Rc<Collection>),
}

/// A variable. Within a term, equal indexes are the same variable.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub(crate) index: u32,
    pub(crate) name: Symbol,
}

impl Variable {
    /// What tells it from the other variables of its term.
    pub fn index(self) -> u32 {
        self.index
    }

    /// Its name in the source.
    pub fn name(self) -> Symbol {
        self.name
    }
}

/// Facts about a whole term, kept in each node so that no check has to walk it.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub size: u32,
    pub depth: u16,
    pub ground: bool,
    pub holds_collection: bool,
}

impl Summary {
    const LEAF: Self = Self { size: 1, depth: 0, ground: true, holds_collection: false };

    #[inline]
    fn of(parts: &[Term]) -> Self {
        let mut summary = Self::LEAF;
        for part in parts {
            summary.add(part);
        }
        summary.depth = summary.depth.saturating_add(1);
        summary
    }

    #[inline(always)]
    fn add(&mut self, part: &Term) {
        match part {
            Term::Number(_) | Term::Atom(_) | Term::Nil => self.size = self.size.saturating_add(1),
            _ => self.include(part.summary()),
        }
    }

    #[inline]
    fn include(&mut self, part: Self) {
        self.size = self.size.saturating_add(part.size);
        self.depth = self.depth.max(part.depth);
        self.ground &= part.ground;
        self.holds_collection |= part.holds_collection;
    }
}

impl Term {
    /// The atom `true`.
    pub const TRUE: Self = Self::Atom(Symbol::TRUE);
    /// The atom `false`.
    pub const FALSE: Self = Self::Atom(Symbol::FALSE);

    /// An atom. Its name is never freed, so use a string for text that users make up.
    pub fn atom(name: impl Into<Symbol>) -> Self {
        Self::Atom(name.into())
    }

    /// A string.
    pub fn string(text: impl Into<Box<str>>) -> Self {
        let text = text.into();
        memory::note_allocation(32 + text.len());
        Self::String(Rc::new(text))
    }

    /// A variable for a pattern. Number the variables of a term from 0.
    pub fn variable(index: u32) -> Self {
        Self::Variable(Variable { index, name: Symbol::ANONYMOUS })
    }

    /// Its value, if it is a number.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Its name, if it is an atom.
    #[inline]
    pub fn as_atom(&self) -> Option<Symbol> {
        match self {
            Self::Atom(name) => Some(*name),
            _ => None,
        }
    }

    /// Its text, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a string or the name of an atom.
    pub fn as_name(&self) -> Option<&str> {
        self.as_str().or_else(|| self.as_atom().map(Symbol::as_str))
    }

    /// The structure that it is, if it is one.
    #[inline]
    pub fn as_structure(&self) -> Option<&Structure> {
        match self {
            Self::Structure(structure) => Some(structure),
            _ => None,
        }
    }

    /// The set, map or queue that it is, if it is one.
    pub fn as_collection(&self) -> Option<&Rc<Collection>> {
        match self {
            Self::Collection(collection) => Some(collection),
            _ => None,
        }
    }

    /// Whether it is a variable without a value.
    #[inline]
    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Variable(_))
    }

    /// Whether it holds no variable and nothing that is still to be evaluated.
    #[inline]
    pub fn is_ground(&self) -> bool {
        match self {
            Self::Variable(_) => false,
            Self::List(chunk, _) => chunk.summary.ground,
            Self::Structure(structure) => structure.summary.ground,
            _ => true,
        }
    }

    /// Drops it, without a call if it holds nothing.
    #[inline(always)]
    pub(crate) fn discard(self) {
        if matches!(self, Self::Number(_) | Self::Atom(_) | Self::Variable(_) | Self::Nil) {
            std::mem::forget(self);
        }
    }

    /// How many parts it has when written out; an upper bound for the rest of a list.
    pub fn size(&self) -> usize {
        self.summary().size as usize
    }

    /// Whether it is within [`MAX_TERM_DEPTH`] and [`MAX_TERM_SIZE`].
    #[inline]
    pub fn is_within_limits(&self) -> bool {
        let summary = self.summary();
        summary.depth as usize <= MAX_TERM_DEPTH && summary.size as usize <= MAX_TERM_SIZE
    }

    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        match self {
            Self::Number(_) | Self::Atom(_) | Self::Nil => Summary::LEAF,
            Self::Variable(_) => Summary { ground: false, ..Summary::LEAF },
            Self::String(text) => Summary { size: 1 + (text.len() / 16) as u32, ..Summary::LEAF },
            Self::List(chunk, _) => chunk.summary,
            Self::Structure(structure) => structure.summary,
            Self::Collection(_) => Summary { holds_collection: true, ..Summary::LEAF },
        }
    }

    /// Calls `visit` on this term and then, if it returns true, on each of its parts in turn.
    pub fn walk(&self, visit: &mut dyn FnMut(&Term) -> bool) {
        if !visit(self) {
            return;
        }
        if let Self::Structure(structure) = self {
            structure.arguments().iter().for_each(|argument| argument.walk(visit));
            structure.annotations().walk(visit);
        } else if let Self::List(..) = self {
            let mut items = self.items();
            items.by_ref().for_each(|item| item.walk(visit));
            items.tail().walk(visit);
        }
    }

    /// One more than the highest index of a variable in it.
    #[inline]
    pub(crate) fn variable_count(&self) -> u32 {
        let mut count = 0;
        if !self.is_ground() {
            self.walk(&mut |part| {
                if let Self::Variable(variable) = part {
                    count = count.max(variable.index + 1);
                }
                !part.is_ground()
            });
        }
        count
    }
}

impl From<f64> for Term {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Term {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for Term {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<usize> for Term {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

impl From<Symbol> for Term {
    fn from(name: Symbol) -> Self {
        Self::Atom(name)
    }
}
