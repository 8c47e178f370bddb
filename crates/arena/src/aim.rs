//! The world aims for a bot, as GameBots does, and misses as a player of its skill would.
//!
//! The error is an angle. It grows as skill falls, as the target crosses the view faster, and
//! while the target is newly sighted.

use gamebots::{Vec3, ut};
use world::{SeatId, TICK_SECONDS};

use crate::{
    Arena,
    catalogue::{Delivery, Missile},
    combo::Combo,
    settings::BEST_SKILL,
    view::Focus,
};

/// The widest error, in radians, at the best skill on a target that keeps still.
const LEAST_ERROR: f32 = 0.02;
const ERROR_PER_SKILL: f32 = 0.008;
/// The error grows by this share for each radian a second at which the target crosses the view.
const ERROR_PER_CROSSING: f32 = 2.5;
const FASTEST_CROSSING: f32 = 1.6;
/// A new target's error starts doubled, and settles in this many seconds at the best skill.
const SETTLING: f32 = 0.5;
const SETTLING_PER_SKILL: f32 = 0.15;
const ERROR_ON_INVISIBLE: f32 = 2.5;
/// A spot, or a projectile whose path is plain, is easier than a player.
const ERROR_ON_THINGS: f32 = 0.5;
const LONGEST_LEAD: f32 = 1.5;
const SKILL_FOR_SPLASH: f32 = 4.0;

impl Arena {
    /// The direction of a shot that a player fires now.
    pub(crate) fn aim(&mut self, seat: SeatId, delivery: &Delivery) -> Vec3 {
        let player = &self.players[seat];
        let (view, muzzle) = (&player.life.view, player.life.body.eye());
        let (ahead, target) = (view.direction(), view.target());
        let missile = match delivery {
            Delivery::Launch { missile, .. } => Some(*missile),
            _ => None,
        };
        let mut error = LEAST_ERROR + ERROR_PER_SKILL * (BEST_SKILL - player.settings.skill);
        let spot = if !view.on_target {
            None
        } else if let Focus::Player { seat: other, .. } = target
            && let Some(exposed) = self.exposed_part(seat, other)
        {
            error *= self.difficulty(seat, other);
            Some(missile.map_or(exposed, |missile| self.intercept(seat, other, exposed, missile)))
        } else {
            error *= ERROR_ON_THINGS;
            target.location()
        };
        let direction = spot.and_then(|spot| match missile {
            Some(missile) if missile.falls => lob(spot - muzzle, missile),
            _ => (spot - muzzle).try_normalize(),
        });
        // Players are taller than wide, and mostly move sideways.
        self.dice.deflect(direction.unwrap_or(ahead), error, error / 2.0)
    }

    fn difficulty(&self, seat: SeatId, other: SeatId) -> f32 {
        let (shooter, target) = (&self.players[seat], &self.players[other]);
        let offset = target.location() - shooter.location();
        let relative_velocity = target.life.body.velocity - shooter.life.body.velocity / 2.0;
        let crossing = offset.cross(relative_velocity).length() / offset.length_squared().max(1.0);
        let tracked =
            shooter.life.view.tracking.map_or(0, |(_, ticks)| ticks) as f32 * TICK_SECONDS;
        let settling = SETTLING + SETTLING_PER_SKILL * (BEST_SKILL - shooter.settings.skill);
        let surprise = 2.0 - (tracked / settling).min(1.0);
        let disguise =
            if target.life.combo == Some(Combo::Invisible) { ERROR_ON_INVISIBLE } else { 1.0 };
        (1.0 + ERROR_PER_CROSSING * crossing.min(FASTEST_CROSSING)) * surprise * disguise
    }

    /// Where a projectile should go to meet a player: ahead of it, and at its feet if it splashes.
    fn intercept(&self, seat: SeatId, other: SeatId, exposed: Vec3, missile: &Missile) -> Vec3 {
        let (shooter, target) = (&self.players[seat], &self.players[other].life.body);
        let muzzle = shooter.life.body.eye();
        let mut ahead = exposed;
        if shooter.settings.leads_target {
            // Twice, since leading changes the time of flight.
            for _ in 0..2 {
                let flight = flight_time(missile, muzzle.distance(ahead)).min(LONGEST_LEAD);
                ahead = exposed + target.velocity.with_z(0.0) * flight;
            }
        }
        let splashes = missile.is_best_at_the_feet()
            && shooter.settings.skill >= SKILL_FOR_SPLASH
            && target.on_ground()
            && muzzle.z > target.location.z;
        let feet = splashes.then(|| ahead.with_z(target.location.z - target.half_height() + 4.0));
        let mut choices = feet.into_iter().chain([ahead, ahead.midpoint(exposed)]);
        choices.find(|&spot| self.level.is_clear(&self.movers, muzzle, spot)).unwrap_or(exposed)
    }
}

fn flight_time(missile: &Missile, distance: f32) -> f32 {
    let speed = missile.speed;
    match missile.thrust {
        Some((gain, _)) => ((speed * speed + 2.0 * gain * distance).sqrt() - speed) / gain,
        None => distance / speed,
    }
}

/// The direction of the flatter arc through `offset`, or of the longest throw if it is out of range.
fn lob(offset: Vec3, missile: &Missile) -> Option<Vec3> {
    // With the toss, the launch velocity is `offset / t + (g t / 2 - toss)` upward, and its length
    // is the missile's speed. The time of flight converges in a few rounds.
    let launch = |time: f32| offset / time + Vec3::Z * (ut::GRAVITY * time / 2.0 - missile.toss);
    let longest = std::f32::consts::SQRT_2 * (offset.length() / ut::GRAVITY).sqrt();
    let mut time = offset.length() / missile.speed;
    for _ in 0..6 {
        time = (time * launch(time).length() / missile.speed).min(longest);
    }
    launch(time).try_normalize()
}
