//! Compiled plans and rules.
//!
//! A formula becomes a sequence of [`Op`]s, and a body a graph of [`Step`]s. The terms in both are
//! templates, whose variables index the window of cells that the plan or rule runs in.

use std::rc::Rc;

use agentspeak_syntax::ast::{Join, RelationOperator};
use diagnostic::Location;

use crate::actions::Action;
use crate::library::Library;
use crate::term::{Kind, Variable};
use crate::{EventKind, Symbol, Term, Trigger};

/// The index of an op or step.
pub(crate) type Pc = u32;

/// Where the last step of a body leads.
pub(crate) const END: Pc = Pc::MAX;

pub(crate) enum Op {
    /// A literal, answered from facts and rules.
    Query(Term),
    /// A formula that is known only at run time.
    Meta(Term),
    Unify(Term, Term),
    /// Unifies unless the first is free.
    UnifyIfBound(Term, Term),
    Compare(RelationOperator, Term, Term),
    Call(Invocation),
    /// Backtracking goes on from here.
    Alternative(Pc),
    /// The same, and the place to which the next `Commit` or `Unwind` cuts back.
    Barrier(Pc),
    /// Drops the choices since the barrier.
    Commit,
    /// Drops the choices and bindings since the barrier.
    Unwind,
    /// Starts a collection of solutions. Once there are no more, backtracking goes on from here.
    Gather(Pc),
    /// Adds this term, or only counts, and backtracks.
    Collect(Option<Term>),
    /// Ends the collection and unifies its result.
    Gathered(Aggregate, Term),
    Jump(Pc),
    Fail,
    Proceed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aggregate {
    List,
    Set,
    Count,
    Least,
    Greatest,
}

/// A call of an internal action.
pub(crate) struct Invocation {
    pub action: Action,
    pub literal: Term,
    pub has_effects: bool,
}

/// What some code may do besides binding variables.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// Skipping it could be noticed.
    pub has_effects: bool,
    /// It can see which goals are on the stack.
    pub introspects: bool,
}

impl Traits {
    pub fn include(&mut self, other: Self) {
        self.has_effects |= other.has_effects;
        self.introspects |= other.introspects;
    }
}

/// The formulas of one plan or rule.
pub(crate) struct Code {
    pub ops: Vec<Op>,
    /// Where each op was written.
    pub places: Vec<Location>,
    /// The whole plan or rule.
    pub location: Location,
    /// Those with names, in order of appearance.
    pub variables: Vec<Variable>,
    /// The size of its window.
    pub cells: u32,
    pub traits: Traits,
}

/// The literal of a trigger, or the head of a rule.
pub(crate) struct Head {
    pub literal: Term,
    /// Bit `n` is set if argument `n` is a variable's first appearance, and so needs no unifying.
    pub fresh: u64,
}

pub(crate) struct Rule {
    /// `{head :- body}` as written.
    pub term: Term,
    pub head: Head,
    pub code: Rc<Code>,
}

/// One step in Jason's sense: an intention runs one in each turn.
pub(crate) struct Step {
    /// Runs first: the test of the step, or the functions in its arguments.
    pub query: Option<Pc>,
    pub effect: Effect,
    /// The step after this one, and after any blocks that it has.
    pub next: Pc,
    /// The step as written.
    pub term: Term,
    pub location: Location,
}

pub(crate) enum Effect {
    /// Fails with this error if the query does.
    Require(&'static str),
    Unify(Term, Term),
    Compare(RelationOperator, Term, Term),
    /// `?literal`: raises `+?literal` if the query fails, or binds the variable `missed`.
    Test {
        literal: Term,
        missed: Option<Term>,
    },
    Call(Invocation),
    Act(Term),
    /// A variable that holds the step.
    Run(Term),
    Achieve(Term),
    Spawn(Term),
    Add {
        belief: Term,
        last: bool,
        new_focus: bool,
    },
    Remove {
        belief: Term,
        new_focus: bool,
    },
    Replace(Term),
    If {
        then: Pc,
        otherwise: Pc,
    },
    /// A loop has two steps: one to enter it, and one to which its body comes back.
    Loop {
        body: Pc,
        backtracks: bool,
        is_entry: bool,
    },
    Fork(Join, Vec<Pc>),
    Join,
}

/// A test on one argument of an event that rules a plan out before anything is unified.
#[derive(Clone)]
pub(crate) struct Guard {
    pub argument: u32,
    /// Whether the argument may be less than, equal to and greater than the value.
    pub accepts: [bool; 3],
    /// A number or an atom.
    pub value: Term,
    /// The op that makes the same test, or `None` if the trigger does.
    pub op: Option<Pc>,
    /// Whether beliefs are queried before that op.
    pub follows_query: bool,
}

impl Guard {
    pub fn new(argument: usize, operator: RelationOperator, value: &Term) -> Self {
        let accepts = match operator {
            RelationOperator::Less => [true, false, false],
            RelationOperator::LessOrEqual => [true, true, false],
            RelationOperator::Greater => [false, false, true],
            RelationOperator::GreaterOrEqual => [false, true, true],
            RelationOperator::NotEqual => [true, false, true],
            _ => [false, true, false],
        };
        Self {
            argument: argument as u32,
            accepts,
            value: value.clone(),
            op: None,
            follows_query: false,
        }
    }

    /// True only if the test is sure to fail.
    #[inline(always)]
    pub fn rules_out(&self, argument: &Term) -> bool {
        let [less, equal, greater] = self.accepts;
        match (argument, &self.value) {
            (Term::Number(argument), Term::Number(value)) => {
                (argument < value && !less)
                    || (argument > value && !greater)
                    || (argument == value && !equal)
            }
            (Term::Atom(argument), Term::Atom(value)) if argument == value => !equal,
            (Term::Atom(_) | Term::Number(_), _) => !less && !greater,
            _ => false,
        }
    }
}

/// One conjunct of a context.
pub(crate) struct Condition {
    /// The first op after it.
    pub end: Pc,
    pub formula: Term,
    pub location: Location,
}

/// A compiled plan.
pub struct Plan {
    pub(crate) label: Term,
    /// `{@label trigger : context <- body}`.
    pub(crate) term: Term,
    pub(crate) kind: EventKind,
    pub(crate) head: Head,
    pub(crate) guard: Option<Guard>,
    /// The context, whose ops come first.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) code: Rc<Code>,
    pub(crate) steps: Vec<Step>,
    pub(crate) entry: Pc,
    pub(crate) is_atomic: bool,
    pub(crate) is_built_in: bool,
    /// How many plans it is a sub-plan of.
    pub(crate) nesting: u32,
    pub(crate) scope: Option<Box<PlanScope>>,
}

/// What a plan with a goal condition or sub-plans has besides.
pub(crate) struct PlanScope {
    /// How many of its first cells the condition and the sub-plans share.
    pub shared: u32,
    pub condition: Option<Pc>,
    pub plans: Library,
}

impl Plan {
    /// Its label, with annotations. A plan written without one has `p__N`.
    pub fn label(&self) -> &Term {
        &self.label
    }

    /// The event that it handles.
    pub fn trigger(&self) -> Trigger {
        Trigger { kind: self.kind, literal: self.head.literal.clone() }
    }

    /// All of it in its source.
    pub fn location(&self) -> &Location {
        &self.code.location
    }

    /// Its trigger and context in its source.
    pub fn head(&self) -> Location {
        let trigger =
            self.term.arguments()[1].as_structure().and_then(|trigger| trigger.location());
        let mut head = trigger.unwrap_or(self.location()).clone();
        if let Some(last) =
            self.conditions.last().filter(|last| last.location.source == head.source)
        {
            head.span = head.span.to(last.location.span);
        }
        head
    }

    pub(crate) fn has_flag(&self, flag: Symbol) -> bool {
        self.label.annotations().any(|annotation| annotation.as_atom() == Some(flag))
    }

    /// The plan as a term, under `label`.
    pub(crate) fn labelled(&self, label: &Term) -> Term {
        let parts = [label.clone()].into_iter().chain(self.term.arguments()[1..].iter().cloned());
        Term::compound_at(
            Kind::Plan,
            parts,
            self.term.as_structure().and_then(|plan| plan.site.clone()),
        )
    }

    /// Whether its trigger can tell one failure's annotations from another's.
    pub(crate) fn reads_annotations(&self) -> bool {
        !self.head.literal.is_literal() || *self.head.literal.annotation_list() != Term::Nil
    }
}
