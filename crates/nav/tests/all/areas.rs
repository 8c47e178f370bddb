use glam::vec3;
use nav::{AreaKind, Areas, FixedArea, Graph, Link, Node, NodeId};

/// Points on a grid of 100 units, linked to their neighbours. Going east costs 1, other ways 2.
fn floor(cells: &[(i32, i32)]) -> Graph {
    let nodes = cells.iter().map(|&(x, y)| Node::at(vec3(x as f32, y as f32, 0.0) * 100.0));
    let mut links = Vec::new();
    for (from, a) in (0..).zip(cells) {
        for (to, b) in (0..).zip(cells).filter(|(_, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1)
        {
            links.push(Link {
                from: NodeId(from),
                to: NodeId(to),
                cost: if b.0 > a.0 { 1.0 } else { 2.0 },
            });
        }
    }
    Graph::new(nodes.collect(), links).unwrap()
}

/// Two rooms of 5 by 5, a passage of 14 between them, and last a point that nothing reaches.
fn dumbbell() -> Graph {
    let room = |west| (0..25).map(move |cell| (west + cell % 5, cell / 5));
    floor(
        &room(0).chain(room(19)).chain((5..19).map(|x| (x, 2))).chain([(0, 9)]).collect::<Vec<_>>(),
    )
}

#[test]
fn two_rooms_and_a_passage_become_three_areas() {
    let areas = Areas::split(&dumbbell(), 3, &[]);
    let [west, east, passage, island] = [12, 37, 56, 64].map(|node| areas.area_of(NodeId(node)));
    let kinds = [west, passage, east].map(|area| areas.all()[area].kind);
    assert_eq!(kinds, [AreaKind::Room, AreaKind::Corridor, AreaKind::Room]);
    assert_eq!(areas.travel(east, west), areas.travel(west, east).map(|cost| 2.0 * cost));
    assert_eq!(island, west);
}

#[test]
fn any_number_of_areas_covers_the_graph_and_is_connected() {
    for count in [0, 1, 7, 30, 64, 500] {
        let areas = Areas::split(&dumbbell(), count, &[]);
        let all = areas.all();
        assert_eq!(all.len(), count.clamp(1, 64));
        assert_eq!(all.iter().map(|area| area.nodes.len()).sum::<usize>(), 65);
        assert!(all.iter().all(|area| area.nodes.contains(&area.centre)));
        assert!(
            (0..all.len()).all(|from| (0..all.len()).all(|to| areas.travel(from, to).is_some()))
        );
    }
    assert!(Areas::split(&Graph::default(), 7, &[]).all().is_empty());
}

#[test]
fn a_fixed_area_keeps_its_centre_kind_and_points() {
    let fixed =
        FixedArea { centre: NodeId(0), kind: Some(AreaKind::Corridor), nodes: vec![NodeId(37)] };
    let areas = Areas::split(&dumbbell(), 3, &[fixed]);
    assert_eq!((areas.all()[0].centre, areas.all()[0].kind), (NodeId(0), AreaKind::Corridor));
    assert_eq!(areas.area_of(NodeId(37)), 0);
}
