use gamebots::Vec3;
use world::{Mode, Seat};

use crate::scenario::*;

/// The share of shots that hurt a player 1000 units away, who strafes or stands.
fn accuracy(class: &str, alt: bool, init: &str, strafes: bool) -> f32 {
    const SHOTS: usize = 60;
    let mut game = Scenario::of(Mode::Dm, 0);
    game.join(Seat::default(), init);
    game.join(Seat::default(), "INIT");
    game.tick();
    let hits = (0..SHOTS).filter(|_| {
        game.place(0, at(-1000.0), EAST);
        game.place(1, at(0.0).with_y(if strafes { -700.0 } else { 0.0 }), WEST);
        game.send(0, "TURNTO {Target Hall.Bot1}");
        game.arm(0, class);
        game.run(0.5);
        if strafes {
            game.walk(1, Vec3::new(0.0, 800.0, 44.0));
        }
        game.run(1.0);
        game.shoot(0, 1, alt);
        let at_once = !all!(Hit in game.tick()[0]).is_empty();
        game.send(0, "STOPSHOOT");
        at_once | !all!(Hit in game.run(1.2)[0]).is_empty()
    });
    hits.count() as f32 / SHOTS as f32
}

#[test]
fn skill_and_motion_decide_how_often_a_beam_hits() {
    let beam = |skill: u8, strafes| {
        accuracy("XWeapons.ShockRifle", false, &format!("INIT {{DesiredSkill {skill}}}"), strafes)
    };
    assert_eq!(beam(7, false), 1.0);
    assert!((0.45..0.8).contains(&beam(7, true)));
    assert!((0.05..0.3).contains(&beam(1, true)));
}

#[test]
fn projectiles_lead_a_runner_unless_told_not_to() {
    assert!(accuracy("XWeapons.RocketLauncher", false, "INIT", true) > 0.7);
    assert!(
        accuracy("XWeapons.RocketLauncher", false, "INIT {ShouldLeadTarget False}", true) < 0.2
    );
}

#[test]
fn falling_projectiles_are_lobbed_onto_their_target() {
    for (class, alt) in [
        ("XWeapons.FlakCannon", true),
        ("XWeapons.AssaultRifle", true),
        ("XWeapons.BioRifle", false),
    ] {
        assert!(accuracy(class, alt, "INIT", false) > 0.9, "{class}");
    }
}

#[test]
fn turning_around_takes_half_a_second_and_holds_fire() {
    let mut game = Scenario::duel(200.0);
    game.place(0, at(-1000.0), WEST);
    game.shoot(0, 1, false);
    game.run(0.5);
    assert_eq!(game.player(0).ammo, 100);
    game.tick();
    assert_eq!((game.player(0).rotation.yaw, game.wounds(1)), (EAST, vec![7]));
}

#[test]
fn a_target_behind_a_wall_is_not_tracked() {
    let mut game = Scenario::of(Mode::Dm, 2);
    game.place(0, at(SCREEN - 200.0), WEST);
    game.place(1, at(SCREEN + 200.0), WEST);
    game.send(0, "TURNTO {Target Hall.Bot1}");
    game.shoot(0, 1, false);
    game.run(1.0);
    assert_eq!(game.player(0).rotation.yaw, WEST);
}

#[test]
fn rotate_dodge_and_cmove_are_relative_to_the_facing() {
    let mut game = Scenario::of(Mode::Dm, 1);
    game.place(0, at(0.0), EAST);
    game.send(0, "ROTATE {Amount 16384}");
    game.run(0.5);
    game.send(0, "DODGE {Direction 0,1,0}");
    game.tick();
    assert!(game.player(0).velocity.x < -600.0);
    game.send(0, "CMOVE");
    game.run(1.5);
    assert!(
        game.player(0).velocity.abs_diff_eq(Vec3::Y * 440.0, 5.0),
        "{}",
        game.player(0).velocity
    );
}
