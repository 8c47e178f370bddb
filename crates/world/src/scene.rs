//! All that is true in a world at one tick. It is for spectators, never for bots.

use gamebots::{Id, Rotation, Text, Vec3};

use crate::{SeatId, Team};

/// A world at one tick, in the coordinates of its GameBots messages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The players who are in the game, in seat order.
    pub players: Vec<PlayerView>,
    /// The pick-ups, in the order of the handshake's items.
    pub items: Vec<ItemView>,
    /// Items that players dropped.
    pub loose_items: Vec<LooseItem>,
    /// Shots in flight.
    pub projectiles: Vec<ProjectileView>,
    /// How far each mover of the [`Geometry`](crate::Geometry) is from its rest.
    pub movers: Vec<Vec3>,
    /// The flags, in capture the flag.
    pub flags: Vec<FlagView>,
    /// The scores of red and blue, in a team game.
    pub team_scores: Option<[i32; 2]>,
    /// What happened since the last scene.
    pub events: Vec<Event>,
}

/// A player.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "as in GameBots' `SLF`")]
pub struct PlayerView {
    pub seat: SeatId,
    pub id: Id,
    pub name: Text,
    pub team: Option<Team>,
    pub alive: bool,
    /// The centre of the body.
    pub location: Vec3,
    pub velocity: Vec3,
    pub rotation: Rotation,
    pub crouched: bool,
    pub health: i32,
    pub armor: i32,
    pub adrenaline: i32,
    /// The class of the weapon in hand.
    pub weapon: Id,
    pub ammo: i32,
    pub firing: bool,
    pub double_damage: bool,
    pub score: i32,
    pub deaths: u32,
}

/// A pick-up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemView {
    /// Whether it can be taken.
    pub spawned: bool,
    /// The game time at which it is back, if it is gone and the world knows.
    pub back_at: Option<f64>,
}

/// An item that a player dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LooseItem {
    /// The pick-up's class.
    pub class: Id,
    /// Where it lies.
    pub location: Vec3,
}

/// A shot in flight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProjectileView {
    /// The same for as long as it flies.
    pub number: u32,
    /// Its class.
    pub class: Id,
    /// Where it is.
    pub location: Vec3,
    /// Who fired it.
    pub owner: Option<SeatId>,
}

/// A flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlagView {
    /// Whose it is.
    pub team: Team,
    /// Where it is.
    pub location: Vec3,
    /// Who carries it.
    pub holder: Option<SeatId>,
    /// Whether it stands at its base.
    pub home: bool,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names say it")]
pub enum Event {
    /// A death. The killer is `None` for the map, and the victim for a suicide.
    Kill { victim: SeatId, killer: Option<SeatId>, damage_type: Id, location: Vec3 },
    /// A player is hurt.
    Damage { victim: SeatId, attacker: Option<SeatId>, amount: i32 },
    /// A player takes an item of this pick-up class.
    Pickup { seat: SeatId, class: Id, location: Vec3 },
    /// An instant shot from a weapon of this class.
    Shot { seat: SeatId, weapon: Id, from: Vec3, to: Vec3 },
    /// Splash damage.
    Explosion { location: Vec3, radius: f32 },
    /// Something happens to this team's flag.
    Flag { team: Team, what: FlagEvent, seat: Option<SeatId> },
    /// A player says something to everyone.
    Chat { seat: SeatId, text: Text },
}

/// What can happen to a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagEvent {
    /// An enemy picks it up.
    Taken,
    /// Its holder loses it.
    Dropped,
    /// It goes back to its base.
    Returned,
    /// Its holder scores with it.
    Captured,
}
