use std::{
    io::{self, BufWriter, StdoutLock, Write},
    path::PathBuf,
    process::ExitCode,
    time::{Duration, SystemTime},
};

use agentspeak::{
    AgentOptions, AgentRef, Console, Ending, Failure, Files, Hooks, Host, Level, Progress,
    Settings, System, WallClock,
};
use agentspeak_syntax::project;
use agentspeak_tools::{agent_name, explain_failure, is_project};
use anyhow::Result;
use clap::Args;
use diagnostic::{Diagnostic, Diagnostics, Source};

use super::{
    instruments::InstrumentOptions,
    sources::{AllFiles, SourceOptions, counted, show},
};

/// How many failures and warnings are shown in full.
const MOST_REPORTS: usize = 100;

/// Run AgentSpeak agents with no game, as Jason would
///
/// The run ends at .stopMAS, with that action's exit status, or when no agent has anything left to
/// do. Then the status is 1 if a failure went unhandled.
#[derive(Args)]
pub struct Run {
    /// An .asl file, or a .mas2j project
    file: PathBuf,
    /// The name of the agent of an .asl file [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// Fixes the agents' random numbers [default: taken from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Skip the time in which all agents wait
    #[arg(long)]
    fast: bool,
    /// Stop after this much of the agents' time
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    sources: SourceOptions,
    #[command(flatten)]
    instruments: InstrumentOptions,
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        let mut terminal = Terminal::new();
        let seed = self.seed.unwrap_or(SystemTime::UNIX_EPOCH.elapsed()?.as_nanos() as u64);
        let mut system = System::new(Settings { seed, ..Settings::default() });
        let instruments = self.instruments.start()?;
        terminal.shares_screen = self.instruments.traces_to_screen();
        instruments.observers().into_iter().for_each(|observer| system.add_observer(observer));
        if let Err(errors) = self.add_agents(&mut system) {
            show(errors.iter());
            return Ok(ExitCode::FAILURE);
        }

        let end = self.run_agents(&mut system, &mut terminal)?;
        if let hidden @ 1.. = terminal.reports.saturating_sub(MOST_REPORTS) {
            eprintln!("and {} like these", counted(hidden, "more report"));
        }
        instruments.finish()?;
        // Freeing many agents takes as long as making them, and the process is about to end.
        std::mem::forget(system);
        Ok(match end {
            Progress::Stopped { exit_code } => ExitCode::from(u8::try_from(exit_code).unwrap_or(1)),
            _ => ExitCode::from(u8::from(terminal.has_errors)),
        })
    }

    fn add_agents(&self, system: &mut System) -> Result<(), Diagnostics> {
        let source = Source::read(&self.file)?;
        let compiler = self.sources.compiler_for(&source);
        if is_project(&source) {
            let project = project::parse(&source)?;
            let unsupported = project.unsupported(&source);
            if unsupported.has_errors() {
                return Err(unsupported);
            }
            if let Some(game) = project.environment.as_ref().filter(|_| project.plays_game()) {
                let warning = Diagnostic::warning("these agents are bots, but `run` has no game");
                let hint = format!("use `fraglog play {}`", source.name());
                show([&warning.at(&source, game.span).with_hint(hint)]);
            }
            system.add_project(&project, &source, &compiler, &AllFiles, Hooks::default())?;
        } else {
            let name = self.name.clone().unwrap_or_else(|| agent_name(&source));
            let added = system.add_agent(
                &name,
                &compiler.compile(&source, &AllFiles)?,
                AgentOptions::default(),
            );
            added.map_err(|error| Diagnostic::error(error.message()))?;
        }
        Ok(())
    }

    fn run_agents(&self, system: &mut System, terminal: &mut Terminal) -> io::Result<Progress> {
        let (mut clock, limit) = (WallClock::new(system), self.seconds.unwrap_or(Duration::MAX));
        loop {
            if clock.update(system) > limit {
                return Ok(Progress::OutOfBudget);
            }
            let progress = system.run(terminal, WallClock::SLICE);
            terminal.flush()?;
            let due = match (progress, system.next_timer()) {
                (Progress::OutOfBudget, _) => continue,
                (Progress::Idle, Some(due)) => Duration::from_millis(due).min(limit),
                (end, _) => return Ok(end),
            };
            if self.fast { clock.set(due) } else { clock.sleep_until(due) }
        }
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// Prints what agents say to standard output, and explains their failures on standard error.
struct Terminal {
    console: Console,
    out: BufWriter<StdoutLock<'static>>,
    write_error: Option<io::Error>,
    /// Whether a trace is written between the agents' lines, which then cannot wait in a buffer.
    shares_screen: bool,
    reports: usize,
    has_errors: bool,
}

impl Terminal {
    fn new() -> Self {
        Self {
            console: Console::default(),
            out: BufWriter::new(io::stdout().lock()),
            write_error: None,
            shares_screen: false,
            reports: 0,
            has_errors: false,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_error.take().map_or_else(|| self.out.flush(), Err)
    }

    fn report(&mut self, is_error: bool, report: impl FnOnce() -> Diagnostic) {
        self.has_errors |= is_error;
        self.reports += 1;
        if self.reports <= MOST_REPORTS {
            self.write_error = self.flush().err();
            show([&report()]);
        }
    }
}

impl Host for Terminal {
    fn print(&mut self, agent: AgentRef, _: Level, text: &str) {
        if let Err(error) = writeln!(self.out, "[{}] {text}", agent.name) {
            self.write_error = Some(error);
        } else if self.shares_screen {
            self.write_error = self.flush().err();
        }
    }

    fn warn(&mut self, agent: AgentRef, warning: &Diagnostic) {
        let message = format!("agent `{}`: {}", agent.name, warning.message);
        self.report(warning.is_error(), || Diagnostic { message, ..warning.clone() });
    }

    fn unhandled_failure(&mut self, agent: AgentRef, failure: &Failure) {
        self.report(true, || explain_failure(agent.name.as_str(), failure));
    }

    fn agent_ended(&mut self, agent: AgentRef, why: &Ending) {
        if *why != Ending::Killed {
            self.report(true, || {
                Diagnostic::error(format!("agent `{}` was stopped: {why}", agent.name))
            });
        }
    }

    fn files(&self) -> &dyn Files {
        &AllFiles
    }

    fn list_files(&mut self, directory: &str) -> io::Result<Vec<String>> {
        self.console.list_files(directory)
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        self.console.write_file(path, text)
    }

    fn clock(&mut self, system_ms: u64) -> Duration {
        self.console.clock(system_ms)
    }
}
