//! What an event is about.

use std::fmt;

use agentspeak_syntax::ast::{StepOperator, TriggerKind, TriggerOperator};

use super::{Kind, Term};
use crate::Symbol;

/// The prefix of a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// `+b`
    BeliefAdded,
    /// `-b`
    BeliefRemoved,
    /// `^b`, which never happens.
    BeliefState,
    /// `+!g`
    Achieve,
    /// `-!g`
    AchieveFailed,
    /// `^!g`
    AchieveState,
    /// `+?g`
    Test,
    /// `-?g`
    TestFailed,
    /// `^?g`
    TestState,
}

impl EventKind {
    pub(crate) fn new(operator: TriggerOperator, kind: TriggerKind) -> Self {
        let kinds = match kind {
            TriggerKind::Belief => [Self::BeliefAdded, Self::BeliefRemoved, Self::BeliefState],
            TriggerKind::Achieve => [Self::Achieve, Self::AchieveFailed, Self::AchieveState],
            TriggerKind::Test => [Self::Test, Self::TestFailed, Self::TestState],
        };
        match operator {
            TriggerOperator::Add => kinds[0],
            TriggerOperator::Delete => kinds[1],
            TriggerOperator::GoalState => kinds[2],
        }
    }

    /// Whether it is `+b` or `-b`.
    #[inline]
    pub fn is_belief_change(self) -> bool {
        matches!(self, Self::BeliefAdded | Self::BeliefRemoved)
    }

    /// Whether it is `+!g` or `+?g`.
    #[inline]
    pub fn is_goal(self) -> bool {
        matches!(self, Self::Achieve | Self::Test)
    }

    /// Whether it is `-!g` or `-?g`.
    #[inline]
    pub fn is_failure(self) -> bool {
        matches!(self, Self::AchieveFailed | Self::TestFailed)
    }

    /// The event that a goal of this kind raises when it fails.
    pub(crate) fn failure(self) -> Self {
        if self == Self::Test { Self::TestFailed } else { Self::AchieveFailed }
    }

    /// The event that reports the state of a goal of this kind.
    pub(crate) fn state(self) -> Option<Self> {
        match self {
            Self::Achieve | Self::AchieveFailed => Some(Self::AchieveState),
            Self::Test | Self::TestFailed => Some(Self::TestState),
            _ => None,
        }
    }

    pub(crate) fn symbol(self) -> Symbol {
        match self {
            Self::BeliefAdded => Symbol::PLUS,
            Self::BeliefRemoved => Symbol::MINUS,
            Self::BeliefState => Symbol::STATE_BELIEF,
            Self::Achieve => Symbol::ADD_GOAL,
            Self::AchieveFailed => Symbol::DELETE_GOAL,
            Self::AchieveState => Symbol::STATE_GOAL,
            Self::Test => Symbol::ADD_TEST,
            Self::TestFailed => Symbol::DELETE_TEST,
            Self::TestState => Symbol::STATE_TEST,
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// A change to a belief or goal, such as `+!go(home)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// Its prefix.
    pub kind: EventKind,
    /// The belief or goal.
    pub literal: Term,
}

impl Trigger {
    /// The trigger in a term such as `{+!g}` or `{-b}`.
    pub fn from_term(term: &Term) -> Option<Self> {
        let (kind, literal) = match (term.kind()?, term.arguments()) {
            (Kind::Trigger(kind), [literal]) => (kind, literal),
            (Kind::Body { .. }, [step]) => return Self::from_term(step),
            (Kind::Step(StepOperator::Add), [literal]) => (EventKind::BeliefAdded, literal),
            (Kind::Step(StepOperator::Delete), [literal]) => (EventKind::BeliefRemoved, literal),
            _ => return None,
        };
        Some(Self { kind, literal: literal.clone() })
    }

    /// The term `{trigger}`.
    pub fn to_term(&self) -> Term {
        Term::compound(Kind::Trigger(self.kind), [self.literal.clone()])
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        self.literal.fmt(f)
    }
}
