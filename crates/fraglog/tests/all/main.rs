//! Tests of the real binary, a module for each command.

mod agents;
mod differential;
mod manual;
mod new;
#[path = "../support/page.rs"]
mod page;
mod plan;
mod play;
mod quake;
mod serve;
#[cfg(target_os = "linux")]
mod slurm;
mod teams;
mod tournament;
mod tutorial;
mod view;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

fn fraglog() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fraglog"))
}

/// A temporary folder that holds these files.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// What a command that must succeed prints.
fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// What a command that must end with this status says on standard error.
fn complaint_of(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}
