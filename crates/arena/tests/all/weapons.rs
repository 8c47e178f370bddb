use world::{Mode, Seat};

use crate::scenario::*;

/// What one pull of the trigger does to a player who stands 200 units away.
fn one_shot(class: &str, alt: bool, held: f32) -> Vec<i32> {
    let mut game = Scenario::duel(200.0);
    game.arm(0, class);
    game.set(1, "{Health 199}");
    game.shoot(0, 1, alt);
    game.run(held);
    let mut wounds = game.wounds(1);
    game.send(0, "STOPSHOOT");
    game.run(0.5);
    wounds.extend(game.wounds(1));
    wounds
}

#[test]
fn each_fire_mode_does_its_damage() {
    for (class, alt, held, least, most) in [
        ("XWeapons.AssaultRifle", false, 0.05, 7, 7),
        ("XWeapons.AssaultRifle", true, 0.05, 70, 70),
        ("XWeapons.BioRifle", false, 0.05, 39, 39),
        ("XWeapons.BioRifle", true, 1.0, 20 + 19 * 5, 20 + 19 * 5),
        ("XWeapons.ShockRifle", false, 0.05, 45, 45),
        ("XWeapons.ShockRifle", true, 0.05, 45, 45),
        ("XWeapons.LinkGun", false, 0.05, 30, 30),
        ("XWeapons.LinkGun", true, 0.05, 9, 9),
        ("XWeapons.Minigun", false, 0.25, 0, 0),
        ("XWeapons.Minigun", false, 0.3, 7, 8),
        ("XWeapons.Minigun", true, 0.15, 14, 16),
        ("XWeapons.FlakCannon", false, 0.05, 9 * 12, 9 * 13),
        ("XWeapons.FlakCannon", true, 0.05, 70, 90 + 6 * 13),
        ("XWeapons.RocketLauncher", false, 0.05, 80, 90),
        ("XWeapons.RocketLauncher", true, 1.0, 2 * 70, 2 * 90),
        ("XWeapons.SniperRifle", false, 0.05, 70, 70),
        ("XWeapons.SniperRifle", true, 0.05, 0, 0),
        ("UTClassic.ClassicSniperRifle", false, 0.05, 60, 60),
    ] {
        let wounds = one_shot(class, alt, held);
        assert!(
            (least..=most).contains(&wounds.iter().sum::<i32>()),
            "{class}, alt {alt}: {wounds:?}"
        );
    }
}

#[test]
fn rates_of_fire_hold_between_ticks() {
    for (class, shots) in
        [("XWeapons.Minigun", 71), ("XWeapons.AssaultRifle", 31), ("XWeapons.RocketLauncher", 6)]
    {
        let mut game = Scenario::of(Mode::Dm, 1);
        game.place(0, at(0.0), EAST);
        game.arm(0, class);
        let before = game.player(0).ammo;
        game.send(0, "SHOOT");
        game.run(5.0);
        assert_eq!(before - game.player(0).ammo, shots, "{class}");
    }
}

#[test]
fn tapping_the_trigger_or_switching_fires_no_faster() {
    let mut game = Scenario::duel(2000.0);
    game.arm(0, "XWeapons.SniperRifle");
    for _ in 0..30 {
        game.send(0, "SHOOT {Location 0,900,0}");
        game.tick();
        game.send(0, "STOPSHOOT");
        game.tick();
    }
    assert_eq!(game.player(0).ammo, 13);
}

#[test]
fn a_switch_is_told_and_takes_its_time() {
    let mut game = Scenario::duel(200.0);
    game.give(0, "XWeapons.ShockRiflePickup");
    game.send(0, "CHANGEWEAPON {Id best}");
    game.shoot(0, 1, false);
    game.run(0.3);
    assert_eq!(all!(WeaponPutAway in game.told[0])[0].primary_ammo, 100);
    assert!(all!(WeaponChanged in game.told[0]).is_empty());
    game.run(0.35);
    assert_eq!(all!(WeaponChanged in game.told[0])[0].class, "XWeapons.ShockRifle");
    assert!(game.wounds(1).is_empty());
    game.tick();
    assert_eq!(game.wounds(1), [45]);
}

#[test]
fn an_empty_weapon_gives_way_to_the_best_other() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.send(0, "SHOOT");
    game.run(17.0);
    assert_eq!(
        (game.player(0).weapon.as_str(), game.player(0).firing),
        ("XWeapons.ShieldGun", false)
    );
}

#[test]
fn the_shield_gun_rams_at_arms_length_and_blocks_from_the_front() {
    let mut game = Scenario::duel(600.0);
    game.arm(0, "XWeapons.ShieldGun");
    game.set(1, "{Health 199}");
    game.shoot(0, 1, false);
    game.run(3.0);
    assert!(game.wounds(1).is_empty());
    game.walk(0, at(-400.0));
    game.run(1.4);
    assert_eq!(game.wounds(1)[0], 150);

    for (yaw, wound) in [(WEST, 0), (EAST, 70)] {
        let mut game = Scenario::duel(300.0);
        game.place(1, at(-700.0), yaw);
        game.arm(0, "XWeapons.SniperRifle");
        game.arm(1, "XWeapons.ShieldGun");
        game.send(1, "SHOOT {Alt True}");
        game.shoot(0, 1, false);
        game.tick();
        assert_eq!(game.wounds(1), [wound]);
    }
}

#[test]
fn a_shot_at_the_head_counts_double() {
    let mut game = Scenario::duel(200.0);
    game.arm(0, "XWeapons.SniperRifle");
    game.send(0, "SHOOT {Location -800,0,82}");
    game.tick();
    assert_eq!(game.wounds(1), [140]);
}

#[test]
fn a_beam_through_a_shock_ball_is_a_combo() {
    let mut game = Scenario::duel(2000.0);
    game.place(1, at(-100.0).with_y(120.0), WEST);
    game.arm(0, "XWeapons.ShockRifle");
    game.send(0, "SHOOT {Alt True}");
    game.tick();
    game.send(0, "STOPSHOOT");
    let ball = all!(Projectile in game.run(0.7)[0]).pop().unwrap();
    game.send(0, &format!("SHOOT {{Target {}}}", ball.id));
    game.tick();
    let blow = &all!(Damaged in game.told[1])[0];
    assert!(blow.damage_type == "XWeapons.DamTypeShockCombo" && blow.damage > 100, "{blow:?}");
    assert_eq!(game.player(0).ammo, 15);
}

#[test]
fn splash_hurts_and_throws_the_shooter_but_not_through_walls() {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.place(0, at(SCREEN - 135.0), EAST);
    game.place(1, at(SCREEN + 70.0), WEST);
    game.arm(0, "XWeapons.RocketLauncher");
    game.send(0, &format!("SHOOT {{Location {}}}", text(at(SCREEN))));
    game.run(0.2);
    assert!(matches!(game.wounds(0)[..], [44..=46]), "{:?}", game.wounds(0));
    assert!(game.player(0).velocity.x < -50.0);
    assert!(game.wounds(1).is_empty());
}

#[test]
fn a_kill_is_told_to_all_and_drops_the_weapon() {
    let mut game = Scenario::of(Mode::Dm, 3);
    game.face_off(200.0);
    game.place(2, at(SCREEN + 100.0), WEST);
    game.arm(1, "XWeapons.Minigun");
    game.set(1, "{Health 1}");
    game.shoot(0, 1, false);
    game.tick();
    assert_eq!(game.names(1), "DAM DIE");
    assert_eq!(all!(Hit in game.told[0])[0].victim, game.id(1));
    assert!(all!(Killed in game.told[0])[0].damage_type.is_some());
    assert!(all!(Killed in game.told[2])[0].damage_type.is_none());
    assert_eq!((game.standing(0).score, game.player(0).adrenaline), (1, 5));

    game.walk(0, at(-800.0));
    let taken = &all!(PickedUp in game.run(1.0)[0])[0];
    assert_eq!(
        (taken.class.as_str(), taken.dropped, taken.amount),
        ("XWeapons.MinigunPickup", true, 150)
    );
}

#[test]
fn a_handicap_scales_health_and_damage() {
    let mut game = Scenario::of(Mode::Dm, 0);
    game.join(Seat { handicap: 50, ..Seat::default() }, "INIT");
    game.join(Seat::default(), "INIT");
    assert_eq!(all!(Inited in game.tick()[0])[0].health_start, 50);
    game.face_off(200.0);
    game.arm(0, "XWeapons.SniperRifle");
    game.shoot(0, 1, false);
    game.tick();
    assert_eq!((game.player(0).health, game.wounds(1)), (50, vec![35]));
}
