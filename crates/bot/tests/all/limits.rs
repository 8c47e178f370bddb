//! The figures under "Bots" in `docs/limits.md`.

use bot::{Log, Options};
use world::Side;

use crate::stage::Stage;
use crate::{Lines, program};

#[test]
fn a_long_thought_goes_on_in_the_next_tick() {
    let text = "!count(0). +!count(N) : N < 10000 <- !count(N+1). +!count(_) <- .print(done).";
    let mut stage = Stage::empty(&program(text), Options::default());
    let ticks = (1..20).find(|_| {
        stage.tick(&[]);
        stage.printed() == ["done"]
    });
    assert!(ticks > Some(1), "{ticks:?}");
}

#[test]
fn a_bot_is_stopped_after_200_ticks_of_thought_and_no_action() {
    let mut stage = Stage::empty(&program("!spin. +!spin <- !spin."), Options::default());
    for _ in 0..200 {
        stage.tick(&[]);
    }
    assert_eq!(stage.team.conduct(0).stopped, None);
    assert!(stage.printed().concat().contains("all 10000 steps"));
    stage.tick(&[]);
    assert!(stage.team.conduct(0).stopped.unwrap().contains("endless loop"));
}

#[test]
fn an_action_past_200_commands_in_a_tick_fails() {
    let mut stage = Stage::with(
        "+chat(_,_) <- for (.range(_,1,201)) { !!hop }.
         +!hop <- jump.
         -!hop[reason(Why)] <- .print(Why).",
    );
    assert_eq!(stage.say("go").len(), 200);
    assert_eq!(stage.printed(), ["flood"]);
}

#[test]
fn a_team_can_make_16_agents() {
    let mut stage = Stage::with(
        "+spawned <- !make(1).
         +!make(N) : N < 100 <- .concat(aide, N, Name); .create_agent(Name); !!make(N+1).
         -!make(N)[error(Why)] <- .print(N, \" \", Why).",
    );
    assert_eq!(stage.printed(), ["17 limit_exceeded"]);
}

#[test]
fn a_path_has_at_most_256_destinations() {
    let printed = |count: usize| {
        let goals = vec!["dest(a,880,0,0)"; count].join(",");
        let mut stage = Stage::with(&format!("+spawned <- get_path(0,0,0,[{goals}]); .print(ok)."));
        for _ in 0..5 {
            stage.tick(&[]);
        }
        stage.printed().concat()
    };
    assert_eq!(printed(256), "ok");
    assert!(printed(257).contains("at most 256"));
}

#[test]
fn output_ends_after_16_mb_of_prints_and_20_warnings() {
    let lines = Lines::default();
    let sink = lines.clone();
    let mut log = Log::to(move |_, _, text| sink.borrow_mut().push(text.to_owned()));
    let megabyte = "x".repeat(1 << 20);
    (0..20).for_each(|_| log.print("bot", &megabyte));
    assert_eq!(lines.take()[16..], ["has printed 16 MB; the rest is not shown"]);
    (0..60).for_each(|number| log.warn("bot", &format!("warning {}", number / 2)));
    assert_eq!(lines.take()[19..], ["warning 19", "further warnings are not shown"]);
}

#[test]
fn the_clock_tells_ticks_apart_for_145_hours() {
    let mut stage = Stage::with("idle.");
    let mut tells_apart_after = |hours: u32| {
        stage.skip(hours * 3600);
        let times = [(); 20].map(|()| {
            stage.tick(&[]);
            stage.team.bodies()[0].model().time
        });
        times.is_sorted_by(|earlier, later| earlier < later)
    };
    assert!(tells_apart_after(145));
    assert!(!tells_apart_after(1));
}

#[test]
fn past_128_players_a_newcomer_takes_the_place_of_one_who_has_left() {
    let mut stage = Stage::with("idle.");
    for number in 0..200 {
        stage.tick(&[&format!("JOIN {{Id DM-Stage.Guest{number}}}")]);
    }
    stage.tick(&["LEFT {Id DM-Stage.Guest0}", "JOIN {Id DM-Stage.Late}"]);
    let model = stage.team.bodies()[0].model();
    assert_eq!(model.players.len(), 128);
    let known = ["guest0", "guest199", "late"].map(|name| model.player_named(name).is_some());
    assert_eq!(known, [false, false, true]);
}
