use std::sync::Arc;

use arena::Arena;
use gamebots::Vec3;
use level::Level;
use world::{Mode, Rules, Seat};

use crate::scenario::*;

fn sees(location: Vec3, yaw: i32, other: Vec3) -> bool {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.place(0, location, yaw);
    game.place(1, other, EAST);
    !all!(Player in game.tick()[0]).is_empty()
}

#[test]
fn players_are_seen_ahead_and_aside_but_not_behind_or_through_walls() {
    assert!(sees(at(0.0), EAST, at(1000.0)));
    assert!(sees(at(0.0), EAST, at(-100.0).with_y(600.0)));
    assert!(!sees(at(0.0), EAST, at(-300.0).with_y(600.0)));
    assert!(!sees(at(0.0), WEST, at(100.0)));
    assert!(!sees(at(0.0), EAST, at(SCREEN + 200.0)));
}

#[test]
fn an_empty_item_spot_in_view_says_so() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(0.0), -16384);
    let told = &game.tick()[0];
    let items: Vec<_> = all!(Item in told).iter().map(|item| item.class.to_string()).collect();
    assert_eq!(items, ["XPickups.HealthPack", "XPickups.MiniHealthPack"]);
    let spots: Vec<_> =
        all!(NavPoint in told).iter().filter_map(|point| point.item_spawned).collect();
    assert_eq!(spots, [true, true, false, false, false]);
}

#[test]
fn shots_are_heard_through_walls_once_a_second() {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.place(0, at(SCREEN + 200.0), EAST);
    game.place(1, at(SCREEN - 800.0), WEST);
    game.send(1, "SHOOT");
    let noises = all!(HeardNoise in game.run(3.0)[0]);
    assert_eq!(noises.len(), 3);
    assert_eq!(
        (&noises[0].source, noises[0].rotation.yaw, noises[0].distance.round()),
        (&game.id(1), WEST, 1000.0)
    );
}

#[test]
fn running_is_heard_and_walking_is_not() {
    for (walk, heard) in [(false, true), (true, false)] {
        let mut game = Scenario::duel(300.0);
        game.send(1, &format!("SETWALK {{Walk {walk}}}"));
        game.walk(1, at(-1000.0).with_y(400.0));
        assert_eq!(!all!(HeardNoise in game.run(2.0)[0]).is_empty(), heard);
    }
}

#[test]
fn damage_names_only_an_attacker_in_view() {
    for (yaw, known) in [(WEST, true), (EAST, false)] {
        let mut game = Scenario::duel(200.0);
        game.place(1, at(-800.0), yaw);
        game.shoot(0, 1, false);
        assert_eq!(all!(Damaged in game.tick()[1])[0].instigator.is_some(), known);
    }
}

#[test]
fn rays_turn_with_the_body() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(SCREEN - 180.0), EAST);
    game.send(0, "CONF {AutoTrace True}");
    let hits = |game: &mut Scenario| {
        all!(Ray in game.tick()[0]).iter().map(|ray| ray.hit).collect::<Vec<_>>()
    };
    assert_eq!(hits(&mut game), [true, false, false]);
    game.send(0, "REMOVERAY {Id All}");
    game.send(0, "ADDRAY {Id right} {Direction 0,1,0} {Length 300}");
    assert_eq!(hits(&mut game), [false]);
    game.place(0, at(SCREEN - 180.0), -16384);
    assert_eq!(hits(&mut game), [true]);
    assert_eq!(all!(Ray in game.told[0])[0].hit_normal, Vec3::NEG_X);
}

#[test]
fn a_bots_trace_finds_no_player_behind_a_wall() {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.place(0, at(0.0), EAST);
    game.place(1, at(SCREEN + 200.0), EAST);
    let trace = "TRACE {Id t} {From 1600,0,44} {To 2000,0,44} {TraceActors True}";
    assert_eq!(all!(Traced in game.control(trace))[0].hit_id, game.id(1));
    game.send(0, trace);
    game.send(0, "CHECKREACH {Id r} {Target Hall.Bot1}");
    game.send(0, "FTRACE {Id f} {To 2000,0,44}");
    let told = &game.tick()[0];
    assert!(!all!(Traced in told)[0].blocked);
    assert_eq!(all!(Reachable in told)[0].to, None);
    assert!(all!(FastTraced in told)[0].blocked);
}

#[test]
fn a_path_from_the_server_leads_around_the_screen() {
    let mut game = Scenario::of(Mode::Dm, 1);
    let goal = at(SCREEN + 200.0);
    game.place(0, at(SCREEN - 200.0), EAST);
    game.send(0, &format!("CHECKREACH {{Id r}} {{Location {}}}", text(goal)));
    game.send(0, &format!("GETPATH {{Id p}} {{Location {}}}", text(goal)));
    let told = game.tick()[0].clone();
    assert!(!all!(Reachable in told)[0].reachable);
    for step in all!(PathPoint in told).iter().map(|point| point.location).chain([goal]) {
        game.walk(0, step);
        game.run(3.0);
    }
    assert!(game.player(0).location.distance(goal) < 30.0);
}

#[test]
fn a_long_ray_is_cut_and_a_far_location_is_drawn_in() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.send(0, "CONF {AutoTrace True}");
    game.send(0, "REMOVERAY {Id All}");
    game.send(0, "ADDRAY {Id long} {Direction 1,0,0} {Length 500000}");
    game.send(0, "FTRACE {Id far} {To 5000000,0,0}");
    let told = &game.tick()[0];
    let ray = &all!(Ray in told)[0];
    assert_eq!(ray.from.distance(ray.to).round(), 100_000.0);
    assert_eq!(all!(FastTraced in told)[0].to.round(), Vec3::X * 1e6);
}

#[test]
fn a_long_path_is_cut_after_16_points() {
    let level = Arc::new(Level::shipped("DM-Citadel").unwrap());
    let mut game = Scenario::empty(Rules::default());
    game.arena = Arena::new(level.clone(), Rules::default()).unwrap();
    game.join(Seat::default(), "INIT");
    game.tick();
    let lengths = level.nav_points().iter().map(|node| {
        game.send(0, &format!("GETPATH {{Id p}} {{Target {}}}", node.point.id));
        all!(PathPoint in game.tick()[0]).len()
    });
    assert_eq!(lengths.max(), Some(16));
}
