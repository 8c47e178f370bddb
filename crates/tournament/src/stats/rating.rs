//! Bradley and Terry's model, fitted to all results at once, so that their order does not matter.

use std::collections::BTreeMap;

use super::pairs::Group;
use super::{ELO, Interval, Pairs, Z95, logistic};

const MEAN_RATING: f64 = 1500.0;
const MAX_STEPS: usize = 100;

/// Each entrant is taken to have won one match and lost one against an average opponent. This keeps
/// the rating of one that never won or never lost finite.
const PRIOR: [Group; 2] = [
    Group { count: 1.0, matches: 1.0, points: 0.0 },
    Group { count: 1.0, matches: 1.0, points: 1.0 },
];

type Matrix = Vec<Vec<f64>>;

/// The log likelihood's derivatives at some strengths.
struct Fit {
    slope: Vec<f64>,
    /// The negated second derivatives.
    information: Matrix,
    /// The observed covariance of the slope, with each pair as one observation.
    scatter: Matrix,
}

/// Ratings on Elo's scale with a mean of 1500, for `count` entrants. `meetings` holds each pairing's
/// results as the first of the two sees them.
///
/// The intervals are for the distance from the mean. They come from the sandwich estimate of the
/// covariance, which assumes only that different pairs are independent.
pub fn ratings(count: usize, meetings: &BTreeMap<[usize; 2], Pairs>) -> Vec<Interval> {
    let mut strengths = vec![0.0; count];
    for _ in 0..MAX_STEPS {
        let fit = Fit::at(&strengths, meetings);
        let step = Cholesky::of(fit.information).solve(fit.slope);
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        // Newton's method overshoots where the likelihood is flat.
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, part)| *strength += part / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    let Fit { information, scatter, .. } = Fit::at(&strengths, meetings);
    let (information, mean_weights) = (Cholesky::of(information), mean_weights(count, meetings));
    let mean = dot(&strengths, &mean_weights);
    let rating = |entrant: usize| {
        let from_mean =
            (0..count).map(|other| f64::from(u8::from(other == entrant)) - mean_weights[other]);
        let weights = information.solve(from_mean.collect());
        let variance: f64 =
            scatter.iter().zip(&weights).map(|(row, weight)| weight * dot(row, &weights)).sum();
        let (value, margin) =
            (MEAN_RATING + ELO * (strengths[entrant] - mean), ELO * Z95 * variance.max(0.0).sqrt());
        Interval { value, low: value - margin, high: value + margin }
    };
    (0..count).map(rating).collect()
}

/// The mean is of those who have both taken and lost points, if there are two. The strength of any
/// other is known only loosely, and would blur every interval.
fn mean_weights(count: usize, meetings: &BTreeMap<[usize; 2], Pairs>) -> Vec<f64> {
    let (mut took, mut lost) = (vec![false; count], vec![false; count]);
    for (&[first, second], pairs) in meetings {
        for group in pairs.groups().filter(|group| group.count > 0.0) {
            for (taker, loser, points) in
                [(first, second, group.points), (second, first, group.matches - group.points)]
            {
                took[taker] |= points > 0.0;
                lost[loser] |= points > 0.0;
            }
        }
    }
    let is_mixed = |entrant: usize| took[entrant] && lost[entrant];
    let has_few_mixed = (0..count).filter(|&entrant| is_mixed(entrant)).count() < 2;
    let counts =
        |entrant: usize| is_mixed(entrant) || (has_few_mixed && (took[entrant] || lost[entrant]));
    let size = (0..count).filter(|&entrant| counts(entrant)).count();
    (0..count).map(|entrant| if counts(entrant) { 1.0 / size as f64 } else { 0.0 }).collect()
}

impl Fit {
    fn at(strengths: &[f64], meetings: &BTreeMap<[usize; 2], Pairs>) -> Self {
        let zeros = vec![vec![0.0; strengths.len()]; strengths.len()];
        let mut fit =
            Self { slope: vec![0.0; strengths.len()], information: zeros.clone(), scatter: zeros };
        for (&[first, second], pairs) in meetings {
            fit.add(
                &[(first, 1.0), (second, -1.0)],
                logistic(strengths[first] - strengths[second]),
                pairs.groups(),
            );
        }
        for (entrant, &strength) in strengths.iter().enumerate() {
            fit.add(&[(entrant, 1.0)], logistic(strength), PRIOR);
        }
        fit
    }

    fn add(
        &mut self,
        signs: &[(usize, f64)],
        expected: f64,
        groups: impl IntoIterator<Item = Group>,
    ) {
        for group in groups {
            for &(row, row_sign) in signs {
                self.slope[row] +=
                    row_sign * group.count * (group.points - group.matches * expected);
                for &(column, column_sign) in signs {
                    let sign = row_sign * column_sign;
                    self.information[row][column] +=
                        sign * group.count * group.matches * expected * (1.0 - expected);
                    self.scatter[row][column] += sign * group.scatter(expected);
                }
            }
        }
    }
}

/// The lower triangular factor of a positive definite matrix.
struct Cholesky(Matrix);

impl Cholesky {
    fn of(mut matrix: Matrix) -> Self {
        for row in 0..matrix.len() {
            for column in 0..=row {
                let rest =
                    matrix[row][column] - dot(&matrix[row][..column], &matrix[column][..column]);
                matrix[row][column] =
                    if row == column { rest.sqrt() } else { rest / matrix[column][column] };
            }
        }
        Self(matrix)
    }

    fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            vector[index] = (vector[index] - dot(&row[..index], &vector)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            vector[index] /= row[index];
            let solved = vector[index];
            vector[..index]
                .iter_mut()
                .zip(row)
                .for_each(|(earlier, factor)| *earlier -= factor * solved);
        }
        vector
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
