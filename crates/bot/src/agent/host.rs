//! The game, as the interpreter sees it.

use agentspeak::{
    ActionResult, AgentId, AgentRef, Call, Ending, Failure, Files, Host, Level, Message, Revision,
    Ticket,
};
use agentspeak_tools::explain_failure;
use diagnostic::Diagnostic;
use gamebots::{Command, commands};

use super::actor::{Actor, failure, handler};
use super::{Bot, Folder, Seat, WordKind, vocabulary};
use crate::{Body, Log};

pub(super) struct Game<'a> {
    /// An agent's index is that of its seat and body. Agents made later have neither.
    pub seats: &'a mut [Seat],
    pub bodies: &'a mut [Body],
    pub folder: &'a Folder,
    pub log: &'a mut Log,
    pub control: &'a mut Vec<Command>,
}

impl Game<'_> {
    /// Those without a body answer to the first bot.
    fn seat_of(&self, agent: AgentId) -> usize {
        if agent.index() < self.seats.len() { agent.index() } else { 0 }
    }

    fn call(&mut self, call: &mut Call, kind: WordKind) -> ActionResult {
        let index = self.seat_of(call.agent());
        if kind == WordKind::Action && index != call.agent().index() {
            return Err(failure("no_body", "an agent made during the match has no body".into()));
        }
        if kind == WordKind::Action {
            self.seats[index].fruitless_ticks = 0;
        }
        let (Seat { names, extensions, waiting, paced, .. }, body) =
            (&mut self.seats[index], &mut self.bodies[index]);
        let mut bot = Bot { body, names, folder: self.folder, log: self.log };
        if let Some(result) =
            extensions.iter_mut().find_map(|extension| extension.act(&mut bot, call))
        {
            return result;
        }
        match handler(call.functor()) {
            Some(run) => {
                let (ticket, control) = (call.ticket(), &mut *self.control);
                run(&mut Actor { body, names, waiting, paced, ticket, control }, call)
            }
            None => Err(unknown(call, kind, &self.seats[index])),
        }
    }

    /// Makes a body whose program has ended stand still.
    pub fn stop(&mut self, index: usize, reason: String) {
        let body = &mut self.bodies[index];
        if self.seats[index].conduct.stopped.is_none() {
            self.log.alert(body.name(), &format!("stopped: {reason}"));
            body.send(commands::Stop::default());
            body.send(commands::StopShoot::default());
            self.seats[index].conduct.stopped = Some(reason);
        }
    }
}

impl Host for Game<'_> {
    fn act(&mut self, call: &mut Call) -> ActionResult {
        self.call(call, WordKind::Action)
    }

    fn internal_action(&mut self, call: &mut Call) -> ActionResult {
        self.call(call, WordKind::Query)
    }

    fn action_dropped(&mut self, ticket: Ticket) {
        let index = self.seat_of(ticket.agent());
        let (Seat { names, extensions, waiting, .. }, body) =
            (&mut self.seats[index], &mut self.bodies[index]);
        waiting.extract_if(.., |call| call.1 == ticket).for_each(|(skill, _)| body.cancel(skill));
        let mut bot = Bot { body, names, folder: self.folder, log: self.log };
        extensions.iter_mut().for_each(|extension| extension.action_dropped(&mut bot, ticket));
    }

    fn print(&mut self, agent: AgentRef, _: Level, text: &str) {
        self.log
            .print(self.bodies.get(agent.id.index()).map_or(agent.name.as_str(), Body::name), text);
    }

    fn warn(&mut self, agent: AgentRef, warning: &Diagnostic) {
        let name = self.bodies[self.seat_of(agent.id)].name();
        let topic = warning.location().map_or_else(|| warning.message.clone(), ToString::to_string);
        self.log.warn_once(name, &topic, || warning.render());
    }

    fn unhandled_failure(&mut self, agent: AgentRef, failure: &Failure) {
        let index = self.seat_of(agent.id);
        self.seats[index].conduct.errors += 1;
        let topic = failure
            .location
            .as_ref()
            .map_or_else(|| failure.error.to_string(), ToString::to_string);
        self.log.warn_once(self.bodies[index].name(), &topic, || {
            explain_failure(agent.name.as_str(), failure).render()
        });
    }

    fn agent_ended(&mut self, agent: AgentRef, why: &Ending) {
        if agent.id.index() < self.seats.len() {
            self.stop(agent.id.index(), why.to_string());
        }
    }

    /// Asked only when messages are off.
    fn accept_message(&mut self, agent: AgentRef, message: &Message) -> bool {
        message.sender == agent.name
    }

    fn files(&self) -> &dyn Files {
        self.folder
    }

    fn revise(&mut self, revision: &mut Revision) {
        let Some(seat) = self.seats.get_mut(revision.agent().index()) else { return };
        seat.expiry.revise(revision);
        for extension in seat.extensions.iter_mut().filter(|extension| extension.revises_beliefs())
        {
            extension.revise(revision);
        }
    }
}

#[cold]
fn unknown(call: &Call, kind: WordKind, seat: &Seat) -> agentspeak::ActionError {
    let (name, arity) = (call.name().as_str(), call.arguments().len());
    let mut words = vocabulary();
    words.extend(seat.extensions.iter().flat_map(|extension| extension.words()));
    words.retain(|word| word.kind == kind);
    let near = diagnostic::closest(name, words.iter().map(|word| word.name()));
    let meant = words
        .iter()
        .find(|word| word.name() == name)
        .or(words.iter().find(|word| Some(word.name()) == near));
    let hint = meant.map_or(String::new(), |word| format!("; did you mean `{}`?", word.signature));
    let what = if kind == WordKind::Action { "action" } else { "internal action" };
    failure("unknown_action", format!("there is no {what} `{name}/{arity}`{hint}"))
}
