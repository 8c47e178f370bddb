//! The cheapest ways between one node and all others: Dijkstra's search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Graph, Link, LinkId, NodeId};

/// One node's entry in a tree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// Of the whole way to the goal; infinite if there is none.
    pub cost: f32,
    /// The first link of that way.
    pub link: LinkId,
    /// Where that link ends. Kept here so that following a route reads only the tree.
    pub next: NodeId,
    /// How many links the way has.
    pub length: u32,
}

const NO_WAY: Hop = Hop { cost: f32::INFINITY, link: LinkId(u32::MAX), next: NodeId(0), length: 0 };

/// Each node's way to `goal`, given the cost of each link.
pub(crate) fn toward(graph: &Graph, costs: &[f32], goal: NodeId) -> Vec<Hop> {
    grow(graph, costs, goal, Graph::incoming, |link| link.from)
}

/// The way from `start` to each node. A hop names its last link, and leads back to the start.
pub(crate) fn away_from(graph: &Graph, costs: &[f32], start: NodeId) -> Vec<Hop> {
    grow(graph, costs, start, Graph::outgoing, |link| link.to)
}

fn grow(
    graph: &Graph,
    costs: &[f32],
    root: NodeId,
    links_at: impl Fn(&Graph, NodeId) -> &[LinkId],
    far_end: impl Fn(&Link) -> NodeId,
) -> Vec<Hop> {
    let mut hops = vec![NO_WAY; graph.nodes().len()];
    hops[root.index()].cost = 0.0;
    let mut open = BinaryHeap::with_capacity(64);
    open.push(key(0.0, root));
    while let Some(entry) = open.pop() {
        let node = NodeId(entry.0 as u32);
        let reached = hops[node.index()];
        if entry != key(reached.cost, node) {
            continue;
        }
        for &link in links_at(graph, node) {
            let far = far_end(graph.link(link));
            let cost = reached.cost + costs[link.index()];
            if cost < hops[far.index()].cost {
                hops[far.index()] = Hop { cost, link, next: node, length: reached.length + 1 };
                open.push(key(cost, far));
            }
        }
    }
    hops
}

/// Floats that are not negative order as their bits do, so one integer compare serves the heap.
fn key(cost: f32, node: NodeId) -> Reverse<u64> {
    Reverse(u64::from(cost.to_bits()) << 32 | u64::from(node.0))
}
