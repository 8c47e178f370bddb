//! Finds the edges that a draughtsman would ink: corners and rims, but no seam within a surface.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;

use crate::mesh::Face;

/// Faces whose normals agree this well are parts of one curve.
const SMOOTH: f32 = 0.85;
/// Edges closer than this lie on one line.
const TOLERANCE: f32 = 0.6;
/// A plane with more loose edges gets no outline, since they are compared in pairs.
const MOST_IN_A_PLANE: usize = 5000;

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [Vec3; 2],
    /// The index of the face that it borders.
    pub face: usize,
}

pub fn outline(faces: &[Face]) -> Vec<Edge> {
    let edges = faces.iter().enumerate().flat_map(|(face, &Face { corners: [a, b, c], .. })| {
        [[a, b], [b, c], [c, a]].map(|ends| Edge { ends, face })
    });
    let key = |ends: [Vec3; 2]| ends.map(|end| (end * 2.0).round().as_ivec3());
    let owners: HashMap<_, _> = edges.clone().map(|edge| (key(edge.ends), edge.face)).collect();
    let is_seam = |&Edge { ends: [a, b], face }: &Edge| {
        owners.get(&key([b, a])).is_some_and(|&other| {
            let (own, other) = (faces[face], faces[other]);
            own.surface == other.surface && own.normal.dot(other.normal) > SMOOTH
        })
    };

    // Neighbours need not share corners: one long edge may meet several short ones.
    let mut planes: BTreeMap<_, Vec<Edge>> = BTreeMap::new();
    for edge in edges.filter(|edge| !is_seam(edge)) {
        let Face { normal, surface, .. } = faces[edge.face];
        let direction = (normal * 8.0).round().as_ivec3().to_array();
        // A slope's normal is too inexact to tell its distance from the origin.
        let is_axial = normal.abs().max_element() > 0.9999;
        let distance = if is_axial { normal.round().dot(edge.ends[0]).round() as i32 } else { 0 };
        planes.entry((direction, distance, surface as u8)).or_default().push(edge);
    }
    let planes = planes.values().filter(|edges| edges.len() <= MOST_IN_A_PLANE);
    planes.flat_map(|edges| edges.iter().flat_map(|edge| uncovered(edge, edges))).collect()
}

/// The stretches of `edge` along which none of `others` runs the opposite way.
fn uncovered(edge: &Edge, others: &[Edge]) -> Vec<Edge> {
    let [start, end] = edge.ends;
    let (along, length) = (end - start).normalize_and_length();
    let position = |point: Vec3| {
        let apart = point - start;
        (apart.cross(along).length_squared() < TOLERANCE * TOLERANCE).then(|| apart.dot(along))
    };
    let mut covered: Vec<(f32, f32)> = others
        .iter()
        .filter_map(|other| Some((position(other.ends[1])?, position(other.ends[0])?)))
        .filter(|&(from, to)| from < to && from < length)
        .chain([(length, length)])
        .collect();
    covered.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = 0.0;
    let mut gaps = Vec::new();
    for (from, to) in covered {
        if from > reached + TOLERANCE {
            gaps.push(Edge { ends: [start + along * reached, start + along * from], ..*edge });
        }
        reached = to.max(reached);
    }
    gaps
}

#[cfg(test)]
mod tests {
    use replay::Surface;

    use super::*;

    fn slab(x: [f32; 2], y: [f32; 2]) -> [Face; 2] {
        let corner = |i: usize, j: usize| Vec3::new(x[i], y[j], 0.0);
        [[corner(0, 0), corner(1, 0), corner(1, 1)], [corner(0, 0), corner(1, 1), corner(0, 1)]]
            .map(|corners| Face::new(corners, Surface::Solid).unwrap())
    }

    #[test]
    fn a_floor_of_unequal_slabs_is_inked_only_around_its_rim() {
        let l_shape = [slab([0.0, 100.0], [0.0, 200.0]), slab([100.0, 200.0], [0.0, 50.0])];
        let edges = outline(l_shape.as_flattened());
        let length: f32 = edges.iter().map(|edge| edge.ends[0].distance(edge.ends[1])).sum();
        assert_eq!(length, 800.0);
    }
}
