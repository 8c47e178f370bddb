//! Runs an `.asl` or `.mas2j` file on the console, as the benchmarks do.
//!
//! `cargo run -p fraglog-agentspeak --example run -- FILE [NAME=DIR…]`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agentspeak::{
    AgentOptions, Compiler, Console, Disk, Hooks, Progress, System, run_in_real_time,
};
use diagnostic::{Diagnostic, Diagnostics, Source};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(Progress::Stopped { exit_code }) => ExitCode::from(exit_code as u8),
        Ok(_) => ExitCode::SUCCESS,
        Err(errors) => {
            eprintln!("{}", errors.render());
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<Progress, Diagnostics> {
    let (file, roots) =
        arguments.split_first().ok_or_else(|| Diagnostic::error("name a file to run"))?;
    let roots = roots.iter().filter_map(|root| root.split_once('='));
    let compiler = Compiler {
        roots: roots.map(|(name, folder)| (name.to_owned(), PathBuf::from(folder))).collect(),
        source_paths: Path::new(file).parent().map(Path::to_owned).into_iter().collect(),
        ..Compiler::default()
    };
    let (source, mut system) = (Source::read(file)?, System::default());
    if file.ends_with(".mas2j") {
        let project = agentspeak_syntax::project::parse(&source)?;
        system.add_project(&project, &source, &compiler, &Disk, Hooks::default())?;
    } else {
        let added =
            system.add_agent("a", &compiler.compile(&source, &Disk)?, AgentOptions::default());
        added.map_err(|error| Diagnostic::error(error.message()))?;
    }
    Ok(run_in_real_time(&mut system, &mut Console::default()))
}
