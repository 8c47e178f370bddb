//! Derives a navigation graph from the engine's router.
//!
//! The nodes are the items, the spawn points and an even scatter of standing places. Two nodes are linked when no
//! third one lies on the way between them.

use crate::engine::{self, Goal, travel};
use crate::switches::Switch;
use crate::wire::{ItemSpot, Link, Node, Vec3};

const MAX_PATH_NODES: usize = 120;
const CLOSEST_SPACING: f32 = 200.0;
/// A link is left out when a way through another node takes at most this much longer.
const DETOUR: f32 = 1.08;
const CENTISECONDS_PER_UNIT: f32 = 100.0 / 320.0;

/// What the legs know of the map, beyond the router.
#[derive(Default)]
pub struct Chart {
    /// The graph's nodes, whose areas are known better than a look-up would tell.
    pub landmarks: Vec<Goal>,
    pub switches: Vec<Switch>,
}

struct Place {
    goal: Goal,
    spawn: Option<u8>,
    item: Option<usize>,
}

/// Returns the graph's nodes and their goals for the router, and tells each item its node.
pub fn survey(items: &mut [ItemSpot]) -> (Vec<Node>, Vec<Goal>) {
    let mut places = item_places(items);
    places.extend(spawn_places());
    places.extend(path_places(&places));

    let all_times = travel_times(&places);
    let kept = on_the_circuit(&places, &all_times);
    let times: Vec<Vec<f32>> =
        kept.iter().map(|&from| kept.iter().map(|&to| all_times[from][to]).collect()).collect();

    let mut nodes = Vec::new();
    for (node, place) in kept.iter().map(|&index| &places[index]).enumerate() {
        if let Some(item) = place.item {
            items[item].node = Some(node as u16);
        }
        nodes.push(Node {
            origin: place.goal.origin,
            spawn: place.spawn,
            links: direct_links(node, &times),
        });
    }
    (nodes, kept.iter().map(|&index| places[index].goal).collect())
}

fn item_places(items: &[ItemSpot]) -> Vec<Place> {
    let goals = engine::item_goals();
    let place = |(item, spot): (usize, &ItemSpot)| {
        let away = |goal: &&Goal| goal.origin.distance(spot.origin);
        let goal = goals
            .iter()
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .filter(|goal| away(goal) < 48.0)?;
        // The library's goal may lie some way off, but bots will name the item's own place.
        (goal.area != 0).then_some(Place {
            goal: Goal::new(spot.origin, goal.area),
            spawn: None,
            item: Some(item),
        })
    };
    items.iter().enumerate().filter_map(place).collect()
}

fn spawn_places() -> impl Iterator<Item = Place> {
    engine::map_entities().filter_map(|entity| {
        let team = match engine::map_value(entity, c"classname").as_str() {
            "info_player_deathmatch" | "info_player_start" => 0,
            "team_CTF_redspawn" => 1,
            "team_CTF_bluespawn" => 2,
            _ => return None,
        };
        let goal = floor_below(engine::map_origin(entity).raised(9.0))?;
        Some(Place { goal, spawn: Some(team), item: None })
    })
}

/// Where a player who is dropped at this point comes to stand.
pub fn floor_below(point: Vec3) -> Option<Goal> {
    let fall = engine::slide(point, point.raised(-1024.0));
    let origin = (fall.start_solid == 0 && fall.fraction < 1.0).then_some(fall.end)?;
    Some(Goal::new(origin, engine::area_at(origin)?))
}

fn path_places(taken: &[Place]) -> Vec<Place> {
    const GROUNDED: i32 = 1;
    const STANDING: i32 = 2;
    /// Liquids, teleporters, jump pads, movers and areas that the mapper closed to bots.
    const NO_PLACE_TO_STAY: i32 = 1 | 2 | 4 | 64 | 128 | 256 | 1024;

    let mut floors: Vec<(f32, Goal)> = (1..)
        .map_while(|area| Some((area, engine::area_info(area)?)))
        .filter(|(_, info)| info.flags & GROUNDED != 0 && info.presence & STANDING != 0)
        .filter(|(area, info)| info.contents & NO_PLACE_TO_STAY == 0 && engine::has_way_out(*area))
        .filter_map(|(area, info)| {
            let size = info.maxs - info.mins;
            let goal = floor_below(info.centre).filter(|goal| goal.area == area)?;
            Some((size.x.min(size.y), goal)).filter(|(width, _)| *width >= 16.0)
        })
        .collect();
    // Wide floors first: their centres are the middles of rooms, not ledges and corners.
    floors.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut spacing = CLOSEST_SPACING;
    loop {
        let mut chosen: Vec<Place> = Vec::new();
        for (_, goal) in &floors {
            let crowds = |place: &Place| {
                let offset = place.goal.origin - goal.origin;
                Vec3 { z: offset.z * 2.0, ..offset }.length() < spacing
            };
            if !taken.iter().chain(&chosen).any(crowds) {
                chosen.push(Place { goal: *goal, spawn: None, item: None });
            }
        }
        if chosen.len() <= MAX_PATH_NODES {
            return chosen;
        }
        spacing *= 1.2;
    }
}

/// Centiseconds from each place to each other; infinite where there is no way.
fn travel_times(places: &[Place]) -> Vec<Vec<f32>> {
    let mut times = vec![vec![f32::INFINITY; places.len()]; places.len()];
    // The router caches by destination, so that is the outer loop.
    for (to, end) in places.iter().enumerate() {
        for (from, start) in places.iter().enumerate() {
            if let Some(routed) = engine::travel_time(&start.goal, &end.goal, travel::USUAL) {
                // The router stops counting at the edge of the last area. A straight run bounds the time from
                // below, unless it is so much longer that a teleporter or a jump pad must be on the way.
                let straight =
                    (start.goal.origin - end.goal.origin).flat().length() * CENTISECONDS_PER_UNIT;
                let routed = routed as f32;
                times[from][to] =
                    if straight < routed + 100.0 { routed.max(straight) } else { routed };
            }
        }
    }
    times
}

/// The places that a player can reach and leave again, and the spawn points that lead to those.
fn on_the_circuit(places: &[Place], times: &[Vec<f32>]) -> Vec<usize> {
    let all = || 0..places.len();
    let round_trip = |a: usize, b: usize| (times[a][b] + times[b][a]).is_finite();
    let Some(hub) = all().max_by_key(|&hub| all().filter(|&other| round_trip(hub, other)).count())
    else {
        return Vec::new();
    };
    all()
        .filter(|&place| {
            round_trip(hub, place) || places[place].spawn.is_some() && times[place][hub].is_finite()
        })
        .collect()
}

fn direct_links(from: usize, times: &[Vec<f32>]) -> Vec<Link> {
    let mut by_time: Vec<usize> =
        (0..times.len()).filter(|&to| to != from && times[from][to].is_finite()).collect();
    by_time.sort_by(|&a, &b| times[from][a].total_cmp(&times[from][b]));

    let mut links: Vec<Link> = Vec::new();
    for to in by_time {
        let time = times[from][to];
        // Both legs must be shorter than the whole, or two links could each stand in for the other.
        let leads_there = |link: &Link| {
            let (first, second) =
                (times[from][usize::from(link.to)], times[usize::from(link.to)][to]);
            first < time && second < time && first + second <= time * DETOUR
        };
        if !links.iter().any(leads_there) {
            links.push(Link { to: to as u16, centiseconds: time.round().max(1.0) as u16 });
        }
    }
    links
}
