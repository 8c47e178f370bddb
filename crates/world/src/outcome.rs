use gamebots::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Mode, Team};

/// What a world counts for a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// Its team, in a team game.
    pub team: Option<Team>,
    /// Its score by the world's rules.
    pub score: i32,
    /// Enemies that it killed.
    pub kills: u32,
    /// Its deaths, suicides included.
    pub deaths: u32,
    /// Deaths by its own hand or by the map.
    pub suicides: u32,
    /// Items that it took, starting weapons aside.
    pub pickups: u32,
    /// See [`StuckMeter`](crate::StuckMeter).
    pub stuck_seconds: f64,
}

/// How a player did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerResult {
    /// What the world counted.
    #[serde(flatten)]
    pub standing: Standing,
    /// Failures that its program did not handle.
    pub errors: u64,
    /// Why its program was stopped, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// The result of a match, as `play --json` prints it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Where it was played.
    pub world: String,
    /// The map's name.
    pub map: String,
    /// The kind of game.
    pub mode: Mode,
    /// The seed.
    pub seed: u64,
    /// How long it lasted.
    pub game_seconds: f64,
    /// The world's digest, in hexadecimal.
    pub state_hash: String,
    /// The players, in seat order.
    pub players: Vec<PlayerResult>,
    /// The scores of red and blue, in a team game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team_scores: Option<[i32; 2]>,
    /// Whether the wall clock affected it, so that the seed does not fix it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unrepeatable: bool,
}

/// A digest that is the same on every machine and in every release.
#[derive(Clone, Copy, Debug, Default)]
pub struct StateHasher(u64);

impl StateHasher {
    /// Mixes a number in.
    #[inline]
    pub fn add(&mut self, word: u64) {
        // The golden ratio's bits; the addition keeps leading zeros from vanishing.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_add(SPREAD).wrapping_mul(SPREAD);
    }

    /// Mixes a vector's exact bits in.
    #[inline]
    pub fn add_vector(&mut self, vector: Vec3) {
        self.add(u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits()));
        self.add(vector.z.to_bits().into());
    }

    /// The digest so far.
    pub fn finish(mut self) -> u64 {
        self.add(self.0 >> 32);
        self.0 ^ self.0 >> 32
    }
}
