use std::f32::consts::TAU;

use glam::Vec3;

/// A direction in Unreal's angle units, [`Rotation::TURN`] to the turn.
///
/// Yaw 0 faces +x and a quarter turn faces +y. Pitch grows upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rotation {
    /// Up from level. Servers report looking down as more than half a turn.
    pub pitch: i32,
    /// Around the vertical.
    pub yaw: i32,
    /// Around the line of sight.
    pub roll: i32,
}

impl Rotation {
    /// Angle units in a full turn.
    pub const TURN: i32 = 65536;

    /// The rotation of these angles in radians, each reduced to one turn.
    pub fn from_radians(pitch: f32, yaw: f32) -> Rotation {
        let units =
            |angle: f32| ((angle * (Self::TURN as f32 / TAU)) as i32).rem_euclid(Self::TURN);
        Rotation { pitch: units(pitch), yaw: units(yaw), roll: 0 }
    }

    /// The rotation that faces along `direction`.
    pub fn facing(direction: Vec3) -> Rotation {
        let pitch = libm::atan2f(direction.z, direction.truncate().length());
        Rotation::from_radians(pitch, libm::atan2f(direction.y, direction.x))
    }

    /// Pitch in radians, within half a turn of level.
    pub fn pitch_radians(self) -> f32 {
        signed_radians(self.pitch)
    }

    /// Yaw in radians, within half a turn of +x.
    pub fn yaw_radians(self) -> f32 {
        signed_radians(self.yaw)
    }

    /// The unit vector that this rotation faces.
    pub fn direction(self) -> Vec3 {
        let (up, level) = libm::sincosf(self.pitch_radians());
        let (y, x) = libm::sincosf(self.yaw_radians());
        Vec3::new(x * level, y * level, up)
    }
}

fn signed_radians(units: i32) -> f32 {
    // A turn is 2^16 units, so the cast reduces the angle.
    f32::from(units as i16) * (TAU / Rotation::TURN as f32)
}
