//! What an action or a query works with, and how it reads its arguments.

use std::sync::LazyLock;

use agentspeak::{ActionError, ActionResult, Call, Functor, Outcome, Term, Ticket};
use gamebots::{Command, Vec3};
use rustc_hash::FxHashMap;

use super::names::{Names, symbol};
use super::vocabulary::Word;
use super::{actions, queries, raw, utilities};
use crate::{Body, ClassId, Failure, Place, PlayerId, Skill, SkillId, WorldModel};

/// After this many in a tick, each further command makes its intention wait for the next tick.
/// A plan that loops over an action is thus paced, and not an error.
const PACED_COMMANDS: usize = 32;
/// Only a great many intentions can send more, and a server would drop the bot for it.
const MAX_COMMANDS: usize = 200;

/// A word, and the code behind it.
pub(super) type Entry = (Word, Handler);
type Handler = fn(&mut Actor, &mut Call) -> ActionResult;

/// Builds a table of [`Entry`] from `"signature" "meaning" handler;` lines.
macro_rules! entries {
    ($kind:ident: $($signature:literal $meaning:literal $handler:expr;)*) => {
        &[$((super::vocabulary::Word::$kind($signature, $meaning), $handler)),*]
    };
}
pub(super) use entries;

pub(super) fn all_entries() -> impl Iterator<Item = &'static Entry> {
    [actions::SKILLS, actions::ACTIONS, raw::ACTIONS, queries::QUERIES, utilities::QUERIES]
        .into_iter()
        .flatten()
}

pub(super) fn handler(functor: Functor) -> Option<Handler> {
    static HANDLERS: LazyLock<FxHashMap<Functor, Handler>> =
        LazyLock::new(|| all_entries().map(|(word, handler)| (word.functor(), *handler)).collect());
    HANDLERS.get(&functor).copied()
}

/// The bot that makes a call.
pub(super) struct Actor<'a> {
    pub body: &'a mut Body,
    pub names: &'a Names,
    /// The calls that wait for a skill to end.
    pub waiting: &'a mut Vec<(SkillId, Ticket)>,
    /// The calls that wait for the next tick.
    pub paced: &'a mut Vec<Ticket>,
    /// Names the call under way.
    pub ticket: Ticket,
    /// Commands for the control connection.
    pub control: &'a mut Vec<Command>,
}

impl Actor<'_> {
    pub fn model(&self) -> &WorldModel {
        self.body.model()
    }

    pub fn send(&mut self, command: impl Into<Command>) -> ActionResult {
        let outcome = self.pace(self.body.commands_waiting())?;
        self.body.send(command);
        Ok(outcome)
    }

    pub fn send_control(&mut self, command: Command) -> ActionResult {
        let outcome = self.pace(self.control.len())?;
        self.control.push(command);
        Ok(outcome)
    }

    fn pace(&mut self, sent: usize) -> ActionResult {
        match sent {
            ..PACED_COMMANDS => Ok(Outcome::True),
            PACED_COMMANDS..MAX_COMMANDS => {
                self.paced.push(self.ticket);
                Ok(Outcome::pending())
            }
            _ => Err(failure(
                "flood",
                format!("the bot has sent {MAX_COMMANDS} commands in this tick"),
            )),
        }
    }

    /// Starts a skill; the intention waits until it ends.
    pub fn start(&mut self, skill: Skill) -> ActionResult {
        self.waiting.push((self.body.start(skill), self.ticket));
        Ok(Outcome::pending())
    }

    /// Charges a call that rates every item of the map.
    pub fn charge_for_items(&self, call: &Call) {
        call.charge(self.model().atlas().items.len() as u64);
    }

    pub fn place(&self, call: &Call, index: usize) -> Result<Place, ActionError> {
        let expected = "an item, a point, a player, flag(Team), base(Team) or at(X,Y,Z)";
        call.argument(index, expected, |term| self.names.to_place(term, self.model()))
    }

    pub fn player(&self, call: &Call, index: usize) -> Result<PlayerId, ActionError> {
        call.argument(index, "a player", |term| self.names.to_player(term))
    }

    pub fn carried(&self, call: &Call, index: usize) -> Result<ClassId, ActionError> {
        let class = self.names.to_class(call.term(index)?, self.model());
        class.filter(|&class| self.model().carried(class).is_some()).ok_or_else(|| {
            failure(
                "not_carried",
                format!("the bot carries no weapon `{}`", call.arguments()[index]),
            )
        })
    }
}

/// A number that a world can use.
pub(super) fn finite(call: &Call, index: usize) -> Result<f32, ActionError> {
    call.argument(index, "a number", |term| {
        Some(term.as_number()? as f32).filter(|n| n.is_finite())
    })
}

/// Three arguments from `first` on.
pub(super) fn location(call: &Call, first: usize) -> Result<Vec3, ActionError> {
    Ok(Vec3::new(finite(call, first)?, finite(call, first + 1)?, finite(call, first + 2)?))
}

/// Ends a call by unifying the arguments from `first` on; false if there are no values.
pub(super) fn answer<const N: usize>(
    call: &mut Call,
    first: usize,
    values: Option<[Term; N]>,
) -> ActionResult {
    let Some(values) = values else { return Ok(Outcome::False) };
    let arguments = &call.arguments()[first..];
    if let ([argument], [value]) = (arguments, &values[..]) {
        return Ok(call.unify(argument, value).into());
    }
    Ok(call.unify(&Term::list(arguments.iter().cloned()), &Term::list(values)).into())
}

/// Ends a call with one solution for each row that unifies with the arguments from `first` on.
pub(super) fn answer_each<const N: usize>(
    call: &Call,
    first: usize,
    rows: impl IntoIterator<Item = [Term; N]>,
) -> ActionResult {
    let arguments = &call.arguments()[first..];
    let fits = |row: &[Term; N]| {
        row.iter().zip(arguments).all(|(value, given)| !given.is_ground() || value == given)
    };
    let rows = rows.into_iter().inspect(|_| call.charge(1));
    let solutions: Vec<_> = rows.filter(fits).map(Term::list).collect();
    Ok(Outcome::each(&Term::list(arguments.iter().cloned()), solutions))
}

/// A failed action, with the annotation `reason(…)`.
pub(super) fn failure(reason: &str, message: String) -> ActionError {
    ActionError::action_failed(message)
        .with_annotation(Term::literal(symbol!("reason"), [Term::atom(reason)]))
}

impl From<Failure> for ActionError {
    fn from(why: Failure) -> ActionError {
        failure(why.name(), why.to_string())
    }
}
