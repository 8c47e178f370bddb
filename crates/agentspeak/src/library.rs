//! An agent's plans, indexed by trigger.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::code::{Guard, Plan, Traits};
use crate::term::Kind;
use crate::{EventKind, Functor, Symbol, Term};

/// A plan with its guard at hand, so that a scan stays within one array.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub guard: Option<Guard>,
    pub plan: Rc<Plan>,
}

pub(crate) type Candidates = Rc<Vec<Candidate>>;

#[derive(Clone)]
pub(crate) struct Listing {
    /// The plan's label, with the sources that it has now.
    pub label: Term,
    pub plan: Rc<Plan>,
}

#[derive(Clone, Default)]
pub(crate) struct Library {
    listings: Vec<Listing>,
    by_trigger: FxHashMap<(EventKind, Functor), Candidates>,
    by_label: FxHashMap<Term, Rc<Plan>>,
    /// Plans with a variable for the literal or namespace of their trigger.
    open: Vec<Candidate>,
    /// How many plans have each hash of a plan without its label.
    texts: FxHashMap<u64, u32>,
    labels_made: u32,
    pub traits: Traits,
    pub has_goal_states: bool,
    pub has_own_kqml: bool,
    pub minds_sleep: bool,
}

fn bare(label: &Term) -> Term {
    label.clone().with_annotation_list(Term::Nil)
}

fn text_hash(plan: &Term) -> u64 {
    FxBuildHasher.hash_one(plan.arguments().get(1..))
}

/// Whether a trigger with a variable in place of a name could match this functor.
fn covers(open: &Term, functor: Functor) -> bool {
    let (namespace, inner) = match open.arguments() {
        [namespace, inner] if open.kind() == Some(Kind::Decorated) => (namespace, inner),
        _ => (&Term::Nil, open),
    };
    (namespace.is_variable()
        || namespace.as_atom().unwrap_or(Symbol::DEFAULT) == functor.namespace())
        && inner.functor().is_none_or(|inner| inner.in_namespace(functor.namespace()) == functor)
}

impl Library {
    pub fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// All but the built-in plans for messages.
    pub fn own_plans(&self) -> impl Iterator<Item = &Plan> {
        self.listings.iter().map(|listing| &*listing.plan).filter(|plan| !plan.is_built_in)
    }

    /// The plans for events of this kind and functor, in order.
    #[inline(always)]
    pub fn candidates(&self, kind: EventKind, functor: Functor) -> Option<Candidates> {
        match self.by_trigger.get(&(kind, functor)) {
            Some(candidates) => Some(Rc::clone(candidates)),
            None if self.open.is_empty() => None,
            None => Some(self.open_candidates(kind, functor))
                .filter(|open| !open.is_empty())
                .map(Rc::new),
        }
    }

    #[inline]
    pub fn has_candidates(&self, kind: EventKind, functor: Functor) -> bool {
        self.names(kind, functor)
            || (!self.open.is_empty() && self.candidates(kind, functor).is_some())
    }

    /// Whether a trigger names this functor, rather than covering it with a variable.
    #[inline]
    pub fn names(&self, kind: EventKind, functor: Functor) -> bool {
        self.by_trigger.contains_key(&(kind, functor))
    }

    #[cold]
    fn open_candidates(&self, kind: EventKind, functor: Functor) -> Vec<Candidate> {
        let fits =
            |open: &&Candidate| open.plan.kind == kind && covers(&open.plan.head.literal, functor);
        self.open.iter().filter(fits).cloned().collect()
    }

    pub fn plan(&self, label: &Term) -> Option<&Rc<Plan>> {
        self.by_label.get(&bare(label))
    }

    /// The plan that differs from this plan term at most in its label.
    pub fn plan_like(&self, term: &Term) -> Option<&Rc<Plan>> {
        self.texts.get(&text_hash(term))?;
        let mut plans = self.listings.iter().map(|listing| &listing.plan);
        plans.find(|plan| plan.term.arguments()[1..] == term.arguments()[1..])
    }

    /// `p__N`, for a plan that has no label.
    pub fn fresh_label(&mut self) -> Symbol {
        loop {
            self.labels_made += 1;
            let label = Symbol::new(&format!("p__{}", self.labels_made));
            if self.plan(&Term::Atom(label)).is_none() {
                return label;
            }
        }
    }

    /// The plan's label must be new.
    pub fn add(&mut self, plan: Rc<Plan>, first: bool) {
        fn insert<T>(list: &mut Vec<T>, item: T, first: bool) {
            list.insert(if first { 0 } else { list.len() }, item);
        }
        let candidate = Candidate { guard: plan.guard.clone(), plan: Rc::clone(&plan) };
        let literal = &plan.head.literal;
        if let Some(functor) = literal.functor().filter(|_| literal.is_literal()) {
            let open = self.open_candidates(plan.kind, functor);
            let candidates =
                self.by_trigger.entry((plan.kind, functor)).or_insert_with(|| Rc::new(open));
            insert(Rc::make_mut(candidates), candidate, first);
        } else {
            for (&(kind, functor), candidates) in &mut self.by_trigger {
                if kind == plan.kind && covers(literal, functor) {
                    insert(Rc::make_mut(candidates), candidate.clone(), first);
                }
            }
            insert(&mut self.open, candidate, first);
        }
        if !plan.is_built_in {
            self.traits.include(plan.code.traits);
            self.has_own_kqml |= literal.name() == Some(Symbol::KQML_RECEIVED);
            self.minds_sleep |=
                matches!(literal.name(), Some(Symbol::JAG_SLEEPING | Symbol::JAG_AWAKING));
            self.has_goal_states |=
                matches!(plan.kind, EventKind::AchieveState | EventKind::TestState);
        }
        if let Some(scope) = &plan.scope {
            self.traits.include(scope.plans.traits);
        }
        *self.texts.entry(text_hash(&plan.term)).or_default() += 1;
        self.by_label.insert(bare(&plan.label), Rc::clone(&plan));
        insert(&mut self.listings, Listing { label: plan.label.clone(), plan }, first);
    }

    /// Changes the label that a plan is listed under. With its last source the plan goes.
    pub fn relabel(&mut self, plan: &Rc<Plan>, change: impl FnOnce(Term) -> Term) {
        let Some(index) = self.listings.iter().rposition(|listing| Rc::ptr_eq(&listing.plan, plan))
        else {
            return;
        };
        let label = &mut self.listings[index].label;
        *label = change(label.clone());
        if label.annotations().any(Term::is_source) {
            return;
        }
        self.listings.remove(index);
        if let Entry::Occupied(mut count) = self.texts.entry(text_hash(&plan.term)) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        self.by_label.remove(&bare(&plan.label));
        let is_other = |candidate: &Candidate| !Rc::ptr_eq(&candidate.plan, plan);
        self.open.retain(is_other);
        self.by_trigger.retain(|&(kind, _), candidates| {
            if kind == plan.kind && !candidates.iter().all(is_other) {
                Rc::make_mut(candidates).retain(is_other);
            }
            !candidates.is_empty()
        });
    }
}
