//! Lists, as chains of arrays: taking the rest allocates nothing, and neither does a step along it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Summary, Term};
use crate::memory;

/// One or more items of a list, and the list or variable after them.
pub struct Chunk {
    items: SmallVec<Term, 2>,
    tail: Term,
    /// The items here and in the tail.
    length: usize,
    pub(crate) summary: Summary,
}

impl Chunk {
    #[inline]
    pub(crate) fn items(&self) -> &[Term] {
        &self.items
    }

    #[inline]
    pub(crate) fn tail(&self) -> &Term {
        &self.tail
    }

    /// The list from index `start` on, which may be the index just past this chunk.
    #[inline]
    pub(crate) fn rest(self: &Rc<Self>, start: usize) -> Term {
        if start < self.items.len() {
            Term::List(Rc::clone(self), start as u32)
        } else {
            self.tail.clone()
        }
    }
}

impl Drop for Chunk {
    /// Unlinks the chain in a loop, since a long one would overflow the stack.
    fn drop(&mut self) {
        let mut next = std::mem::replace(&mut self.tail, Term::Nil);
        while let Term::List(mut chunk, _) = next {
            let Some(unshared) = Rc::get_mut(&mut chunk) else { break };
            next = std::mem::replace(&mut unshared.tail, Term::Nil);
        }
    }
}

/// The items of a list, in order.
#[derive(Clone)]
pub struct Items<'a> {
    items: std::slice::Iter<'a, Term>,
    tail: &'a Term,
}

impl<'a> Items<'a> {
    /// What follows the last item: `[]`, or what stands after `|`.
    pub fn tail(&self) -> &'a Term {
        let mut tail = self.tail;
        while let Term::List(chunk, _) = tail {
            tail = &chunk.tail;
        }
        tail
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a Term;

    #[inline]
    fn next(&mut self) -> Option<&'a Term> {
        self.items.next().or_else(|| {
            let Term::List(..) = self.tail else { return None };
            *self = self.tail.items();
            self.items.next()
        })
    }

    fn nth(&mut self, mut index: usize) -> Option<&'a Term> {
        while index >= self.items.len() && matches!(self.tail, Term::List(..)) {
            index -= self.items.len();
            *self = self.tail.items();
        }
        self.items.nth(index)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.items.len() + self.tail.list_length();
        (length, Some(length))
    }
}

impl ExactSizeIterator for Items<'_> {}

impl Term {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item = Term>) -> Self {
        Self::list_with_tail(items, Self::Nil)
    }

    /// `[items | tail]`. The tail is shared, not copied.
    pub fn list_with_tail(items: impl IntoIterator<Item = Term>, tail: Term) -> Self {
        // Collecting a `Vec` into a `Vec` reuses it.
        Self::chunk(SmallVec::from_vec(items.into_iter().collect()), tail)
    }

    #[inline]
    pub(crate) fn chunk(items: SmallVec<Term, 2>, tail: Term) -> Self {
        if items.is_empty() {
            return tail;
        }
        let mut summary = Summary::of(&items);
        summary.include(tail.summary());
        memory::note_allocation(size_of::<Chunk>() + size_of_val(&*items));
        let length = items.len() + tail.list_length();
        Self::List(Rc::new(Chunk { items, tail, length, summary }), 0)
    }

    /// Whether it is a list, empty or not.
    #[inline]
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Nil | Self::List(..))
    }

    /// Its items, if it is a list.
    pub fn as_list(&self) -> Option<Items<'_>> {
        self.is_list().then(|| self.items())
    }

    /// The items of a list; none for any other term.
    #[inline]
    pub fn items(&self) -> Items<'_> {
        match self {
            Self::List(chunk, start) => {
                Items { items: chunk.items[*start as usize..].iter(), tail: &chunk.tail }
            }
            _ => Items { items: [].iter(), tail: self },
        }
    }

    /// The items of a list in one piece, which most lists are already.
    #[inline]
    pub(crate) fn item_slice(&self) -> std::borrow::Cow<'_, [Term]> {
        let items = self.items();
        match items.tail {
            Self::List(..) => items.cloned().collect(),
            _ => items.items.as_slice().into(),
        }
    }

    /// The first item of a list, and the rest.
    #[inline]
    pub fn split_first(&self) -> Option<(&Term, Term)> {
        let Self::List(chunk, start) = self else { return None };
        Some((&chunk.items[*start as usize], chunk.rest(*start as usize + 1)))
    }

    /// The items of a list, from an iterator that owns it.
    pub fn into_items(mut self) -> impl Iterator<Item = Term> + 'static {
        std::iter::from_fn(move || {
            let Self::List(chunk, start) = &mut self else { return None };
            let item = chunk.items[*start as usize].clone();
            *start += 1;
            if *start as usize == chunk.items.len() {
                self = chunk.tail.clone();
            }
            Some(item)
        })
    }

    #[inline]
    fn list_length(&self) -> usize {
        match self {
            Self::List(chunk, start) => chunk.length - *start as usize,
            _ => 0,
        }
    }
}

impl FromIterator<Term> for Term {
    fn from_iter<I: IntoIterator<Item = Term>>(items: I) -> Self {
        Self::list(items)
    }
}
