use gamebots::ItemKind;
use world::{Mode, World};

use crate::scenario::*;

fn takes(game: &mut Scenario, seat: usize, class: &str) -> bool {
    let spot = game.item(class);
    game.walk(seat, spot);
    let taken = all!(PickedUp in game.run(8.0)[seat]).iter().any(|item| item.class == class);
    assert!(game.player(seat).location.distance(spot) < 60.0);
    taken
}

#[test]
fn the_handshake_describes_every_item_on_the_map() {
    let handshake = Scenario::of(Mode::Dm, 0).arena.handshake();
    for item in &handshake.items {
        assert!(
            handshake.item_types.iter().any(|described| described.pickup_type == item.class),
            "{}",
            item.class
        );
        assert!(handshake.nav.iter().any(|node| Some(&node.point.id) == item.nav_point.as_ref()));
    }
    let rifle = handshake
        .item_types
        .iter()
        .find(|it| it.inventory_type == "XWeapons.AssaultRifle")
        .unwrap();
    assert_eq!((rifle.kind, rifle.uses_alt_ammo), (ItemKind::Weapon, Some(true)));
    assert_eq!((rifle.primary.max_amount, rifle.secondary.initial_amount), (Some(200), Some(4)));
}

#[test]
fn a_health_pack_is_left_by_the_healthy_and_is_back_in_30_seconds() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(-600.0), EAST);
    assert!(!takes(&mut game, 0, "XPickups.HealthPack"));
    game.set(0, "{Health 60}");
    game.run(29.95);
    assert_eq!(game.player(0).health, 85);
    game.run(0.1);
    assert_eq!((game.player(0).health, game.standing(0).pickups), (100, 2));
}

#[test]
fn the_great_items_first_appear_after_30_seconds() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(0.0), EAST);
    assert!(!takes(&mut game, 0, "XPickups.SuperHealthPack"));
    game.run(22.0);
    assert_eq!(game.player(0).health, 199);
}

#[test]
fn armour_absorbs_and_double_damage_lasts_30_seconds() {
    let mut game = Scenario::duel(200.0);
    game.arm(0, "XWeapons.SniperRifle");
    game.give(0, "XPickups.UDamagePack");
    game.give(1, "XPickups.SuperShieldPack");
    game.shoot(0, 1, false);
    game.tick();
    assert_eq!((game.wounds(1), game.player(1).armor), (vec![40], 0));
    game.send(0, "STOPSHOOT");
    game.run(30.0);
    game.shoot(0, 1, false);
    game.tick();
    assert_eq!(game.wounds(1), [70]);
}

#[test]
fn weapons_stay_only_in_team_games() {
    for (mode, stays) in [(Mode::Dm, false), (Mode::Tdm, true)] {
        let mut game = Scenario::of(mode, 2);
        game.face_off(400.0);
        assert!(takes(&mut game, 0, "XWeapons.FlakCannonPickup"));
        assert_eq!(game.standing(0).pickups, 1);
        game.walk(0, at(-1800.0));
        assert_eq!(takes(&mut game, 1, "XWeapons.FlakCannonPickup"), stays);
    }
}

#[test]
fn picking_up_can_be_by_hand_and_a_weapon_can_be_thrown() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.send(0, "CONF {AutoPickupOff True}");
    assert!(!takes(&mut game, 0, "XWeapons.FlakCannonPickup"));
    game.send(0, "PICK {Id Hall.Item1}");
    game.send(0, "PICK {Id Hall.Item0}");
    assert_eq!(all!(PickedUp in game.tick()[0]).len(), 1);

    game.send(0, "THROW");
    game.tick();
    assert!(game.names(0).starts_with("THROWN CWP"));
    assert_eq!(game.player(0).weapon, "XWeapons.FlakCannon");
    assert!(all!(Item in game.told[0]).iter().any(|item| item.dropped && item.amount == 100));
    game.run(16.0);
    assert!(game.scene().loose_items.is_empty());
}

fn with_combo(class: &str) -> Scenario {
    let mut game = Scenario::duel(1000.0);
    game.set(0, "{Adrenaline 100}");
    game.send(0, &format!("COMBO {{Type {class}}}"));
    game
}

#[test]
fn a_combo_needs_full_adrenaline_and_burns_it() {
    let mut game = Scenario::duel(1000.0);
    game.set(0, "{Adrenaline 99}");
    game.send(0, "COMBO {Type xGame.ComboSpeed}");
    assert!(all!(Myself in game.tick()[0])[0].combo.object().is_none());

    let mut game = with_combo("xGame.ComboSpeed");
    game.walk(0, at(-2000.0));
    game.run(1.0);
    assert!((game.player(0).velocity.length() - 616.0).abs() < 1.0);
    game.run(7.0);
    assert!((49..=50).contains(&game.player(0).adrenaline));
    assert!(all!(Myself in game.run(8.1)[0]).pop().unwrap().combo.object().is_none());
}

#[test]
fn each_combo_has_its_effect() {
    let mut game = with_combo("xGame.ComboDefensive");
    game.run(27.0);
    assert_eq!((game.player(0).health, game.player(0).armor), (199, 50));

    let mut game = with_combo("xGame.ComboBerserk");
    game.send(0, "SHOOT {Location 0,100,900}");
    game.run(6.0);
    assert_eq!(game.player(0).ammo, 50);

    let mut game = with_combo("xGame.ComboInvis");
    assert!(all!(Player in game.tick()[1]).is_empty());
    game.send(0, "SHOOT");
    assert_eq!(all!(Player in game.tick()[1]).len(), 1);

    let mut game = with_combo("BonusPack.ComboMiniMe");
    game.send(1, "TRACE {Id chest} {From 0,0,60} {To -2000,0,60} {TraceActors True}");
    game.send(1, "TRACE {Id knees} {From 0,0,30} {To -2000,0,30} {TraceActors True}");
    assert_eq!(
        all!(Traced in game.tick()[1]).iter().map(|trace| trace.blocked).collect::<Vec<_>>(),
        [false, true]
    );
}
