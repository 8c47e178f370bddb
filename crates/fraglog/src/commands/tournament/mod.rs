//! `fraglog tournament`.

mod duel;
mod field;
mod grounds;
mod options;
mod referee;
mod show;
mod snapshot;

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tournament::{
    Fixture, Format, PlayMatch, Played, Report, Store,
    slurm::{self, Cluster, News},
};

use super::Misuse;
use field::Field;
use grounds::Grounds;
pub use options::Tournament;

impl Tournament {
    pub fn run(mut self) -> Result<ExitCode> {
        if let (Some(id), Some(db)) = (&self.replay, &self.db) {
            return show::stored_match(&self, id, db);
        }
        let entries = self.read_plan()?;
        let field = Field::enter(&entries, &self)?;
        let grounds = Grounds::open(&self, field.team_size)?;
        let schedule = self.schedule(&field, &grounds)?;
        let trials = duel::Trials::default();
        let play_match = |fixture: &Fixture| -> Result<Played, world::Error> {
            let fault = |seat| trials.fault(fixture, seat, &field, &grounds);
            let faults = [fault(0)?, fault(1)?];
            if faults.iter().any(Option::is_some) {
                return Ok(Played::forfeited(faults.each_ref().map(Option::as_deref)));
            }
            let (venue, setting) = grounds.get(fixture.setting);
            Ok(duel::play(venue, setting, fixture.seed, field.contenders(fixture.seats), None)?)
        };
        if let Some(batch) = &self.slurm_task {
            let task = std::env::var("SLURM_ARRAY_TASK_ID").ok().and_then(|task| task.parse().ok());
            let task = task.context("this is not a task of a Slurm job array")?;
            slurm::run_task(&schedule, batch, task, self.jobs(), &play_match)?;
            return Ok(ExitCode::SUCCESS);
        }

        self.check_outputs()?;
        let mut store = self.db.as_deref().map_or_else(Store::temporary, Store::open)?;
        announce(&schedule, &store)?;
        self.play(&schedule, &mut store, &play_match)?;
        let report = Report::of(&schedule, &store)?;
        self.write(&report, &schedule, &store)?;
        for standing in &report.standings {
            let tournament::Standing { name, errors, fault, .. } = standing;
            if *errors > 0 && fault.is_none() {
                eprintln!(
                    "note: {name} left {errors} failures unhandled; `fraglog play` shows them"
                );
            }
        }
        show::all_matches(&self, &schedule, &store, report.matches, &field, &grounds)
    }

    /// A report that cannot be written should fail now, and not after hours.
    fn check_outputs(&self) -> Result<()> {
        let reports = [&self.html, &self.csv, &self.csv_matches];
        let mut taken = Vec::new();
        for path in reports.into_iter().chain([&self.db, &self.audience.record]).flatten() {
            let whole = std::path::absolute(path).with_context(|| cannot_write(path))?;
            if taken.contains(&whole) {
                bail!(Misuse(format!("two options write to `{}`", path.display())));
            }
            taken.push(whole);
        }
        for path in reports.into_iter().flatten() {
            let opened = File::options().append(true).create(true).open(path);
            opened.with_context(|| cannot_write(path))?;
        }
        Ok(())
    }

    fn schedule(&self, field: &Field, grounds: &Grounds) -> Result<tournament::Tournament> {
        let format = if self.gauntlet {
            Format::Gauntlet(field.variants_of_first)
        } else {
            Format::RoundRobin
        };
        let count = field.entrants.len();
        if count < 2 || format == Format::Gauntlet(count) {
            return Err(
                Misuse("a tournament needs an opponent: give at least two bots".into()).into()
            );
        }
        let mut schedule =
            tournament::Tournament::new(field.entrants.clone(), grounds.settings.clone(), format);
        if let Some(sprt) = self.test {
            if count != 2 {
                return Err(Misuse(format!(
                    "--sprt tests one entry against one other, and there are {count}"
                ))
                .into());
            }
            schedule = schedule.with_sprt(sprt);
        }
        schedule.matches = self.matches.unwrap_or(schedule.matches);
        schedule.seed = self.options.rules().seed;
        Ok(schedule)
    }

    fn play(
        &self,
        schedule: &tournament::Tournament,
        store: &mut Store,
        play_match: PlayMatch<'_>,
    ) -> Result<()> {
        let template = if schedule.sprt.is_some() {
            "{spinner} {human_pos} matches, undecided"
        } else {
            "{wide_bar} {human_pos}/{human_len} matches, {eta} left"
        };
        let bar =
            ProgressBar::new(schedule.matches).with_style(ProgressStyle::with_template(template)?);
        let advance = |done: u64| {
            let is_first_news = bar.position() == 0;
            bar.set_position(done);
            // Resumed matches took no time, and would spoil the estimate.
            if is_first_news {
                bar.reset_eta();
            }
        };
        let played = match self.db.as_deref().filter(|_| self.slurm) {
            Some(db) => slurm::play(schedule, store, &self.cluster(db)?, &|news| match news {
                News::Progress(done) => advance(done),
                News::Submitted { job, tasks, matches } => {
                    bar.suspend(|| {
                        eprintln!("submitted job {job}: {matches} matches in an array of {tasks}")
                    });
                }
            }),
            None => tournament::play(schedule, store, self.jobs(), play_match, &advance),
        };
        bar.finish_and_clear();
        Ok(played?)
    }

    /// Each task repeats this very command, so it cannot understand the tournament differently.
    fn cluster(&self, db: &Path) -> Result<Cluster> {
        let mut folder = OsString::from(db);
        folder.push(".slurm");
        let mut command = vec![std::env::current_exe()?.into()];
        command.extend(std::env::args_os().skip(1));
        command.push("--slurm-task".into());
        let (tasks, options) = (self.slurm_tasks, self.sbatch.clone());
        Ok(Cluster { folder: PathBuf::from(folder), command, tasks, cores: self.jobs(), options })
    }

    fn write(
        &self,
        report: &Report,
        schedule: &tournament::Tournament,
        store: &Store,
    ) -> Result<()> {
        save(&self.html, |out| write!(out, "{}", report.html()))?;
        save(&self.csv, |out| report.write_csv(out))?;
        save(&self.csv_matches, |out| {
            tournament::write_matches_csv(schedule, store, report.matches, out)
        })?;
        if self.options.json {
            writeln!(io::stdout(), "{}", serde_json::to_string(report)?)?;
        } else {
            write!(io::stdout(), "{report}")?;
        }
        Ok(())
    }
}

fn announce(schedule: &tournament::Tournament, store: &Store) -> Result<()> {
    for name in store.register(schedule)? {
        eprintln!("note: {name} has changed; its earlier results are kept, but do not count");
    }
    let (matches, cycle) = (schedule.matches, schedule.cycle());
    if schedule.sprt.is_none() && !matches.is_multiple_of(cycle) {
        eprintln!(
            "note: {matches} is no multiple of {cycle}, so not all meet equally often in each seat and on each map"
        );
    }
    Ok(())
}

fn save(
    path: &Option<PathBuf>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let written = File::create(path)
        .map(BufWriter::new)
        .and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
    written.with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write `{}`", path.display())
}
