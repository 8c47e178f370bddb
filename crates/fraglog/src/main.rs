//! The `fraglog` command.

mod commands;
mod game;

use std::{io, process::ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    commands::Cli::parse().run().unwrap_or_else(|error| {
        let reader_left = |cause: &(dyn std::error::Error + 'static)| {
            cause
                .downcast_ref::<io::Error>()
                .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
        };
        // As in `fraglog view FILE --events | head`.
        if reader_left(&*error) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::from(if error.is::<commands::Misuse>() { 2 } else { 1 })
    })
}
