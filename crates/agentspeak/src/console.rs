//! A host for running agents as Jason does: on the terminal, the disk and the wall clock.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use agentspeak_syntax::{Disk, Files};
use diagnostic::Diagnostic;

use crate::{AgentRef, Ending, Failure, Host, Level, Progress, System};

/// The steps between two readings of the clock.
const SLICE: u64 = 2000;

/// A [`Host`] with no environment. Agents print to standard output and can use any file.
#[derive(Clone, Debug, Default)]
pub struct Console {
    /// The base of the relative paths that agents list and write.
    pub working_directory: PathBuf,
}

impl Host for Console {
    fn print(&mut self, agent: AgentRef, _: Level, text: &str) {
        // A reader that has gone is no reason to stop the agents.
        let _ = writeln!(io::stdout(), "[{}] {text}", agent.name);
    }

    fn warn(&mut self, agent: AgentRef, warning: &Diagnostic) {
        let _ = writeln!(io::stderr(), "[{}] {}", agent.name, warning.render());
    }

    fn unhandled_failure(&mut self, agent: AgentRef, failure: &Failure) {
        self.warn(agent, &failure.to_diagnostic());
    }

    fn agent_ended(&mut self, agent: AgentRef, why: &Ending) {
        if *why != Ending::Killed {
            self.warn(agent, &Diagnostic::error(format!("the agent was stopped: {why}")));
        }
    }

    fn files(&self) -> &dyn Files {
        &Disk
    }

    fn list_files(&mut self, directory: &str) -> io::Result<Vec<String>> {
        let (mut files, mut directories) = (Vec::new(), vec![Path::new(directory).to_owned()]);
        while let Some(directory) = directories.pop() {
            // As in Jason, a directory that cannot be read is empty.
            for entry in self.working_directory.join(&directory).read_dir().into_iter().flatten() {
                let entry = entry?;
                let path = directory.join(entry.file_name());
                if entry.file_type()?.is_dir() {
                    directories.push(path);
                } else if entry.path().is_file() {
                    files.push(path.display().to_string());
                }
            }
        }
        files.sort();
        Ok(files)
    }

    fn write_file(&mut self, path: &str, text: &str) -> io::Result<()> {
        std::fs::write(self.working_directory.join(path), text)
    }

    fn clock(&mut self, _: u64) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

/// Runs a system on the wall clock, until it is stopped or nothing more can happen in it.
pub fn run_in_real_time(system: &mut System, host: &mut dyn Host) -> Progress {
    let (start, offset) = (Instant::now(), system.time());
    loop {
        system.set_time(offset + start.elapsed().as_millis() as u64);
        match (system.run(host, SLICE), system.next_timer()) {
            (Progress::OutOfBudget, _) => {}
            (Progress::Idle, Some(due)) => {
                std::thread::sleep(
                    Duration::from_millis(due - offset).saturating_sub(start.elapsed()),
                );
            }
            (progress, _) => return progress,
        }
    }
}
