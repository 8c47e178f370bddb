use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{self, Stdio};

use serde_json::Value;

use crate::{complaint_of, folder_with, fraglog, output_of};

const SITUATION: &str = r#"{"id": "a", "map": {"travel": [[0,2],[2,0]]}, "horizon": 5, "goal": "attack", "bot": {"area": 0, "health": 2, "ammo": 4}, "bonuses": [{"kind": "health", "area": 0, "value": 1}], "enemy": {"last_seen": 1}}"#;
const PLAN: [&str; 3] = ["pick_health(0)", "move_towards(0,1)", "skirmish"];

#[test]
fn a_bad_line_is_named_and_the_others_are_answered() {
    let unsolvable = SITUATION.replace("\"horizon\": 5", "\"horizon\": 2");
    let input = format!("\u{feff}{SITUATION}\r\n\r\n{{\"id\": 7}}\r\n{unsolvable}");
    let output =
        fraglog().args(["plan", "-"]).write_stdin(input).assert().code(1).get_output().clone();
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let answers: Vec<_> = answers.map(Result::unwrap).collect();
    assert_eq!(
        answers.iter().map(|answer| &answer["plan"]).collect::<Vec<_>>(),
        [&PLAN.into(), &Value::Null]
    );
    assert!(answers[0]["id"] == "a" && answers[0]["micros"].is_u64());
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: -:3: missing field `map`"));
}

#[test]
fn a_saved_request_solves_alone_and_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    output_of(
        fraglog().args(["plan", "-", "--save-requests"]).arg(folder.path()).write_stdin(SITUATION),
    );
    let request = folder.path().join("request-1.lp");
    assert_eq!(output_of(fraglog().arg("plan").arg(&request)).lines().collect::<Vec<_>>(), PLAN);
    let explained = output_of(fraglog().args(["plan", "--explain"]).arg(&request));
    assert!(
        explained.contains("hero_at(0), ammo 4, health 3\nstep 1   move_towards(0,1)"),
        "{explained}"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_encoding_of_the_thesis_gives_the_plan_of_its_example() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/planner");
    let plan =
        output_of(fraglog().current_dir(cases).args(["plan", "thesis.lp", "thesis-example.lp"]));
    assert_eq!(plan, "move_towards(3,4)\npick_health(4)\nmove_towards(4,5)\nskirmish\n");
}

#[test]
fn faults_of_a_domain_are_reported_with_their_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.lp");
    fs::write(&file, "#include <qsmodels>.\nurgency(rest 9).\n").unwrap();
    for command in ["check", "plan", "play"] {
        let complaint = complaint_of(fraglog().arg(command).arg(&file), 1);
        assert!(
            complaint.contains("syntax error") && complaint.contains("bot.lp:2:14"),
            "{complaint}"
        );
    }
    fs::write(&file, "n(0). n(X+1) :- n(X).").unwrap();
    let complaint = complaint_of(fraglog().args(["plan", "--memory-limit", "60"]).arg(&file), 1);
    assert!(complaint.contains("memory limit of 60 MiB"), "{complaint}");
}

#[test]
fn a_match_is_the_same_with_a_plan_server_and_goes_on_without_it() {
    let mut server = process::Command::new(env!("CARGO_BIN_EXE_fraglog"));
    let mut server = server.args(["plan", "--listen", "0"]).stderr(Stdio::piped()).spawn().unwrap();
    let notice = BufReader::new(server.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let address = notice.rsplit(' ').next().unwrap();
    let play = |more: &[&str]| {
        fraglog()
            .args(["play", "qsmodels", "qsmodels", "--minutes", "1", "--json"])
            .args(more)
            .output()
            .unwrap()
    };
    let served = play(&["--planner", address]);
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(address.starts_with("127.0.0.1:") && served.status.success());
    assert_eq!(served, play(&[]));

    let alone = play(&["--planner", address]);
    let complaints =
        String::from_utf8_lossy(&alone.stderr).matches("cannot reach the plan server").count();
    assert_eq!((alone.status.success(), complaints), (true, 2));
}

#[test]
fn qsmodels_plays_on_every_map() {
    for map in level::SHIPPED.iter().map(|map| map.name) {
        let result = output_of(fraglog().args([
            "play",
            "qsmodels",
            "rookie",
            "--minutes",
            "1",
            "--json",
            "--map",
            map,
        ]));
        let bot = &serde_json::from_str::<Value>(&result).unwrap()["players"][0];
        assert!(bot["errors"] == 0 && bot["pickups"].as_u64().unwrap() >= 3, "{result}");
    }
}

#[test]
fn the_printed_areas_change_nothing_until_they_are_edited() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bot.lp"), "#include <qsmodels>.").unwrap();
    let play = || {
        output_of(fraglog().current_dir(folder.path()).args([
            "play",
            "bot.lp",
            "--minutes",
            "1",
            "--json",
        ]))
    };
    let before = play();
    // As a shell does, which empties the file first.
    let file = folder.path().join("dmfoundry.areas.toml");
    fs::write(&file, "").unwrap();
    let print = ["play", "bot.lp", "--print-areas"];
    fs::write(&file, output_of(fraglog().current_dir(folder.path()).args(print))).unwrap();
    assert_eq!(play(), before);
}

#[test]
fn input_that_is_no_file_of_situations_is_explained() {
    let complaint =
        |input: String| complaint_of(fraglog().args(["plan", "-"]).write_stdin(input), 1);
    let spread = complaint(SITUATION.replace(", ", ",\n").replacen('{', "{\n", 1));
    assert_eq!(spread.trim(), "error: -:1: each situation must be one JSON object on one line");
    let long = complaint(format!("{}\n{{}}", " ".repeat(2 << 20)));
    assert!(long.contains("-:1: the line is longer than 1 MiB") && long.contains("-:2: missing"));
    let horizon = complaint_of(fraglog().args(["play", "qsmodels", "-c", "horizon=far"]), 1);
    assert!(horizon.contains("`horizon` is far, but must be a number from 0 to 64"), "{horizon}");
}

#[test]
fn the_bots_of_the_manual_are_clean_and_play() {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/planning.md"));
    let manual = manual.unwrap();
    let blocks = manual.split("```prolog\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let (agent, domain): (Vec<_>, Vec<_>) = blocks.partition(|block| block.contains(".plan("));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bold.lp"), domain.concat()).unwrap();
    fs::write(folder.path().join("agent.asl"), agent.concat()).unwrap();
    let run = |arguments: &[&str]| {
        output_of(
            fraglog().current_dir(folder.path()).args(arguments).args(["bold.lp", "agent.asl"]),
        )
    };
    run(&["check", "--strict"]);
    let result: Value = serde_json::from_str(&run(&["play", "--minutes", "2", "--json"])).unwrap();
    for bot in result["players"].as_array().unwrap() {
        assert!(bot["errors"] == 0 && bot["pickups"].as_u64().unwrap() >= 5, "{result}");
    }
}

#[test]
fn a_search_that_runs_out_of_conflicts_says_how_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pigeons.lp");
    fs::write(&file, "1 { in(P,1..6) } 1 :- P = 1..7. :- in(P,H), in(Q,H), P < Q.").unwrap();
    let complaint = complaint_of(fraglog().args(["plan", "--conflicts", "10"]).arg(&file), 1);
    assert!(complaint.contains("within 10 conflicts; raise --conflicts"), "{complaint}");
}

#[test]
fn the_requests_of_two_domains_in_one_tick_are_both_saved() {
    let bot = r#"!ask("a.lp"). !ask("b.lp"). +!ask(D) <- .wait(alive); .plan(D, g, _)."#;
    let domain = "#external goal(g). p :- goal(g).";
    let folder = folder_with(&[("bot.asl", bot), ("a.lp", domain), ("b.lp", domain)]);
    let play = "play bot.asl --minutes 0.05 --save-requests saved";
    output_of(fraglog().current_dir(&folder).args(play.split(' ')));
    assert_eq!(fs::read_dir(folder.path().join("saved")).unwrap().count(), 2);
}
