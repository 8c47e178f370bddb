//! What a step in a fight would cost: the damage taken, less the damage dealt. It knows only the seat's [`View`].
//!
//! In each frame all players aim, and then each moves and fires in the order of their numbers. So a shot is off by
//! the shooter's own step, less the target's if that has moved already.

use crate::FRAME_MS;
use crate::engine;
use crate::weapon;
use crate::wire::{Figure, Missile, Vec3, View};

pub const RUN_SPEED: f32 = 320.0;
const FRAME_SECONDS: f32 = FRAME_MS as f32 / 1000.0;
/// How many frames of gunfire are foreseen.
const FRAMES_AHEAD: i32 = 3;
/// When a slow weapon will fire is not known, so each frame is given at least this share of its shot.
const SHARE_OF_SHOT: f32 = 0.08;

/// The dangers and chances of the moment.
pub struct Risk {
    me: Figure,
    threats: Vec<Threat>,
    enemy: Option<Figure>,
    reload_ms: i32,
}

impl Risk {
    pub fn new(view: &View, enemy: Option<Figure>, reload_ms: i32) -> Self {
        let me = view.me.figure;
        let hostile = view.missiles.iter().filter(|missile| missile.owner != me.client);
        Self { me, threats: hostile.map(Threat::of).collect(), enemy, reload_ms }
    }

    pub fn is_calm(&self) -> bool {
        self.threats.is_empty() && self.enemy.is_none()
    }

    /// The cost of running in this direction, whose length is the pace.
    pub fn of(&self, run: Vec3) -> f32 {
        let missiles: f32 = self.threats.iter().map(|threat| threat.damage(&self.me, run)).sum();
        missiles + self.enemy.map_or(0.0, |enemy| self.gunfire(&enemy, run))
    }

    fn gunfire(&self, enemy: &Figure, run: Vec3) -> f32 {
        let me = &self.me;
        let offset = enemy.origin - me.origin;
        let (distance, right) = (offset.length(), offset.flat().unit().right());
        // A player is a box that never turns, so it is widest across a corner.
        let half_width = 15.0 * (right.x.abs() + right.y.abs());
        let hits = |error: f32, sharpness: i32| 1.0 / (1.0 + (error / half_width).powi(sharpness));
        let moves_first = me.client < enemy.client;
        let their_step = enemy.velocity.dot(right) * FRAME_SECONDS;
        let theirs = weapon::true_shot(enemy.weapon, distance)
            .filter(|_| moves_first && weapon::instant_reach(enemy.weapon).is_some());
        let mine = weapon::true_shot(me.weapon, distance);
        let aims_at_past = !moves_first && weapon::instant_reach(me.weapon).is_some();

        let (mut velocity, mut reload_ms, mut cost) = (me.velocity.flat(), self.reload_ms, 0.0);
        for _ in 0..FRAMES_AHEAD {
            velocity = accelerated(velocity, run);
            let my_step = velocity.dot(right) * FRAME_SECONDS;
            if let Some((damage, interval_ms)) = theirs {
                let damage = damage * (FRAME_MS as f32 / interval_ms as f32).max(SHARE_OF_SHOT);
                cost += damage * hits(my_step - their_step, 4);
            }
            reload_ms -= FRAME_MS;
            if let Some((damage, interval_ms)) = mine.filter(|_| reload_ms <= 0) {
                reload_ms = interval_ms;
                let chance =
                    if aims_at_past { hits(my_step - their_step, 4) } else { hits(my_step, 12) };
                cost -= damage * chance;
            }
        }
        cost
    }
}

/// A velocity after one more frame of running on the ground.
fn accelerated(velocity: Vec3, run: Vec3) -> Vec3 {
    const FRICTION: f32 = 6.0;
    const ACCELERATION: f32 = 10.0;
    let slowed = velocity * (1.0 - FRICTION * FRAME_SECONDS);
    let (direction, speed) = (run.unit(), run.length() * RUN_SPEED);
    let gain = (speed - slowed.dot(direction)).clamp(0.0, ACCELERATION * FRAME_SECONDS * speed);
    slowed + direction * gain
}

/// A missile's flight until it bursts.
struct Threat {
    missile: Missile,
    seconds: f32,
}

impl Threat {
    fn of(missile: &Missile) -> Self {
        let horizon = if weapon::lobs(missile.weapon) { 0.4 } else { 1.5 };
        let flight = engine::ray(missile.origin, missile.origin + missile.velocity * horizon);
        Self { missile: *missile, seconds: horizon * flight.fraction }
    }

    /// The damage to expect when running in `direction` from now on.
    fn damage(&self, me: &Figure, direction: Vec3) -> f32 {
        const BODY_RADIUS: f32 = 30.0;
        /// About the time that friction and acceleration take to change a run's direction.
        const TURNAROUND_SECONDS: f32 = 0.12;
        let (damage, splash) = weapon::blast(self.missile.weapon);
        let run = direction * RUN_SPEED;
        let start = me.origin + (me.velocity.flat() - run) * TURNAROUND_SECONDS;
        let (gap, closing) = (self.missile.origin - start, self.missile.velocity - run);
        let miss_at = |seconds: f32| (gap + closing * seconds).length();
        let nearest = (-gap.dot(closing) / closing.dot(closing).max(1.0)).clamp(0.0, self.seconds);
        let direct = (2.0 - miss_at(nearest) / BODY_RADIUS).clamp(0.0, 1.0);
        let splashed = (1.0 - (miss_at(self.seconds) - BODY_RADIUS) / splash).clamp(0.0, 1.0);
        damage * direct.max(splashed)
    }
}
