//! `expires(B)`: adding `B` removes every belief so annotated (Rusnák 2015, section 6.0.3).

use agentspeak::{Functor, Revision, Term};

use super::names::symbol;

/// What one agent's beliefs may be waiting for. Any other addition costs no search.
pub(super) struct Expiry {
    awaited: Vec<Functor>,
}

impl Default for Expiry {
    fn default() -> Expiry {
        Expiry { awaited: vec![Functor::new("clearpath", 0)] }
    }
}

impl Expiry {
    /// Takes note of a belief's `expires` annotations.
    pub fn note(&mut self, belief: &Term) {
        for functor in triggers(belief).filter_map(Term::functor) {
            if !self.awaited.contains(&functor) {
                self.awaited.push(functor);
            }
        }
    }

    pub fn revise(&mut self, revision: &mut Revision) {
        let added = revision.added();
        self.note(added);
        if added.functor().is_some_and(|functor| self.awaited.contains(&functor)) {
            let has_expired =
                |belief: &Term| triggers(belief).any(|trigger| covers(trigger, added));
            for belief in revision.beliefs() {
                revision.charge(1);
                if has_expired(belief) {
                    revision.remove(belief.clone());
                }
            }
        }
    }
}

fn triggers(belief: &Term) -> impl Iterator<Item = &Term> {
    belief.annotations().filter_map(|annotation| match annotation.arguments() {
        [trigger] if annotation.name() == Some(symbol!("expires")) => Some(trigger),
        _ => None,
    })
}

/// Whether `term` is an instance of `pattern`, annotations aside.
fn covers(pattern: &Term, term: &Term) -> bool {
    match pattern.functor() {
        Some(functor) => {
            term.functor() == Some(functor)
                && pattern
                    .arguments()
                    .iter()
                    .zip(term.arguments())
                    .all(|(part, other)| covers(part, other))
        }
        None => pattern.is_variable() || pattern == term,
    }
}
