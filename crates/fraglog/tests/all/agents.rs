//! `run`, `check` and `test`.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::{complaint_of, folder_with, fraglog, output_of};

fn fraglog_in(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = fraglog();
    command.current_dir(folder).args(arguments);
    command
}

#[test]
fn a_file_saved_on_windows_runs_as_an_agent_of_its_name() {
    let folder =
        folder_with(&[("můj bot/Bob.ASL", "\u{feff}!hi.\r\n+!hi <- .print(\"čau\").\r\n")]);
    assert_eq!(output_of(&mut fraglog_in(&folder, &["run", "můj bot/Bob.ASL"])), "[Bob] čau\n");
}

#[test]
fn a_project_finds_its_files_from_any_folder() {
    let project =
        r#"MAS m { agents: w worker.asl [goals="hi"] #2; aslSourcePath: "src"; "p/more"; }"#;
    let folder = folder_with(&[
        ("p/m.mas2j", project),
        ("p/src/worker.asl", r#"{include("words.asl")} {include("$lib/hi.asl")}"#),
        ("p/more/words.asl", "word(hello)."),
        ("library/hi.asl", "+!hi : word(W) <- .print(W)."),
    ]);
    let mut run = fraglog_in(&folder, &["run", "p/m.mas2j", "--include-root", "lib=library"]);
    assert_eq!(output_of(&mut run), "[w1] hello\n[w2] hello\n");
}

#[test]
fn an_agent_knows_its_file_by_the_name_that_it_was_created_with() {
    let folder = folder_with(&[
        ("p/a.asl", r#"!g. +!g <- .create_agent(b, "./p/b.asl")."#),
        ("p/b.asl", "!g. +!g <- .fail. -!g[code_src(File)] <- .print(File)."),
    ]);
    assert_eq!(output_of(&mut fraglog_in(&folder, &["run", "p/a.asl"])), "[b] file:./p/b.asl\n");
}

#[test]
#[ignore = "needs Jason's source: set JASON_SOURCE to its folder jason-interpreter"]
fn peer_jasons_own_suite_passes() {
    let mut run = fraglog();
    run.current_dir(std::env::var("JASON_SOURCE").expect("JASON_SOURCE names a folder"));
    run.args(["run", "src/test/jason/unit_tests.mas2j", "--include-root", "jasonJar=src"]);
    assert!(output_of(&mut run).contains("#468 tests executed, #468 PASSED and #0 failed."));
}

#[test]
fn the_agents_clock_shows_all_of_a_wait() {
    let text = "!g. +!g <- T = system.time; .wait(60000); system.time - T >= 60000; .print(ok).";
    let folder = folder_with(&[("a.asl", text)]);
    assert_eq!(output_of(&mut fraglog_in(&folder, &["run", "a.asl", "--fast"])), "[a] ok\n");
}

#[test]
fn the_exit_status_of_a_run_tells_how_it_ended() {
    let folder = folder_with(&[
        ("fails.asl", "!g. +!g <- .fail."),
        ("stops.asl", "!g. +!g <- .stopMAS(0, 3)."),
        ("broken.asl", "+!g <- a(."),
        ("java.mas2j", "MAS m { environment: my.World agents: fails; }"),
    ]);
    let complaint = |file, status| complaint_of(&mut fraglog_in(&folder, &["run", file]), status);
    assert!(complaint("fails.asl", 1).contains("fails.asl:1:12"));
    assert_eq!(complaint("stops.asl", 3), "");
    assert!(complaint("broken.asl", 1).contains("expected a term"));
    assert!(complaint("java.mas2j", 1).contains("`my.World` is a Java class"));
    assert!(complaint("absent.asl", 1).contains("cannot read `absent.asl`"));
}

#[test]
fn a_run_shows_its_first_hundred_failures() {
    let folder =
        folder_with(&[("a.asl", "!g. +!g <- for (.range(_, 1, 103)) { !!h }. +!h <- .fail.")]);
    let said = complaint_of(&mut fraglog_in(&folder, &["run", "a.asl"]), 1);
    assert_eq!(said.matches("agent `a`:").count(), 100);
    assert!(said.contains("and 3 more reports like these"));
}

#[test]
fn a_fast_run_skips_waiting_and_can_be_cut_short() {
    let folder =
        folder_with(&[("a.asl", "!g(1). +!g(N) <- .wait(3600000); .print(N); !g(N + 1).")]);
    let mut run = fraglog_in(&folder, &["run", "a.asl", "--fast", "--seconds", "9000"]);
    assert_eq!(output_of(&mut run), "[a] 1\n[a] 2\n");
}

#[test]
fn traces_and_profiles_leave_standard_output_alone() {
    let folder = folder_with(&[("a.asl", "!g. +!g <- +b; .print(hi).")]);
    let options = ["run", "a.asl", "--profile", "--trace=json", "--trace-file", "t.jsonl"];
    assert_eq!(output_of(&mut fraglog_in(&folder, &options)), "[a] hi\n");
    assert!(complaint_of(&mut fraglog_in(&folder, &options), 0).contains("a.asl:1"));
    assert!(fs::read_to_string(folder.path().join("t.jsonl")).unwrap().contains("belief_added"));
}

#[test]
fn check_fails_on_errors_and_only_when_strict_on_warnings() {
    let folder =
        folder_with(&[("a.asl", "!strat. +!start."), ("b.asl", r#"{include("gone.asl")}"#)]);
    let check = |arguments: &[&str], status| {
        complaint_of(fraglog_in(&folder, &["check"]).args(arguments), status)
    };
    assert!(check(&["a.asl"], 0).contains("did you mean `start`?"));
    assert!(check(&["a.asl", "--strict"], 1).ends_with("checked 1 file: 1 warning\n"));
    assert!(check(&["b.asl"], 1).contains("cannot find `gone.asl`"));
    assert_eq!(check(&["--syntax", "a.asl", "b.asl"], 0), "checked 2 files: all is well\n");
    let json = output_of(&mut fraglog_in(&folder, &["check", "--json", "a.asl"]));
    let finding: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&finding["line"], &finding["column"]), (&1.into(), &2.into()));
}

#[test]
fn check_does_not_guess_the_actions_of_a_java_environment() {
    let project = "MAS m { environment: my.World agents: a; }";
    let folder = folder_with(&[("m.mas2j", project), ("a.asl", "!g. +!g <- move(a, b).")]);
    assert!(
        complaint_of(&mut fraglog_in(&folder, &["check", "m.mas2j"]), 1).ends_with("1 error\n")
    );
}

#[test]
fn an_included_file_is_checked_as_a_part_of_the_whole() {
    let folder =
        folder_with(&[("a.asl", r#"{include("b.asl")} !g. +!h."#), ("b.asl", "+!g <- !h.")]);
    let complaint = complaint_of(&mut fraglog_in(&folder, &["check", "b.asl", "a.asl"]), 0);
    assert_eq!(complaint, "checked 2 files: all is well\n");
}

#[test]
fn test_reports_each_test_and_fails_if_one_does() {
    let tests =
        "@[test] +!adds <- !assert_equals(4, 2 + 2).\n@[test] +!errs <- !assert_equals(5, 2 + 2).";
    let folder = folder_with(&[("a.asl", tests), ("none.asl", "p.")]);
    let passed = output_of(&mut fraglog_in(&folder, &["test", "a.asl", "--only", "add"]));
    assert_eq!(passed, "ok     adds (a.asl:1)\n\n1 passed, 0 failed\n");
    assert!(complaint_of(&mut fraglog_in(&folder, &["test", "a.asl"]), 1).contains("a.asl:2:19"));
    assert!(complaint_of(&mut fraglog_in(&folder, &["test", "none.asl"]), 1).contains("no tests"));
}

#[test]
fn a_match_can_be_traced_and_profiled_without_changing_it() {
    let play = ["play", "rookie", "rookie", "--minutes", "0.1", "--seed", "1", "--json"];
    let watched = || {
        let mut command = fraglog();
        command.args(play).args(["--trace", "--profile"]);
        command
    };
    assert_eq!(output_of(&mut watched()), output_of(fraglog().args(play)));
    let log = complaint_of(&mut watched(), 0);
    for part in ["[rookie] plan chosen", "[rookie-2] plan chosen", "plan or rule"] {
        assert!(log.contains(part), "{part}");
    }
}

#[test]
fn check_knows_a_bots_words_and_the_shipped_files() {
    let bot = "{include(\"$bots/rookie.asl\")}\n+helth(H) : H < 9 <- .plan(qsmodels, _, _).\n@[test] +!t.";
    let folder = folder_with(&[("a.asl", bot)]);
    let complaint = complaint_of(&mut fraglog_in(&folder, &["check", "a.asl"]), 0);
    assert!(
        complaint.contains("did you mean `health`?") && complaint.ends_with("1 warning\n"),
        "{complaint}"
    );
    assert!(output_of(&mut fraglog_in(&folder, &["test", "a.asl"])).contains("1 passed"));
}
