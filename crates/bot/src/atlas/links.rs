//! How each link of the navigation graph is travelled.

use gamebots::{NavLink, NavPoint, Reach, ut};

use super::{Point, PointKind};

/// The upward speed of both jumps of a double jump.
const BEST_JUMP: f32 = ut::JUMP_SPEED + ut::SECOND_JUMP_SPEED;
/// About the height that a single jump gains.
const SINGLE_JUMP_RISE: f32 = 55.0;
/// About the gap that a single jump clears.
const SINGLE_JUMP_LENGTH: f32 = 300.0;

/// What a link asks of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Way {
    /// Run, and perhaps drop off a ledge.
    Walk,
    /// Run, and let a door open.
    Door,
    /// Jump from the start.
    Jump,
    /// Jump from the start, and again at the top.
    DoubleJump,
    /// Wait for the lift, then step on.
    BoardLift,
    /// Ride the lift, then step off.
    LeaveLift,
    /// Be thrown by a jump pad.
    Pad,
    /// Step into a teleporter.
    Teleport,
}

/// A link's demands.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    /// As the server gave them.
    pub flags: Reach,
    /// What they come to.
    pub way: Way,
    /// Whether it is a plain walk in both directions, so that a bot can turn round on it.
    pub reversible: bool,
}

impl Way {
    /// How to travel a link; `None` if a bot on foot cannot.
    pub(super) fn of(link: &NavLink, from: &Point, to: &Point, target: &NavPoint) -> Option<Way> {
        let unusable =
            Reach::FLY | Reach::SWIM | Reach::LADDER | Reach::PROSCRIBED | Reach::PLAYER_ONLY;
        let too_tight = (1..ut::PLAYER_RADIUS as i32).contains(&link.collision_radius)
            || (1..ut::HALF_HEIGHT as i32).contains(&link.collision_height);
        if link.flags.intersects(unusable) || too_tight {
            return None;
        }
        let special = link.flags.intersects(Reach::SPECIAL | Reach::FORCED);
        let needed = link.needed_jump.map(|velocity| velocity.z);
        let step = to.location - from.location;
        Some(match (from.kind, to.kind) {
            (PointKind::JumpPad, _) if special || needed.is_some() => Way::Pad,
            (PointKind::Teleporter, PointKind::Teleporter) if special => Way::Teleport,
            (PointKind::LiftCenter, _) if target.lift_jump_exit == Some(true) => return None,
            (PointKind::LiftCenter, _) => Way::LeaveLift,
            (_, PointKind::LiftCenter) => Way::BoardLift,
            _ if link.only_translocator == Some(true) || needed > Some(BEST_JUMP) => return None,
            _ if link.force_double_jump == Some(true) || needed > Some(ut::JUMP_SPEED) => {
                Way::DoubleJump
            }
            _ if needed.is_some_and(|speed| speed > 0.0) => Way::Jump,
            // UT2004 also marks plain drops as jumps.
            _ if link.flags.contains(Reach::JUMP) && step.z > -SINGLE_JUMP_RISE => {
                let far =
                    step.z > SINGLE_JUMP_RISE || step.truncate().length() > SINGLE_JUMP_LENGTH;
                if far { Way::DoubleJump } else { Way::Jump }
            }
            _ if link.flags.contains(Reach::DOOR) => Way::Door,
            _ => Way::Walk,
        })
    }

    /// Seconds for a link of this length, when the server does not say.
    pub(super) fn estimate(self, length: f32) -> f32 {
        let running = length / ut::RUN_SPEED;
        match self {
            Way::Walk | Way::Pad => running,
            Way::Door | Way::Jump | Way::DoubleJump => running + 0.3,
            Way::BoardLift | Way::LeaveLift => running + 1.0,
            Way::Teleport => 0.1,
        }
    }

    /// Whether a bot just runs.
    pub fn is_on_foot(self) -> bool {
        matches!(self, Way::Walk | Way::Door)
    }
}
