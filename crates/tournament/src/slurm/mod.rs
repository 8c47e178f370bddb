//! A tournament as Slurm job arrays.
//!
//! The coordinator alone opens the database. It and the tasks share a folder, in which each
//! submission is a *batch*: task `N` reads its matches from `N.todo` and appends a line to `N.done`
//! as each ends. A task that is killed loses only the matches under way, and the next batch holds
//! whatever is still missing. All state is in the folder and in Slurm's queue, so a coordinator that
//! is killed carries on where it was.

mod commands;
mod task;

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use commands::Queue;
use task::Line;
pub use task::run_task;

use crate::tally::Tally;
use crate::{Error, Store, Tournament};

/// It gives up after this many batches in a row that bring no result.
const MAX_FRUITLESS_BATCHES: u32 = 3;
/// Slurm's `MaxArraySize` allows this many by default.
pub const MAX_TASKS: u32 = 1000;
/// Unless told otherwise, a task gets at least so many matches, and an array at most so many tasks.
const USUAL_MATCHES_PER_TASK: u64 = 50;
const USUAL_TASKS: u64 = 100;
/// Slurm asks that its controller be polled sparingly, so the wait grows from the one to the other.
const POLL_INTERVALS: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(20)];

/// How a tournament is submitted.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// A folder of this tournament's own that all nodes see.
    pub folder: PathBuf,
    /// The command of a task, which must call [`run_task`]. The batch's folder is added to it.
    pub command: Vec<OsString>,
    /// The size of an array, at most [`MAX_TASKS`].
    pub tasks: Option<u32>,
    /// Cores for each task.
    pub cores: usize,
    /// More options for `sbatch`, such as `--partition=short`.
    pub options: Vec<String>,
}

/// What the coordinator reports as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// A job array was submitted.
    Submitted {
        /// Slurm's id for it.
        job: String,
        /// Its size.
        tasks: u64,
        /// The matches in it.
        matches: u64,
    },
    /// So many matches have a result.
    Progress(u64),
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, Error> {
    result.map_err(|cause| Error::File { path: path.into(), cause })
}

/// Has a cluster play every match that `store` lacks, and waits for it.
///
/// # Errors
/// If Slurm refuses the job, or three batches in a row bring no result.
pub fn play(
    tournament: &Tournament,
    store: &Store,
    cluster: &Cluster,
    tell: &dyn Fn(News),
) -> Result<(), Error> {
    store.register(tournament)?;
    let folder = at(
        &cluster.folder,
        fs::create_dir_all(&cluster.folder).and_then(|()| fs::canonicalize(&cluster.folder)),
    )?;
    let queue = Queue::of(&folder);
    let mut coordinator = Coordinator {
        store,
        tally: Tally::new(tournament),
        folder,
        read_to: HashMap::new(),
        done: 0,
    };
    coordinator.done = tournament.matches - coordinator.missing()?;
    let (mut fruitless, mut last_batch) = (0, None::<PathBuf>);
    loop {
        let before = coordinator.done;
        coordinator.follow(&queue, tell)?;
        if coordinator.tally.is_complete() {
            return coordinator.tidy_up();
        }
        fruitless =
            if coordinator.done > before { 0 } else { fruitless + u32::from(last_batch.is_some()) };
        if let Some(batch) = last_batch.filter(|_| fruitless >= MAX_FRUITLESS_BATCHES) {
            let log = batch.join("0.log");
            let text = fs::read_to_string(&log).unwrap_or_default();
            let last_words = text
                .lines()
                .rev()
                .take(8)
                .fold(String::new(), |later, line| format!("\n{line}{later}"));
            return Err(Error::Slurm(format!(
                "{fruitless} job arrays in a row brought no result; all nodes must see fraglog, the bots and `{}`{last_words}",
                log.display()
            )));
        }
        let matches = coordinator.missing()?;
        let tasks = cluster
            .tasks
            .map_or(matches.div_ceil(USUAL_MATCHES_PER_TASK).min(USUAL_TASKS), u64::from)
            .clamp(1, matches.max(1));
        let batch = coordinator.write_batch(tasks, matches)?;
        tell(News::Submitted { job: queue.submit(cluster, &batch, tasks)?, tasks, matches });
        last_batch = Some(batch);
    }
}

struct Coordinator<'a> {
    store: &'a Store,
    tally: Tally<'a>,
    folder: PathBuf,
    /// How much of each `.done` file has been gathered.
    read_to: HashMap<PathBuf, u64>,
    done: u64,
}

impl Coordinator<'_> {
    fn missing(&self) -> Result<u64, Error> {
        self.tally
            .tournament
            .fixtures()
            .map(|fixture| Ok(u64::from(self.store.get(&fixture.id)?.is_none())))
            .sum()
    }

    /// Gathers results until no task is left.
    fn follow(&mut self, queue: &Queue, tell: &dyn Fn(News)) -> Result<(), Error> {
        let [mut interval, longest] = POLL_INTERVALS;
        loop {
            // Asked first, so that the last gathering sees all that the tasks wrote.
            let is_busy = queue.is_busy()?;
            for batch in self.batches()? {
                for path in entries(&batch)?
                    .into_iter()
                    .filter(|path| path.extension().is_some_and(|ending| ending == "done"))
                {
                    self.gather(path)?;
                }
            }
            self.tally.catch_up(self.store)?;
            tell(News::Progress(self.done));
            if !is_busy {
                return Ok(());
            } else if self.tally.verdict.is_some() {
                queue.cancel()?;
            }
            std::thread::sleep(interval);
            interval = interval.mul_f32(1.1).min(longest);
        }
    }

    fn gather(&mut self, path: PathBuf) -> Result<(), Error> {
        let tournament = self.tally.tournament;
        let mut file = BufReader::new(at(&path, File::open(&path))?);
        let read_to = self.read_to.entry(path.clone()).or_default();
        at(&path, file.seek(SeekFrom::Start(*read_to)))?;
        let mut text = Vec::new();
        // A line with no end is still being written.
        while at(&path, file.read_until(b'\n', &mut text))? > 0 && text.ends_with(b"\n") {
            *read_to += text.len() as u64;
            // A line that a kill cut short, or that is another tournament's, leaves its match missing.
            if let Ok(Line { number, id, played }) = serde_json::from_slice(&text)
                && let fixture = tournament.fixture(number)
                && fixture.id == id
                && self.store.get(&id)?.is_none()
            {
                self.store.insert(tournament, &fixture, &played)?;
                self.done += u64::from(number < tournament.matches);
            }
            text.clear();
        }
        Ok(())
    }

    fn batches(&self) -> Result<Vec<PathBuf>, Error> {
        let is_batch = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("batch-"))
        };
        Ok(entries(&self.folder)?.into_iter().filter(is_batch).collect())
    }

    /// Gives each task a run of the missing matches, so that the first tasks can decide a test.
    fn write_batch(&self, tasks: u64, matches: u64) -> Result<PathBuf, Error> {
        let names = (1..u32::MAX).map(|number| self.folder.join(format!("batch-{number}")));
        let batch = names.into_iter().find(|batch| !batch.exists()).unwrap_or_default();
        at(&batch, fs::create_dir(&batch))?;
        let mut fixtures = self.tally.tournament.fixtures();
        for task in 0..tasks {
            let path = batch.join(format!("{task}.todo"));
            let mut file = BufWriter::new(at(&path, File::create(&path))?);
            let mut wanted = matches * (task + 1) / tasks - matches * task / tasks;
            while wanted > 0
                && let Some(fixture) = fixtures.next()
            {
                if self.store.get(&fixture.id)?.is_none() {
                    at(&path, writeln!(file, "{} {}", fixture.number, fixture.id))?;
                    wanted -= 1;
                }
            }
            at(&path, file.flush())?;
        }
        Ok(batch)
    }

    fn tidy_up(&self) -> Result<(), Error> {
        self.batches()?.iter().try_for_each(|batch| at(batch, fs::remove_dir_all(batch)))?;
        // It stays if the user has put anything into it.
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    at(
        folder,
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
    )
}
