//! Times loading, deriving, moving and tracing on each shipped map, or on the map files given.

use std::hint::black_box;
use std::time::Instant;

use glam::{Vec2, Vec3};
use level::{Body, Level, Movers, Occluder, SHIPPED};

/// The best of several runs, in seconds.
fn best<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::MAX, f64::min)
}

/// Runs along every link for its travel time. Returns the number of steps.
fn travel(level: &Level, legs: &[(Vec3, Vec3, u32)]) -> u32 {
    let mut movers = Movers::new(level);
    for &(from, to, ticks) in legs {
        let mut body = Body::standing_at(from);
        body.move_to(to, None);
        for _ in 0..ticks {
            black_box(body.step(level, &mut movers, Vec2::X, &[]));
        }
    }
    legs.iter().map(|leg| leg.2).sum()
}

fn main() {
    let mut maps: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if maps.is_empty() {
        maps.extend(SHIPPED.iter().map(|map| map.name.into()));
    }
    println!(
        "| Map | Points | Links | Load ms | Derive ms | Triangles ms | Step ns | Sight ns | Cached sight ns |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for map in maps {
        let level = Level::open(&map).expect("a sound map");
        let nodes = level.nav_points();
        let location = |id| {
            nodes.iter().find(|node| &node.point.id == id).and_then(|node| node.point.location)
        };
        let legs: Vec<_> = nodes
            .iter()
            .flat_map(|node| node.links.iter().map(move |link| (node, link)))
            .filter_map(|(node, link)| {
                Some((
                    node.point.location?,
                    location(&link.target)?,
                    (link.travel_time? * 20.0) as u32,
                ))
            })
            .collect();
        let movers = Movers::new(&level);
        let eyes: Vec<_> = legs
            .iter()
            .flat_map(|&(from, to, _)| (0..8).map(move |n| from.lerp(to, n as f32 / 8.0)))
            .collect();
        let look = |is_cached: bool| {
            let seconds = best(5, || {
                for item in level.items() {
                    let mut last = Occluder::default();
                    for &eye in &eyes {
                        let last = if is_cached { &mut last } else { &mut Occluder::default() };
                        black_box(level.is_clear_cached(&movers, eye, item.location, last));
                    }
                }
            });
            1e9 * seconds / (eyes.len() * level.items().len()) as f64
        };
        println!(
            "| {} | {} | {} | {:.2} | {:.0} | {:.1} | {:.0} | {:.0} | {:.0} |",
            level.name(),
            nodes.len(),
            legs.len(),
            1e3 * best(5, || Level::open(&map)),
            1e3 * best(2, || Level::from_source(level.name(), level.source())),
            1e3 * best(3, || level.geometry()),
            1e9 * best(20, || travel(&level, &legs)) / f64::from(travel(&level, &legs)),
            look(false),
            look(true),
        );
    }
}
