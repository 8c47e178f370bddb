use serde_json::Value;

use crate::{complaint_of, fraglog, output_of};

pub fn result_of(arguments: &str) -> Value {
    serde_json::from_str(&output_of(fraglog().args(["play", "--json"]).args(arguments.split(' '))))
        .unwrap()
}

#[test]
fn the_shipped_bots_play_with_no_arguments() {
    let scoreboard = output_of(fraglog().args(["play", "--minutes", "1"]));
    assert!(scoreboard.contains("(arena, dm), 1:00, seed 1"), "{scoreboard}");
    assert!(
        ["rookie", "qsmodels", "champion"].iter().all(|name| scoreboard.contains(name)),
        "{scoreboard}"
    );
}

#[test]
fn the_seed_fixes_the_match() {
    let result = result_of("rookie rookie --minutes 2 --seed 7");
    assert_eq!(result, result_of("rookie rookie --minutes 2 --seed 7"));
    assert_ne!(result["state_hash"], result_of("rookie rookie --minutes 2 --seed 8")["state_hash"]);
    assert_eq!(
        (&result["game_seconds"], &result["players"][1]["name"]),
        (&120.0.into(), &"rookie-2".into())
    );
    let keys: Vec<&String> = result["players"][0].as_object().unwrap().keys().collect();
    assert_eq!(keys.len(), 9, "{keys:?}");
}

#[test]
fn a_frag_limit_ends_the_match_and_a_handicap_decides_it() {
    let result = result_of("rookie --frags 5 --minutes 0 --handicap 0=10");
    assert_eq!(result["players"][1]["score"], 5);
}

#[test]
fn teams_fill_up_in_turn() {
    let result = result_of("rookie rookie rookie --mode TDM --minutes 0.1");
    let teams: Vec<&Value> =
        result["players"].as_array().unwrap().iter().map(|player| &player["team"]).collect();
    assert_eq!(teams, ["red", "blue", "red"]);
}

#[test]
fn wrong_usage_and_wrong_input_are_told_apart() {
    for (arguments, status, complaint) in [
        ("--world doom", 2, "arena, quake3 and gamebots://HOST:PORT"),
        ("--record ada.asl rookie", 2, "only reads those that end in .asl"),
        ("--minutes 0", 2, "never ends"),
        ("--minutes 100001", 2, "from 0 to 100000"),
        ("--minutes NaN", 2, "from 0 to 100000"),
        ("rookie rookie --handicap 2=50", 2, "the seats are 0 to 1"),
        (&["rookie"; 33].join(" "), 2, "at most 32 players"),
        ("stock:dark", 1, "stock:NAME:SKILL"),
        ("stock:dark:5", 1, "quake3"),
        ("rooky", 1, "rookie"),
        ("--map nowhere", 1, "DM-Foundry"),
    ] {
        let said = complaint_of(fraglog().arg("play").args(arguments.split(' ')), status);
        assert!(said.contains(complaint), "{arguments}: {said}");
    }
}
