//! The `fraglog` command.

mod commands;
mod game;

use std::{io, process::ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    planner::serve_if_child();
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
        match error.downcast_ref::<diagnostic::Diagnostics>() {
            Some(diagnostics) => eprintln!("{}", diagnostics.render()),
            None => eprintln!("error: {error:#}"),
        }
        ExitCode::from(if error.is::<commands::Misuse>() { 2 } else { 1 })
    })
}
