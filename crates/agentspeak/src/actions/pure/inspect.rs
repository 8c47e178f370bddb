//! Type tests, copies, annotations, and taking a term apart.

use crate::term::{CollectionKind, Kind};
use crate::{ActionResult, Call, Functor, Outcome, Symbol, Term, Trigger};

pub(super) fn is_atom(term: &Term) -> bool {
    let is_plain = term.arguments().is_empty() && term.annotations().len() == 0;
    term.is_literal()
        && is_plain
        && term.functor().is_some_and(|functor| !functor.is_negated())
        && !is_internal_action(term)
}

/// Arithmetic that still waits for a value counts too.
pub(super) fn is_number(term: &Term) -> bool {
    use Kind::{Arithmetic, Function, Math, Negate};
    term.as_number().is_some()
        || matches!(term.kind(), Some(Arithmetic(_) | Negate | Math(_) | Function))
}

pub(super) fn is_string(term: &Term) -> bool {
    term.as_str().is_some()
}

/// Formulas, triggers and plans count too.
pub(super) fn is_literal(term: &Term) -> bool {
    term.kind().is_some_and(|kind| kind != Kind::Decorated) && !is_number(term)
}

pub(super) fn is_structure(term: &Term) -> bool {
    term.is_list() || (is_literal(term) && !is_atom(term))
}

pub(super) fn is_internal_action(term: &Term) -> bool {
    term.is_literal() && term.name().is_some_and(Symbol::is_dotted)
}

pub(super) fn type_of(call: &mut Call<'_>) -> ActionResult {
    use CollectionKind::{Map, PriorityQueue, Queue, Set};
    let term = call.term(0)?;
    let collection = term.as_collection().map(|collection| collection.kind());
    let types = [
        ("number", is_number(term)),
        ("atom", is_atom(term)),
        ("literal", is_literal(term)),
        ("string", is_string(term)),
        ("list", term.is_list()),
        ("set", collection == Some(Set)),
        ("map", collection == Some(Map)),
        ("structure", is_structure(term)),
        ("rule", term.kind() == Some(Kind::Rule)),
        ("plan", matches!(term.kind(), Some(Kind::Body { .. }))),
        ("queue", matches!(collection, Some(Queue | PriorityQueue))),
        ("ground", term.is_ground() && term.kind() != Some(Kind::Rule)),
        ("free", term.is_variable() || term.kind() == Some(Kind::Decorated)),
    ];
    let mut names = types.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name);
    Ok(match call.term(1)? {
        Term::Atom(asked) => names.any(|name| name == asked.as_str()).into(),
        pattern => Outcome::each(pattern, names.map(Term::atom)),
    })
}

pub(super) fn term_to_string(call: &mut Call<'_>) -> ActionResult {
    let (term, string) = (call.term(0)?, call.term(1)?);
    if !term.is_variable() {
        call.argument(1, "a string", |string| {
            (string.is_variable() || is_string(string)).then_some(())
        })?;
        return call.answer(1, Term::string(term.to_string()));
    }
    let text = string.text();
    // As in Jason, text that is no term becomes one atom.
    let parsed = Term::parse(&text).map_or_else(|_| Term::atom(&*text), |term| call.import(&term));
    call.answer(0, parsed)
}

pub(super) fn copy_term(call: &mut Call<'_>) -> ActionResult {
    let detached = call.detach(call.term(0)?);
    let copy = call.import(&detached);
    call.answer(1, copy)
}

pub(super) fn add_annotation(call: &mut Call<'_>) -> ActionResult {
    let (term, annotation) = (call.term(0)?, call.term(1)?);
    let annotated = map_literals(term, &|literal| literal.annotated([annotation.clone()]));
    // The result is the left side in Jason, so it may lack annotations that the argument has.
    Ok(call.unify(&annotated, call.term(2)?).into())
}

pub(super) fn add_nested_source(call: &mut Call<'_>) -> ActionResult {
    let told = call.term(0)?.clone().with_nested_source(call.term(1)?);
    call.answer(2, told)
}

pub(super) fn remove_sources(call: &mut Call<'_>) -> ActionResult {
    let strip = |literal: Term| literal.retain_annotations(|annotation| !annotation.is_source());
    call.answer(1, map_literals(call.term(0)?, &strip))
}

/// Changes a literal, or each one in a list.
fn map_literals(term: &Term, change: &dyn Fn(Term) -> Term) -> Term {
    match term.as_list() {
        Some(items) => items.map(|item| map_literals(item, change)).collect(),
        None if term.is_literal() => change(term.clone()),
        None => term.clone(),
    }
}

/// `Term =.. [Namespace, Functor, Arguments, Annotations]`, in either direction.
pub(crate) fn decompose(call: &mut Call<'_>) -> ActionResult {
    let (whole, parts) = (call.term(0)?, call.list(1).map(|parts| parts.collect::<Vec<_>>()));
    let has_namespace = parts.as_ref().map_or(true, |parts| parts.len() != 3);
    if whole.kind() == Some(Kind::Plan) {
        return call.answer(1, Term::list(whole.arguments().to_vec()));
    }
    if let Some(functor) = whole.functor().filter(|_| whole.kind() != Some(Kind::Decorated)) {
        let name = Term::with_functor(functor.in_namespace(Symbol::DEFAULT), []);
        let all = [
            functor.namespace().into(),
            name,
            Term::list(whole.arguments().to_vec()),
            whole.annotation_list().clone(),
        ];
        return call.answer(1, Term::list(all.into_iter().skip(usize::from(!has_namespace))));
    }
    let parts = parts?;
    if parts.len() == 4
        && let Some(trigger) = Trigger::from_term(parts[1])
    {
        let plan = [parts[0].clone(), trigger.to_term(), parts[2].clone(), parts[3].clone()];
        return call.answer(0, Term::compound(Kind::Plan, plan));
    }
    let (namespace, parts) = match &parts[..] {
        [namespace, rest @ ..] if rest.len() == 3 => (namespace.as_atom(), rest),
        all => (Some(Symbol::DEFAULT), all),
    };
    let functor = parts.first().and_then(|name| {
        name.as_str()
            .map(|text| Functor::new(text, 0))
            .or(name.functor().filter(|_| name.is_literal()))
    });
    match (namespace, functor) {
        (Some(namespace), Some(functor))
            if parts.len() <= 3 && parts[1..].iter().all(|part| part.is_list()) =>
        {
            let list =
                |index: usize| parts.get(index).into_iter().flat_map(|part| part.items()).cloned();
            call.answer(
                0,
                Term::with_functor(functor.in_namespace(namespace), list(1))
                    .with_annotations(list(2)),
            )
        }
        _ => {
            Err(call
                .wrong(1, "`[Functor, Arguments, Annotations]`, with or without a namespace first"))
        }
    }
}
