//! Convex brushes.

use diagnostic::Span;
use glam::{DVec3, Vec3};

use super::{Plane, Polygon};
use crate::Bounds;
use crate::limits::MAX_COORDINATE;

/// One side of a brush.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub plane: Plane,
    /// Where its texture is named.
    pub texture: Span,
}

/// The space behind all of its faces.
#[derive(Clone, Debug)]
pub(crate) struct Brush {
    pub faces: Vec<Face>,
    pub bounds: Bounds,
    /// Its opening brace.
    pub span: Span,
}

impl Brush {
    /// Fails with the reason why the faces make no brush.
    pub(crate) fn new(faces: Vec<Face>, span: Span) -> Result<Self, String> {
        let mut brush = Self { faces, bounds: Bounds::EMPTY, span };
        brush.bounds = if brush.faces.iter().all(|face| face.plane.is_axial()) {
            brush.box_bounds()
        } else {
            Bounds::of_all(brush.polygons().map(|(_, polygon)| {
                Bounds::of_points(polygon.corners().iter().map(|corner| corner.as_vec3()))
            }))
        };
        let Bounds { min, max } = brush.bounds;
        if brush.faces.is_empty() || (max - min).min_element() < 0.01 {
            Err("this brush has no volume: its faces enclose nothing".into())
        } else if min.abs().max(max.abs()).max_element() > MAX_COORDINATE {
            Err(format!(
                "this brush is open on one side, or reaches over {MAX_COORDINATE} units from the origin"
            ))
        } else {
            Ok(brush)
        }
    }

    /// Most brushes are boxes, whose bounds need no clipping.
    fn box_bounds(&self) -> Bounds {
        let mut bounds = Bounds { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };
        for Face { plane, .. } in &self.faces {
            let axis = plane.normal.abs().max_position();
            if plane.normal[axis] > 0.0 {
                bounds.max[axis] = bounds.max[axis].min(plane.distance as f32);
            } else {
                bounds.min[axis] = bounds.min[axis].max(-plane.distance as f32);
            }
        }
        bounds
    }

    /// The outline of each face that has one.
    pub(crate) fn polygons(&self) -> impl Iterator<Item = (&Face, Polygon)> {
        self.faces.iter().filter_map(|face| {
            let mut planes = self.faces.iter().map(|other| other.plane);
            Some((face, planes.try_fold(Polygon::covering(face.plane), Polygon::behind)?))
        })
    }

    pub(crate) fn moved(&self, by: Vec3) -> Self {
        let mut moved = self.clone();
        moved.bounds = Bounds { min: self.bounds.min + by, max: self.bounds.max + by };
        for Face { plane, .. } in &mut moved.faces {
            plane.distance += plane.normal.dot(by.as_dvec3());
        }
        moved
    }

    pub(crate) fn contains(&self, point: DVec3) -> bool {
        self.faces.iter().all(|face| face.plane.height_of(point) <= 0.0)
    }
}
