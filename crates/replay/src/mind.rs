//! A mind as it is stored: what it thought in each tick, and how its state changed.
//!
//! Every [`Note`] names the note that caused it, so the answer to "why?" is a walk along causes:
//! from an action to its step, to the choice of that step's plan, to the event, to the percept.

use serde::{Deserialize, Serialize};

use crate::{Point, Seat};

/// One of a bot's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The name that messages show.
    pub path: String,
    /// Its contents.
    pub text: String,
}

impl Source {
    /// Whether the file of this name is ASP. Shipped domains have names such as `<rules>`.
    pub fn is_asp(path: &str) -> bool {
        path.to_lowercase().ends_with(".lp") || (path.starts_with('<') && !path.contains(' '))
    }
}

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The number of the file among all that were recorded for this seat.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// Just past the last byte.
    pub end: u32,
}

/// The place of a [`Note`] in one mind's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NoteId {
    /// The tick in which it was thought.
    pub tick: u32,
    /// Its position among the [`Change`]s of that tick.
    pub index: u32,
}

/// Variables and their values.
pub type Bindings = Vec<(String, String)>;

/// A thought and its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// The earlier note that led to it.
    pub cause: Option<NoteId>,
    /// What was thought.
    pub thought: Thought,
}

/// One thing that a mind did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Thought {
    /// It now believes `literal`, with these annotations, such as `[source(percept)]`.
    Believed { literal: String, annotations: String, origin: Origin },
    /// It no longer believes `literal`.
    Forgot { literal: String, origin: Origin },
    /// An event is raised.
    Event { trigger: String },
    /// It looks for a plan for the event that is the cause. `chosen` is the plan's head.
    Choice { rejected: Vec<Rejection>, chosen: Option<Span>, bindings: Bindings },
    /// It runs a formula of the plan whose choice is the cause.
    Step { span: Span },
    /// It begins an action.
    Action { text: String },
    /// The action that is the cause ends.
    Outcome { ok: bool, text: String },
    /// A formula or a goal fails.
    Failure { message: String },
    /// It prints.
    Print { text: String },
    /// The solver gives it a plan for `goal`, from these fluents.
    Plan { goal: String, steps: Vec<String>, fluents: Vec<String> },
    /// It thought more in this tick than a replay keeps.
    Skipped,
    /// It begins a step of the solver's plan that is the cause.
    PlanStep { text: String },
    /// It drops the solver's plan.
    Dropped { why: String },
    /// A planning bot's reflexes act.
    Reflex { why: String },
}

/// Where a change of belief came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The world.
    Percept,
    /// Another agent.
    Message,
    /// The bot's own program.
    Own,
}

/// A relevant plan that was passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    /// The plan's head.
    pub plan: Span,
    /// The part of its context that was false.
    pub condition: Option<Span>,
    /// That part with the values of its variables.
    pub value: String,
}

/// An intention at the end of a tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intention {
    /// Its number.
    pub id: u64,
    /// Such as `running` or `waits for an action`.
    pub state: String,
    /// Its stack, outermost goal first.
    pub frames: Vec<PlanFrame>,
}

/// A plan on an intention's stack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanFrame {
    /// The event that it handles.
    pub trigger: String,
    /// The formula at which it stands.
    pub span: Option<Span>,
    /// Its variables.
    pub bindings: Bindings,
    /// The note of its choice.
    pub choice: Option<NoteId>,
}

/// The state of a bot's planner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Planning {
    /// Where it is in the loop of sensing, planning and executing.
    pub state: String,
    /// What it plans for.
    pub goal: String,
    /// What it knows.
    pub fluents: Vec<String>,
    /// The plan.
    pub steps: Vec<String>,
    /// The index of the step that it executes.
    pub current: Option<u32>,
    /// The emergency rules that came with the plan.
    pub rules: Vec<String>,
    /// Why the plan before was dropped.
    pub last_drop: Option<String>,
    /// The note of the plan.
    pub plan: Option<NoteId>,
}

/// Where a bot takes another player to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownPlayer {
    /// Who.
    pub player: Seat,
    /// Where it was last seen or heard; `None` while it is in sight.
    pub last_known: Option<Point>,
}

/// A pick-up that a bot sees, or takes to be gone. It takes all others to be there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownItem {
    /// Its index in the setup.
    pub item: u32,
    /// Whether it is in sight.
    pub seen: bool,
    /// Whether the bot takes it to be there.
    pub there: bool,
}

/// A place at which a bot expects an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    /// Where.
    pub at: Point,
    /// How likely it finds that.
    pub percent: u8,
}

/// A part of the map, as a bot splits it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// The name in the bot's fluents.
    pub name: String,
    /// The indices of its navigation points.
    pub points: Vec<u32>,
}

/// One change to a [`MindState`](crate::MindState). All but the first two replace a part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    /// A thought.
    Note(Note),
    /// An intention is over.
    IntentionEnded(u64),
    /// An intention is new, or has moved on.
    Intention(Intention),
    /// All beliefs, each as its literal and its annotations.
    Beliefs(Vec<(String, String)>),
    /// The events that wait to be handled.
    Pending(Vec<String>),
    /// The numbers of the files of the running program.
    Program(Vec<u32>),
    /// The planner's state.
    Planning(Box<Planning>),
    /// The areas.
    Areas(Vec<Area>),
    /// The skills that run.
    Skill(String),
    /// What it knows of other players.
    Players(Vec<KnownPlayer>),
    /// What it knows of pick-ups.
    Items(Vec<KnownItem>),
    /// The points of its route that lie ahead.
    Route(Vec<Point>),
    /// Its guesses of the enemy's place.
    Guesses(Vec<Guess>),
}
