//! Joining and leaving, and the whole protocol from AgentSpeak.

use bot::Options;
use gamebots::{Command, Line, Message};
use world::Side;

use crate::program;
use crate::stage::Stage;

#[test]
fn a_bot_joins_every_match_by_itself_even_if_it_perceives_connect() {
    let mut stage = Stage::empty(
        &program("+connect <- .print(in). +end_game <- .print(out)."),
        Options::default(),
    );
    assert!(stage.tick(&[]).is_empty());
    for _ in 0..2 {
        assert_eq!(stage.begin(""), ["INIT {Name tested}"]);
        stage.spawn();
        stage.tick(&["FIN", "FIN"]);
        stage.team.end_match();
        assert_eq!(stage.printed(), ["in", "out"]);
    }
}

#[test]
fn a_program_that_calls_connect_rejoins_after_a_lost_connection_and_its_timers_run_on() {
    let text = "+match(_) : not joined <- +joined; .wait(100); game_in_progress; connect.
        +match_end <- -joined; disconnect; .print(over).
        +spawned <- go_to(far). -!_ <- true.";
    let mut stage = Stage::empty(&program(text), Options::default());
    for _ in 0..3 {
        assert!(stage.begin("").is_empty());
        assert!(stage.tick(&[]).is_empty());
        assert_eq!(stage.tick(&[]), ["INIT {Name tested}"]);
        assert!(stage.spawn()[0].starts_with("MOVE"));
        stage.team.end_match();
        assert!(stage.printed().contains(&"over".to_owned()));
    }
}

#[test]
fn every_message_can_be_perceived_on_either_connection() {
    let names = || Message::NAMES.iter().map(|name| name.to_ascii_lowercase());
    let plans = names().map(|name| {
        format!("+gb_{name} <- .print({name:?}). +control_{name} <- .print(\"c{name}\").\n")
    });
    let mut stage = Stage::empty(&program(&plans.collect::<String>()), Options::default());
    stage.begin("");
    assert_eq!(stage.printed()[..2], ["shs", "nfo"]);
    for name in names() {
        stage.team.control_mail().unwrap().messages = vec![Message::named(&name)];
        stage.tick(&[&name]);
        assert_eq!(stage.printed(), [name.clone(), format!("c{name}")]);
    }
}

#[test]
fn attributes_arrive_as_annotations_and_unknown_ones_are_kept() {
    let mut stage = Stage::with(
        "+gb_trc[id(Id), result(true), hit_id(Who), hit_location(X,_,_), attribute(\"Odd\",V)] <- .print([Id,Who,X,V]).
         +gb_unknown[type(T), attribute(\"Id\",V)] <- .print([T,V]).",
    );
    stage.tick(&[
        "TRC {Id a} {Result True} {HitId DM-Stage.Rival} {HitLocation 1.5,2,3} {Odd 4}",
        "TCH {Id b}",
    ]);
    assert_eq!(stage.printed(), ["[\"a\",rival,1.5,\"4\"]", "[\"TCH\",\"b\"]"]);
}

#[test]
fn every_command_can_be_sent_on_either_connection() {
    let mut stage = Stage::with("+chat(_,Name) <- gb(Name,[]); control(Name,[]).");
    stage.team.control_mail();
    for &name in Command::NAMES {
        assert!(stage.say(name).last().unwrap().starts_with(name));
        assert_eq!(
            std::mem::take(&mut stage.team.control_mail().unwrap().commands),
            [Command::named(name)]
        );
    }
}

#[test]
fn attributes_are_typed_checked_and_translated() {
    let mut stage = Stage::with(
        "+chat(_,Text) <- .term2string(Action,Text); !try(Action).
         +!try(Action) <- Action. -!try(_)[error_msg(Why)] <- .print(Why).",
    );
    assert_eq!(
        stage.say("gb(ftrace,[id(a),to(1,-2,3.5)])"),
        ["FTRACE {Id a} {To 1.00,-2.00,3.50}"]
    );
    assert_eq!(stage.say("gb(turnto,[target(rival)])"), ["TURNTO {Target DM-Stage.Rival}"]);
    assert_eq!(
        stage.say("gb(changeweapon,[id(minigun)])"),
        ["CHANGEWEAPON {Id DM-Stage.Minigun7}"]
    );
    assert_eq!(stage.say("gb(changeteam,[team(blue)])"), ["CHANGETEAM {Team 1}"]);
    assert_eq!(stage.say("gb(\"ACT\",[attribute(\"Name\",wave)])"), ["ACT {Name wave}"]);
    for (action, complaint) in [
        ("gb(ftrase,[])", "such as `ftrace`"),
        ("gb(ftrace,[too(1,2,3)])", "`FTRACE` has no attribute `too`, only [id, from, to]"),
        ("gb(ftrace,[to(1,2)])", "three numbers"),
        ("gb(\"STOP QUIT\",[])", "must be a GameBots command"),
    ] {
        assert!(stage.say(action).is_empty());
        let said = stage.printed().concat();
        assert!(said.contains(complaint), "{said}");
    }
}

#[test]
fn a_bot_cannot_control_a_match_in_its_own_process() {
    let mut stage = Stage::with("+spawned <- control(kick,[id(rival)]).");
    assert!(stage.tick(&[]).is_empty());
    assert!(stage.printed().concat().contains("only a server has a control port"));
}
