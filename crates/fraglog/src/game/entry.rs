use std::path::Path;

use anyhow::{Context, Result};
use bot::{Options, Program};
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
    /// Reads a shipped name, a path, or `stock:NAME:SKILL`.
    pub fn load(bot: &str) -> Result<Entry> {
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
        let program = Program::load(bot)?;
        let warnings = program.warnings(&PlanAction::WORDS);
        if !warnings.is_empty() {
            eprintln!("{}", warnings.render());
        }
        Ok(Entry::Agents(program))
    }

    /// The name of each of its bots.
    pub fn names(&self) -> Vec<Text> {
        match self {
            Entry::Agents(program) => program.names().to_vec(),
            Entry::Planner(domain) => {
                vec![
                    Path::new(domain.name())
                        .file_stem()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into(),
                ]
            }
            Entry::Stock { name, .. } => vec![name.into()],
        }
    }

    /// Fresh minds for one match, unless the world plays this entry itself.
    pub fn side(&self, names: &[Text], planning: &Setup) -> Result<Option<Box<dyn Side>>> {
        Ok(match self {
            Entry::Agents(program) => {
                let options = Options { names: names.to_vec(), ..Options::default() };
                let planning = planning.clone();
                Some(Box::new(
                    program.team(options.with(move || PlanAction::new(planning.clone())))?,
                ))
            }
            Entry::Planner(domain) => Some(Box::new(qsmodels::team(domain, &names[0], planning)?)),
            Entry::Stock { .. } => None,
        })
    }
}
