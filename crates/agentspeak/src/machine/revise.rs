//! Changing beliefs, with the events that follow.

use std::rc::Rc;

use super::Machine;
use super::step::{Move, StepResult, literal};
use crate::beliefs::Place;
use crate::bindings::Bindings;
use crate::code::{END, Step};
use crate::compile::Emitter;
use crate::intention::Intention;
use crate::term::Kind;
use crate::{ActionError, Cause, EventKind, Observation, Revision, Term};

impl Machine<'_> {
    /// Adds a detached fact. Its event starts a new intention.
    pub fn believe(&mut self, fact: Term, last: bool, cause: Cause) {
        if let Some(news) = self.store(fact, last, cause) {
            let revised = self.agent.options.hooks.revision.then(|| news.clone());
            self.raise(EventKind::BeliefAdded, news, cause);
            revised.inspect(|news| self.revise(news));
        }
    }

    /// Adds a detached fact, and gives it with the annotations that are new, if any are.
    #[inline]
    fn store(&mut self, fact: Term, last: bool, cause: Cause) -> Option<Term> {
        self.spend_on(fact.size());
        let news = self.agent.beliefs.add(fact, last)?;
        self.observe(|machine| machine.tell(&Observation::BeliefAdded { belief: &news, cause }));
        Some(news)
    }

    #[inline]
    fn revise(&mut self, added: &Term) {
        let (removals, additions) = Default::default();
        let mut revision = Revision {
            agent: self.agent.id,
            added,
            beliefs: &self.agent.beliefs,
            removals,
            additions,
            spent: &self.spent,
        };
        self.host.revise(&mut revision);
        let Revision { removals, additions, .. } = revision;
        for pattern in removals {
            self.abolish(&pattern, Cause::Revision);
        }
        for fact in additions.into_iter().filter(Term::is_literal) {
            if let Some(news) = self.store(fact.with_default_source(), false, Cause::Revision) {
                self.raise(EventKind::BeliefAdded, news, Cause::Revision);
            }
        }
    }

    /// Takes annotations from a fact. True if the fact went with them.
    #[inline]
    fn strip(&mut self, place: Place, annotations: &Term, cause: Cause) -> bool {
        let before = self.interest.changes.then(|| self.agent.beliefs.fact(place).clone());
        let is_gone = self.agent.beliefs.strip(place, annotations);
        self.observe(|machine| {
            let belief = before.map(|fact| {
                if is_gone { fact } else { fact.with_annotation_list(annotations.clone()) }
            });
            belief.inspect(|belief| machine.tell(&Observation::BeliefRemoved { belief, cause }));
        });
        is_gone
    }

    /// Where the facts are that match a detached pattern.
    fn matching(&mut self, pattern: &Term) -> smallvec::SmallVec<Place, 2> {
        if pattern.is_ground() {
            let found = self.agent.beliefs.find(pattern);
            let has_annotations = |place: &Place| {
                let (wanted, held) =
                    (pattern.annotation_list(), self.agent.beliefs.fact(*place).annotation_list());
                *wanted == Term::Nil
                    || wanted == held
                    || Bindings::default().matches(pattern, self.agent.beliefs.fact(*place))
            };
            return found.filter(has_annotations).into_iter().collect();
        }
        let mut scratch = self.new_intention();
        let pattern = scratch.bindings.import(pattern);
        let mut places = smallvec::SmallVec::new();
        for predicate in self.agent.beliefs.numbers_for(&pattern) {
            let clauses = &mut self.agent.beliefs.predicates[predicate as usize];
            let mut cursor = clauses.cursor(
                if pattern.is_literal() { &pattern } else { &Term::Nil },
                0,
                &scratch.bindings,
            );
            while let Some(slot) = clauses.next(&mut cursor) {
                self.spent.update(|spent| spent + 64);
                if clauses.entry(slot).rule.is_none()
                    && scratch.bindings.matches(&pattern, &clauses.entry(slot).literal)
                {
                    places.push(Place { predicate, slot });
                }
            }
        }
        self.retire(scratch);
        places
    }

    /// The facts that match a run-time pattern, ready to be unified with it.
    pub fn facts_for(&mut self, intention: &mut Intention, pattern: &Term) -> Vec<Term> {
        let places = self.matching(&intention.bindings.detach(pattern, 0));
        places
            .into_iter()
            .map(|place| intention.bindings.import(self.agent.beliefs.fact(place)))
            .collect()
    }

    /// Removes every fact that matches a detached pattern.
    pub fn abolish(&mut self, pattern: &Term, cause: Cause) {
        for place in self.matching(pattern) {
            let fact = self.agent.beliefs.remove(place);
            self.observe(|machine| {
                machine.tell(&Observation::BeliefRemoved { belief: &fact, cause })
            });
            self.raise(EventKind::BeliefRemoved, fact, cause);
        }
    }

    pub(super) fn perceive(&mut self, percept: Term) {
        let percept = match percept.annotation_list() {
            Term::Nil => percept.with_annotation_list(Term::percept_source()),
            _ => percept.annotated(Term::percept_source().into_items()),
        };
        self.believe(percept, false, Cause::Percept);
    }

    pub(super) fn lose_percepts(&mut self, pattern: &Term) {
        let source = Term::percept_source();
        for place in self.matching(pattern) {
            let fact = self.agent.beliefs.fact(place);
            let is_plain = *fact.annotation_list() == source;
            if is_plain
                || fact
                    .annotations()
                    .any(|annotation| source.items().any(|percept| percept == annotation))
            {
                let event = if is_plain {
                    fact.clone()
                } else {
                    fact.clone().with_annotation_list(source.clone())
                };
                self.strip(place, &source, Cause::Percept);
                self.raise(EventKind::BeliefRemoved, event, Cause::Percept);
            }
        }
    }

    pub(super) fn replace_percepts(&mut self, percepts: Vec<Term>) {
        let bare = |percept: &Term| percept.clone().with_annotation_list(Term::Nil);
        #[allow(clippy::mutable_key_type)] // Collections do not take part in a term's hash.
        let current: rustc_hash::FxHashSet<_> = percepts.iter().map(bare).collect();
        let source = Term::source(crate::Symbol::PERCEPT);
        let perceived = self
            .agent
            .beliefs
            .facts()
            .filter(|fact| fact.annotations().any(|annotation| *annotation == source));
        let gone: Vec<_> =
            perceived.map(bare).filter(|percept| !current.contains(percept)).collect();
        gone.iter().for_each(|percept| self.lose_percepts(percept));
        percepts.into_iter().filter(Term::is_literal).for_each(|percept| self.perceive(percept));
    }

    /// Adds a detached rule term, unless the agent has that rule.
    pub fn add_rule(
        &mut self,
        rule: Term,
        last: bool,
        place: &diagnostic::Location,
    ) -> Result<(), ActionError> {
        if !rule.arguments()[0].is_literal() {
            return Err(ActionError::wrong_arguments(format!(
                "the head of `{rule}` is not a literal"
            )));
        }
        if self.agent.beliefs.find_rule(&rule).is_none() {
            let (rule, errors) = Emitter::rule(&self.agent.functions, rule, place);
            if let Some(error) = errors.first() {
                return Err(ActionError::wrong_arguments(error.to_string()));
            }
            self.agent.beliefs.add_rule(Rc::new(rule), last);
        }
        Ok(())
    }

    /// `+belief`, which is resolved.
    pub(super) fn add_in_step(
        &mut self,
        intention: &mut Intention,
        step: &Step,
        belief: Term,
        last: bool,
        new_focus: bool,
    ) -> StepResult {
        intention.bindings.check()?;
        let (fact, cause) =
            (intention.bindings.detach(&belief, 0), Cause::Step { intention: intention.id });
        if fact.kind() == Some(Kind::Rule) {
            return self.add_rule(fact, last, &step.location).map(|()| Move::Next);
        }
        let Some(news) = self.store(literal(fact, step)?, last, cause) else {
            return Ok(Move::Next);
        };
        let revised = self.agent.options.hooks.revision.then(|| news.clone());
        let event = if news.is_ground() { news } else { belief };
        let result = self.raise_in_step(intention, step, EventKind::BeliefAdded, event, new_focus);
        revised.inspect(|news| self.revise(news));
        result
    }

    /// `-belief`.
    pub(super) fn remove_in_step(
        &mut self,
        intention: &mut Intention,
        step: &Step,
        belief: Term,
        new_focus: bool,
    ) -> StepResult {
        if belief.kind() == Some(Kind::Rule) {
            if let Some(place) =
                self.agent.beliefs.find_rule(&intention.bindings.detach(&belief, 0))
            {
                self.agent.beliefs.remove(place);
            }
            return Ok(Move::Next);
        }
        let pattern = literal(belief, step)?;
        intention.bindings.check()?;
        self.spend_on(pattern.size());
        let mark = intention.bindings.mark();
        let Some(place) = self.first_match(intention, &pattern) else { return Ok(Move::Next) };
        let event = intention.bindings.resolve(&pattern, 0);
        let cause = Cause::Step { intention: intention.id };
        // `source(bob)` matches `source(bob)[source(tom)]`, but does not remove it.
        let is_named = |held: &Term| event.annotations().any(|named| named == held);
        let changes = self.agent.beliefs.fact(place).annotations().any(is_named);
        // Jason raises an event for the loss of mere annotations only if the step names the belief.
        let has_event =
            changes && (self.strip(place, event.annotation_list(), cause) || pattern.is_ground());
        if has_event && !new_focus && !self.agent.options.beliefs_in_new_focus {
            return self.raise_in_step(intention, step, EventKind::BeliefRemoved, event, false);
        }
        // There, variables get their values only from an event in their own intention.
        if has_event {
            self.raise(EventKind::BeliefRemoved, intention.bindings.detach(&event, 0), cause);
        }
        intention.bindings.undo(mark);
        Ok(Move::Next)
    }

    /// The first fact that unifies with a literal, left unified.
    fn first_match(&mut self, intention: &mut Intention, pattern: &Term) -> Option<Place> {
        let predicate = self.agent.beliefs.number(pattern.functor()?)?;
        let (clauses, mark) =
            (&mut self.agent.beliefs.predicates[predicate as usize], intention.bindings.mark());
        let mut cursor = clauses.cursor(pattern, 0, &intention.bindings);
        loop {
            let slot = clauses.next(&mut cursor)?;
            let entry = clauses.entry(slot);
            if entry.rule.is_none()
                && intention.bindings.match_fact(pattern, 0, &entry.literal, 0).is_some()
            {
                return Some(Place { predicate, slot });
            }
            self.spent.update(|spent| spent + 64);
            intention.bindings.undo(mark);
        }
    }

    /// The first half of `-+belief`: removes the first fact with its functor and annotations.
    pub(super) fn remove_namesake(&mut self, intention: &mut Intention, belief: &Term) {
        let Some(predicate) =
            belief.functor().and_then(|functor| self.agent.beliefs.number(functor))
        else {
            return;
        };
        let (wanted, bindings) = (belief.annotation_list(), &mut intention.bindings);
        let found =
            self.agent.beliefs.predicates[predicate as usize].facts().find_map(|(slot, fact)| {
                if fact.annotation_list() == wanted {
                    return Some((slot, fact.clone()));
                }
                let mark = bindings.mark();
                let base = bindings.allocate(fact.variable_count());
                let matches =
                    bindings.match_annotations((wanted, 0), (fact.annotation_list(), base), 0, 0);
                let event = matches
                    .map(|_| (slot, fact.clone().with_annotation_list(bindings.detach(wanted, 0))));
                bindings.undo(mark);
                event
            });
        let cause = Cause::Step { intention: intention.id };
        if let Some((slot, event)) = found
            && (self.strip(Place { predicate, slot }, event.annotation_list(), cause)
                || belief.arguments().is_empty())
        {
            self.raise(EventKind::BeliefRemoved, event, cause);
        }
    }

    /// Raises the event of a step's belief change.
    #[inline]
    fn raise_in_step(
        &mut self,
        intention: &mut Intention,
        step: &Step,
        kind: EventKind,
        belief: Term,
        new_focus: bool,
    ) -> StepResult {
        let agent = &*self.agent;
        // With no plan the event only costs the intention its place in the queue, which matters
        // only if something else could take it.
        let is_alone = intention.is_atomic()
            || (agent.events.common.is_empty()
                && agent.ready.common.is_empty()
                && agent.event_watchers.is_empty()
                && agent.woken.is_empty()
                && agent.formula_watchers.is_empty());
        if new_focus
            || agent.options.beliefs_in_new_focus
            || (is_alone && !self.is_awaited(kind, &belief) && !agent.options.requeues_events)
        {
            self.raise(
                kind,
                intention.bindings.detach(&belief, 0),
                Cause::Step { intention: intention.id },
            );
            return Ok(Move::Next);
        }
        self.descend(intention, kind, belief, step.next == END).map(|()| Move::Stay)
    }
}
