//! The words that bots' programs can use, beyond AgentSpeak's own.

use agentspeak::Functor;

use super::{actions, actor, percepts, raw};

/// What a [`Word`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// A belief or event that the world supplies.
    Percept,
    /// An action on the world.
    Action,
    /// An internal action.
    Query,
}

/// A percept, action or internal action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// What it names.
    pub kind: WordKind,
    /// How it is written, with a variable for each argument: `picked(Type,Amount)`. A name that
    /// ends in `*` stands for all that begin so.
    pub signature: &'static str,
    /// What it means, in Markdown.
    pub meaning: &'static str,
}

impl Word {
    /// A percept.
    pub const fn percept(signature: &'static str, meaning: &'static str) -> Word {
        Word { kind: WordKind::Percept, signature, meaning }
    }

    /// An action on the world.
    pub const fn action(signature: &'static str, meaning: &'static str) -> Word {
        Word { kind: WordKind::Action, signature, meaning }
    }

    /// An internal action.
    pub const fn query(signature: &'static str, meaning: &'static str) -> Word {
        Word { kind: WordKind::Query, signature, meaning }
    }

    /// Its name, such as `picked` or `ias.distance`.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// How many arguments it has.
    pub fn arity(&self) -> usize {
        self.signature.matches(['(', ',']).count()
    }

    pub(super) fn functor(&self) -> Functor {
        Functor::new(self.name(), self.arity())
    }
}

/// Every built-in word, in the order of the manual.
pub fn vocabulary() -> Vec<Word> {
    let percepts = percepts::STANDING.iter().chain(percepts::MOMENTARY).map(|entry| entry.0);
    let calls = actor::all_entries().map(|entry| entry.0);
    percepts.chain([actions::PATH]).chain(raw::PERCEPTS).chain(calls).collect()
}
