//! One tick of a body's movement.

use glam::{Vec2, Vec3};

use super::*;
use crate::collision::{Contents, Nearby, SKIN};
use crate::{Bounds, Level, MoverKind};

/// A lift that is in a body by up to this much lifts it; one that is in deeper came from above.
const LIFT_SCOOP: f32 = 2.0 * STEP_HEIGHT;

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// It came down on a floor.
    pub landed: Option<Landing>,
    /// It ran or flew into a wall with this normal.
    pub wall: Option<Vec3>,
    /// It met the body with this index among the others.
    pub bumped: Option<usize>,
    /// It came to a ledge.
    pub ledge: Option<Ledge>,
    /// A jump pad threw it.
    pub launched: bool,
    /// It went through a teleporter, and should now face this yaw.
    pub teleported: Option<i32>,
    /// The damage per second of the lava that it is in, or zero.
    pub burn: f32,
    /// It is outside the map, and should die.
    pub out_of_world: bool,
}

/// The end of a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// The floor's normal.
    pub normal: Vec3,
    /// Downward speed in units per second.
    pub speed: f32,
    /// Fall damage.
    pub damage: i32,
}

/// What a body did at a ledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ledge {
    /// It was running, and went over.
    Fell,
    /// It was walking or crouched, and stayed.
    Stopped,
}

impl Body {
    /// Moves the body by one tick, and triggers the lifts and doors that it touches.
    ///
    /// `facing` is the unit vector that [`run_ahead`](Self::run_ahead) follows. `others` are the
    /// bodies to collide with, and may include this one's own [`cylinder`](Self::cylinder).
    pub fn step(
        &mut self,
        level: &Level,
        movers: &mut Movers,
        facing: Vec2,
        others: &[Cylinder],
    ) -> Step {
        self.step_in(&level.features.terrain, movers, facing, others)
    }

    pub(crate) fn step_in(
        &mut self,
        terrain: &Terrain,
        movers: &mut Movers,
        facing: Vec2,
        others: &[Cylinder],
    ) -> Step {
        self.count_down();
        self.steer(terrain, facing);
        let mut step = Step { bumped: self.avoid(others), ..Step::default() };

        let travel = self.velocity.abs() * TICK;
        // A slide can turn any part of the velocity along any axis.
        let margin = Vec3::splat(travel.element_sum() + 2.0)
            + Vec3::Z * (STEP_HEIGHT + HALF_HEIGHT - self.half_height());
        let nearby = terrain.nearby(Bounds::around(self.location, self.hull().reach() + margin));
        self.yield_to_lifts(terrain, &nearby, movers);
        if self.on_ground() {
            self.change_stance(&nearby, movers);
            self.walk(&Slider { nearby: &nearby, movers, hull: self.hull() }, &mut step);
        } else {
            self.fly(&Slider { nearby: &nearby, movers, hull: self.hull() }, &mut step);
        }
        self.touch(terrain, &nearby, movers, &mut step);
        self.note_progress();
        step.out_of_world = !terrain.bounds.contains(self.location);
        step
    }

    fn count_down(&mut self) {
        self.dodge_wait = self.dodge_wait.saturating_sub(1);
        match &mut self.boost {
            Some(Boost { ticks_left: 0, up, across }) => {
                self.velocity = across.unwrap_or(self.velocity.truncate()).extend(*up);
                self.boost = None;
            }
            Some(boost) => boost.ticks_left -= 1,
            None => {}
        }
    }

    fn steer(&mut self, terrain: &Terrain, facing: Vec2) {
        match self.footing {
            Footing::Ground { .. } => self.steer_on_ground(facing),
            Footing::Falling => self.steer_in_air(facing),
            Footing::Dodging => {}
            Footing::Thrown { pad } => {
                // A client that is slow to notice the throw must not steer back to the pad.
                self.pass_point_in(terrain.pads[usize::from(pad)].bounds);
                if self.velocity.z <= 0.0 {
                    self.steer_in_air(facing);
                }
            }
        }
    }

    fn pass_point_in(&mut self, trigger: Bounds) {
        if self
            .destination()
            .is_some_and(|point| trigger.grown(STANDING.reach() * 2.0).contains(point))
        {
            self.pass_point();
        }
    }

    /// A lift that rose into the body carries it. One that would crush it turns back.
    fn yield_to_lifts(&mut self, terrain: &Terrain, nearby: &Nearby<'_>, movers: &mut Movers) {
        let hull = self.hull();
        for (index, part) in nearby.mover_parts() {
            let relative = self.location - movers.offset(index);
            if terrain.movers[index].kind != MoverKind::Lift || !part.overlaps(relative, hull) {
                continue;
            }
            let top = part.sweep(relative + Vec3::Z * LIFT_SCOOP, Vec3::NEG_Z * LIFT_SCOOP, hull);
            let rise = top.map(|(fraction, _)| Vec3::Z * (LIFT_SCOOP * (1.0 - fraction)).max(SKIN));
            match rise.filter(|&rise| nearby.fits(movers, self.location + rise, hull)) {
                Some(rise) => self.location += rise,
                None => movers.obstruct(index),
            }
        }
    }

    fn change_stance(&mut self, nearby: &Nearby<'_>, movers: &Movers) {
        let shrink = Vec3::Z * (HALF_HEIGHT - CROUCHED_HALF_HEIGHT);
        if self.wants_to_crouch && !self.crouched {
            (self.crouched, self.location) = (true, self.location - shrink);
        } else if !self.wants_to_crouch
            && self.crouched
            && nearby.fits(movers, self.location + shrink, STANDING)
        {
            (self.crouched, self.location) = (false, self.location + shrink);
        }
    }

    fn walk(&mut self, slider: &Slider<'_, '_>, step: &mut Step) {
        let slide = slider.walk(self.location, self.velocity.truncate() * TICK);
        if slide.floor.is_none() {
            let is_careful = self.walking || self.crouched;
            if is_careful && slider.floor_within(self.location, STEP_HEIGHT).is_some() {
                (self.velocity, step.ledge) = (Vec3::ZERO, Some(Ledge::Stopped));
                return;
            }
            step.ledge = Some(Ledge::Fell);
        }
        if slide.wall.is_some() {
            self.velocity = ((slide.location - self.location) / TICK).with_z(0.0);
        }
        (self.location, step.wall) = (slide.location, slide.wall);
        self.footing = slide.floor.map_or(Footing::Falling, Footing::on);
    }

    fn fly(&mut self, slider: &Slider<'_, '_>, step: &mut Step) {
        let before = self.velocity;
        self.velocity.z = (before.z - GRAVITY * TICK).max(-TERMINAL_SPEED);
        let slide =
            slider.fly(self.location, (before + self.velocity) * (0.5 * TICK), &mut self.velocity);
        (self.location, step.wall) = (slide.location, slide.wall);
        if let Some(floor) = slide.floor {
            let speed = (-self.velocity.z - GRAVITY * TICK * (1.0 - floor.fraction)).max(0.0);
            let damage = (100.0 * (speed - SAFE_FALL_SPEED).max(0.0) / SAFE_FALL_SPEED) as i32;
            step.landed = Some(Landing { normal: floor.normal, speed, damage });
            (self.footing, self.boost, self.velocity.z) = (Footing::on(floor), None, 0.0);
            if self.order == Order::HaltOnLanding {
                self.stop();
            }
        }
    }

    fn touch(
        &mut self,
        terrain: &Terrain,
        nearby: &Nearby<'_>,
        movers: &mut Movers,
        step: &mut Step,
    ) {
        if let Some(index) = self.riding() {
            movers.trigger(index);
        }
        for contents in nearby.touched(self.location, self.hull()) {
            match contents {
                Contents::DoorZone(index) => movers.trigger(index.into()),
                Contents::Lava { damage_per_second } => {
                    step.burn = step.burn.max(damage_per_second)
                }
                Contents::JumpPad(pad)
                    if !matches!(self.footing, Footing::Thrown { .. })
                        || self.velocity.z <= 0.0 =>
                {
                    self.velocity = terrain.pads[usize::from(pad)].throw_from(self.location);
                    (self.footing, self.boost, step.launched) =
                        (Footing::Thrown { pad }, None, true);
                }
                Contents::Teleporter(index) => {
                    let teleporter = &terrain.teleporters[usize::from(index)];
                    self.pass_point_in(teleporter.bounds);
                    (self.location, self.velocity) = (teleporter.exit, Vec3::ZERO);
                    (self.footing, self.boost, self.crouched) = (Footing::FLOOR, None, false);
                    step.teleported = Some(teleporter.yaw);
                    return;
                }
                _ => {}
            }
        }
    }
}
