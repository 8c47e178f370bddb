//! Rusnák's path-finding experiment (section 7.0.9), against A* from the `pathfinding` crate.
//!
//! `FRAGLOG_GRAPHS` names a folder of graphs, each a JSON file of the form
//! `{"nodes": [{"id", "x", "y", "z"}], "links": [[from, to]]}`. Without it, two generated graphs
//! are used. Each number of destinations starts a new router, so its time includes all of the
//! router's searches. A range is from one destination to five.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use glam::vec3;
use nav::{Coefficients, Graph, ItemKind, Link, Node, NodeId, Router};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

/// As in the thesis.
const TOURS: usize = 100_000;
/// A* keeps nothing between searches, so a part of the tours gives its mean.
const A_STAR_TOURS: usize = 10_000;
/// A* needs costs that are `Ord`: it counts in this fraction of a unit.
const SCALE: f32 = 1024.0;

fn main() {
    let graphs = match std::env::var_os("FRAGLOG_GRAPHS") {
        Some(folder) => read_folder(Path::new(&folder)),
        None => vec![("grid-289".into(), grid(17)), ("grid-1024".into(), grid(32))],
    };
    println!(
        "| Graph | Coefficients | Ours, µs | A*, µs | Least ratio | Ours with a new router, µs |"
    );
    println!("|---|---|--:|--:|--:|--:|");
    for (name, graph) in graphs {
        let graph = Arc::new(graph);
        let mixed = [0.01, 0.2, 0.1, 0.1, 0.5, 0.01];
        for (label, values) in [("none", [1.0; 6]), ("0.5", [0.5; 6]), ("mixed", mixed)] {
            let times = [1, 2, 3, 4, 5].map(|stops| measure(&graph, values, stops));
            let ratio = times.iter().map(|time| time.1 / time.0).fold(f64::MAX, f64::min);
            let [one, .., five] = times;
            println!(
                "| {name} | {label} | {:.2}–{:.2} | {:.1}–{:.1} | {ratio:.0} | {:.1}–{:.1} |",
                one.0, five.0, one.1, five.1, one.2, five.2
            );
        }
    }
}

/// Microseconds for a tour of ours, one of A*, and ours when the router knows nothing yet.
fn measure(graph: &Arc<Graph>, values: [f32; 6], stops: usize) -> (f64, f64, f64) {
    let coefficients = ItemKind::ALL
        .into_iter()
        .zip(values)
        .try_fold(Coefficients::default(), |all, (kind, value)| all.with(kind, value))
        .expect("the coefficients are in range");
    let mut rng = ChaCha8Rng::seed_from_u64(stops as u64);
    let points: Vec<_> = (0..TOURS * (stops + 1))
        .map(|_| NodeId(rng.random_range(0..graph.nodes().len() as u32)))
        .collect();
    let tours = || points.chunks(stops + 1).map(|tour| (tour[0], &tour[1..]));
    let new_router = || {
        let mut router = Router::new(graph.clone());
        router.set_coefficients(coefficients);
        router
    };

    let router = new_router();
    let (ours, our_costs) = time(tours(), |(from, to)| black_box(router.tour(from, to)).route.cost);
    let (first, _) = time(tours().take(200), |(from, to)| new_router().tour(from, to).route.cost);
    let peer = AStar::new(&router, values.into_iter().fold(1.0, f32::min));
    let (theirs, their_costs) = time(tours().take(A_STAR_TOURS), |(from, to)| peer.tour(from, to));

    // Two destinations at the same cost may be taken in either order, which changes the rest.
    let differ = our_costs.iter().zip(&their_costs).filter(|(a, b)| (*a - *b).abs() > 0.5).count();
    assert!(differ * 1000 <= A_STAR_TOURS * (stops - 1), "{differ} tours differ in cost");
    (ours, theirs, first)
}

fn time<T>(jobs: impl Iterator<Item = T>, run: impl FnMut(T) -> f32) -> (f64, Vec<f32>) {
    let start = Instant::now();
    let costs: Vec<_> = jobs.map(run).collect();
    (start.elapsed().as_secs_f64() * 1e6 / costs.len() as f64, costs)
}

/// The peer at its best: costs worked out beforehand, and one search per leg for all goals.
struct AStar<'a> {
    graph: &'a Graph,
    successors: Vec<Vec<(NodeId, u32)>>,
    /// The least coefficient; it keeps the straight-line estimate admissible.
    optimism: f32,
}

impl<'a> AStar<'a> {
    fn new(router: &'a Router, optimism: f32) -> Self {
        let graph = router.graph();
        let step = |&id| (graph.link(id).to, (router.link_cost(id) * SCALE).ceil() as u32);
        let successors =
            graph.node_ids().map(|node| graph.outgoing(node).iter().map(step).collect()).collect();
        Self { graph, successors, optimism }
    }

    fn tour(&self, mut at: NodeId, destinations: &[NodeId]) -> f32 {
        let (mut goals, mut path, mut total) = (destinations.to_vec(), Vec::new(), 0);
        while !goals.is_empty() {
            let estimate = |&node: &NodeId| {
                let here = self.graph.position(node);
                let squares = goals.iter().map(|&g| self.graph.position(g).distance_squared(here));
                (squares.fold(f32::MAX, f32::min).sqrt() * self.optimism * SCALE) as u32
            };
            let onward = |node: &NodeId| self.successors[node.index()].iter().copied();
            let (leg, cost) =
                pathfinding::prelude::astar(&at, onward, estimate, |node| goals.contains(node))
                    .expect("the graph is strongly connected");
            at = leg[leg.len() - 1];
            goals.retain(|&goal| goal != at);
            path.extend(leg);
            total += cost;
        }
        black_box(path);
        total as f32 / SCALE
    }
}

fn read_folder(folder: &Path) -> Vec<(String, Graph)> {
    let entries = std::fs::read_dir(folder).expect("FRAGLOG_GRAPHS names a folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a readable folder").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    let read = |path: &Path| {
        let json = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
        Some((path.file_stem()?.to_string_lossy().into_owned(), from_json(&json)?))
    };
    paths.iter().map(|path| read(path).unwrap_or_else(|| panic!("{path:?} is no graph"))).collect()
}

/// The files do not say which item lies where, so the kinds are dealt out in turn.
fn from_json(json: &serde_json::Value) -> Option<Graph> {
    let mut kinds = ItemKind::ALL.into_iter().cycle();
    let mut nodes = Vec::new();
    for node in json["nodes"].as_array()? {
        let [x, y, z] = ["x", "y", "z"].map(|axis| node[axis].as_f64().map(|value| value as f32));
        let has_item = node["id"].as_str()?.contains("InventorySpot");
        nodes.push(Node {
            position: vec3(x?, y?, z?),
            item: if has_item { kinds.next() } else { None },
        });
    }
    let pairs = serde_json::from_value(json["links"].clone()).ok()?;
    Some(join(nodes, pairs))
}

fn grid(side: u32) -> Graph {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut node = |index: u32| {
        let [x, y] = [index % side, index / side]
            .map(|cell| cell as f32 * 300.0 + rng.random_range(0.0..200.0));
        Node { position: vec3(x, y, 0.0), item: ItemKind::ALL.get(index as usize % 20).copied() }
    };
    let nodes = (0..side * side).map(&mut node).collect();
    let across = (0..side * side).filter(|index| index % side != 0).map(|index| (index - 1, index));
    let down = (side..side * side).map(|index| (index - side, index));
    join(nodes, across.chain(down).flat_map(|(a, b)| [(a, b), (b, a)]).collect())
}

fn join(nodes: Vec<Node>, pairs: Vec<(u32, u32)>) -> Graph {
    let link = |(from, to): (u32, u32)| {
        let cost = nodes[from as usize].position.distance(nodes[to as usize].position);
        Link { from: NodeId(from), to: NodeId(to), cost }
    };
    let links = pairs.into_iter().map(link).collect();
    Graph::new(nodes, links).expect("the graph is valid")
}
