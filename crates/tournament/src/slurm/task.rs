//! One task of a job array.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::Lines;

use serde::{Deserialize, Serialize};

use super::at;
use crate::identity::json;
use crate::run::{Desk, work};
use crate::{Error, Fixture, PlayMatch, Played, Tournament};

/// A line of a `.done` file.
#[derive(Serialize, Deserialize)]
pub(super) struct Line {
    pub number: u64,
    pub id: String,
    pub played: Played,
}

/// Plays the share of `batch` that belongs to the array's task number `task`.
///
/// # Errors
/// If the files or the world fail, or `tournament` is not the one that was submitted.
pub fn run_task(
    tournament: &Tournament,
    batch: &Path,
    task: u32,
    jobs: usize,
    play_match: PlayMatch<'_>,
) -> Result<(), Error> {
    let [todo, path] = ["todo", "done"].map(|ending| batch.join(format!("{task}.{ending}")));
    let todo = at(&todo, fs::read_to_string(&todo))?;
    // Slurm may run a task again after a node fails. The line end closes what that cut short.
    let done = at(
        &path,
        File::options()
            .create(true)
            .append(true)
            .open(&path)
            .and_then(|mut file| file.write_all(b"\n").map(|()| file)),
    )?;
    work(tournament, Task { tournament, todo: todo.lines(), done, path }, jobs, play_match)
}

struct Task<'a> {
    tournament: &'a Tournament,
    todo: Lines<'a>,
    done: File,
    path: PathBuf,
}

impl Desk for Task<'_> {
    fn next(&mut self) -> Result<Option<Fixture>, Error> {
        let fixture = |line: &str| {
            let (number, id) = line.split_once(' ')?;
            Some(self.tournament.fixture(number.parse().ok()?)).filter(|fixture| fixture.id == id)
        };
        let changed = || {
            Error::Slurm("a bot, a map, the tournament's file or fraglog has changed since the job was submitted".into())
        };
        self.todo.next().map(|line| fixture(line).ok_or_else(changed)).transpose()
    }

    fn record(&mut self, fixture: &Fixture, played: &Played) -> Result<(), Error> {
        let line =
            json(&Line { number: fixture.number, id: fixture.id.clone(), played: played.clone() })
                + "\n";
        at(&self.path, self.done.write_all(line.as_bytes()))
    }
}
