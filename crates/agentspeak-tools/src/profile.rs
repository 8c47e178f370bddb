//! Where agents spend their steps.

use std::collections::BTreeMap;
use std::fmt;

use agentspeak::{AgentRef, Interest, Observation, Observer};
use diagnostic::Location;
use rustc_hash::FxHashMap;

use crate::report::first_line;

/// An observer that counts the steps spent in each plan and rule. It displays as a table.
#[derive(Default)]
pub struct Profile {
    /// By the address of the source text, which the location keeps alive, and the offset in it.
    steps: FxHashMap<(usize, u32), (Location, u64)>,
}

/// The steps of one plan or rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The plan or rule.
    pub owner: Location,
    /// The steps spent in it, not counting the plans and rules that it calls.
    pub steps: u64,
}

impl Profile {
    /// Costliest first. Agents that run the same file are added up.
    pub fn costs(&self) -> Vec<Cost> {
        let mut by_place = BTreeMap::new();
        for (owner, steps) in self.steps.values() {
            let place = (owner.source.name(), owner.span.start);
            by_place
                .entry(place)
                .or_insert_with(|| Cost { owner: owner.clone(), steps: 0 })
                .steps += steps;
        }
        let mut costs: Vec<Cost> = by_place.into_values().collect();
        costs.sort_by_key(|cost| std::cmp::Reverse(cost.steps));
        costs
    }
}

impl Observer for Profile {
    fn interest(&self) -> Interest {
        Interest { changes: false, steps: false, work: true }
    }

    fn observe(&mut self, _: AgentRef, _: u64, seen: &Observation<'_>) {
        if let Observation::Work { owner } = seen {
            let key = (owner.source.text().as_ptr().addr(), owner.span.start);
            self.steps.entry(key).or_insert_with(|| (Location::clone(owner), 0)).1 += 1;
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let costs = self.costs();
        let total: u64 = costs.iter().map(|cost| cost.steps).sum();
        let place = |cost: &Cost| format!("{}:{}", cost.owner.source.name(), cost.owner.line());
        let width = costs.iter().map(|cost| place(cost).chars().count()).fold(5, usize::max);
        writeln!(f, "{:>12}  {:>6}  {:width$}  plan or rule", "steps", "share", "where")?;
        for cost in &costs {
            let share = 100.0 * cost.steps as f64 / total as f64;
            let words: Vec<_> = cost.owner.text().split_whitespace().take(30).collect();
            let text = first_line(&words.join(" "));
            writeln!(f, "{:>12}  {share:>5.1}%  {:width$}  {text}", cost.steps, place(cost))?;
        }
        write!(f, "{total:>12}  in all")
    }
}
