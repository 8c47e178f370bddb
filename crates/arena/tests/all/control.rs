use world::{Mode, Seat, Team};

use crate::scenario::*;

#[test]
fn a_bot_cannot_cheat() {
    let mut game = Scenario::of(Mode::Dm, 1);
    for cheat in [
        "ADDINV {Type XWeapons.FlakCannonPickup}",
        "CHATTR {Health 199} {Adrenaline 100}",
        "CONF {Invulnerable True} {SpeedMultiplier 2} {RotationRate 900000,900000,0}",
        "KILL {Id Hall.Bot0}",
    ] {
        game.send(0, cheat);
    }
    game.tick();
    let settings = &all!(Configured in game.told[0])[0];
    assert_eq!(
        (settings.invulnerable, settings.speed_multiplier, settings.rotation_rate.yaw),
        (false, 1.0, 60_000)
    );
    assert!(all!(PickedUp in game.told[0]).is_empty());
    assert_eq!((game.player(0).health, game.player(0).adrenaline), (100, 0));

    game.send(0, "RESPAWN {StartLocation 0,0,44}");
    game.tick();
    assert!(game.player(0).location.x.abs() > 1000.0);
    assert_eq!(game.standing(0).score, -1);
}

#[test]
fn the_host_fixes_a_seats_name_and_team() {
    let mut game = Scenario::of(Mode::Tdm, 0);
    game.join(Seat { team: Some(Team::Blue), ..Seat::named("ada") }, "INIT {Name bob} {Team 0}");
    game.send(0, "SETNAME {Name eve}");
    game.send(0, "CHANGETEAM {Team 0}");
    assert!(!all!(TeamChanged in game.tick()[0])[0].success);
    assert_eq!((game.player(0).name.as_str(), game.player(0).team), ("ada", Some(Team::Blue)));

    game.control("CHANGETEAM {Id Hall.Bot0} {Team 0}");
    game.tick();
    assert_eq!((game.player(0).team, game.standing(0).score), (Some(Team::Red), 0));
}

#[test]
fn the_control_port_can_do_what_a_bot_cannot() {
    let mut game = Scenario::duel(200.0);
    let replies = game.control("CONF {Id Hall.Bot1} {Invulnerable True} {SpeedMultiplier 2}");
    assert!(all!(Configured in replies)[0].invulnerable);
    game.shoot(0, 1, false);
    game.run(2.0);
    assert_eq!(game.player(1).health, 100);
    game.walk(1, at(1400.0));
    game.run(1.0);
    assert!((game.player(1).velocity.length() - 880.0).abs() < 1.0);

    game.control("KILL {Id Hall.Bot1}");
    game.tick();
    assert!(game.names(1).starts_with("DIE SPW"));
    assert_eq!(game.standing(1).score, 0);
}

#[test]
fn chat_reaches_all_a_team_or_one() {
    let mut game = Scenario::of(Mode::Tdm, 4);
    let heard = |game: &mut Scenario| {
        let count = |told: &Vec<_>| all!(GlobalChat in told).len() + all!(TeamChat in told).len();
        game.tick().iter().map(count).collect::<Vec<_>>()
    };
    game.send(1, "MESSAGE {Text hi} {Global True}");
    assert_eq!(heard(&mut game), [1, 0, 1, 1]);
    game.send(1, "MESSAGE {Text hi} {TeamIndex 1}");
    assert_eq!(heard(&mut game), [0, 0, 0, 1]);
    game.send(1, "MESSAGE {Text hi} {Id Hall.Bot2}");
    assert_eq!(heard(&mut game), [0, 0, 1, 0]);
    assert_eq!(all!(TeamChat in game.told[2])[0].text, "Private:hi");
    game.control("MESSAGE {Text time} {Global True}");
    assert_eq!(heard(&mut game), [1; 4]);
    assert!(all!(GlobalChat in game.told[0])[0].from_control);
}
