//! One straight run of a route, and what each kind of link asks of a body.

use gamebots::{Vec3, commands, ut};
use nav::{LinkId, NodeId};

use super::{Controls, navigator::Goal};
use crate::WorldModel;
use crate::atlas::{PointKind, Way};

/// A point counts as passed from this near.
const PASSING: f32 = 40.0;
/// Jumps are only sure from this near to their start.
const TAKE_OFF: f32 = 22.0;
/// Heights that differ by less are on the same floor.
const SAME_FLOOR: f32 = 70.0;
/// No body moves this far between two updates, except through a teleporter.
pub(super) const TELEPORTED: f32 = 250.0;
/// The cosine of the sharpest turn that a running jump survives.
const RUN_UP: f32 = 0.75;
/// The second jump of a double jump comes at the top of the first.
const SECOND_JUMP_DELAY: f32 = 0.39;
/// A body that gets no nearer for this many seconds is blocked.
const STALL: f32 = 0.45;
/// The same for one that waits for a door.
const DOOR_STALL: f32 = 1.5;
/// The longest wait for a lift.
const LIFT_WAIT: f32 = 8.0;

/// One straight run: along a link, onto the graph, or off it to the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub link: Option<LinkId>,
    pub way: Way,
    start: Vec3,
    pub end: Vec3,
    /// The point at `end`; `None` for the goal's own location.
    pub point: Option<NodeId>,
    began: f32,
    /// Whether the jump is made, or the lift has come.
    launched: bool,
    nearest: f32,
    nearest_at: f32,
    stalls: u8,
    /// A place to run to until a time, to get round an obstacle.
    sidestep: Option<(Vec3, f32)>,
}

pub(super) enum Travel {
    Going,
    Done,
    Failed,
}

impl Stretch {
    pub fn straight(end: Vec3, point: Option<NodeId>, model: &WorldModel) -> Stretch {
        Stretch {
            link: None,
            way: Way::Walk,
            start: model.me.location,
            end,
            point,
            began: model.time,
            launched: false,
            nearest: f32::INFINITY,
            nearest_at: model.time,
            stalls: 0,
            sidestep: None,
        }
    }

    /// The same run, counted as one along a link that the body is already on.
    pub fn on(self, link: Option<LinkId>) -> Stretch {
        Stretch { link, ..self }
    }

    pub fn along(id: LinkId, model: &WorldModel) -> Stretch {
        let (graph, way) = (model.atlas().graph(), model.atlas().passage(id).way);
        let link = graph.link(id);
        let straight = Stretch::straight(graph.position(link.to), Some(link.to), model);
        Stretch { link: Some(id), way, start: graph.position(link.from), ..straight }
    }

    pub fn was_jostled(&self, model: &WorldModel) -> bool {
        model.me.jostled_at.is_some_and(|time| time >= self.began)
    }

    /// Whether the body got through only after a struggle.
    pub fn was_slow(&self, link: LinkId, model: &WorldModel) -> bool {
        let promised = model.atlas().graph().link(link).cost;
        self.stalls > 0 && model.time - self.began > promised + 1.5 && !self.was_jostled(model)
    }

    pub fn travel(
        &mut self,
        next: Option<LinkId>,
        goal: Goal,
        model: &WorldModel,
        controls: &mut Controls,
    ) -> Travel {
        let (atlas, location) = (model.atlas(), model.me.location);
        if self.point.is_none() {
            self.end = goal.location;
        }
        if !self.launched {
            match self.prepare(model, controls) {
                Travel::Done => (self.launched, self.nearest_at) = (true, model.time),
                waiting_or_failed => return waiting_or_failed,
            }
        }
        let onward = next.map(|link| {
            (atlas.passage(link).way, atlas.graph().position(atlas.graph().link(link).to))
        });
        if self.is_over(onward.map(|onward| onward.0), model) {
            return Travel::Done;
        }
        let has_fallen =
            location.z < self.start.z.min(self.end.z) - 2.0 * SAME_FLOOR && !is_airborne(model);
        if has_fallen || !self.keeps_moving(model, controls) {
            return Travel::Failed;
        }
        match self.sidestep.filter(|&(_, until)| model.time < until) {
            Some((aside, _)) => controls.run(aside, None),
            None => {
                // A body brakes for its last point, so name the next where it should not.
                let flows = |&(way, after): &(Way, Vec3)| match way {
                    Way::Walk | Way::Door => {
                        self.way.is_on_foot() && (self.start.z - self.end.z) < SAME_FLOOR
                    }
                    Way::Jump | Way::DoubleJump => {
                        self.way.is_on_foot()
                            && heading(self.start, self.end).dot(heading(self.end, after)) > 0.95
                    }
                    _ => false,
                };
                controls.run(self.end, onward.filter(flows).map(|onward| onward.1));
            }
        }
        Travel::Going
    }

    /// Does what must come before running to the end; `Done` once that is so.
    fn prepare(&mut self, model: &WorldModel, controls: &mut Controls) -> Travel {
        let (location, waited) = (model.me.location, model.time - self.began);
        let (is_ready, patience) = match self.way {
            Way::Walk | Way::Door => return Travel::Done,
            Way::Jump | Way::DoubleJump => {
                self.jump(model, controls);
                return Travel::Done;
            }
            Way::BoardLift => {
                let lift = model.sight.points.iter().find(|seen| Some(seen.0) == self.point);
                (lift.is_none_or(|lift| (lift.1.z - location.z).abs() < ut::STEP_HEIGHT), LIFT_WAIT)
            }
            Way::LeaveLift => ((self.end.z - location.z).abs() < 20.0, LIFT_WAIT / 2.0),
            Way::Pad => (is_airborne(model), 1.5),
            Way::Teleport => (
                is_within(location, self.end, TELEPORTED)
                    && !is_within(location, self.start, 100.0),
                1.5,
            ),
        };
        if is_ready {
            return Travel::Done;
        }
        // One who rides at a lift's edge may be caught under the floor above.
        let astray = (self.start - location).truncate().length();
        if (self.way == Way::BoardLift && astray < 1.5 * PASSING)
            || (self.way == Way::LeaveLift && astray < TAKE_OFF)
        {
            controls.stand();
        } else {
            controls.run(self.start, None);
        }
        if waited > patience { Travel::Failed } else { Travel::Going }
    }

    fn jump(&self, model: &WorldModel, controls: &mut Controls) {
        let course = model.me.velocity.truncate().normalize_or_zero();
        if course.dot(heading(model.me.location, self.end)) < RUN_UP {
            controls.stand();
        }
        controls.run(self.end, None);
        controls.send(match self.way {
            Way::DoubleJump => commands::Jump {
                double_jump: Some(true),
                delay: Some(SECOND_JUMP_DELAY),
                ..Default::default()
            },
            _ => commands::Jump::default(),
        });
    }

    fn is_over(&self, onward: Option<Way>, model: &WorldModel) -> bool {
        let (location, Some(point)) = (model.me.location, self.point) else { return false };
        let across = (self.end - location).truncate();
        let has_passed = across.dot((self.end - self.start).truncate()) < 0.0;
        match (model.atlas().point(point).kind, onward) {
            // The lift can be at any height, and a pad throws from its rim.
            (PointKind::LiftCenter, _) => across.length() < TAKE_OFF,
            (PointKind::JumpPad, _) if model.me.velocity.z > ut::JUMP_SPEED => {
                across.length() < TELEPORTED
            }
            (_, Some(Way::Jump | Way::DoubleJump)) => {
                let reach = if has_passed { PASSING } else { TAKE_OFF };
                is_within(location, self.end, reach) && !is_airborne(model)
            }
            _ => {
                let reach = if has_passed { 2.0 * PASSING } else { PASSING };
                let must_land = !self.way.is_on_foot() || self.start.z - self.end.z > SAME_FLOOR;
                is_within(location, self.end, reach) && !(must_land && is_airborne(model))
            }
        }
    }

    /// Watches for progress, and tries to get round what is in the way; false once that has failed.
    fn keeps_moving(&mut self, model: &WorldModel, controls: &mut Controls) -> bool {
        let (location, now) = (model.me.location, model.time);
        let distance = location.distance(self.end);
        if distance < self.nearest - 10.0 {
            (self.nearest, self.nearest_at) = (distance, now);
        }
        let patience = match self.way {
            _ if is_airborne(model) => 3.0,
            Way::Door => DOOR_STALL,
            _ => STALL,
        };
        if now - self.nearest_at <= patience {
            return true;
        }
        let ahead = heading(location, self.end);
        self.stalls += 1;
        match self.stalls {
            _ if !self.way.is_on_foot() && self.stalls > 1 => return false,
            // Two who meet head on both step to their right, and so pass.
            1 => {
                self.sidestep =
                    Some((location + (ahead.perp() * 70.0 + ahead * 15.0).extend(0.0), now + 0.2))
            }
            2 if self.link.is_some() => {
                self.sidestep = Some((location - (ahead.perp() * 110.0).extend(0.0), now + 0.25));
                controls.send(commands::Jump::default());
            }
            _ => return false,
        }
        self.nearest_at = now + 0.2;
        true
    }
}

fn heading(from: Vec3, to: Vec3) -> glam::Vec2 {
    (to - from).truncate().normalize_or_zero()
}

pub(super) fn is_within(a: Vec3, b: Vec3, radius: f32) -> bool {
    (a - b).truncate().length_squared() < radius * radius && (a.z - b.z).abs() < SAME_FLOOR
}

/// A body on the ground has no vertical speed, even on a slope.
pub(super) fn is_airborne(model: &WorldModel) -> bool {
    model.me.velocity.z != 0.0
}
