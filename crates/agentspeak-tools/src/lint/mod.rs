//! Warnings about programs that load, but are unlikely to do what their authors mean.
//!
//! A lint speaks only when it has evidence. Where a name could come from a place that cannot be
//! seen (an unknown environment, another agent, a file that includes this one), it is reported
//! only if it is a near miss of a known name.

mod hidden;
mod index;
mod names;
mod unbound;
mod variables;
mod walk;

use std::ops::RangeInclusive;

use agentspeak_syntax::Program;
use agentspeak_syntax::ast::Clause;
use diagnostic::{Diagnostic, Diagnostics, Source};
use index::Index;

/// The number of warnings after which a lint looks no further.
pub const MAX_WARNINGS: usize = 100;

/// A name that the platform gives to programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// What it names.
    pub kind: WordKind,
    /// Such as `health` or `.print`. One that ends in `*` stands for all that start so.
    pub name: String,
    /// How many arguments it may have.
    pub arity: RangeInclusive<usize>,
}

/// What a [`Word`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// A belief or event that the environment supplies.
    Percept,
    /// An action on the environment.
    Action,
    /// An internal action or function.
    Internal,
}

impl Word {
    /// A word with a fixed number of arguments.
    pub fn new(kind: WordKind, name: impl Into<String>, arity: usize) -> Self {
        Self { kind, name: name.into(), arity: arity..=arity }
    }
}

/// What is known of the world in which a program will run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting<'a> {
    /// The internal actions and functions, and the environment's percepts and actions.
    pub words: &'a [Word],
    /// Whether the environment is surely the one that `words` describes. If not, it is taken to
    /// be that one only if the program's names say so.
    pub environment_is_certain: bool,
    /// The programs of the other agents in its system.
    pub peers: &'a [&'a Program],
    /// Whether clauses are missing because of errors, so that no name can be called undefined.
    pub is_incomplete: bool,
}

/// The warnings about `program`, in order of file and line.
pub fn lint(program: &Program, setting: Setting<'_>) -> Diagnostics {
    let index = Index::new(program, setting);
    let mut warnings = names::check(&index);
    warnings.extend(variables::check(&index));
    warnings.extend(hidden::check(&index));
    warnings.sort_by(|a, b| place(a).cmp(&place(b)));
    warnings.dedup();
    warnings.into()
}

fn place(warning: &Diagnostic) -> Option<(&str, u32)> {
    warning.location().map(|location| (location.source.name(), location.span.start))
}

/// The clauses that the user wrote, rather than a goal pattern or a built-in file.
fn written_clauses(program: &Program) -> impl Iterator<Item = &(Source, Clause)> {
    program.clauses.iter().filter(|(source, _)| is_written(source))
}

fn is_written(source: &Source) -> bool {
    !source.name().starts_with(['<', '$'])
}
