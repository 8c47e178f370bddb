//! What a user is told when Quake is missing, dies or hangs, and that nothing is left behind.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command, time::Duration};

use quake::{Options, Quake};
use world::{Mode, Rules, Seat, World};

use crate::table::{Table, stock};

fn refusal(map: &str, mode: Mode, options: &Options) -> String {
    Quake::start(Some(map), Rules { mode, ..Rules::default() }, options).err().unwrap().to_string()
}

fn signal_engine(table: &Table, signal: &str) {
    let kill = format!("kill -{signal} {}", table.world.engine_id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The engine's entry in `/proc`, and its scratch folder.
fn traces(table: &Table) -> [PathBuf; 2] {
    let process = PathBuf::from(format!("/proc/{}", table.world.engine_id()));
    [process.join("cwd").read_link().unwrap(), process]
}

#[test]
fn a_missing_engine_or_game_names_the_package_and_a_safe_way_to_install_it() {
    let no_engine = Options { engine: "/nowhere/ioq3ded".into(), ..Options::default() };
    let no_data =
        Options { engine: "/bin/sh".into(), data: "/nowhere".into(), ..Options::default() };
    for options in [no_engine, no_data] {
        let message = refusal("aggressor", Mode::Dm, &options);
        let place =
            |text: &str| message.find(text).unwrap_or_else(|| panic!("no `{text}` in: {message}"));
        place("/nowhere/");
        assert!(
            place("/dev/null /etc/systemd/system/openarena-server.service")
                < place("apt-get install")
        );
    }
}

#[test]
#[ignore = "needs openarena-server"]
fn unknown_maps_and_bots_get_a_suggestion() {
    let options = Options::default();
    assert!(
        refusal("agressor", Mode::Dm, &options)
            .starts_with("Quake has no map `agressor`; did you mean `aggressor`?")
    );
    assert!(refusal("aggressor; quit", Mode::Dm, &options).starts_with("Quake has no map"));
    assert!(refusal("islandctf", Mode::Dm, &options).contains("has no maps/islandctf.aas"));
    assert!(refusal("aggressor", Mode::Ctf, &options).contains("has no flags"));
    assert!(refusal("nowhere.pk3", Mode::Dm, &options).starts_with("cannot read nowhere.pk3"));

    let mut table = Table::alone("Aggressor");
    let mut refusal = |seat: Seat| table.world.add_seat(&seat).unwrap_err().to_string();
    assert!(
        refusal(stock("dork", 5))
            .starts_with("Quake has no stock bot `dork`; did you mean `dark`?")
    );
    assert_eq!(refusal(stock("Dark", 6)), "a stock bot's skill is 1 to 5, not 6");
}

#[test]
#[ignore = "needs openarena-server"]
fn an_engine_that_does_not_load_the_module_is_an_error_with_its_log() {
    let folder = tempfile::Builder::new().prefix("my engine é").tempdir().unwrap();
    let engine = folder.path().join("engine");
    let options = Options { engine: engine.clone(), ..Options::default() };
    for (script, what) in [
        ("exit 3", "stopped (exit status: 3)"),
        ("echo chatter; exec sleep 60", "wrote something other"),
    ] {
        // A shell writes the script, so that no thread of this process can hold it open while it starts.
        let write = r#"printf '#!/bin/sh\necho last words >&2\n%s\n' "$1" > "$0""#;
        Command::new("sh").args(["-c", write]).arg(&engine).arg(script).status().unwrap();
        fs::set_permissions(&engine, fs::Permissions::from_mode(0o755)).unwrap();
        let message = refusal("aggressor", Mode::Dm, &options);
        assert!(
            message.contains(what) && message.ends_with("Its log ends:\n    last words"),
            "{message}"
        );
    }
}

#[test]
#[ignore = "needs openarena-server"]
fn an_engine_that_crashes_is_an_error_with_its_log_and_leaves_nothing() {
    let mut table = Table::duel("aggressor");
    let traces = traces(&table);
    signal_engine(&table, "SEGV");
    let message = (0..100).find_map(|_| table.try_tick().err()).unwrap().to_string();
    assert!(
        message.starts_with("the Quake engine stopped") && message.contains("Received signal 11"),
        "{message}"
    );
    drop(table);
    assert!(!traces.iter().any(|path| path.exists()));
}

#[test]
#[ignore = "needs openarena-server"]
fn an_engine_that_hangs_is_an_error_with_its_log_and_leaves_nothing() {
    let options = Options { patience: Duration::from_secs(1), ..Options::default() };
    let mut table = Table::with("aggressor", Rules::default(), &[stock("dark", 5)], &options);
    let traces = traces(&table);
    signal_engine(&table, "STOP");
    let message = (0..100).find_map(|_| table.try_tick().err()).unwrap().to_string();
    assert!(
        message.contains("hangs: it has not answered for 1 s") && message.contains("ClientBegin"),
        "{message}"
    );
    drop(table);
    assert!(!traces.iter().any(|path| path.exists()));
}
