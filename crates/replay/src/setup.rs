//! What holds for the whole match.

use serde::{Deserialize, Serialize};

/// A place in whole Unreal units, on Unreal's left-handed axes.
pub type Point = [i32; 3];

/// The match and its map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The release that recorded it.
    pub release: String,
    /// Where it was played, such as `arena`.
    pub world: String,
    /// The map's name.
    pub map: String,
    /// `dm`, `tdm` or `ctf`.
    pub mode: String,
    /// The seed.
    pub seed: u64,
    /// The length of a tick.
    pub tick_millis: u32,
    /// The pick-ups.
    pub items: Vec<Item>,
    /// The navigation graph.
    pub graph: Graph,
    /// All that never moves. Empty if the world has no geometry.
    pub fixed: Vec<Triangle>,
    /// Each lift and door at rest.
    pub movers: Vec<Vec<Triangle>>,
}

/// A pick-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// `health`, `armor`, `weapon`, `ammo`, `adrenaline` or `power`.
    pub kind: String,
    /// Its class, as bots name it.
    pub name: String,
    /// This one, as bots name it.
    pub atom: String,
    /// Where it lies.
    pub at: Point,
}

/// The navigation graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// Where a player's centre is at each navigation point.
    pub points: Vec<Point>,
    /// The directed links.
    pub links: Vec<Link>,
}

/// A way from one navigation point to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The index of its start.
    pub from: u32,
    /// The index of its end.
    pub to: u32,
    /// `walk`, `jump`, `lift`, `teleport` or `jump pad`.
    pub kind: String,
}

/// A piece of a visible surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Triangle {
    /// In steps of [`Triangle::GRAIN`], so ordered that `(b - a) × (c - a)` points into the open.
    pub corners: [[i32; 3]; 3],
    /// What it is made of.
    pub surface: Surface,
}

impl Triangle {
    /// The Unreal units in one step of a corner's coordinates.
    pub const GRAIN: f32 = 1.0 / 16.0;
}

/// What a triangle is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Surface {
    Solid,
    Lava,
    Water,
    JumpPad,
    Teleporter,
}

/// Who has a seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The name on the scoreboard.
    pub name: String,
    /// The name in bots' beliefs.
    pub atom: String,
    /// 0 for red and 1 for blue, in a team game.
    pub team: Option<u8>,
    /// Whether the replay holds its mind and sources.
    pub has_mind: bool,
}
