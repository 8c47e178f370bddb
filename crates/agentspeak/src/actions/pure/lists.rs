//! Actions on lists, several of which also take strings or collections.

use std::ops::Range;

use super::{answer_if_any, check_size, collections, strings};
use crate::term::CollectionKind;
use crate::{ActionError, ActionResult, Call, Outcome, Term};

pub(super) fn length_of(term: &Term) -> Option<usize> {
    match term {
        Term::String(text) => Some(text.chars().count()),
        Term::Collection(collection) => Some(collection.len()),
        _ => term.as_list().map(|items| items.len()),
    }
}

pub(super) fn length(call: &mut Call<'_>) -> ActionResult {
    answer_if_any(call, 1, length_of(call.term(0)?).map(Term::from))
}

pub(super) fn member(call: &mut Call<'_>) -> ActionResult {
    let item = call.term(0)?;
    match call.term(1)? {
        list if list.is_list() => Ok(each_item(item, list)),
        Term::Collection(collection) if collection.kind() != CollectionKind::Map => {
            Ok(match item.is_ground() {
                true => collection.contains(item).into(),
                false => Outcome::each(item, collections::imported(call, collection.items())),
            })
        }
        _ => Err(call.wrong(1, "a list, set or queue")),
    }
}

fn each_item(pattern: &Term, list: &Term) -> Outcome {
    // Between ground terms without annotations unification is equality, which is much faster.
    if list.is_ground() && matches!(pattern, Term::Number(_) | Term::String(_) | Term::Atom(_)) {
        let matches = |item: &&Term| match (pattern, item) {
            (Term::Atom(_), Term::Structure(_)) => item.functor() == pattern.functor(),
            _ => pattern == *item,
        };
        return match list.items().filter(matches).count() {
            0 => Outcome::False,
            1 => Outcome::True,
            count => Outcome::each(&Term::Nil, std::iter::repeat_n(Term::Nil, count)),
        };
    }
    Outcome::each(pattern, list.clone().into_items())
}

pub(super) fn nth(call: &mut Call<'_>) -> ActionResult {
    let (index, sequence, item) = (call.term(0)?, call.term(1)?, call.term(2)?);
    if !sequence.is_list() && sequence.as_str().is_none() {
        return Err(call.wrong(1, "a list or string"));
    }
    let letter = |letter: char| Term::string(letter.to_string());
    if index.is_variable() {
        let items =
            sequence.as_str().map_or_else(|| sequence.clone(), |s| s.chars().map(letter).collect());
        let numbered = items.into_items().enumerate().map(|(n, item)| Term::list([item, n.into()]));
        return Ok(Outcome::each(&Term::list([item.clone(), index.clone()]), numbered));
    }
    let index = call.number(0)? as i64;
    let found = usize::try_from(index).ok().and_then(|index| match sequence.as_str() {
        Some(text) => text.chars().nth(index).map(letter),
        None => sequence.items().nth(index).cloned(),
    });
    let out_of_bounds = || {
        let length = length_of(sequence).unwrap_or_default();
        ActionError::internal(format!("nth: index {index} is out of bounds ({length})"))
    };
    call.answer(2, found.ok_or_else(out_of_bounds)?)
}

pub(super) fn concat(call: &mut Call<'_>) -> ActionResult {
    let [parts @ .., last, result] = call.arguments() else { return Err(call.wrong(1, "given")) };
    if !call.term(0)?.is_list() {
        return strings::concat(call);
    }
    let mut count = 0;
    for index in 0..=parts.len() {
        count += call.list(index)?.len();
    }
    check_size(count)?;
    if !result.is_variable() && !result.is_list() {
        return Err(ActionError::internal(format!(
            "the result of joining lists cannot be `{result}`"
        )));
    }
    let mut items = Vec::with_capacity(count - last.items().len());
    parts.iter().for_each(|part| items.extend(part.items().cloned()));
    call.answer(parts.len() + 1, Term::list_with_tail(items, last.clone()))
}

pub(super) fn delete(call: &mut Call<'_>) -> ActionResult {
    let result = call.arguments().len() - 1;
    let remainder = match &call.arguments()[..result] {
        [Term::Number(index), sequence] => {
            without_range(sequence, *index as i64..(*index as i64).saturating_add(1))
        }
        [Term::Number(from), Term::Number(to), sequence] => {
            without_range(sequence, *from as i64..*to as i64)
        }
        [unwanted, list] if list.is_list() => {
            Some(list.items().filter(|item| !call.unifiable(unwanted, item)).cloned().collect())
        }
        [Term::String(regex), text] => {
            Some(Term::string(super::patterns::replace_all(&text.text(), regex, "")?))
        }
        _ => None,
    };
    let usage = "`.delete` takes an item, an index or two indexes, then a list or string";
    call.answer(result, remainder.ok_or_else(|| ActionError::internal(usage))?)
}

fn without_range(sequence: &Term, unwanted: Range<i64>) -> Option<Term> {
    fn outside<T>(items: impl Iterator<Item = T>, range: Range<i64>) -> impl Iterator<Item = T> {
        items.zip(0..).filter(move |(_, index)| !range.contains(index)).map(|(item, _)| item)
    }
    match sequence.as_str() {
        // A range that reaches past a string removes nothing.
        Some(text) if unwanted.start < 0 || unwanted.end > text.chars().count() as i64 => {
            Some(sequence.clone())
        }
        Some(text) => Some(Term::string(outside(text.chars(), unwanted).collect::<String>())),
        None => Some(outside(sequence.as_list()?, unwanted).cloned().collect()),
    }
}

pub(super) fn reverse(call: &mut Call<'_>) -> ActionResult {
    if let Some(text) = call.term(0)?.as_str() {
        return call.answer(1, Term::string(text.chars().rev().collect::<String>()));
    }
    let list = call.argument(0, "a list or string", Term::as_list)?;
    let tail = list.tail().clone();
    let mut items: Vec<_> = list.cloned().collect();
    items.reverse();
    call.answer(1, Term::list_with_tail(items, tail))
}

pub(super) fn sort(call: &mut Call<'_>) -> ActionResult {
    let items = call.list(0)?;
    let mut keys = Vec::with_capacity(items.len());
    keys.extend(items.clone().map_while(|item| item.as_number().and_then(sort_key)));
    if keys.len() == items.len() {
        keys.sort_unstable();
        return call.answer(1, Term::list(keys.into_iter().map(number_of_key)));
    }
    let mut items: Vec<_> = items.cloned().collect();
    items.sort();
    call.answer(1, Term::list(items))
}

/// Integers that are in the order of the numbers, and so sort without branches.
fn sort_key(number: f64) -> Option<i64> {
    (!number.is_nan()).then(|| flip_if_negative(number.to_bits() as i64))
}

fn number_of_key(key: i64) -> Term {
    Term::Number(f64::from_bits(flip_if_negative(key) as u64))
}

fn flip_if_negative(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

pub(super) fn least(call: &mut Call<'_>) -> ActionResult {
    answer_if_any(call, 1, call.list(0)?.min().cloned())
}

pub(super) fn greatest(call: &mut Call<'_>) -> ActionResult {
    answer_if_any(call, 1, call.list(0)?.max().cloned())
}

pub(super) fn union(call: &mut Call<'_>) -> ActionResult {
    let items = call.list(0)?.chain(call.list(1)?).cloned().collect();
    call.answer(2, Term::sorted_set(items, Term::Nil))
}

/// The items of the first list that are, or are not, in the second.
pub(super) fn filter_by_membership(call: &mut Call<'_>, shared: bool) -> ActionResult {
    let (first, mut second) = (call.list(0)?, Vec::from_iter(call.list(1)?));
    second.sort_unstable();
    let kept = first.filter(|item| second.binary_search(item).is_ok() == shared);
    call.answer(2, Term::sorted_set(kept.cloned().collect(), Term::Nil))
}

pub(super) fn prefix(call: &mut Call<'_>) -> ActionResult {
    if let Some(text) = call.term(1)?.as_str() {
        return strings::affixes(call, text, strings::End::Start);
    }
    let (pattern, items) = pattern_and_items(call, "a list or string")?;
    let lengths = fitting_lengths(pattern, items.len()).rev();
    Ok(Outcome::each(pattern, lengths.map(move |length| Term::list(items[..length].to_vec()))))
}

pub(super) fn suffix(call: &mut Call<'_>) -> ActionResult {
    if let Some(text) = call.term(1)?.as_str() {
        return strings::affixes(call, text, strings::End::Finish);
    }
    call.argument(1, "a list or string", Term::as_list)?;
    let rest = |list: &Term| list.split_first().map(|(_, rest)| rest).filter(Term::is_list);
    Ok(Outcome::each(call.term(0)?, std::iter::successors(Some(call.term(1)?.clone()), rest)))
}

pub(super) fn sublist(call: &mut Call<'_>) -> ActionResult {
    let (pattern, items) = pattern_and_items(call, "a list")?;
    let (total, wanted) = (items.len(), fitting_lengths(pattern, items.len()));
    let stretches = (0..total).flat_map(move |start| {
        let lengths = wanted.start.max(1)..wanted.end.min(total - start + 1);
        lengths.rev().map(move |length| start..start + length)
    });
    let sublists = stretches.map(move |stretch| Term::list(items[stretch].to_vec()));
    Ok(Outcome::each(pattern, sublists.chain([Term::Nil])))
}

fn pattern_and_items<'a>(
    call: &Call<'a>,
    expected: &str,
) -> Result<(&'a Term, Vec<Term>), ActionError> {
    let items = call.argument(1, expected, Term::as_list)?;
    let pattern = call.argument(0, expected, |p| (p.is_list() || p.is_variable()).then_some(p))?;
    Ok((pattern, items.cloned().collect()))
}

/// The lengths, up to `most`, of the lists that could unify with `pattern`.
fn fitting_lengths(pattern: &Term, most: usize) -> Range<usize> {
    let least = pattern.items().len();
    least..1 + if *pattern.items().tail() == Term::Nil { least.min(most) } else { most }
}

pub(super) fn range(call: &mut Call<'_>) -> ActionResult {
    let whole = |index| call.number(index).map(|number| i64::from(number as i32));
    let (first, last) = (whole(1)?, whole(2)?);
    let step = if call.arguments().len() == 4 { whole(3)? } else { 1 };
    if !call.term(0)?.is_variable() {
        return Ok((first..=last).contains(&whole(0)?).into());
    }
    if step == 0 {
        return Err(call.wrong(3, "a whole number other than 0"));
    }
    let count = if (last - first) * step.signum() < 0 { 0 } else { (last - first) / step + 1 };
    Ok(Outcome::each(
        call.term(0)?,
        (0..count).map(move |n| Term::Number((first + n * step) as f64)),
    ))
}
