//! Matching one set of annotations within another.

use smallvec::SmallVec;

use super::{Base, Bindings};
use crate::Term;

/// In place of an index: the wanted annotation went into the tail of the held ones.
const ABSORBED: usize = usize::MAX;

/// A search for a distinct annotation to go with each wanted one.
struct Search<'a> {
    wanted: &'a [Term],
    wanted_tail: &'a Term,
    base: Base,
    held: &'a [Term],
    /// A free variable here takes the wanted ones that are not held.
    held_tail: &'a Term,
    taken: SmallVec<usize, 8>,
    skip: u32,
}

impl Bindings {
    #[inline]
    pub(super) fn include_annotations(
        &mut self,
        left: (&Term, Base),
        right: (&Term, Base),
        depth: u32,
    ) -> bool {
        let (wanted, held) = (left.0.annotation_list(), right.0.annotation_list());
        matches!(wanted, Term::Nil)
            || self.match_annotations((wanted, left.1), (held, right.1), 0, depth).is_some()
    }

    /// Matches the list `wanted` within the list `held`. `from` is 0, or what an earlier match
    /// gave, to find the next way in which they match.
    pub fn match_annotations(
        &mut self,
        wanted: (&Term, Base),
        held: (&Term, Base),
        from: u32,
        depth: u32,
    ) -> Option<u32> {
        if let (Term::List(first, 0), Term::List(second, 0)) = (wanted.0, held.0)
            && std::rc::Rc::ptr_eq(first, second)
            && wanted.0.is_ground()
        {
            return (from == 0).then_some(1);
        }
        if !self.may_visit(held.0.items().len(), depth) {
            return None;
        }
        if let Term::List(only, 0) = wanted.0
            && let ([annotation], Term::Nil) = (only.items(), only.tail())
            && held.0.is_ground()
        {
            return self.find_annotation((annotation, wanted.1), held.0, from, depth + 1);
        }
        let held = self.resolve_at(held.0, held.1, depth);
        let (wanted, base) = match wanted.0.items().tail() {
            Term::Nil => (wanted.0.clone(), wanted.1),
            _ => (self.resolve_at(wanted.0, wanted.1, depth), 0),
        };
        let mut search = Search {
            wanted: &wanted.item_slice(),
            wanted_tail: wanted.items().tail(),
            base,
            held: &held.item_slice(),
            held_tail: held.items().tail(),
            taken: SmallVec::new(),
            skip: from,
        };
        self.search(&mut search, depth + 1).then_some(from + 1)
    }

    /// The usual case, in which `from` is an index and no way is gone over twice.
    fn find_annotation(
        &mut self,
        wanted: (&Term, Base),
        held: &Term,
        from: u32,
        depth: u32,
    ) -> Option<u32> {
        let mark = self.mark();
        let found = held.items().skip(from as usize).position(|held| {
            could_match(wanted.0, held)
                && (self.unify_at(wanted, (held, 0), depth) || {
                    self.undo(mark);
                    false
                })
        });
        found.map(|found| from + found as u32 + 1)
    }

    fn search(&mut self, search: &mut Search<'_>, depth: u32) -> bool {
        let done = search.taken.len();
        let Some(wanted) = search.wanted.get(done) else {
            if search.skip > 0 {
                search.skip -= 1;
                return false;
            }
            if search.taken.contains(&ABSORBED) && !self.absorb(search, depth) {
                return false;
            }
            let left_over = (0..search.held.len()).filter(|index| !search.taken.contains(index));
            return matches!(search.wanted_tail, Term::Nil) || {
                let left_over = left_over.map(|index| search.held[index].clone()).collect();
                self.unify_at((search.wanted_tail, search.base), (&left_over, 0), depth)
            };
        };
        // `p[w(A), w(B)]` finds each pair once, as in Jason.
        let is_like_previous = done > 0 && {
            let previous = &search.wanted[done - 1];
            previous.functor() == wanted.functor()
                && [previous, wanted]
                    .iter()
                    .all(|term| term.arguments().iter().all(Term::is_variable))
                && self.ground(wanted.arguments().first().unwrap_or(wanted), search.base).is_none()
        };
        let first = if is_like_previous { search.taken[done - 1].saturating_add(1) } else { 0 };
        for index in first..search.held.len() {
            let held = &search.held[index];
            if !could_match(wanted, held)
                || search.taken.contains(&index)
                || !self.may_visit(1, depth)
            {
                continue;
            }
            let mark = self.mark();
            search.taken.push(index);
            if self.unify_at((wanted, search.base), (held, 0), depth)
                && self.search(search, depth + 1)
            {
                return true;
            }
            search.taken.truncate(done);
            self.undo(mark);
        }
        search.held_tail.is_variable() && self.may_visit(1, depth) && {
            search.taken.push(ABSORBED);
            self.search(search, depth + 1)
        }
    }

    /// Binds the tail of the held annotations to the wanted ones that are not among them.
    fn absorb(&mut self, search: &Search<'_>, depth: u32) -> bool {
        let missing = search.wanted.iter().zip(&search.taken).filter(|pair| *pair.1 == ABSORBED);
        let missing = missing.map(|(wanted, _)| self.build(wanted, search.base)).collect();
        self.unify_at((search.held_tail, 0), (&missing, 0), depth)
    }
}

/// False only for two literals with different functors.
#[inline]
fn could_match(wanted: &Term, held: &Term) -> bool {
    wanted.functor() == held.functor() || !wanted.is_literal() || !held.is_literal()
}

/// Whether the annotations of a goal, which match those of a fact, might do so in another way.
pub(crate) fn may_match_again(goal: &Term, fact: &Term) -> bool {
    let has_choice = |wanted: &Term| {
        !wanted.is_ground()
            && fact.annotations().filter(|held| could_match(wanted, held)).nth(1).is_some()
    };
    goal.annotations().len() < fact.annotations().len()
        && *goal.annotations().tail() == Term::Nil
        && goal.annotations().any(has_choice)
}
