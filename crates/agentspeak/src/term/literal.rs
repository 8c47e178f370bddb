//! Making literals, and changing their annotations.

use std::rc::Rc;

use super::{Arguments, Functor, Items, Kind, Structure, Term};
use crate::Symbol;

thread_local! {
    // Nearly every belief and goal has one of these lists, so all share them.
    static FROM_SELF: Term = Term::list([Term::source(Symbol::SELF)]);
    static FROM_PERCEPT: Term = Term::list([Term::source(Symbol::PERCEPT)]);
}

impl Term {
    /// `name(arguments)`, or an atom if there are none.
    #[inline]
    pub fn literal(name: impl Into<Symbol>, arguments: impl IntoIterator<Item = Term>) -> Self {
        Self::with_functor(Functor::new(name, 0), arguments)
    }

    /// A literal with the name, namespace and sign of `functor`.
    #[inline]
    pub fn with_functor(functor: Functor, arguments: impl IntoIterator<Item = Term>) -> Self {
        let arguments = Arguments::from_iter(arguments);
        Structure::new(Kind::Literal, functor, arguments, Self::Nil, None).into_term()
    }

    /// The annotation `source(name)`.
    pub fn source(name: impl Into<Term>) -> Self {
        Self::literal(Symbol::SOURCE, [name.into()])
    }

    /// The string by which programs know a file.
    pub(crate) fn url(source: &diagnostic::Source) -> Self {
        Self::string(["file:", source.name()].concat())
    }

    /// The list `[source(self)]`.
    #[inline]
    pub(crate) fn own_source() -> Self {
        FROM_SELF.with(Self::clone)
    }

    /// The list `[source(percept)]`.
    pub(crate) fn percept_source() -> Self {
        FROM_PERCEPT.with(Self::clone)
    }

    /// Whether it is an atom, or a structure that could be a belief, goal or action.
    #[inline]
    pub fn is_literal(&self) -> bool {
        self.kind() == Some(Kind::Literal)
    }

    /// Whether it is `source(_)`.
    #[inline]
    pub fn is_source(&self) -> bool {
        self.functor() == Some(Functor::new(Symbol::SOURCE, 1))
    }

    /// Its annotations, in term order.
    #[inline]
    pub fn annotations(&self) -> Items<'_> {
        self.annotation_list().items()
    }

    /// Its first annotation with this name.
    #[inline]
    pub fn annotation(&self, name: Symbol) -> Option<&Term> {
        self.annotations().find(|annotation| annotation.name() == Some(name))
    }

    #[inline]
    pub(crate) fn annotation_list(&self) -> &Term {
        self.as_structure().map_or(&Self::Nil, Structure::annotations)
    }

    /// This literal with more annotations. Any other term stays as it is.
    pub fn annotated(self, more: impl IntoIterator<Item = Term>) -> Self {
        let (held, tail) = (self.annotations().len(), self.annotations().tail().clone());
        let mut all: Vec<_> = self.annotations().cloned().chain(more).collect();
        if all.len() != held + 1 {
            return self.with_annotation_list(Self::sorted_set(all, tail));
        }
        // A belief that many agents tell gains its sources one at a time.
        match all[..held].binary_search(&all[held]) {
            Ok(_) => return self,
            Err(place) => all[place..].rotate_right(1),
        }
        self.with_annotation_list(Self::list_with_tail(all, tail))
    }

    /// This literal with only these annotations. Any other term stays as it is.
    pub fn with_annotations(self, annotations: impl IntoIterator<Item = Term>) -> Self {
        self.with_annotation_list(Self::sorted_set(Vec::from_iter(annotations), Self::Nil))
    }

    /// This literal with only the annotations that `keep` accepts.
    pub fn retain_annotations(self, mut keep: impl FnMut(&Term) -> bool) -> Self {
        let kept = self.annotations().filter(|annotation| keep(annotation)).cloned().collect();
        self.with_annotation_list(kept)
    }

    /// This literal, or each one in this list, as told by `sender`: earlier sources nest on the
    /// new one.
    pub fn with_nested_source(self, sender: &Term) -> Self {
        if self.is_list() {
            return self.items().map(|item| item.clone().with_nested_source(sender)).collect();
        }
        let (earlier, mut others): (Vec<_>, Vec<_>) =
            self.annotations().cloned().partition(Self::is_source);
        others.push(Self::source(sender.clone()).with_annotations(earlier));
        self.with_annotations(others)
    }

    /// This literal with `source(self)`, unless it has a source.
    #[inline]
    pub(crate) fn with_default_source(self) -> Self {
        match self.annotation_list() {
            Self::Nil => self.with_annotation_list(Self::own_source()),
            _ if self.annotations().any(Self::is_source) => self,
            _ => self.annotated([Self::source(Symbol::SELF)]),
        }
    }

    pub(crate) fn sorted_set(mut items: Vec<Term>, tail: Term) -> Self {
        items.sort();
        items.dedup();
        Self::list_with_tail(items, tail)
    }

    /// The list must be in order already.
    pub(crate) fn with_annotation_list(self, list: Term) -> Self {
        match self {
            Self::Atom(name) => {
                Structure::new(Kind::Literal, Functor::new(name, 0), Arguments::new(), list, None)
                    .into_term()
            }
            Self::Structure(mut structure)
                if matches!(structure.kind, Kind::Literal | Kind::Decorated) =>
            {
                match Rc::get_mut(&mut structure) {
                    Some(unshared) if !unshared.arguments().is_empty() => {
                        // Counted like a copy, so that steps do not depend on who holds the term.
                        crate::memory::note_allocation(
                            size_of::<Structure>() + size_of_val(unshared.arguments()),
                        );
                        unshared.set_annotations(list);
                        Self::Structure(structure)
                    }
                    _ => {
                        let arguments = structure.arguments().into();
                        Structure::new(structure.kind, structure.functor, arguments, list, None)
                            .into_term()
                    }
                }
            }
            other => other,
        }
    }

    /// This literal under another name, namespace or sign.
    pub(crate) fn renamed(&self, functor: Functor) -> Self {
        if self.functor() == Some(functor) {
            return self.clone();
        }
        let (arguments, annotations) = (self.arguments().into(), self.annotation_list().clone());
        Structure::new(Kind::Literal, functor, arguments, annotations, None).into_term()
    }
}
