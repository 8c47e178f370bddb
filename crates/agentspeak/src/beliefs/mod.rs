//! The belief base.

mod chain;
mod predicate;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use self::predicate::{Cursor, Predicate};
use crate::code::{Rule, Traits};
use crate::memory::Meter;
use crate::{Functor, Term};

/// A set of predicates, with false positives: a bit stands for every 63rd.
pub(crate) type PredicateSet = u64;

/// The bit for what is no predicate, and may change at any time.
pub(crate) const VOLATILE: PredicateSet = 1 << 63;

#[inline]
pub(crate) fn bit(predicate: u32) -> PredicateSet {
    1 << (predicate % 63)
}

/// Where a fact or rule is kept, until the next change.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub predicate: u32,
    pub slot: u32,
}

#[derive(Clone, Default)]
pub(crate) struct BeliefBase {
    /// In the order in which they first held something. None is ever removed.
    pub predicates: Vec<Predicate>,
    numbers: FxHashMap<Functor, u32>,
    pub changed: PredicateSet,
    /// Of all rules that were ever added.
    pub traits: Traits,
    /// Whether it has ever held `select__option/4`.
    pub filters_options: bool,
}

impl BeliefBase {
    #[inline]
    pub fn number(&self, functor: Functor) -> Option<u32> {
        self.numbers.get(&functor).copied()
    }

    #[inline]
    fn create(&mut self, functor: Functor) -> u32 {
        self.number(functor).unwrap_or_else(|| {
            self.changed = !0;
            self.filters_options |= functor == Functor::new(crate::Symbol::SELECT_OPTION, 4);
            self.numbers.insert(functor, self.predicates.len() as u32);
            self.predicates.push(Predicate::new(functor));
            self.predicates.len() as u32 - 1
        })
    }

    #[inline]
    fn change(&mut self, predicate: u32) -> &mut Predicate {
        self.changed |= bit(predicate);
        &mut self.predicates[predicate as usize]
    }

    #[inline]
    pub fn fact(&self, place: Place) -> &Term {
        &self.predicates[place.predicate as usize].entry(place.slot).literal
    }

    pub fn facts(&self) -> impl Iterator<Item = &Term> {
        self.predicates.iter().flat_map(Predicate::facts).map(|(_, fact)| fact)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rc<Rule>> {
        self.predicates.iter().flat_map(Predicate::rules)
    }

    /// The predicate of a literal, or all of them for a variable.
    pub fn numbers_for(&self, pattern: &Term) -> std::ops::Range<u32> {
        match pattern.functor().filter(|_| pattern.is_literal()) {
            Some(functor) => self.number(functor).map_or(0..0, |number| number..number + 1),
            None => 0..self.predicates.len() as u32,
        }
    }

    pub fn rules_for(&self, pattern: &Term) -> impl Iterator<Item = &Rc<Rule>> + use<'_> {
        self.numbers_for(pattern).flat_map(|number| self.predicates[number as usize].rules())
    }

    /// The fact with the functor and arguments of `literal`.
    #[inline]
    pub fn find(&mut self, literal: &Term) -> Option<Place> {
        let predicate = self.number(literal.functor()?)?;
        Some(Place { predicate, slot: self.predicates[predicate as usize].find(literal)? })
    }

    /// Adds a detached fact, or its annotations to the one that is there. Gives the fact with only
    /// what is new, if anything is.
    pub fn add(&mut self, fact: Term, last: bool) -> Option<Term> {
        let predicate = self.create(fact.functor()?);
        let Some(slot) = self.predicates[predicate as usize].find(&fact) else {
            self.change(predicate).insert(fact.clone(), None, last);
            return Some(fact);
        };
        let known = self.fact(Place { predicate, slot });
        let is_new = |annotation: &Term| !known.annotations().any(|held| held == annotation);
        if !fact.annotations().any(is_new) {
            return None;
        }
        let news = fact.retain_annotations(is_new);
        let merged = known.clone().annotated(news.annotations().cloned());
        self.change(predicate).reannotate(slot, merged);
        Some(news)
    }

    /// Takes annotations from a fact. True if the fact went, along with its last source.
    pub fn strip(&mut self, place: Place, annotations: &Term) -> bool {
        let fact = self.fact(place);
        let stays = |held: &Term| !annotations.items().any(|named| named == held);
        let goes = fact.annotation_list() == annotations
            || !fact.annotations().any(|held| held.is_source() && stays(held));
        if goes {
            self.remove(place);
        } else {
            let stripped = fact.clone().retain_annotations(stays);
            self.change(place.predicate).reannotate(place.slot, stripped);
        }
        goes
    }

    pub fn remove(&mut self, place: Place) -> Term {
        self.change(place.predicate).remove(place.slot)
    }

    /// Adds a rule, even one that is there.
    pub fn add_rule(&mut self, rule: Rc<Rule>, last: bool) {
        let Some(functor) = rule.head.literal.functor() else { return };
        self.traits.include(rule.code.traits);
        let predicate = self.create(functor);
        self.change(predicate).insert(rule.head.literal.clone(), Some(rule), last);
    }

    /// The rule that was written as this detached term.
    pub fn find_rule(&self, term: &Term) -> Option<Place> {
        let predicate = self.number(term.arguments().first()?.functor()?)?;
        let mut entries = self.predicates[predicate as usize].entries();
        let (slot, _) = entries
            .find(|(_, entry)| entry.rule.as_ref().is_some_and(|rule| rule.term == *term))?;
        Some(Place { predicate, slot })
    }

    pub fn remove_rules(&mut self) {
        for number in 0..self.predicates.len() as u32 {
            let predicate = self.change(number);
            let rules: Vec<_> = predicate
                .entries()
                .filter(|(_, entry)| entry.rule.is_some())
                .map(|(slot, _)| slot)
                .collect();
            for slot in rules {
                predicate.remove(slot);
            }
        }
    }

    pub fn measure(&self, meter: &mut Meter) {
        self.predicates.iter().for_each(|predicate| predicate.measure(meter));
    }
}
