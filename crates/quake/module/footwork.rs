//! Moves in a fight: keeps a distance, strafes, and steps out of the way of missiles. It knows only the seat's [`View`].

use crate::engine::{self, contents};
use crate::legs::Stride;
use crate::vector::Dice;
use crate::weapon;
use crate::wire::{Figure, Missile, Vec3, View};

const RUN_SPEED: f32 = 320.0;
/// About the time that friction and acceleration take to change a run's direction.
const TURNAROUND_SECONDS: f32 = 0.12;
const STEP_HEIGHT: f32 = 18.0;
/// How far ahead a step must be free and have a floor.
const ROOM: f32 = 56.0;
/// Less expected damage than this is not worth leaving the route for.
const TOLERABLE_DAMAGE: f32 = 12.0;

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

pub struct Footwork {
    /// 1 to strafe right, -1 to strafe left.
    side: f32,
    change_side_at: i32,
}

impl Footwork {
    pub fn new() -> Self {
        Self { side: 1.0, change_side_at: 0 }
    }

    /// Circles the enemy at `range`.
    pub fn circle(
        &mut self,
        view: &View,
        enemy: &Figure,
        range: f32,
        time: i32,
        dice: &mut Dice,
    ) -> Stride {
        let me = &view.me.figure;
        let offset = (enemy.origin - me.origin).flat();
        let (towards, right) = (offset.unit(), offset.unit().right());
        let sideways = self.sideways(me, enemy, right, time, dice);
        let approach = ((offset.length() - range) / 100.0).clamp(-1.0, 1.0);
        let wish =
            right * sideways + towards * (approach * (1.0 - sideways * sideways).sqrt().max(0.5));

        let threats = threats(view);
        let direction = best_step(me, &threats, wish);
        if direction.dot(right) * self.side < -0.3 {
            self.change_side_at = time;
        }
        let is_safe = damage(&threats, me, wish) < TOLERABLE_DAMAGE;
        Stride {
            pace: if is_safe { wish.length().min(1.0) } else { 1.0 },
            ..Stride::run(direction)
        }
    }

    /// How fast to strafe to the right, from -1 to 1.
    ///
    /// Players move and fire in the order of their numbers, so the later of two aims at where the other was. That one
    /// hits best by moving with its enemy, and is best evaded by moving against it.
    fn sideways(
        &mut self,
        me: &Figure,
        enemy: &Figure,
        right: Vec3,
        time: i32,
        dice: &mut Dice,
    ) -> f32 {
        const STRAFE_PACE: f32 = 0.85;
        let across = (enemy.velocity.dot(right) / RUN_SPEED).clamp(-1.0, 1.0);
        let moves_first = me.client < enemy.client;
        if !moves_first && weapon::instant_reach(me.weapon).is_some() {
            return across;
        }
        if moves_first && across.abs() > 0.2 {
            (self.side, self.change_side_at) = (-across.signum(), time + 500);
        } else if time >= self.change_side_at {
            (self.side, self.change_side_at) =
                (-self.side, time + 900 + (450.0 * dice.spread()) as i32);
        }
        self.side * STRAFE_PACE
    }

    /// The stride as it is, or a step aside if it leads into a missile.
    pub fn evade(&self, view: &View, stride: Stride) -> Stride {
        let me = &view.me.figure;
        if stride.delicate {
            return stride;
        }
        let threats = threats(view);
        let wish = stride.direction * stride.pace;
        if damage(&threats, me, wish) < TOLERABLE_DAMAGE {
            return stride;
        }
        Stride { view: stride.view, ..Stride::run(best_step(me, &threats, wish)) }
    }
}

fn threats(view: &View) -> Vec<Threat> {
    view.missiles
        .iter()
        .filter(|missile| missile.owner != view.me.figure.client)
        .map(Threat::of)
        .collect()
}

fn damage(threats: &[Threat], me: &Figure, direction: Vec3) -> f32 {
    threats.iter().map(|threat| threat.damage(me, direction)).sum()
}

/// Of eight directions, the safe one that best trades following `wish` against damage.
fn best_step(me: &Figure, threats: &[Threat], wish: Vec3) -> Vec3 {
    let ahead = if wish.length() > 0.1 { wish.flat().unit() } else { me.view.level().forward() };
    let compass =
        [(1., 0.), (1., 1.), (1., -1.), (0., 1.), (0., -1.), (-1., 1.), (-1., -1.), (-1., 0.)];
    let mut steps = compass.map(|(forward, right): (f32, f32)| {
        let direction = (ahead * forward + ahead.right() * right).unit();
        (damage(threats, me, direction) - TOLERABLE_DAMAGE * direction.dot(wish), direction)
    });
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    steps
        .into_iter()
        .map(|(_, direction)| direction)
        .find(|&direction| has_room(me, direction))
        .unwrap_or(Vec3::ZERO)
}

/// Whether a step meets no wall and ends on a harmless floor.
pub fn has_room(me: &Figure, direction: Vec3) -> bool {
    const LONGEST_DROP: f32 = 100.0;
    let start = me.origin.raised(STEP_HEIGHT);
    let way = engine::slide(start, start + direction * ROOM);
    if way.fraction < 0.6 {
        return false;
    }
    let floor = engine::ray(way.end, way.end.raised(-24.0 - STEP_HEIGHT - LONGEST_DROP));
    floor.fraction < 1.0
        && engine::contents_at(floor.end.raised(1.0)) & contents::LAVA_OR_SLIME == 0
}
