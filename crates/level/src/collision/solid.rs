//! One convex solid, and sweeping an upright cylinder against it.
//!
//! Each plane is pushed out by the cylinder's extent along its normal, which turns the cylinder
//! into a point. The solid's box and extra planes along its edges (bevels) keep sharp corners from
//! growing far out when pushed.

use glam::{DVec3, Vec3};

use crate::Bounds;
use crate::map::Brush;

/// Traces stop this far from a surface, so that rounding never leaves them inside it.
pub(crate) const SKIN: f32 = 0.125;

/// An upright cylinder about its centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub radius: f32,
    pub half_height: f32,
}

impl Hull {
    pub(crate) const POINT: Self = Self { radius: 0.0, half_height: 0.0 };

    #[inline]
    pub(crate) fn reach(self) -> Vec3 {
        Vec3::new(self.radius, self.radius, self.half_height)
    }
}

/// What a solid does. Indices are into the terrain's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contents {
    Wall,
    /// Stops players, but not sight or shots.
    Clip,
    Mover(u16),
    /// A door is open while someone is in here.
    DoorZone(u16),
    Lava {
        damage_per_second: f32,
    },
    JumpPad(u16),
    Teleporter(u16),
}

impl Contents {
    #[inline]
    pub(crate) fn stops_players(self) -> bool {
        matches!(self, Self::Wall | Self::Clip | Self::Mover(_))
    }

    #[inline]
    pub(crate) fn stops_sight(self) -> bool {
        matches!(self, Self::Wall | Self::Mover(_))
    }

    #[inline]
    pub(crate) fn mover(self) -> Option<usize> {
        match self {
            Self::Mover(index) => Some(index.into()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Slant {
    normal: Vec3,
    distance: f32,
    /// The length of the normal's horizontal part.
    sideways: f32,
}

impl Slant {
    #[inline]
    fn clearance(&self, point: Vec3, hull: Hull) -> f32 {
        let extent = hull.radius * self.sideways + hull.half_height * self.normal.z.abs();
        self.normal.dot(point) - self.distance - extent
    }
}

/// A box with, perhaps, slanted planes cut off it.
#[derive(Debug)]
pub(crate) struct Solid {
    pub bounds: Bounds,
    pub contents: Contents,
    slants: Box<[Slant]>,
}

impl Solid {
    pub(crate) fn from_bounds(bounds: Bounds, contents: Contents) -> Self {
        Self { bounds, contents, slants: Box::default() }
    }

    pub(crate) fn from_brush(brush: &Brush, contents: Contents) -> Self {
        if brush.faces.iter().all(|face| face.plane.is_axial()) {
            return Self::from_bounds(brush.bounds, contents);
        }
        let mut slants: Vec<Slant> = Vec::new();
        let mut add = |normal: DVec3, distance: f64| {
            let normal = normal.as_vec3();
            let is_axial = normal.abs().cmpgt(Vec3::splat(1e-6)).bitmask().count_ones() == 1;
            if !is_axial && !slants.iter().any(|known| known.normal.abs_diff_eq(normal, 1e-5)) {
                slants.push(Slant {
                    normal,
                    distance: distance as f32,
                    sideways: normal.truncate().length(),
                });
            }
        };
        for face in &brush.faces {
            add(face.plane.normal, face.plane.distance);
        }
        let polygons: Vec<_> = brush.polygons().map(|(_, polygon)| polygon).collect();
        for (from, to) in polygons.iter().flat_map(|polygon| polygon.edges()) {
            // Each edge comes once in each direction, which gives both signs of the normal.
            for normal in
                DVec3::AXES.iter().filter_map(|&axis| (to - from).cross(axis).try_normalize())
            {
                let distance = normal.dot(from);
                let mut corners = polygons.iter().flat_map(|polygon| polygon.corners());
                if corners.all(|&corner| normal.dot(corner) <= distance + 0.01) {
                    add(normal, distance);
                }
            }
        }
        Self { bounds: brush.bounds, contents, slants: slants.into() }
    }

    pub(crate) fn overlaps(&self, centre: Vec3, hull: Hull) -> bool {
        let grown = self.bounds.grown(hull.reach());
        grown.min.cmplt(centre).all()
            && centre.cmplt(grown.max).all()
            && self.slants.iter().all(|slant| slant.clearance(centre, hull) < 0.0)
    }

    /// The fraction of `delta` after which the hull meets the solid, and the surface's normal.
    ///
    /// A hull that starts inside may move any way but deeper, so nothing is stuck for good.
    #[inline]
    pub(crate) fn sweep(&self, start: Vec3, delta: Vec3, hull: Hull) -> Option<(f32, Vec3)> {
        let grown = self.bounds.grown(hull.reach());
        let (above, below) = (start - grown.max, grown.min - start);
        let mut crossing = Crossing::default();
        // Most solids near a player are floors, which the first plane rules out.
        crossing.plane(above.z, delta.z, Vec3::Z)?;
        crossing.plane(below.z, -delta.z, Vec3::NEG_Z)?;
        crossing.plane(above.x, delta.x, Vec3::X)?;
        crossing.plane(below.x, -delta.x, Vec3::NEG_X)?;
        crossing.plane(above.y, delta.y, Vec3::Y)?;
        crossing.plane(below.y, -delta.y, Vec3::NEG_Y)?;
        for slant in &self.slants {
            crossing.plane(slant.clearance(start, hull), slant.normal.dot(delta), slant.normal)?;
        }
        if crossing.enter == f32::NEG_INFINITY {
            let normal = self.nearest_face(start, hull);
            return (normal.dot(delta) < -1e-3).then_some((0.0, normal));
        }
        (crossing.enter < crossing.leave).then_some((crossing.enter.max(0.0), crossing.normal))
    }

    #[cold]
    fn nearest_face(&self, inside: Vec3, hull: Hull) -> Vec3 {
        let grown = self.bounds.grown(hull.reach());
        let sides = (0..3).flat_map(|axis| {
            let normal = Vec3::AXES[axis];
            [(inside[axis] - grown.max[axis], normal), (grown.min[axis] - inside[axis], -normal)]
        });
        let slants = self.slants.iter().map(|slant| (slant.clearance(inside, hull), slant.normal));
        sides.chain(slants).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::Z, |(_, normal)| normal)
    }
}

/// The part of a line that lies behind all the planes seen so far.
struct Crossing {
    enter: f32,
    leave: f32,
    normal: Vec3,
}

impl Default for Crossing {
    fn default() -> Self {
        Self { enter: f32::NEG_INFINITY, leave: 1.0, normal: Vec3::ZERO }
    }
}

impl Crossing {
    /// Narrows the part by a plane, or gives `None` if the line stays in front of it.
    #[inline]
    fn plane(&mut self, clearance: f32, change: f32, normal: Vec3) -> Option<()> {
        let end = clearance + change;
        if clearance > 0.0 {
            // Half the skin is slack for a slide along a slanted plane, which is never exact.
            if end >= SKIN / 2.0 || change >= 0.0 {
                return None;
            }
            let fraction = (SKIN - clearance) / change;
            if fraction > self.enter {
                (self.enter, self.normal) = (fraction, normal);
            }
        } else if end > 0.0 {
            self.leave = self.leave.min(-clearance / change);
        }
        Some(())
    }
}
