//! The names that a program uses, so that a host can skip the percepts that it cannot notice.

use rustc_hash::FxHashSet;

use super::{Clauses, Knowledge};
use crate::code::Op;
use crate::library::Library;
use crate::term::Kind;
use crate::{Functor, Symbol, Term};

/// Actions through which a program can come to see a belief that its text does not name.
const WIDENING_ACTIONS: [&str; 7] = [
    ".add_plan",
    ".include",
    ".term2string",
    ".save_agent",
    ".clone",
    ".create_agent",
    ".namespace",
];

#[derive(Default)]
pub(super) struct Vocabulary {
    /// Without their namespaces.
    pub functors: FxHashSet<Functor>,
    /// Whether a variable, or text read at run time, could stand for any belief.
    pub is_open: bool,
}

impl Vocabulary {
    pub fn of(library: &Library, clauses: &Clauses) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.read_library(library);
        clauses.goals.iter().for_each(|goal| vocabulary.read(goal));
        for known in &clauses.knowledge {
            match known {
                Knowledge::Fact(fact) => vocabulary.read(fact),
                Knowledge::Rule(rule) => {
                    vocabulary.read(&rule.term);
                    vocabulary.read_ops(&rule.code.ops);
                }
            }
        }
        vocabulary
    }

    fn read_library(&mut self, library: &Library) {
        for plan in library.own_plans() {
            self.read(&plan.term);
            self.read_ops(&plan.code.ops);
            self.is_open |= plan.kind.is_belief_change() && is_nameless(&plan.head.literal);
            if let Some(scope) = &plan.scope {
                self.read_library(&scope.plans);
            }
        }
    }

    /// Covers goal conditions too, which are no part of a plan's term.
    fn read_ops(&mut self, ops: &[Op]) {
        for op in ops {
            match op {
                Op::Query(literal) => self.read(literal),
                Op::Meta(formula) => self.is_open |= is_nameless(formula),
                _ => {}
            }
        }
    }

    fn read(&mut self, term: &Term) {
        term.walk(&mut |part| {
            let Some(functor) = part.functor() else { return true };
            self.functors.insert(functor.in_namespace(Symbol::DEFAULT));
            let name = functor.name().as_str();
            let takes_belief = matches!(name, ".belief" | ".abolish" | ".wait" | "-" | "--" | "+")
                && !matches!(part.kind(), Some(Kind::Arithmetic(_) | Kind::Negate));
            let names_none =
                |first: &Term| is_nameless(first) && (name != ".wait" || !first.is_variable());
            self.is_open |= WIDENING_ACTIONS.contains(&name)
                || functor.name() == Symbol::DECOMPOSE
                || (takes_belief && part.arguments().first().is_some_and(names_none));
            true
        });
    }
}

fn is_nameless(literal: &Term) -> bool {
    literal.is_variable()
        || (literal.kind() == Some(Kind::Decorated) && literal.arguments()[1].is_variable())
}
