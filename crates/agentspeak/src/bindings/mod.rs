//! The values of an intention's variables.
//!
//! Each running plan or rule has a window of cells, and a variable in its code is an index from
//! the window's *base*. A term made at run time holds absolute indexes, which is a base of 0; cell
//! 0 is kept unused so that no window starts there. A term that leaves the intention, as a belief,
//! message or event, is *detached*: its variables are renumbered from 0.

mod annotations;
mod evaluate;
mod substitute;
mod unify;

use std::cell::Cell;

use smallvec::SmallVec;

pub(crate) use self::annotations::may_match_again;
use self::substitute::Renaming;
use crate::memory::Meter;
use crate::term::{MAX_TERM_DEPTH, MAX_TERM_SIZE, Variable};
use crate::{ActionError, Symbol, Term};

/// The index of the first cell of a window.
pub(crate) type Base = u32;

const NO_CELL: u32 = u32::MAX;
const FREE: Term = Term::Variable(Variable { index: NO_CELL, name: Symbol::ANONYMOUS });

/// A moment to which the bindings can go back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub cells: u32,
    pub trail: u32,
}

/// A limit that an operation ran into. Its result is then meaningless.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    TooDeep,
    TooLarge,
}

impl From<Fault> for ActionError {
    fn from(fault: Fault) -> Self {
        Self::limit(match fault {
            Fault::TooDeep => {
                format!("a term contains itself, or nests more than {MAX_TERM_DEPTH} deep")
            }
            Fault::TooLarge => format!("a term has more than {MAX_TERM_SIZE} parts"),
        })
    }
}

/// What a term stands for once its variable, if it is one, is followed.
pub(crate) enum Value<'a> {
    Free(u32),
    Bound(&'a Term, Base),
}

#[derive(Clone)]
pub(crate) struct Bindings {
    cells: Vec<Term>,
    /// The cells that were bound, in order.
    trail: Vec<u32>,
    /// The parts that the current operation has visited. Through bindings, a few cells can stand
    /// for an endless term.
    visited: Cell<u32>,
    fault: Cell<Option<Fault>>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { cells: vec![FREE], trail: Vec::new(), visited: Cell::new(0), fault: Cell::new(None) }
    }
}

impl Bindings {
    /// Adds a window of free cells.
    #[inline]
    pub fn allocate(&mut self, count: u32) -> Base {
        let base = self.cells.len() as Base;
        self.cells.extend((0..count).map(|_| FREE));
        base
    }

    /// Gives a fresh cell its value. Going back removes the cell, so the trail need not know.
    #[inline]
    pub fn initialise(&mut self, cell: u32, value: Term) {
        std::mem::forget(std::mem::replace(&mut self.cells[cell as usize], value));
    }

    #[inline]
    fn bind(&mut self, cell: u32, value: Term) {
        self.initialise(cell, value);
        self.trail.push(cell);
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { cells: self.cells.len() as u32, trail: self.trail.len() as u32 }
    }

    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        while self.trail.len() > mark.trail as usize {
            if let Some(cell) = self.trail.pop() {
                std::mem::replace(&mut self.cells[cell as usize], FREE).discard();
            }
        }
        self.truncate(mark.cells);
    }

    #[inline]
    fn truncate(&mut self, cells: u32) {
        while self.cells.len() > cells as usize {
            if let Some(value) = self.cells.pop() {
                value.discard();
            }
        }
    }

    /// Frees the cells below `limit` that were bound since `trail`, and leaves the others.
    pub fn unbind_below(&mut self, limit: u32, trail: u32) {
        for &cell in self.trail.iter().skip(trail as usize).filter(|&&cell| cell < limit) {
            self.cells[cell as usize] = FREE;
        }
    }

    /// Shortens the trail, when nothing will go back to a later moment.
    pub fn forget_trail(&mut self, trail: u32) {
        self.trail.truncate(trail as usize);
    }

    pub fn clear(&mut self) {
        self.truncate(1);
        self.trail.clear();
        self.fault.set(None);
    }

    #[inline(always)]
    pub fn value<'a>(&'a self, term: &'a Term, base: Base) -> Value<'a> {
        let Term::Variable(variable) = term else { return Value::Bound(term, base) };
        let mut cell = base + variable.index;
        loop {
            let value = &self.cells[cell as usize];
            let Term::Variable(next) = value else { return Value::Bound(value, 0) };
            if next.index == NO_CELL {
                return Value::Free(cell);
            }
            cell = next.index;
        }
    }

    #[inline]
    pub fn is_free(&self, term: &Term, base: Base) -> bool {
        matches!(self.value(term, base), Value::Free(_))
    }

    /// The detached list of the values in the first `count` cells of a window.
    pub fn snapshot(&self, base: Base, count: u32) -> Term {
        self.detach(&(0..count).map(Term::variable).collect(), base)
    }

    /// Unifies the first cells of a window with a snapshot.
    pub fn restore(&mut self, base: Base, snapshot: &Term) {
        let values = self.allocate(snapshot.variable_count());
        for (index, value) in (0..).zip(snapshot.items()) {
            self.unify(&Term::variable(index), base, value, values);
        }
    }

    /// What `term` stands for, if that is known to be ground without looking inside it.
    #[inline]
    pub fn ground<'a>(&'a self, term: &'a Term, base: Base) -> Option<&'a Term> {
        match self.value(term, base) {
            Value::Bound(value, _) if value.is_ground() => Some(value),
            _ => None,
        }
    }

    /// Drops the cells made since `mark` but keeps what older cells, and `root`, learnt from them.
    /// Variables that are still free and still needed get new cells.
    #[inline]
    pub fn settle(&mut self, mark: Mark, root: Option<&mut Term>) {
        if self.cells.len() > mark.cells as usize {
            self.compact(mark, root);
        }
    }

    fn compact(&mut self, mark: Mark, root: Option<&mut Term>) {
        let mut kept = mark.trail as usize;
        let mut all_ground = true;
        for at in mark.trail as usize..self.trail.len() {
            let cell = self.trail[at];
            if cell < mark.cells {
                all_ground &= self.cells[cell as usize].is_ground();
                self.trail[kept] = cell;
                kept += 1;
            }
        }
        self.trail.truncate(kept);
        let stays = |part: &Term| match part {
            Term::Variable(variable) => variable.index < mark.cells,
            _ => part.is_ground(),
        };
        let root = root.filter(|root| {
            !(root.is_literal()
                && stays(root.annotation_list())
                && root.arguments().iter().all(stays))
        });
        if all_ground && root.is_none() {
            return self.truncate(mark.cells);
        }
        let moved = self.relocate(mark, root);
        self.truncate(mark.cells);
        self.allocate(moved);
    }

    #[inline(never)]
    fn relocate(&mut self, mark: Mark, root: Option<&mut Term>) -> u32 {
        let mut renaming = Renaming::new(mark.cells, mark.cells);
        let mut values = SmallVec::<(u32, Term), 4>::new();
        for &cell in &self.trail[mark.trail as usize..] {
            let value = &self.cells[cell as usize];
            if !value.is_ground() && *value != FREE {
                values.push((cell, self.rename(value, 0, &mut renaming)));
            }
        }
        if let Some(root) = root {
            *root = self.rename(root, 0, &mut renaming);
        }
        for (cell, value) in values {
            self.cells[cell as usize] = value;
        }
        renaming.count()
    }

    /// Whether a cell older than `mark` has since been bound to a term that is still being built.
    pub fn has_open_result(&self, mark: Mark) -> bool {
        self.trail[mark.trail as usize..].iter().any(|&cell| {
            let value = &self.cells[cell as usize];
            cell < mark.cells && !value.is_ground() && !value.is_variable()
        })
    }

    /// Counts a visit to `parts` parts of a term at `depth`; false if that passes a limit.
    #[inline]
    fn may_visit(&self, parts: usize, depth: u32) -> bool {
        let visited = if depth == 0 { 0 } else { self.visited.get() }.saturating_add(parts as u32);
        self.visited.set(visited);
        if depth as usize > MAX_TERM_DEPTH {
            self.visited.set(u32::MAX);
            self.raise(Fault::TooDeep)
        } else {
            visited as usize <= MAX_TERM_SIZE || self.raise(Fault::TooLarge)
        }
    }

    #[cold]
    fn raise(&self, fault: Fault) -> bool {
        self.fault.set(self.fault.get().or(Some(fault)));
        false
    }

    /// Passes on a term that is within the limits, and raises a fault for any other.
    #[inline]
    pub fn checked(&self, term: Term) -> Term {
        if term.is_within_limits() {
            return term;
        }
        self.raise(if term.size() > MAX_TERM_SIZE { Fault::TooLarge } else { Fault::TooDeep });
        Term::Nil
    }

    #[inline]
    pub fn has_fault(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Reports, and forgets, the fault raised since the last check.
    #[inline]
    pub fn check(&self) -> Result<(), ActionError> {
        match self.fault.get() {
            None => Ok(()),
            Some(fault) => {
                self.fault.set(None);
                Err(fault.into())
            }
        }
    }

    /// Runs `look` for an onlooker, whose faults are not the program's.
    pub fn inspect<T>(&self, look: impl FnOnce(&Self) -> T) -> T {
        let fault = self.fault.get();
        let seen = look(self);
        self.fault.set(fault);
        seen
    }

    /// The values of those variables that have one.
    pub fn named(&self, variables: &[Variable], base: Base) -> Vec<(Symbol, Term)> {
        let value =
            |&variable: &Variable| (variable.name, self.resolve(&Term::Variable(variable), base));
        self.inspect(|_| {
            variables.iter().map(value).filter(|(_, value)| !value.is_variable()).collect()
        })
    }

    pub fn measure(&self, meter: &mut Meter) {
        meter.terms(&self.cells);
        meter.items::<u32>(self.trail.len());
    }
}
