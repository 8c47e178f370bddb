//! The navigation graph, derived from a map by trying moves with the real physics.
//!
//! 1. [`landmarks`]: starts, items, lifts, pads and the like each get their points.
//! 2. [`survey`]: from them a flood finds every floor square that walking and leaping reach.
//! 3. [`draft`]: points spread over the squares and are linked wherever every [`trial`] run arrives.
//! 4. [`review`]: what cannot be reached or left is reported, and dropped from the graph.
//!
//! This takes a fraction of a second, so the shipped maps' graphs are [`stored`].

mod draft;
mod landmarks;
mod leaps;
mod messages;
mod network;
mod review;
mod stored;
mod survey;
mod trial;

use diagnostic::Diagnostic;
use glam::Vec3;

pub(crate) use trial::{Technique, Trials};

use crate::features::Features;
use crate::limits::MAX_FLOOR_SQUARES;

/// What a point is for. Indices are into the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Path,
    Start(usize),
    Item(usize),
    Flag(usize),
    Door(usize),
    LiftCentre(usize),
    LiftExit(usize),
    JumpPad(usize),
    Teleporter(usize),
    TeleporterExit(usize),
}

impl Role {
    /// Whether going there carries a player off, so that the point is not part of the floor.
    fn is_ride(self) -> bool {
        matches!(self, Self::LiftCentre(_) | Self::JumpPad(_) | Self::Teleporter(_))
    }
}

/// How a link is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Walk,
    Door,
    Drop,
    Jump,
    DoubleJump,
    Lift,
    JumpPad,
    Teleport,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub to: usize,
    pub way: Way,
    pub seconds: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Point {
    pub location: Vec3,
    pub role: Role,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Graph {
    pub points: Vec<Point>,
}

impl Graph {
    /// The graph, and warnings about the map.
    pub(crate) fn derive(features: &Features) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let mut trials = Trials::new(&features.terrain);
        let landmarks = landmarks::find(features, &mut trials);
        let seeds = landmarks
            .points
            .iter()
            .filter(|point| !point.role.is_ride())
            .map(|point| point.location);
        let survey = survey::Survey::new(&mut trials, seeds).ok_or_else(|| {
            let message = format!(
                "the map has more than {MAX_FLOOR_SQUARES} squares of floor, each 32 by 32 units"
            );
            Diagnostic::error(message).at_line(&features.source, 1)
        })?;
        let (mut graph, passages) = draft::Draft::new(landmarks, &survey, trials).finish();
        let warnings = review::warnings(features, &graph, &passages);
        review::prune(&mut graph);
        Ok((graph, warnings))
    }

    fn add_point(&mut self, location: Vec3, role: Role) -> usize {
        self.points.push(Point { location, role, links: Vec::new() });
        self.points.len() - 1
    }

    fn add_link(&mut self, from: usize, to: usize, way: Way, seconds: f32) {
        let seconds = (seconds * 100.0).ceil().max(1.0) / 100.0;
        self.points[from].links.push(Link { to, way, seconds });
    }

    fn retain_points(&mut self, stays: impl Fn(usize, &Point) -> bool) {
        let mut new_index = Vec::new();
        for (index, point) in std::mem::take(&mut self.points).into_iter().enumerate() {
            new_index.push(stays(index, &point).then_some(self.points.len()));
            self.points.extend(new_index[index].map(|_| point));
        }
        for point in &mut self.points {
            point.links.retain_mut(|link| new_index[link.to].map(|to| link.to = to).is_some());
        }
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.points
            .iter()
            .enumerate()
            .flat_map(|(from, point)| point.links.iter().map(move |link| (from, link.to)))
    }
}
