//! Team games in the arena and in Quake, and the shipped squad.

use serde_json::Value;

use crate::{complaint_of, folder_with, fraglog, output_of};

/// Runs a command among these files. Gives its JSON result, and what the bots printed.
fn run(files: &[(&str, &str)], arguments: &str) -> (Value, String) {
    let folder = folder_with(files);
    let done =
        fraglog().current_dir(&folder).args(arguments.split(' ')).arg("--json").assert().success();
    let output = done.get_output();
    (
        serde_json::from_slice(&output.stdout).unwrap(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

fn lines_of<'a>(said: &'a str, bot: &str) -> Vec<&'a str> {
    let start = format!("[{bot}] ");
    said.lines().filter_map(|line| line.strip_prefix(&start)).collect()
}

fn total(outcome: &Value, team: &str, key: &str) -> i64 {
    let players = outcome["players"].as_array().unwrap().iter();
    players
        .filter(|player| player["team"] == team)
        .map(|player| player[key].as_i64().unwrap())
        .sum()
}

/// Four members of the squad, each with these further plans.
fn watched_squad(plans: &str, arguments: &str) -> (Value, String) {
    let member = format!("{{ include(\"$bots/squad/member.asl\") }}\n{plans}");
    let files = [("spy.mas2j", "MAS spy { agents: spy #4; }"), ("spy.asl", &member)];
    run(&files, &format!("play spy.mas2j {arguments}"))
}

const BLUE_FLAG_NEWS: &str = "
    +flag(blue, State) <- .print(State).
    +team_score(red, Score) : Score > 0 <- .wait(100); .print(score(Score)).";

fn a_capture_is_perceived(world: &str) {
    let runner = format!(
        "!run.
         +!run <- .wait(alive); go_to(base(blue)); .wait(flag_holder(blue, _)); !bring_home.
         +!bring_home : carrying_flag & my_id(Me) & flag_holder(blue, Me) & my_team(Us)
             <- go_to(base(Us)).
         -carrying_flag <- .wait(500); .print(empty_handed).
         {BLUE_FLAG_NEWS}"
    );
    let (outcome, said) = run(
        &[("runner.asl", &runner), ("idler.asl", BLUE_FLAG_NEWS)],
        &format!("play runner.asl idler.asl --mode ctf --minutes 1 --world {world}"),
    );
    assert_eq!(outcome["team_scores"], serde_json::json!([1, 0]));
    assert_eq!(lines_of(&said, "runner"), ["home", "held", "home", "score(1)", "empty_handed"]);
    assert_eq!(lines_of(&said, "idler"), ["home", "held", "home", "score(1)"]);
}

fn a_dropped_flag_is_returned(world: &str) {
    let thief = "
        !steal.
        +!steal <- .wait(alive); go_to(base(blue)); (go_to(base(red)) ||| .wait(300)); stop_mov.";
    let keeper = format!(
        "+flag(blue, held) <- .print(held); go_to(base(blue)); !look.
         +!look : flag(blue, held) & enemy(Thief) <- (follow(Thief) ||| fight(Thief)); !look.
         +!look : flag(blue, dropped) <- .wait(1000); go_to(flag(blue)); !look.
         +!look <- glance(behind); .wait(1000); !look.
         -!look <- !look.
         {BLUE_FLAG_NEWS}"
    );
    let (outcome, said) = run(
        &[("thief.asl", thief), ("keeper.asl", &keeper)],
        &format!("play thief.asl keeper.asl --mode ctf --minutes 1 --world {world}"),
    );
    assert_eq!(lines_of(&said, "keeper"), ["home", "held", "dropped", "home"]);
    assert_eq!(outcome["team_scores"], serde_json::json!([0, 0]));
}

fn frags_add_up_and_mates_are_no_enemies(world: &str) {
    let (outcome, said) = watched_squad(
        "+teammate(Player) : ias.player_name(Player, Name) <- .print(Name).
         +sighting(Enemy, _, _) : teammate(Enemy) <- .print(treason).",
        &format!("squad --mode tdm --minutes 1 --world {world}"),
    );
    let mut mates = lines_of(&said, "spy1");
    mates.sort_unstable();
    assert_eq!(mates, ["spy2", "spy3", "spy4"]);
    for (index, team) in ["red", "blue"].into_iter().enumerate() {
        assert_eq!(outcome["team_scores"][index], total(&outcome, team, "score"));
        assert!(total(&outcome, team, "kills") > 3 && total(&outcome, team, "errors") == 0);
    }
}

#[test]
fn the_arena_plays_team_games() {
    a_capture_is_perceived("arena");
    a_dropped_flag_is_returned("arena");
    frags_add_up_and_mates_are_no_enemies("arena");
}

#[test]
#[ignore = "needs openarena-server"]
fn quake_plays_team_games() {
    a_capture_is_perceived("quake3");
    a_dropped_flag_is_returned("quake3");
    frags_add_up_and_mates_are_no_enemies("quake3");
}

#[test]
#[ignore = "needs openarena-server"]
fn the_squad_captures_against_stock_bots() {
    let stock = ["stock:dark:5"; 4].join(" ");
    let (outcome, _) =
        run(&[], &format!("play squad {stock} --world quake3 --mode ctf --frags 1 --minutes 15"));
    assert_eq!(outcome["team_scores"], serde_json::json!([1, 0]));
    assert_eq!(total(&outcome, "red", "errors"), 0);
}

#[test]
fn the_captain_hands_out_every_role_and_sightings_are_shared() {
    let (outcome, said) = watched_squad(
        "+role(Role) <- .print(Role).
         +wounded(Enemy, Mate, _) : Mate \\== self & not enemy(Enemy) <- .print(hearsay).",
        "squad --mode ctf --minutes 3",
    );
    for word in ["attack", "defend", "escort", "hearsay"] {
        assert!(said.contains(&format!("] {word}\n")), "no {word}");
    }
    assert_eq!(total(&outcome, "red", "errors") + total(&outcome, "blue", "errors"), 0);
}

#[test]
fn another_member_takes_over_from_a_silent_captain() {
    let (_, said) = watched_squad(
        "!watch.
         +!watch <- .wait(3000); !claim; if (.my_name(spy1)) { .drop_desire(play) }; .wait(3000); !claim.
         +!claim : .desire(play) & captain & ias.time(Now) <- .print(math.round(Now)).
         +!claim.",
        "--mode ctf --minutes 0.2",
    );
    let claims: Vec<_> = said.lines().filter(|line| line.starts_with("[spy")).collect();
    assert_eq!(claims, ["[spy1] 3", "[spy2] 6"]);
}

#[test]
fn the_squad_beats_itself_with_messages_off() {
    let (result, _) =
        run(&[], "tournament squad squad{messages=false} --mode ctf --minutes 5 --matches 4");
    let best = &result["standings"][0];
    assert!(best["name"] == "squad" && best["wins"].as_u64() >= Some(3), "{result}");
}

#[test]
fn with_messages_off_an_agent_hears_only_itself() {
    let forfeits = |receiver: &str, messages: bool| {
        let agent =
            format!("+spawned : .my_name(a1) <- .send({receiver}, tell, stop). +stop <- .stopMAS.");
        let files =
            [("a.mas2j", "MAS a { agents: a #2; }"), ("a.asl", &agent), ("idler.asl", "idle.")];
        let options = "--mode tdm --minutes 0.1 --matches 2";
        let (result, _) =
            run(&files, &format!("tournament a.mas2j{{messages={messages}}} idler.asl {options}"));
        result["standings"][0]["draws"] == 0
    };
    assert!(forfeits("a2", true) && !forfeits("a2", false) && forfeits("a1", false));
}

#[test]
fn a_combo_needs_full_adrenaline_and_spends_it() {
    let bot = "
        { include(\"$bots/rookie.asl\") }
        !spend.
        +!spend <- .wait(alive); !try; .wait(adrenaline(100)); !try;
                   .wait(adrenaline(Left) & Left < 100); .print(spending).
        +!try <- combo(booster); .print(started).
        -!try[reason(Why)] <- .print(Why).";
    let (_, said) =
        run(&[("addict.asl", bot)], "play addict.asl rookie rookie rookie --minutes 10");
    assert_eq!(lines_of(&said, "addict"), ["no_adrenaline", "started", "spending"]);
}

#[test]
fn a_new_team_is_the_squad_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let command = |arguments: &str| {
        let mut command = fraglog();
        command.current_dir(&folder).args(arguments.split(' '));
        command
    };
    assert!(output_of(&mut command("new --team wolves")).contains("wolves.mas2j squad --mode ctf"));
    output_of(&mut command("check --strict wolves/wolves.mas2j"));
    let play = |team: &str| {
        output_of(&mut command(&format!("play {team} squad --mode ctf --minutes 0.5 --json")))
    };
    assert_eq!(play("wolves/wolves.mas2j"), play("squad"));
    assert!(complaint_of(&mut command("new --team wolves"), 1).contains("exists already"));
}
