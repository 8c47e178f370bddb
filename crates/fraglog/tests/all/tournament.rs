use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::Value;
use tempfile::tempdir;

use crate::{complaint_of, folder_with, fraglog, output_of};

const WANDERER: &str =
    "+spawned <- !wander.\n+!wander <- ias.random_location(X, Y, Z); go_to(X, Y, Z); !!wander.\n";

fn tournament(folder: &Path, arguments: &str) -> assert_cmd::Command {
    let mut command = fraglog();
    command.current_dir(folder).arg("tournament").args(arguments.split(' '));
    command
}

fn json_of(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&output_of(tournament(folder, arguments).arg("--json"))).unwrap()
}

fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    let found =
        report["standings"].as_array().unwrap().iter().find(|standing| standing["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {report}"))
}

#[test]
fn the_results_are_the_same_at_any_job_count_and_a_handicap_follows_its_bot() {
    let folder = tempdir().unwrap();
    let arguments = "rookie rookie --handicap 1=10 --matches 8 --minutes 2 --maps foundry,cistern";
    let report = json_of(folder.path(), &format!("{arguments} --jobs 1"));
    assert_eq!(report, json_of(folder.path(), &format!("{arguments} --jobs 3")));
    assert_eq!(
        (&report["matches"], &report["standings"][0]["name"]),
        (&8.into(), &"rookie".into())
    );
    assert_eq!(standing(&report, "rookie-2")["wins"], 0);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_run_that_is_killed_twenty_times_ends_as_an_undisturbed_one() {
    let folder = tempdir().unwrap();
    let arguments = "rookie rookie{aim=[2,4]} --matches 120 --minutes 0.5 --jobs 2 --csv-matches";
    let expected = json_of(folder.path(), &format!("{arguments} whole.csv"));
    let resumed = format!("{arguments} resumed.csv --db cup.db");
    for kill in 0..20 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fraglog"));
        command.current_dir(&folder).arg("tournament").args(resumed.split(' '));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(kill * 37 % 71));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    assert_eq!(json_of(folder.path(), &resumed), expected);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("resumed.csv"), read("whole.csv"));
}

#[test]
fn a_class_of_thirty_finishes_and_each_fault_is_named() {
    let faults = [
        ("syntax/bot.asl", "+spawned <- go_to(.\n", "bot.asl:1"),
        ("loop/bot.asl", "!spin.\n+!spin <- while (true) { X = 1 }.\n", "loop"),
        (
            "hog/bot.asl",
            "!eat(\"x\").\n+!eat(S) <- .concat(S, S, T); +kept(T); !eat(T).\n",
            "memory",
        ),
        (
            "explosion/bot.lp",
            "#include <qsmodels>.\nn(1..100000).\np(A,B,C) :- n(A), n(B), n(C).\n",
            "limit",
        ),
        ("thief/bot.asl", "{ include(\"../student0/bot.asl\") }\n", "outside"),
        ("pirate/bot.lp", "#include \"../explosion/bot.lp\".\n", "outside"),
        ("script/bot.lp", "#script (python)\nimport os\n#end.\n", "script"),
        ("crowd/bot.mas2j", "MAS crowd { agents: one #4; }\n", "4 agents"),
    ];
    let students: Vec<_> = (0..21).map(|number| format!("student{number}/bot.asl")).collect();
    let mut files: Vec<_> = faults.iter().map(|&(path, text, _)| (path, text)).collect();
    files.extend(students.iter().map(|path| (&**path, WANDERER)));
    files.push(("quitter/bot.asl", "+spawned <- .print(secret_words); .stopMAS.\n"));
    let bots = Vec::from_iter(files.iter().map(|file| file.0)).join(" ");
    files.push(("crowd/one.asl", WANDERER));
    let folder = folder_with(&files);

    let mut command =
        tournament(folder.path(), &format!("{bots} --matches 60 --minutes 0.5 --json"));
    let output = command.assert().success().get_output().clone();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("secret_words"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["standings"].as_array().unwrap().len(), 30);
    for (path, _, cause) in faults {
        let entry = standing(&report, path.split('/').next().unwrap());
        assert!(entry["fault"].as_str().is_some_and(|fault| fault.contains(cause)), "{entry}");
        assert!(entry["forfeits"].as_u64() > Some(0), "{entry}");
    }
    assert!((0..21).all(|number| standing(&report, &format!("student{number}"))["forfeits"] == 0));
}

#[test]
fn a_change_in_an_include_counts_and_the_old_match_still_replays_without_its_source() {
    let folder = folder_with(&[
        ("mine/bot.asl", "{ include(\"lib/walk.asl\") }\n"),
        ("mine/lib/walk.asl", WANDERER),
    ]);
    let arguments = "mine/bot.asl rookie --matches 2 --minutes 0.5 --db cup.db";
    let before = json_of(folder.path(), &format!("{arguments} --csv-matches old.csv"));
    fs::write(folder.path().join("mine/lib/walk.asl"), "idle.\n").unwrap();
    assert!(complaint_of(&mut tournament(folder.path(), arguments), 0).contains("bot has changed"));
    let after = json_of(folder.path(), arguments);
    assert_ne!(standing(&before, "bot")["source_hash"], standing(&after, "bot")["source_hash"]);
    assert_eq!(after["matches"], 2);

    let rows = fs::read_to_string(folder.path().join("old.csv")).unwrap();
    let id = &rows.lines().nth(1).unwrap()[..8];
    for (minds, holds_source) in [("", false), (" --minds 0", true)] {
        let replay = format!("--db cup.db --replay {id} --record old.replay{minds}");
        assert!(!complaint_of(&mut tournament(folder.path(), &replay), 0).contains("warning"));
        let replay = replay::Replay::open(&folder.path().join("old.replay")).unwrap();
        assert_eq!(
            replay.sources(0).any(|source| source.unwrap().text.contains("wander")),
            holds_source
        );
    }
}

#[test]
fn a_file_sets_a_gauntlet_with_a_sweep_and_the_command_line_wins() {
    let plan = "\u{feff}maps = [\"foundry\", \"bastion\"]\r\nmodes = [\"tdm\", \"ctf\"]\r\nminutes = 0.2\r\nmatches = 999\r\n\
                gauntlet = true\r\nteam_size = 2\r\n[[entry]]\r\nbot = \"žák 1/bot.asl\"\r\nname = \"mine\"\r\n\
                beliefs = [[\"bold\"], []]\r\n[[entry]]\r\nbot = \"rookie\"\r\n";
    let bot = format!("{WANDERER}+bold <- jump.");
    let folder = folder_with(&[("cup/plan.toml", plan), ("cup/žák 1/bot.asl", &bot)]);
    let report = json_of(folder.path(), "cup/plan.toml --matches 12 --html cup.html");
    assert_eq!(
        report["maps"],
        serde_json::json!(["DM-Foundry (tdm)", "CTF-Bastion (tdm)", "CTF-Bastion (ctf)"])
    );
    let played = |name| {
        ["wins", "draws", "losses"]
            .map(|key| standing(&report, name)[key].as_u64().unwrap())
            .iter()
            .sum::<u64>()
    };
    assert_eq!(["mine beliefs=[bold]", "mine beliefs=[]", "rookie"].map(played), [6, 6, 12]);
    assert!(fs::read_to_string(folder.path().join("cup.html")).unwrap().contains("Cross table"));
}

#[test]
fn parameters_reach_the_bots() {
    let bot = "+spawned : faulty <- !missing.\n";
    let folder = folder_with(&[("bot.asl", bot)]);
    let report =
        json_of(folder.path(), "bot.asl{beliefs=[['faulty'],[]]} --matches 2 --minutes 0.1");
    assert_eq!(
        ["bot beliefs=[faulty]", "bot beliefs=[]"]
            .map(|name| standing(&report, name)["errors"] != 0),
        [true, false]
    );

    let result = |parameters: &str| {
        let report = json_of(
            folder.path(),
            &format!(
                "qsmodels{{name='q'{parameters}}} rookie --matches 1 --minutes 0.5 --csv-matches one.csv"
            ),
        );
        assert_eq!(standing(&report, "q")["forfeits"], 0);
        fs::read_to_string(folder.path().join("one.csv"))
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .split(',')
            .nth(6)
            .unwrap()
            .to_owned()
    };
    let usual = result("");
    for parameters in [",planner=false", ",plan_delay=100", ",const={areas=5}"] {
        assert_ne!(result(parameters), usual, "{parameters}");
    }
}

#[test]
fn leaving_the_game_or_staying_dead_forfeits() {
    for trick in ["disconnect", "gb(conf, [manual_spawn(true)])"] {
        let folder = folder_with(&[("shy.asl", &format!("+spawned <- .wait(2000); {trick}."))]);
        let report = json_of(folder.path(), "shy.asl rookie --matches 2 --minutes 5");
        let shy = standing(&report, "shy");
        assert!(shy["forfeits"] == 2 && shy["losses"] == 2, "{shy}");
        assert!(shy["fault"].as_str().unwrap().contains("out of the game"), "{shy}");
    }
}

#[test]
fn map_files_keep_their_names_and_no_report_replaces_the_database() {
    let map = |name| level::Level::open(name).unwrap().source().text().to_owned();
    let folder = folder_with(&[("a/síň.map", &map("foundry")), ("b/síň.map", &map("cistern"))]);
    let arguments = "rookie rookie --maps a/síň.map,b/síň.map --matches 4 --minutes 0.1";
    let report = json_of(folder.path(), &format!("{arguments} --db results"));
    assert_eq!(report["maps"], serde_json::json!(["síň", "síň-2"]));
    let mut replacing = tournament(folder.path(), &format!("{arguments} --html results"));
    assert!(complaint_of(&mut replacing, 2).contains("destroy that database"));
}

#[test]
fn a_sequential_test_stops_early() {
    let folder = tempdir().unwrap();
    let report = json_of(folder.path(), "--sprt=0,200 rookie rookie{handicap=10} --minutes 1");
    assert_eq!(report["sprt"]["verdict"], "H1");
    assert!(report["matches"].as_u64().unwrap() < 60);
}

#[test]
fn the_organisers_mistakes_are_errors() {
    let folder = folder_with(&[("bad.toml", "minutes = 1\nmatches = 0\n")]);
    for (arguments, status, cause) in [
        ("rookie", 2, "at least two"),
        ("rookie missing.asl", 1, "missing.asl"),
        ("rookie rookie --matches 10000001", 2, "10000000"),
        ("rookie rookie --team-size 17", 2, "1..=16"),
        ("rookie rookie --jobs 1025", 2, "1..=1024"),
        ("rookie rookie --slurm --slurm-tasks 1001", 2, "1..=1000"),
        ("rookie qsmodels{plan_delay=1201}", 2, "from 0 to 1200"),
        ("rookie rookie rookie --sprt", 2, "one other"),
        ("rookie rookie --sprt=5,0", 2, "less than"),
        ("rookie rookie{aim=8}", 2, "up to 7"),
        ("rookie qsmodels{const={nothing=1}}", 1, "no constant `nothing`"),
        ("rookie rookie --minutes 0 --frags 5", 2, "time limit"),
        ("rookie rookie --map foundry --mode ctf", 1, "flag"),
        ("rookie rookie --html nowhere/cup.html", 1, "cannot write"),
        ("rookie stock:dark:5", 2, "quake3"),
        ("rookie rookie{beliefs=['courge(2)']}", 1, "`courge`, but never uses it"),
        ("rookie rookie{const={areas=3}}", 1, "never plans"),
        ("rookie rookie --db cup.x --csv ./cup.x", 2, "two options write"),
        ("--csv mine.asl rookie rookie", 2, "only reads"),
        ("bad.toml", 1, "bad.toml:2"),
        ("--db none.db --replay 12", 1, "no database"),
        (&["rookie"; 501].join(" "), 2, "at most 500"),
    ] {
        let complaint = complaint_of(&mut tournament(folder.path(), arguments), status);
        assert!(complaint.contains(cause), "{arguments}: {complaint}");
    }
}

#[test]
#[ignore = "needs ioquake3 and OpenArena"]
fn a_tournament_in_quake_is_the_same_at_any_job_count() {
    let folder = tempdir().unwrap();
    let arguments = "rookie stock:dark:3 --world quake3 --matches 4 --minutes 1 --jobs";
    let report = json_of(folder.path(), &format!("{arguments} 1"));
    assert_eq!(report, json_of(folder.path(), &format!("{arguments} 2")));
    assert_eq!(standing(&report, "stock:dark:3")["forfeits"], 0);
}
