//! Moves in a fight: keeps a distance, strafes, and leaves its way for a step where that lessens the [`Risk`].

use crate::engine::{self, contents};
use crate::legs::Stride;
use crate::risk::{RUN_SPEED, Risk};
use crate::vector::Dice;
use crate::weapon;
use crate::wire::{Figure, Vec3};

const STEP_HEIGHT: f32 = 18.0;
/// How far ahead a step must be free and have a floor.
const ROOM: f32 = 56.0;
/// In points of damage. A run at right angles to the wish costs twice this, and the opposite one four times.
const DETOUR_COST: f32 = 3.0;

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
        me: &Figure,
        enemy: &Figure,
        range: f32,
        risk: &Risk,
        time: i32,
        dice: &mut Dice,
    ) -> Stride {
        let offset = (enemy.origin - me.origin).flat();
        let (towards, right) = (offset.unit(), offset.unit().right());
        let sideways = self.sideways(me, enemy, right, time, dice);
        let approach = ((offset.length() - range) / 100.0).clamp(-1.0, 1.0);
        let wish =
            right * sideways + towards * (approach * (1.0 - sideways * sideways).sqrt().max(0.5));

        let run = best_run(me, risk, wish.unit() * wish.length().min(1.0), |run| {
            has_room(me, run.unit())
        });
        if run.dot(right) * self.side < -0.3 {
            self.change_side_at = time;
        }
        Stride { pace: run.length(), ..Stride::run(run.unit()) }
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
}

/// The stride as it is, or a step aside that is worth the delay.
pub fn evade(me: &Figure, risk: &Risk, stride: Stride) -> Stride {
    if stride.delicate || risk.is_calm() {
        return stride;
    }
    let wish = stride.direction.flat() * stride.pace;
    let run = best_run(me, risk, wish, |run| run == wish || has_room(me, run.unit()));
    if run == wish {
        return stride;
    }
    Stride { view: stride.view, pace: run.length(), ..Stride::run(run.unit()) }
}

/// Of the wish and its variations, the possible one with the least risk and detour. A run's length is its pace.
fn best_run(me: &Figure, risk: &Risk, wish: Vec3, is_possible: impl Fn(Vec3) -> bool) -> Vec3 {
    const COMPASS: [(f32, f32); 12] = [
        (1., 0.),
        (2., 1.),
        (2., -1.),
        (1., 2.),
        (1., -2.),
        (0., 1.),
        (0., -1.),
        (-1., 2.),
        (-1., -2.),
        (-2., 1.),
        (-2., -1.),
        (-1., 0.),
    ];
    let ahead = if wish.length() > 0.1 { wish.unit() } else { me.view.level().forward() };
    let turns = COMPASS.map(|(forward, right)| (ahead * forward + ahead.right() * right).unit());
    let mut runs: Vec<(f32, Vec3)> = [wish, wish * 0.8]
        .into_iter()
        .chain(turns)
        .map(|run| (risk.of(run) + DETOUR_COST * run.distance(wish).powi(2), run))
        .collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs.into_iter().map(|(_, run)| run).find(|&run| is_possible(run)).unwrap_or(Vec3::ZERO)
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
