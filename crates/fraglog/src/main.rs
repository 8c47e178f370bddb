//! The `fraglog` command.

mod commands;
mod game;

use std::{io, process::ExitCode};

use clap::Parser;
use diagnostic::{Diagnostic, Diagnostics};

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
        match (error.downcast_ref::<Diagnostics>(), error.downcast_ref::<Diagnostic>()) {
            (Some(several), _) => eprintln!("{}", several.render()),
            (_, Some(one)) => eprintln!("{}", one.render()),
            _ => eprintln!("error: {error:#}"),
        }
        ExitCode::from(if error.is::<commands::Misuse>() { 2 } else { 1 })
    })
}
