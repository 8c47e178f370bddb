//! The navigator against the arena's real physics, with no mind.

use std::collections::BTreeSet;
use std::sync::Arc;

use arena::Arena;
use bot::atlas::{PointKind, Way};
use bot::{Atlas, Body, Failure, Log, Mind, Place, Skill, SkillId, Team};
use gamebots::{Handshake, Line, NavLink, Reach, Vec3, commands::Respawn};
use level::{Level, SHIPPED};
use nav::{LinkId, NodeId};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use world::{Mailbox, Rules, Seat, Side, World};

#[derive(Default)]
struct Witness(Vec<(SkillId, Result<(), Failure>)>);

impl Mind for Witness {
    fn think(&mut self, bodies: &mut [Body], _: &mut Log) {
        self.0.extend(bodies[0].finished());
    }
}

struct Walker {
    arena: Arena,
    team: Team,
    mail: [Mailbox; 1],
    ticks: u32,
}

impl Walker {
    fn on(map: &str) -> Walker {
        Walker::with_altered_map(map, |_| {})
    }

    fn with_altered_map(map: &str, alter: impl FnOnce(&mut Handshake)) -> Walker {
        let level = Arc::new(Level::shipped(map).unwrap());
        let mut arena = Arena::new(level, Rules { ticks: None, ..Rules::default() }).unwrap();
        arena.add_seat(&Seat::named("walker")).unwrap();
        let mut handshake = Handshake::clone(&arena.handshake());
        alter(&mut handshake);
        let mut team = Team::new(["walker"], Box::new(Witness::default()));
        team.begin_match(&Arc::new(handshake), 1);
        let mut walker = Walker { arena, team, mail: Default::default(), ticks: 0 };
        walker.wait(3);
        walker
    }

    fn body(&mut self) -> &mut Body {
        &mut self.team.bodies_mut()[0]
    }

    fn atlas(&mut self) -> Arc<Atlas> {
        self.body().model().atlas().clone()
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.mail[0].messages.clear();
            self.arena.tick(&mut self.mail).unwrap();
            self.mail[0].commands.clear();
            self.mail[0].messages.iter_mut().for_each(Line::round);
            self.ticks += 1;
            self.team.think(world::seconds(self.ticks), &mut self.mail);
        }
    }

    fn put_at(&mut self, location: Vec3) {
        let model = self.body().model();
        let id = Some(model.players[model.me.player.unwrap()].id.clone());
        self.mail[0].commands.clear();
        let order = Respawn { id, location: Some(location), ..Respawn::default() };
        self.arena.control(&order.into(), &mut Vec::new());
        self.wait(1);
    }

    /// How a skill ends, and after how many seconds.
    fn finish(&mut self, skill: SkillId) -> (Result<(), Failure>, f32) {
        for ticks in 0..2400 {
            self.wait(1);
            let ends = &mut self.team.mind_as::<Witness>().unwrap().0;
            if let Some((_, end)) = ends.drain(..).find(|end| end.0 == skill) {
                return (end, world::seconds(ticks) as f32);
            }
        }
        panic!("the skill does not end");
    }

    fn go_to(&mut self, place: Place) -> (Result<(), Failure>, f32) {
        let skill = self.body().start(Skill::GoTo(place));
        self.finish(skill)
    }
}

#[test]
fn the_navigator_travels_every_link_of_every_map() {
    let (mut failures, mut ways) = (Vec::new(), BTreeSet::new());
    for map in SHIPPED {
        let mut walker = Walker::on(map.name);
        let atlas = walker.atlas();
        let offered: usize = atlas.handshake.nav.iter().map(|node| node.links.len()).sum();
        assert_eq!(
            atlas.graph().links().len(),
            offered,
            "{} has links that bots leave out",
            map.name
        );
        for (link, id) in atlas.graph().links().iter().zip((0..).map(LinkId)) {
            let (from, to, way) =
                (atlas.point(link.from), atlas.point(link.to), atlas.passage(id).way);
            if from.kind == PointKind::LiftCenter {
                walker.put_at(
                    atlas
                        .points
                        .iter()
                        .find(|point| point.kind == PointKind::PlayerStart)
                        .unwrap()
                        .location,
                );
                walker.wait(200);
            }
            if from.kind == PointKind::Door {
                walker.go_to(Place::Point(link.from)).0.unwrap();
            } else {
                walker.put_at(from.location);
            }
            let skill = walker.body().take_link(id);
            let (end, seconds) = walker.finish(skill);
            let lift_wait = if way == Way::BoardLift { 6.0 } else { 0.0 };
            let is_direct =
                walker.body().router().penalty(id) == 0.0 && seconds < link.cost + 1.5 + lift_wait;
            if end.is_err() || !is_direct {
                failures.push(format!(
                    "{way:?} from {} to {}: {end:?} after {seconds} s",
                    from.id, to.id
                ));
            }
            ways.insert(way);
        }
    }
    assert!(failures.is_empty(), "{} links failed:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(ways.len(), 8, "the maps have only {ways:?}");
}

#[test]
fn long_routes_take_about_the_time_that_the_graph_promises() {
    for map in SHIPPED {
        let mut walker = Walker::on(map.name);
        let (atlas, mut rng) = (walker.atlas(), ChaCha8Rng::seed_from_u64(1));
        let (mut promised, mut taken) = (0.0, 0.0);
        for _ in 0..150 {
            let goal = Place::Item(rng.random_range(0..atlas.items.len()));
            let here = Place::Location(walker.body().model().me.location);
            let promise = walker.body().travel_time(&here, &goal).unwrap();
            let (end, seconds) = walker.go_to(goal.clone());
            assert!(
                matches!(end, Ok(()) | Err(Failure::Gone)),
                "{end:?} from {here:?} to {goal:?} on {}",
                map.name
            );
            (promised, taken) = (promised + promise, taken + seconds);
        }
        assert!(taken < promised * 1.15, "{}: {taken} s for routes of {promised} s", map.name);
        let standing = walker.arena.standings().remove(0).unwrap();
        assert_eq!((standing.deaths, standing.stuck_seconds), (0, 0.0), "on {}", map.name);
    }
}

#[test]
fn a_link_that_fails_is_avoided_from_then_on() {
    // A server that promises a short cut up to a start on a higher floor.
    let mut ends = (NodeId(0), NodeId(0));
    let mut walker = Walker::with_altered_map("DM-Foundry", |handshake| {
        let atlas = Atlas::read(Arc::new(handshake.clone()));
        let starts = || {
            atlas.graph().node_ids().filter(|&id| atlas.point(id).kind == PointKind::PlayerStart)
        };
        let time = |&(from, to): &(NodeId, NodeId)| atlas.router().cost(from, to).unwrap();
        let pairs = starts().flat_map(|from| starts().map(move |to| (from, to)));
        let height = |id| atlas.point(id).location.z;
        let pairs = pairs.filter(|&(from, to)| height(to) > height(from) + 200.0);
        ends = pairs.max_by(|a, b| time(a).total_cmp(&time(b))).unwrap();
        let (target, travel_time) = (atlas.point(ends.1).id.clone(), Some(time(&ends) - 1.0));
        let short_cut = NavLink { target, flags: Reach::WALK, travel_time, ..NavLink::default() };
        handshake.nav[ends.0.index()].links.push(short_cut);
    });
    let (atlas, (from, to)) = (walker.atlas(), ends);
    let short_cut = atlas.router().next_link(from, to).unwrap();
    assert_eq!(atlas.graph().link(short_cut).to, to);

    walker.put_at(atlas.point(from).location);
    assert_eq!(walker.go_to(Place::Point(to)).0, Ok(()));
    assert_ne!(walker.body().router().next_link(from, to), Some(short_cut));
    assert_eq!(
        atlas.router().next_link(from, to),
        Some(short_cut),
        "other bots have not learnt it"
    );
}

#[test]
fn a_place_in_a_wall_or_with_no_way_to_it_fails_with_a_reason() {
    let mut walker = Walker::with_altered_map("DM-Foundry", |handshake| {
        let mut island = handshake.nav[0].clone();
        (island.point.id, island.point.location) = ("Island".into(), Some(Vec3::splat(9000.0)));
        handshake.nav.push(island);
    });
    assert_eq!(walker.go_to(Place::Location(Vec3::splat(9000.0))).0, Err(Failure::NoRoute));
    let under_the_floor = walker.atlas().items[0].location - Vec3::Z * 120.0;
    assert_eq!(walker.go_to(Place::Location(under_the_floor)).0, Err(Failure::Stuck));
}

#[test]
fn a_body_in_a_room_that_the_graph_leaves_out_finds_its_way_back() {
    let mut lost = Vec::new();
    for map in SHIPPED {
        for start in Level::shipped(map.name).unwrap().starts() {
            let mut walker = Walker::with_altered_map(map.name, |handshake| {
                let is_far = |at: Vec3| at.distance(start.location) > 600.0;
                handshake.nav.retain(|node| node.point.location.is_some_and(is_far));
            });
            walker.put_at(start.location);
            let (atlas, mut rng) = (walker.atlas(), ChaCha8Rng::seed_from_u64(1));
            let mut arrives = || {
                let goal = NodeId(rng.random_range(0..atlas.points.len() as u32));
                walker.go_to(Place::Point(goal)).0.is_ok()
            };
            if !(0..30).any(|_| arrives()) {
                lost.push((map.name, start.location));
            }
        }
    }
    assert_eq!(lost, []);
}
