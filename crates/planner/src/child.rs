//! The solver as a child process: both its own main loop and the parent's hold on it.
//!
//! clingo can crash on a bad program, and grounding cannot be interrupted, so only a process of
//! its own keeps a match safe from it.

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clingo::exit_now;
use crate::engine::Engine;
use crate::protocol::{self, Greeting, Reply, Request};
use crate::watchdog::Watchdog;

/// Marks a process as the solver, and holds its limits.
const ROLE_VARIABLE: &str = "FRAGLOG_SOLVER";
const EXIT_OUT_OF_TIME: i32 = 70;
const EXIT_OUT_OF_MEMORY: i32 = 71;
/// Lines that a test harness may print before the solver greets.
const MAX_PREAMBLE_LINES: usize = 8;
/// How long after its own time limit a solver that does not even exit is given up.
pub(crate) const GRACE: Duration = Duration::from_secs(2);

static CAN_BE_CHILD: AtomicBool = AtomicBool::new(false);

/// What the solver's process may use. They only catch runaways: conflicts are the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// For one request, grounding included.
    pub time: Duration,
    /// Resident memory in MiB.
    pub memory_mib: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory_mib: 1024 }
    }
}

/// A command that starts a program which calls [`serve_if_child`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launcher {
    /// The executable.
    pub program: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
}

impl Launcher {
    /// The running executable, if it has called [`serve_if_child`].
    pub fn this_program() -> Option<Self> {
        let program = std::env::current_exe().ok().filter(|_| CAN_BE_CHILD.load(Relaxed))?;
        Some(Self { program, arguments: Vec::new() })
    }

    /// For the first line of a `#[test]`: the child runs that same test up to this call.
    ///
    /// # Panics
    /// Outside the thread of a test.
    pub fn this_test() -> Self {
        serve_if_marked();
        let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
        Self {
            program: std::env::current_exe().expect("a test has an executable"),
            arguments: [&test, "--exact", "--include-ignored", "--quiet"]
                .map(OsString::from)
                .into(),
        }
    }
}

/// Call this first in `main`. In a process that was started as the solver it serves and never
/// returns. In any other it makes this executable the default [`Backend`](crate::Backend).
pub fn serve_if_child() {
    serve_if_marked();
    CAN_BE_CHILD.store(true, Relaxed);
}

fn serve_if_marked() {
    let Ok(limits) = std::env::var(ROLE_VARIABLE) else { return };
    // The loop ends only with an error, which is the parent's leaving unless the parent is at fault.
    let Err(error) = serde_json::from_str(&limits).map_err(io::Error::from).and_then(serve);
    process::exit(i32::from(error.kind() != io::ErrorKind::UnexpectedEof));
}

fn serve(limits: Limits) -> io::Result<std::convert::Infallible> {
    let watchdog = Watchdog::start(move |taken| {
        if taken >= limits.time {
            exit_now(EXIT_OUT_OF_TIME);
        }
        if memory_stats::memory_stats()
            .is_some_and(|used| used.physical_mem >> 20 > limits.memory_mib)
        {
            exit_now(EXIT_OUT_OF_MEMORY);
        }
    })?;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut engine = Engine::default();
    protocol::write(&mut output, &Greeting::default())?;
    loop {
        let request = serde_json::from_slice(&protocol::read_line(&mut input)?)?;
        protocol::write(&mut output, &watchdog.watch(|| engine.answer(request)))?;
    }
}

/// A running solver process, which is killed when this is dropped.
pub(crate) struct Child {
    process: Arc<Mutex<process::Child>>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    watchdog: Watchdog,
    limits: Limits,
}

impl Child {
    pub(crate) fn start(launcher: &Launcher, limits: Limits) -> io::Result<Self> {
        let mut process = Command::new(&launcher.program)
            .args(&launcher.arguments)
            .env(ROLE_VARIABLE, serde_json::to_string(&limits)?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (input, output) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        let process = Arc::new(Mutex::new(process));
        let watched = Arc::clone(&process);
        let watchdog = Watchdog::start(move |taken| {
            if taken >= limits.time + GRACE {
                end(&watched);
            }
        })?;
        let mut child = Self { process, input, output: BufReader::new(output), watchdog, limits };
        for _ in 0..MAX_PREAMBLE_LINES {
            let line = child.watchdog.watch(|| protocol::read_line(&mut child.output))?;
            if serde_json::from_slice::<Greeting>(&line)
                .is_ok_and(|greeting| greeting.version == protocol::VERSION)
            {
                return Ok(child);
            }
        }
        Err(io::Error::other("it does not speak the plan protocol"))
    }

    pub(crate) fn id(&self) -> Option<u32> {
        Some(self.process.lock().ok()?.id())
    }

    pub(crate) fn exchange(&mut self, request: &Request) -> Reply {
        let reply = self.watchdog.watch(|| -> io::Result<Reply> {
            protocol::write(&mut self.input, request)?;
            Ok(serde_json::from_slice(&protocol::read_line(&mut self.output)?)?)
        });
        reply.unwrap_or_else(|error| Reply::Stopped { reason: self.cause_of_death(&error) })
    }

    fn cause_of_death(&self, error: &io::Error) -> String {
        let status = end(&self.process);
        if error.kind() == io::ErrorKind::InvalidData {
            return format!("the solver's answer cannot be read: {error}");
        }
        match status.map(|status| (status.code(), status)) {
            Some((Some(EXIT_OUT_OF_TIME), _)) => {
                format!(
                    "the solver ran over its time limit of {} s",
                    self.limits.time.as_secs_f64()
                )
            }
            Some((Some(EXIT_OUT_OF_MEMORY), _)) => {
                format!("the solver ran over its memory limit of {} MiB", self.limits.memory_mib)
            }
            Some((_, status)) => format!("the solver's process ended ({status})"),
            None => format!("the solver's process is lost: {error}"),
        }
    }
}

/// A process that has closed its pipes by exiting keeps its own status.
fn end(process: &Mutex<process::Child>) -> Option<process::ExitStatus> {
    let mut process = process.lock().ok()?;
    // This fails only if the process is gone already.
    let _ = process.kill();
    process.wait().ok()
}

impl Drop for Child {
    fn drop(&mut self) {
        end(&self.process);
    }
}
