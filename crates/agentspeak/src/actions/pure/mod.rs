//! The standard actions and functions that depend only on their arguments.

mod collections;
mod format;
mod inspect;
mod lists;
mod math;
mod patterns;
mod strings;

use std::ops::RangeInclusive;

use collections::{map, queue, set};
pub(crate) use format::java_format;
pub(crate) use inspect::decompose;
pub(crate) use math::FUNCTIONS;
pub(crate) use patterns::full_match;

use crate::term::MAX_TERM_SIZE;
use crate::{ActionError, ActionResult, Call, Term};

/// An internal action. The machine checks the number of arguments before it runs one.
pub(crate) struct Action {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    pub run: fn(&mut Call<'_>) -> ActionResult,
}

/// A function. It stays unevaluated while `evaluate` gives `None`.
pub(crate) struct Function {
    pub name: &'static str,
    pub arity: RangeInclusive<usize>,
    /// Whether it is also tried on arguments that are not ground.
    pub accepts_variables: bool,
    pub evaluate: fn(&[Term]) -> Option<Term>,
}

const fn action(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Call<'_>) -> ActionResult,
) -> Action {
    Action { name, arity, run }
}

pub(crate) static ACTIONS: &[Action] = &[
    action(".atom", 1..=1, |call| test(call, inspect::is_atom)),
    action(".number", 1..=1, |call| test(call, inspect::is_number)),
    action(".string", 1..=1, |call| test(call, inspect::is_string)),
    action(".list", 1..=1, |call| test(call, Term::is_list)),
    action(".literal", 1..=1, |call| test(call, inspect::is_literal)),
    action(".structure", 1..=1, |call| test(call, inspect::is_structure)),
    action(".ground", 1..=1, |call| test(call, Term::is_ground)),
    action(".internal_action", 1..=1, |call| test(call, inspect::is_internal_action)),
    action(".type", 2..=2, inspect::type_of),
    action(".term2string", 2..=2, inspect::term_to_string),
    action(".copy_term", 2..=2, inspect::copy_term),
    action(".rename_apart", 2..=2, inspect::copy_term),
    action(".add_annot", 3..=3, inspect::add_annotation),
    action(".add_nested_source", 3..=3, inspect::add_nested_source),
    action(".remove_source_annot", 2..=2, inspect::remove_sources),
    action(".length", 2..=2, lists::length),
    action(".empty", 1..=1, |call| test(call, |term| lists::length_of(term) == Some(0))),
    action(".member", 2..=2, lists::member),
    action(".nth", 3..=3, lists::nth),
    action(".concat", 2..=usize::MAX, lists::concat),
    action(".delete", 3..=4, lists::delete),
    action(".reverse", 2..=2, lists::reverse),
    action(".sort", 2..=2, lists::sort),
    action(".min", 2..=2, lists::least),
    action(".max", 2..=2, lists::greatest),
    action(".union", 3..=3, lists::union),
    action(".intersection", 3..=3, |call| lists::filter_by_membership(call, true)),
    action(".difference", 3..=3, |call| lists::filter_by_membership(call, false)),
    action(".prefix", 2..=2, lists::prefix),
    action(".suffix", 2..=2, lists::suffix),
    action(".sublist", 2..=2, lists::sublist),
    action(".range", 3..=4, lists::range),
    action(".substring", 2..=4, strings::substring),
    action(".upper_case", 2..=2, |call| strings::convert(call, str::to_uppercase)),
    action(".lower_case", 2..=2, |call| strings::convert(call, str::to_lowercase)),
    action(".replace", 4..=4, strings::replace),
    action(".set.create", 1..=1, set::create),
    action(".set.add", 2..=2, set::add),
    action(".set.add_all", 2..=2, set::add_all),
    action(".set.union", 2..=2, set::add_all),
    action(".set.remove", 2..=2, set::remove),
    action(".set.intersection", 2..=2, set::intersection),
    action(".set.difference", 2..=2, set::difference),
    action(".set.clear", 1..=1, |call| collections::clear(call, set::argument)),
    action(".set.copy", 2..=2, |call| collections::copy(call, set::argument)),
    action(".set.to_list", 2..=2, |call| collections::to_list(call, set::argument)),
    action(".map.create", 1..=1, map::create),
    action(".map.put", 3..=3, map::put),
    action(".map.get", 3..=4, map::get),
    action(".map.remove", 3..=3, map::remove),
    action(".map.key", 2..=2, map::key),
    action(".map.value", 2..=2, map::value),
    action(".map.clear", 1..=1, |call| collections::clear(call, map::argument)),
    action(".map.copy", 2..=2, |call| collections::copy(call, map::argument)),
    action(".queue.create", 1..=2, queue::create),
    action(".queue.add", 2..=2, queue::add),
    action(".queue.add_all", 2..=2, queue::add_all),
    action(".queue.head", 2..=2, queue::head),
    action(".queue.remove", 2..=2, queue::remove),
    action(".queue.clear", 1..=1, |call| collections::clear(call, queue::argument)),
    action(".queue.copy", 2..=2, |call| collections::copy(call, queue::argument)),
    action(".queue.to_list", 2..=2, |call| collections::to_list(call, queue::argument)),
];

fn test(call: &Call<'_>, holds: fn(&Term) -> bool) -> ActionResult {
    Ok(holds(call.term(0)?).into())
}

/// Unifies an argument with `value`, or fails if there is none.
fn answer_if_any(call: &mut Call<'_>, index: usize, value: Option<Term>) -> ActionResult {
    value.map_or(Ok(false.into()), |value| call.answer(index, value))
}

/// Refuses to build a term of more than [`MAX_TERM_SIZE`] parts.
fn check_size(parts: usize) -> Result<(), ActionError> {
    if parts <= MAX_TERM_SIZE {
        return Ok(());
    }
    Err(ActionError::limit(format!("the result would have more than {MAX_TERM_SIZE} parts")))
}

fn check_string_size(bytes: usize) -> Result<(), ActionError> {
    check_size(bytes / 16)
}
