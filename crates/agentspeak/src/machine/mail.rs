//! Sending and receiving messages.

use super::Machine;
use crate::intention::{Handle, Intention, Wait};
use crate::term::Kind;
use crate::{ActionError, AgentId, Cause, EventKind, Message, Observation, Symbol, Term};

impl Machine<'_> {
    /// A message from this agent. Its content is detached.
    pub fn compose(
        &mut self,
        performative: Symbol,
        content: Term,
        in_reply_to: Option<Symbol>,
    ) -> Message {
        let sender = self.agent.name;
        let signature =
            self.agent.signature.get_or_insert_with(|| Term::list([Term::source(sender)])).clone();
        Message {
            sender,
            performative,
            content,
            id: self.society.post.next_message_id(),
            in_reply_to,
            signature,
        }
    }

    pub fn send(&mut self, to: AgentId, message: Message) {
        self.observe(|machine| {
            machine.tell(&Observation::MessageSent {
                to: machine.society.names[to.index()],
                message: &message,
            })
        });
        self.spend_on(super::STEP as usize / 4);
        self.society.post.inbox(to).deliver(message);
    }

    pub(super) fn receive(&mut self, message: Message) {
        if let Some(handle) = message.in_reply_to.and_then(|question| self.asker(question)) {
            return self.take_answer(handle, &message);
        }
        if self.agent.options.hooks.messages
            && !self.host.accept_message(self.agent.reference(), &message)
        {
            return;
        }
        let Message { sender, performative, content, id, signature, .. } = message;
        let cause = Cause::Message(sender);
        let source = Term::Atom(if sender == self.agent.name { Symbol::SELF } else { sender });
        let is_direct = matches!(performative, Symbol::TELL | Symbol::ACHIEVE | Symbol::SIGNAL);
        if !is_direct || self.agent.library.has_own_kqml || !content.is_literal() {
            let goal = Term::literal(
                Symbol::KQML_RECEIVED,
                [source, performative.into(), content, id.into()],
            );
            return self.raise(EventKind::Achieve, goal, cause);
        }
        let content = if *content.annotation_list() == Term::Nil
            && signature != Term::Nil
            && sender != self.agent.name
        {
            content.with_annotation_list(signature)
        } else {
            content.with_nested_source(&source)
        };
        match performative {
            Symbol::TELL => self.believe(content, false, cause),
            Symbol::ACHIEVE => self.raise(EventKind::Achieve, content, cause),
            _ => self.raise(
                EventKind::BeliefAdded,
                content.annotated([Symbol::SIGNAL.into()]),
                cause,
            ),
        }
    }

    /// Who waited for an answer to this message. It may have stopped waiting.
    fn asker(&mut self, question: Symbol) -> Option<Handle> {
        let questions = &mut self.agent.seldom.as_mut()?.questions;
        let (handle, unanswered) = questions.get_mut(&question)?;
        *unanswered -= 1;
        if *unanswered == 0 {
            questions.remove(&question).map(|(handle, _)| handle)
        } else {
            Some(*handle)
        }
    }

    fn take_answer(&mut self, handle: Handle, message: &Message) {
        let Some(mut intention) = self.agent.intentions.claim(handle) else { return };
        let Wait::Answer(question) = &mut intention.wait else {
            return self.agent.intentions.put(intention);
        };
        let sender = Term::Atom(message.sender);
        let answer = match question.performative {
            Symbol::ASK_ONE if message.performative == Symbol::UNTELL => Term::FALSE,
            Symbol::ASK_HOW => message.content.items().map(|plan| signed(plan, &sender)).collect(),
            _ => message.content.clone().with_nested_source(&sender),
        };
        question.answers.push(answer);
        if question.answers.len() < question.receivers.unwrap_or(1) {
            return self.agent.intentions.put(intention);
        }
        let result = bind_answer(&mut intention);
        self.wake(intention, result, || {
            Some(Term::literal("ask_answer", [Term::string(message.id.as_str())]))
        });
    }
}

/// Gives a question the answers that have come.
pub(super) fn bind_answer(intention: &mut Intention) -> Result<(), ActionError> {
    let Wait::Answer(question) = &intention.wait else { return Ok(()) };
    let mut answers = question.answers.iter().map(|answer| intention.bindings.import(answer));
    let answer = match question.receivers {
        Some(_) => answers.collect(),
        None => answers.next().unwrap_or_else(|| Term::atom("timeout")),
    };
    if intention.bindings.try_unify(&question.pattern, &answer) {
        return Ok(());
    }
    let (answer, pattern) =
        (crate::call::abridged(&answer), crate::call::abridged(&question.pattern));
    Err(ActionError::new(
        "ask_failed",
        format!("the answer `{answer}` does not unify with `{pattern}`"),
    ))
}

fn signed(plan: &Term, sender: &Term) -> Term {
    match plan.arguments() {
        [label, rest @ ..] if plan.kind() == Some(Kind::Plan) => {
            let label = label.clone().annotated([Term::source(sender.clone())]);
            Term::compound(Kind::Plan, [label].into_iter().chain(rest.iter().cloned()))
        }
        _ => plan.clone(),
    }
}
