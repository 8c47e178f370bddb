//! Planes and convex polygons, in double precision.

use glam::DVec3;

/// Corners this near a plane count as on it.
const ON_PLANE: f64 = 0.005;
/// Half the side of the square that stands for a whole plane; well outside any map.
const WHOLE_PLANE: f64 = 262_144.0;

/// The points whose dot product with `normal` is `distance`. The normal points to the front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    #[inline]
    pub(crate) fn height_of(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    pub(crate) fn is_axial(self) -> bool {
        self.normal.cmpne(DVec3::ZERO).bitmask().count_ones() == 1
    }

    pub(crate) fn coincides_with(self, other: Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 1e-7)
            && (self.distance - other.distance).abs() < ON_PLANE
    }
}

/// Where a polygon lies with respect to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Front,
    Back,
    On,
    Across,
}

/// A convex polygon. The cross product of successive edges is along its plane's normal.
#[derive(Clone, Debug)]
pub(crate) struct Polygon(Vec<DVec3>);

impl Polygon {
    /// A square on `plane` that is larger than any map.
    pub(crate) fn covering(plane: Plane) -> Self {
        let across = DVec3::AXES[plane.normal.abs().min_position()].cross(plane.normal).normalize()
            * WHOLE_PLANE;
        let along = plane.normal.cross(across);
        let centre = plane.normal * plane.distance;
        Self(vec![
            centre + across + along,
            centre - across + along,
            centre - across - along,
            centre + across - along,
        ])
    }

    pub(crate) fn corners(&self) -> &[DVec3] {
        &self.0
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub(crate) fn centre(&self) -> DVec3 {
        self.0.iter().sum::<DVec3>() / self.0.len() as f64
    }

    pub(crate) fn area(&self) -> f64 {
        self.edges()
            .map(|(from, to)| (from - self.0[0]).cross(to - self.0[0]))
            .sum::<DVec3>()
            .length()
            / 2.0
    }

    pub(crate) fn side_of(&self, plane: Plane) -> Side {
        let heights = || self.0.iter().map(|&corner| plane.height_of(corner));
        match (
            heights().any(|height| height > ON_PLANE),
            heights().any(|height| height < -ON_PLANE),
        ) {
            (true, true) => Side::Across,
            (true, false) => Side::Front,
            (false, true) => Side::Back,
            (false, false) => Side::On,
        }
    }

    /// The part behind `plane` or on it.
    pub(crate) fn behind(self, plane: Plane) -> Option<Self> {
        match self.side_of(plane) {
            Side::Front => None,
            Side::Back | Side::On => Some(self),
            Side::Across => Some(self.cut(plane)),
        }
    }

    /// The part behind `plane` of a polygon that lies across it.
    pub(crate) fn cut(&self, plane: Plane) -> Self {
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (from, to) in self.edges() {
            let (start, end) = (plane.height_of(from), plane.height_of(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                kept.push(from + (to - from) * start / (start - end));
            }
        }
        Self(kept)
    }
}
