//! The make-believe environment of a test: actions take one tick, and do nothing.

use agentspeak::{
    ActionError, ActionResult, AgentRef, Call, Ending, Failure, Files, Host, Level, Observation,
    Observer, Outcome, Symbol, Term, Ticket,
};
use diagnostic::Diagnostic;

use crate::report::describe;

/// How many actions and printed lines a test remembers.
const MOST_REMEMBERED: usize = 10_000;

const ASSERTION_FAILED: &str = "assertion_failed";

pub(super) struct Stage<'a> {
    files: &'a dyn Files,
    /// The first thing that ended the test.
    pub verdict: Option<Result<(), Diagnostic>>,
    pub printed: Vec<String>,
    /// Actions that end on the next tick, each with its error if it is to fail.
    pub under_way: Vec<(Ticket, Option<ActionError>)>,
    /// Actions that no expectation has claimed.
    unclaimed: Vec<Term>,
    /// Patterns of actions, each with the reason why it fails.
    doomed: Vec<(Term, Term)>,
    /// Solutions to the platform's queries.
    answers: Vec<Term>,
}

impl<'a> Stage<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (printed, under_way, unclaimed, doomed, answers) = Default::default();
        Self { files, verdict: None, printed, under_way, unclaimed, doomed, answers }
    }

    pub fn fail(&mut self, why: Diagnostic) {
        self.verdict.get_or_insert(Err(why));
    }

    fn take_action(&mut self, call: &mut Call<'_>) -> ActionResult {
        let wanted = call.term(0)?;
        if let Some(index) = self.unclaimed.iter().position(|done| call.unify(wanted, done)) {
            self.unclaimed.remove(index);
            return Ok(Outcome::True);
        }
        let done: Vec<_> = self.unclaimed.iter().take(5).map(|done| format!("`{done}`")).collect();
        let instead = match self.unclaimed.len() {
            0 => "the agent did nothing (a test starts no initial goals)".to_owned(),
            1..=5 => format!("the agent did {}", done.join(", ")),
            _ => format!("the agent did {} and more", done.join(", ")),
        };
        Err(ActionError::new(
            ASSERTION_FAILED,
            format!("expected the action `{wanted}`, but {instead}"),
        ))
    }

    fn answer(&self, call: &mut Call<'_>) -> ActionResult {
        let query = as_term(call);
        let given = self.answers.iter().filter(|answer| answer.functor() == query.functor());
        let answers: Vec<_> = given.map(|answer| call.import(answer)).collect();
        if answers.is_empty() {
            let name = call.name();
            let message = format!(
                "`{name}` has no answer in a test: give one with `!answer_query({name}(…))`"
            );
            return Err(ActionError::internal(message));
        }
        Ok(Outcome::each(&query, answers))
    }
}

impl Host for Stage<'_> {
    fn act(&mut self, call: &mut Call<'_>) -> ActionResult {
        let action = as_term(call);
        let error = self.doomed.iter().find_map(|(pattern, reason)| {
            let pattern = call.import(pattern);
            let error = || ActionError::action_failed(format!("`{action}` failed: {reason}"));
            let reason = Term::literal("reason", [reason.clone()]);
            call.unifiable(&pattern, &action).then(|| error().with_annotation(reason))
        });
        if self.unclaimed.len() < MOST_REMEMBERED && action.is_ground() {
            self.unclaimed.push(action);
        }
        self.under_way.push((call.ticket(), error));
        Ok(Outcome::pending())
    }

    fn internal_action(&mut self, call: &mut Call<'_>) -> ActionResult {
        match call.name().as_str() {
            "test.pass" => drop(self.verdict.get_or_insert(Ok(()))),
            "test.fail" => {
                return Err(ActionError::new(ASSERTION_FAILED, message(call.arguments())));
            }
            "test.take_action" => return self.take_action(call),
            "test.did" => return Ok(Outcome::each(call.term(0)?, self.unclaimed.clone())),
            "test.printed" => {
                let text = call.term(0)?.text();
                return Ok(self.printed.iter().any(|line| line.contains(&*text)).into());
            }
            "test.add_percept" => {
                let is_fact = |term: &&Term| term.is_literal() && term.is_ground();
                let percept =
                    call.argument(0, "a ground literal", |term| Some(term).filter(is_fact))?;
                call.inbox().add_percept(percept.clone());
            }
            "test.remove_percept" => {
                let pattern = call.detach(call.term(0)?);
                call.inbox().remove_percept(pattern);
            }
            "test.fail_action" => {
                self.doomed.push((call.detach(call.term(0)?), call.detach(call.term(1)?)))
            }
            "test.answer_query" => self.answers.push(call.detach(call.term(0)?)),
            _ => return self.answer(call),
        }
        Ok(Outcome::True)
    }

    fn action_dropped(&mut self, ticket: Ticket) {
        self.under_way.retain(|(under_way, _)| *under_way != ticket);
    }

    fn print(&mut self, _: AgentRef, _: Level, text: &str) {
        if self.printed.len() < MOST_REMEMBERED {
            self.printed.push(text.into());
        }
    }

    fn warn(&mut self, _: AgentRef, warning: &Diagnostic) {
        self.fail(Diagnostic { severity: diagnostic::Severity::Error, ..warning.clone() });
    }

    fn unhandled_failure(&mut self, _: AgentRef, failure: &Failure) {
        self.fail(describe(failure));
    }

    fn agent_ended(&mut self, agent: AgentRef, why: &Ending) {
        if !matches!(why, Ending::Killed) {
            self.fail(Diagnostic::error(format!("agent `{}` was stopped: {why}", agent.name)));
        }
    }

    fn files(&self) -> &dyn Files {
        self.files
    }
}

fn as_term(call: &Call<'_>) -> Term {
    Term::literal(call.name(), call.arguments().iter().cloned())
}

/// The arguments of `test.fail` are words and terms in turn.
fn message(parts: &[Term]) -> String {
    let is_quoted = |index: usize| index % 2 == 1 && parts[index - 1].text().ends_with('`');
    let show = |(index, part): (usize, &Term)| {
        if is_quoted(index) { part.to_string() } else { part.text().into() }
    };
    parts.iter().enumerate().map(show).collect()
}

/// Notices a failed assertion, or a failed step of the test, that a `-!` plan would hide.
#[derive(Default)]
pub(super) struct Witness(pub Option<Diagnostic>);

impl Observer for Witness {
    fn interest(&self) -> agentspeak::Interest {
        agentspeak::Interest { changes: true, steps: false, work: false }
    }

    fn observe(&mut self, _: AgentRef, _: u64, seen: &Observation<'_>) {
        let Observation::Failed { failure, handled: true, .. } = seen else { return };
        let in_test = failure
            .stack
            .first()
            .is_some_and(|top| top.label.annotation(Symbol::new("test")).is_some());
        if failure.error.id().as_name() == Some(ASSERTION_FAILED)
            || (in_test && failure.goal.is_none())
        {
            self.0.get_or_insert_with(|| describe(failure));
        }
    }
}
