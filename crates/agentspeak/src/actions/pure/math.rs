//! The standard functions. As in Jason, those on lists pass over items that are not numbers.

use std::f64::consts::{E, PI};
use std::ops::RangeInclusive;

use super::{Function, lists};
use crate::Term;

const fn function(
    name: &'static str,
    arity: RangeInclusive<usize>,
    evaluate: fn(&[Term]) -> Option<Term>,
) -> Function {
    Function { name, arity, accepts_variables: false, evaluate }
}

pub(crate) static FUNCTIONS: &[Function] = &[
    function("math.abs", 1..=1, |arguments| of_number(arguments, f64::abs)),
    function("math.sqrt", 1..=1, |arguments| of_number(arguments, f64::sqrt)),
    function("math.log", 1..=1, |arguments| of_number(arguments, libm::log)),
    function("math.sin", 1..=1, |arguments| of_number(arguments, libm::sin)),
    function("math.cos", 1..=1, |arguments| of_number(arguments, libm::cos)),
    function("math.tan", 1..=1, |arguments| of_number(arguments, libm::tan)),
    function("math.asin", 1..=1, |arguments| of_number(arguments, libm::asin)),
    function("math.acos", 1..=1, |arguments| of_number(arguments, libm::acos)),
    function("math.atan", 1..=1, |arguments| of_number(arguments, libm::atan)),
    function("math.floor", 1..=1, |arguments| of_number(arguments, f64::floor)),
    function("math.ceil", 1..=1, |arguments| of_number(arguments, f64::ceil)),
    function("math.round", 1..=1, |arguments| of_number(arguments, round_halves_up)),
    function("math.min", 1..=2, |arguments| extreme(arguments, f64::min)),
    function("math.max", 1..=2, |arguments| extreme(arguments, f64::max)),
    function("math.sum", 1..=1, |arguments| Some(sum(numbers(arguments)?).into())),
    function("math.average", 1..=1, |arguments| Some(mean(numbers(arguments)?).into())),
    function("math.mean", 1..=1, |arguments| {
        numbers(arguments)?.next().and(Some(mean(numbers(arguments)?).into()))
    }),
    function("math.median", 1..=1, median),
    function("math.std_dev", 1..=1, standard_deviation),
    function("math.pi", 0..=0, |_| Some(PI.into())),
    function("math.e", 0..=0, |_| Some(E.into())),
    Function {
        name: ".length",
        arity: 1..=1,
        accepts_variables: true,
        // An open list has no length yet.
        evaluate: |arguments| {
            let is_open = arguments[0].is_list()
                && !arguments[0].is_ground()
                && *arguments[0].items().tail() != Term::Nil;
            lists::length_of(&arguments[0]).filter(|_| !is_open).map(Term::from)
        },
    },
];

fn of_number(arguments: &[Term], function: fn(f64) -> f64) -> Option<Term> {
    Some(function(arguments[0].as_number()?).into())
}

/// Java's `Math.round`, which gives a 64-bit integer.
fn round_halves_up(number: f64) -> f64 {
    let floor = number.floor();
    (if number - floor >= 0.5 { floor + 1.0 } else { floor }) as i64 as f64
}

fn numbers(arguments: &[Term]) -> Option<impl Iterator<Item = f64> + Clone> {
    Some(arguments[0].as_list()?.filter_map(Term::as_number))
}

fn extreme(arguments: &[Term], choose: fn(f64, f64) -> f64) -> Option<Term> {
    match *arguments {
        [Term::Number(a), Term::Number(b)] if a.is_nan() || b.is_nan() => Some(f64::NAN.into()),
        [Term::Number(a), Term::Number(b)] => Some(choose(a, b).into()),
        _ => numbers(arguments)?.reduce(choose).map(Term::from),
    }
}

fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| sum + number)
}

fn mean(numbers: impl Iterator<Item = f64> + Clone) -> f64 {
    sum(numbers.clone()) / numbers.count() as f64
}

fn median(arguments: &[Term]) -> Option<Term> {
    let mut sorted: Vec<_> = arguments[0].as_list()?.map(Term::as_number).collect::<Option<_>>()?;
    sorted.sort_unstable_by(f64::total_cmp);
    let upper = *sorted.get(sorted.len() / 2)?;
    Some(sorted[(sorted.len() - 1) / 2].midpoint(upper).into())
}

fn standard_deviation(arguments: &[Term]) -> Option<Term> {
    let numbers = numbers(arguments)?;
    let (mean, count) = (mean(numbers.clone()), numbers.clone().count() as f64);
    let squares = sum(numbers.map(|number| (number - mean) * (number - mean)));
    Some((squares / (count - 1.0)).sqrt().into())
}
