//! The generalised sequential probability ratio test, on pairs.
//!
//! A hypothesis fixes only the mean share of a pair's points. Each is given the distribution over
//! the five outcomes that has this mean and best explains the results, so no model of draws or of
//! the seats' advantage is needed.

use serde::{Deserialize, Serialize};

use super::{ELO, Pairs, logistic};

/// Added to each outcome's count, so that one not yet seen still counts as possible.
const UNSEEN: f64 = 1e-3;

/// A test of whether the first entrant is `elo0` or `elo1` points stronger than the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sprt {
    /// The difference under H0.
    pub elo0: f64,
    /// The difference under H1.
    pub elo1: f64,
    /// The greatest chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The greatest chance of accepting H0 when H1 holds.
    pub beta: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The first entrant is not `elo1` stronger.
    H0,
    /// The first entrant is more than `elo0` stronger.
    H1,
}

impl Default for Sprt {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 30.0, alpha: 0.05, beta: 0.05 }
    }
}

impl Sprt {
    /// # Errors
    /// With the reason, if its numbers make no test.
    pub fn check(&self) -> Result<(), &'static str> {
        if !(-1000.0 <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= 1000.0) {
            Err("the test's elo0 must be less than its elo1, and both between -1000 and 1000")
        } else if ![self.alpha, self.beta].into_iter().all(|rate| rate > 0.0 && rate < 0.5) {
            Err("the test's alpha and beta must be above 0 and below 0.5")
        } else {
            Ok(())
        }
    }

    /// Wald's bounds on the log likelihood ratio, for H0 and for H1.
    pub fn bounds(&self) -> [f64; 2] {
        [libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha)]
    }

    /// How much better H1 explains the first entrant's results than H0.
    pub fn log_likelihood_ratio(&self, results: &Pairs) -> f64 {
        let counts = results.pairs.map(|count| f64::from(count) + UNSEEN);
        best_log_likelihood(counts, logistic(self.elo1 / ELO))
            - best_log_likelihood(counts, logistic(self.elo0 / ELO))
    }

    /// The decision, if the results so far allow one.
    pub fn verdict(&self, results: &Pairs) -> Option<Verdict> {
        let ([low, high], ratio) = (self.bounds(), self.log_likelihood_ratio(results));
        (ratio <= low).then_some(Verdict::H0).or((ratio >= high).then_some(Verdict::H1))
    }
}

/// Up to a term that does not depend on `mean`.
///
/// By Lagrange, the best chance of an outcome is its frequency over `1 + tilt × (share − mean)`,
/// with the one tilt at which the mean comes out right.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let outcomes = || {
        counts.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]).map(|(count, share)| (count, share - mean))
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..40 {
        let tilt = (low + high) / 2.0;
        let excess: f64 = outcomes().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -outcomes().map(|(count, gap)| count * libm::log(1.0 + (low + high) / 2.0 * gap)).sum::<f64>()
}
