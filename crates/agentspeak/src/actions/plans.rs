//! Actions on the plan library, and on files.

use std::fmt::Write;
use std::rc::Rc;

use diagnostic::{Diagnostic, Source};

use super::Class::{Introspective, Plain};
use super::{AgentAction, DONE, Request, action, pure};
use crate::compile::{Clauses, Librarian, Lowering, WithBuiltIns};
use crate::intention::Intention;
use crate::library::Listing;
use crate::machine::Machine;
use crate::term::{Kind, Structure};
use crate::{ActionError, ActionResult, Level, Outcome, Symbol, Term, Trigger};

/// How often an agent may run `.include`.
const MAX_INCLUDES: u32 = 10_000;

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".add_plan", 1..=3, Introspective, add_plan),
    action(".remove_plan", 1..=2, Plain, remove_plan),
    action(".relevant_plans", 2..=3, Plain, relevant_plans),
    action(".relevant_plan", 2..=2, Plain, relevant_plan),
    action(".plan_label", 2..=2, Plain, plan_label),
    action(".list_plans", 0..=1, Plain, list_plans),
    action(".get_src_info", 2..=2, Plain, source_info),
    action(".include", 1..=2, Introspective, include),
    action(".save_agent", 1..=2, Plain, save_agent),
    action(".list_files", 2..=3, Plain, list_files),
    action(".kqml_unsigned", 2..=2, Plain, |_, intention, request| {
        request.answer(intention, 1, &[unsigned(&request.arguments[0])])
    }),
];

/// The items of a list, or else the term itself.
fn each(term: &Term) -> Vec<&Term> {
    term.as_list().map_or_else(|| vec![term], Iterator::collect)
}

fn refused(errors: &[Diagnostic]) -> ActionResult {
    errors
        .iter()
        .find(|error| error.is_error())
        .map_or(DONE, |error| Err(ActionError::internal(error.to_string())))
}

fn add_plan(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let source = request
        .arguments
        .get(1)
        .map_or(Symbol::SELF.into(), |source| intention.bindings.detach(source, 0));
    let first = request.arguments.get(2).and_then(Term::as_name) == Some("begin");
    let (agent, mut errors) = (&mut *machine.agent, Vec::new());
    let mut librarian = Librarian {
        functions: &agent.functions,
        library: Rc::make_mut(&mut agent.library),
        errors: &mut errors,
    };
    for plan in each(&request.arguments[0]) {
        let plan = match (plan.as_str(), Trigger::from_term(plan)) {
            (Some(text), _) => {
                let text = Source::new("<plan>", text);
                let tree = agentspeak_syntax::parse_plan(text.text())
                    .map_err(|error| ActionError::wrong_arguments(error.to_string()))?;
                let mut lowering = Lowering::new(&text, librarian.functions);
                let head = lowering.plan_head(&tree);
                lowering.plan(&tree, head)
            }
            (_, Some(trigger)) => {
                let body = Term::compound(Kind::Body { braces: false }, []);
                let parts = [Symbol::NO_LABEL.into(), trigger.to_term(), Term::TRUE, body];
                intention.bindings.detach(&Term::compound(Kind::Plan, parts), 0)
            }
            _ => {
                request.argument(0, "a plan, a string or a list of them", |_| {
                    plan.kind().filter(|kind| *kind == Kind::Plan)
                })?;
                intention.bindings.detach(plan, 0)
            }
        };
        crate::memory::note_allocation(size_of::<crate::Plan>() + 64 * plan.size());
        librarian.add_term(&plan, &source, first, &request.code.location);
    }
    refused(&errors)
}

fn remove_plan(
    machine: &mut Machine<'_>,
    _: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let source = Term::source(request.arguments.get(1).cloned().unwrap_or(Symbol::SELF.into()));
    for named in each(&request.arguments[0]) {
        let label = match (named.as_str(), named.arguments()) {
            (Some(text), _) => Term::parse(text.trim_start_matches('@'))
                .map_err(|error| ActionError::wrong_arguments(error.to_string()))?,
            (_, [label, ..]) if named.kind() == Some(Kind::Plan) => label.clone(),
            _ => request.argument(0, "a label, a plan or a list of them", |_| {
                named.is_literal().then(|| named.clone())
            })?,
        };
        let library = &mut machine.agent.library;
        let is_same = |listing: &&Listing| {
            named.kind() == Some(Kind::Plan) && looks_alike(&listing.plan.term, named)
        };
        let found = library
            .plan(&label)
            .or_else(|| library.listings().iter().find(is_same).map(|listing| &listing.plan));
        if let Some(plan) = found.cloned() {
            Rc::make_mut(library).relabel(&plan, |label| {
                label.retain_annotations(|annotation| *annotation != source)
            });
        }
    }
    DONE
}

/// Whether two plans print alike, their labels aside.
fn looks_alike(first: &Term, second: &Term) -> bool {
    first
        .arguments()
        .iter()
        .zip(second.arguments())
        .skip(1)
        .all(|(first, second)| first.to_string() == second.to_string())
}

fn term_of(listing: &Listing, intention: &mut Intention) -> Term {
    intention.bindings.import(&listing.plan.labelled(&listing.label))
}

/// The plans whose triggers match the first argument, taken to have any source if it has none.
fn relevant<'a>(
    machine: &'a Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> Result<Vec<&'a Listing>, ActionError> {
    let Trigger { kind, mut literal } = request.trigger(intention, 0)?;
    if literal.is_literal() && !literal.annotations().any(Term::is_source) {
        literal = literal.annotated([Term::source(intention.bindings.import(&Term::variable(0)))]);
    }
    let listings = machine.agent.library.listings();
    machine.spend_on(16 * listings.len());
    let matches = |listing: &&Listing| {
        let mark = intention.bindings.mark();
        let head = intention.bindings.import(&listing.plan.head.literal);
        let matches = intention.bindings.unify(&head, 0, &literal, 0);
        intention.bindings.undo(mark);
        matches
    };
    Ok(listings.iter().filter(|listing| listing.plan.kind == kind).filter(matches).collect())
}

fn relevant_plans(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let plans: Term = relevant(machine, intention, request)?
        .into_iter()
        .map(|listing| term_of(listing, intention))
        .collect();
    let labels = plans.items().map(|plan| plan.arguments()[0].clone()).collect();
    request.answer(intention, 1, &[plans, labels])
}

fn relevant_plan(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let plan = &request.arguments[1];
    if request.arguments[0].is_variable() && plan.kind() == Some(Kind::Plan) {
        return request.answer(intention, 0, &plan.arguments()[1..2]);
    }
    let plans: Vec<_> = relevant(machine, intention, request)?
        .into_iter()
        .map(|listing| term_of(listing, intention))
        .collect();
    Ok(Outcome::each(plan, plans))
}

fn plan_label(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (plan, label, library) =
        (&request.arguments[0], &request.arguments[1], &machine.agent.library);
    if label.is_variable() && plan.kind() == Some(Kind::Plan) {
        return request.answer(intention, 1, &plan.arguments()[..1]);
    }
    if plan.is_variable() && label.is_ground() {
        let found = library.plan(&label.as_str().map_or_else(|| label.clone(), Term::atom));
        let listing = library
            .listings()
            .iter()
            .find(|listing| found.is_some_and(|found| Rc::ptr_eq(found, &listing.plan)));
        let Some(found) = listing.map(|listing| term_of(listing, intention)) else {
            return Ok(false.into());
        };
        return request.answer(intention, 0, &[found]);
    }
    let plans = library.listings().iter().map(|listing| term_of(listing, intention));
    request.answers(0, plans.map(|plan| vec![plan.clone(), plan.arguments()[0].clone()]))
}

/// A plan as source text.
fn written(listing: &Listing) -> String {
    let plan = listing.plan.labelled(&listing.label);
    plan.as_structure().map_or_else(String::new, |plan| format!("{plan:#}."))
}

fn list_plans(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let lines = match request.arguments {
        [] => vec![library_text(machine)],
        _ => relevant(machine, intention, request)?.into_iter().map(written).collect(),
    };
    lines.iter().for_each(|line| machine.print(Level::Info, line));
    DONE
}

fn library_text(machine: &Machine<'_>) -> String {
    let own = machine.agent.library.listings().iter().filter(|listing| !listing.plan.is_built_in);
    own.map(written).collect::<Vec<_>>().join("\n")
}

/// Plans without the sources in their labels.
fn unsigned(plans: &Term) -> Term {
    match plans.arguments() {
        _ if plans.is_list() => plans.items().map(unsigned).collect(),
        [label, rest @ ..] if plans.kind() == Some(Kind::Plan) => {
            let label = label.clone().retain_annotations(|annotation| !annotation.is_source());
            let site = plans.as_structure().and_then(|plan| plan.site.clone());
            Term::compound_at(Kind::Plan, [label].into_iter().chain(rest.iter().cloned()), site)
        }
        _ => plans.clone(),
    }
}

/// Only steps and plans keep their place; any other term gets that of the call.
fn source_info(
    _: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let given = &request.arguments[0];
    let (literal, placed) = match (given.kind(), given.arguments()) {
        (Some(Kind::Body { .. }), [step, ..]) => (&step.arguments()[0], step),
        _ => (given, given),
    };
    let running = intention.frames.last().and_then(|top| top.step()).map(|step| &step.location);
    let location = placed
        .as_structure()
        .and_then(Structure::location)
        .or(running)
        .unwrap_or(&request.code.location);
    let located = super::stacks::located(literal.clone(), location);
    if located.is_literal() { request.answer(intention, 1, &[located]) } else { Ok(false.into()) }
}

fn include(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let file = request.argument(0, "a string", Term::as_str)?;
    let includes = &mut machine.agent.seldom().includes;
    if *includes >= MAX_INCLUDES {
        let message =
            format!("an agent includes at most {MAX_INCLUDES} files; is `{file}` in a cycle?");
        return Err(ActionError::limit(message));
    }
    *includes += 1;
    let namespace = match request.arguments.get(1) {
        Some(Term::Variable(_)) => {
            machine.society.hidden_namespaces += 1;
            Symbol::new(&format!("ns{}", machine.society.hidden_namespaces))
        }
        Some(_) => request.atom(1)?,
        None => request.functor.namespace(),
    };
    let (agent, files) = (&mut *machine.agent, WithBuiltIns(machine.host.files()));
    let loader = agent.program.0.compiler.loader(&files);
    loader.hidden_namespaces.set(machine.society.hidden_namespaces);
    let prefix = (namespace != Symbol::DEFAULT).then(|| namespace.as_str());
    let (loaded, mut errors) = loader.include(file, prefix, Some(&request.code.location.source));
    machine.society.hidden_namespaces = loader.hidden_namespaces.get();
    refused(&errors)?;
    agent.functions.declare(&loaded.functions);
    let library = Rc::make_mut(&mut agent.library);
    let clauses = Clauses::compile(&loaded, &agent.functions, library, &mut errors.0);
    refused(&errors)?;
    machine.spend_on(4096 * loaded.clauses.len());
    machine.learn(&clauses.knowledge, |_| true);
    machine.pursue(&clauses.goals);
    request.answer(intention, 1, &[namespace.into()])
}

fn save_agent(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let (own, mut text) = (Term::source(Symbol::SELF), String::from("// beliefs and rules\n"));
    for (_, entry) in
        machine.agent.beliefs.predicates.iter().flat_map(|predicate| predicate.entries())
    {
        let _ = match entry.rule.as_ref().and_then(|rule| rule.term.as_structure()) {
            Some(rule) => writeln!(text, "{rule:#}."),
            None => writeln!(
                text,
                "{:#}.",
                entry.literal.clone().retain_annotations(|annotation| *annotation != own)
            ),
        };
    }
    text.push_str("\n// initial goals\n");
    for goal in request.arguments.get(1).into_iter().flat_map(Term::items) {
        let _ = writeln!(text, "!{goal:#}.");
    }
    let _ = writeln!(text, "\n// plans\n{}", library_text(machine));
    let path = request.text(0)?;
    machine.spend_on(16 * text.len());
    machine
        .host
        .write_file(path, &text)
        .map_err(|cause| ActionError::internal(format!("cannot write `{path}`: {cause}")))?;
    DONE
}

fn list_files(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (directory, last) = (request.text(0)?, request.arguments.len() - 1);
    let all = machine
        .host
        .list_files(directory)
        .map_err(|cause| ActionError::internal(format!("cannot list `{directory}`: {cause}")))?;
    let mut paths = Vec::new();
    for path in all {
        if last == 1
            || pure::full_match(request.text(1)?, path.rsplit(['/', '\\']).next().unwrap_or(&path))?
        {
            paths.push(Term::string(path));
        }
    }
    request.answer(intention, last, &[Term::list(paths)])
}
