//! The match's one source of chance.

use glam::Vec3;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

#[derive(Debug)]
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        self.0.random()
    }

    /// Within `limit` of zero.
    pub fn within(&mut self, limit: f32) -> f32 {
        limit * (2.0 * self.fraction() - 1.0)
    }

    /// From `least` to `most`, both included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        self.0.random_range(least..=most)
    }

    /// Turns a unit vector by up to these small angles, sideways and upward.
    pub fn deflect(&mut self, direction: Vec3, sideways: f32, upward: f32) -> Vec3 {
        let side = direction.cross(Vec3::Z).normalize_or(Vec3::X);
        (direction + side * self.within(sideways) + side.cross(direction) * self.within(upward))
            .normalize()
    }
}
