use glam::{Vec2, Vec3};
use level::{Body, Ledge, Movers};

use crate::scenario::*;

#[test]
fn a_move_runs_at_440_through_both_points_and_stops() {
    let level = Room::new().level();
    let mut player = Player::on(&level);
    let second = spot(600.0, 0.0).with_y(200.0);
    player.body.move_to(spot(600.0, 0.0), Some(second));
    player.run_for(1.0);
    assert!(player.body.velocity.abs_diff_eq(Vec3::X * 440.0, 0.01));
    player.run_for(1.2);
    player.assert_at(second);
    assert_eq!((player.body.velocity, player.body.has_order()), (Vec3::ZERO, false));
}

#[test]
fn a_continuous_move_ends_at_a_wall_or_a_stop() {
    let level = Room::new().level();
    let mut player = Player::on(&level);
    player.body.run_ahead();
    player.run_for(1.0);
    player.body.stop();
    let stopped = player.body.location;
    player.run_for(1.0);
    player.assert_at(stopped);
    player.body.run_ahead();
    assert_eq!(player.run_for(3.0).pop().unwrap().wall, Some(Vec3::NEG_X));
    player.assert_at(spot(999.0, 0.0));
}

#[test]
fn jumps_rise_as_in_ut2004() {
    let level = Room::new().level();
    for (double, delay, force, rise) in [
        (false, None, None, 61.0),
        (false, None, Some(9999.0), 61.0),
        (false, None, Some(170.0), 15.0),
        (true, Some(0.35), None, 152.0),
        (true, Some(0.35), Some(300.0), 47.0),
    ] {
        let mut player = Player::on(&level);
        assert!(player.body.jump(double, delay, force));
        assert!(!player.body.jump(false, None, None), "a jump in the air is ignored");
        let (top, _) = player.flight();
        assert!((top - rise).abs() < 1.0, "{double} {force:?} rose {top}");
    }
}

#[test]
fn a_dodge_covers_its_distance_once_a_second() {
    let level = Room::new().level();
    let mut player = Player::on(&level);
    let dodge = |player: &mut Player, double| {
        player.body.dodge(&level, &player.movers, Vec2::X, double, false)
    };
    assert!(dodge(&mut player, false));
    player.flight();
    assert!((player.body.location.x - 292.0).abs() < 5.0, "{}", player.body.location);
    assert!(!dodge(&mut player, false));
    player.run_for(0.6);
    assert!(dodge(&mut player, true));
    assert!(player.flight().1 > 0.8);
}

#[test]
fn a_wall_dodge_needs_a_wall_behind() {
    let level = Room::new().level();
    for (x, works) in [(-480.0, true), (-400.0, false)] {
        let mut player = Player::at(&level, spot(x, 0.0));
        player.body.jump(false, None, None);
        player.run_for(0.2);
        assert_eq!(player.body.dodge(&level, &player.movers, Vec2::X, false, true), works);
    }
}

#[test]
fn a_step_of_35_is_climbed_and_one_of_36_is_not() {
    for (height, end) in [(35, spot(400.0, 35.0)), (36, spot(103.0, 0.0))] {
        let level = Room::new().across([128, 1024], [0, height]).level();
        let mut player = Player::on(&level);
        player.go_to(spot(400.0, 35.0));
        player.assert_at(end);
    }
}

#[test]
fn a_slope_of_45_degrees_is_walked_both_ways_and_a_steeper_one_is_not() {
    let level = Room::new().with(ramp(256)).across([384, 1024], [0, 256]).level();
    let mut player = Player::on(&level);
    player.go_to(spot(600.0, 256.0));
    player.assert_at(spot(600.0, 256.0));
    assert!(player.go_to(spot(0.0, 0.0)).iter().all(|step| step.ledge.is_none()));
    player.assert_at(spot(0.0, 0.0));

    let level = Room::new().with(ramp(320)).level();
    let mut player = Player::on(&level);
    player.go_to(spot(380.0, 320.0));
    assert!(player.body.location.x < 128.0);
}

#[test]
fn a_runner_falls_off_a_ledge_where_a_walker_stops() {
    let level = Room::new().across([256, 1024], [0, 128]).level();
    for (walking, ledge, height) in [(false, Ledge::Fell, 0.0), (true, Ledge::Stopped, 128.0)] {
        let mut player = Player::at(&level, spot(400.0, 128.0));
        player.body.set_walking(walking);
        assert_eq!(player.go_to(spot(0.0, 0.0)).iter().find_map(|step| step.ledge), Some(ledge));
        assert!((player.body.location.z - STANDING - height).abs() < 0.01);
    }
}

#[test]
fn a_croucher_gets_under_a_beam_and_stands_up_only_beyond_it() {
    let level = Room::new().across([128, 256], [64, 512]).level();
    let mut player = Player::on(&level);
    player.go_to(spot(200.0, 0.0));
    player.assert_at(spot(103.0, 0.0));
    player.body.set_crouching(true);
    player.go_to(spot(200.0, 0.0));
    player.body.set_crouching(false);
    player.run_for(0.5);
    assert!(player.body.is_crouched());
    player.go_to(spot(400.0, 0.0));
    player.assert_at(spot(400.0, 0.0));
}

#[test]
fn only_a_long_fall_hurts() {
    let level = Room::new().level();
    // From 1500 the speed is 1688, which is 40% above the safe 1200.
    for (height, damage) in [(750.0, 0), (1500.0, 40)] {
        let steps = Player::at(&level, spot(0.0, height)).run_for(3.0);
        assert_eq!(steps.iter().find_map(|step| step.landed).unwrap().damage, damage);
    }
}

#[test]
fn a_blow_lifts_a_player_and_absurd_values_do_no_harm() {
    let level = Room::new().level();
    let mut player = Player::on(&level);
    player.body.knock(Vec3::X * 500.0);
    assert_eq!(player.body.velocity, Vec3::new(500.0, 0.0, 200.0));
    for value in [f32::NAN, f32::INFINITY, f32::MAX, -1e20] {
        player.body.knock(Vec3::splat(value));
        player.body.move_to(Vec3::splat(value), Some(Vec3::splat(-value)));
        player.body.jump(true, Some(value), Some(value));
        player.body.dodge(&level, &player.movers, Vec2::splat(value), true, false);
        player.run_for(3.0);
        assert!(level.fits(&player.movers, player.body.location), "{value}");
        assert!(
            !level.can_run(Vec3::splat(value), spot(0.0, 0.0))
                && !level.can_run(spot(0.0, 0.0), Vec3::splat(value))
        );
    }
}

#[test]
fn players_who_meet_head_on_pass_without_overlapping() {
    let level = Room::new().level();
    let mut movers = Movers::new(&level);
    let ends = [spot(0.0, 0.0), spot(600.0, 0.0)];
    let mut bodies = ends.map(Body::standing_at);
    bodies[0].move_to(ends[1], None);
    bodies[1].move_to(ends[0], None);
    let mut bumps = 0;
    for turn in 0..80 {
        let others = [bodies[0].cylinder(), bodies[1].cylinder()];
        bumps += bodies[turn % 2].step(&level, &mut movers, Vec2::X, &others).bumped.iter().count();
        assert!(bodies[0].location.distance(bodies[1].location) > 49.8);
    }
    assert!(bumps > 0);
    assert!(
        bodies[0].location.distance(ends[1]) < 2.0 && bodies[1].location.distance(ends[0]) < 2.0
    );
}

#[test]
fn a_clip_brush_stops_players_but_not_sight() {
    let level = Room::new().with(textured([128, -256, 0], [160, 256, 2048], "common/clip")).level();
    let (here, there) = (spot(0.0, 0.0), spot(400.0, 0.0));
    assert!(level.is_clear(&Movers::new(&level), here, there));
    assert!(!level.can_run(here, there));
    assert!(level.can_run(here, spot(-400.0, 0.0)));
}
