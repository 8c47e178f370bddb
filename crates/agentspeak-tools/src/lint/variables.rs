//! Variables that are unbound where they need a value, or are used only once.

use std::collections::BTreeMap;

use agentspeak_syntax::ast::Clause;
use diagnostic::{Diagnostic, Source, closest, is_slip};

use super::index::Index;
use super::walk::{Node, Occurrence, walk_clause};
use super::{MAX_WARNINGS, unbound, written_clauses};

/// In a file with more lone variables than this, naming unused arguments is the author's style.
const MOST_ACCIDENTAL_LONERS: usize = 3;

/// How many unbound variables of one clause are marked.
const MOST_MARKED: usize = 8;

/// A clause's variables, each with its first occurrence and the number of its occurrences.
type Census<'a> = BTreeMap<&'a str, (Occurrence<'a>, usize)>;

pub(super) fn check(index: &Index<'_>) -> Vec<Diagnostic> {
    let customs = argument_names(index);
    let mut warnings = Vec::new();
    let mut harmless: BTreeMap<&str, Vec<Option<Diagnostic>>> = BTreeMap::new();
    for (source, clause) in written_clauses(index.program) {
        // A belief or goal with a variable is a pattern, and needs it only once.
        if matches!(clause, Clause::Belief(_) | Clause::Goal(_)) {
            continue;
        }
        let mut census = census(clause);
        let mut unbound = unbound::find(clause, index.knows_environment);
        unbound.truncate(MOST_MARKED);
        if let [first, others @ ..] = &unbound[..] {
            let mark = |warning: Diagnostic, other: &unbound::Unbound<'_>| {
                warning.with_label(source, other.span, "nor has this")
            };
            warnings.push(others.iter().fold(unbound_warning(source, first, &census), mark));
        }
        for unbound in unbound {
            // One warning covers both halves of a misspelling.
            if let Some(meant) = meant_variable(unbound.name, &census) {
                census.entry(meant).and_modify(|(_, count)| *count += 1);
            }
            census.remove(unbound.name);
        }
        let mut explained = Vec::new();
        for (lone, _) in census.values().filter(|(_, count)| *count == 1).take(MAX_WARNINGS) {
            let name = lone.name;
            let is_customary =
                custom(lone).is_some_and(|custom| customs[&custom] > 1 || custom.0 == ".range");
            let warning =
                Diagnostic::warning(format!("`{name}` is used only once")).at(source, lone.span);
            match meant_variable(name, &census)
                .filter(|meant| !is_customary && is_slip(name, meant))
            {
                _ if explained.contains(&name) => {}
                Some(meant) => {
                    explained.push(meant);
                    warnings.push(warning.with_hint(format!("is it the same as `{meant}`?")));
                }
                None => {
                    let hint = format!("if its value does not matter, write `_` or `_{name}`");
                    let warning = (!is_customary).then(|| warning.with_hint(hint));
                    harmless.entry(source.name()).or_default().push(warning);
                }
            }
        }
        if warnings.len() >= MAX_WARNINGS {
            break;
        }
    }
    let accidental = harmless.into_values().filter(|lone| lone.len() <= MOST_ACCIDENTAL_LONERS);
    // An unknown action may need a variable just to put its result in.
    if index.knows_environment && !index.setting.is_incomplete {
        warnings.extend(accidental.flatten().flatten());
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

fn unbound_warning(
    source: &Source,
    unbound: &unbound::Unbound<'_>,
    census: &Census<'_>,
) -> Diagnostic {
    let name = unbound.name;
    let warning =
        Diagnostic::warning(format!("`{name}` has no value here")).at(source, unbound.span);
    match (census.get(name), meant_variable(name, census)) {
        (Some((first, _)), _) if first.span.end <= unbound.span.start => warning
            .with_label(source, first.span, "what it gets here does not reach that far")
            .with_note("`for`, `while`, `not`, `.findall` and `.count` undo their bindings, and branches share none"),
        (_, Some(meant)) => warning.with_hint(format!("did you mean `{meant}`?")),
        (Some((_, 2..)), None) => warning.with_hint("give it a value first: steps and conditions run in order"),
        _ => warning.with_note("it is used only once; a name that starts with a capital is a variable"),
    }
}

/// The variable of the same clause that `name` looks like a misspelling of.
fn meant_variable<'a>(name: &str, census: &Census<'a>) -> Option<&'a str> {
    let others = census.keys().copied().filter(|other| !are_siblings(name, other));
    closest(name, others)
}

/// Whether two names differ on purpose, as `PosX` and `PosY`, `Item` and `Items` or `Dir2` do.
fn are_siblings(a: &str, b: &str) -> bool {
    let stem = |name: &str| {
        let plain = name.trim_end_matches('s').chars().filter(|c| c.is_ascii_lowercase());
        plain.collect::<String>()
    };
    !a.eq_ignore_ascii_case(b) && stem(a) == stem(b)
}

fn census(clause: &Clause) -> Census<'_> {
    let mut census = Census::new();
    let mut interpolated = Vec::new();
    walk_clause(clause, |node| match node {
        Node::Variable(occurrence) if !occurrence.name.starts_with('_') => {
            census.entry(occurrence.name).or_insert((occurrence, 0)).1 += 1;
        }
        // As in `.puts("#{X}")`.
        Node::Text(text) if text.contains("#{") => interpolated.push(text),
        _ => {}
    });
    for word in
        interpolated.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
    {
        if let Some((_, count)) = census.get_mut(word) {
            *count += 1;
        }
    }
    census
}

/// A functor, one of its argument positions, and a variable's name.
type Custom<'a> = (&'a str, usize, &'a str);

fn custom<'a>(occurrence: &Occurrence<'a>) -> Option<Custom<'a>> {
    let (literal, position) = occurrence.argument_of?;
    Some((literal.name()?, position, occurrence.name))
}

/// How often each argument goes by each name. A name that recurs documents the argument.
fn argument_names<'a>(index: &Index<'a>) -> BTreeMap<Custom<'a>, usize> {
    let mut counts = BTreeMap::new();
    for (_, clause) in &index.program.clauses {
        walk_clause(clause, |node| {
            if let Node::Variable(occurrence) = node
                && let Some(custom) = custom(&occurrence)
            {
                *counts.entry(custom).or_default() += 1;
            }
        });
    }
    counts
}
