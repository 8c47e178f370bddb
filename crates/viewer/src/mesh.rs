//! The map as vertices that WebGL takes as they are.

use gamebots::ut::HALF_HEIGHT;
use glam::{IVec3, Vec3};
use replay::{Graph, Setup, Surface, Triangle};
use serde::Serialize;

use crate::edges;

/// Scenery further than this from every navigation point does not count for the map's size.
const MARGIN: f32 = 500.0;

/// Each vertex is a position, a normal and the number of its [`Surface`].
type Vertex = [f32; 7];

pub struct Mesh {
    vertices: Vec<Vertex>,
    pub parts: Vec<Part>,
    pub bounds: [[f32; 3]; 2],
    /// The heights of the lowest and the highest floor.
    pub floors: [f32; 2],
}

/// What moves as one, with the first vertex and the count of its triangles and of its edges.
#[derive(Serialize)]
pub struct Part {
    mover: Option<usize>,
    triangles: [usize; 2],
    edges: [usize; 2],
}

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub surface: Surface,
}

impl Face {
    /// `None` if it has no area.
    pub fn new(corners @ [a, b, c]: [Vec3; 3], surface: Surface) -> Option<Face> {
        Some(Face { corners, normal: (b - a).cross(c - a).try_normalize()?, surface })
    }

    fn vertex(&self, Vec3 { x, y, z }: Vec3) -> Vertex {
        [x, y, z, self.normal.x, self.normal.y, self.normal.z, f32::from(self.surface as u8)]
    }
}

impl Mesh {
    pub fn of(setup: &Setup) -> Mesh {
        let has_geometry = !setup.fixed.is_empty();
        let fixed = if has_geometry { faces(&setup.fixed) } else { walkways(&setup.graph) };
        let (low, high) = extent(fixed.iter().flat_map(|face| face.corners)).unwrap_or_default();
        let played = extent(floor_points(&setup.graph)).unwrap_or((low, high));
        let mut mesh = Mesh {
            vertices: Vec::new(),
            parts: Vec::new(),
            bounds: [low.max(played.0 - MARGIN).into(), high.min(played.1 + MARGIN).into()],
            floors: [played.0.z, played.1.z],
        };
        mesh.add(None, &fixed, has_geometry);
        for (mover, triangles) in setup.movers.iter().enumerate() {
            mesh.add(Some(mover), &faces(triangles), true);
        }
        mesh
    }

    fn add(&mut self, mover: Option<usize>, faces: &[Face], with_edges: bool) {
        let corners = faces.iter().flat_map(|face| face.corners.map(|corner| face.vertex(corner)));
        let triangles = self.append(corners);
        let lines = if with_edges { edges::outline(faces) } else { Vec::new() };
        let ends = lines.iter().flat_map(|edge| edge.ends.map(|end| faces[edge.face].vertex(end)));
        let edges = self.append(ends);
        self.parts.push(Part { mover, triangles, edges });
    }

    fn append(&mut self, vertices: impl Iterator<Item = Vertex>) -> [usize; 2] {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        [first, self.vertices.len() - first]
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.vertices.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
    }
}

fn faces(triangles: &[Triangle]) -> Vec<Face> {
    let place = |corner| IVec3::from(corner).as_vec3() * Triangle::GRAIN;
    triangles.iter().filter_map(|one| Face::new(one.corners.map(place), one.surface)).collect()
}

fn extent(points: impl Iterator<Item = Vec3>) -> Option<(Vec3, Vec3)> {
    points.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn floor_points(graph: &Graph) -> impl Iterator<Item = Vec3> {
    graph.points.iter().map(|&point| IVec3::from(point).as_vec3() - Vec3::Z * HALF_HEIGHT)
}

/// Stands in for missing geometry: a pad at each navigation point, and a path along each walk.
fn walkways(graph: &Graph) -> Vec<Face> {
    const PAD: [[f32; 2]; 8] = {
        let (far, near) = (60.0, 25.0);
        [
            [far, near],
            [near, far],
            [-near, far],
            [-far, near],
            [-far, -near],
            [-near, -far],
            [near, -far],
            [far, -near],
        ]
    };
    let points: Vec<Vec3> = floor_points(graph).collect();
    let pads = points.iter().flat_map(|&center| {
        let rim = move |index: usize| center + Vec3::new(PAD[index % 8][0], PAD[index % 8][1], 0.0);
        (0..8).map(move |index| [center, rim(index), rim(index + 1)])
    });
    let paths = graph.links.iter().filter(|link| link.kind == "walk").flat_map(|link| {
        let (from, to) = (points[link.from as usize], points[link.to as usize]);
        let aside = Vec3::Z.cross(to - from).normalize_or_zero() * 36.0;
        [[from - aside, to - aside, to + aside], [from - aside, to + aside, from + aside]]
    });
    pads.chain(paths).filter_map(|corners| Face::new(corners, Surface::Solid)).collect()
}
