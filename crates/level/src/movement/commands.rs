//! What GameBots' movement commands do to a body.

use glam::{Vec2, Vec3};

use super::*;
use crate::Level;

const DEFAULT_SECOND_JUMP_DELAY: f32 = 0.5;
const DODGE_REPEAT_DELAY: f32 = 0.4;
const DODGE_INTERVAL: f32 = 1.0;
/// How near a wall must be to dodge off it.
const WALL_DODGE_REACH: f32 = 32.0;
/// Destinations are clamped to this, so that no length overflows.
const FARTHEST: Vec3 = Vec3::splat(1e6);

impl Body {
    /// `MOVE`: runs straight to `first`, on to `second`, and stops. Replaces any earlier order.
    pub fn move_to(&mut self, first: Vec3, second: Option<Vec3>) {
        let usable = |point: Vec3| point.is_finite().then(|| point.clamp(-FARTHEST, FARTHEST));
        if let Some(first) = usable(first) {
            self.order = Order::Move {
                first,
                second: second.and_then(usable).filter(|&second| second != first),
            };
        }
    }

    /// `CMOVE`: runs the way it faces until stopped.
    pub fn run_ahead(&mut self) {
        self.order = Order::RunAhead;
    }

    /// `STOP`: halts at once, or on landing.
    pub fn stop(&mut self) {
        self.order = Order::HaltOnLanding;
        if self.on_ground() {
            (self.order, self.velocity) = (Order::None, Vec3::ZERO);
        }
    }

    /// `JUMP`, with GameBots' defaults and caps. Returns false in the air, where it is ignored.
    pub fn jump(&mut self, double: bool, delay: Option<f32>, force: Option<f32>) -> bool {
        if !self.on_ground() {
            return false;
        }
        let given = |value: Option<f32>| value.filter(|&value| value > 0.0);
        let force = given(force).unwrap_or(if double { DOUBLE_JUMP_FORCE } else { JUMP_SPEED });
        self.velocity.z = force.min(JUMP_SPEED) * self.jump_factor;
        self.footing = Footing::Falling;
        self.boost = (double && force > JUMP_SPEED).then(|| Boost {
            ticks_left: ticks(given(delay).unwrap_or(DEFAULT_SECOND_JUMP_DELAY)),
            up: (force.min(DOUBLE_JUMP_FORCE) - JUMP_SPEED) * self.jump_factor,
            across: None,
        });
        true
    }

    /// `DODGE` along `direction`, in the world's axes. Returns false if it is ignored: within a
    /// second of the last, in the air without `wall`, or with `wall` and none behind.
    pub fn dodge(
        &mut self,
        level: &Level,
        movers: &Movers,
        direction: Vec2,
        double: bool,
        wall: bool,
    ) -> bool {
        let Some(direction) = direction.try_normalize() else { return false };
        let behind = self.location - direction.extend(0.0) * (PLAYER_RADIUS + WALL_DODGE_REACH);
        let can_push_off =
            if wall { !level.is_clear(movers, self.location, behind) } else { self.on_ground() };
        if self.dodge_wait > 0 || !can_push_off {
            return false;
        }
        let across = direction * DODGE_SPEED * self.speed_factor;
        self.velocity = across.extend(DODGE_UP_SPEED);
        self.footing = Footing::Dodging;
        self.dodge_wait = ticks(DODGE_INTERVAL);
        self.boost = double.then(|| Boost {
            ticks_left: ticks(DODGE_REPEAT_DELAY),
            up: DODGE_UP_SPEED,
            across: Some(across),
        });
        true
    }

    /// `SETWALK`: a walker is slow, and stops at ledges.
    pub fn set_walking(&mut self, walking: bool) {
        self.walking = walking;
    }

    /// `SETCROUCH`: takes effect on the ground, and ends only where there is room to stand.
    pub fn set_crouching(&mut self, crouching: bool) {
        self.wants_to_crouch = crouching;
    }

    /// Adds the velocity of a blow. One who stands is also lifted, as in UT2004.
    pub fn knock(&mut self, mut change: Vec3) {
        if !change.length().is_finite() || change == Vec3::ZERO {
            return;
        }
        if self.on_ground() {
            change.z = change.z.max(0.4 * change.length());
            self.footing = Footing::Falling;
        }
        self.velocity = (self.velocity + change).clamp_length_max(TERMINAL_SPEED);
    }
}
