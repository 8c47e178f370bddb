//! What reaches an agent from outside: percepts, messages, and the outcomes of its actions.

use std::collections::VecDeque;

use crate::memory::Meter;
use crate::{ActionError, EventKind, Symbol, Term, Trigger};

/// An agent of a [`System`](crate::System). Agents are numbered from 0 in the order they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) u32);

impl AgentId {
    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names one call of an action. A ticket whose intention has moved on or gone is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    pub(crate) agent: AgentId,
    pub(crate) slot: u32,
    pub(crate) serial: u64,
}

impl Ticket {
    /// The agent that made the call.
    pub fn agent(self) -> AgentId {
        self.agent
    }

    /// A number that no other call of that agent has.
    pub fn serial(self) -> u64 {
        self.serial
    }
}

/// A message between agents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The name of the agent that sent it.
    pub sender: Symbol,
    /// `tell`, `achieve` and so on.
    pub performative: Symbol,
    /// What it says.
    pub content: Term,
    pub(crate) id: Symbol,
    pub(crate) in_reply_to: Option<Symbol>,
    /// The list `[source(sender)]`, or `[]` if the sender had none at hand.
    pub(crate) signature: Term,
}

pub(crate) enum Input {
    AddPercept(Term),
    RemovePercept(Term),
    SetPercepts(Vec<Term>),
    AddBelief(Term),
    RemoveBelief(Term),
    Event(EventKind, Term),
    /// An event from `.at`, unless the agent has since cancelled those of this generation.
    Scheduled(u32, EventKind, Term),
    Finish(Ticket, Result<Term, ActionError>),
    Timeout(Ticket),
    /// The hard deadline of the goal that this event posted.
    Deadline(u64),
}

impl Input {
    pub fn measure(&self, meter: &mut Meter) {
        meter.items::<Self>(1);
        match self {
            Self::AddPercept(term)
            | Self::RemovePercept(term)
            | Self::AddBelief(term)
            | Self::RemoveBelief(term)
            | Self::Event(_, term)
            | Self::Scheduled(_, _, term) => meter.term(term),
            Self::SetPercepts(terms) => meter.terms(terms),
            Self::Finish(..) | Self::Timeout(_) | Self::Deadline(_) => {}
        }
    }
}

#[derive(Default)]
pub(crate) struct Mailbox {
    pub inputs: Vec<Input>,
    pub messages: VecDeque<Message>,
    /// Whether the agent may have work.
    pub is_awake: bool,
    pub is_in_line: bool,
    pub is_closed: bool,
    /// Roughly the bytes that others have put here since the agent last looked.
    pub received: u64,
}

/// Every agent's mailbox, and the line of agents that have work.
#[derive(Default)]
pub(crate) struct PostOffice {
    pub mailboxes: Vec<Mailbox>,
    pub line: VecDeque<AgentId>,
    messages_sent: u32,
}

impl PostOffice {
    #[inline]
    pub fn inbox(&mut self, agent: AgentId) -> Inbox<'_> {
        Inbox { post: self, agent }
    }

    /// Wakes an agent and gives its mailbox, unless it has ended.
    #[inline]
    pub fn wake(&mut self, agent: AgentId) -> Option<&mut Mailbox> {
        let mailbox = self.mailboxes.get_mut(agent.index()).filter(|mailbox| !mailbox.is_closed)?;
        mailbox.is_awake = true;
        if !mailbox.is_in_line {
            mailbox.is_in_line = true;
            self.line.push_back(agent);
        }
        Some(mailbox)
    }

    #[inline]
    pub fn next_in_line(&mut self) -> Option<AgentId> {
        loop {
            let agent = self.line.pop_front()?;
            let mailbox = &mut self.mailboxes[agent.index()];
            mailbox.is_in_line = false;
            if mailbox.is_awake {
                return Some(agent);
            }
        }
    }

    pub fn next_message_id(&mut self) -> Symbol {
        self.messages_sent = self.messages_sent.wrapping_add(1);
        Symbol::message_id(self.messages_sent)
    }
}

/// Takes things to one agent, which deals with them in order before its next step.
///
/// Beliefs, percepts and events must be literals; other terms are ignored.
pub struct Inbox<'a> {
    post: &'a mut PostOffice,
    agent: AgentId,
}

impl Inbox<'_> {
    #[inline]
    pub(crate) fn push(&mut self, input: Input) {
        if let Some(mailbox) = self.post.wake(self.agent) {
            mailbox.received += 256;
            mailbox.inputs.push(input);
        }
    }

    pub(crate) fn deliver(&mut self, message: Message) {
        if let Some(mailbox) = self.post.wake(self.agent) {
            mailbox.received += 256 + 16 * message.content.size() as u64;
            mailbox.messages.push_back(message);
        }
    }

    /// Adds a belief with `source(percept)`. Nothing happens if it is already perceived.
    #[inline]
    pub fn add_percept(&mut self, percept: Term) {
        self.push(Input::AddPercept(percept));
    }

    /// Takes `source(percept)` from every belief that matches, and with its last source the belief.
    /// The pattern may hold a [`Term::variable`].
    #[inline]
    pub fn remove_percept(&mut self, pattern: Term) {
        self.push(Input::RemovePercept(pattern));
    }

    /// Makes these the only percepts, as Jason's environments do. Its cost grows with all the
    /// agent's beliefs, so prefer the changes where you know them.
    pub fn set_percepts(&mut self, percepts: Vec<Term>) {
        self.push(Input::SetPercepts(percepts));
    }

    /// Like `++belief`: without a source it gets `source(self)`.
    pub fn add_belief(&mut self, belief: Term) {
        self.push(Input::AddBelief(belief));
    }

    /// Like `.abolish(pattern)`: removes every belief that matches, whatever its sources.
    pub fn remove_beliefs(&mut self, pattern: Term) {
        self.push(Input::RemoveBelief(pattern));
    }

    /// Like `!!goal`.
    pub fn achieve(&mut self, goal: Term) {
        self.push(Input::Event(EventKind::Achieve, goal.with_default_source()));
    }

    /// Raises an event as it stands, and changes no belief.
    pub fn raise(&mut self, trigger: Trigger) {
        self.push(Input::Event(trigger.kind, trigger.literal));
    }

    /// A message, as if an agent named `sender` had sent it.
    pub fn send(
        &mut self,
        sender: impl Into<Symbol>,
        performative: impl Into<Symbol>,
        content: Term,
    ) {
        let (sender, performative) = (sender.into(), performative.into());
        let id = self.post.next_message_id();
        self.deliver(Message {
            sender,
            performative,
            content,
            id,
            in_reply_to: None,
            signature: Term::Nil,
        });
    }

    /// Ends a pending action well.
    pub fn succeed(&mut self, ticket: Ticket) {
        self.succeed_with(ticket, Term::Nil);
    }

    /// Ends a pending action with the value for its [`Outcome::Pending`](crate::Outcome::Pending).
    /// The step fails if they do not unify.
    pub fn succeed_with(&mut self, ticket: Ticket, value: Term) {
        self.push(Input::Finish(ticket, Ok(value)));
    }

    /// Ends a pending action with a failure.
    pub fn fail(&mut self, ticket: Ticket, error: ActionError) {
        self.push(Input::Finish(ticket, Err(error)));
    }
}
