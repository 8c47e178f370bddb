//! The standard internal actions and functions.

mod beliefs;
mod chance;
mod goals;
mod output;
mod plans;
pub(crate) mod pure;
mod society;
mod stacks;
mod time;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub(crate) use self::stacks::bindings_term;
use crate::bindings::Base;
use crate::code::{Code, Traits};
use crate::intention::Intention;
use crate::machine::Machine;
use crate::term::Kind;
use crate::{ActionError, ActionResult, Call, Functor, Symbol, Term};

type Arity = RangeInclusive<usize>;
type Run = fn(&mut Machine<'_>, &mut Intention, &Request<'_>) -> ActionResult;

const MANY: usize = usize::MAX;

/// What runs for a dotted name.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Pure(fn(&mut Call<'_>) -> ActionResult),
    Agent(&'static AgentAction),
    Host,
    WrongArity(&'static Arity),
}

/// An action that reads or changes the agent, or the system.
pub(crate) struct AgentAction {
    name: &'static str,
    arity: Arity,
    pub run: Run,
    class: Class,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Plain,
    /// It can tell which goals are on a stack, or load code that can.
    Introspective,
    /// It cannot be part of a query.
    Step,
}

const fn action(name: &'static str, arity: Arity, class: Class, run: Run) -> AgentAction {
    AgentAction { name, arity, run, class }
}

static AGENT_ACTIONS: &[&[AgentAction]] = &[
    beliefs::ACTIONS,
    chance::ACTIONS,
    goals::ACTIONS,
    output::ACTIONS,
    plans::ACTIONS,
    society::ACTIONS,
    time::ACTIONS,
];

/// The actions that the compiler turns into code of their own.
static COMPILED_ACTIONS: &[(&str, Arity)] = &[
    (".findall", 3..=3),
    (".setof", 3..=3),
    (".count", 2..=2),
    (".eval", 2..=2),
    (".min", 3..=3),
    (".max", 3..=3),
    (".if_then_else", 2..=MANY),
    (".foreach", 2..=2),
    (".loop", 2..=2),
    (".fork", 2..=MANY),
];

/// The functions that need the agent. Each is an action with one more argument.
pub(crate) static AGENT_FUNCTIONS: &[(&str, Arity)] =
    &[(".count", 1..=1), ("math.random", 0..=1), ("system.time", 0..=0)];

/// The name of each standard internal action, with the numbers of arguments that it takes. A name
/// may come twice.
pub fn standard_actions() -> impl Iterator<Item = (&'static str, RangeInclusive<usize>)> {
    let pure = pure::ACTIONS.iter().map(|action| (action.name, action.arity.clone()));
    let own =
        AGENT_ACTIONS.iter().copied().flatten().map(|action| (action.name, action.arity.clone()));
    let is_public =
        |(name, _): &(&str, Arity)| name.starts_with('.') && !name.starts_with(".kqml_");
    pure.chain(own).chain(COMPILED_ACTIONS.iter().cloned()).filter(is_public)
}

/// The same for the standard functions.
pub fn standard_functions() -> impl Iterator<Item = (&'static str, RangeInclusive<usize>)> {
    let pure = pure::FUNCTIONS.iter().map(|function| (function.name, function.arity.clone()));
    pure.chain(AGENT_FUNCTIONS.iter().cloned())
}

static BY_NAME: LazyLock<FxHashMap<&str, (&Arity, Action)>> = LazyLock::new(|| {
    let compiled =
        COMPILED_ACTIONS.iter().map(|(name, arity)| (*name, (arity, Action::WrongArity(arity))));
    let pure =
        pure::ACTIONS.iter().map(|action| (action.name, (&action.arity, Action::Pure(action.run))));
    let own = AGENT_ACTIONS
        .iter()
        .copied()
        .flatten()
        .map(|action| (action.name, (&action.arity, Action::Agent(action))));
    compiled.chain(pure).chain(own).collect()
});

impl Action {
    pub fn find(call: &Term) -> (Self, Traits) {
        let name = call.name().map_or("", Symbol::as_str);
        let action = match BY_NAME.get(name) {
            None => Self::Host,
            Some((arity, action)) if arity.contains(&call.arguments().len()) => *action,
            Some((arity, _)) => Self::WrongArity(arity),
        };
        let changes_collection =
            [".set.", ".map.", ".queue."].iter().any(|prefix| name.starts_with(prefix));
        let has_effects = changes_collection || !matches!(action, Self::Pure(_));
        let introspects =
            matches!(action, Self::Agent(action) if action.class == Class::Introspective);
        (action, Traits { has_effects, introspects })
    }

    #[inline]
    pub fn needs_plan_body(self) -> bool {
        matches!(self, Self::Agent(action) if action.class == Class::Step)
    }
}

#[cold]
pub(crate) fn wrong_arity(functor: Functor, expected: &Arity) -> ActionError {
    let count = match (*expected.start(), *expected.end()) {
        (1, 1) => "1 argument".to_owned(),
        (least, most) if least == most => format!("{least} arguments"),
        (least, MANY) => format!("at least {least} arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    ActionError::wrong_arguments(if expected.contains(&functor.arity()) {
        format!("`{}` can only be a step of a plan's body", functor.name())
    } else {
        format!("`{}` takes {count}, not {}", functor.name(), functor.arity())
    })
}

/// One call of an [`AgentAction`].
pub(crate) struct Request<'a> {
    pub functor: Functor,
    /// Resolved, and as many as the action takes.
    pub arguments: &'a [Term],
    /// The plan or rule that calls, and its window.
    pub code: &'a Code,
    pub base: Base,
}

impl<'a> Request<'a> {
    fn argument<T>(
        &self,
        index: usize,
        expected: &str,
        convert: impl FnOnce(&'a Term) -> Option<T>,
    ) -> Result<T, ActionError> {
        let wrong =
            || crate::call::wrong_argument(self.functor.name(), self.arguments, index, expected);
        self.arguments.get(index).and_then(convert).ok_or_else(wrong)
    }

    fn number(&self, index: usize) -> Result<f64, ActionError> {
        self.argument(index, "a number", Term::as_number)
    }

    fn optional_number(&self, index: usize) -> Result<Option<f64>, ActionError> {
        self.arguments.get(index).map(|_| self.number(index)).transpose()
    }

    fn atom(&self, index: usize) -> Result<Symbol, ActionError> {
        self.argument(index, "an atom", Term::as_atom)
    }

    fn text(&self, index: usize) -> Result<&'a str, ActionError> {
        self.argument(index, "a string or an atom", Term::as_name)
    }

    /// A literal, or a variable that stands for any.
    fn pattern(&self, index: usize) -> Result<&'a Term, ActionError> {
        let fits = |term: &&Term| {
            term.is_literal() || term.is_variable() || term.kind() == Some(Kind::Decorated)
        };
        self.argument(index, "a literal", |term| Some(term).filter(fits))
    }

    /// A trigger in braces or in a string.
    fn trigger(
        &self,
        intention: &mut Intention,
        index: usize,
    ) -> Result<crate::Trigger, ActionError> {
        self.argument(index, "an event, such as `{+!goal}`", |term| match term.as_str() {
            Some(text) => crate::Trigger::from_term(
                &intention.bindings.import(&Term::parse(&format!("{{{text}}}")).ok()?),
            ),
            None => crate::Trigger::from_term(term),
        })
    }

    /// Unifies the arguments from `first` on with `values`, as far as there are any.
    fn answer(&self, intention: &mut Intention, first: usize, values: &[Term]) -> ActionResult {
        let (mark, bindings) = (intention.bindings.mark(), &mut intention.bindings);
        let mut pairs = self.arguments.iter().skip(first).zip(values);
        let unifies = pairs.all(|(argument, value)| {
            bindings.unify(argument, 0, &bindings.checked(value.clone()), 0)
        });
        if !unifies {
            bindings.undo(mark);
        }
        Ok(unifies.into())
    }

    /// One solution for each row of values for the arguments from `first` on.
    fn answers(&self, first: usize, rows: impl IntoIterator<Item = Vec<Term>>) -> ActionResult {
        let arguments = &self.arguments[first..];
        let rows: Vec<_> =
            rows.into_iter().map(|row| row.into_iter().take(arguments.len()).collect()).collect();
        Ok(crate::Outcome::each(&Term::list(arguments.to_vec()), rows))
    }
}

const DONE: ActionResult = Ok(crate::Outcome::True);

/// The value of `math.random` or `system.time`.
pub(crate) fn agent_function(
    machine: &mut Machine<'_>,
    name: Symbol,
    arguments: &[Term],
) -> Option<Term> {
    Some(Term::Number(match (name.as_str(), arguments) {
        ("math.random", []) => machine.agent.random.borrow_mut().fraction(),
        ("math.random", [Term::Number(bound)]) => {
            machine.agent.random.borrow_mut().fraction() * bound
        }
        ("system.time", []) => machine.host.clock(machine.society.now).as_millis() as f64,
        _ => return None,
    }))
}

fn call_function(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let last = request.arguments.len() - 1;
    let value = agent_function(machine, request.functor.name(), &request.arguments[..last]);
    value.map_or(Ok(false.into()), |value| request.answer(intention, last, &[value]))
}
