//! All that decides a match's result, and the digests by which results are found again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use world::{Mode, Rules};

/// The version of fraglog. Results of other versions are never counted.
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The first 64 bits of the SHA-256 of a value's JSON, in hexadecimal.
pub(crate) fn digest(value: &impl Serialize) -> String {
    short_hash(json(value).as_bytes())
}

fn short_hash(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    format!("{:016x}", u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data with text keys")
}

/// A bot or map as it was when it played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The main file's key in `files`, or the name of something that is shipped.
    pub main: String,
    /// Whether it is found by the name `main`, and not restored from `files`.
    pub is_shipped: bool,
    /// The text of each file, by its path within the folder.
    pub files: BTreeMap<String, String>,
}

impl Snapshot {
    /// Of a binary file, which is hashed but not kept, and so must stay at `path`.
    pub fn of_archive(path: &str, bytes: &[u8]) -> Self {
        Self {
            main: path.into(),
            is_shipped: true,
            files: [("hash".into(), short_hash(bytes))].into(),
        }
    }

    /// The hash of the sources. It does not depend on where their folder is.
    pub fn hash(&self) -> String {
        digest(self)
    }
}

/// What makes one entrant of a bot differ from another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parameters {
    /// Initial beliefs, as AgentSpeak literals.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beliefs: Vec<String>,
    /// Values that replace those of the domain's `#const`s.
    #[serde(rename = "const", skip_serializing_if = "BTreeMap::is_empty")]
    pub constants: BTreeMap<String, String>,
    /// Aim skill, above 0 and up to 7.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<f32>,
    /// Ticks from asking for a plan to getting it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan_delay: Option<u32>,
    /// Whether it may plan at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planner: Option<bool>,
    /// Whether its agents get each other's messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<bool>,
    /// The percentage of health and damage that it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u8>,
}

/// A bot with its parameters, under a name that is unique in the tournament.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entrant {
    /// What reports call it.
    pub name: String,
    /// Its sources.
    pub program: Snapshot,
    /// Its parameters.
    pub parameters: Parameters,
    /// Why it cannot play at all. It forfeits every match.
    pub fault: Option<String>,
}

impl Entrant {
    pub(crate) fn id(&self) -> String {
        digest(&(&self.name, self.program.hash(), &self.parameters, &self.fault))
    }
}

/// Where and by what rules matches are played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setting {
    /// `arena` or `quake3`.
    pub world: String,
    /// The map's name.
    pub map_name: String,
    /// The map's source.
    pub map: Snapshot,
    /// The kind of game.
    pub mode: Mode,
    /// The time limit.
    pub ticks: Option<u32>,
    /// The score limit.
    pub score_limit: Option<u32>,
    /// Players on each side.
    pub team_size: u32,
}

impl Setting {
    /// The rules of its match with this seed.
    pub fn rules(&self, seed: u64) -> Rules {
        Rules { mode: self.mode, ticks: self.ticks, score_limit: self.score_limit, seed }
    }

    /// The map and, unless it is deathmatch, the mode.
    pub fn title(&self) -> String {
        match self.mode {
            Mode::Dm => self.map_name.clone(),
            mode => format!("{} ({mode})", self.map_name),
        }
    }

    pub(crate) fn id(&self) -> String {
        let Self { world, map_name, map, mode, ticks, score_limit, team_size } = self;
        digest(&(VERSION, world, map_name, map.hash(), mode, ticks, score_limit, team_size))
    }
}
