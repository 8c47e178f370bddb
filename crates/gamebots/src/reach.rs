use std::ops::{BitOr, BitOrAssign};

/// What it takes to travel a link: a sum of UT2004's reach flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach(pub u32);

impl Reach {
    /// On foot.
    pub const WALK: Reach = Reach(1);
    /// In flight.
    pub const FLY: Reach = Reach(2);
    /// Through water.
    pub const SWIM: Reach = Reach(4);
    /// With a jump or a drop.
    pub const JUMP: Reach = Reach(8);
    /// Through a door.
    pub const DOOR: Reach = Reach(16);
    /// By lift or teleporter.
    pub const SPECIAL: Reach = Reach(32);
    /// On a ladder.
    pub const LADDER: Reach = Reach(64);
    /// Forbidden by the mapper.
    pub const PROSCRIBED: Reach = Reach(128);
    /// Declared by the mapper, not found by trying.
    pub const FORCED: Reach = Reach(256);
    /// For people only.
    pub const PLAYER_ONLY: Reach = Reach(512);

    /// Whether all of `flags` are set.
    pub const fn contains(self, flags: Reach) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Whether any of `flags` is set.
    pub const fn intersects(self, flags: Reach) -> bool {
        self.0 & flags.0 != 0
    }
}

impl BitOr for Reach {
    type Output = Reach;

    fn bitor(self, other: Reach) -> Reach {
        Reach(self.0 | other.0)
    }
}

impl BitOrAssign for Reach {
    fn bitor_assign(&mut self, other: Reach) {
        self.0 |= other.0;
    }
}
