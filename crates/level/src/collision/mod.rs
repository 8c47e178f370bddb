//! The solid part of a level, and traces through it.

mod solid;
mod tree;

use std::ops::ControlFlow;

use glam::Vec3;
use smallvec::SmallVec;

pub(crate) use solid::{Contents, Hull, SKIN, Solid};
pub(crate) use tree::Tree;

use crate::features::{JumpPad, Teleporter};
use crate::{Bounds, Mover, Movers};

/// Where a trace met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The part of the way that is free, from 0 to 1.
    pub fraction: f32,
    /// The end of the free part, an eighth of a unit off the surface.
    pub location: Vec3,
    /// Points out of the surface.
    pub normal: Vec3,
    /// The lift or door that was hit, as an index into [`Level::movers`](crate::Level::movers).
    pub mover: Option<usize>,
}

/// Remembers what last blocked a line of sight, which most likely still does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occluder(u32);

/// All that a body can touch.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub bounds: Bounds,
    pub movers: Vec<Mover>,
    pub pads: Vec<JumpPad>,
    pub teleporters: Vec<Teleporter>,
    solids: Vec<Solid>,
    tree: Tree,
}

impl Terrain {
    pub(crate) fn new(
        solids: Vec<Solid>,
        movers: Vec<Mover>,
        pads: Vec<JumpPad>,
        teleporters: Vec<Teleporter>,
    ) -> Self {
        let tree = Tree::new(solids.iter().map(|solid| {
            let travel = solid.contents.mover().map_or(Vec3::ZERO, |index| movers[index].travel);
            solid.bounds.swept(travel).grown(Vec3::splat(2.0 * SKIN))
        }));
        let walls = solids.iter().filter(|solid| solid.contents == Contents::Wall);
        let bounds = Bounds::of_all(walls.map(|solid| solid.bounds));
        Self { bounds, movers, pads, teleporters, solids, tree }
    }

    pub(crate) fn trace(&self, movers: &Movers, from: Vec3, to: Vec3) -> Option<Hit> {
        let delta = to - from;
        let mut nearest = Nearest::default();
        let _ = self.tree.along::<()>(from, delta, |index| {
            let solid = &self.solids[index as usize];
            if solid.contents.stops_sight() {
                nearest.consider(
                    index,
                    solid,
                    solid.sweep(from - movers.offset_of(solid), delta, Hull::POINT),
                );
            }
            ControlFlow::Continue(())
        });
        nearest.hit(from, delta)
    }

    pub(crate) fn is_clear(
        &self,
        movers: &Movers,
        from: Vec3,
        to: Vec3,
        last: &mut Occluder,
    ) -> bool {
        let delta = to - from;
        let blocks = |solid: &Solid| {
            solid.contents.stops_sight()
                && solid.sweep(from - movers.offset_of(solid), delta, Hull::POINT).is_some()
        };
        if self.solids.get(last.0 as usize).is_some_and(blocks) {
            return false;
        }
        let blocker = self.tree.along(from, delta, |index| {
            if blocks(&self.solids[index as usize]) {
                ControlFlow::Break(index)
            } else {
                ControlFlow::Continue(())
            }
        });
        last.0 = blocker.break_value().unwrap_or(u32::MAX);
        blocker.is_continue()
    }

    /// Collects what lies in `region`, for the several short traces of one move.
    #[inline]
    pub(crate) fn nearby(&self, region: Bounds) -> Nearby<'_> {
        let mut nearby = Nearby { obstacles: SmallVec::new(), volumes: SmallVec::new() };
        self.tree.overlapping(region, |index| {
            let solid = &self.solids[index as usize];
            if solid.contents.stops_players() {
                nearby.obstacles.push((index, solid));
            } else {
                nearby.volumes.push(solid);
            }
        });
        nearby
    }
}

/// The solids around one spot.
pub(crate) struct Nearby<'a> {
    obstacles: SmallVec<(u32, &'a Solid), 12>,
    volumes: SmallVec<&'a Solid, 2>,
}

impl Nearby<'_> {
    pub(crate) fn trace(
        &self,
        movers: &Movers,
        start: Vec3,
        delta: Vec3,
        hull: Hull,
    ) -> Option<Hit> {
        let mut nearest = Nearest::default();
        for &(index, solid) in &self.obstacles {
            nearest.consider(
                index,
                solid,
                solid.sweep(start - movers.offset_of(solid), delta, hull),
            );
        }
        nearest.hit(start, delta)
    }

    pub(crate) fn fits(&self, movers: &Movers, centre: Vec3, hull: Hull) -> bool {
        !self
            .obstacles
            .iter()
            .any(|(_, solid)| solid.overlaps(centre - movers.offset_of(solid), hull))
    }

    /// The parts of lifts and doors that may pass through here, each with its mover's index.
    pub(crate) fn mover_parts(&self) -> impl Iterator<Item = (usize, &Solid)> {
        self.obstacles.iter().filter_map(|&(_, solid)| Some((solid.contents.mover()?, solid)))
    }

    /// The lava and triggers that a hull at `centre` touches.
    pub(crate) fn touched(&self, centre: Vec3, hull: Hull) -> impl Iterator<Item = Contents> {
        self.volumes
            .iter()
            .filter(move |solid| solid.overlaps(centre, hull))
            .map(|solid| solid.contents)
    }
}

#[derive(Default)]
struct Nearest(Option<(f32, u32, Vec3, Option<usize>)>);

impl Nearest {
    /// Of equally near solids the last in the map wins: so the tree's shape never shows, and a lift
    /// that is flush with the floor is stood on.
    #[inline]
    fn consider(&mut self, index: u32, solid: &Solid, contact: Option<(f32, Vec3)>) {
        if let Some((fraction, normal)) = contact
            && self.0.is_none_or(|(best, known, ..)| {
                fraction < best || (fraction == best && index > known)
            })
        {
            self.0 = Some((fraction, index, normal, solid.contents.mover()));
        }
    }

    fn hit(self, start: Vec3, delta: Vec3) -> Option<Hit> {
        self.0.map(|(fraction, _, normal, mover)| Hit {
            fraction,
            location: start + delta * fraction,
            normal,
            mover,
        })
    }
}
