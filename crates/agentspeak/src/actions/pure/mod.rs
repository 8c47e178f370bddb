//! The standard actions and functions that depend only on their arguments.

use std::ops::RangeInclusive;

use crate::{ActionResult, Call, Outcome, Term};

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

pub(crate) static ACTIONS: &[Action] = &[
    Action { name: ".member", arity: 2..=2, run: member },
    Action { name: ".length", arity: 2..=2, run: length },
];

pub(crate) static FUNCTIONS: &[Function] = &[Function {
    name: "math.abs",
    arity: 1..=1,
    accepts_variables: false,
    evaluate: |arguments| Some(arguments[0].as_number()?.abs().into()),
}];

fn member(call: &mut Call<'_>) -> ActionResult {
    Ok(Outcome::each(call.term(0)?, call.term(1)?.clone().into_items()))
}

fn length(call: &mut Call<'_>) -> ActionResult {
    call.answer(1, call.list(0)?.len())
}
