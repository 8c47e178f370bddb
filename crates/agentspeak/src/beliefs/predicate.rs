//! The facts and rules of one functor, in order, with an index for each way they are queried.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::chain::{Chain, Link, NO_SLOT};
use crate::bindings::{Base, Bindings, Value};
use crate::code::Rule;
use crate::memory::{self, Meter};
use crate::{Functor, Term};

/// Up to this many entries are scanned rather than indexed.
const SCANNED: u32 = 8;
/// A predicate that has this many indexes makes do with the best of them.
const MOST_INDEXES: usize = 12;
/// Only so many leading arguments take part in an index.
const INDEXED_ARGUMENTS: usize = 32;

#[derive(Clone)]
pub(crate) struct Entry {
    /// A fact with its annotations, or the head of the rule.
    pub literal: Term,
    pub rule: Option<Rc<Rule>>,
    /// Rises along the predicate and is never used twice; 0 in a vacant slot.
    order: i64,
}

impl Entry {
    /// Whether any query might match it, whatever its key.
    fn is_open(&self) -> bool {
        self.rule.is_some() || !self.literal.is_ground()
    }
}

/// Entries by the values of some arguments.
#[derive(Clone, Default)]
struct Index {
    /// A bit for each of those arguments.
    mask: u32,
    keyed: FxHashMap<u64, Chain>,
    open: Chain,
    links: Vec<Link>,
}

impl Index {
    fn key(&self, literal: &Term) -> u64 {
        let arguments = literal.arguments().iter().take(INDEXED_ARGUMENTS).enumerate();
        combine(
            arguments
                .filter(|(position, _)| self.mask >> position & 1 == 1)
                .map(|(_, argument)| hash(argument)),
        )
    }

    fn insert(&mut self, entry: &Entry, slot: u32, last: bool) {
        let chain = if entry.is_open() {
            &mut self.open
        } else {
            self.keyed.entry(self.key(&entry.literal)).or_default()
        };
        chain.insert(&mut self.links, slot, last);
    }

    fn remove(&mut self, entry: &Entry, slot: u32) {
        if entry.is_open() {
            self.open.remove(&mut self.links, slot);
        } else if let std::collections::hash_map::Entry::Occupied(mut chain) =
            self.keyed.entry(self.key(&entry.literal))
        {
            chain.get_mut().remove(&mut self.links, slot);
            if chain.get().first == NO_SLOT {
                chain.remove();
            }
        }
    }
}

#[inline]
fn hash(term: &Term) -> u64 {
    let mut hasher = FxHasher::default();
    term.hash(&mut hasher);
    hasher.finish()
}

#[inline]
fn combine(hashes: impl Iterator<Item = u64>) -> u64 {
    let mut hasher = FxHasher::default();
    hashes.for_each(|hash| hasher.write_u64(hash));
    hasher.finish()
}

#[derive(Clone, Copy)]
struct Position {
    slot: u32,
    order: i64,
}

const PAST_THE_END: Position = Position { slot: NO_SLOT, order: i64::MAX };

/// The entries that a query has yet to try. It survives changes to the predicate if
/// [`Predicate::revalidate`] is called after them.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    /// `None` goes through all entries.
    index: Option<u8>,
    key: u64,
    keyed: Position,
    open: Position,
}

impl Cursor {
    #[inline]
    pub fn is_done(&self) -> bool {
        self.keyed.slot == NO_SLOT && self.open.slot == NO_SLOT
    }
}

#[derive(Clone)]
pub(crate) struct Predicate {
    pub functor: Functor,
    entries: Vec<Entry>,
    links: Vec<Link>,
    all: Chain,
    vacant: Chain,
    length: u32,
    rule_count: u32,
    entries_made: i64,
    indexes: Vec<Index>,
}

impl Predicate {
    pub(super) fn new(functor: Functor) -> Self {
        let (links, all, vacant, indexes) = Default::default();
        Self {
            functor,
            entries: Vec::with_capacity(1),
            links,
            all,
            vacant,
            length: 0,
            rule_count: 0,
            entries_made: 0,
            indexes,
        }
    }

    #[inline]
    pub fn entry(&self, slot: u32) -> &Entry {
        &self.entries[slot as usize]
    }

    pub fn entries(&self) -> impl Iterator<Item = (u32, &Entry)> {
        self.all.slots(&self.links).map(|slot| (slot, self.entry(slot)))
    }

    pub fn facts(&self) -> impl Iterator<Item = (u32, &Term)> {
        self.entries()
            .filter(|(_, entry)| entry.rule.is_none())
            .map(|(slot, entry)| (slot, &entry.literal))
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rc<Rule>> {
        self.entries().filter_map(|(_, entry)| entry.rule.as_ref()).take(self.rule_count as usize)
    }

    pub(super) fn insert(&mut self, literal: Term, rule: Option<Rc<Rule>>, last: bool) {
        self.entries_made += 1;
        self.rule_count += u32::from(rule.is_some());
        let entry = Entry {
            literal,
            rule,
            order: if last { self.entries_made } else { -self.entries_made },
        };
        let slot = self.vacant.first.min(self.entries.len() as u32);
        for index in &mut self.indexes {
            index.insert(&entry, slot, last);
        }
        if let Some(vacant) = self.entries.get_mut(slot as usize) {
            *vacant = entry;
            self.vacant.remove(&mut self.links, slot);
        } else {
            self.entries.push(entry);
        }
        self.all.insert(&mut self.links, slot, last);
        self.length += 1;
    }

    pub(super) fn remove(&mut self, slot: u32) -> Term {
        let vacant = Entry { literal: Term::Nil, rule: None, order: 0 };
        let entry = std::mem::replace(&mut self.entries[slot as usize], vacant);
        for index in &mut self.indexes {
            index.remove(&entry, slot);
        }
        self.all.remove(&mut self.links, slot);
        self.vacant.insert(&mut self.links, slot, false);
        self.length -= 1;
        self.rule_count -= u32::from(entry.rule.is_some());
        entry.literal
    }

    /// Replaces a fact by one that differs only in its annotations.
    pub(super) fn reannotate(&mut self, slot: u32, literal: Term) {
        let entry = &mut self.entries[slot as usize];
        let changes_chain = entry.literal.is_ground() != literal.is_ground();
        entry.literal = literal;
        if changes_chain {
            for number in 0..self.indexes.len() {
                self.indexes[number] = self.build_index(self.indexes[number].mask);
            }
        }
    }

    /// The fact with the same arguments as `literal`. No two variables are the same, so a fact that
    /// holds one is like no other.
    pub fn find(&mut self, literal: &Term) -> Option<u32> {
        let is_same = |entry: &Entry| {
            entry.rule.is_none() && entry.literal.arguments() == literal.arguments()
        };
        if !literal.is_ground() && !literal.arguments().iter().all(Term::is_ground) {
            return None;
        }
        if self.length <= SCANNED || literal.arguments().is_empty() {
            return self.entries().find(|(_, entry)| is_same(entry)).map(|(slot, _)| slot);
        }
        let hashes =
            literal.arguments().iter().take(INDEXED_ARGUMENTS).map(|argument| Some(hash(argument)));
        let mut cursor = self.seek(&hashes.collect::<SmallVec<_, 8>>());
        std::iter::from_fn(|| self.next(&mut cursor)).find(|&slot| is_same(self.entry(slot)))
    }

    /// The entries that could match `goal`.
    #[inline]
    pub fn cursor(&mut self, goal: &Term, base: Base, bindings: &Bindings) -> Cursor {
        if self.length <= SCANNED { self.scan() } else { self.look_up(goal, base, bindings) }
    }

    #[inline]
    fn scan(&self) -> Cursor {
        Cursor { index: None, key: 0, keyed: self.position(self.all.first), open: PAST_THE_END }
    }

    fn look_up(&mut self, goal: &Term, base: Base, bindings: &Bindings) -> Cursor {
        let mut hashes = SmallVec::<_, 8>::new();
        for argument in goal.arguments().iter().take(INDEXED_ARGUMENTS) {
            hashes.push(match bindings.value(argument, base) {
                Value::Free(_) => None,
                Value::Bound(value, _) if value.is_ground() => Some(hash(value)),
                Value::Bound(value, base) => {
                    Some(bindings.resolve(value, base)).filter(Term::is_ground).as_ref().map(hash)
                }
            });
        }
        self.seek(&hashes)
    }

    /// `hashes` has that of each argument that is given.
    fn seek(&mut self, hashes: &[Option<u64>]) -> Cursor {
        let given = hashes.iter().rfold(0, |mask, hash| mask << 1 | u32::from(hash.is_some()));
        let Some(number) = self.index_for(given) else { return self.scan() };
        let index = &self.indexes[number];
        let used =
            hashes.iter().enumerate().filter(|(position, _)| index.mask >> position & 1 == 1);
        let key = combine(used.filter_map(|(_, hash)| *hash));
        let keyed = index.keyed.get(&key).map_or(PAST_THE_END, |chain| self.position(chain.first));
        Cursor { index: Some(number as u8), key, keyed, open: self.position(index.open.first) }
    }

    fn index_for(&mut self, given: u32) -> Option<usize> {
        let exact = self.indexes.iter().position(|index| index.mask == given);
        if exact.is_some() || given == 0 {
            return exact;
        }
        if self.indexes.len() < MOST_INDEXES {
            self.indexes.push(self.build_index(given));
            return Some(self.indexes.len() - 1);
        }
        let usable = self.indexes.iter().enumerate().filter(|(_, index)| index.mask & !given == 0);
        usable.max_by_key(|(_, index)| index.mask.count_ones()).map(|(number, _)| number)
    }

    fn build_index(&self, mask: u32) -> Index {
        memory::note_allocation(self.length as usize * 32);
        let mut index = Index { mask, ..Index::default() };
        self.entries().for_each(|(slot, entry)| index.insert(entry, slot, true));
        index
    }

    #[inline]
    fn position(&self, slot: u32) -> Position {
        self.entries
            .get(slot as usize)
            .map_or(PAST_THE_END, |entry| Position { slot, order: entry.order })
    }

    #[inline]
    fn links(&self, cursor: &Cursor) -> &[Link] {
        cursor.index.map_or(&self.links, |number| &self.indexes[number as usize].links)
    }

    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<u32> {
        let links = self.links(cursor);
        let position = if cursor.open.order < cursor.keyed.order {
            &mut cursor.open
        } else {
            &mut cursor.keyed
        };
        let slot = position.slot;
        *position = self.position(links.get(slot as usize)?.next);
        Some(slot)
    }

    /// Moves a cursor off entries that have gone.
    #[inline]
    pub fn revalidate(&self, cursor: &mut Cursor) {
        let is_stale = |position: Position| self.position(position.slot).order != position.order;
        if is_stale(cursor.keyed) || is_stale(cursor.open) {
            let index = cursor.index.map(|number| &self.indexes[number as usize]);
            let keyed = index.map_or(self.all, |index| {
                index.keyed.get(&cursor.key).copied().unwrap_or_default()
            });
            let links = self.links(cursor);
            let seek = |chain: Chain, from: Position| {
                let mut positions = chain.slots(links).map(|slot| self.position(slot));
                positions.find(|position| position.order >= from.order).unwrap_or(PAST_THE_END)
            };
            let open = index.map_or(PAST_THE_END, |index| seek(index.open, cursor.open));
            (cursor.keyed, cursor.open) = (seek(keyed, cursor.keyed), open);
        }
    }

    pub(super) fn measure(&self, meter: &mut Meter) {
        meter.items::<Self>(1);
        meter.items::<(Entry, Link)>(self.entries.len());
        for entry in &self.entries {
            meter.term(&entry.literal);
            if let Some(rule) = entry.rule.as_ref().filter(|rule| Rc::strong_count(rule) == 1) {
                meter.term(&rule.term);
                meter.items::<(crate::code::Op, diagnostic::Location)>(rule.code.ops.len());
            }
        }
        for index in &self.indexes {
            meter.items::<(u64, Chain)>(index.keyed.len());
            meter.items::<Link>(index.links.len());
        }
    }
}
