//! The command's arguments, and the tournament file that fills in what they leave out.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::{Args, value_parser};
use diagnostic::{Diagnostic, Diagnostics, Source};
use tournament::{Entry, Plan, Sprt, limits::MAX_MATCHES, slurm::MAX_TASKS};
use world::{MAX_SEATS, Mode};

use crate::{
    commands::Misuse,
    game::{AudienceOptions, MatchOptions, WorldChoice, minutes},
};

const MAX_TEAM_SIZE: u32 = MAX_SEATS as u32 / 2;

/// Play many matches and rate the bots
#[derive(Args)]
#[command(mut_arg("minds", |arg| arg.help("Whose minds and sources to record and show: seats, all or none [default: none]")))]
#[command(mut_arg("watch", |arg| arg.help("Afterwards, show each match in the browser")))]
#[command(mut_arg("record", |arg| arg.help("Afterwards, write each match's replay: FILE, then FILE-2 and so on")))]
#[command(mut_arg("seed", |arg| arg.help("The first round's seed; later rounds count up [default: 1]")))]
#[command(mut_arg("handicap", |arg| arg.help("Cut the health and damage of the BOT at this place, from 0, wherever it sits")))]
pub struct Tournament {
    /// A shipped bot, an .asl, .lp or .mas2j file, in Quake stock:NAME:SKILL, or a tournament's .toml file
    ///
    /// Parameters follow in braces, and a list makes a sweep: 'rookie{aim=[3,5,7]}'. The keys are
    /// name, beliefs, const, aim, plan_delay, planner, messages and handicap.
    #[arg(value_name = "BOT", required_unless_present = "replay")]
    bots: Vec<String>,
    /// The total, seat swaps included [default: whole rounds, at least 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_MATCHES))]
    pub(super) matches: Option<u64>,
    /// Matches played at once [default: all cores; in a Slurm task, 1]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Keep the results in this SQLite file. Repeating the command resumes it
    #[arg(long, value_name = "FILE")]
    pub(super) db: Option<PathBuf>,
    /// Only the first bot meets the others
    #[arg(long)]
    pub(super) gauntlet: bool,
    /// Several maps, which take turns
    #[arg(long, value_name = "MAP,…", value_delimiter = ',', conflicts_with = "map")]
    pub(super) maps: Vec<String>,
    /// Several modes, which take turns
    #[arg(long, value_name = "MODE,…", value_delimiter = ',', conflicts_with = "mode")]
    pub(super) modes: Vec<Mode>,
    /// Players on each side; a lone bot is copied [default: that of most entries]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_TEAM_SIZE)))]
    pub(super) team_size: Option<u32>,
    /// Show the match with this id from --db, or with --record write its replay
    #[arg(long, value_name = "ID", requires = "db", conflicts_with_all = ["bots", "slurm"], group = "shown")]
    pub(super) replay: Option<String>,

    /// Stop when it is decided whether the first bot is ELO0 or ELO1 stronger than the second [default: 0,30]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, require_equals = true, value_parser = elo_bounds)]
    #[arg(help_heading = "Sequential test")]
    sprt: Option<Option<[f64; 2]>>,
    /// The chance of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt", help_heading = "Sequential test")]
    alpha: Option<f64>,
    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt", help_heading = "Sequential test")]
    beta: Option<f64>,
    #[arg(skip)]
    pub(super) test: Option<Sprt>,

    /// Write a page with the standings, a rating plot, a cross table and results by map
    #[arg(long, value_name = "FILE", value_parser = crate::game::output_file, help_heading = "Reports")]
    pub(super) html: Option<PathBuf>,
    /// Write the standings as CSV
    #[arg(long, value_name = "FILE", value_parser = crate::game::output_file, help_heading = "Reports")]
    pub(super) csv: Option<PathBuf>,
    /// Write a row for each match, with its id, as CSV
    #[arg(long, value_name = "FILE", value_parser = crate::game::output_file, help_heading = "Reports")]
    pub(super) csv_matches: Option<PathBuf>,

    /// Play on a cluster, as a job array [default --db: tournament.db]
    #[arg(long, help_heading = "On a cluster")]
    pub(super) slurm: bool,
    /// The size of the array [default: one for 50 matches, up to 100]
    #[arg(long, value_name = "N", requires = "slurm", help_heading = "On a cluster")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_TASKS)))]
    pub(super) slurm_tasks: Option<u32>,
    /// One more option for sbatch, such as --sbatch=--time=30
    #[arg(
        long,
        value_name = "OPTION",
        requires = "slurm",
        allow_hyphen_values = true,
        help_heading = "On a cluster"
    )]
    pub(super) sbatch: Vec<String>,
    #[arg(long, hide = true)]
    pub(super) slurm_task: Option<PathBuf>,

    #[command(flatten)]
    pub(super) options: MatchOptions,
    #[command(flatten)]
    pub(super) audience: AudienceOptions,
}

fn elo_bounds(text: &str) -> Result<[f64; 2], &'static str> {
    let bounds = text
        .split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
    bounds.ok_or("write two differences in Elo, such as --sprt=0,30")
}

impl Tournament {
    pub(super) fn jobs(&self) -> usize {
        let cores = || {
            if self.slurm {
                1
            } else {
                std::thread::available_parallelism().map_or(1, NonZero::get)
            }
        };
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Reads the bots and tournament files that were named, and settles every option.
    pub(super) fn read_plan(&mut self) -> Result<Vec<Entry>> {
        self.maps.extend(self.options.map.take());
        self.modes.extend(self.options.mode);
        let mut entries = Vec::new();
        for bot in std::mem::take(&mut self.bots) {
            if Path::new(&bot).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            {
                entries.extend(self.adopt(Path::new(&bot)).map_err(Diagnostics::from)?);
            } else {
                entries.push(
                    Entry::parse(&bot)
                        .map_err(|error| Misuse(format!("in `{bot}`: {}", error.message)))?,
                );
            }
        }
        if let Some(bounds) = self.sprt {
            let test = self.test.get_or_insert_default();
            [test.elo0, test.elo1] = bounds.unwrap_or([test.elo0, test.elo1]);
            (test.alpha, test.beta) =
                (self.alpha.unwrap_or(test.alpha), self.beta.unwrap_or(test.beta));
            test.check().map_err(|reason| Misuse(reason.into()))?;
        }
        if self.slurm {
            self.db.get_or_insert_with(|| "tournament.db".into());
        }
        let rules = self.options.rules();
        let misuse = if rules.ticks.is_none() {
            "a tournament's matches need a time limit, since two bots may never score"
        } else if self.options.quake.quake_port.is_some() {
            "people cannot join a tournament's matches: leave out --quake-port"
        } else if self.options.handicap.iter().any(|handicap| handicap.seat >= entries.len()) {
            "--handicap counts the bots that are given, from 0"
        } else {
            return Ok(entries);
        };
        Err(Misuse(misuse.into()).into())
    }

    /// Takes from a file what the command line has not said. Its paths start at its own folder.
    fn adopt(&mut self, path: &Path) -> Result<Vec<Entry>, Diagnostic> {
        let source = Source::read(path)?;
        let mut plan = Plan::parse(&source)?;
        let located = |name: &String| {
            let is_file = Path::new(name).extension().is_some();
            if is_file {
                path.with_file_name(name).to_string_lossy().into_owned()
            } else {
                name.clone()
            }
        };
        let wrong = |span: std::ops::Range<usize>| {
            |reason: String| Diagnostic::error(reason).at(&source, span.into())
        };
        if let Some(world) = plan.world.filter(|_| self.options.world == WorldChoice::Arena) {
            self.options.world = world.get_ref().parse().map_err(wrong(world.span()))?;
        }
        if let Some(limit) = plan.minutes {
            let limit = minutes(&limit.get_ref().to_string()).map_err(wrong(limit.span()))?;
            self.options.minutes.get_or_insert(limit);
        }
        let within = |number: &tournament::Spanned<u64>, most: u64| {
            let value = Some(*number.get_ref()).filter(|value| (1..=most).contains(value));
            value.ok_or_else(|| wrong(number.span())(format!("give a number from 1 to {most}")))
        };
        self.matches =
            self.matches.or(plan.matches.map(|number| within(&number, MAX_MATCHES)).transpose()?);
        let team_size =
            plan.team_size.map(|number| within(&number, MAX_TEAM_SIZE.into())).transpose()?;
        self.team_size = self.team_size.or(team_size.map(|size| size as u32));
        if let Some(test) = plan.sprt {
            test.get_ref().check().map_err(|reason| wrong(test.span())(reason.into()))?;
            self.test = Some(test.into_inner());
        }
        if self.maps.is_empty() {
            self.maps = plan.maps.iter().map(located).collect();
        }
        if self.modes.is_empty() {
            self.modes = plan.modes;
        }
        self.options.frags = self.options.frags.or(plan.frags);
        self.options.seed = self.options.seed.or(plan.seed);
        self.gauntlet |= plan.gauntlet;
        for entry in &mut plan.entries {
            if entry.get_ref().bot.is_empty() {
                return Err(wrong(entry.span())("this entry needs a `bot`".into()));
            }
            entry.get_mut().bot = located(&entry.get_ref().bot);
        }
        Ok(plan.entries.into_iter().map(tournament::Spanned::into_inner).collect())
    }
}
