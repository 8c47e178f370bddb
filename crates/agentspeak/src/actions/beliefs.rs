//! Actions on the belief base and its namespaces.

use super::Class::Plain;
use super::{AgentAction, DONE, Request, action};
use crate::intention::Intention;
use crate::machine::Machine;
use crate::term::Kind;
use crate::{ActionResult, Cause, Outcome, Symbol, Term};

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".belief", 1..=1, Plain, belief),
    action(".relevant_rules", 2..=2, Plain, relevant_rules),
    action(".asserta", 1..=1, Plain, |machine, intention, request| {
        assert(machine, intention, request, false)
    }),
    action(".assertz", 1..=1, Plain, |machine, intention, request| {
        assert(machine, intention, request, true)
    }),
    action(".abolish", 1..=1, Plain, abolish),
    action(".namespace", 1..=1, Plain, namespace),
    action(".namespace_set_prop", 3..=3, Plain, set_property),
    action(".namespace_get_prop", 2..=4, Plain, get_property),
    action(".perceive", 0..=0, Plain, |_, _, _| DONE),
    action(".kqml_answer", 3..=3, Plain, answer_without_self),
];

fn belief(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let pattern = request.pattern(0)?;
    let mut facts = machine.facts_for(intention, pattern);
    // An initial belief with variables is kept as a rule.
    let open = machine.agent.beliefs.rules_for(pattern);
    let open = open.filter(|rule| rule.term.arguments()[1] == Term::TRUE);
    facts.extend(open.map(|rule| intention.bindings.import(&rule.head.literal)));
    Ok(Outcome::each(pattern, facts))
}

fn relevant_rules(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (pattern, mut rules) = (request.pattern(0)?, Vec::new());
    for rule in machine.agent.beliefs.rules_for(pattern) {
        if intention.bindings.matches(pattern, &rule.head.literal) {
            rules.push(intention.bindings.import(&rule.term));
        }
    }
    request.answer(intention, 1, &[Term::list(rules)])
}

fn assert(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
    last: bool,
) -> ActionResult {
    let is_clause = |term: &&Term| term.is_literal() || term.kind() == Some(Kind::Rule);
    let clause = intention.bindings.detach(
        request.argument(0, "a literal or a rule", |term| Some(term).filter(is_clause))?,
        0,
    );
    if clause.is_literal() {
        let fact = if last { clause } else { clause.with_default_source() };
        machine.believe(fact, last, Cause::Step { intention: intention.id });
    } else {
        machine.add_rule(clause, last, &request.code.location)?;
    }
    DONE
}

fn abolish(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    machine.abolish(
        &intention.bindings.detach(request.pattern(0)?, 0),
        Cause::Step { intention: intention.id },
    );
    DONE
}

fn namespace(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let mut namespaces = vec![Symbol::DEFAULT];
    let in_use = machine
        .agent
        .beliefs
        .predicates
        .iter()
        .filter(|predicate| predicate.entries().next().is_some());
    let with_properties =
        machine.agent.seldom.iter().flat_map(|seldom| &seldom.namespace_properties);
    for namespace in in_use
        .map(|predicate| predicate.functor.namespace())
        .chain(with_properties.map(|property| property.0))
    {
        if !namespaces.contains(&namespace) && !namespace.is_hidden() {
            namespaces.push(namespace);
        }
    }
    Ok(Outcome::each(&request.arguments[0], namespaces.into_iter().map(Term::Atom)))
}

fn set_property(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (namespace, key) = (request.atom(0)?, Term::Atom(request.atom(1)?));
    let properties = &mut machine.agent.seldom().namespace_properties;
    properties.retain(|property| (property.0, &property.1) != (namespace, &key));
    properties.push((namespace, key, intention.bindings.detach(&request.arguments[2], 0)));
    DONE
}

fn get_property(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (namespace, key) = (request.atom(0)?, &request.arguments[1]);
    let mut own = machine
        .agent
        .seldom()
        .namespace_properties
        .iter()
        .filter(|property| property.0 == namespace);
    if key.is_variable() {
        let default = request.arguments.get(3);
        let row = |(_, key, value): &(_, Term, Term)| {
            [key.clone(), intention.bindings.import(value)]
                .into_iter()
                .chain(default.cloned())
                .collect()
        };
        return request.answers(1, own.map(row));
    }
    let value = own
        .find(|property| property.1 == *key)
        .map(|property| intention.bindings.import(&property.2));
    // As in Jason, a missing key with no default binds nothing and succeeds.
    request.answer(intention, 2, value.or(request.arguments.get(3).cloned()).as_slice())
}

/// The answer to a question: the query with the belief's other annotations, but `source(self)`.
fn answer_without_self(
    _: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let own = Term::source(Symbol::SELF);
    let others = request.arguments[1].items().filter(|annotation| **annotation != own).cloned();
    let answer = request.arguments[0].clone().with_annotations(others);
    request.answer(intention, 2, &[answer])
}
