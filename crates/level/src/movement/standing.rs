//! Where a player can stand.

use glam::{Vec2, Vec3};

use super::*;
use crate::Bounds;
use crate::collision::{Contents, Occluder, SKIN};

impl Terrain {
    pub(crate) fn fits(&self, movers: &Movers, centre: Vec3) -> bool {
        self.nearby(Bounds::around(centre, STANDING.reach())).fits(movers, centre, STANDING)
    }

    /// Whether a standing body at `centre` touches a volume that `is_wanted`.
    pub(crate) fn touches(&self, centre: Vec3, is_wanted: impl FnMut(Contents) -> bool) -> bool {
        self.nearby(Bounds::around(centre, STANDING.reach()))
            .touched(centre, STANDING)
            .any(is_wanted)
    }

    /// Where a standing body that drops from `centre` meets a floor.
    pub(crate) fn floor_below(&self, movers: &Movers, centre: Vec3) -> Option<Vec3> {
        let depth = centre.z - self.bounds.min.z;
        let nearby =
            self.nearby(Bounds::around(centre, STANDING.reach() + 1.0).swept(Vec3::NEG_Z * depth));
        let floor =
            Slider { nearby: &nearby, movers, hull: STANDING }.floor_within(centre, depth)?;
        // A long trace is a little off, and a short one is not.
        let exact = Slider { nearby: &nearby, movers, hull: STANDING }
            .floor_within(floor.location + Vec3::Z * 0.5, 1.0);
        Some(exact.unwrap_or(floor).location)
    }

    /// Where a body stands for a point that a mapper set anywhere from the floor up, or by a wall.
    pub(crate) fn stand_near(&self, movers: &Movers, origin: Vec3) -> Option<Vec3> {
        let eye = origin + Vec3::Z;
        let is_buried = !self.nearby(Bounds::around(eye, Vec3::ONE)).fits(movers, eye, Hull::POINT);
        let aside =
            [0.0, 1.0, -1.0].into_iter().flat_map(|x| [0.0, 1.0, -1.0].map(|y| Vec2::new(x, y)));
        let heights = [HALF_HEIGHT + SKIN, 20.5, 0.0, HALF_HEIGHT + STEP_HEIGHT, -HALF_HEIGHT];
        aside
            .flat_map(|side| {
                heights.map(|height| origin + (side * (PLAYER_RADIUS + 1.0)).extend(height))
            })
            .filter(|&centre| !is_buried && self.fits(movers, centre))
            .filter(|&centre| self.is_clear(movers, eye, centre, &mut Occluder::default()))
            .find_map(|centre| self.floor_below(movers, centre))
    }
}
