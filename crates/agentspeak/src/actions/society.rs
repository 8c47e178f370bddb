//! Actions that reach other agents.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Class::{Introspective, Plain, Step};
use super::{AgentAction, DONE, Request, action};
use crate::intention::{Intention, Question, Wait};
use crate::machine::Machine;
use crate::society::{Service, Timer};
use crate::{ActionError, ActionResult, AgentId, AgentOptions, Outcome, Program, Symbol, Term};

/// What a system keeps of an agent for good, charged to the one that made it.
const AGENT_RECORD_BYTES: usize = 128;

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".send", 3..=5, Step, send),
    action(".broadcast", 2..=2, Step, broadcast),
    action(".my_name", 1..=1, Plain, |machine, intention, request| {
        request.answer(intention, 0, &[machine.agent.name.into()])
    }),
    action(".all_names", 1..=1, Plain, all_names),
    action(".create_agent", 1..=3, Plain, create_agent),
    action(".clone", 1..=1, Introspective, clone),
    action(".kill_agent", 1..=2, Plain, kill_agent),
    action(".stopMAS", 0..=2, Step, stop),
    action(".df_register", 1..=2, Plain, |machine, _, request| enlist(machine, request, true)),
    action(".df_deregister", 1..=2, Plain, deregister),
    action(".df_search", 2..=3, Plain, search),
    action(".df_subscribe", 1..=2, Plain, |machine, _, request| enlist(machine, request, false)),
];

fn receiver(
    machine: &Machine<'_>,
    request: &Request<'_>,
    name: &Term,
) -> Result<AgentId, ActionError> {
    let name = request.argument(0, "a name, a string or a list of them", |_| {
        name.as_str().or(name.name().filter(|_| name.is_literal()).map(Symbol::as_str))
    })?;
    let found = if name == "self" { Some(machine.agent.id) } else { machine.society.find(name) };
    found.ok_or_else(|| {
        ActionError::new("receiver_not_found", format!("there is no agent `{name}`"))
    })
}

fn send(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (to, performative) = (&request.arguments[0], request.atom(1)?);
    let receivers: SmallVec<AgentId, 4> = match to.as_list() {
        Some(names) => {
            names.map(|name| receiver(machine, request, name)).collect::<Result<_, _>>()?
        }
        None => SmallVec::from([receiver(machine, request, to)?]),
    };
    let is_question = matches!(performative, Symbol::ASK_ONE | Symbol::ASK_ALL | Symbol::ASK_HOW);
    let fourth = request.arguments.get(3);
    let in_reply_to = fourth.filter(|_| !is_question).map(|_| request.atom(3)).transpose()?;
    let timeout = request.optional_number(4)?;
    let message = machine.compose(
        performative,
        intention.bindings.detach(&request.arguments[2], 0),
        in_reply_to,
    );
    let id = message.id;
    for (&receiver, message) in receivers.iter().zip(std::iter::repeat_n(message, receivers.len()))
    {
        machine.send(receiver, message);
    }
    let Some(pattern) = fourth.filter(|_| is_question).cloned() else { return DONE };
    if receivers.is_empty() {
        return request.answer(intention, 3, &[Term::Nil]);
    }
    let question = Question {
        performative,
        pattern,
        receivers: to.is_list().then_some(receivers.len()),
        answers: Vec::new(),
    };
    machine.begin_wait(intention, Wait::Answer(Box::new(question)), timeout);
    machine.agent.seldom().questions.insert(id, (intention.handle(), receivers.len()));
    Ok(Outcome::pending())
}

fn broadcast(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let message = machine.compose(
        request.atom(0)?,
        intention.bindings.detach(&request.arguments[1], 0),
        None,
    );
    let others: Vec<_> =
        machine.society.living().filter(|&agent| agent != machine.agent.id).collect();
    others.into_iter().for_each(|agent| machine.send(agent, message.clone()));
    DONE
}

fn all_names(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let names = machine.society.living().map(|agent| machine.society.names[agent.index()].into());
    request.answer(intention, 0, &[names.collect()])
}

fn create_agent(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let is_java =
        |option: &&Term| option.name().is_some_and(|name| name.as_str().ends_with("Class"));
    if let Some(class) = request.arguments.get(2).and_then(|options| options.items().find(is_java))
    {
        return Err(ActionError::wrong_arguments(format!(
            "`{class}` names a Java class; agents are extended through the Rust API"
        )));
    }
    let file = request
        .arguments
        .get(1)
        .map(|_| request.argument(1, "a string", Term::as_str))
        .transpose()?;
    let program = load(machine, file)?;
    let wish = &request.arguments[0];
    let mut name = wish.text().into_owned();
    if let Some(initial) = name.get_mut(..1).filter(|_| wish.is_variable()) {
        initial.make_ascii_lowercase();
    }
    let options = AgentOptions { hooks: machine.agent.options.hooks, ..AgentOptions::default() };
    let name = machine.society.create(&name, &program, Rc::new(options))?.name;
    machine.agent.interned_bytes += AGENT_RECORD_BYTES;
    machine.spend_on(4096);
    if wish.is_variable() {
        request.answer(intention, 0, &[Term::string(name.as_str())])
    } else {
        DONE
    }
}

/// The program in a file, or an empty one. Each file is compiled once.
fn load(machine: &mut Machine<'_>, file: Option<&str>) -> Result<Program, ActionError> {
    if let Some(program) = machine.society.programs.get(file.unwrap_or_default()) {
        return Ok(program.clone());
    }
    let compiler = &machine.agent.program.0.compiler;
    let compiled = match file {
        Some(file) => compiler.compile_file(file, machine.host.files()),
        None => compiler.compile_loaded(&agentspeak_syntax::Program::default()),
    };
    let program = compiled.map_err(|errors| ActionError::internal(errors.to_string()))?;
    machine.society.programs.insert(file.unwrap_or_default().to_owned(), program.clone());
    Ok(program)
}

/// The clone has the agent's beliefs and plans, and none of its intentions.
fn clone(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let agent = &mut *machine.agent;
    let twin =
        machine.society.create(request.text(0)?, &agent.program, Rc::clone(&agent.options))?;
    (twin.beliefs, twin.library, twin.functions) =
        (agent.beliefs.clone(), Rc::clone(&agent.library), Rc::clone(&agent.functions));
    twin.has_started = true;
    agent.interned_bytes += AGENT_RECORD_BYTES;
    machine.spend_on(4096 + 64 * machine.agent.beliefs.facts().count());
    DONE
}

fn kill_agent(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let Some(victim) = machine.society.find(&request.arguments[0].text()) else {
        return Ok(false.into());
    };
    let delay = request.optional_number(1)?.unwrap_or_default();
    if delay >= 1.0 {
        machine.society.give_notice(victim, delay);
    }
    machine.society.schedule(delay, Timer::Kill(victim));
    if victim == machine.agent.id {
        machine.end_turn();
    }
    DONE
}

fn stop(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let number =
        |index: usize| request.arguments.get(index).and_then(Term::as_number).unwrap_or_default();
    if number(0) >= 1.0 {
        for agent in machine.society.living().collect::<Vec<_>>() {
            machine.society.give_notice(agent, number(0));
        }
    }
    machine.society.schedule(number(0), Timer::Stop(number(1) as i32));
    machine.end_turn();
    DONE
}

/// Enters the agent as a provider or a subscriber, and introduces the two sides to each other.
/// Like Jason's own directory, this one ignores the types of services.
fn enlist(machine: &mut Machine<'_>, request: &Request<'_>, provides: bool) -> ActionResult {
    let (name, me) = (request.arguments[0].text(), machine.agent.id);
    let society = &mut *machine.society;
    let Service { providers, subscribers } = society.services.entry(name.to_string()).or_default();
    let (own, others) = if provides { (providers, subscribers) } else { (subscribers, providers) };
    if own.insert(me) {
        machine.agent.interned_bytes += size_of::<Service>() + name.len();
    }
    for &other in &*others {
        let (provider, subscriber) = if provides { (me, other) } else { (other, me) };
        let news = [society.names[provider.index()].into(), Term::string(&*name)];
        society.post.inbox(subscriber).send("df", Symbol::TELL, Term::literal("provider", news));
    }
    DONE
}

fn deregister(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let name = request.arguments[0].text();
    if let Some(service) = machine.society.services.get_mut(&*name) {
        service.providers.remove(&machine.agent.id);
    }
    DONE
}

fn search(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let service = machine.society.services.get(&*request.arguments[0].text());
    let providers = service.into_iter().flat_map(|service| &service.providers);
    let names = providers.map(|provider| machine.society.names[provider.index()].into());
    request.answer(intention, request.arguments.len() - 1, &[names.collect()])
}
