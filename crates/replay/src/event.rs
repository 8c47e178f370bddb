//! What is worth a mark on the timeline, or a line in an analysis.

use serde::{Deserialize, Serialize};

use crate::{Point, Seat};

/// Something that happened to the player in `seat`, or that it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Event {
    /// It takes the seat under this name.
    Join { seat: Seat, name: String },
    /// It dies. The killer is `None` for the map, and itself for a suicide.
    Kill { seat: Seat, killer: Option<Seat>, weapon: String, at: Point },
    /// It takes an item.
    Pickup { seat: Seat, item: String, at: Point },
    /// The solver gives it a new plan.
    Plan { seat: Seat, goal: String, steps: Vec<String> },
    /// Its program does not handle a failure.
    Failure { seat: Seat, message: String },
    /// It says something to everyone.
    Chat { seat: Seat, text: String },
    /// A team's flag is `taken`, `dropped`, `returned` or `captured`.
    Flag { seat: Option<Seat>, team: u8, what: String },
    /// Its program is replaced while it plays.
    Reload { seat: Seat },
}
