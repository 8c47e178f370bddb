//! Actions on strings. Indexes count characters.

use std::fmt::Write;

use super::{check_string_size, patterns};
use crate::{ActionError, ActionResult, Call, Outcome, Term};

pub(super) fn concat(call: &mut Call<'_>) -> ActionResult {
    let [parts @ .., result] = call.arguments() else { return Err(call.wrong(0, "given")) };
    let known_bytes = parts.iter().map(|part| part.as_str().map_or(8, str::len)).sum();
    check_string_size(known_bytes)?;
    let mut joined = String::with_capacity(known_bytes);
    for part in parts {
        match part {
            Term::String(text) => joined += text,
            Term::Atom(name) => joined += unquoted(name.as_str()),
            _ => write!(joined, "{part}").expect("a string takes any text"),
        }
        check_string_size(joined.len())?;
    }
    if result.is_variable() {
        return call.answer(parts.len(), Term::string(joined));
    }
    Ok((result.text() == joined).into())
}

fn unquoted(atom: &str) -> &str {
    atom.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(atom)
}

pub(super) fn convert(call: &mut Call<'_>, conversion: fn(&str) -> String) -> ActionResult {
    call.answer(1, Term::string(conversion(&call.term(0)?.text())))
}

pub(super) fn replace(call: &mut Call<'_>) -> ActionResult {
    let replaced = patterns::replace_all(&call.term(0)?.text(), call.text(1)?, call.text(2)?)?;
    call.answer(3, Term::string(replaced))
}

pub(super) fn substring(call: &mut Call<'_>) -> ActionResult {
    match call.arguments() {
        [part, whole] => Ok(whole.text().contains(&*part.text()).into()),
        [Term::Variable(_), whole, Term::Number(_), ..] => slice(call, &whole.text(), 0),
        [whole, Term::Variable(_), Term::Number(_), ..] => slice(call, &whole.text(), 1),
        [part, whole, start] => Ok(Outcome::each(start, occurrences(part, whole).map(Term::from))),
        [part, whole, bounds @ ..] => {
            let length = part.text().chars().count() as f64;
            let with_last = move |start: usize| {
                Term::list([start.into(), (start as f64 + length - 1.0).into()])
            };
            Ok(Outcome::each(&Term::list(bounds.to_vec()), occurrences(part, whole).map(with_last)))
        }
        _ => Err(call.wrong(1, "given")),
    }
}

fn slice(call: &mut Call<'_>, text: &str, result: usize) -> ActionResult {
    let length = text.chars().count() as i64;
    let from = call.number(2)? as i64;
    let to = call.arguments().get(3).and_then(Term::as_number).map_or(length, |to| to as i64);
    if from < 0 || from > to || to > length {
        let message = format!("a string of {length} characters has no stretch from {from} to {to}");
        return Err(ActionError::internal(message));
    }
    let stretch: String = text.chars().take(to as usize).skip(from as usize).collect();
    call.answer(result, Term::string(stretch))
}

/// Where the text of `part` starts in that of `whole`, overlaps included.
fn occurrences(part: &Term, whole: &Term) -> impl Iterator<Item = usize> + use<> {
    let (part, whole) = (part.clone(), as_string(whole));
    let (mut offset, mut index) = (0, 0);
    std::iter::from_fn(move || {
        let rest = &whole.as_str()?[offset..];
        let skipped = rest.find(&*part.text())?;
        offset += skipped + rest[skipped..].chars().next()?.len_utf8();
        index += rest[..skipped].chars().count() + 1;
        Some(index - 1)
    })
}

fn as_string(term: &Term) -> Term {
    if term.as_str().is_some() { term.clone() } else { Term::string(term.to_string()) }
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Start,
    Finish,
}

/// The prefixes or suffixes of `text`, longest first.
pub(super) fn affixes(call: &Call<'_>, text: &str, end: End) -> ActionResult {
    let pattern = call.term(0)?;
    match (pattern, end) {
        (Term::String(affix), End::Start) => Ok(text.starts_with(&***affix).into()),
        (Term::String(affix), End::Finish) => Ok(text.ends_with(&***affix).into()),
        (Term::Variable(_), _) => {
            let shorter = move |affix: &Term| {
                let mut letters = affix.as_str()?.chars();
                match end {
                    End::Start => letters.next_back()?,
                    End::Finish => letters.next()?,
                };
                Some(Term::string(letters.as_str()))
            };
            Ok(Outcome::each(pattern, std::iter::successors(Some(Term::string(text)), shorter)))
        }
        _ if pattern.is_list() => Ok(Outcome::False),
        _ => Err(call.wrong(0, "a list or string")),
    }
}
