//! Regular expressions, with Java's notation for replacements.

use std::cell::RefCell;
use std::rc::Rc;

use regex_lite::{Captures, Regex};

use super::check_string_size;
use crate::ActionError;

/// How many compiled expressions are kept, as programs use the same few over and over.
const CACHED: usize = 16;

thread_local! {
    static RECENT: RefCell<Vec<Rc<Regex>>> = const { RefCell::new(Vec::new()) };
}

/// Whether all of `text` matches `regex`.
pub(crate) fn full_match(regex: &str, text: &str) -> Result<bool, ActionError> {
    Ok(compile(&format!("^(?:{regex})$"))?.is_match(text))
}

/// Replaces each match. In `replacement`, `$1` is a group and a backslash quotes what follows.
pub(super) fn replace_all(
    text: &str,
    regex: &str,
    replacement: &str,
) -> Result<String, ActionError> {
    let is_special = |letter| r"\.^$|?*+()[]{}".contains(letter);
    if !regex.contains(is_special) && !replacement.contains(['$', '\\']) {
        if replacement.len() > regex.len() {
            check_string_size(text.matches(regex).count().saturating_mul(replacement.len()))?;
        }
        return Ok(text.replace(regex, replacement));
    }
    let mut replaced = String::new();
    let mut copied = 0;
    for groups in compile(regex)?.captures_iter(text) {
        let whole = groups.get(0).expect("group 0 is the match").range();
        replaced += &text[copied..whole.start];
        expand(replacement, &groups, &mut replaced)?;
        copied = whole.end;
    }
    Ok(replaced + &text[copied..])
}

fn expand(replacement: &str, groups: &Captures<'_>, out: &mut String) -> Result<(), ActionError> {
    let mut letters = replacement.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => out.extend(letters.next()),
            '$' => {
                let number =
                    letters.next().and_then(|digit| digit.to_digit(10)).map(|n| n as usize);
                let number = number.filter(|&number| number < groups.len()).ok_or_else(|| {
                    ActionError::wrong_arguments("`$` in a replacement needs the number of a group")
                })?;
                *out += groups.get(number).map_or("", |group| group.as_str());
            }
            _ => out.push(letter),
        }
        check_string_size(out.len())?;
    }
    Ok(())
}

fn compile(regex: &str) -> Result<Rc<Regex>, ActionError> {
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.iter().find(|known| known.as_str() == regex) {
            return Ok(Rc::clone(known));
        }
        let compiled = Regex::new(regex).map(Rc::new).map_err(|cause| {
            ActionError::wrong_arguments(format!(
                "`{regex:.200}` is no regular expression: {cause}"
            ))
        })?;
        recent.truncate(CACHED - 1);
        recent.insert(0, Rc::clone(&compiled));
        Ok(compiled)
    })
}
