//! Routes and tours under one set of costs.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::tree::{self, Hop};
use crate::{Coefficients, Graph, LinkId, NodeId};

/// The most memory in search results that a router keeps for good. It holds every destination of
/// a graph of 1,400 nodes.
const CACHE_BYTES: usize = 32 << 20;
/// Past that it keeps this many of the latest, which covers the present goals of a full match.
const LATEST_TREES: usize = 64;

/// A cheapest way between two nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// The links to travel, in order; none if start and goal are the same.
    pub links: Vec<LinkId>,
    /// Their cost under the router's coefficients and penalties.
    pub cost: f32,
}

/// A way through several destinations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tour {
    /// The whole way.
    pub route: Route,
    /// The destinations in the order of the visit. Those that it cannot reach are left out.
    pub stops: Vec<Stop>,
}

/// Where a tour meets one of its destinations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Its index in the list that was asked for.
    pub destination: usize,
    /// How many of the tour's links lie before it.
    pub after_links: usize,
}

/// Answers questions on a graph, optimally under its coefficients and penalties.
///
/// Threads can share one. A clone shares the searches made so far, and can then be penalised
/// without touching the original.
#[derive(Debug)]
pub struct Router {
    graph: Arc<Graph>,
    coefficients: Coefficients,
    penalties: Vec<f32>,
    costs: Vec<f32>,
    trees: Vec<OnceLock<Arc<[Hop]>>>,
    trees_kept: AtomicUsize,
    latest_trees: Mutex<VecDeque<(NodeId, Arc<[Hop]>)>>,
}

impl Clone for Router {
    fn clone(&self) -> Self {
        Self {
            graph: self.graph.clone(),
            coefficients: self.coefficients,
            penalties: self.penalties.clone(),
            costs: self.costs.clone(),
            trees: self.trees.clone(),
            trees_kept: AtomicUsize::new(self.trees_kept.load(Relaxed)),
            latest_trees: Mutex::default(),
        }
    }
}

impl Router {
    /// A router on the graph's own costs.
    pub fn new(graph: Arc<Graph>) -> Self {
        Self {
            coefficients: Coefficients::default(),
            penalties: vec![0.0; graph.links().len()],
            costs: graph.links().iter().map(|link| link.cost).collect(),
            trees: vec![OnceLock::new(); graph.nodes().len()],
            trees_kept: AtomicUsize::new(0),
            latest_trees: Mutex::default(),
            graph,
        }
    }

    /// The graph.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// The coefficients in force.
    pub fn coefficients(&self) -> Coefficients {
        self.coefficients
    }

    /// Makes later routes bend toward, or away from, kinds of item.
    pub fn set_coefficients(&mut self, coefficients: Coefficients) {
        if coefficients != self.coefficients {
            self.coefficients = coefficients;
            for index in 0..self.costs.len() {
                self.update_cost(LinkId(index as u32));
            }
            self.forget(|_| true);
        }
    }

    /// What has been added to a link's cost.
    pub fn penalty(&self, link: LinkId) -> f32 {
        self.penalties[link.index()]
    }

    /// Sets what is added to a link's cost, as for one that has failed. Infinity closes the
    /// link; zero or less restores it.
    pub fn set_penalty(&mut self, link: LinkId, penalty: f32) {
        let penalty = penalty.max(0.0);
        let before = std::mem::replace(&mut self.penalties[link.index()], penalty);
        self.update_cost(link);
        let from = self.graph.link(link).from;
        if penalty < before {
            self.forget(|_| true);
        } else if penalty > before {
            // A search that did not choose the link has no reason to change.
            self.forget(|hops| hops[from.index()].link == link);
        }
    }

    /// A link's cost with its coefficient and penalty.
    pub fn link_cost(&self, link: LinkId) -> f32 {
        self.costs[link.index()]
    }

    /// The cost of the cheapest route, if there is one.
    #[inline]
    pub fn cost(&self, from: NodeId, to: NodeId) -> Option<f32> {
        Some(self.with_tree(to, |hops| hops[from.index()].cost)).filter(|cost| cost.is_finite())
    }

    /// [`cost`](Self::cost) from one node, for comparing many destinations. On a graph too large to
    /// keep a search for each of them, it takes one search in all.
    pub fn costs_from(&self, from: NodeId) -> impl Fn(NodeId) -> Option<f32> {
        let is_large = self.trees.len().saturating_pow(2) > CACHE_BYTES / size_of::<Hop>();
        let outward = is_large.then(|| tree::away_from(&self.graph, &self.costs, from));
        move |to: NodeId| match &outward {
            Some(hops) => Some(hops[to.index()].cost).filter(|cost| cost.is_finite()),
            None => self.cost(from, to),
        }
    }

    /// The first link of the cheapest route; `None` at the goal or with no route.
    #[inline]
    pub fn next_link(&self, from: NodeId, to: NodeId) -> Option<LinkId> {
        let hop = self.with_tree(to, |hops| hops[from.index()]);
        (hop.length > 0).then_some(hop.link)
    }

    /// The cheapest route, if there is one.
    pub fn route(&self, from: NodeId, to: NodeId) -> Option<Route> {
        let mut route = Route::default();
        self.extend(&mut route, from, to).then_some(route)
    }

    /// Visits the destinations, each time going on to the one that is cheapest to reach
    /// (Rusnák 2015, section 5.1).
    pub fn tour(&self, from: NodeId, destinations: &[NodeId]) -> Tour {
        let unvisited = |destination| Stop { destination, after_links: 0 };
        let mut stops: Vec<_> = (0..destinations.len()).map(unvisited).collect();
        let (mut at, mut link_count) = (from, 0);
        for visited in 0..stops.len() {
            let ways = stops.iter().enumerate().skip(visited).map(|(index, stop)| {
                (index, self.with_tree(destinations[stop.destination], |hops| hops[at.index()]))
            });
            let nearest = ways.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
            let Some((index, way)) = nearest.filter(|(_, way)| way.cost.is_finite()) else {
                stops.truncate(visited);
                break;
            };
            link_count += way.length as usize;
            stops[index].after_links = link_count;
            at = destinations[stops[index].destination];
            stops.swap(visited, index);
        }
        let mut route = Route { links: Vec::with_capacity(link_count), cost: 0.0 };
        stops.iter().map(|stop| destinations[stop.destination]).fold(from, |at, next| {
            self.extend(&mut route, at, next);
            next
        });
        Tour { route, stops }
    }

    fn extend(&self, route: &mut Route, from: NodeId, to: NodeId) -> bool {
        self.with_tree(to, |hops| {
            let first = &hops[from.index()];
            let mut hop = first;
            route.links.extend((0..first.length).map(|_| {
                let link = hop.link;
                hop = &hops[hop.next.index()];
                link
            }));
            route.cost += first.cost;
            first.cost.is_finite()
        })
    }

    #[inline]
    fn with_tree<R>(&self, goal: NodeId, read: impl FnOnce(&[Hop]) -> R) -> R {
        match self.trees[goal.index()].get() {
            Some(hops) => read(hops),
            None => read(&self.search(goal)),
        }
    }

    #[cold]
    fn search(&self, goal: NodeId) -> Arc<[Hop]> {
        let latest = || self.latest_trees.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, hops)) = latest().iter().find(|tree| tree.0 == goal) {
            return hops.clone();
        }
        let hops: Arc<[Hop]> = tree::toward(&self.graph, &self.costs, goal).into();
        if self.trees_kept.load(Relaxed) * size_of_val(&*hops) >= CACHE_BYTES {
            let mut latest = latest();
            latest.truncate(LATEST_TREES - 1);
            latest.push_front((goal, hops.clone()));
        } else if self.trees[goal.index()].set(hops.clone()).is_ok() {
            self.trees_kept.fetch_add(1, Relaxed);
        }
        hops
    }

    fn update_cost(&mut self, id: LinkId) {
        let link = self.graph.link(id);
        let coefficient = self.coefficients.of(self.graph.node(link.to).item);
        self.costs[id.index()] = link.cost * coefficient + self.penalties[id.index()];
    }

    fn forget(&mut self, is_stale: impl Fn(&[Hop]) -> bool) {
        let latest = self.latest_trees.get_mut().unwrap_or_else(PoisonError::into_inner);
        latest.retain(|(_, hops)| !is_stale(hops));
        for tree in &mut self.trees {
            if tree.get().is_some_and(|hops| is_stale(hops)) {
                tree.take();
                *self.trees_kept.get_mut() -= 1;
            }
        }
    }
}
