//! Runs a body along the navigation graph, one link at a time.

use gamebots::{Vec3, ut};
use glam::Vec2;
use nav::{LinkId, NodeId};

use super::stretch::{Stretch, TELEPORTED, Travel, is_airborne, is_within};
use super::{Controls, Failure, Progress, entry::entry_point, experience::Experience};
use crate::WorldModel;
use crate::atlas::{Atlas, PointKind, Way};

/// The goal counts as reached from this near.
const ARRIVAL: f32 = 30.0;
/// How often a stretch may fail on the way to one goal.
const MAX_SETBACKS: u32 = 6;
/// More than any route takes.
const MAX_TELEPORTS: u32 = 6;
/// After this many points in a row that it could not reach, a body is walled off from the graph.
const MISSES_BEFORE_WANDERING: u32 = 3;
/// Turning by this many radians each time spreads any number of tries evenly round the compass.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Where a navigator is asked to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub point: NodeId,
    /// At or near `point`.
    pub location: Vec3,
}

#[derive(Debug, Default)]
pub(crate) struct Navigator {
    pub experience: Experience,
    stretch: Option<Stretch>,
    goal: Option<Goal>,
    /// Where the body was at the last step, and when.
    last: (Vec3, f32),
    setbacks: u32,
    teleports: u32,
    /// Points that proved out of reach from where the body is.
    unreachable: Vec<NodeId>,
    /// Points that the body has missed since it last reached one, whatever its goals were.
    misses: u32,
    /// A place to run to blindly until a time, in search of a way back to the graph.
    wandering: Option<(Vec3, f32)>,
}

impl Navigator {
    /// Forgets where the body was going.
    pub fn reset(&mut self) {
        (self.stretch, self.goal, self.wandering) = (None, None, None);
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

    pub fn route_ends(&self) -> Option<(Option<NodeId>, Vec3)> {
        Some((self.stretch.and_then(|stretch| stretch.point), self.goal?.location))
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
        if displaced {
            (self.misses, self.wandering) = (0, None);
        }
        if is_new {
            (self.setbacks, self.teleports) = (0, 0);
        }
        // A teleporter that the graph does not know of could send a body round for ever.
        self.teleports += u32::from(displaced);
        if self.teleports > MAX_TELEPORTS {
            self.reset();
            return Some(Err(Failure::Stuck));
        }
        (self.goal, self.last) = (Some(goal), (location, model.time));
        if is_within(location, goal.location, ARRIVAL) && !self.is_committed(model) {
            self.reset();
            return Some(Ok(()));
        }
        // Several stretches can end in one step, where points lie close together.
        for _ in 0..4 {
            if let Some((spot, _)) = self.wandering.filter(|&(_, until)| model.time < until) {
                controls.run(spot, None);
                break;
            }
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
        let is_last = |stretch: Stretch| stretch.point.is_none_or(|point| point == goal.point);
        if !is_used || self.goal != Some(goal) || !self.stretch.is_some_and(is_last) {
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
        Some(Stretch::straight(atlas.point(point).location, Some(point), model).on(link))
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
        self.misses = 0;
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
        if let Some(point) = failed.point {
            self.unreachable.push(point);
            self.misses += 1;
            if self.misses.is_multiple_of(MISSES_BEFORE_WANDERING) {
                self.wander(self.misses / MISSES_BEFORE_WANDERING, model);
            }
        }
    }

    /// A bot knows no walls, so it runs off in a new direction and slides along those it meets.
    fn wander(&mut self, attempt: u32, model: &WorldModel) {
        let seconds = 0.6 + 0.5 * (attempt % 4) as f32;
        let course = Vec2::from_angle(GOLDEN_ANGLE * attempt as f32) * ut::RUN_SPEED * seconds;
        self.wandering = Some((model.me.location + course.extend(0.0), model.time + seconds));
        self.unreachable.clear();
    }
}
