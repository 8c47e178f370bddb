//! The command line. Each command has its arguments and its work in a file of its own.

mod check;
mod instruments;
mod manual;
mod new;
mod plan;
mod play;
mod run;
mod serve;
mod sources;
mod test;
mod tournament;
mod view;

use std::{fmt, process::ExitCode};

use clap::{Parser, Subcommand};

/// Write arena-shooter bots in logic languages, watch them think, and measure them.
#[derive(Parser)]
#[command(name = "fraglog", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Check(check::Check),
    Test(test::Test),
    Plan(plan::Plan),
    New(new::New),
    Serve(serve::Serve),
    View(view::View),
    Tournament(Box<tournament::Tournament>),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Play(command) => command.run(),
            Command::Run(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Plan(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::View(command) => command.run(),
            Command::Tournament(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}

/// Arguments that parse, but cannot go together. The exit status is 2, as for clap's own errors.
#[derive(Debug)]
pub struct Misuse(pub String);

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Misuse {}
