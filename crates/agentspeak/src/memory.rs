//! Counting an agent's memory.
//!
//! Terms are shared, so what an agent holds is found by walking its state. A running count of
//! allocations says when the next walk is due, which keeps the cost per allocation constant.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::term::{Chunk, Structure, Term};

thread_local! {
    static ALLOCATED: Cell<u64> = const { Cell::new(0) };
    static INTERNED: Cell<u64> = const { Cell::new(0) };
}

/// What the symbol table spends on a name besides its text.
const SYMBOL_OVERHEAD: u64 = 64;

#[inline]
pub(crate) fn note_allocation(bytes: usize) {
    ALLOCATED.set(ALLOCATED.get() + bytes as u64);
}

pub(crate) fn note_symbol(length: usize) {
    INTERNED.set(INTERNED.get() + length as u64 + SYMBOL_OVERHEAD);
}

/// The bytes of all terms that this thread has ever made.
#[inline]
pub(crate) fn allocated() -> u64 {
    ALLOCATED.get()
}

/// The bytes of all symbols that this thread has added. They are never freed.
pub(crate) fn interned() -> u64 {
    INTERNED.get()
}

/// Runs `work` off the books, so that watching an agent does not change what it does.
pub(crate) fn uncounted(work: impl FnOnce()) {
    let before = (ALLOCATED.get(), INTERNED.get());
    work();
    ALLOCATED.set(before.0);
    INTERNED.set(before.1);
}

/// Adds up bytes, counting what is shared once.
#[derive(Default)]
pub(crate) struct Meter {
    pub bytes: usize,
    shared: FxHashSet<usize>,
}

impl Meter {
    pub fn items<T>(&mut self, count: usize) {
        self.bytes += count * size_of::<T>();
    }

    pub fn is_new<T>(&mut self, node: &Rc<T>) -> bool {
        Rc::strong_count(node) == 1 || self.shared.insert(Rc::as_ptr(node).addr())
    }

    pub fn terms<'a>(&mut self, terms: impl IntoIterator<Item = &'a Term>) {
        for term in terms {
            self.items::<Term>(1);
            self.term(term);
        }
    }

    pub fn term(&mut self, mut term: &Term) {
        loop {
            match term {
                Term::String(text) if self.is_new(text) => self.bytes += 32 + text.len(),
                Term::List(chunk, _) if self.is_new(chunk) => {
                    self.items::<Chunk>(1);
                    self.terms(chunk.items());
                    term = chunk.tail();
                    continue;
                }
                Term::Structure(structure) if self.is_new(structure) => {
                    self.items::<Structure>(1);
                    self.terms(structure.arguments());
                    term = structure.annotations();
                    continue;
                }
                Term::Collection(collection) if self.is_new(collection) => {
                    collection.visit(&mut |item| self.terms([item]));
                }
                _ => {}
            }
            return;
        }
    }
}
