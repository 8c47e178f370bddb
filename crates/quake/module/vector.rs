//! Arithmetic on points and angles.

use std::ops::{Add, Mul, Sub};

use crate::wire::{Angles, Vec3};

impl Vec3 {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    /// The same direction with length 1, or zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 1e-6 { self * (1.0 / length) } else { Self::ZERO }
    }

    pub fn flat(self) -> Self {
        Self { z: 0.0, ..self }
    }

    pub fn raised(self, height: f32) -> Self {
        Self { z: self.z + height, ..self }
    }

    /// The level direction a quarter turn to the right.
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x, 0.0)
    }

    pub fn angles(self) -> Angles {
        Angles {
            pitch: -self.z.atan2(self.flat().length()).to_degrees(),
            yaw: self.y.atan2(self.x).to_degrees(),
        }
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Angles {
    pub fn forward(self) -> Vec3 {
        let (pitch_sine, pitch_cosine) = self.pitch.to_radians().sin_cos();
        let (yaw_sine, yaw_cosine) = self.yaw.to_radians().sin_cos();
        Vec3::new(pitch_cosine * yaw_cosine, pitch_cosine * yaw_sine, -pitch_sine)
    }

    pub fn level(self) -> Self {
        Self { pitch: 0.0, ..self }
    }

    /// The larger of the turns in pitch and in yaw that lead to `other`.
    pub fn gap(self, other: Self) -> f32 {
        turn(self.pitch, other.pitch).abs().max(turn(self.yaw, other.yaw).abs())
    }

    /// These angles, turned towards `goal` by at most `limit` degrees on each axis.
    pub fn towards(self, goal: Self, limit: f32) -> Self {
        let step = |from: f32, to: f32| from + turn(from, to).clamp(-limit, limit);
        Self { pitch: step(self.pitch, goal.pitch), yaw: step(self.yaw, goal.yaw) }
    }
}

/// The shorter turn from one angle to another.
fn turn(from: f32, to: f32) -> f32 {
    let difference = to - from;
    difference - 360.0 * (difference / 360.0).round()
}

/// A xorshift generator. The C library's is the game's own, and drawing from it would change the stock bots' play.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u32, seat: u8) -> Self {
        Self((u64::from(seed) << 9 | u64::from(seat) << 1 | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// A number from -1 to 1.
    pub fn spread(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
}
