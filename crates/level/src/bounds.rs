//! Boxes aligned with the axes.

use glam::Vec3;

/// A box aligned with the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn around(centre: Vec3, reach: Vec3) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    pub(crate) fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::of_all(points.into_iter().map(|point| Self { min: point, max: point }))
    }

    pub(crate) fn of_all(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// All the space that the box passes through as it moves by `travel`.
    pub(crate) fn swept(self, travel: Vec3) -> Self {
        self.union(Self { min: self.min + travel, max: self.max + travel })
    }

    /// The middle of the box.
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The lengths of the edges.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether `point` is inside or on the surface.
    pub fn contains(self, point: Vec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }
}
