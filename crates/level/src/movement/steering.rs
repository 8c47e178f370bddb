//! Turns a body's order into a change of velocity, and keeps bodies out of each other.

use glam::{Vec2, Vec3};

use super::*;

/// A first point counts as reached this near, if a second one follows.
const PASSING_DISTANCE: f32 = 30.0;
/// This near its last point a body heads straight for it, or it would circle at full speed.
const HOMING_DISTANCE: f32 = 48.0;
/// A point farther above or below than this is not reached.
const REACHED_HEIGHT: f32 = 100.0;
/// Bodies that overlap part at this speed, and bodies that meet head on slide past at it.
const JOSTLE_SPEED: f32 = 200.0;

impl Body {
    /// Drops the points of the order that have been reached.
    pub(super) fn note_progress(&mut self) {
        let Order::Move { first, second } = self.order else { return };
        let way = first - self.location;
        let is_level = way.z.abs() < REACHED_HEIGHT;
        let squared = way.truncate().length_squared();
        if second.is_some() {
            if squared < PASSING_DISTANCE * PASSING_DISTANCE && (is_level || self.on_ground()) {
                self.pass_point();
            }
        } else if squared < 1.0 && self.on_ground() && (is_level || self.riding().is_some()) {
            self.stop();
        }
    }

    pub(super) fn pass_point(&mut self) {
        if let Order::Move { second, .. } = self.order {
            self.order =
                second.map_or(Order::HaltOnLanding, |first| Order::Move { first, second: None });
        }
    }

    /// The direction of the order, and how far it goes.
    fn course(&self, facing: Vec2) -> Option<(Vec2, f32)> {
        match self.order {
            Order::None | Order::HaltOnLanding => None,
            Order::RunAhead => Some((facing, f32::INFINITY)),
            Order::Move { first, .. } => {
                let way = (first - self.location).truncate();
                let distance = way.length();
                Some((if distance > 1e-3 { way / distance } else { Vec2::ZERO }, distance))
            }
        }
    }

    pub(super) fn steer_on_ground(&mut self, facing: Vec2) {
        let pace = if self.walking || self.crouched { WALK_FACTOR } else { 1.0 };
        let top_speed = RUN_SPEED * self.speed_factor * pace;
        let velocity = self.velocity.truncate();
        let speed = velocity.length();
        let stops_there = matches!(self.order, Order::Move { second: None, .. });
        let velocity = match self.course(facing) {
            None if speed < 10.0 => Vec2::ZERO,
            None => velocity * (1.0 - 2.0 * FRICTION * TICK),
            Some((direction, distance)) if stops_there && distance < HOMING_DISTANCE => {
                direction * (speed + ACCELERATION * TICK).min(distance / TICK)
            }
            // Friction turns the velocity toward the course without slowing a straight run.
            Some((direction, _)) => {
                velocity
                    + (direction * speed - velocity) * (FRICTION * TICK)
                    + direction * (ACCELERATION * TICK)
            }
        };
        self.velocity = velocity.clamp_length_max(top_speed).extend(0.0);
    }

    /// Air control aims to come down on the point, so it also brakes.
    pub(super) fn steer_in_air(&mut self, facing: Vec2) {
        let Some((direction, distance)) = self.course(facing) else { return };
        let control = ACCELERATION * AIR_CONTROL;
        let velocity = self.velocity.truncate();
        let top_speed = velocity.length().max(RUN_SPEED * self.speed_factor);
        let wanted =
            direction * top_speed.min((2.0 * control * distance).sqrt()).min(distance / TICK);
        self.velocity += (wanted - velocity).clamp_length_max(control * TICK).extend(0.0);
    }

    /// Bends the velocity so that this tick's move enters no other body. Returns the one it met.
    pub(super) fn avoid(&mut self, others: &[Cylinder]) -> Option<usize> {
        let mut velocity = self.velocity.truncate();
        let range = 2.0 * PLAYER_RADIUS + velocity.abs().element_sum() * TICK;
        let mut bumped = None;
        for (index, other) in others.iter().enumerate() {
            let way: Vec3 = other.centre - self.location;
            if way.truncate().length_squared() > range * range
                || way.z.abs() >= other.half_height + self.half_height()
                || way == Vec3::ZERO
            {
                continue;
            }
            let toward = way.truncate().normalize_or(Vec2::X * way.z.signum());
            let allowed =
                ((way.truncate().length() - 2.0 * PLAYER_RADIUS) / TICK).max(-JOSTLE_SPEED);
            let approach = velocity.dot(toward);
            if approach > allowed + 0.1 {
                // Two who meet exactly head on each give way to their own right.
                let sliding = velocity.dot(toward.perp());
                let aside = sliding.abs().max((approach - allowed).min(approach).min(JOSTLE_SPEED));
                velocity =
                    toward * allowed + toward.perp() * if sliding < -1.0 { -aside } else { aside };
                bumped = Some(index);
            }
        }
        self.velocity = velocity.extend(self.velocity.z);
        bumped
    }
}
