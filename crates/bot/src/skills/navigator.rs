//! Runs a body along the navigation graph, one link at a time.

use gamebots::{Vec3, commands, ut};
use nav::{LinkId, NodeId};

use super::{Controls, Failure, Progress, entry::entry_point, experience::Experience};
use crate::WorldModel;
use crate::atlas::{Atlas, PointKind, Way};

/// A point counts as passed from this near.
const PASSING: f32 = 40.0;
/// Jumps are only sure from this near to their start.
const TAKE_OFF: f32 = 22.0;
/// The goal counts as reached from this near.
const ARRIVAL: f32 = 30.0;
/// Heights that differ by less are on the same floor.
const SAME_FLOOR: f32 = 70.0;
/// No body moves this far between two updates, except through a teleporter.
const TELEPORTED: f32 = 250.0;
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
/// How often a stretch may fail on the way to one goal.
const MAX_SETBACKS: u32 = 6;

/// Where a navigator is asked to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub point: NodeId,
    /// At or near `point`.
    pub location: Vec3,
}

/// One straight run: along a link, onto the graph, or off it to the goal.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    link: Option<LinkId>,
    way: Way,
    start: Vec3,
    end: Vec3,
    /// The point at `end`; `None` for the goal's own location.
    point: Option<NodeId>,
    began: f32,
    /// Whether the jump is made, or the lift has come.
    launched: bool,
    nearest: f32,
    nearest_at: f32,
    stalls: u8,
    /// A place to run to until a time, to get round an obstacle.
    sidestep: Option<(Vec3, f32)>,
}

enum Travel {
    Going,
    Done,
    Failed,
}

#[derive(Debug, Default)]
pub(crate) struct Navigator {
    pub experience: Experience,
    stretch: Option<Stretch>,
    goal: Option<Goal>,
    /// Where the body was at the last step, and when.
    last: (Vec3, f32),
    setbacks: u32,
    /// Points that proved out of reach from where the body is.
    unreachable: Vec<NodeId>,
}

impl Navigator {
    /// Forgets where the body was going.
    pub fn reset(&mut self) {
        (self.stretch, self.goal) = (None, None);
        self.unreachable.clear();
    }

    /// Whether the body is in a jump or on a lift, and should finish that whatever its goal.
    pub fn is_committed(&self, model: &WorldModel) -> bool {
        self.stretch.is_some_and(|stretch| match stretch.way {
            Way::Jump | Way::DoubleJump | Way::Pad => is_airborne(model),
            Way::LeaveLift => true,
            _ => false,
        }) && model.time - self.last.1 < 1.0
    }

    /// The places that the body is about to pass.
    pub fn route<'a>(&'a self, atlas: &'a Atlas) -> impl Iterator<Item = Vec3> + 'a {
        let (router, graph) = (self.experience.router(atlas), atlas.graph());
        let onward =
            move |&at: &NodeId| Some(graph.link(router.next_link(at, self.goal?.point)?).to);
        let points = std::iter::successors(self.stretch.and_then(|stretch| stretch.point), onward);
        let end = self.goal.filter(|goal| goal.location != graph.position(goal.point));
        points.map(|point| graph.position(point)).chain(end.map(|goal| goal.location))
    }

    /// Steers toward `goal`, which may differ from the last step's.
    pub fn step(&mut self, goal: Goal, model: &WorldModel, controls: &mut Controls) -> Progress {
        let location = model.me.location;
        let is_new = self.goal.is_none_or(|old| old.point != goal.point);
        let displaced = location.distance_squared(self.last.0) > TELEPORTED * TELEPORTED;
        if self.has_ridden_from(goal, displaced, model, controls) {
            self.reset();
            return Some(Ok(()));
        }
        if displaced || (is_new && !self.is_committed(model)) {
            self.stretch = None;
        }
        if is_new {
            self.setbacks = 0;
        }
        (self.goal, self.last) = (Some(goal), (location, model.time));
        if is_within(location, goal.location, ARRIVAL) && !self.is_committed(model) {
            self.reset();
            return Some(Ok(()));
        }
        // Several stretches can end in one step, where points lie close together.
        for _ in 0..4 {
            let Some(mut stretch) = self.stretch.or_else(|| self.enter(goal, model)) else {
                let failure =
                    if self.unreachable.is_empty() { Failure::NoRoute } else { Failure::Stuck };
                self.reset();
                return Some(Err(failure));
            };
            let next = stretch.point.and_then(|point| self.next_link(point, goal, model));
            match stretch.travel(next, goal, model, controls) {
                Travel::Going => {
                    self.stretch = Some(stretch);
                    break;
                }
                Travel::Done => self.stretch = self.go_on(&stretch, next, goal, model),
                Travel::Failed if self.setbacks >= MAX_SETBACKS => {
                    self.reset();
                    return Some(Err(Failure::Stuck));
                }
                Travel::Failed => self.learn_from(&stretch, model),
            }
        }
        None
    }

    /// Makes the body take this link next, whatever the cheapest route is.
    pub fn take(&mut self, link: LinkId, model: &WorldModel) {
        let stretch = Stretch::along(link, model);
        self.goal = stretch.point.map(|point| Goal { point, location: stretch.end });
        (self.stretch, self.last, self.setbacks) =
            (Some(stretch), (model.me.location, model.time), 0);
    }

    /// Nobody stands on a teleporter or a pad, so one that is the goal is reached by using it.
    fn has_ridden_from(
        &self,
        goal: Goal,
        displaced: bool,
        model: &WorldModel,
        controls: &mut Controls,
    ) -> bool {
        let (atlas, point) = (model.atlas(), model.atlas().point(goal.point));
        let is_used = match point.kind {
            PointKind::Teleporter => displaced,
            PointKind::JumpPad => model.me.velocity.z > ut::JUMP_SPEED,
            _ => false,
        };
        if !is_used
            || self.goal != Some(goal)
            || !is_within(self.last.0, goal.location, 3.0 * PASSING)
        {
            return false;
        }
        if let Some(&link) = atlas.graph().outgoing(goal.point).first().filter(|_| !displaced) {
            controls.run(atlas.point(atlas.graph().link(link).to).location, None);
            controls.forget_order();
        }
        true
    }

    fn next_link(&self, from: NodeId, goal: Goal, model: &WorldModel) -> Option<LinkId> {
        self.experience.router(model.atlas()).next_link(from, goal.point)
    }

    fn enter(&self, goal: Goal, model: &WorldModel) -> Option<Stretch> {
        let (atlas, location) = (model.atlas(), model.me.location);
        let router = self.experience.router(atlas);
        // Nearby points from which there is no route must not be passed over for distant ones.
        let near = atlas.locate(location)?;
        let is_dead_end = atlas.graph().outgoing(near).is_empty();
        if router.cost(near, goal.point).is_none() && !is_dead_end {
            return None;
        }
        let (point, link) = entry_point(atlas, router, location, goal.point, &self.unreachable)?;
        let is_off_graph = goal.location != atlas.point(goal.point).location;
        if is_off_graph && near == goal.point && self.setbacks == 0 {
            return Some(Stretch::straight(goal.location, None, model));
        }
        Some(Stretch { link, ..Stretch::straight(atlas.point(point).location, Some(point), model) })
    }

    fn go_on(
        &mut self,
        done: &Stretch,
        next: Option<LinkId>,
        goal: Goal,
        model: &WorldModel,
    ) -> Option<Stretch> {
        match done.link {
            Some(link) if done.was_slow(link, model) => {
                self.experience.link_failed(model.atlas(), link, model.time)
            }
            Some(link) => self.experience.link_travelled(link, model.time),
            None => {}
        }
        self.unreachable.clear();
        match next {
            Some(link) => Some(Stretch::along(link, model)),
            None if done.point == Some(goal.point) => {
                Some(Stretch::straight(goal.location, None, model))
            }
            None => None,
        }
    }

    fn learn_from(&mut self, failed: &Stretch, model: &WorldModel) {
        self.stretch = None;
        self.setbacks += 1;
        // One who is pushed off a link has learnt nothing about it, unless that keeps happening.
        if let Some(link) = failed.link.filter(|_| !failed.was_jostled(model) || self.setbacks > 1)
        {
            self.experience.link_failed(model.atlas(), link, model.time);
        }
        self.unreachable.extend(failed.point);
    }
}

impl Stretch {
    fn straight(end: Vec3, point: Option<NodeId>, model: &WorldModel) -> Stretch {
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

    fn along(id: LinkId, model: &WorldModel) -> Stretch {
        let (graph, way) = (model.atlas().graph(), model.atlas().passage(id).way);
        let link = graph.link(id);
        let straight = Stretch::straight(graph.position(link.to), Some(link.to), model);
        Stretch { link: Some(id), way, start: graph.position(link.from), ..straight }
    }

    fn was_jostled(&self, model: &WorldModel) -> bool {
        model.me.jostled_at.is_some_and(|time| time >= self.began)
    }

    /// Whether the body got through only after a struggle.
    fn was_slow(&self, link: LinkId, model: &WorldModel) -> bool {
        let promised = model.atlas().graph().link(link).cost;
        self.stalls > 0 && model.time - self.began > promised + 1.5 && !self.was_jostled(model)
    }

    fn travel(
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

fn is_within(a: Vec3, b: Vec3, radius: f32) -> bool {
    (a - b).truncate().length_squared() < radius * radius && (a.z - b.z).abs() < SAME_FLOOR
}

/// A body on the ground has no vertical speed, even on a slope.
fn is_airborne(model: &WorldModel) -> bool {
    model.me.velocity.z != 0.0
}
