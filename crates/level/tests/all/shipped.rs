use std::collections::{BTreeSet, HashMap};

use diagnostic::Source;
use gamebots::{NavLink, NavPoint, Reach};
use glam::{Vec2, Vec3};
use level::{Level, Movers, Occluder, SHIPPED};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use world::{Surface, Triangle};

use crate::scenario::Player;

fn levels() -> impl Iterator<Item = Level> {
    SHIPPED.iter().map(|map| Level::shipped(map.name).unwrap())
}

fn scatter(rng: &mut ChaCha8Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.random_range(-reach..reach)))
}

fn any_point(rng: &mut ChaCha8Rng, level: &Level) -> Vec3 {
    let point = &level.nav_points()[rng.random_range(0..level.nav_points().len())].point;
    if point.door.is_some() { any_point(rng, level) } else { point.location.unwrap() }
}

#[test]
fn the_maps_have_no_flaws_and_their_stored_graphs_are_current() {
    for map in SHIPPED {
        let level = Level::from_source(map.name, &Source::new(map.name, map.text)).unwrap();
        assert_eq!(level.warnings().first().map(|warning| warning.render()), None);
        assert!(
            level.graph_text().lines().eq(map.graph.lines()),
            "run `cargo run -p fraglog-level --example store_graphs`"
        );
        assert_eq!(level.nav_points(), Level::shipped(map.name).unwrap().nav_points());
    }
}

#[test]
fn the_maps_have_the_sizes_of_the_thesis_and_every_kind_of_link() {
    for (level, size) in levels().zip([100, 180, 280]) {
        assert!(level.nav_points().len().abs_diff(size) <= size / 10, "{}", level.name());
    }
    let kind = |link: &NavLink| (link.flags.0, link.force_double_jump);
    let kinds: BTreeSet<_> = levels()
        .flat_map(|level| level.nav_points().to_vec())
        .flat_map(|node| node.links)
        .map(|link| kind(&link))
        .collect();
    assert_eq!(
        Vec::from_iter(kinds),
        [
            (1, None),
            (9, Some(false)),
            (9, Some(true)),
            (17, None),
            (32, None),
            (32, Some(false)),
            (288, None)
        ]
    );
}

/// Follows a link as `docs/maps.md` tells a client to.
fn travels(level: &Level, from: &NavPoint, link: &NavLink, to: &NavPoint, offset: Vec3) -> bool {
    let (start, goal) = (from.location.unwrap(), to.location.unwrap());
    let mut player = Player::at(level, start);
    if from.jump_pad.is_none() && from.lift_center.is_none() && level.can_run(start, start + offset)
    {
        player.body.location = level.floor_below(&player.movers, start + offset).unwrap_or(start);
    }
    if link.flags.contains(Reach::JUMP) {
        player.body.jump(link.force_double_jump == Some(true), Some(0.39), None);
    }
    let is_entry = |point: &NavPoint| {
        let node = level.nav_points().iter().find(|node| node.point.id == point.id).unwrap();
        node.links[0].flags.contains(Reach::FORCED)
    };
    let enters_teleporter = is_entry(to);
    (0..(link.travel_time.unwrap() * 25.0) as u32 + 15).any(|_| {
        if from.lift_center.is_none() || (player.body.location.z - goal.z).abs() < 20.0 {
            player.body.move_to(goal, None);
        }
        let step = player.tick();
        assert!(step.burn == 0.0 && step.landed.is_none_or(|landing| landing.damage == 0));
        let is_there =
            player.body.on_ground() && (player.body.location - goal).truncate().length() < 24.0;
        (is_there && ((player.body.location.z - goal.z).abs() < 24.0 || to.lift_center.is_some()))
            || (step.launched && to.jump_pad.is_some())
            || (step.teleported.is_some() && enters_teleporter)
    })
}

#[test]
fn a_simple_client_travels_every_link_from_starts_that_are_a_little_off() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for level in levels() {
        let points: HashMap<_, _> =
            level.nav_points().iter().map(|node| (&node.point.id, &node.point)).collect();
        assert_eq!(points.len(), level.nav_points().len(), "ids are unique");
        for node in level.nav_points() {
            for link in node.links.iter().flat_map(|link| [link; 4]) {
                let offset = scatter(&mut rng, 16.0).with_z(0.0);
                assert!(
                    travels(&level, &node.point, link, points[&link.target], offset),
                    "{} to {} from {offset}",
                    node.point.id,
                    link.target
                );
            }
        }
    }
}

#[test]
fn a_player_who_is_flung_about_never_ends_up_in_a_wall() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for level in levels() {
        for _ in 0..200 {
            let mut player = Player::at(&level, any_point(&mut rng, &level));
            let mut ticks_squeezed = 0;
            for _ in 0..300 {
                let body = &mut player.body;
                match rng.random_range(0..40) {
                    0..4 => body.move_to(body.location + scatter(&mut rng, 900.0), None),
                    4 => drop(body.jump(rng.random(), None, None)),
                    5 => drop(body.dodge(
                        &level,
                        &player.movers,
                        scatter(&mut rng, 1.0).truncate(),
                        true,
                        false,
                    )),
                    6 => body.knock(scatter(&mut rng, 1500.0)),
                    _ => {}
                }
                let step = player.tick();
                // A lift that meets someone overlaps them for the tick that it takes to turn back.
                let fits = level.fits(&player.movers, player.body.location);
                ticks_squeezed = if fits { 0 } else { ticks_squeezed + 1 };
                assert!(
                    !step.out_of_world && ticks_squeezed <= 1,
                    "{}: {:?}",
                    level.name(),
                    player.body
                );
            }
        }
    }
}

/// Möller and Trumbore's test, which shares nothing with the brush traces.
fn crossing(triangle: &Triangle, from: Vec3, to: Vec3) -> Option<f32> {
    let [a, b, c] = triangle.corners;
    let (across, lever) = ((to - from).cross(c - a), (from - a).cross(b - a));
    let facing = (b - a).dot(across);
    let weights = Vec2::new((from - a).dot(across), (to - from).dot(lever)) / facing;
    let fraction = (c - a).dot(lever) / facing;
    (facing > 0.0
        && weights.min_element() >= 0.0
        && weights.element_sum() <= 1.0
        && (0.0..=1.0).contains(&fraction))
    .then_some(fraction)
}

#[test]
fn traces_hit_the_triangles_that_the_viewer_draws() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for level in levels() {
        let (geometry, movers) = (level.geometry(), Movers::new(&level));
        let all = geometry.fixed.iter().chain(geometry.movers.iter().flatten());
        let triangles: Vec<_> = all.filter(|triangle| triangle.surface == Surface::Solid).collect();
        let (mut last, mut grazes) = (Occluder::default(), 0);
        for _ in 0..500 {
            let from = level.items()[rng.random_range(0..level.items().len())].location
                + scatter(&mut rng, 20.0);
            let to = from + scatter(&mut rng, 900.0);
            let hit = level.trace(&movers, from, to);
            assert_eq!(level.is_clear_cached(&movers, from, to, &mut last), hit.is_none());
            let drawn = triangles
                .iter()
                .filter_map(|triangle| crossing(triangle, from, to))
                .fold(1.0, f32::min);
            let traced = hit.map_or(1.0, |hit| hit.fraction);
            assert!(
                traced <= drawn + 1e-4,
                "{}: a trace from {from} to {to} went through a wall",
                level.name()
            );
            // A trace stops an eighth of a unit off a surface, which is far along a grazing line.
            grazes += u32::from((drawn - traced) * from.distance(to) > 4.0);
        }
        assert!(grazes <= 5, "{grazes}");
    }
}
