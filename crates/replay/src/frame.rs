//! The world at one tick.

use serde::{Deserialize, Serialize};

use crate::{Point, Seat};

/// The world at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The players, by seat.
    pub bodies: Vec<Body>,
    /// Shots in flight.
    pub projectiles: Vec<Projectile>,
    /// Instant shots fired in this tick.
    pub shots: Vec<Shot>,
    /// Explosions in this tick.
    pub blasts: Vec<Blast>,
    /// For each pick-up: 0 if it is there, otherwise the tick of its return, or -1 if unknown.
    pub items: Vec<i32>,
    /// Items that players dropped.
    pub loose_items: Vec<LooseItem>,
    /// How far each lift and door is from its rest.
    pub movers: Vec<Point>,
    /// The flags, in capture the flag.
    pub flags: Vec<Flag>,
    /// The scores of red and blue, in a team game.
    pub team_scores: Vec<i32>,
}

/// A player at one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Body {
    /// Whether anyone is in the game in this seat.
    pub present: bool,
    pub alive: bool,
    pub crouched: bool,
    /// The centre of the body.
    pub at: Point,
    /// In 65536ths of a turn, from +x toward +y.
    pub yaw: i32,
    /// In 65536ths of a turn, up from level.
    pub pitch: i32,
    pub health: i32,
    pub armor: i32,
    pub ammo: i32,
    pub score: i32,
    pub kills: i32,
    pub deaths: i32,
    pub weapon: String,
}

/// A shot in flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    /// The same for as long as it flies.
    pub id: i32,
    /// Who fired it.
    pub owner: Option<Seat>,
    /// Where it is.
    pub at: Point,
}

/// An instant shot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Shot {
    pub owner: Seat,
    pub from: Point,
    pub to: Point,
}

/// An explosion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Blast {
    pub at: Point,
    pub radius: i32,
}

/// An item that a player dropped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LooseItem {
    /// As in [`Item::kind`](crate::Item::kind).
    pub kind: String,
    /// Where it lies.
    pub at: Point,
}

/// A team's flag.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Flag {
    pub team: u8,
    pub at: Point,
}

impl Frame {
    /// Combines each number that changes slowly with its counterpart in `other`. Subtracting the
    /// frame before leaves small numbers, which pack well; adding it restores them.
    pub(crate) fn combine(&mut self, other: &Frame, operation: impl Fn(i32, i32) -> i32) {
        let numbers = |own: &mut [i32], others: &[i32]| {
            own.iter_mut().zip(others).for_each(|(own, other)| *own = operation(*own, *other));
        };
        for (own, other) in self.bodies.iter_mut().zip(&other.bodies) {
            numbers(&mut own.at, &other.at);
            for (own, other) in [
                (&mut own.yaw, other.yaw),
                (&mut own.pitch, other.pitch),
                (&mut own.health, other.health),
                (&mut own.armor, other.armor),
                (&mut own.ammo, other.ammo),
                (&mut own.score, other.score),
                (&mut own.kills, other.kills),
                (&mut own.deaths, other.deaths),
            ] {
                *own = operation(*own, other);
            }
        }
        for (own, other) in self.projectiles.iter_mut().zip(&other.projectiles) {
            own.id = operation(own.id, other.id);
            numbers(&mut own.at, &other.at);
        }
        numbers(&mut self.items, &other.items);
        numbers(self.movers.as_flattened_mut(), other.movers.as_flattened());
    }
}
