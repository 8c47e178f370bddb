use gamebots::Vec3;

use crate::{TICKS_PER_SECOND, seconds};

const RADIUS: f32 = 100.0;
const SHORTEST_STRETCH: u32 = 3 * TICKS_PER_SECOND;

/// Sums the stretches of 3 s or more in which a bot with a move order stays within 100 units.
#[derive(Clone, Copy, Debug, Default)]
pub struct StuckMeter {
    anchor: Vec3,
    stretch: u32,
    earlier: u32,
}

impl StuckMeter {
    /// Counts one tick. `trying` means alive, with a move order, and not waiting for a lift.
    #[inline]
    pub fn tick(&mut self, location: Vec3, trying: bool) {
        if trying && self.stretch > 0 && location.distance_squared(self.anchor) <= RADIUS * RADIUS {
            self.stretch += 1;
        } else {
            *self = StuckMeter { anchor: location, stretch: trying.into(), earlier: self.ticks() };
        }
    }

    /// The time stuck so far.
    pub fn seconds(&self) -> f64 {
        seconds(self.ticks())
    }

    fn ticks(&self) -> u32 {
        self.earlier + if self.stretch >= SHORTEST_STRETCH { self.stretch } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stay(meter: &mut StuckMeter, x: f32, ticks: u32, trying: bool) {
        (0..ticks).for_each(|tick| meter.tick(Vec3::new(x, (tick % 2 * 60) as f32, 0.0), trying));
    }

    #[test]
    fn only_long_stretches_with_a_move_order_count() {
        let mut meter = StuckMeter::default();
        stay(&mut meter, 0.0, 59, true);
        stay(&mut meter, 500.0, 200, false);
        assert_eq!(meter.seconds(), 0.0);
        stay(&mut meter, 500.0, 80, true);
        stay(&mut meter, 900.0, 60, true);
        assert_eq!(meter.seconds(), 7.0);
    }
}
