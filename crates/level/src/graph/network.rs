//! Searches over points and links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Graph;

/// The cheapest first. Costs are never negative, so their bits sort as they do.
#[derive(Default)]
pub(super) struct Frontier(BinaryHeap<Reverse<(u32, usize)>>);

impl Frontier {
    pub(super) fn push(&mut self, cost: f32, index: usize) {
        self.0.push(Reverse((cost.to_bits(), index)));
    }

    pub(super) fn pop(&mut self) -> Option<(f32, usize)> {
        self.0.pop().map(|Reverse((bits, index))| (f32::from_bits(bits), index))
    }
}

impl Graph {
    /// Whether some route takes at most `seconds`.
    pub(super) fn has_route(&self, from: usize, to: usize, seconds: f32) -> bool {
        let (mut frontier, mut settled) = (Frontier::default(), FxHashSet::default());
        frontier.push(0.0, from);
        while let Some((cost, index)) = frontier.pop() {
            if index == to {
                return true;
            } else if settled.insert(index) {
                for link in
                    self.points[index].links.iter().filter(|link| cost + link.seconds <= seconds)
                {
                    frontier.push(cost + link.seconds, link.to);
                }
            }
        }
        false
    }
}

/// Who leads to whom, in both directions.
pub(super) struct Network {
    forward: Vec<Vec<usize>>,
    backward: Vec<Vec<usize>>,
}

impl Network {
    pub(super) fn new(size: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut network =
            Self { forward: vec![Vec::new(); size], backward: vec![Vec::new(); size] };
        for (from, to) in edges {
            network.forward[from].push(to);
            network.backward[to].push(from);
        }
        network
    }

    pub(super) fn reached_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<bool> {
        flood(&self.forward, sources)
    }

    pub(super) fn leading_to(&self, target: usize) -> Vec<bool> {
        flood(&self.backward, [target])
    }

    /// Marks the points that lead to the largest part, among `candidates`, in which all points lead
    /// to each other. That part is where the game is played.
    pub(super) fn leading_home(&self, candidates: &[bool]) -> Vec<bool> {
        let mut unassigned = candidates.to_vec();
        let (mut largest, mut leading) = (0, vec![false; candidates.len()]);
        for index in 0..candidates.len() {
            if unassigned[index] {
                let (out, back) = (self.reached_from([index]), self.leading_to(index));
                let members: Vec<_> =
                    (0..out.len()).filter(|&other| out[other] && back[other]).collect();
                members.iter().for_each(|&member| unassigned[member] = false);
                if members.len() > largest {
                    (largest, leading) = (members.len(), back);
                }
            }
        }
        leading
    }
}

fn flood(neighbours: &[Vec<usize>], sources: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut seen = vec![false; neighbours.len()];
    let mut pending: Vec<_> = sources.into_iter().collect();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut seen[index], true) {
            pending.extend(&neighbours[index]);
        }
    }
    seen
}
