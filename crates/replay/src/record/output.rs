//! Where a recorder's blocks go.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, SyncSender},
    thread::{self, JoinHandle},
};

use crate::Drafts;

/// So many chunks may wait for the disk before the match does.
const QUEUE_LENGTH: usize = 8;

/// What takes a replay while it is recorded.
pub trait Output {
    /// Takes the next blocks.
    fn append(&mut self, drafts: Drafts) -> io::Result<()>;

    /// Waits until all that it has taken is stored.
    fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for Vec<u8> {
    fn append(&mut self, drafts: Drafts) -> io::Result<()> {
        self.extend(drafts.pack());
        Ok(())
    }
}

/// A file to record into, whose errors name it. A thread of its own packs and writes it.
///
/// It is made with the first blocks, so a match that fails to start leaves an older file whole.
pub struct ReplayFile {
    path: PathBuf,
    state: State,
}

enum State {
    Unmade,
    Open(SyncSender<Piece>, JoinHandle<io::Result<()>>),
    Closed,
}

enum Piece {
    Final(Drafts),
    Preview(Vec<u8>),
}

fn write(mut file: File, pieces: &Receiver<Piece>) -> io::Result<()> {
    let mut preview_start = None;
    for piece in pieces {
        if let Some(start) = preview_start.take() {
            file.set_len(start)?;
            file.seek(SeekFrom::Start(start))?;
        }
        match piece {
            Piece::Final(drafts) => file.write_all(&drafts.pack())?,
            // A pipe cannot take one back.
            Piece::Preview(_) if !file.metadata()?.is_file() => {}
            Piece::Preview(bytes) => {
                preview_start = Some(file.stream_position()?);
                file.write_all(&bytes)?;
            }
        }
    }
    Ok(())
}

impl ReplayFile {
    /// A file that will replace whatever is at `path`.
    pub fn new(path: &Path) -> ReplayFile {
        ReplayFile { path: path.into(), state: State::Unmade }
    }

    /// Ends the file with a [preview](crate::Recorder::preview) until more comes, so that a match
    /// which is interrupted keeps its last tick.
    pub fn preview(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.send(Piece::Preview(bytes))
    }

    fn send(&mut self, piece: Piece) -> io::Result<()> {
        if let State::Unmade = self.state {
            self.state = self.make().map_err(|error| self.named(error))?;
        }
        match &self.state {
            State::Open(queue, _) if queue.send(piece).is_ok() => Ok(()),
            // The thread has stopped, and closing tells why.
            _ => self.close(),
        }
    }

    fn make(&self) -> io::Result<State> {
        let file = File::create(&self.path)?;
        let (queue, queued) = mpsc::sync_channel(QUEUE_LENGTH);
        Ok(State::Open(queue, thread::Builder::new().spawn(move || write(file, &queued))?))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot record to {}: {error}", self.path.display()))
    }
}

impl Output for ReplayFile {
    fn append(&mut self, drafts: Drafts) -> io::Result<()> {
        self.send(Piece::Final(drafts))
    }

    fn close(&mut self) -> io::Result<()> {
        let State::Open(queue, thread) = std::mem::replace(&mut self.state, State::Closed) else {
            return Ok(());
        };
        drop(queue);
        let written = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        written.map_err(|error| self.named(error))
    }
}
