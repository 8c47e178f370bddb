use std::sync::Arc;

use glam::{Vec3, vec3};
use nav::{Coefficients, Graph, GraphError, ItemKind, Link, LinkId, Node, NodeId, Router};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

fn two_way(nodes: Vec<Node>, pairs: &[(u32, u32)]) -> Router {
    let link = |from: u32, to: u32| {
        let cost = nodes[from as usize].position.distance(nodes[to as usize].position);
        Link { from: NodeId(from), to: NodeId(to), cost }
    };
    let links = pairs.iter().flat_map(|&(a, b)| [link(a, b), link(b, a)]).collect();
    Router::new(Arc::new(Graph::new(nodes, links).unwrap()))
}

/// A straight way 0-1-2, and a detour 0-3-2 over a weapon.
fn detour() -> Router {
    let mut nodes = [(0.0, 0.0), (4.0, 0.0), (8.0, 0.0), (4.0, 3.0)]
        .map(|(x, y)| Node::at(vec3(x, y, 0.0)))
        .to_vec();
    nodes[3].item = Some(ItemKind::Weapon);
    two_way(nodes, &[(0, 1), (1, 2), (0, 3), (3, 2)])
}

fn visited(router: &Router, links: &[LinkId]) -> Vec<u32> {
    links.iter().map(|&link| router.graph().link(link).to.0).collect()
}

fn random_point(rng: &mut ChaCha8Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.random_range(-500.0..500.0)))
}

fn random_graph(rng: &mut ChaCha8Rng) -> Graph {
    let count = rng.random_range(1..40);
    let nodes = (0..count)
        .map(|_| Node {
            position: random_point(rng),
            item: ItemKind::ALL.get(rng.random_range(0..12)).copied(),
        })
        .collect();
    let links = (0..count * 3)
        .map(|_| Link {
            from: NodeId(rng.random_range(0..count)),
            to: NodeId(rng.random_range(0..count)),
            cost: rng.random_range(0..50u8).into(),
        })
        .collect();
    Graph::new(nodes, links).unwrap()
}

#[test]
fn a_coefficient_bends_the_route_over_an_item() {
    let mut router = detour();
    assert_eq!(visited(&router, &router.route(NodeId(0), NodeId(2)).unwrap().links), [1, 2]);
    router.set_coefficients(Coefficients::default().with(ItemKind::Weapon, 0.5).unwrap());
    let route = router.route(NodeId(0), NodeId(2)).unwrap();
    assert_eq!((visited(&router, &route.links), route.cost), (vec![3, 2], 7.5));
}

#[test]
fn a_failing_link_is_avoided_by_the_router_that_learnt_of_it() {
    let shared = detour();
    let first = shared.next_link(NodeId(0), NodeId(2)).unwrap();
    let mut own = shared.clone();
    own.set_penalty(first, f32::INFINITY);
    assert_eq!(own.cost(NodeId(0), NodeId(2)), Some(10.0));
    assert_eq!(shared.cost(NodeId(0), NodeId(2)), Some(8.0));
    own.set_penalty(first, 0.0);
    assert_eq!(own.cost(NodeId(0), NodeId(2)), Some(8.0));
}

#[test]
fn a_tour_takes_the_nearest_first_and_leaves_out_what_it_cannot_reach() {
    let nodes = [0.0, 1.0, 3.0, 6.0, 99.0].map(|x| Node::at(vec3(x, 0.0, 0.0))).to_vec();
    let router = two_way(nodes, &[(0, 1), (1, 2), (2, 3)]);
    let tour = router.tour(NodeId(1), &[3, 4, 0, 2].map(NodeId));
    assert_eq!(visited(&router, &tour.route.links), [0, 1, 2, 3]);
    let stops: Vec<_> = tour.stops.iter().map(|s| (s.destination, s.after_links)).collect();
    assert_eq!(stops, [(2, 1), (3, 3), (0, 4)]);
    assert_eq!(tour.route.cost, 7.0);
}

#[test]
fn routes_cost_what_an_independent_search_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..60 {
        let graph = Arc::new(random_graph(&mut rng));
        let mut router = Router::new(graph.clone());
        let coefficients = ItemKind::ALL.into_iter().fold(Coefficients::default(), |all, kind| {
            all.with(kind, f32::from(rng.random_range(0..8u8)) / 4.0).unwrap()
        });
        router.set_coefficients(coefficients);
        for _ in 0..60 {
            let link = LinkId(rng.random_range(0..graph.links().len() as u32));
            router.set_penalty(link, rng.random_range(0..30u8).into());
            let [from, to] =
                [(); 2].map(|()| NodeId(rng.random_range(0..graph.nodes().len() as u32)));
            let quarters = |id: LinkId| {
                let link = graph.link(id);
                let coefficient = coefficients.of(graph.node(link.to).item);
                ((link.cost * coefficient + router.penalty(id)) * 4.0) as u32
            };
            let onward = |&node: &NodeId| {
                graph.outgoing(node).iter().map(|&id| (graph.link(id).to, quarters(id)))
            };
            let expected = pathfinding::prelude::dijkstra(&from, onward, |&node| node == to);
            let route = router.route(from, to);
            assert_eq!(route.as_ref().map(|r| (r.cost * 4.0) as u32), expected.map(|e| e.1));
            if let Some(route) = route {
                let end = route.links.iter().fold(from, |at, &link| {
                    assert_eq!(graph.link(link).from, at);
                    graph.link(link).to
                });
                assert_eq!(end, to);
                let sum: u32 = route.links.iter().map(|&link| quarters(link)).sum();
                assert_eq!(sum as f32, route.cost * 4.0);
            }
        }
    }
}

#[test]
fn the_nearest_node_is_the_one_a_full_scan_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let (graph, point) = (random_graph(&mut rng), random_point(&mut rng));
        let distance = |id: &NodeId| graph.position(*id).distance_squared(point);
        let expected = graph.node_ids().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(graph.nearest(point), expected);
    }
    assert_eq!(Graph::default().nearest(Vec3::ZERO), None);
}

#[test]
fn bad_input_is_refused() {
    let graph = |to, cost| {
        Graph::new(vec![Node::at(Vec3::ZERO)], vec![Link { from: NodeId(0), to: NodeId(to), cost }])
    };
    assert_eq!(graph(1, 1.0).unwrap_err(), GraphError::UnknownNode(LinkId(0)));
    assert_eq!(graph(0, -1.0).unwrap_err(), GraphError::BadCost(LinkId(0), -1.0));
    assert!(Graph::new(vec![Node::at(Vec3::NAN)], vec![]).is_err());
    assert_eq!(Coefficients::default().with(ItemKind::Ammo, -0.1), None);
}

#[test]
fn a_graph_too_large_to_keep_every_search_still_gives_the_cheapest_routes() {
    const SIZE: u32 = 2000;
    let nodes = (0..SIZE).map(|x| Node::at(vec3(x as f32, 0.0, 0.0))).collect();
    let ring = (0..SIZE).map(|x| Link { from: NodeId(x), to: NodeId((x + 1) % SIZE), cost: 1.0 });
    let mut router = Router::new(Arc::new(Graph::new(nodes, ring.collect()).unwrap()));
    let outward: Vec<_> = (0..SIZE).map(NodeId).map(router.costs_from(NodeId(1))).collect();
    for to in 0..SIZE {
        let expected = Some(((to + SIZE - 1) % SIZE) as f32);
        assert_eq!(
            (router.cost(NodeId(1), NodeId(to)), outward[to as usize]),
            (expected, expected)
        );
    }
    router.set_penalty(LinkId(5), f32::INFINITY);
    assert_eq!(router.cost(NodeId(1), NodeId(SIZE - 1)), None);
    assert_eq!(router.costs_from(NodeId(1))(NodeId(SIZE - 1)), None);
}
