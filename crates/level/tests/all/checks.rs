use gamebots::Reach;

use crate::scenario::*;

#[test]
fn a_slit_one_unit_wide_is_a_leak_and_the_message_says_where() {
    let mut room = Room::new();
    room.brushes[5] = block([-512, 256, 0], [700, 288, 2048]);
    let room = room.with(block([701, 256, 0], [1024, 288, 2048]));
    let error = room.error();
    assert!(error.message.starts_with("the map leaks"), "{}", error.message);
    assert!(error.message.contains("near (70"), "{}", error.message);
    assert_eq!(error.location().unwrap().text(), "\"info_player_deathmatch\"");
}

#[test]
fn any_missing_side_and_an_entity_outside_are_leaks() {
    for side in 0..6 {
        let mut room = Room::new();
        room.brushes.remove(side);
        assert!(room.error().message.starts_with("the map leaks"));
    }
    let error = Room::new().point("item_health", [5000, 0, 0], &[]).error();
    assert_eq!(error.location().unwrap().text(), "\"item_health\"");
}

#[test]
fn an_item_is_reached_by_the_least_jump_that_does_it() {
    for (height, needed) in [(32, None), (48, Some(340.0)), (128, Some(755.0))] {
        let level = Room::new()
            .across([512, 1024], [0, height])
            .point("item_shield", [900, 0, height], &[])
            .level();
        assert_eq!(level.warnings().len(), 0);
        let mut jumps = level
            .nav_points()
            .iter()
            .flat_map(|node| &node.links)
            .filter(|link| link.flags.contains(Reach::JUMP));
        assert_eq!(jumps.next().map(|link| link.needed_jump.unwrap().z), needed);
    }
}

#[test]
fn an_item_too_high_or_in_a_wall_is_reported_at_its_line() {
    for height in [160, 80] {
        let level = Room::new()
            .across([512, 1024], [0, 160])
            .point("item_shield", [900, 0, height], &[])
            .level();
        let [warning] = level.warnings() else { panic!("{:?}", level.warnings()) };
        assert!(warning.message.starts_with("this item cannot be reached"));
        assert_eq!(warning.location().unwrap().text(), "\"item_shield\"");
    }
}

#[test]
fn a_gap_over_lava_is_jumped_both_ways() {
    let room = Room::new().with(textured([256, -256, 0], [480, 256, 8], "lava")).point(
        "item_shield",
        [900, 0, 0],
        &[],
    );
    assert_eq!(room.warnings(), [""; 0]);
}

#[test]
fn a_narrow_passage_off_the_grid_is_found() {
    for offset in [0, 8, 16, 23] {
        let room = Room::new()
            .with(block([200, -256, 0], [500, offset, 2048]))
            .with(block([200, offset + 64, 0], [500, 256, 2048]))
            .point("item_shield", [900, -200, 0], &[]);
        assert_eq!(room.warnings(), [""; 0], "at {offset}");
    }
}

#[test]
fn a_pit_is_a_trap_until_it_has_a_way_out_and_no_link_leads_in() {
    let mut room = Room::new();
    room.brushes[0] = block([-512, -256, -256], [768, 256, 0]);
    let room = room
        .with(block([768, -256, -288], [1024, 256, -256]))
        .with(block([1024, -256, -256], [1056, 256, 0]))
        .with(block([768, -288, -256], [1024, -256, 0]))
        .with(block([768, 256, -256], [1024, 288, 0]));
    let [warning] = &room.warnings()[..] else { panic!("{:?}", room.warnings()) };
    assert!(warning.ends_with("has no way out"), "{warning}");
    assert!(room.level().nav_points().iter().all(|node| node.point.location.unwrap().z > 0.0));
    let room = room.entity("func_plat", &[], &block([768, -64, -256], [896, 64, 0]));
    assert_eq!(room.warnings(), [""; 0]);
}

#[test]
fn a_start_that_is_walled_in_is_reported() {
    let room = Room::new().across([768, 800], [0, 2048]).point(
        "info_player_deathmatch",
        [900, 0, 24],
        &[],
    );
    assert_eq!(room.warnings(), ["a player who starts here has no way out to the rest of the map"]);
}

#[test]
fn a_teleporter_deep_in_a_narrow_niche_is_reached() {
    let room = Room::new()
        .with(block([600, -256, 0], [1024, 150, 2048]))
        .with(block([600, 230, 0], [1024, 256, 2048]))
        .entity("trigger_teleport", &[("target", "exit")], &block([620, 150, 0], [1024, 230, 128]))
        .point("info_teleport_destination", [-400, 0, 0], &[("targetname", "exit")]);
    assert_eq!(room.warnings(), [""; 0]);
}
