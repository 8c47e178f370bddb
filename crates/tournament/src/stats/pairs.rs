use std::ops::AddAssign;

use super::{Interval, Z95};

/// How often one entrant took each possible share of a pair of matches. A win is a point and a
/// draw half of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    /// By half points, from 0 to 4.
    pub(super) pairs: [u32; 5],
    /// The same for the last match of an odd number.
    singles: [u32; 3],
}

/// Pairs or single matches that all ended alike.
pub(super) struct Group {
    pub count: f64,
    pub matches: f64,
    pub points: f64,
}

impl Pairs {
    /// Counts a pair in which the entrant took 0 to 4 half points.
    pub fn add_pair(&mut self, half_points: u8) {
        self.pairs[usize::from(half_points)] += 1;
    }

    pub(crate) fn add_single(&mut self, half_points: u8) {
        self.singles[usize::from(half_points)] += 1;
    }

    /// The same results as the opponent sees them.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    /// The number of matches.
    pub fn matches(&self) -> u64 {
        self.groups().map(|group| group.count * group.matches).sum::<f64>() as u64
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = Group> {
        let group = |matches: f64| {
            move |(&count, half_points): (&u32, u8)| Group {
                count: count.into(),
                matches,
                points: f64::from(half_points) / 2.0,
            }
        };
        self.pairs
            .iter()
            .zip(0..)
            .map(group(2.0))
            .chain(self.singles.iter().zip(0..).map(group(1.0)))
    }

    /// The share of the points taken, if any match was played.
    ///
    /// The interval is Agresti and Coull's with pairs as the trials: about two lost pairs and two
    /// won are imagined, which keeps it honest after few matches and near 0 or 1.
    pub fn win_rate(&self) -> Option<Interval> {
        let imagined =
            [0.0, 2.0].map(|points| Group { count: Z95 * Z95 / 2.0, matches: 2.0, points });
        let share = |groups: &[Group]| {
            let matches: f64 = groups.iter().map(|group| group.count * group.matches).sum();
            (groups.iter().map(|group| group.count * group.points).sum::<f64>() / matches, matches)
        };
        let mut groups: Vec<_> = self.groups().collect();
        let (value, played) = share(&groups);
        groups.extend(imagined);
        let (centre, matches) = share(&groups);
        let margin =
            Z95 * groups.iter().map(|group| group.scatter(centre)).sum::<f64>().sqrt() / matches;
        (played > 0.0).then(|| Interval {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        })
    }
}

impl Group {
    /// The sum of squares of points about those that `share` leads one to expect.
    pub(super) fn scatter(&self, share: f64) -> f64 {
        let surprise = self.points - self.matches * share;
        self.count * surprise * surprise
    }
}

impl AddAssign for Pairs {
    fn add_assign(&mut self, other: Self) {
        let theirs = other.pairs.into_iter().chain(other.singles);
        self.pairs
            .iter_mut()
            .chain(&mut self.singles)
            .zip(theirs)
            .for_each(|(ours, theirs)| *ours += theirs);
    }
}
