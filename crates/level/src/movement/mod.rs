//! A player's body: the orders it takes and how it moves.

mod commands;
mod sliding;
mod standing;
mod steering;
mod step;

use gamebots::ut::*;
use glam::Vec3;

pub(crate) use sliding::Slider;
pub use step::{Landing, Ledge, Step};

use crate::Movers;
use crate::collision::{Hit, Hull, Terrain};

/// Seconds in a tick.
pub(crate) const TICK: f32 = world::TICK_SECONDS;
/// The `Force` of a full double jump.
pub(crate) const DOUBLE_JUMP_FORCE: f32 = JUMP_SPEED + SECOND_JUMP_SPEED;
pub(crate) const STANDING: Hull = Hull { radius: PLAYER_RADIUS, half_height: HALF_HEIGHT };

/// The nearest whole number of ticks.
pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds / TICK + 0.5) as u32
}

/// The space that a body takes up, for others to collide with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    /// Its middle.
    pub centre: Vec3,
    /// Less when crouched.
    pub half_height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    None,
    HaltOnLanding,
    Move { first: Vec3, second: Option<Vec3> },
    RunAhead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Footing {
    Ground {
        normal: Vec3,
        mover: Option<u16>,
    },
    Falling,
    /// No air control until it lands.
    Dodging,
    /// No air control until the top of the arc.
    Thrown {
        pad: u16,
    },
}

impl Footing {
    const FLOOR: Self = Self::Ground { normal: Vec3::Z, mover: None };

    fn on(floor: Hit) -> Self {
        Self::Ground { normal: floor.normal, mover: floor.mover.map(|index| index as u16) }
    }
}

/// The second half of a double jump or double dodge.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Boost {
    ticks_left: u32,
    up: f32,
    across: Option<glam::Vec2>,
}

/// A player's body. Give it orders, and call [`step`](Self::step) once a tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The centre of its cylinder.
    pub location: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// Scales running and dodging speed.
    pub speed_factor: f32,
    /// Scales jumping speed.
    pub jump_factor: f32,
    order: Order,
    footing: Footing,
    boost: Option<Boost>,
    /// Ticks until it may dodge again.
    dodge_wait: u32,
    walking: bool,
    wants_to_crouch: bool,
    crouched: bool,
}

impl Body {
    /// A body at rest. If there is no floor under `location`, it starts to fall in its first step.
    pub fn standing_at(location: Vec3) -> Self {
        Self {
            location,
            velocity: Vec3::ZERO,
            speed_factor: 1.0,
            jump_factor: 1.0,
            order: Order::None,
            footing: Footing::FLOOR,
            boost: None,
            dodge_wait: 0,
            walking: false,
            wants_to_crouch: false,
            crouched: false,
        }
    }

    /// Whether it stands on something.
    pub fn on_ground(&self) -> bool {
        matches!(self.footing, Footing::Ground { .. })
    }

    /// The normal of what it stands on; straight up in the air.
    pub fn floor_normal(&self) -> Vec3 {
        match self.footing {
            Footing::Ground { normal, .. } => normal,
            _ => Vec3::Z,
        }
    }

    /// The mover that it stands on, as an index into [`Level::movers`](crate::Level::movers).
    pub fn riding(&self) -> Option<usize> {
        match self.footing {
            Footing::Ground { mover, .. } => mover.map(usize::from),
            _ => None,
        }
    }

    /// Whether it is crouched now.
    pub fn is_crouched(&self) -> bool {
        self.crouched
    }

    /// Whether it was told to walk.
    pub fn is_walking(&self) -> bool {
        self.walking
    }

    /// From its centre to its feet.
    pub fn half_height(&self) -> f32 {
        if self.crouched { CROUCHED_HALF_HEIGHT } else { HALF_HEIGHT }
    }

    /// Where it sees and shoots from.
    pub fn eye(&self) -> Vec3 {
        self.location + Vec3::Z * (EYE_HEIGHT - HALF_HEIGHT + self.half_height())
    }

    /// The space that it takes up.
    pub fn cylinder(&self) -> Cylinder {
        Cylinder { centre: self.location, half_height: self.half_height() }
    }

    /// Whether a `MOVE` or `CMOVE` is under way.
    pub fn has_order(&self) -> bool {
        matches!(self.order, Order::Move { .. } | Order::RunAhead)
    }

    /// The point that a `MOVE` takes it to now.
    pub fn destination(&self) -> Option<Vec3> {
        match self.order {
            Order::Move { first, .. } => Some(first),
            _ => None,
        }
    }

    fn hull(&self) -> Hull {
        Hull { radius: PLAYER_RADIUS, half_height: self.half_height() }
    }
}
