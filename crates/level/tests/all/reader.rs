use level::limits::*;
use level::{Level, ShippedMap};

use crate::scenario::*;

#[test]
fn every_way_of_saving_a_map_gives_the_same_level() {
    let plain = Room::new().with(ramp(128)).point("item_health", [600, 100, 0], &[]).text();
    let expected = load(&plain).unwrap().graph_text();
    for variant in [
        plain.replace(" 0 0 0 1 1\n", " [ 1 0 0 0.5 ] [ 0 -1 0 0 ] 0 0.25 0.25\n"),
        plain.replace(" 0 0 0 1 1\n", " 0 0 0 1 1 134217728 0 0\n"),
        plain.replace("stone", "\"old stone/dlažba\""),
        plain.replace("stone", "{fence"),
        plain.replace("( ", "(").replace(" )", ")").replace("128", "1.28e2"),
        plain.replace(
            "\"worldspawn\"",
            "\"worldspawn\"\n\"wad\" \"C:\\wads\\\"\n\"message\" \"a \\\"b\\\" // c\"",
        ),
        plain.replace('\n', " // č\r\n\r\n"),
        format!("\u{feff}{}", plain.to_uppercase().replace(' ', "\t")),
    ] {
        assert_eq!(
            load(&variant).unwrap_or_else(|error| panic!("{}", error.render())).graph_text(),
            expected
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let plain = Room::new().text();
    for (old, new, line, cause) in [
        ("( -512 1 0 )", "( -512 x 0 )", 4, "expected a number, found `x`"),
        ("( -512 1 0 )", "( -512 nan 0 )", 4, "expected a number, found `nan`"),
        ("( -512 1 0 )", "( -512 1 )", 4, "expected a number, found `)`"),
        ("( -512 1 0 )", "( -512 0 0 )", 4, "on one line"),
        ("( -512 0 0 ) ( -512 1 0 ) ( -512 0 1 ) stone 0 0 0 1 1\n", "", 3, "open on one side"),
        (
            "( -512 0 0 ) ( -512 1 0 ) ( -512 0 1 )",
            "( 2000 0 0 ) ( 2000 1 0 ) ( 2000 0 1 )",
            3,
            "no volume",
        ),
        ("( -512 0 0 )", "patchDef2", 4, "curved patches"),
        ("\"worldspawn\"", "\"worldspawn", 2, "no closing quote"),
        ("\"classname\" \"worldspawn\"", "", 1, "no `classname`"),
        ("0 0 24", "0,0,24", 54, "three numbers"),
        ("0 0 24\"\n}", "0 0 24\"\n", 52, "ends before this entity is closed"),
        ("0 0 24", "0 0 -16", 53, "no player can stand here"),
        ("info_player_deathmatch", "light", 1, "no place for a player to start"),
        ("info_player_deathmatch", "func_plat", 53, "needs at least one brush"),
    ] {
        let error = load(&plain.replacen(old, new, 1)).unwrap_err();
        assert!(error.message.contains(cause), "{}", error.render());
        assert_eq!(error.location().unwrap().line(), line, "{}", error.render());
    }
}

#[test]
fn a_misspelt_class_or_target_gets_a_suggestion() {
    let level = Room::new().point("weapon_flackcannon", [200, 0, 0], &[]).level();
    assert!(level.warnings()[0].hint.as_ref().unwrap().contains("weapon_flakcannon"));
    let room = Room::new().entity(
        "trigger_teleport",
        &[("target", "tower")],
        &block([128, 0, 0], [192, 64, 64]),
    );
    assert!(
        room.point("info_null", [0, 0, 24], &[("targetname", "towers")])
            .error()
            .hint
            .unwrap()
            .contains("towers")
    );
}

#[test]
fn a_map_cut_off_anywhere_is_an_error_and_no_panic() {
    let text = Room::new().text();
    assert!((0..text.len() - 1).all(|end| load(&text[..end]).is_err()));
}

#[test]
fn every_class_in_the_editors_definitions_is_known() {
    let lines = include_str!("../../maps/fraglog.fgd")
        .lines()
        .filter(|line| line.starts_with("@Point") || line.starts_with("@Solid"));
    let classes: Vec<_> =
        lines.filter_map(|line| line.split("= ").nth(1)?.split(' ').next()).collect();
    let keys = [("target", "top"), ("origin", "900 0 24")];
    let room = Room::new().point("info_null", [600, 0, 200], &[("targetname", "top")]);
    let level = classes
        .iter()
        .fold(room, |room, class| room.entity(class, &keys, &block([-512, 0, 0], [-480, 32, 32])))
        .level();
    assert_eq!(level.items().len(), 25);
    assert!(level.warnings().iter().all(|warning| !warning.message.contains("unknown")));
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let refuses = |room: Room, limit: usize| {
        let message = room.error().message;
        assert!(message.contains(&limit.to_string()), "{message}");
    };
    let cube = block([500, 0, 0], [532, 32, 32]);
    refuses(Room::new().with(cube.repeat(MAX_FACES / 6)), MAX_FACES);
    refuses(
        (0..MAX_ENTITIES).fold(Room::new(), |room, _| room.entity("light", &[], "")),
        MAX_ENTITIES,
    );
    refuses(
        (0..=MAX_MOVERS).fold(Room::new(), |room, _| room.entity("func_door", &[], &cube)),
        MAX_MOVERS,
    );
    refuses(Room::new().with(block([0, 0, 0], [40_000, 32, 32])), MAX_COORDINATE as usize);
    let faces: String = (0..MAX_BRUSH_FACES)
        .map(|n| format!("( 600 0 0 ) ( 600 0 1 ) ( 601 {n} 0 ) stone 0 0 0 1 1\n"))
        .collect();
    refuses(Room::new().with(cube.replace('}', &(faces + "}"))), MAX_BRUSH_FACES);
    let bars = (0..200).flat_map(|n| {
        let (a, b) = (n * 2, n * 2 + 1);
        [
            block([a, 0, 100], [b, 400, 500]),
            block([0, a, 100], [400, b, 500]),
            block([0, 0, a + 100], [400, 400, b + 100]),
        ]
    });
    refuses(bars.fold(Room::new(), Room::with), MAX_CELLS);
    let mut plain = Room::new();
    let reach = 12_000;
    plain.brushes = [-32, 256].map(|z| block([-reach, -reach, z], [reach, reach, z + 32])).into();
    for at in [-reach - 32, reach] {
        plain.brushes.extend([
            block([at, -reach, 0], [at + 32, reach, 256]),
            block([-reach, at, 0], [reach, at + 32, 256]),
        ]);
    }
    refuses(plain, MAX_FLOOR_SQUARES);
}

#[test]
fn jump_pads_and_teleporters_have_a_limit_each() {
    let cube = block([500, 0, 0], [532, 32, 32]);
    for (class, what) in [("trigger_push", "jump pads"), ("trigger_teleport", "teleporters")] {
        let room = Room::new().point("info_null", [600, 0, 200], &[("targetname", "top")]);
        let room = (0..257).fold(room, |room, _| room.entity(class, &[("target", "top")], &cube));
        assert_eq!(room.error().message, format!("a map may have at most 256 {what}"));
    }
}

#[test]
fn maps_are_opened_by_name_in_any_case() {
    assert_eq!(ShippedMap::named("cistern").unwrap().name, "DM-Cistern");
    assert_eq!(Level::open("dm-foundry").unwrap().name(), "DM-Foundry");
    assert!(Level::open("nowhere").unwrap_err().hint.unwrap().contains("DM-Citadel"));
    assert!(Level::open("nowhere.map").unwrap_err().message.starts_with("cannot read"));
}
