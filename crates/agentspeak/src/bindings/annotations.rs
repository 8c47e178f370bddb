//! Matching one set of annotations within another.

use smallvec::SmallVec;

use super::{Base, Bindings};
use crate::Term;

/// In place of an index: the wanted annotation went into the tail of the held ones.
const ABSORBED: usize = usize::MAX;

type Terms<'a> = SmallVec<[&'a Term; 8]>;

/// A search for a distinct annotation to go with each wanted one.
struct Search<'a> {
    wanted: Terms<'a>,
    wanted_tail: &'a Term,
    base: Base,
    held: Terms<'a>,
    /// A free variable here takes the wanted ones that are not held.
    held_tail: &'a Term,
    taken: SmallVec<[usize; 8]>,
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
            || self.match_annotations((wanted, left.1), (held, right.1), 0, depth)
    }

    /// Matches the list `wanted` within the list `held`, passing over the first `skip` ways to.
    pub fn match_annotations(
        &mut self,
        wanted: (&Term, Base),
        held: (&Term, Base),
        skip: u32,
        depth: u32,
    ) -> bool {
        if let (Term::List(first, 0), Term::List(second, 0)) = (wanted.0, held.0)
            && std::rc::Rc::ptr_eq(first, second)
            && wanted.0.is_ground()
        {
            return skip == 0;
        }
        let held = self.resolve_at(held.0, held.1, depth);
        let (wanted, base) = match wanted.0.items().tail() {
            Term::Nil => (wanted.0.clone(), wanted.1),
            _ => (self.resolve_at(wanted.0, wanted.1, depth), 0),
        };
        let mut search = Search {
            wanted: wanted.items().collect(),
            wanted_tail: wanted.items().tail(),
            base,
            held: held.items().collect(),
            held_tail: held.items().tail(),
            taken: SmallVec::new(),
            skip,
        };
        self.may_visit(search.held.len(), depth) && self.search(&mut search, depth + 1)
    }

    fn search(&mut self, search: &mut Search<'_>, depth: u32) -> bool {
        let done = search.taken.len();
        let Some(&wanted) = search.wanted.get(done) else {
            if search.skip > 0 {
                search.skip -= 1;
                return false;
            }
            let absorbed =
                search.wanted.iter().zip(&search.taken).filter(|(_, taken)| **taken == ABSORBED);
            let absorbed: Term =
                absorbed.map(|(wanted, _)| self.build(wanted, search.base)).collect();
            if absorbed != Term::Nil && !self.unify_at((search.held_tail, 0), (&absorbed, 0), depth)
            {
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
            let previous = search.wanted[done - 1];
            previous.functor() == wanted.functor()
                && [previous, wanted]
                    .iter()
                    .all(|term| term.arguments().iter().all(Term::is_variable))
                && self.ground(wanted.arguments().first().unwrap_or(wanted), search.base).is_none()
        };
        let first = if is_like_previous { search.taken[done - 1].saturating_add(1) } else { 0 };
        for index in first..search.held.len() {
            if search.taken.contains(&index) || !self.may_visit(1, depth) {
                continue;
            }
            let mark = self.mark();
            search.taken.push(index);
            if self.unify_at((wanted, search.base), (search.held[index], 0), depth)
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
}
