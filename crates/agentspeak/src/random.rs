//! The generator that `java.util.Random` specifies, so that a seed gives Jason's numbers.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_BITS: u32 = 48;

#[derive(Clone)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: i64) -> Self {
        Self(seed as u64 ^ MULTIPLIER)
    }

    /// A generator for one agent. Close seeds would start alike, so SplitMix64 spreads them.
    pub fn for_agent(seed: u64, agent: usize) -> Self {
        let mut mixed = seed.wrapping_add((agent as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(mixed ^ mixed >> 31)
    }

    /// Another generator, unrelated to this one.
    pub fn split(&self) -> Self {
        Self::for_agent(self.0, 0)
    }

    fn bits(&mut self, count: u32) -> u64 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & ((1 << STATE_BITS) - 1);
        self.0 >> (STATE_BITS - count)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        ((self.bits(26) << 27) + self.bits(27)) as f64 / (1_u64 << 53) as f64
    }

    /// One of `count` indexes; `count` is not 0.
    pub fn index(&mut self, count: usize) -> usize {
        let count = count as u64;
        loop {
            let drawn = self.bits(31);
            if count.is_power_of_two() {
                return ((drawn * count) >> 31) as usize;
            }
            if drawn - drawn % count + count <= 1 << 31 {
                return (drawn % count) as usize;
            }
        }
    }
}
