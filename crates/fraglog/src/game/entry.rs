use std::path::Path;

use anyhow::{Context, Result};
use bot::{Log, Options, Program};
use diagnostic::Source;
use gamebots::Text;
use qsmodels::{Domain, PlanAction, Setup};
use world::Side;

/// A bot or a team that a user has named. It is read once, and can play any number of matches.
#[derive(Clone)]
pub enum Entry {
    Agents(Program),
    Planner(Domain),
    Stock { name: String, skill: u8 },
}

impl Entry {
    /// Reads a bot, and prints what is likely to be a mistake in it.
    pub fn load(bot: &str) -> Result<Entry> {
        let entry = Entry::read(bot)?;
        if let Entry::Agents(program) = &entry {
            let warnings = program.warnings(&PlanAction::WORDS);
            if !warnings.is_empty() {
                eprintln!("{}", warnings.render());
            }
        }
        Ok(entry)
    }

    /// Reads a shipped name, a path, or `stock:NAME:SKILL`.
    pub fn read(bot: &str) -> Result<Entry> {
        if let Some(stock) = bot.strip_prefix("stock:") {
            let parsed =
                stock.split_once(':').and_then(|(name, skill)| Some((name, skill.parse().ok()?)));
            let (name, skill) = parsed.filter(|(_, skill)| (1..=5).contains(skill)).with_context(|| {
                format!("`{bot}` is not stock:NAME:SKILL with a skill from 1 to 5, such as stock:dark:5")
            })?;
            return Ok(Entry::Stock { name: name.into(), skill });
        }
        if bot.eq_ignore_ascii_case("qsmodels") {
            return Ok(Entry::Planner(Domain::open("qsmodels")?));
        }
        if Domain::is_file(Path::new(bot)) {
            let domain = Domain::from_files(&[bot])?;
            domain.parse(&mut Setup::default().solver())?;
            return Ok(Entry::Planner(domain));
        }
        Ok(Entry::Agents(Program::load(bot)?))
    }

    /// The files that it was read from, the main one first.
    pub fn sources(&self) -> Vec<Source> {
        match self {
            Entry::Agents(program) => program.sources().cloned().collect(),
            Entry::Planner(domain) => domain.sources().cloned().collect(),
            Entry::Stock { .. } => Vec::new(),
        }
    }

    /// The name of each of its bots.
    pub fn names(&self) -> Vec<Text> {
        match self {
            Entry::Agents(program) => program.names().to_vec(),
            Entry::Planner(domain) => vec![domain.stem().into()],
            Entry::Stock { name, .. } => vec![name.into()],
        }
    }

    /// Fresh minds for one match, unless the world plays this entry itself.
    pub fn side(&self, names: &[Text], tuning: &Tuning) -> Result<Option<Box<dyn Side>>> {
        let Tuning { beliefs, planning, loses_messages, is_quiet } = tuning.clone();
        let mut team = match self {
            Entry::Agents(program) => {
                let options = Options {
                    names: names.to_vec(),
                    beliefs,
                    messages: !loses_messages,
                    ..Options::default()
                };
                program.team(options.with(move || PlanAction::new(planning.clone())))?
            }
            Entry::Planner(domain) => qsmodels::team(domain, &names[0], &planning)?,
            Entry::Stock { .. } => return Ok(None),
        };
        if is_quiet {
            team.log = Log::silent();
        }
        Ok(Some(Box::new(team)))
    }
}

/// What can differ between two uses of one entry.
#[derive(Clone, Default)]
pub struct Tuning {
    /// Initial beliefs for its agents.
    pub beliefs: Vec<String>,
    pub planning: Setup,
    /// Whether its agents' messages to each other are dropped.
    pub loses_messages: bool,
    /// Whether its prints and warnings are dropped.
    pub is_quiet: bool,
}
