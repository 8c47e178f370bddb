//! Cuts space into convex cells, each wholly solid or wholly empty, to find the map's inside.
//!
//! The brushes' faces make a binary space partition. A *portal* is the polygon that two cells
//! share. A flood through the portals between empty cells finds a leak of any width, and the
//! portals between the inside and solid cells are all the surface that a player can see.

use std::collections::BinaryHeap;

use glam::{DVec3, Vec3};

use crate::Bounds;
use crate::collision::Tree;
use crate::limits::MAX_CELLS;
use crate::map::{Brush, Plane, Polygon, Side};

/// How many planes are tried for each split.
const CANDIDATES: usize = 12;
/// Portals with less area than this, in square units, come from rounding.
const SLIVER: f64 = 0.05;
/// Empty space is kept this far around the brushes, so that the outside is in one piece.
const MARGIN: f32 = 64.0;

#[derive(Clone, Copy)]
enum Node {
    Split { plane: Plane, front: usize, back: usize },
    Cell,
}

struct Portal {
    polygon: Polygon,
    plane: Plane,
    front: usize,
    back: usize,
}

/// A way from an entity to the outside.
pub(crate) struct Leak {
    /// The entity's index among the seeds.
    pub seed: usize,
    /// The narrowest opening on the widest way, which is the hole unless it is larger than a door.
    pub hole: Vec3,
}

pub(crate) struct Cells {
    /// A cell is known by the index of its node.
    nodes: Vec<Node>,
    portals: Vec<Portal>,
    solid: Vec<bool>,
    /// For each empty cell, its empty neighbours and the portals to them.
    openings: Vec<Vec<(usize, usize)>>,
    space: Bounds,
}

impl Cells {
    /// Gives `None` if there would be more than [`MAX_CELLS`].
    pub(crate) fn new(brushes: &[Brush]) -> Option<Self> {
        let space =
            Bounds::of_all(brushes.iter().map(|brush| brush.bounds)).grown(Vec3::splat(MARGIN));
        let mut cells = Self {
            nodes: vec![Node::Cell],
            portals: Vec::new(),
            solid: Vec::new(),
            openings: Vec::new(),
            space,
        };
        for (node, section) in cells.partition(brushes)? {
            cells.add_portals(node, section);
        }
        cells.fill(brushes);
        Some(cells)
    }

    /// Builds the nodes. Returns for each split the part of its plane that lies in its region.
    fn partition(&mut self, brushes: &[Brush]) -> Option<Vec<(usize, Polygon)>> {
        let (min, max) = (self.space.min.as_dvec3(), self.space.max.as_dvec3());
        let mut walls: Vec<Plane> = DVec3::AXES
            .iter()
            .flat_map(|&axis| {
                [
                    Plane { normal: axis, distance: axis.dot(max) },
                    Plane { normal: -axis, distance: -axis.dot(min) },
                ]
            })
            .collect();
        let pieces =
            brushes.iter().flat_map(Brush::polygons).map(|(face, polygon)| (face.plane, polygon));
        let mut sections = Vec::new();
        let mut pending = vec![(0, pieces.collect::<Vec<_>>(), walls.len(), None)];
        while let Some((node, pieces, depth, wall)) = pending.pop() {
            walls.truncate(depth);
            walls.extend(wall);
            let Some(plane) = choose_splitter(&pieces) else { continue };
            if self.nodes.len() > 2 * MAX_CELLS {
                return None;
            }
            let section = walls.iter().copied().try_fold(Polygon::covering(plane), Polygon::behind);
            sections.extend(section.map(|section| (node, section)));
            let (front, back) = (self.nodes.len(), self.nodes.len() + 1);
            self.nodes.extend([Node::Cell; 2]);
            self.nodes[node] = Node::Split { plane, front, back };
            let (mut before, mut behind) = (Vec::new(), Vec::new());
            for (own, polygon) in pieces.into_iter().filter(|(own, _)| *own != plane) {
                match polygon.side_of(plane) {
                    Side::On => {}
                    Side::Front => before.push((own, polygon)),
                    Side::Back => behind.push((own, polygon)),
                    Side::Across => {
                        before.push((own, polygon.cut(plane.flipped())));
                        behind.push((own, polygon.cut(plane)));
                    }
                }
            }
            pending.push((front, before, walls.len(), Some(plane.flipped())));
            pending.push((back, behind, walls.len(), Some(plane)));
        }
        Some(sections)
    }

    fn add_portals(&mut self, node: usize, section: Polygon) {
        let Node::Split { plane, front, back } = self.nodes[node] else { return };
        for (front, part) in self.distribute(front, section, plane.normal) {
            for (back, polygon) in self.distribute(back, part, -plane.normal) {
                self.portals.push(Portal { polygon, plane, front, back });
            }
        }
    }

    /// Shares a polygon out among the cells under `node`, which lie on its `facing` side.
    fn distribute(&self, node: usize, polygon: Polygon, facing: DVec3) -> Vec<(usize, Polygon)> {
        let (mut pending, mut parts) = (vec![(node, polygon)], Vec::new());
        while let Some((node, polygon)) = pending.pop() {
            let Node::Split { plane, front, back } = self.nodes[node] else {
                parts.push((node, polygon));
                continue;
            };
            match polygon.side_of(plane) {
                Side::On if plane.normal.dot(facing) > 0.0 => pending.push((front, polygon)),
                Side::Front => pending.push((front, polygon)),
                Side::Back | Side::On => pending.push((back, polygon)),
                Side::Across => pending
                    .extend([(front, polygon.cut(plane.flipped())), (back, polygon.cut(plane))]),
            }
        }
        parts
    }

    /// No face passes through a cell, so any one point inside tells whether it is solid.
    fn fill(&mut self, brushes: &[Brush]) {
        let mut sums = vec![(DVec3::ZERO, 0.0); self.nodes.len()];
        for portal in &self.portals {
            for (cell, inward) in
                [(portal.front, portal.plane.normal), (portal.back, -portal.plane.normal)]
            {
                // The nudge matters to a cell at the rim, which may have just one portal.
                sums[cell] =
                    (sums[cell].0 + portal.polygon.centre() + inward * 1e-3, sums[cell].1 + 1.0);
            }
        }
        let tree = Tree::new(brushes.iter().map(|brush| brush.bounds.grown(Vec3::ONE)));
        let is_solid = |point: DVec3| {
            let mut is_solid = false;
            let spot = Bounds::around(point.as_vec3(), Vec3::ZERO);
            tree.overlapping(spot, |index| {
                is_solid = is_solid || brushes[index as usize].contains(point)
            });
            is_solid
        };
        self.solid =
            sums.iter().map(|&(sum, count)| count == 0.0 || is_solid(sum / count)).collect();
        self.openings = vec![Vec::new(); self.nodes.len()];
        for (index, portal) in self.portals.iter().enumerate() {
            let is_open = !self.solid[portal.front] && !self.solid[portal.back];
            if is_open && portal.polygon.area() > SLIVER {
                self.openings[portal.front].push((portal.back, index));
                self.openings[portal.back].push((portal.front, index));
            }
        }
    }

    fn cell_at(&self, point: Vec3) -> usize {
        let point = point.clamp(self.space.min + 1.0, self.space.max - 1.0).as_dvec3();
        let mut node = 0;
        while let Node::Split { plane, front, back } = self.nodes[node] {
            node = if plane.height_of(point) > 0.0 { front } else { back };
        }
        node
    }

    /// Floods in from the outside, widest openings first, until it meets one of `seeds`.
    pub(crate) fn leak(&self, seeds: &[Vec3]) -> Option<Leak> {
        let mut seed_in = vec![None; self.nodes.len()];
        for (index, &seed) in seeds.iter().enumerate().rev() {
            seed_in[self.cell_at(seed)] = Some(index);
        }
        let mut seen = vec![false; self.nodes.len()];
        let mut queue = BinaryHeap::from([(u64::MAX, self.cell_at(self.space.min), None::<usize>)]);
        while let Some((width, cell, narrowest)) = queue.pop() {
            if std::mem::replace(&mut seen[cell], true) {
                continue;
            }
            if let Some(seed) = seed_in[cell] {
                let hole = narrowest
                    .map_or(seeds[seed], |portal| self.portals[portal].polygon.centre().as_vec3());
                return Some(Leak { seed, hole });
            }
            for &(next, portal) in self.openings[cell].iter().filter(|(next, _)| !seen[*next]) {
                let area = self.portals[portal].polygon.area() as u64;
                queue.push(if area < width {
                    (area, next, Some(portal))
                } else {
                    (width, next, narrowest)
                });
            }
        }
        None
    }

    /// The surface of all the empty space that is connected to `seeds`.
    pub(crate) fn surfaces(&self, seeds: &[Vec3]) -> Vec<Polygon> {
        let mut inside = vec![false; self.nodes.len()];
        let mut pending: Vec<_> = seeds.iter().map(|&seed| self.cell_at(seed)).collect();
        while let Some(cell) = pending.pop() {
            if !self.solid[cell] && !std::mem::replace(&mut inside[cell], true) {
                pending.extend(self.openings[cell].iter().map(|&(next, _)| next));
            }
        }
        let facing_in = |portal: &Portal| match (inside[portal.front], inside[portal.back]) {
            (true, false) => Some(portal.polygon.clone()),
            (false, true) => Some(portal.polygon.clone().reversed()),
            _ => None,
        };
        self.portals
            .iter()
            .filter_map(facing_in)
            .filter(|polygon| polygon.area() > SLIVER)
            .collect()
    }
}

/// Prefers a plane along the axes that cuts few pieces and shares them out evenly.
fn choose_splitter(pieces: &[(Plane, Polygon)]) -> Option<Plane> {
    let cost = |plane: &Plane| {
        let (mut balance, mut cost) =
            (0_i64, if plane.is_axial() { 0 } else { 8 + pieces.len() as i64 / 2 });
        for (_, polygon) in pieces {
            match polygon.side_of(*plane) {
                Side::Front => balance += 1,
                Side::Back => balance -= 1,
                Side::Across => cost += 4,
                Side::On => cost -= 2,
            }
        }
        cost + balance.abs()
    };
    // An odd stride, since a box's faces come in sixes.
    pieces
        .iter()
        .step_by(pieces.len() / CANDIDATES / 6 * 6 + 1)
        .map(|(plane, _)| *plane)
        .take(6 * CANDIDATES)
        .min_by_key(cost)
}
