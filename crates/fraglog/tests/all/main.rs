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

use assert_cmd::Command;

fn fraglog() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fraglog"))
}

/// What a command that must succeed prints.
fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// What a command that must end with this status says on standard error.
fn complaint_of(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}
