//! How Rust code takes part in a plan: internal actions and environment actions.

use std::cell::Cell;
use std::fmt;

use crate::bindings::Bindings;
use crate::inbox::{AgentId, Inbox, PostOffice, Ticket};
use crate::term::Items;
use crate::{Functor, Symbol, Term};

/// How an action ended, or why it could not run.
pub type ActionResult = Result<Outcome, ActionError>;

/// What an action comes to. `true.into()` and `false.into()` give the first two.
pub enum Outcome {
    /// It succeeded.
    True,
    /// It did not: a query backtracks, and a plan fails.
    False,
    /// It succeeds once for each value that unifies with the pattern. See [`Outcome::each`].
    Each(Term, Box<dyn Iterator<Item = Term>>),
    /// The intention waits until the host ends the call by its [`Call::ticket`]. The term is
    /// unified with the value given to [`Inbox::succeed_with`]. Not allowed within a query.
    Pending(Term),
}

impl Outcome {
    /// One solution for each of `values` that unifies with `pattern`, drawn as they are needed.
    /// To bind several arguments, make the pattern and each value a list. A value with variables
    /// of its own must come from [`Call::import`].
    pub fn each<I>(pattern: &Term, values: I) -> Self
    where
        I: IntoIterator<Item = Term, IntoIter: 'static>,
    {
        Self::Each(pattern.clone(), Box::new(values.into_iter()))
    }

    /// The intention waits for an outcome that binds nothing.
    pub fn pending() -> Self {
        Self::Pending(Term::Nil)
    }
}

impl From<bool> for Outcome {
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

/// Why a step failed. It becomes the annotations of the failure event.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    id: Term,
    message: String,
    annotations: Vec<Term>,
}

impl ActionError {
    /// `error(id)` and `error_msg(message)`.
    pub fn new(id: impl Into<Symbol>, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            id: Term::atom(id),
            message: message.into(),
            annotations: Vec::new(),
        }))
    }

    /// An environment action did not work: `error(action_failed)`.
    pub fn action_failed(message: impl Into<String>) -> Self {
        Self::new("action_failed", message)
    }

    /// `error(wrong_arguments)`.
    pub fn wrong_arguments(message: impl Into<String>) -> Self {
        Self::new("wrong_arguments", message)
    }

    /// An internal action could not do its work: `error(internal_action)`.
    pub fn internal(message: impl Into<String>) -> Self {
        Self::new("internal_action", message)
    }

    /// A term or a recursion grew too large: `error(limit_exceeded)`.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new("limit_exceeded", message)
    }

    /// Adds an annotation, such as `reason(no_route)`, to the failure event.
    pub fn with_annotation(mut self, annotation: Term) -> Self {
        self.0.annotations.push(annotation);
        self
    }

    /// The argument of `error`.
    pub fn id(&self) -> &Term {
        &self.0.id
    }

    /// The argument of `error_msg`.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.id().as_name() == Some("limit_exceeded")
    }

    /// The further annotations.
    pub fn annotations(&self) -> &[Term] {
        &self.0.annotations
    }
}

impl fmt::Display for ActionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for ActionError {}

/// One call of an action. Its arguments have all bindings applied; one that is still a
/// [`Term::Variable`] is free. Indexes count from 0, and messages from 1.
pub struct Call<'a> {
    pub(crate) functor: Functor,
    pub(crate) arguments: &'a [Term],
    pub(crate) bindings: &'a mut Bindings,
    pub(crate) ticket: Ticket,
    pub(crate) post: &'a mut PostOffice,
    pub(crate) spent: &'a Cell<u64>,
}

impl<'a> Call<'a> {
    /// The action's name, with its dot if it has one.
    pub fn name(&self) -> Symbol {
        self.functor.name()
    }

    /// The action's name with its arity, namespace and sign.
    pub fn functor(&self) -> Functor {
        self.functor
    }

    /// All the arguments.
    #[inline]
    pub fn arguments(&self) -> &'a [Term] {
        self.arguments
    }

    /// An argument of any type.
    ///
    /// # Errors
    /// This and the methods like it give `wrong_arguments` if it is missing or of another type.
    #[inline]
    pub fn term(&self, index: usize) -> Result<&'a Term, ActionError> {
        self.argument(index, "given", Some)
    }

    /// An argument that must be a number.
    #[inline]
    pub fn number(&self, index: usize) -> Result<f64, ActionError> {
        self.argument(index, "a number", Term::as_number)
    }

    /// An argument that must be an atom.
    pub fn atom(&self, index: usize) -> Result<Symbol, ActionError> {
        self.argument(index, "an atom", Term::as_atom)
    }

    /// An argument that must be a string or an atom.
    pub fn text(&self, index: usize) -> Result<&'a str, ActionError> {
        self.argument(index, "a string", Term::as_name)
    }

    /// An argument that must be a list.
    #[inline]
    pub fn list(&self, index: usize) -> Result<Items<'a>, ActionError> {
        self.argument(index, "a list", Term::as_list)
    }

    /// An argument that `convert` must accept. `expected` completes "argument 1 must be …".
    #[inline]
    pub fn argument<T>(
        &self,
        index: usize,
        expected: &str,
        convert: impl FnOnce(&'a Term) -> Option<T>,
    ) -> Result<T, ActionError> {
        self.arguments.get(index).and_then(convert).ok_or_else(|| self.wrong(index, expected))
    }

    /// The error for an argument that is not what was `expected`.
    #[cold]
    pub fn wrong(&self, index: usize, expected: &str) -> ActionError {
        wrong_argument(self.name(), self.arguments, index, expected)
    }

    /// The error for an internal action that nobody knows.
    #[cold]
    pub fn unknown(&self) -> ActionError {
        let names = crate::standard_actions().map(|(name, _)| name);
        let hint = diagnostic::closest(self.name().as_str(), names)
            .map(|meant| format!("; did you mean `{meant}`?"));
        let (name, hint) = (self.name(), hint.unwrap_or_default());
        ActionError::action_failed(format!("unknown internal action `{name}`{hint}"))
    }

    /// Ends the call by unifying an argument with `value`.
    #[inline]
    pub fn answer(&mut self, index: usize, value: impl Into<Term>) -> ActionResult {
        Ok(self.unify(self.term(index)?, &value.into()).into())
    }

    /// Unifies two terms, or else binds nothing. Their variables must be those of the arguments,
    /// or come from [`Call::import`].
    #[inline]
    pub fn unify(&mut self, left: &Term, right: &Term) -> bool {
        let right = self.bindings.checked(right.clone());
        self.bindings.try_unify(left, &right)
    }

    /// Whether two terms would unify. Binds nothing.
    pub fn unifiable(&mut self, left: &Term, right: &Term) -> bool {
        let mark = self.bindings.mark();
        let unifies = self.bindings.unify(left, 0, right, 0);
        self.bindings.undo(mark);
        unifies
    }

    /// Makes a term from outside, such as a parsed one, usable here: its variables become new ones.
    pub fn import(&mut self, term: &Term) -> Term {
        self.bindings.import(term)
    }

    /// A term from the arguments with its variables numbered from 0, fit to be kept or imported.
    pub fn detach(&self, term: &Term) -> Term {
        self.bindings.detach(term, 0)
    }

    /// Counts the host's work on this call as so many more steps of the caller.
    pub fn charge(&self, steps: u64) {
        crate::machine::charge(self.spent, steps);
    }

    /// The agent that calls.
    pub fn agent(&self) -> AgentId {
        self.ticket.agent()
    }

    /// Names this call, for ending it later. See [`Outcome::Pending`].
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// The caller's inbox. What is put there takes effect before its next step.
    pub fn inbox(&mut self) -> Inbox<'_> {
        self.post.inbox(self.ticket.agent())
    }

    /// Another agent's inbox.
    pub fn inbox_of(&mut self, agent: AgentId) -> Inbox<'_> {
        self.post.inbox(agent)
    }
}

/// Longest stretch of a term that a message quotes.
const QUOTED_CHARACTERS: usize = 200;

/// A term for a message, cut short if it is long.
pub(crate) fn abridged(term: &impl fmt::Display) -> String {
    struct Bounded(String);
    impl fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend(text.chars().take(QUOTED_CHARACTERS));
            if self.0.len() > QUOTED_CHARACTERS { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    if fmt::write(&mut text, format_args!("{term}")).is_err() {
        text.0.push('…');
    }
    text.0
}

pub(crate) fn wrong_argument(
    name: Symbol,
    arguments: &[Term],
    index: usize,
    expected: &str,
) -> ActionError {
    let found = match arguments.get(index) {
        None => "is missing".to_owned(),
        Some(variable @ Term::Variable(_)) => format!("`{variable}` has no value"),
        Some(term) => format!("is `{}`", abridged(term)),
    };
    let number = index + 1;
    ActionError::wrong_arguments(format!(
        "argument {number} of `{name}` must be {expected}, but {found}"
    ))
}
