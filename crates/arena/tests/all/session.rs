use std::sync::Arc;

use arena::Arena;
use level::Level;
use world::{Driver, MAX_SEATS, Mode, Rules, Seat, World};

use crate::scenario::*;

#[test]
fn a_bot_enters_in_the_order_that_pogamut_needs() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.join(Seat::default(), "CONF {Name early}");
    game.send(0, "MESSAGE {Text hello} {Global True}");
    assert!(game.tick()[1].is_empty());

    game.send(1, "INIT {Name ada}");
    game.tick();
    assert!(
        game.names(1).starts_with("CONFCH INITED JOIN SPW AIN IPK AIN IPK CWP BEG PLS PLS SLF"),
        "{}",
        game.names(1)
    );
    assert!(game.names(1).ends_with("END UPD"));
    assert_eq!(all!(Joined in game.told[0])[0].name, "ada");
    let weapon = &all!(InventoryAdded in game.told[1])[0].id;
    assert_eq!(*weapon, all!(PickedUp in game.told[1])[0].inventory_id);
    assert_eq!(*weapon, all!(WeaponChanged in game.told[1])[0].id);
    assert_eq!(*weapon, all!(Myself in game.told[1])[0].weapon);
}

#[test]
fn batches_come_at_the_vision_time_with_updates_between() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.send(0, "CONF {VisionTime 0.25}");
    let told = &game.run(2.5)[0];
    assert_eq!(
        (all!(Begin in told).len(), all!(Update in told).len(), all!(PlayerScore in told).len()),
        (10, 50, 2)
    );
    game.send(0, "CONF {SynchronousOff True}");
    game.run(1.0);
    assert_eq!(game.names(0), "CONFCH");
}

#[test]
fn a_manual_spawner_is_silent_until_it_asks() {
    let mut game = Scenario::empty(Rules::default());
    game.join(Seat::default(), "INIT {ManualSpawn True}");
    game.run(1.0);
    assert_eq!(game.names(0), "CONFCH INITED");
    game.send(0, "RESPAWN");
    assert_eq!(all!(Spawned in game.tick()[0]).len(), 1);
    assert_eq!(game.standing(0).deaths, 0);
}

#[test]
fn a_freed_seat_goes_to_a_player_with_a_new_id() {
    let mut game = Scenario::of(Mode::Dm, 3);
    game.arena.remove_seat(1);
    assert_eq!(game.arena.standings()[1], None);
    assert_eq!(game.join(Seat::default(), "INIT"), 1);
    game.tick();
    assert_eq!(all!(Left in game.told[0])[0].id, "Hall.Bot1");
    assert_eq!(all!(Joined in game.told[0])[0].id, "Hall.Bot33");
    assert!(game.names(1).starts_with("CONFCH INITED"));
}

#[test]
fn a_bot_that_disconnects_keeps_its_score_and_can_come_back() {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.send(0, "RESPAWN");
    game.send(0, "DISCONNECT");
    game.run(1.0);
    assert!(game.names(0).ends_with("FIN"));
    assert_eq!(game.scene().players.len(), 1);
    game.send(0, "INIT");
    game.tick();
    assert_eq!((game.player(0).alive, game.standing(0).score), (true, -1));
}

#[test]
fn thirty_two_players_all_get_a_body_on_every_map() {
    for map in level::SHIPPED {
        let mut game = Scenario::empty(Rules::default());
        game.arena =
            Arena::new(Arc::new(Level::shipped(map.name).unwrap()), Rules::default()).unwrap();
        for _ in 0..MAX_SEATS {
            game.join(Seat::default(), "INIT");
        }
        game.tick();
        assert_eq!(
            game.scene().players.iter().filter(|player| player.alive).count(),
            MAX_SEATS,
            "{}",
            map.name
        );
        assert_eq!(
            game.arena.add_seat(&Seat::default()).unwrap_err().to_string(),
            "the arena holds at most 32 players"
        );
    }
}

#[test]
fn the_match_ends_on_time_or_on_frags() {
    let mut game = Scenario::empty(Rules { ticks: Some(20), ..Rules::default() });
    game.join(Seat::default(), "INIT");
    game.run(0.95);
    assert!(!game.arena.is_over());
    game.tick();
    assert!(game.arena.is_over() && game.names(0).ends_with("FIN"));

    let mut game = Scenario::empty(Rules { score_limit: Some(1), ..Rules::default() });
    game.join(Seat::default(), "INIT");
    game.join(Seat::default(), "INIT");
    game.tick();
    game.face_off(200.0);
    game.shoot(0, 1, false);
    game.run(5.0);
    assert!(game.arena.is_over());
    assert_eq!((game.standing(0).kills, game.standing(1).deaths), (1, 1));
}

#[test]
fn what_cannot_be_set_up_says_why() {
    let foundry = Arc::new(Level::shipped("DM-Foundry").unwrap());
    let error = Arena::new(foundry, Rules { mode: Mode::Ctf, ..Rules::default() }).err().unwrap();
    assert!(error.to_string().contains("DM-Foundry does not have a red and a blue flag"));

    let mut arena = Scenario::empty(Rules::default()).arena;
    let mut refusal = |seat: Seat| arena.add_seat(&seat).unwrap_err().to_string();
    assert!(refusal(Seat { handicap: 0, ..Seat::default() }).contains("from 1 to 100"));
    assert!(refusal(Seat { aim_skill: Some(9.0), ..Seat::default() }).contains("from 0 to 7"));
    let driver = Driver::Stock { name: "dark".into(), skill: 5 };
    assert!(refusal(Seat { driver, ..Seat::default() }).contains("--world quake3"));
}

#[test]
fn pushing_against_a_wall_is_being_stuck_and_standing_is_not() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(SCREEN - 60.0), EAST);
    game.run(5.0);
    assert_eq!(game.standing(0).stuck_seconds, 0.0);
    game.walk(0, at(SCREEN + 300.0));
    game.run(5.0);
    assert_eq!(game.standing(0).stuck_seconds, 5.0);
    assert!((9..=10).contains(&all!(HitWall in game.told[0]).len()));
}

#[test]
fn lava_and_long_falls_cost_a_point() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, LAVA, EAST);
    game.run(2.0);
    assert!(all!(VolumeChanged in game.told[0])[0].pain_causing);
    let death = &all!(Died in game.told[0])[0];
    assert!(death.caused_by_world && death.killer.object().is_none());
    assert_eq!((game.standing(0).score, game.standing(0).suicides), (-1, 1));

    game.place(0, at(0.0).with_z(1444.0), EAST);
    game.run(2.5);
    // 1400 units of fall end at 1631 a second, which is 36% over the safe speed.
    assert!(matches!(game.wounds(0)[..], [33..=39]), "{:?}", game.wounds(0));
}

#[test]
fn names_chat_and_rays_are_cut_at_their_limits() {
    let mut game = Scenario::of(Mode::Dm, 1);
    let long = "é".repeat(2000);
    game.join(Seat::default(), &format!("INIT {{Name {long}}} {{AutoTrace True}}"));
    game.send(1, &format!("MESSAGE {{Text {long}}} {{Global True}}"));
    (0..100).for_each(|ray| game.send(1, &format!("ADDRAY {{Id r{ray}}} {{Direction 1,0,0}}")));
    let told = game.tick();
    let chat = &all!(GlobalChat in told[0])[0];
    assert_eq!((chat.name.chars().count(), chat.text.chars().count()), (100, 1000));
    assert_eq!(all!(Ray in told[1]).len(), 64);
}

/// The hash must not depend on the build profile or the machine. A change of the game's rules
/// changes it.
#[test]
fn a_staged_fight_ends_in_the_same_state_everywhere() {
    let mut game = Scenario::of(Mode::Dm, 2);
    for weapon in ["FlakCannon", "RocketLauncher", "BioRifle", "Minigun", "ShockRifle"] {
        for seat in 0..2 {
            game.face_off(700.0);
            game.arm(seat, &format!("XWeapons.{weapon}"));
            game.walk(1 - seat, at(-600.0).with_y(700.0));
            game.send(1 - seat, "JUMP {DoubleJump True}");
            game.shoot(seat, 1 - seat, seat == 1);
            game.run(3.0);
        }
    }
    assert!(game.standing(0).kills + game.standing(1).kills > 0);
    assert_eq!(format!("{:016x}", game.arena.state_hash()), "cf4cb2e04a1a49d0");
}
