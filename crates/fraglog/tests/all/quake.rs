//! `--world quake3`. All but the first test need the real engine.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::{
    fs,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;

use crate::{complaint_of, fraglog, output_of};

fn play(arguments: &str) -> Value {
    let arguments = format!("play --world quake3 --json {arguments}");
    serde_json::from_str(&output_of(fraglog().args(arguments.split(' ')))).unwrap()
}

fn eventually<T>(what: &str, check: impl Fn() -> Option<T>) -> T {
    for _ in 0..1500 {
        match check() {
            Some(found) => return found,
            None => sleep(Duration::from_millis(20)),
        }
    }
    panic!("{what} never happened")
}

/// The entry in `/proc` of the process that works inside this folder.
fn process_in(folder: &Path) -> Option<PathBuf> {
    let mut processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    processes
        .find(|process| process.join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(folder)))
}

#[test]
fn a_missing_engine_says_what_to_install() {
    let complaint = complaint_of(
        fraglog().args(["play", "--world", "quake3", "--quake-engine", "/nowhere"]),
        1,
    );
    assert!(
        complaint.contains("apt-get install --no-install-recommends openarena-server"),
        "{complaint}"
    );
    let complaint = complaint_of(fraglog().args(["play", "--quake-port", "27960"]), 2);
    assert!(complaint.contains("need --world quake3"), "{complaint}");
}

#[test]
#[ignore = "needs openarena-server"]
fn the_champion_beats_the_best_stock_bot_and_a_seed_repeats_the_match() {
    let arguments = "champion stock:dark:5 --map q3dm6ish --minutes 4 --seed 3";
    let outcome = play(arguments);
    let [ours, theirs] = [0, 1].map(|seat| &outcome["players"][seat]);
    assert!(ours["score"].as_i64() > theirs["score"].as_i64() && ours["errors"] == 0, "{outcome}");
    assert_eq!(outcome, play(arguments));
}

#[test]
#[ignore = "needs openarena-server"]
fn shipped_and_stock_bots_share_a_match() {
    let outcome =
        play("rookie qsmodels stock:sarge:3 champion --map oa_dm4 --minutes 2 --handicap 3=50");
    for player in outcome["players"].as_array().unwrap() {
        assert!(player["pickups"].as_u64() > Some(5) && player["errors"] == 0, "{outcome}");
    }
}

#[test]
#[ignore = "needs openarena-server"]
fn nothing_is_left_after_ctrl_c_or_a_kill() {
    for signal in ["INT", "KILL"] {
        let scratch = tempfile::Builder::new().prefix("scratch space é").tempdir().unwrap();
        let mut host = Command::new(env!("CARGO_BIN_EXE_fraglog"))
            .args([
                "play",
                "--world",
                "quake3",
                "--minutes",
                "1000",
                "stock:dark:5",
                "stock:dark:5",
            ])
            .env("TMPDIR", scratch.path())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let engine = eventually("the engine's start", || process_in(scratch.path()));
        eventually("the first kill", || {
            fs::read_to_string(engine.join("cwd/log")).ok().filter(|log| log.contains("Kill:"))
        });
        // A terminal signals the whole group.
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} -{}", host.id())])
            .status()
            .unwrap();
        assert!(!host.wait().unwrap().success());
        eventually("the clean-up", || {
            (process_in(scratch.path()).is_none()
                && scratch.path().read_dir().unwrap().count() == 0)
                .then_some(())
        });
    }
}
