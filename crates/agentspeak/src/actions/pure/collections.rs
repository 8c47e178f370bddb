//! Actions on sets, maps and queues, which change them in place.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::answer_if_any;
use crate::term::{Collection, CollectionKind};
use crate::{ActionError, ActionResult, Call, Outcome, Term};

type Found = Result<Rc<Collection>, ActionError>;

/// Gets the collection in a call's first argument.
type Finder = fn(&mut Call<'_>) -> Found;

pub(super) fn clear(call: &mut Call<'_>, find: Finder) -> ActionResult {
    find(call)?.clear();
    Ok(Outcome::True)
}

pub(super) fn copy(call: &mut Call<'_>, find: Finder) -> ActionResult {
    let copy = find(call)?.copy();
    call.answer(1, Term::Collection(copy))
}

pub(super) fn to_list(call: &mut Call<'_>, find: Finder) -> ActionResult {
    let items = find(call)?.items();
    let list = Term::list(imported(call, items));
    call.answer(1, list)
}

/// Items from a collection, with new variables for any that they have.
pub(super) fn imported(call: &mut Call<'_>, mut items: Vec<Term>) -> Vec<Term> {
    items.iter_mut().filter(|item| !item.is_ground()).for_each(|item| *item = call.import(item));
    items
}

fn answer_item(call: &mut Call<'_>, index: usize, item: Option<Term>) -> ActionResult {
    let item = item.map(|item| call.import(&item));
    answer_if_any(call, index, item)
}

/// An argument, in the form that a collection keeps.
fn item(call: &Call<'_>, index: usize) -> Result<Term, ActionError> {
    Ok(call.detach(call.term(index)?))
}

fn create(call: &mut Call<'_>, kind: CollectionKind) -> ActionResult {
    let is_free = call.term(0)?.is_variable();
    answer_if_any(call, 0, is_free.then(|| Term::Collection(Collection::new(kind))))
}

/// The set or map in the first argument; a new one if that is a free variable.
fn given_or_new(call: &mut Call<'_>, kind: CollectionKind, expected: &str) -> Found {
    match call.term(0)? {
        Term::Collection(collection) if collection.kind() == kind => Ok(Rc::clone(collection)),
        variable @ Term::Variable(_) => {
            let collection = Collection::new(kind);
            call.unify(variable, &Term::Collection(Rc::clone(&collection)));
            Ok(collection)
        }
        _ => Err(call.wrong(0, expected)),
    }
}

fn second_items(call: &Call<'_>) -> Result<Vec<Term>, ActionError> {
    call.argument(1, "a list or set", |term| match term {
        Term::Collection(collection) => Some(collection.items()),
        _ => Some(term.as_list()?.map(|item| call.detach(item)).collect()),
    })
}

fn add_each(collection: &Collection, items: impl IntoIterator<Item = Term>) -> ActionResult {
    items.into_iter().try_for_each(|item| collection.add(item)).map(|()| Outcome::True)
}

pub(super) mod set {
    use super::*;

    pub fn argument(call: &mut Call<'_>) -> Found {
        given_or_new(call, CollectionKind::Set, "a set")
    }

    pub fn create(call: &mut Call<'_>) -> ActionResult {
        super::create(call, CollectionKind::Set)
    }

    pub fn add(call: &mut Call<'_>) -> ActionResult {
        add_each(&*argument(call)?, [item(call, 1)?])
    }

    pub fn add_all(call: &mut Call<'_>) -> ActionResult {
        add_each(&*argument(call)?, second_items(call)?)
    }

    pub fn remove(call: &mut Call<'_>) -> ActionResult {
        remove_each(&*argument(call)?, [&item(call, 1)?])
    }

    pub fn difference(call: &mut Call<'_>) -> ActionResult {
        remove_each(&*argument(call)?, &second_items(call)?)
    }

    pub fn intersection(call: &mut Call<'_>) -> ActionResult {
        let (set, others) = (argument(call)?, second_items(call)?);
        #[expect(clippy::mutable_key_type, reason = "no collection changes while this is searched")]
        let kept = BTreeSet::from_iter(&others);
        let items = set.items();
        remove_each(&set, items.iter().filter(|item| !kept.contains(item)))
    }

    fn remove_each<'a>(
        set: &Collection,
        items: impl IntoIterator<Item = &'a Term>,
    ) -> ActionResult {
        for item in items {
            set.remove(item);
        }
        Ok(Outcome::True)
    }
}

pub(super) mod map {
    use super::*;

    pub fn argument(call: &mut Call<'_>) -> Found {
        given_or_new(call, CollectionKind::Map, "a map")
    }

    pub fn create(call: &mut Call<'_>) -> ActionResult {
        super::create(call, CollectionKind::Map)
    }

    pub fn put(call: &mut Call<'_>) -> ActionResult {
        argument(call)?.put(item(call, 1)?, item(call, 2)?).map(|()| Outcome::True)
    }

    pub fn get(call: &mut Call<'_>) -> ActionResult {
        let default = call.arguments().get(3);
        let value = argument(call)?.get(&item(call, 1)?).map(|value| call.import(&value));
        answer_if_any(call, 2, value.or_else(|| default.cloned()))
    }

    pub fn remove(call: &mut Call<'_>) -> ActionResult {
        let value = argument(call)?.remove(&item(call, 1)?);
        answer_item(call, 2, value)
    }

    pub fn key(call: &mut Call<'_>) -> ActionResult {
        let (map, key) = (argument(call)?, call.term(1)?);
        Ok(if key.is_ground() {
            map.contains(key).into()
        } else {
            Outcome::each(key, imported(call, map.items()))
        })
    }

    pub fn value(call: &mut Call<'_>) -> ActionResult {
        let values = argument(call)?.values();
        Ok(Outcome::each(call.term(1)?, imported(call, values)))
    }
}

pub(super) mod queue {
    use CollectionKind::{PriorityQueue, Queue};

    use super::*;

    pub fn argument(call: &mut Call<'_>) -> Found {
        let is_queue = |found: &&Rc<Collection>| matches!(found.kind(), Queue | PriorityQueue);
        call.argument(0, "a queue", |term| term.as_collection().filter(is_queue).cloned())
    }

    pub fn create(call: &mut Call<'_>) -> ActionResult {
        let by_priority = call.arguments().get(1).and_then(Term::as_name) == Some("priority");
        super::create(call, if by_priority { PriorityQueue } else { Queue })
    }

    pub fn add(call: &mut Call<'_>) -> ActionResult {
        add_each(&*argument(call)?, [item(call, 1)?])
    }

    pub fn add_all(call: &mut Call<'_>) -> ActionResult {
        add_each(&*argument(call)?, second_items(call)?)
    }

    pub fn head(call: &mut Call<'_>) -> ActionResult {
        let first = argument(call)?.first();
        answer_item(call, 1, first)
    }

    pub fn remove(call: &mut Call<'_>) -> ActionResult {
        let first = argument(call)?.pop_first();
        answer_item(call, 1, first)
    }
}
