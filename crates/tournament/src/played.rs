use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use world::{Outcome, PlayerResult};

use crate::limits::MAX_REASON;

/// How one entrant did in one match, summed over its players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideResult {
    /// Frags, or captures.
    pub score: i32,
    /// Enemies killed.
    pub kills: u32,
    /// Deaths, suicides included.
    pub deaths: u32,
    /// Failures that its program did not handle.
    pub errors: u32,
    /// Why it lost whatever the score.
    pub forfeit: Option<String>,
}

/// The result of one match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// In seat order.
    pub sides: [SideResult; 2],
    /// How long it lasted.
    pub game_seconds: f64,
    /// The world's digest; empty if it was forfeited before it began.
    pub state_hash: String,
    /// Whether the wall clock affected it.
    pub unrepeatable: bool,
}

impl Played {
    /// From a match in which the first half of the players, red in a team game, are the first side.
    pub fn of(outcome: &Outcome) -> Self {
        let (first, second) = outcome.players.split_at(outcome.players.len() / 2);
        let side = |index: usize, players: &[PlayerResult]| SideResult {
            score: outcome
                .team_scores
                .map_or(players.iter().map(|player| player.standing.score).sum(), |scores| {
                    scores[index]
                }),
            kills: players.iter().map(|player| player.standing.kills).sum(),
            deaths: players.iter().map(|player| player.standing.deaths).sum(),
            errors: players
                .iter()
                .map(|player| player.errors)
                .sum::<u64>()
                .try_into()
                .unwrap_or(u32::MAX),
            forfeit: players.iter().find_map(|player| player.stopped.as_deref()).map(reason),
        };
        Self {
            sides: [side(0, first), side(1, second)],
            game_seconds: outcome.game_seconds,
            state_hash: outcome.state_hash.clone(),
            unrepeatable: outcome.unrepeatable,
        }
    }

    /// A match that never began, because one side or both could not play.
    pub fn forfeited(faults: [Option<&str>; 2]) -> Self {
        Self {
            sides: faults
                .map(|fault| SideResult { forfeit: fault.map(reason), ..SideResult::default() }),
            ..Self::default()
        }
    }

    /// The seat of the winner. Equal scores are a draw, and so is a forfeit by both.
    pub fn winner(&self) -> Option<usize> {
        let [first, second] =
            self.sides.each_ref().map(|side| side.forfeit.is_none().then_some(side.score));
        match first.cmp(&second) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }
}

/// An entry can put any text into its own error, so it is cut to one short, printable line.
fn reason(text: &str) -> String {
    text.lines()
        .next()
        .unwrap_or_default()
        .chars()
        .filter(|sign| !sign.is_control())
        .take(MAX_REASON)
        .collect()
}
