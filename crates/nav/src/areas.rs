//! A map as a few areas, each of which fights alike throughout (Padovani 2004, section 5.1.1).

use glam::{Vec2, Vec3};

use crate::tree::{self, Hop};
use crate::{Graph, NodeId};

/// How often the centres move to the middle of their areas.
const REFINEMENTS: usize = 3;
/// Bots go to items, so times between areas should be times between those.
const ITEM_WEIGHT: f32 = 6.0;
/// A point is in the open if its links spread at least this far across their main direction.
const OPEN_SPREAD: f32 = 0.55;

/// What it is like to fight in an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaKind {
    /// There is room to dodge.
    Room,
    /// There is not.
    Corridor,
}

/// A part of the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// The point from and to which its travel times count.
    pub centre: NodeId,
    /// A room or a corridor.
    pub kind: AreaKind,
    /// Its points, in the order of their ids.
    pub nodes: Vec<NodeId>,
}

/// An area that a user wants.
#[derive(Clone, Debug, PartialEq)]
pub struct FixedArea {
    /// Its centre.
    pub centre: NodeId,
    /// Its kind, unless that is to be judged from its points.
    pub kind: Option<AreaKind>,
    /// Points that belong to it even if another centre is nearer.
    pub nodes: Vec<NodeId>,
}

/// Disjoint areas that cover a graph, with the cost of travel between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Areas {
    areas: Vec<Area>,
    area_of: Vec<usize>,
    travel: Vec<Vec<f32>>,
}

/// A centre with the cost from it to each node, and back.
struct Hub {
    centre: NodeId,
    out: Vec<f32>,
    back: Vec<f32>,
}

impl Hub {
    fn at(graph: &Graph, centre: NodeId) -> Self {
        let costs: Vec<_> = graph.links().iter().map(|link| link.cost).collect();
        let totals = |hops: Vec<Hop>| hops.iter().map(|hop| hop.cost).collect();
        Self {
            centre,
            out: totals(tree::away_from(graph, &costs, centre)),
            back: totals(tree::toward(graph, &costs, centre)),
        }
    }

    /// A round trip, so that a ledge is not near the floor merely because one can jump down.
    fn distance(&self, node: NodeId) -> f32 {
        self.out[node.index()] + self.back[node.index()]
    }
}

impl Areas {
    /// Splits a graph into `count` areas, or fewer if it has too few points that reach each other.
    /// The `fixed` areas come first, whatever their number, and need centres of their own.
    pub fn split(graph: &Graph, count: usize, fixed: &[FixedArea]) -> Self {
        let mainland = mainland(graph);
        let Some(&first) = mainland.first() else { return Self::default() };
        let mut hubs: Vec<_> = fixed.iter().map(|area| Hub::at(graph, area.centre)).collect();
        if hubs.is_empty() {
            hubs.push(Hub::at(graph, first));
        }
        while hubs.len() < count {
            let Some(centre) = loneliest(graph, &hubs, &mainland) else { break };
            hubs.push(Hub::at(graph, centre));
        }
        let mut area_of = assign(graph, &hubs, fixed);
        for _ in 0..REFINEMENTS {
            for (area, hub) in hubs.iter_mut().enumerate().skip(fixed.len()) {
                let members = mainland.iter().copied().filter(|node| area_of[node.index()] == area);
                if let Some(centre) =
                    middle(graph, members.collect()).filter(|&node| node != hub.centre)
                {
                    *hub = Hub::at(graph, centre);
                }
            }
            area_of = assign(graph, &hubs, fixed);
        }
        let area = |(area, hub): (usize, &Hub)| {
            let nodes: Vec<_> =
                graph.node_ids().filter(|node| area_of[node.index()] == area).collect();
            let kind =
                fixed.get(area).and_then(|area| area.kind).unwrap_or_else(|| judge(graph, &nodes));
            Area { centre: hub.centre, kind, nodes }
        };
        let from = |from: &Hub| hubs.iter().map(|to| from.out[to.centre.index()]).collect();
        Self {
            areas: hubs.iter().enumerate().map(area).collect(),
            travel: hubs.iter().map(from).collect(),
            area_of,
        }
    }

    /// The areas. An area's number is its place here.
    pub fn all(&self) -> &[Area] {
        &self.areas
    }

    /// The area of a node of the graph.
    pub fn area_of(&self, node: NodeId) -> usize {
        self.area_of[node.index()]
    }

    /// The cost from the centre of one area to that of another. Only a fixed area can be out of reach.
    pub fn travel(&self, from: usize, to: usize) -> Option<f32> {
        Some(self.travel[from][to]).filter(|cost| cost.is_finite())
    }
}

/// The node that is farthest from every centre, with a preference for items.
fn loneliest(graph: &Graph, hubs: &[Hub], nodes: &[NodeId]) -> Option<NodeId> {
    let free = nodes.iter().copied().filter(|&node| hubs.iter().all(|hub| hub.centre != node));
    let rated = free.map(|node| {
        let nearest = hubs.iter().map(|hub| hub.distance(node)).fold(f32::INFINITY, f32::min);
        (node, if graph.node(node).item.is_some() { 2.0 * nearest } else { nearest })
    });
    Some(rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

fn assign(graph: &Graph, hubs: &[Hub], fixed: &[FixedArea]) -> Vec<usize> {
    let nearest = |node: NodeId| {
        let least = |measure: &dyn Fn(&Hub) -> f32| {
            let rated = hubs.iter().map(measure).enumerate().filter(|(_, cost)| cost.is_finite());
            Some(rated.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        least(&|hub| hub.distance(node))
            .or_else(|| least(&|hub| hub.back[node.index()]))
            .or_else(|| least(&|hub| graph.position(hub.centre).distance(graph.position(node))))
            .unwrap_or(0)
    };
    let mut area_of: Vec<_> = graph.node_ids().map(nearest).collect();
    for (area, fixed) in fixed.iter().enumerate() {
        fixed.nodes.iter().for_each(|node| area_of[node.index()] = area);
    }
    for (area, hub) in hubs.iter().enumerate().rev() {
        area_of[hub.centre.index()] = area;
    }
    area_of
}

/// The node nearest to the centre of mass.
fn middle(graph: &Graph, nodes: Vec<NodeId>) -> Option<NodeId> {
    let weight = |node: NodeId| if graph.node(node).item.is_some() { ITEM_WEIGHT } else { 1.0 };
    let mass: f32 = nodes.iter().map(|&node| weight(node)).sum();
    let centre = nodes.iter().map(|&node| graph.position(node) * weight(node)).sum::<Vec3>() / mass;
    let off = |node: NodeId| graph.position(node).distance_squared(centre);
    nodes.into_iter().min_by(|&a, &b| off(a).total_cmp(&off(b)))
}

fn judge(graph: &Graph, nodes: &[NodeId]) -> AreaKind {
    let open = nodes.iter().filter(|&&node| is_open(graph, node)).count();
    if open * 5 >= nodes.len() * 2 { AreaKind::Room } else { AreaKind::Corridor }
}

/// Whether the links of a node lead all around it, and not along one line or round one corner.
fn is_open(graph: &Graph, node: NodeId) -> bool {
    let links = graph.outgoing(node);
    let ways = links
        .iter()
        .map(|&link| (graph.position(graph.link(link).to) - graph.position(node)).truncate());
    // Doubling the angles makes opposite directions add up, and crossing ones cancel.
    let (along, total) = ways.fold((Vec2::ZERO, 0.0), |(along, total), way| {
        (along + way.rotate(way), total + way.length_squared())
    });
    let (across, lengthwise) = (total - along.length(), total + along.length());
    links.len() >= 3 && across >= OPEN_SPREAD * OPEN_SPREAD * lengthwise
}

/// The largest set of nodes that all reach each other, by Kosaraju's algorithm.
fn mainland(graph: &Graph) -> Vec<NodeId> {
    let mut seen = vec![false; graph.nodes().len()];
    let mut finished = Vec::with_capacity(seen.len());
    let mut stack: Vec<_> = graph.node_ids().map(|node| (node, false)).collect();
    while let Some((node, expanded)) = stack.pop() {
        if expanded {
            finished.push(node);
        } else if !std::mem::replace(&mut seen[node.index()], true) {
            stack.push((node, true));
            stack.extend(graph.outgoing(node).iter().map(|&link| (graph.link(link).to, false)));
        }
    }
    let mut largest = Vec::new();
    while let Some(root) = finished.pop() {
        let (mut component, mut stack) = (Vec::new(), vec![root]);
        while let Some(node) = stack.pop() {
            if std::mem::take(&mut seen[node.index()]) {
                component.push(node);
                stack.extend(graph.incoming(node).iter().map(|&link| graph.link(link).from));
            }
        }
        if component.len() > largest.len() {
            largest = component;
        }
    }
    largest.sort_unstable();
    largest
}
