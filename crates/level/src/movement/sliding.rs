//! Moves a hull through the solids around it: along floors, over steps and along walls.

use glam::{Vec2, Vec3};

use super::{STEP_HEIGHT, WALKABLE_NORMAL_Z};
use crate::Movers;
use crate::collision::{Hit, Hull, Nearby};

/// A move is given up after meeting this many surfaces.
const MAX_BUMPS: usize = 4;

/// One hull among the solids near it.
pub(crate) struct Slider<'a, 'terrain> {
    pub nearby: &'a Nearby<'terrain>,
    pub movers: &'a Movers,
    pub hull: Hull,
}

/// How a move ended.
pub(crate) struct Slide {
    pub location: Vec3,
    /// What the hull now stands on.
    pub floor: Option<Hit>,
    /// The normal of the last wall in the way.
    pub wall: Option<Vec3>,
}

impl Slider<'_, '_> {
    fn trace(&self, start: Vec3, delta: Vec3) -> Option<Hit> {
        self.nearby.trace(self.movers, start, delta, self.hull)
    }

    pub(crate) fn floor_within(&self, location: Vec3, depth: f32) -> Option<Hit> {
        self.trace(location, Vec3::NEG_Z * depth).filter(is_floor)
    }

    /// Walks by `delta`, going up and down steps and slopes. No floor at the end means a fall.
    pub(crate) fn walk(&self, start: Vec3, delta: Vec2) -> Slide {
        let (level, wall) = self.slide_level(start, delta);
        if wall.is_some() {
            let up = Vec3::Z * STEP_HEIGHT;
            let raised = self.trace(start, up).map_or(start + up, |ceiling| ceiling.location);
            let (over, wall) = self.slide_level(raised, delta);
            let progress = |end: Vec3| (end - start).truncate().dot(delta);
            if progress(over) > progress(level)
                && let Some(floor) = self.floor_within(over, raised.z - start.z + STEP_HEIGHT)
            {
                return Slide { location: floor.location, floor: Some(floor), wall };
            }
        }
        let floor = self.floor_within(level, STEP_HEIGHT + 1.0);
        Slide { location: floor.map_or(level, |floor| floor.location), floor, wall }
    }

    /// Moves without changing height, as if every surface were upright.
    fn slide_level(&self, mut location: Vec3, wanted: Vec2) -> (Vec3, Option<Vec3>) {
        let (mut delta, mut wall) = (wanted, None);
        for _ in 0..MAX_BUMPS {
            let Some(hit) = self.trace(location, delta.extend(0.0)) else {
                return (location + delta.extend(0.0), wall);
            };
            (location, wall) = (hit.location, Some(hit.normal));
            let normal = hit.normal.truncate().normalize_or_zero();
            delta *= 1.0 - hit.fraction;
            delta -= normal * delta.dot(normal);
            if delta.dot(wanted) < 1e-3 {
                break;
            }
        }
        (location, wall)
    }

    /// Flies by `delta` until it lands, taking from `velocity` what goes into walls and ceilings.
    pub(crate) fn fly(&self, mut location: Vec3, mut delta: Vec3, velocity: &mut Vec3) -> Slide {
        let mut last_normal: Option<Vec3> = None;
        for _ in 0..MAX_BUMPS {
            let Some(hit) = self.trace(location, delta) else {
                location += delta;
                break;
            };
            location = hit.location;
            if is_floor(&hit) {
                return Slide { location, floor: Some(hit), wall: None };
            }
            let clip = |vector: Vec3| {
                let clipped = vector - hit.normal * vector.dot(hit.normal).min(0.0);
                match last_normal {
                    Some(last) if clipped.dot(last) < -1e-3 => {
                        let crease = last.cross(hit.normal).normalize_or_zero();
                        crease * vector.dot(crease)
                    }
                    _ => clipped,
                }
            };
            (delta, *velocity) = (clip(delta * (1.0 - hit.fraction)), clip(*velocity));
            last_normal = Some(hit.normal);
        }
        Slide {
            location,
            floor: None,
            wall: last_normal.filter(|normal| normal.z > -WALKABLE_NORMAL_Z),
        }
    }
}

fn is_floor(hit: &Hit) -> bool {
    hit.normal.z >= WALKABLE_NORMAL_Z
}
