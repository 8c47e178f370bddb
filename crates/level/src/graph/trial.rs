//! Tries moves with the real physics, as a client that sends only `MOVE` and `JUMP` would.

use gamebots::ut::RUN_SPEED;
use glam::{Vec2, Vec3};

use crate::collision::{Contents, Hull, Terrain};
use crate::movement::{STANDING, Slider, TICK, ticks};
use crate::{Body, Bounds, Ledge, Movers, Step};

/// How far off a point a client may be when it starts along a link.
const SLACK: f32 = 24.0;
/// How far a runner who turns a corner swings out, with room to spare.
const SWING: f32 = 64.0;
/// A client may jump this many ticks after it starts along a link.
const LATEST_JUMP: u32 = 2;
/// Pogamut's delay before the second jump, which is just past the top of the first.
const SECOND_JUMP_DELAY: f32 = 0.39;
/// A walk this short may brush a wall, so that narrow openings get links at all.
const SQUEEZE: f32 = 100.0;
/// No flight that a player survives lasts longer.
const LONGEST_FLIGHT: f32 = 6.0;
/// The longest single move of a stride; about a tick's run.
const PACE: f32 = 23.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// Never leaves the ground.
    Walk,
    Drop,
    Jump,
    DoubleJump,
}

/// One run from a body's state toward a point.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub start: Vec3,
    pub velocity: Vec2,
    pub aim: Vec3,
    pub technique: Technique,
    pub jump_tick: u32,
}

impl Attempt {
    pub(super) fn new(start: Vec3, aim: Vec3, technique: Technique) -> Self {
        Self { start, velocity: Vec2::ZERO, aim, technique, jump_tick: 0 }
    }
}

/// Where a harmless run ended.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub location: Vec3,
    pub seconds: f32,
    pub brushed_wall: bool,
    /// It ran into a jump pad or teleporter at `location`.
    pub carried_off: bool,
}

impl Arrival {
    fn is_at(&self, point: Vec3) -> bool {
        !self.carried_off && (self.location - point).abs().cmplt(Vec3::splat(SLACK)).all()
    }
}

/// The terrain as a runner finds it: doors open and lifts down.
pub(crate) struct Trials<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) movers: Movers,
}

impl<'a> Trials<'a> {
    pub(crate) fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, movers: Movers::ready(&terrain.movers) }
    }

    /// Walks a short way, on any floor. Gives the end if it is at `goal`, and the mover under it.
    pub(super) fn pace(&self, start: Vec3, goal: Vec2) -> Option<(Vec3, Option<usize>)> {
        let length = goal.distance(start.truncate());
        let reach = STANDING.reach() + Vec3::new(length + 2.0, length + 2.0, 2.0 * length + 80.0);
        let nearby = self.terrain.nearby(Bounds::around(start, reach));
        let slider = Slider { nearby: &nearby, movers: &self.movers, hull: STANDING };
        let mut location = start;
        // The spare moves get round a jamb.
        for _ in 0..(length / PACE) as usize + 3 {
            let slide = slider.walk(location, (goal - location.truncate()).clamp_length_max(PACE));
            let floor = slide.floor?;
            if slide.location.truncate().distance_squared(goal) < 0.01 {
                let is_trap = |contents| !matches!(contents, Contents::DoorZone(_));
                return (!nearby.touched(slide.location, STANDING).any(is_trap))
                    .then_some((slide.location, floor.mover));
            } else if slide.location == location {
                break;
            }
            location = slide.location;
        }
        None
    }

    /// Walks a short way to a plain floor: no lava, pad, teleporter or lift.
    pub(super) fn stride(&self, start: Vec3, goal: Vec2) -> Option<Vec3> {
        self.pace(start, goal)
            .filter(|(_, mover)| !self.is_lift(*mover))
            .map(|(location, _)| location)
    }

    /// Whether a client that is a little off `location` would be thrown or teleported.
    pub(super) fn is_near_trigger(&self, location: Vec3) -> bool {
        let hull = Hull { radius: STANDING.radius + SLACK, ..STANDING };
        let nearby = self.terrain.nearby(Bounds::around(location, hull.reach()));
        nearby
            .touched(location, hull)
            .any(|contents| matches!(contents, Contents::JumpPad(_) | Contents::Teleporter(_)))
    }

    fn is_lift(&self, mover: Option<usize>) -> bool {
        mover.is_some_and(|index| self.terrain.movers[index].kind == crate::MoverKind::Lift)
    }

    /// Runs until the body stops. Gives `None` if it is hurt, boards a lift, or dawdles.
    pub(super) fn run(&mut self, attempt: Attempt) -> Option<Arrival> {
        let Attempt { start, velocity, aim, technique, jump_tick } = attempt;
        let mut body = Body::standing_at(start);
        body.velocity = velocity.extend(0.0);
        body.move_to(aim, None);
        let mut ticks_on_foot = 12 + ticks(1.25 * (aim - start).truncate().length() / RUN_SPEED);
        let mut brushed_wall = false;
        for tick in 0..ticks_on_foot + ticks(LONGEST_FLIGHT) {
            let jumps = technique >= Technique::Jump && tick == jump_tick;
            if jumps
                && !body.jump(technique == Technique::DoubleJump, Some(SECOND_JUMP_DELAY), None)
            {
                return None;
            }
            let before = body.location;
            let step = body.step_in(self.terrain, &mut self.movers, Vec2::X, &[]);
            let slipped = technique == Technique::Walk && step.ledge == Some(Ledge::Fell);
            if hurts(&step) || slipped || self.is_lift(body.riding()) {
                return None;
            }
            brushed_wall |= step.wall.is_some();
            let carried_off = step.launched || step.teleported.is_some();
            let is_blocked = step.wall.is_some() && body.location.distance_squared(before) < 1.0;
            let is_there = (aim - body.location).truncate().length_squared() < 1.0;
            let has_stopped = body.on_ground() && (is_blocked || is_there);
            if carried_off || (has_stopped && (technique < Technique::Jump || tick > jump_tick)) {
                let location = if carried_off { before } else { body.location };
                return Some(Arrival {
                    location,
                    seconds: (tick + 1) as f32 * TICK,
                    brushed_wall,
                    carried_off,
                });
            }
            ticks_on_foot = ticks_on_foot.checked_sub(body.on_ground().into())?;
        }
        None
    }

    /// Whether one plain run from `from` ends at `to`.
    pub(crate) fn arrives(&mut self, from: Vec3, to: Vec3, technique: Technique) -> bool {
        self.run(Attempt::new(from, to, technique)).is_some_and(|arrival| arrival.is_at(to))
    }

    /// The seconds from `from` to `to`, if every sloppy way of going there works too.
    ///
    /// With a `trigger`, the run is to end in that jump pad or teleporter.
    pub(super) fn verify(
        &mut self,
        from: Vec3,
        to: Vec3,
        technique: Technique,
        trigger: Option<Bounds>,
    ) -> Option<f32> {
        let way = (to - from).truncate();
        let (ahead, length) = (way.normalize_or(Vec2::X), way.length());
        let succeeds = |arrival: &Arrival, aim: Vec3| match trigger {
            Some(bounds) => {
                arrival.carried_off
                    && bounds.grown(STANDING.reach() + SLACK).contains(arrival.location)
            }
            None => arrival.is_at(aim),
        };
        let straight = Attempt::new(from, to, technique);
        let arrival = self.run(straight).filter(|arrival| succeeds(arrival, to))?;
        if technique == Technique::Walk && arrival.brushed_wall && length > SQUEEZE {
            return None;
        }
        for attempt in self.sloppy_attempts(straight, ahead, trigger.is_none()) {
            self.run(attempt).filter(|arrival| succeeds(arrival, attempt.aim))?;
        }
        Some(if technique == Technique::Walk { length / RUN_SPEED } else { arrival.seconds })
    }

    fn sloppy_attempts(&self, straight: Attempt, ahead: Vec2, may_shift_aim: bool) -> Vec<Attempt> {
        let shifted =
            |point: Vec3, by: Vec2| self.stride(point, point.truncate() + by).unwrap_or(point);
        let is_jump = straight.technique >= Technique::Jump;
        let mut attempts = Vec::new();
        for direction in [ahead.perp(), -ahead.perp(), -ahead, ahead] {
            let start = Some(shifted(straight.start, direction * SLACK))
                .filter(|&start| start != straight.start);
            let start = start.unwrap_or_else(|| shifted(straight.start, direction * SLACK / 2.0));
            let is_sideways = direction.dot(ahead).abs() < 0.5;
            attempts.push(Attempt { start, ..straight });
            if is_jump {
                let velocity = (ahead + if is_sideways { direction } else { Vec2::ZERO })
                    .normalize()
                    * RUN_SPEED;
                attempts.extend([0, LATEST_JUMP].map(|jump_tick| Attempt {
                    start,
                    velocity,
                    jump_tick,
                    ..straight
                }));
            } else if shifted(straight.start, direction * SWING) != straight.start {
                attempts.push(Attempt { velocity: direction * RUN_SPEED, ..straight });
            }
            if is_sideways && may_shift_aim && straight.technique == Technique::Walk {
                attempts.push(Attempt {
                    start,
                    aim: shifted(straight.aim, direction * SLACK),
                    ..straight
                });
            }
        }
        attempts
    }

    /// Where a pad throws a body from `start`, steering to `aim` or to nowhere, and how long it takes.
    pub(super) fn flight(&mut self, start: Vec3, aim: Option<Vec3>) -> Option<(Vec3, f32)> {
        let mut body = Body::standing_at(start);
        let mut was_thrown = false;
        for tick in 1..ticks(2.0 * LONGEST_FLIGHT) {
            let step = body.step_in(self.terrain, &mut self.movers, Vec2::X, &[]);
            was_thrown |= step.launched;
            if !was_thrown || hurts(&step) || self.is_lift(body.riding()) {
                return None;
            } else if let (true, Some(aim)) = (step.launched, aim) {
                body.move_to(aim, None);
            } else if body.on_ground() && !body.has_order() {
                return Some((body.location, tick as f32 * TICK));
            }
        }
        None
    }
}

fn hurts(step: &Step) -> bool {
    step.burn > 0.0 || step.out_of_world || step.landed.is_some_and(|landing| landing.damage > 0)
}
