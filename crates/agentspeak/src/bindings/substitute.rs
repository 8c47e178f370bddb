//! Applying bindings to a term.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Base, Bindings, Fault, Value};
use crate::term::{Arguments, Functor, Kind, Structure, Variable};
use crate::{Symbol, Term};

/// How far a substitution goes, and what becomes of free variables.
pub(super) trait Mode {
    /// Whether it also looks inside the values of variables.
    const DEEP: bool;

    fn free(&mut self, cell: u32) -> u32 {
        cell
    }
}

struct Shallow;

impl Mode for Shallow {
    const DEEP: bool = false;
}

struct Deep;

impl Mode for Deep {
    const DEEP: bool = true;
}

/// Gives the free cells from `from` up consecutive indexes from `to`.
pub(super) struct Renaming {
    from: u32,
    to: u32,
    seen: FxHashMap<u32, u32>,
}

impl Renaming {
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to, seen: FxHashMap::default() }
    }

    pub fn count(&self) -> u32 {
        self.seen.len() as u32
    }
}

impl Mode for Renaming {
    const DEEP: bool = true;

    fn free(&mut self, cell: u32) -> u32 {
        let next = self.to + self.count();
        if cell < self.from { cell } else { *self.seen.entry(cell).or_insert(next) }
    }
}

impl Bindings {
    /// The run-time term for a piece of code. It shares the values of variables as they are.
    #[inline(always)]
    pub fn build(&self, term: &Term, base: Base) -> Term {
        self.substitute(term, base, &mut Shallow, 0)
    }

    /// `term` with every binding applied and every expression evaluated that can be.
    #[inline]
    pub fn resolve(&self, term: &Term, base: Base) -> Term {
        self.substitute(term, base, &mut Deep, 0)
    }

    pub(super) fn resolve_at(&self, term: &Term, base: Base, depth: u32) -> Term {
        self.substitute(term, base, &mut Deep, depth)
    }

    /// `term` resolved, with its free variables numbered from 0.
    #[inline]
    pub fn detach(&self, term: &Term, base: Base) -> Term {
        self.rename(term, base, &mut Renaming::new(0, 0))
    }

    /// A detached term with new cells for its variables.
    #[inline]
    pub fn import(&mut self, term: &Term) -> Term {
        if term.is_ground() {
            return term.clone();
        }
        let base = self.allocate(term.variable_count());
        self.build(term, base)
    }

    #[inline]
    pub(super) fn rename(&self, term: &Term, base: Base, renaming: &mut Renaming) -> Term {
        self.substitute(term, base, renaming, 0)
    }

    #[inline(always)]
    fn substitute<M: Mode>(&self, term: &Term, base: Base, mode: &mut M, depth: u32) -> Term {
        match self.value(term, base) {
            Value::Bound(Term::Number(number), _) => Term::Number(*number),
            Value::Bound(value, _) if value.is_ground() => value.clone(),
            Value::Bound(value @ Term::Structure(sum), base @ 1..)
                if matches!(sum.kind, Kind::Arithmetic(_)) =>
            {
                match self.compute(sum, base, depth) {
                    Some(number) => Term::Number(number),
                    None => self.substitute_inside(value, base, mode, depth),
                }
            }
            Value::Bound(value, base) => self.substitute_inside(value, base, mode, depth),
            Value::Free(cell) => {
                let name = if let Term::Variable(variable) = term {
                    variable.name
                } else {
                    Symbol::ANONYMOUS
                };
                Term::Variable(Variable { index: mode.free(cell), name })
            }
        }
    }

    #[inline]
    fn substitute_all<M: Mode>(
        &self,
        terms: &[Term],
        base: Base,
        mode: &mut M,
        depth: u32,
    ) -> Arguments {
        let mut all = Arguments::with_capacity(terms.len());
        for term in terms {
            all.push(self.substitute(term, base, mode, depth));
        }
        all
    }

    fn substitute_inside<M: Mode>(
        &self,
        term: &Term,
        base: Base,
        mode: &mut M,
        depth: u32,
    ) -> Term {
        let is_pending = term.kind().is_some_and(Kind::is_pending);
        if is_pending && let Some(value) = self.evaluate(term, base, depth) {
            return value;
        }
        if !M::DEEP && base == 0 && term.kind() != Some(Kind::Decorated) {
            return term.clone();
        }
        if !self.may_visit(1 + term.arguments().len(), depth) {
            return Term::Nil;
        }
        self.checked(match term {
            Term::Structure(structure) => {
                self.substitute_structure(structure, base, mode, depth + 1)
            }
            _ => self.substitute_list(term, base, mode, depth + 1),
        })
    }

    fn substitute_list<M: Mode>(&self, list: &Term, base: Base, mode: &mut M, depth: u32) -> Term {
        let mut items = SmallVec::new();
        let (mut rest, mut base, mut cells_passed) = (list, base, 0);
        while let Term::List(chunk, start) = rest
            && !chunk.summary.ground
        {
            let part = &chunk.items()[*start as usize..];
            if !self.may_visit(part.len(), depth) {
                return Term::Nil;
            }
            for item in part {
                items.push(self.substitute(item, base, mode, depth));
            }
            rest = chunk.tail();
            if M::DEEP
                && rest.is_variable()
                && let Value::Bound(value, _) = self.value(rest, base)
            {
                (rest, base) = (value, 0);
                cells_passed += 1;
                if cells_passed > self.cells.len() {
                    self.raise(Fault::TooDeep);
                    return Term::Nil;
                }
            }
        }
        Term::chunk(items, self.substitute(rest, base, mode, depth))
    }

    fn substitute_structure<M: Mode>(
        &self,
        structure: &Structure,
        base: Base,
        mode: &mut M,
        depth: u32,
    ) -> Term {
        let mut arguments = self.substitute_all(structure.arguments(), base, mode, depth);
        let mut annotations = self.substitute(structure.annotations(), base, mode, depth);
        if !structure.annotations().is_ground() && annotations.items().len() > 1 {
            let tail = annotations.items().tail().clone();
            annotations = Term::sorted_set(annotations.items().cloned().collect(), tail);
        }
        match structure.kind {
            Kind::Decorated => {
                if let Some(literal) = decorate(structure.functor, &arguments, &annotations) {
                    return literal;
                }
            }
            Kind::Body { .. } => arguments = splice_bodies(arguments),
            _ => {}
        }
        let site = structure.site.clone();
        Structure::new(structure.kind, structure.functor, arguments, annotations, site).into_term()
    }
}

/// The literal that `NS::~X[a]` stands for, once both variables have values.
fn decorate(sign: Functor, parts: &[Term], annotations: &Term) -> Option<Term> {
    let [namespace, inner] = parts else { return None };
    if inner.is_variable() || inner.kind() == Some(Kind::Decorated) {
        return None;
    }
    let Some(mut functor) = inner.functor().filter(|_| inner.is_literal()) else {
        return Some(inner.clone());
    };
    if *namespace != Term::Nil {
        functor = functor.in_namespace(namespace.name()?);
    }
    let literal = inner.renamed(functor.negated(functor.is_negated() || sign.is_negated()));
    Some(match annotations {
        Term::Nil => literal,
        _ => {
            let all = literal.annotations().chain(annotations.items()).cloned().collect();
            literal.with_annotation_list(Term::sorted_set(all, annotations.items().tail().clone()))
        }
    })
}

/// Puts the steps of a body that a variable held in the place of that variable.
fn splice_bodies(steps: Arguments) -> Arguments {
    let mut spliced = Arguments::new();
    for step in steps {
        match step.arguments() {
            [body]
                if step.name() == Some(Symbol::NONE)
                    && matches!(body.kind(), Some(Kind::Body { .. })) =>
            {
                spliced.extend(body.arguments().iter().cloned());
            }
            _ => spliced.push(step),
        }
    }
    spliced
}
