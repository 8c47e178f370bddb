//! Turns clingo's messages into diagnostics that point into the user's own files.

use diagnostic::{Diagnostic, Diagnostics, Source, Span};

use crate::{Program, lparse};

/// One line of a message, such as `<block>:3:5-9: error: syntax error`.
struct Line<'a> {
    place: Option<(&'a Source, Span)>,
    level: &'a str,
    text: &'a str,
}

/// The errors among the messages of a refused request.
pub(crate) fn errors(program: &Program, messages: &[String]) -> Diagnostics {
    let mut errors = diagnostics(program, messages);
    errors.retain(Diagnostic::is_error);
    // "parsing failed" adds nothing to an error that has a place.
    if errors.iter().any(|error| error.location().is_some()) {
        errors.retain(|error| error.location().is_some());
    }
    errors
}

pub(crate) fn diagnostics(program: &Program, messages: &[String]) -> Diagnostics {
    let mut all: Vec<Diagnostic> = Vec::new();
    for diagnostic in messages.iter().filter_map(|message| diagnostic(program, message)) {
        // clingo reports each byte of an accented letter, and each instance of a bad rule.
        let line =
            |d: &Diagnostic| d.location().map(|at| (at.source.clone(), at.source.line(at.span)));
        let repeats = |known: &Diagnostic| {
            line(known) == line(&diagnostic)
                && (known.message == diagnostic.message
                    || line(known).is_some() && known.is_error())
        };
        if !all.iter().any(repeats) {
            all.push(diagnostic);
        }
    }
    Diagnostics(all)
}

fn diagnostic(program: &Program, message: &str) -> Option<Diagnostic> {
    let mut lines = message.lines().map(|line| parse_line(program, line));
    let first = lines.next()?;
    let (notes, details): (Vec<_>, Vec<_>) = lines.partition(|line| line.place.is_some());
    let detail = details.first().map_or("", |line| line.text.trim());
    let title = first.text.trim_end_matches(':');
    let mut diagnostic = match title {
        "atom does not occur in any rule head" => undefined(program, detail),
        "unsafe variables in" => Diagnostic::error(
            "this rule has a variable that nothing gives a value",
        )
        .with_hint("each variable must occur in a positive atom of the body, such as `area(A)`"),
        _ if title.starts_with("lexer error") => Diagnostic::error(
            "this is not part of clingo's language",
        )
        .with_hint("names are made of ASCII letters, digits and `_`, and comments start with `%`"),
        _ => {
            let text = if detail.is_empty() { title.into() } else { format!("{title}: {detail}") };
            if matches!(first.level, "info" | "warning") {
                Diagnostic::warning(text)
            } else {
                Diagnostic::error(text)
            }
        }
    };
    if let Some((source, span)) = first.place {
        diagnostic = diagnostic.at(source, span);
    }
    for note in notes {
        let (source, span) = note.place?;
        diagnostic = diagnostic.with_label(source, span, note.text);
    }
    Some(diagnostic)
}

fn undefined(program: &Program, atom: &str) -> Diagnostic {
    let name = atom.split('(').next().unwrap_or(atom);
    if let Some(hint) = lparse::old_function(name) {
        return Diagnostic::error(format!("clingo has no built-in `{name}`")).with_hint(hint);
    }
    let warning = Diagnostic::warning(format!("no fact or rule can make `{atom}` true"));
    if program.defines(name) {
        warning.with_hint(format!("`{name}` has another number of arguments elsewhere"))
    } else {
        warning.suggesting(name, program.head_names())
    }
}

fn parse_line<'a>(program: &'a Program, line: &'a str) -> Line<'a> {
    let located = || {
        let (place, rest) = line.strip_prefix("<block>:")?.split_once(": ")?;
        let (level, text) = rest.split_once(": ")?;
        Some(Line { place: parse_place(program, place), level, text })
    };
    located().unwrap_or_else(|| match line.split_once(": ") {
        Some((level @ ("info" | "warning"), text)) => Line { place: None, level, text },
        _ => Line { place: None, level: "", text: line },
    })
}

/// Reads `LINE:COLUMN`, `LINE:COLUMN-COLUMN` or `LINE:COLUMN-LINE:COLUMN`. Columns count bytes.
fn parse_place<'a>(program: &'a Program, place: &str) -> Option<(&'a Source, Span)> {
    let (start, end) = place.split_once('-').unwrap_or((place, place));
    let (line, column) = start.split_once(':')?;
    let (end_line, end_column) = end.split_once(':').unwrap_or((line, end));
    let (source, start) = program.locate(line.parse().ok()?, column.parse().ok()?)?;
    let end = program.locate(end_line.parse().ok()?, end_column.parse().ok()?);
    let end = end.filter(|(other, _)| *other == source).map_or(start, |(_, end)| end);
    Some((source, Span::new(start, end.max(start))))
}
