//! Statistics of paired matches.
//!
//! The two matches of a pair share a seed, so they are not independent: a seed that favours one
//! seat splits the pair. Every figure here therefore takes the pair as its unit.

mod pairs;
mod rating;
mod sprt;

use serde::Serialize;

pub use pairs::Pairs;
pub use rating::ratings;
pub use sprt::{Sprt, Verdict};

/// The normal distribution holds 95% within this many standard deviations.
const Z95: f64 = 1.959_963_984_540_054;
/// Elo points for one unit of log odds.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// An estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
