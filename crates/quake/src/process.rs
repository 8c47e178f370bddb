//! The engine as a child process, in a scratch folder. Neither outlives this process, however it ends.

use std::{
    fs::{self, File},
    io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write},
    os::{
        fd::OwnedFd,
        unix::{fs::symlink, net::UnixStream, process::CommandExt},
    },
    path::{Path, absolute},
    process::{Child, Command, ExitStatus, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    Options, QuakeError,
    affinity::Affinity,
    codec::{self, Wire},
};

pub const MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/qagame.so"));
const LOG_LINES: usize = 12;

/// A shell that sleeps until its input closes, which happens even when this process is killed outright. Then it ends
/// the engine, whose id is the first line of that input, and removes the scratch folder.
struct Janitor(Child);

impl Janitor {
    fn hire(folder: &Path) -> io::Result<Janitor> {
        const DUTIES: &str = r#"read engine; read _; kill -KILL $engine; rm -rf -- "$0""#;
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", DUTIES])
            .arg(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // In a group of its own, it does not get the terminal's Ctrl-C.
        shell.process_group(0).spawn().map(Janitor)
    }

    fn watch(&mut self, engine: &Child) -> io::Result<()> {
        self.0
            .stdin
            .as_mut()
            .map_or(Ok(()), |input| input.write_all(format!("{}\n", engine.id()).as_bytes()))
    }

    /// Must come before the engine is waited for, which frees its id for other processes.
    fn dismiss(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// A running engine, and the sockets to our module in it.
pub struct Engine {
    child: Child,
    /// One socket for both ways would wake its reader twice in each frame, which is slow.
    reports: BufReader<UnixStream>,
    orders: UnixStream,
    buffer: Vec<u8>,
    patience: Duration,
    affinity: Affinity,
    home: TempDir,
    janitor: Janitor,
}

impl Engine {
    /// `archive` is a further `.pk3` for the engine to read.
    pub fn start(options: &Options, script: &str, archive: Option<&Path>) -> io::Result<Engine> {
        let home = tempfile::Builder::new().prefix("fraglog-quake-").tempdir()?;
        let mut janitor = Janitor::hire(home.path())?;
        let game = home.path().join("baseoa");
        fs::create_dir(&game)?;
        fs::write(game.join("qagamex86_64.so"), MODULE)?;
        fs::write(game.join("match.cfg"), script)?;
        // The engine's command line is short and has characters of its own, so users' paths reach it as links.
        symlink(absolute(&options.data)?, home.path().join("data"))?;
        if let Some(archive) = archive {
            symlink(absolute(archive)?, game.join("map.pk3"))?;
        }

        let ((reports, engine_output), (orders, engine_input)) =
            (UnixStream::pair()?, UnixStream::pair()?);
        reports.set_read_timeout(Some(options.patience))?;
        orders.set_write_timeout(Some(options.patience))?;
        let mut command = Command::new(absolute(&options.engine)?);
        for (name, value) in options.start_settings() {
            command.args(["+set", name, &value]);
        }
        let child = command
            .args(["+set", "fs_basepath", "data", "+set", "fs_homepath", ".", "+exec", "match.cfg"])
            .current_dir(home.path())
            .env("HOME", home.path())
            .stdin(OwnedFd::from(engine_input))
            .stdout(OwnedFd::from(engine_output))
            .stderr(File::create(home.path().join("log"))?)
            .process_group(0)
            .spawn()?;
        let watched = janitor.watch(&child);
        let (reports, patience) = (BufReader::with_capacity(1 << 16, reports), options.patience);
        let affinity = Affinity::new(&child);
        let engine = Engine {
            child,
            reports,
            orders,
            buffer: Vec::new(),
            patience,
            affinity,
            home,
            janitor,
        };
        watched.map(|()| engine)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, value: &impl Wire) -> Result<(), QuakeError> {
        codec::send(&mut self.orders, value, &mut self.buffer)
            .map_err(|error| self.diagnose(&error))
    }

    pub fn receive<T: Wire>(&mut self) -> Result<T, QuakeError> {
        codec::receive(&mut self.reports, &mut self.buffer).map_err(|error| self.diagnose(&error))
    }

    /// Gives the engine its turn.
    pub fn exchange<T: Wire>(&mut self, value: &impl Wire) -> Result<T, QuakeError> {
        let _pinned = self.affinity.share_processor();
        self.send(value)?;
        self.receive()
    }

    /// Waits until the engine has closed its socket, for as long as it may take to answer.
    pub fn await_exit(&mut self) {
        _ = self.reports.read(&mut [0]);
    }

    /// An error that says what the engine did, with the end of its log.
    pub fn blame(&self, what: String) -> QuakeError {
        QuakeError::Engine { what, log: self.log_ending().unwrap_or_default() }
    }

    fn diagnose(&mut self, error: &io::Error) -> QuakeError {
        let status = self.stop();
        self.blame(match (error.kind(), status) {
            (ErrorKind::WouldBlock | ErrorKind::TimedOut, _) => {
                format!("hangs: it has not answered for {} s", self.patience.as_secs_f32())
            }
            (ErrorKind::InvalidData, _) => {
                "wrote something other than the reports of fraglog's game module".into()
            }
            (_, Ok(status)) => format!("stopped ({status})"),
            (_, Err(_)) => "stopped".into(),
        })
    }

    fn stop(&mut self) -> io::Result<ExitStatus> {
        self.child.kill()?;
        self.janitor.dismiss();
        self.child.wait()
    }

    fn log_ending(&self) -> io::Result<Vec<String>> {
        let mut log = File::open(self.home.path().join("log"))?;
        log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(4096)))?;
        let mut bytes = Vec::new();
        log.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        // Players' names and chat are in the log, and must not drive the user's terminal.
        let lines: Vec<String> = text
            .lines()
            .map(|line| line.replace(char::is_control, ""))
            .filter(|line| !line.is_empty())
            .collect();
        Ok(lines[lines.len().saturating_sub(LOG_LINES)..].to_vec())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.stop();
    }
}
