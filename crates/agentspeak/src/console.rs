//! A host for running agents as Jason does: on the terminal and the disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use agentspeak_syntax::{Disk, Files};
use diagnostic::Diagnostic;

use crate::{AgentRef, Ending, Failure, Host, Level};

/// A [`Host`] with no environment. Agents print to standard output and can use any file.
#[derive(Clone, Debug)]
pub struct Console {
    /// The base of the relative paths that agents list and write.
    pub working_directory: PathBuf,
    /// The whole milliseconds from 1970 to the system's time 0.
    start: Duration,
    /// The system's time when the clock was last read, and when it was first read at that time.
    reading: (u64, Instant),
}

impl Default for Console {
    fn default() -> Self {
        let start = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let (start, reading) = (Duration::from_millis(start), (0, Instant::now()));
        Self { working_directory: PathBuf::new(), start, reading }
    }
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

    /// Follows the system's time, so that no `.wait` seems to end early.
    fn clock(&mut self, system_ms: u64) -> Duration {
        if self.reading.0 != system_ms {
            self.reading = (system_ms, Instant::now());
        }
        let fraction = self.reading.1.elapsed().min(Duration::from_micros(999));
        self.start + Duration::from_millis(system_ms) + fraction
    }
}
