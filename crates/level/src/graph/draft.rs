//! Spreads points over the surveyed floor and links them for walking.
//!
//! Each square belongs to the point that is nearest on foot. Where two such regions touch and
//! their points have no good route, a point is added on the border, until all have one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gamebots::ut::RUN_SPEED;
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::network::Frontier;
use super::survey::Survey;
use super::{Graph, Point, Role, Technique, Trials, Way};
use crate::collision::Tree;
use crate::{Bounds, MoverKind, Movers};

/// No open floor is farther than this from a point, on foot.
const SPACING: f32 = 240.0;
/// The same for floor along walls and ledges, which makes a poor place for a point.
const EDGE_SPACING: f32 = 352.0;
/// A border gets no point if one is already this near.
const MIN_SPACING: f32 = 30.0;
const LONGEST_WALK: f32 = 720.0;
/// How many of the nearest points each point tries to walk to.
const NEIGHBOURS: usize = 28;
/// A link is left out if other links make a route that is at most this much longer.
const DETOUR: f32 = 1.12;
/// A point is needless if routes around it are at most this much longer.
const BYPASS: f32 = 1.3;
const MAX_ROUNDS: usize = 12;

/// The point that a square belongs to.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub point: usize,
    /// From the point, on foot.
    pub distance: f32,
}

const UNCLAIMED: Claim = Claim { point: 0, distance: f32::INFINITY };

pub(super) struct Draft<'a> {
    pub graph: Graph,
    pub survey: &'a Survey,
    pub trials: Trials<'a>,
    pub claims: Vec<Claim>,
    walks: FxHashMap<(usize, usize), Option<f32>>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(landmarks: Graph, survey: &'a Survey, trials: Trials<'a>) -> Self {
        let claims = vec![UNCLAIMED; survey.squares.len()];
        let mut draft =
            Self { graph: landmarks, survey, trials, claims, walks: FxHashMap::default() };
        draft.claim_for(0..draft.graph.points.len(), EDGE_SPACING);
        draft
    }

    /// The graph, and the pairs of points between which a careful player can go, linked or not.
    pub(super) fn finish(mut self) -> (Graph, Vec<(usize, usize)>) {
        self.spread_points();
        self.approach_triggers();
        let spread = self.graph.points.len();
        for _ in 0..MAX_ROUNDS {
            self.link_walks();
            if !self.bridge_regions() {
                break;
            }
        }
        self.drop_needless_points(spread);
        self.link_leaps();
        self.link_walks();
        self.mark_doors();
        let leaps = self
            .survey
            .leaps
            .iter()
            .map(|leap| (self.claims[leap.take_off].point, self.claims[leap.landing].point));
        let passages = self.borders().into_keys().chain(leaps).collect();
        (self.graph, passages)
    }

    pub(super) fn add_path_point(&mut self, square: usize) -> usize {
        let point = self.graph.add_point(self.survey.squares[square].location, Role::Path);
        self.claim_for(point..point + 1, EDGE_SPACING);
        point
    }

    /// Gives `points` the squares within `range` that are nearer to them than to any other.
    fn claim_for(&mut self, points: std::ops::Range<usize>, range: f32) {
        let squares = &self.survey.squares;
        let mut frontier = Frontier::default();
        for point in points.filter(|&point| !self.graph.points[point].role.is_ride()) {
            if let Some(square) = self.survey.square_at(self.graph.points[point].location) {
                self.claims[square] = Claim { point, distance: 0.0 };
                frontier.push(0.0, square);
            }
        }
        while let Some((distance, square)) = frontier.pop() {
            if distance > self.claims[square].distance {
                continue;
            }
            for next in squares[square].neighbours() {
                let distance = distance + squares[square].location.distance(squares[next].location);
                if distance < self.claims[next].distance {
                    self.claims[next] = Claim { point: self.claims[square].point, distance };
                    if distance <= range {
                        frontier.push(distance, next);
                    }
                }
            }
        }
    }

    /// The most open squares come first, so points run down the middle of rooms and corridors.
    fn spread_points(&mut self) {
        let squares = &self.survey.squares;
        let mut order: Vec<_> = (0..squares.len()).collect();
        order.sort_by_key(|&index| Reverse(squares[index].clearance));
        for index in order {
            if self.claims[index].distance
                > if squares[index].clearance > 0 { SPACING } else { EDGE_SPACING }
            {
                self.add_path_point(index);
            }
        }
    }

    /// Makes all walking links anew, the shortest first.
    fn link_walks(&mut self) {
        let others: Vec<_> =
            self.graph.points.iter_mut().map(|point| std::mem::take(&mut point.links)).collect();
        for (length, from, to) in self.near_pairs() {
            // The last term makes up for rounding each link's time up.
            if !self.graph.has_route(from, to, length / RUN_SPEED * DETOUR + 0.02) {
                self.try_walk(from, to);
            }
        }
        for (point, mut links) in self.graph.points.iter_mut().zip(others) {
            let is_walked = |to: usize| point.links.iter().any(|walk| walk.to == to);
            links.retain(|link| link.way != Way::Walk && !is_walked(link.to));
            point.links.extend(links);
        }
    }

    fn near_pairs(&self) -> Vec<(f32, usize, usize)> {
        let points = &self.graph.points;
        let tree = Tree::new(points.iter().map(|point| Bounds::around(point.location, Vec3::ZERO)));
        let by_length = |a: &(f32, usize, usize), b: &(f32, usize, usize)| {
            a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2)))
        };
        let mut pairs = Vec::new();
        for (to, point) in points
            .iter()
            .enumerate()
            .filter(|(_, point)| !matches!(point.role, Role::LiftCentre(_)))
        {
            let mut near = Vec::new();
            tree.overlapping(Bounds::around(point.location, Vec3::splat(LONGEST_WALK)), |from| {
                let (from, way) = (from as usize, points[from as usize].location - point.location);
                let length = way.truncate().length();
                if from != to
                    && !points[from].role.is_ride()
                    && length <= LONGEST_WALK
                    && way.z.abs() <= length + 36.0
                {
                    near.push((length, from, to));
                }
            });
            near.sort_by(by_length);
            for (length, from, to) in near.into_iter().take(NEIGHBOURS) {
                pairs.push((length, from, to));
                pairs.extend((!point.role.is_ride()).then_some((length, to, from)));
            }
        }
        pairs.sort_by(by_length);
        pairs.dedup();
        pairs
    }

    pub(super) fn try_walk(&mut self, from: usize, to: usize) {
        let (start, end) = (&self.graph.points[from], &self.graph.points[to]);
        let trigger = self.trigger_at(to);
        let verify = || self.trials.verify(start.location, end.location, Technique::Walk, trigger);
        if let Some(seconds) = *self.walks.entry((from, to)).or_insert_with(verify) {
            self.graph.add_link(from, to, Way::Walk, seconds);
        }
    }

    fn trigger_at(&self, point: usize) -> Option<Bounds> {
        match self.graph.points[point].role {
            Role::JumpPad(index) => Some(self.trials.terrain.pads[index].bounds),
            Role::Teleporter(index) => Some(self.trials.terrain.teleporters[index].bounds),
            _ => None,
        }
    }

    /// Adds a point in front of each pad and teleporter that no point has a straight way into.
    fn approach_triggers(&mut self) {
        self.link_walks();
        for point in 0..self.graph.points.len() {
            let Some(trigger) = self.trigger_at(point) else { continue };
            if self.graph.edges().any(|(_, to)| to == point) {
                continue;
            }
            let (squares, goal) = (&self.survey.squares, self.graph.points[point].location);
            let distance = |square: usize| squares[square].location.distance(goal);
            let mut near: Vec<_> =
                (0..squares.len()).filter(|&square| distance(square) < LONGEST_WALK).collect();
            near.sort_by_key(|&square| (squares[square].clearance == 0, distance(square) as u32));
            let leads_in = |&square: &usize| {
                self.trials
                    .verify(squares[square].location, goal, Technique::Walk, Some(trigger))
                    .is_some()
            };
            if let Some(square) = near.into_iter().find(leads_in) {
                self.add_path_point(square);
            }
        }
    }

    /// For each pair of regions that touch: the most open square on the border, and the way over it.
    fn borders(&self) -> BTreeMap<(usize, usize), (usize, f32)> {
        let squares = &self.survey.squares;
        let mut borders = BTreeMap::new();
        for (index, square) in squares.iter().enumerate() {
            let here = self.claims[index];
            for there in square
                .neighbours()
                .map(|next| self.claims[next])
                .filter(|there| there.point != here.point)
            {
                let crossing = (index, here.distance + there.distance + 32.0);
                let merit = |(index, length): (usize, f32)| {
                    48.0 * squares[index].clearance.min(3) as f32 - length
                };
                let best = borders.entry((here.point, there.point)).or_insert(crossing);
                if merit(crossing) > merit(*best) {
                    *best = crossing;
                }
            }
        }
        borders
    }

    /// Returns whether it added a point.
    fn bridge_regions(&mut self) -> bool {
        let known = self.graph.points.len();
        for ((from, to), (square, length)) in self.borders() {
            let claim = self.claims[square];
            let is_stale = self.survey.squares[square]
                .neighbours()
                .any(|next| self.claims[next].point >= known);
            if !is_stale
                && claim.distance >= MIN_SPACING
                && !self.graph.has_route(from, to, (1.5 * length + 160.0) / RUN_SPEED)
            {
                self.add_path_point(square);
            }
        }
        self.graph.points.len() > known
    }

    /// Bridging can leave clusters, as at the side of stairs. Of the points from `first` on, this
    /// drops those that their neighbours can do without.
    fn drop_needless_points(&mut self, first: usize) {
        self.link_walks();
        let mut is_needless = vec![false; self.graph.points.len()];
        for point in (first..self.graph.points.len()).rev() {
            let outgoing = std::mem::take(&mut self.graph.points[point].links);
            let link_here = |(from, other): (usize, &Point)| {
                Some((from, other.links.iter().find(|link| link.to == point)?.seconds))
            };
            let incoming: Vec<_> =
                self.graph.points.iter().enumerate().filter_map(link_here).collect();
            let onward = || outgoing.iter().filter(|link| !is_needless[link.to]);
            let can_bypass = incoming.iter().all(|&(from, before)| {
                onward().all(|link| {
                    let seconds = (before + link.seconds) * BYPASS + 0.1;
                    if !self.graph.has_route(from, link.to, seconds) {
                        self.try_walk(from, link.to);
                    }
                    self.graph.has_route(from, link.to, seconds)
                })
            });
            is_needless[point] = can_bypass && !incoming.is_empty() && !outgoing.is_empty();
            if !is_needless[point] {
                self.graph.points[point].links = outgoing;
            }
        }
        self.graph.retain_points(|index, _| !is_needless[index]);
        self.walks.clear();
        self.claims.fill(UNCLAIMED);
        self.claim_for(0..self.graph.points.len(), f32::INFINITY);
    }

    fn mark_doors(&mut self) {
        let terrain = self.trials.terrain;
        let closed = Movers::at_rest(&terrain.movers);
        let locations: Vec<_> = self.graph.points.iter().map(|point| point.location).collect();
        let meets_door = |from: Vec3, to: Vec3| {
            let mover = terrain.trace(&closed, from, to).and_then(|hit| hit.mover);
            mover.is_some_and(|index| terrain.movers[index].kind == MoverKind::Door)
        };
        for point in &mut self.graph.points {
            for link in point.links.iter_mut().filter(|link| link.way == Way::Walk) {
                if meets_door(point.location, locations[link.to])
                    || meets_door(locations[link.to], point.location)
                {
                    link.way = Way::Door;
                }
            }
        }
    }
}
