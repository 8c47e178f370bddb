//! What GameBots commands do to a body in Quake, and what the bot is told.

use gamebots::{Id, Message, Rotation, Vec3, commands};
use world::{Rules, Seat, World};

use crate::table::{Table, stock};

#[test]
#[ignore = "needs openarena-server"]
fn a_bot_enters_as_on_a_gamebots_server() {
    let table = Table::new(
        "aggressor",
        Rules::default(),
        &[Seat { handicap: 70, ..Seat::named("ours") }, stock("sarge", 3)],
    );
    let lines: Vec<String> = table.messages().iter().map(Message::to_string).collect();
    let names: Vec<&str> =
        lines.iter().map(|line| line.split(' ').next().unwrap()).take(9).collect();
    assert_eq!(names, ["CONFCH", "INITED", "JOIN", "SPW", "AIN", "IPK", "AIN", "IPK", "CWP"]);
    assert!(lines[1].contains("{HealthStart 95} {HealthFull 70} {HealthMax 140}"), "{}", lines[1]);
    assert_eq!(
        (table.player(0).health, table.player(0).weapon.as_str()),
        (95, "XWeapons.AssaultRifle")
    );
    assert_eq!(table.player(1).health, 115, "skill 3 has the game's own handicap of 90");
}

#[test]
#[ignore = "needs openarena-server"]
fn goto_fetches_a_weapon_that_can_then_be_fired() {
    let mut table = Table::alone("aggressor");
    let (item, location) = table.item_of_class("XWeapons.RocketLauncherPickup");
    table.send(0, commands::Goto { id: 7, location, ..Default::default() });
    let picked = table.await_message(400, |message| match message {
        Message::PickedUp(picked) if picked.id == item => Some(picked.clone()),
        _ => None,
    });
    let picked = picked.expect("the launcher is fetched");
    assert_eq!(picked.amount, 10);
    assert!(
        table
            .await_message(10, |message| matches!(message, Message::Arrived(end) if end.id == 7)
                .then_some(()))
            .is_some()
    );

    table.send(0, commands::ChangeWeapon { id: picked.inventory_id, ..Default::default() });
    table.run(12);
    assert_eq!(table.player(0).weapon, "XWeapons.RocketLauncher");
    let rockets = table.player(0).ammo;
    table.send(0, commands::Shoot::default());
    table.run(1);
    assert_eq!(table.player(0).ammo, rockets - 1);
}

/// Whether seat 0, sent to an item of this class, takes it before the trip fails.
fn fetches(table: &mut Table, class: &str) -> bool {
    let (item, location) = table.item_of_class(class);
    table.send(0, commands::Goto { location, ..Default::default() });
    let outcome = table.await_message(1200, |message| match message {
        Message::PickedUp(picked) if picked.id == item => Some(true),
        Message::NotArrived(_) => Some(false),
        _ => None,
    });
    outcome == Some(true)
}

#[test]
#[ignore = "needs openarena-server"]
fn goto_reaches_items_that_lie_apart_from_the_routers_goals() {
    let mut table = Table::alone("oa_rpg3dm2");
    assert!(fetches(&mut table, "XPickups.ShieldPack"));
}

#[test]
#[ignore = "needs openarena-server"]
fn goto_dives_for_an_item_under_water() {
    assert!(fetches(&mut Table::alone("oa_rpg3dm2"), "XPickups.SuperShieldPack"));
}

#[test]
#[ignore = "needs openarena-server"]
fn goto_presses_the_button_of_a_door_in_its_way() {
    assert!(fetches(&mut Table::alone("oa_dm2"), "XPickups.SuperHealthPack"));
}

#[test]
#[ignore = "needs openarena-server"]
fn a_goto_to_nowhere_is_reported() {
    let mut table = Table::alone("aggressor");
    for location in [Vec3::splat(1e30), Vec3::NAN] {
        table.send(0, commands::Goto { id: 3, location, ..Default::default() });
        assert!(
            table
                .await_message(200, |message| matches!(
                    message,
                    Message::NotArrived(_) | Message::Arrived(_)
                )
                .then_some(()))
                .is_some()
        );
    }
}

#[test]
#[ignore = "needs openarena-server"]
fn turning_and_running_follow_unreals_axes_and_speed() {
    let mut table = Table::alone("q3dm6ish");
    table.run(20);
    let start = table.player(0).rotation;
    table.send(0, commands::MoveAhead::default());
    table.run(7);
    let velocity = table.player(0).velocity;
    assert!(velocity.distance(start.direction() * 440.0) < 15.0, "{velocity} for {start:?}");

    table.send(0, commands::Stop::default());
    table.send(
        0,
        commands::TurnTo {
            rotation: Some(Rotation { pitch: 4096, yaw: 16384, roll: 0 }),
            ..Default::default()
        },
    );
    table.run(15);
    assert!(table.player(0).rotation.direction().distance(Vec3::new(0.0, 0.924, 0.383)) < 0.01);
    assert_eq!(table.player(0).velocity, Vec3::ZERO);
    table.send(0, commands::Jump::default());
    table.run(2);
    assert!(table.player(0).velocity.z > 200.0);
}

#[test]
#[ignore = "needs openarena-server"]
fn questions_about_the_level_are_answered() {
    let mut table = Table::alone("aggressor");
    table.run(20);
    let here = table.player(0).location;
    let (item, _) = table.item_of_class("XPickups.SuperHealthPack");
    table.send(
        0,
        commands::Trace { id: Id::new("floor"), to: here - Vec3::Z * 500.0, ..Default::default() },
    );
    table.send(
        0,
        commands::GetPath { id: Id::new("way"), target: Some(item), ..Default::default() },
    );
    table.send(0, commands::Configure { auto_trace: Some(true), ..Default::default() });
    table.tick();
    let count = |wanted: fn(&Message) -> bool| {
        table.messages().iter().filter(|message| wanted(message)).count()
    };
    assert!(count(|message| matches!(message, Message::PathPoint(_))) >= 2);
    assert_eq!(count(|message| matches!(message, Message::Ray(_))), 3);
    let floor = table
        .messages()
        .iter()
        .find_map(|message| if let Message::Traced(hit) = message { Some(hit) } else { None })
        .unwrap();
    assert!(
        floor.blocked
            && floor.hit_normal.z > 0.99
            && (here.z - floor.hit_location.z - 33.0).abs() < 1.0,
        "{floor:?}"
    );
}

#[test]
#[ignore = "needs openarena-server"]
fn respawn_kills_and_brings_back() {
    let mut table = Table::alone("aggressor");
    table.run(20);
    table.send(0, commands::Respawn::default());
    assert!(
        table
            .await_message(2, |message| matches!(message, Message::Died(_)).then_some(()))
            .is_some()
    );
    assert!(
        table
            .await_message(45, |message| matches!(message, Message::Spawned(_)).then_some(()))
            .is_some()
    );
    let standing = table.world.standings().remove(0).unwrap();
    assert_eq!((standing.deaths, standing.suicides, standing.kills), (1, 1, 0));
}

#[test]
#[ignore = "needs openarena-server"]
fn the_stock_ai_can_be_given_the_fight() {
    let mut table =
        Table::new("oa_dm4", Rules::default(), &[Seat::named("ours"), stock("sarge", 2)]);
    for _ in 0..2400 {
        table.keep_touring();
        let fighting = table.messages().iter().any(|message| matches!(message, Message::Player(_)));
        table.send(0, commands::Fight { footwork: fighting, ..Default::default() });
        if !fighting {
            table.send(
                0,
                commands::Goto { location: table.player(1).location, ..Default::default() },
            );
        }
        table.tick();
    }
    assert!(table.player(0).score > table.player(1).score + 2, "{:?}", table.world.standings());
}

#[test]
#[ignore = "needs openarena-server"]
fn rays_past_32_are_ignored() {
    let mut table = Table::alone("aggressor");
    table.send(0, commands::Configure { auto_trace: Some(true), ..Default::default() });
    for ray in 0..40 {
        table.send(0, commands::AddRay { id: format!("r{ray}").into(), ..Default::default() });
    }
    table.run(2);
    let rays = table.messages().iter().filter(|message| matches!(message, Message::Ray(_)));
    assert_eq!(rays.count(), 32);
}
