//! A program made of several sources, with its `#include`s resolved.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use diagnostic::{Diagnostic, Diagnostics, Source, Span};

use crate::engine::BARRED_WORDS;
use crate::protocol::{Constants, Grounding, Load};
use crate::tokens::{Kind, Token, is_name, tokens};
use crate::{Term, lparse};

const MAX_FILES: usize = 256;
const MAX_ERRORS: usize = 20;

/// What an `#include` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Include<'a> {
    /// `#include <name>.`
    Library(&'a str),
    /// `#include "path".`
    File(&'a str),
}

/// Finds what a source includes, or says why not. Sources with one name are included once.
pub type Resolver<'a> = dyn FnMut(&Source, Include<'_>) -> Result<Source, Diagnostic> + 'a;

/// An answer set program that names no file, ready for a [`Solver`](crate::Solver).
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) parts: Vec<Part>,
    /// How situations reach it.
    pub grounding: Grounding,
    /// Values that replace those of its `#const`s.
    pub constants: Constants,
    /// Predicates, by name and arity, whose ground atoms [`Solver::load`](crate::Solver::load)
    /// should list.
    pub list: Vec<(String, u32)>,
    declared: BTreeMap<String, String>,
    words: BTreeSet<String>,
    heads: BTreeSet<String>,
    externals: BTreeSet<String>,
}

/// A source, and its text with what clingo must not see blanked out. Places in both agree.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub source: Source,
    pub text: String,
}

impl Program {
    /// Adds a source and all that it includes. Of two `#const`s with one name the one that is
    /// added first counts, so a file overrides what it includes.
    ///
    /// # Errors
    /// For a script, lparse's syntax, an unfinished file, or an include that `resolve` refuses.
    pub fn add(&mut self, source: Source, resolve: &mut Resolver<'_>) -> Result<(), Diagnostics> {
        let mut errors = Vec::new();
        let mut waiting = std::collections::VecDeque::from([source]);
        while let Some(source) = waiting.pop_front() {
            if self.sources().any(|known| known.name() == source.name()) {
                continue;
            }
            if self.parts.len() == MAX_FILES {
                errors.push(Diagnostic::error(format!(
                    "a program is made of at most {MAX_FILES} files"
                )));
                break;
            }
            let mut reading =
                Reading { source: &source, text: source.text().into(), errors: &mut errors };
            for statement in reading.statements() {
                self.note(&statement, &mut reading);
                waiting.extend(reading.include(&statement, resolve));
            }
            let text = reading.text;
            self.parts.push(Part { source, text });
        }
        if errors.is_empty() { Ok(()) } else { Err(Diagnostics(errors)) }
    }

    /// Adds generated facts or rules, which are taken as they are.
    pub fn add_text(&mut self, name: &str, text: impl Into<String>) {
        let source = Source::new(name, text);
        self.parts.push(Part { text: source.text().into(), source });
    }

    /// The sources, in the order in which they were added.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.parts.iter().map(|part| &part.source)
    }

    /// Whether a name or directive occurs in a source that [`Program::add`] took.
    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The source and offset at which a name first stands, outside comments.
    pub fn find(&self, word: &str) -> Option<(&Source, usize)> {
        self.sources().find_map(|source| {
            tokens(source.text())
                .find(|token| token.text == word)
                .map(|token| (source, token.range.start))
        })
    }

    /// Whether a fact or rule starts with this predicate.
    pub fn defines(&self, name: &str) -> bool {
        self.heads.contains(name)
    }

    /// Whether an `#external` declares atoms of this predicate.
    pub fn has_external(&self, name: &str) -> bool {
        self.externals.contains(name)
    }

    /// The names of the `#const`s.
    pub fn constant_names(&self) -> impl Iterator<Item = &str> {
        self.declared.keys().map(String::as_str)
    }

    /// The value that a `#const` will have, as it is written.
    pub fn constant(&self, name: &str) -> Option<&str> {
        self.constants.get(name).or(self.declared.get(name)).map(String::as_str)
    }

    /// The program as one file for any solver of clingo's language, with `atoms` as facts.
    pub fn stand_alone(&self, atoms: &[String]) -> String {
        let mut text = String::new();
        for (name, value) in &self.constants {
            text += &format!("#const {name} = {value}. [override]\n");
        }
        for part in &self.parts {
            let lines: Vec<_> = part.text.lines().map(str::trim_end).collect();
            text += &format!(
                "\n% ---- {} ----\n#program base.\n{}\n",
                part.source.name().escape_debug(),
                lines.join("\n")
            );
        }
        text += "\n% ---- the situation ----\n#program base.\n";
        text.extend(atoms.iter().map(|atom| format!("{atom}.\n")));
        text
    }

    pub(crate) fn load_request(&self, id: u32) -> Load {
        let texts: Vec<_> = self.parts.iter().map(|part| part.text.as_str()).collect();
        Load {
            id,
            text: texts.join("\n#program base.\n"),
            grounding: self.grounding,
            constants: self.constants.clone(),
            list: self.list.clone(),
        }
    }

    /// The source and bytes for a place in the text of [`Program::load_request`].
    pub(crate) fn locate(&self, mut line: usize, column: usize) -> Option<(&Source, usize)> {
        for Part { source, text } in &self.parts {
            let lines = text.split('\n').count();
            if line <= lines {
                let start = source.line_span(line).start as usize;
                return Some((source, (start + column.saturating_sub(1)).min(text.len())));
            }
            // One line stands between two parts.
            line = line.checked_sub(lines + 1).filter(|&line| line > 0)?;
        }
        None
    }

    pub(crate) fn head_names(&self) -> impl Iterator<Item = &str> {
        self.heads.iter().map(String::as_str)
    }

    fn note(&mut self, statement: &[Token<'_>], reading: &mut Reading<'_>) {
        for token in statement {
            let notable =
                token.kind == Kind::Directive || token.text == ":~" || is_name(token.text);
            if notable && !self.words.contains(token.text) {
                self.words.insert(token.text.into());
            }
        }
        match statement {
            [keyword, name, _, value @ .., end] if keyword.text == "#const" => {
                if self.declared.contains_key(name.text) {
                    reading.blank(keyword.range.start..end.range.end);
                } else {
                    let value = value.iter().map(|token| token.text).collect();
                    self.declared.insert(name.text.into(), value);
                }
            }
            [keyword, name, ..] if keyword.text == "#external" => {
                _ = self.externals.insert(name.text.into())
            }
            [head, ..] if is_name(head.text) => _ = self.heads.insert(head.text.into()),
            _ => {}
        }
    }
}

/// The work on one source.
struct Reading<'a> {
    source: &'a Source,
    text: String,
    errors: &'a mut Vec<Diagnostic>,
}

impl<'a> Reading<'a> {
    /// The statements without their comments, each with its full stop.
    fn statements(&mut self) -> Vec<Vec<Token<'a>>> {
        let (mut statements, mut current) = (Vec::new(), Vec::<Token<'a>>::new());
        for token in tokens(self.source.text()) {
            match (token.kind, token.text) {
                (Kind::Comment, _) => self.defuse(&token),
                (Kind::OpenComment, _) => {
                    self.fail(
                        token.range.start..token.range.start + 2,
                        "this comment is never closed",
                        "end it with `*%`",
                    );
                    return statements;
                }
                (_, "#script") => {
                    self.fail(
                        token.range,
                        "scripts are not allowed",
                        "compute the values with rules",
                    );
                    return statements;
                }
                // What stands in brackets after a full stop is a weight or a modifier.
                (_, "]") if current.first().is_some_and(|first| first.text == "[") => {
                    current.clear()
                }
                (_, ".") => {
                    current.push(token);
                    let old = lparse::old_statement(self.source, &current);
                    self.errors.extend(old.filter(|_| self.errors.len() < MAX_ERRORS));
                    statements.push(std::mem::take(&mut current));
                }
                _ => current.push(token),
            }
        }
        if let Some(last) = current.pop() {
            self.fail(last.range, "the last statement is not finished", "end it with a full stop");
        }
        statements
    }

    fn include(&mut self, statement: &[Token<'_>], resolve: &mut Resolver<'_>) -> Option<Source> {
        let keyword = statement.iter().find(|token| token.text == "#include")?;
        let whole = keyword.range.start..statement.last()?.range.end;
        let path = statement.get(1).and_then(|token| Term::parse(token.text));
        let include = match (statement, &path) {
            ([_, _, _], Some(Term::Text(path))) => Include::File(path),
            ([_, open, name, close, _], _) if open.text == "<" && close.text == ">" => {
                Include::Library(name.text)
            }
            _ => {
                let hint = "write `#include \"file.lp\".` or `#include <library>.`, and check the full stop before it";
                self.fail(keyword.range.clone(), "this `#include` is not well formed", hint);
                return None;
            }
        };
        self.blank(whole.clone());
        match resolve(self.source, include) {
            Ok(source) => return Some(source),
            Err(error) if self.errors.len() < MAX_ERRORS => {
                self.errors.push(error.at(self.source, whole.into()))
            }
            Err(_) => {}
        }
        None
    }

    /// The solver refuses some words even in a comment.
    fn defuse(&mut self, comment: &Token<'_>) {
        for (offset, _) in BARRED_WORDS.iter().flat_map(|word| comment.text.match_indices(word)) {
            let hash = comment.range.start + offset;
            self.blank(hash..hash + 1);
        }
    }

    fn blank(&mut self, range: Range<usize>) {
        let blanks: String = self.text[range.clone()]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect();
        self.text.replace_range(range, &blanks);
    }

    fn fail(&mut self, range: Range<usize>, message: &str, hint: &str) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(
                Diagnostic::error(message).at(self.source, Span::from(range)).with_hint(hint),
            );
        }
    }
}
