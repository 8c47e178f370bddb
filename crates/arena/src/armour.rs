//! Shields: how they stack and what they absorb.

pub(crate) const MOST: f32 = 150.0;
/// Armour above this absorbs everything.
const SOLID_ABOVE: f32 = 100.0;
const SMALL_SHIELD: f32 = 50.0;

/// A player's armour, in three layers that wear off from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Armour {
    total: f32,
    /// The part of `total` that came from a small shield.
    small: f32,
}

impl Armour {
    pub fn total(self) -> i32 {
        self.total as i32
    }

    pub fn small(self) -> i32 {
        self.small as i32
    }

    /// Refills the small shield, which does not stack. Says whether that gained anything.
    pub fn refill_small(&mut self) -> bool {
        let gained = self.add(SMALL_SHIELD - self.small);
        if gained {
            self.small = SMALL_SHIELD;
        }
        gained
    }

    /// Says whether there was room for any of it.
    pub fn add(&mut self, amount: f32) -> bool {
        let before = self.total;
        self.total = (before + amount).min(MOST);
        self.total > before
    }

    /// Wears the armour down and returns the damage that gets through.
    pub fn absorb(&mut self, damage: i32) -> i32 {
        let mut unmet = damage as f32;
        let mut through = 0.0;
        for (floor, share) in [(SOLID_ABOVE, 1.0), (self.small, 0.75), (0.0, 0.5)] {
            let met = unmet.min((self.total - floor).max(0.0) / share);
            self.total -= met * share;
            through += met * (1.0 - share);
            unmet -= met;
        }
        self.total = self.total.max(0.0);
        self.small = self.small.min(self.total);
        (through + unmet) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layer_absorbs_its_share() {
        let mut armour = Armour::default();
        assert!(armour.refill_small() && armour.add(100.0));
        assert_eq!((armour.absorb(50), armour.total()), (0, 100));
        assert_eq!((armour.absorb(40), armour.total()), (10, 70));
        // 20 armour meets 26.7 damage at three quarters, and the other 33.3 is halved.
        assert_eq!((armour.absorb(60), armour.total(), armour.small()), (23, 33, 33));
        assert_eq!((armour.absorb(100), armour.total()), (66, 0));
    }

    #[test]
    fn small_shields_do_not_stack() {
        let mut armour = Armour::default();
        assert!(armour.refill_small());
        assert!(!armour.refill_small());
        assert_eq!(armour.absorb(20), 10);
        assert!(armour.refill_small());
        assert_eq!(armour.total(), 50);
    }
}
