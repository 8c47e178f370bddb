//! Converts between Quake's coordinates and GameBots'.
//!
//! Lengths are scaled so that players run as fast in both. Quake's y points left of x and GameBots' points right, so
//! that axis is mirrored.

use gamebots::{Rotation, Vec3, ut};
use world::Team;

use crate::wire::{self, Angles};

/// Unreal units in a Quake unit.
pub const SCALE: f32 = ut::RUN_SPEED / 320.0;

pub fn to_unreal(vector: wire::Vec3) -> Vec3 {
    // Subtracting from zero avoids a negative zero, which the text protocol would show.
    Vec3::new(vector.x, 0.0 - vector.y, vector.z) * SCALE
}

/// Points far outside any map are pulled in, since the engine does not expect them.
pub fn to_quake(vector: Vec3) -> wire::Vec3 {
    const WORLD_EDGE: f32 = 65536.0;
    let tame = |length: f32| {
        if length.is_nan() { 0.0 } else { (length / SCALE).clamp(-WORLD_EDGE, WORLD_EDGE) }
    };
    wire::Vec3 { x: tame(vector.x), y: -tame(vector.y), z: tame(vector.z) }
}

pub fn to_rotation(view: Angles) -> Rotation {
    Rotation::from_radians(-view.pitch.to_radians(), -view.yaw.to_radians())
}

pub fn to_angles(rotation: Rotation) -> Angles {
    Angles {
        pitch: -rotation.pitch_radians().to_degrees(),
        yaw: -rotation.yaw_radians().to_degrees(),
    }
}

/// Quake counts its teams from 1.
pub fn to_team(number: u8) -> Option<Team> {
    Team::from_number(i32::from(number) - 1)
}
