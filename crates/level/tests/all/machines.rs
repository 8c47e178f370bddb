use glam::Vec3;

use crate::scenario::*;

fn lift_room(underside: i32) -> Room {
    let lift = block([256, -64, underside], [384, 64, 256]);
    Room::new().across([384, 1024], [0, 256]).entity("func_plat", &[("height", "248")], &lift)
}

#[test]
fn a_lift_carries_its_rider_to_the_ledge_and_returns() {
    let level = lift_room(0).level();
    let mut player = Player::on(&level);
    player.body.move_to(spot(320.0, 8.0), None);
    player.run_for(2.0);
    player.assert_at(spot(320.0, 256.0));
    assert_eq!(player.body.riding(), Some(0));
    player.go_to(spot(600.0, 256.0));
    player.assert_at(spot(600.0, 256.0));
    assert_eq!((player.movers.offset(0), player.movers.is_moving(0)), (Vec3::ZERO, false));
}

#[test]
fn a_rider_who_jumps_stays_above_the_lift() {
    let level = lift_room(240).level();
    let mut player = Player::at(&level, spot(320.0, 8.0));
    for _ in 0..200 {
        player.body.jump(false, None, None);
        player.tick();
        assert!(player.body.location.z >= 8.0 + 44.0 + player.movers.offset(0).z);
    }
}

#[test]
fn a_lift_turns_back_rather_than_crush_someone() {
    let level = lift_room(240).level();
    let mut rider = Player::at(&level, spot(320.0, 8.0));
    rider.run_for(1.2);
    let mut below = Player { movers: rider.movers, ..Player::at(&level, spot(320.0, 0.0)) };
    for _ in 0..200 {
        below.tick();
        assert!(below.movers.offset(0).z > 64.0);
    }
    below.go_to(spot(0.0, 0.0));
    below.assert_at(spot(0.0, 0.0));
}

#[test]
fn a_door_blocks_sight_until_someone_comes_and_closes_behind_them() {
    let door = block([384, -256, 0], [400, 256, 160]);
    let level = Room::new()
        .across([384, 400], [160, 2048])
        .entity("func_door", &[("angle", "-1")], &door)
        .level();
    let mut player = Player::on(&level);
    let (near, far) = (spot(0.0, 0.0), spot(900.0, 0.0));
    assert_eq!(level.trace(&player.movers, near, far).unwrap().mover, Some(0));
    assert!(player.go_to(spot(392.0, 0.0)).iter().all(|step| step.wall.is_none()));
    assert!(level.is_clear(&player.movers, near, far));
    player.go_to(far);
    assert!(!level.is_clear(&player.movers, near, far));
}

#[test]
fn a_pad_throws_a_player_through_its_target_even_if_he_keeps_steering_at_the_pad() {
    let level = Room::new()
        .across([512, 1024], [0, 256])
        .entity("trigger_push", &[("target", "top")], &block([128, -48, 0], [224, 48, 8]))
        .point("target_position", [480, 0, 420], &[("targetname", "top")])
        .level();
    let mut player = Player::on(&level);
    let mut nearest = f32::MAX;
    while {
        player.body.move_to(spot(176.0, 0.0), None);
        nearest = nearest.min(player.body.location.distance(Vec3::new(480.0, 0.0, 420.0)));
        player.tick().landed.is_none()
    } {}
    assert!(nearest < 12.0, "{nearest}");
    assert!((player.body.location.z - 256.0 - STANDING).abs() < 0.1);
}

#[test]
fn a_teleporter_sets_place_and_yaw() {
    let level = Room::new()
        .entity("trigger_teleport", &[("target", "far")], &block([128, -48, 0], [224, 48, 128]))
        .point(
            "info_teleport_destination",
            [900, 100, 0],
            &[("targetname", "FAR"), ("angle", "90")],
        )
        .level();
    let mut player = Player::on(&level);
    // The editor's 90 degrees point to its +y, which is the game's -y.
    assert_eq!(player.go_to(spot(176.0, 0.0)).iter().find_map(|step| step.teleported), Some(49152));
    player.assert_at(spot(900.0, 0.0).with_y(100.0));
}

#[test]
fn lava_burns_and_no_link_crosses_it() {
    let level = Room::new()
        .with(textured([128, -256, 0], [896, 256, 8], "*lava1"))
        .point("item_health", [960, 0, 0], &[])
        .level();
    assert_eq!(Player::on(&level).go_to(spot(400.0, 0.0)).pop().unwrap().burn, 60.0);
    assert!(level.is_harmful(spot(400.0, 0.0)) && !level.is_harmful(spot(0.0, 0.0)));
    assert!(level.warnings()[0].message.contains("item cannot be reached"));
}
