//! Sets, maps and queues: the only terms that change in place.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::{self, Display};
use std::rc::Rc;

use super::display::write_separated;
use super::{MAX_TERM_DEPTH, MAX_TERM_SIZE, Term};
use crate::{ActionError, memory};

/// What a [`Collection`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CollectionKind {
    /// Distinct items, in term order.
    Set,
    /// Distinct keys in term order, each with a value.
    Map,
    /// Items in the order in which they came.
    Queue,
    /// Items in term order; equal ones may repeat.
    PriorityQueue,
}

/// A set, map or queue, shared by every variable that holds it. The variables of each item
/// are its own, and numbered from 0.
pub struct Collection {
    kind: CollectionKind,
    /// The value is a map's value, or how often a priority queue holds the key.
    sorted: RefCell<BTreeMap<Term, Term>>,
    queued: RefCell<VecDeque<Term>>,
    length: Cell<usize>,
    /// How deep it lies inside other collections, at most. Bounding this keeps out cycles, and
    /// chains too long to print or free.
    level: Cell<usize>,
}

impl Collection {
    /// An empty collection. [`Term::Collection`] makes it a term.
    pub fn new(kind: CollectionKind) -> Rc<Self> {
        memory::note_allocation(size_of::<Self>());
        let (sorted, queued, length, level) = Default::default();
        Rc::new(Self { kind, sorted, queued, length, level })
    }

    /// What it is.
    pub fn kind(&self) -> CollectionKind {
        self.kind
    }

    /// How many items or keys it holds.
    pub fn len(&self) -> usize {
        self.length.get()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its items, or a map's keys, in order.
    pub fn items(&self) -> Vec<Term> {
        let mut items = Vec::from_iter(self.queued.borrow().iter().cloned());
        for (key, value) in self.sorted.borrow().iter() {
            items.extend(std::iter::repeat_n(key.clone(), self.repeats(value)));
        }
        memory::note_allocation(size_of_val(&*items));
        items
    }

    /// A map's values, in the order of their keys.
    pub fn values(&self) -> Vec<Term> {
        memory::note_allocation(self.len() * size_of::<Term>());
        self.sorted.borrow().values().cloned().collect()
    }

    /// Whether it holds this item or key.
    pub fn contains(&self, item: &Term) -> bool {
        self.sorted.borrow().contains_key(item) || self.queued.borrow().contains(item)
    }

    /// The value of a map's key.
    pub fn get(&self, key: &Term) -> Option<Term> {
        self.sorted.borrow().get(key).cloned()
    }

    /// Adds an item to a set or queue.
    ///
    /// # Errors
    /// If the collection is full, or the item holds it or nests too deep.
    pub fn add(&self, item: Term) -> Result<(), ActionError> {
        self.admit(&item)?;
        if self.kind == CollectionKind::Queue {
            self.queued.borrow_mut().push_back(item);
        } else {
            let mut sorted = self.sorted.borrow_mut();
            let repeats = sorted.entry(item).or_insert(Term::Number(0.0));
            let before = repeats.as_number().unwrap_or_default();
            if before > 0.0 && self.kind == CollectionKind::Set {
                return Ok(());
            }
            *repeats = Term::Number(before + 1.0);
        }
        self.length.update(|length| length + 1);
        Ok(())
    }

    /// Gives a map's key a value.
    ///
    /// # Errors
    /// As for [`Collection::add`].
    pub fn put(&self, key: Term, value: Term) -> Result<(), ActionError> {
        self.admit(&key)?;
        self.admit(&value)?;
        if self.sorted.borrow_mut().insert(key, value).is_none() {
            self.length.update(|length| length + 1);
        }
        Ok(())
    }

    /// Removes an item from a set or a key from a map. If it was there, gives a map's value.
    pub fn remove(&self, key: &Term) -> Option<Term> {
        let value = self.sorted.borrow_mut().remove(key)?;
        self.length.update(|length| length - self.repeats(&value));
        Some(value)
    }

    /// Its first item.
    pub fn first(&self) -> Option<Term> {
        let least = || self.sorted.borrow().keys().next().cloned();
        self.queued.borrow().front().cloned().or_else(least)
    }

    /// Removes its first item.
    pub fn pop_first(&self) -> Option<Term> {
        let item = self.queued.borrow_mut().pop_front().or_else(|| {
            let mut sorted = self.sorted.borrow_mut();
            let mut least = sorted.first_entry()?;
            match self.repeats(least.get()) {
                1 => Some(least.remove_entry().0),
                repeats => {
                    least.insert(Term::from(repeats - 1));
                    Some(least.key().clone())
                }
            }
        })?;
        self.length.update(|length| length - 1);
        Some(item)
    }

    /// Removes everything.
    pub fn clear(&self) {
        self.sorted.take();
        self.queued.take();
        self.length.set(0);
    }

    /// A separate collection with the same items.
    pub fn copy(&self) -> Rc<Self> {
        memory::note_allocation(size_of::<Self>() + 2 * self.len() * size_of::<Term>());
        let (sorted, queued) = (self.sorted.clone(), self.queued.clone());
        let (length, level) = (self.length.clone(), Cell::new(0));
        Rc::new(Self { kind: self.kind, sorted, queued, length, level })
    }

    fn repeats(&self, value: &Term) -> usize {
        match (self.kind, value) {
            (CollectionKind::PriorityQueue, Term::Number(repeats)) => *repeats as usize,
            _ => 1,
        }
    }

    fn admit(&self, item: &Term) -> Result<(), ActionError> {
        memory::note_allocation(2 * size_of::<Term>());
        let refusal = if self.len() >= MAX_TERM_SIZE {
            format!("a collection holds at most {MAX_TERM_SIZE} items")
        } else if !self.sink(item, self.level.get()) {
            format!("a collection cannot hold itself, or nest more than {MAX_TERM_DEPTH} deep")
        } else {
            return Ok(());
        };
        Err(ActionError::wrong_arguments(refusal))
    }

    /// Records that the collections in `item` lie below `level`, unless that is too deep.
    fn sink(&self, item: &Term, level: usize) -> bool {
        let level = level + item.summary().depth as usize + 2;
        let mut fits = true;
        item.walk(&mut |part| {
            if let Term::Collection(inner) = part {
                fits &= !std::ptr::eq(self, &**inner) && level <= MAX_TERM_DEPTH;
                if fits && inner.level.get() < level {
                    inner.visit(&mut |item| fits = fits && self.sink(item, level));
                    if fits {
                        inner.level.set(level);
                    }
                }
            }
            fits && part.summary().holds_collection
        });
        fits
    }

    pub(crate) fn visit(&self, visit: &mut dyn FnMut(&Term)) {
        self.queued.borrow().iter().for_each(&mut *visit);
        self.sorted.borrow().iter().flat_map(|(key, value)| [key, value]).for_each(visit);
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        if std::ptr::eq(self, other) {
            return Ordering::Equal;
        }
        // One that is being changed is searched for itself, as in `.set.remove(S, S)`.
        let (Ok(left), Ok(right)) = (self.sorted.try_borrow(), other.sorted.try_borrow()) else {
            return Ordering::Less;
        };
        self.kind
            .cmp(&other.kind)
            .then_with(|| left.cmp(&right).then(self.queued.cmp(&other.queued)))
    }
}

impl Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CollectionKind::Queue | CollectionKind::PriorityQueue => {
                f.write_str("[")?;
                write_separated(&self.items(), ", ", f)?;
                return f.write_str("]");
            }
            CollectionKind::Set => {
                f.write_str("{")?;
                write_separated(self.sorted.borrow().keys(), ",", f)?;
            }
            CollectionKind::Map => {
                f.write_str("{")?;
                for (index, (key, value)) in self.sorted.borrow().iter().enumerate() {
                    f.write_str(if index > 0 { "," } else { "" })?;
                    write_separated([key, value], "->", f)?;
                }
            }
        }
        f.write_str("}")
    }
}
