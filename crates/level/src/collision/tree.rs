//! A bounding volume hierarchy with four children to a node.
//!
//! A node keeps its children's boxes as one array per coordinate, so the compiler tests all four
//! at once with vector instructions.

use std::ops::ControlFlow;

use glam::Vec3;

use crate::Bounds;

const LEAF: u32 = 1 << 31;
/// Splits are even, so a walk holds at most three siblings for each of under 13 levels.
const STACK_SIZE: usize = 40;

type Lanes = [f32; 4];

#[derive(Debug)]
struct Node {
    min: [Lanes; 3],
    max: [Lanes; 3],
    children: [u32; 4],
    /// One bit for each child that exists.
    used: u32,
}

/// Finds the boxes that meet a box or a line, by their index.
#[derive(Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut entries: Vec<_> = boxes.into_iter().zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(entries.len() / 2 + 1) };
        tree.add_node(&mut entries);
        tree
    }

    fn add_node(&mut self, entries: &mut [(Bounds, u32)]) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node { min: [[0.0; 4]; 3], max: [[0.0; 4]; 3], children: [0; 4], used: 0 });
        let (left, right) = halve(entries);
        let ((first, second), (third, fourth)) = (halve(left), halve(right));
        for (lane, group) in [first, second, third, fourth].into_iter().enumerate() {
            let child = match group {
                [] => continue,
                [(_, only)] => LEAF | *only,
                _ => self.add_node(group),
            };
            let bounds = enclose(group);
            let node = &mut self.nodes[index];
            for axis in 0..3 {
                node.min[axis][lane] = bounds.min[axis];
                node.max[axis][lane] = bounds.max[axis];
            }
            node.children[lane] = child;
            node.used |= 1 << lane;
        }
        index as u32
    }

    /// Visits each box that overlaps `region`.
    #[inline]
    pub(crate) fn overlapping(&self, region: Bounds, mut visit: impl FnMut(u32)) {
        let (low, high) = (region.min.to_array(), region.max.to_array());
        let _ = self.walk::<()>(
            |node| {
                let mut gaps = [f32::NEG_INFINITY; 4];
                for axis in 0..3 {
                    for (lane, gap) in gaps.iter_mut().enumerate() {
                        let apart = larger(
                            node.min[axis][lane] - high[axis],
                            low[axis] - node.max[axis][lane],
                        );
                        *gap = larger(*gap, apart);
                    }
                }
                gaps
            },
            |index| {
                visit(index);
                ControlFlow::Continue(())
            },
        );
    }

    /// Visits each box on the line from `start` to `start + delta`, until `visit` breaks.
    #[inline]
    pub(crate) fn along<T>(
        &self,
        start: Vec3,
        delta: Vec3,
        visit: impl FnMut(u32) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let start = start.to_array();
        // A huge slope stands in for an infinite one, which would make NaN on a box's face.
        let slope =
            Vec3::select(delta.abs().cmplt(Vec3::splat(1e-9)), Vec3::splat(1e9), delta.recip())
                .to_array();
        self.walk(
            |node| {
                let (mut enter, mut leave) = ([0.0; 4], [1.0; 4]);
                for axis in 0..3 {
                    for lane in 0..4 {
                        let low = (node.min[axis][lane] - start[axis]) * slope[axis];
                        let high = (node.max[axis][lane] - start[axis]) * slope[axis];
                        enter[lane] = larger(enter[lane], smaller(low, high));
                        leave[lane] = smaller(leave[lane], larger(low, high));
                    }
                }
                [enter[0] - leave[0], enter[1] - leave[1], enter[2] - leave[2], enter[3] - leave[3]]
            },
            visit,
        )
    }

    /// Descends into the children whose `gaps` are negative.
    #[inline]
    fn walk<T>(
        &self,
        gaps: impl Fn(&Node) -> Lanes,
        mut visit: impl FnMut(u32) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let mut stack = [0_u32; STACK_SIZE];
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let node = &self.nodes[stack[depth] as usize];
            let gaps = gaps(node);
            let bit = |lane: usize| u32::from(gaps[lane] < 0.0) << lane;
            let mut met = (bit(0) | bit(1) | bit(2) | bit(3)) & node.used;
            while met != 0 {
                let child = node.children[met.trailing_zeros() as usize & 3];
                met &= met - 1;
                if child & LEAF == 0 {
                    stack[depth] = child;
                    depth += 1;
                } else {
                    visit(child & !LEAF)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

// Unlike `f32::max` and `f32::min`, which mind NaN, these are one instruction each.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn enclose(entries: &[(Bounds, u32)]) -> Bounds {
    Bounds::of_all(entries.iter().map(|entry| entry.0))
}

type Entries<'a> = &'a mut [(Bounds, u32)];

/// Splits at the median along the axis that gives the halves the least surface.
fn halve(entries: Entries<'_>) -> (Entries<'_>, Entries<'_>) {
    let middle = entries.len() / 2;
    if entries.len() > 2 {
        let mut surface_when_split = |axis: usize| {
            entries.select_nth_unstable_by(middle, |(a, a_index), (b, b_index)| {
                (a.min[axis] + a.max[axis])
                    .total_cmp(&(b.min[axis] + b.max[axis]))
                    .then(a_index.cmp(b_index))
            });
            let surface = |size: Vec3| size.x * size.y + size.y * size.z + size.z * size.x;
            surface(enclose(&entries[..middle]).size())
                + surface(enclose(&entries[middle..]).size())
        };
        let surfaces = Vec3::from_array([0, 1, 2].map(&mut surface_when_split));
        surface_when_split(surfaces.min_position());
    }
    entries.split_at_mut(middle)
}
