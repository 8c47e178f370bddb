use gamebots::Vec3;
use world::{Event, FlagEvent, Mode, Team, World};

use crate::scenario::*;

fn bases(game: &Scenario) -> (Vec3, Vec3) {
    let info = &game.arena.handshake().game;
    (info.red_base.unwrap(), info.blue_base.unwrap())
}

fn flag_events(game: &mut Scenario) -> Vec<(Team, FlagEvent)> {
    let of_flag = |event| match event {
        Event::Flag { team, what, .. } => Some((team, what)),
        _ => None,
    };
    game.scene().events.into_iter().filter_map(of_flag).collect()
}

#[test]
fn teams_fill_evenly_and_start_at_their_own_end() {
    let mut game = Scenario::of(Mode::Ctf, 6);
    for player in game.scene().players {
        assert_eq!(player.team, Some(Team::BOTH[player.seat % 2]));
        assert_eq!(player.location.x < 0.0, player.team == Some(Team::Red));
    }
}

#[test]
fn teammates_cannot_hurt_each_other_and_kills_count_for_the_team() {
    let mut game = Scenario::of(Mode::Tdm, 3);
    game.face_off(200.0);
    game.place(2, at(-1200.0), EAST);
    game.shoot(2, 0, false);
    game.shoot(0, 1, false);
    game.run(4.0);
    assert!(game.wounds(0).is_empty());
    assert_eq!(game.arena.team_scores(), Some([1, 0]));
}

#[test]
fn a_flag_that_is_carried_home_is_a_capture() {
    let mut game = Scenario::of(Mode::Ctf, 2);
    let (red, blue) = bases(&game);
    game.scene();
    game.place(0, blue, WEST);
    game.tick();
    let flag = &all!(Flag in game.told[0])[1];
    assert_eq!((flag.state.as_str(), flag.holder.clone()), ("Held", Some(game.id(0))));
    let unseen = &all!(Flag in game.told[1])[1];
    assert_eq!((unseen.state.as_str(), unseen.location), ("Held", None));

    game.walk(0, red);
    game.run(10.0);
    assert_eq!(
        flag_events(&mut game),
        [(Team::Blue, FlagEvent::Taken), (Team::Blue, FlagEvent::Captured)]
    );
    assert_eq!((game.arena.team_scores(), game.player(0).adrenaline), (Some([1, 0]), 25));
}

#[test]
fn nobody_scores_while_the_own_flag_is_away() {
    let mut game = Scenario::of(Mode::Ctf, 2);
    let (red, blue) = bases(&game);
    game.place(0, blue, WEST);
    game.place(1, red, EAST);
    game.tick();
    game.walk(0, red);
    game.walk(1, at(-1000.0));
    game.run(10.0);
    assert_eq!(game.arena.team_scores(), Some([0, 0]));

    game.control("KILL {Id Hall.Bot1}");
    game.walk(0, at(-1000.0));
    game.run(3.0);
    game.walk(0, red);
    game.run(3.0);
    assert_eq!(game.arena.team_scores(), Some([1, 0]));
}

#[test]
fn a_dropped_flag_returns_after_25_seconds_and_at_once_from_lava() {
    for (place, wait) in [(at(0.0), 25.0), (LAVA, 0.0)] {
        let mut game = Scenario::of(Mode::Ctf, 1);
        game.place(0, bases(&game).1, WEST);
        game.walk(0, at(0.0).with_y(-500.0));
        game.run(5.0);
        game.walk(0, place);
        game.run(3.8);
        assert_eq!(game.scene().flags[1].holder, Some(0));
        game.arena.remove_seat(0);
        if wait > 0.0 {
            game.run(wait - 0.05);
            assert!(!game.scene().flags[1].home);
            game.tick();
        }
        assert!(game.scene().flags[1].home);
    }
}

#[test]
fn the_17th_bot_that_asks_for_a_team_gets_the_other() {
    let mut game = Scenario::of(Mode::Tdm, 0);
    for _ in 0..17 {
        game.join(world::Seat::default(), "INIT {Team 0}");
    }
    game.tick();
    assert_eq!([15, 16].map(|seat| game.standing(seat).team), Team::BOTH.map(Some));
}
