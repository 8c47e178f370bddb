//! Loads the entries, and gives each variant a name of its own.

use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Context, Result, bail};
use diagnostic::Diagnostics;
use gamebots::Text;
use tournament::{Entrant, Parameters, Snapshot, limits::MAX_ENTRANTS};
use world::MAX_SEATS;

use super::{
    Tournament,
    snapshot::{self, Workplace},
};
use crate::{
    commands::Misuse,
    game::{Entry, MatchOptions, Tuning, WorldChoice, unused_name},
};

/// Seats' names are cut to this, which Quake's allow.
const SEAT_NAME_LENGTH: usize = 24;

/// An entrant that is ready to play.
pub struct Contender {
    pub entry: Entry,
    pub tuning: Tuning,
    pub names: Vec<Text>,
    pub aim: Option<f32>,
    pub handicap: u8,
    /// The start of its files' paths, which differs between runs.
    folder: Option<String>,
}

impl Contender {
    pub fn of(
        entrant: &Entrant,
        workplace: &mut Workplace,
        options: &MatchOptions,
    ) -> Result<Contender> {
        let bot = workplace.restore(&entrant.program)?;
        Contender::load(entrant, &bot, options)
    }

    fn load(entrant: &Entrant, bot: &str, options: &MatchOptions) -> Result<Contender> {
        let parameters = &entrant.parameters;
        let mut setup = options.planning.setup();
        setup.constants = parameters.constants.clone().into_iter().collect();
        setup
            .constants
            .extend(parameters.plan_delay.map(|ticks| ("plan_delay".into(), ticks.to_string())));
        setup.constants.extend(
            parameters.planner.map(|on| ("planner".into(), if on { "on" } else { "off" }.into())),
        );
        let tuning = Tuning {
            beliefs: parameters.beliefs.clone(),
            planning: setup,
            loses_messages: parameters.messages == Some(false),
            is_quiet: true,
        };
        let entry = Entry::read(bot)?;
        if !tuning.beliefs.is_empty() && !matches!(entry, Entry::Agents(_)) {
            bail!("only AgentSpeak bots have beliefs");
        }
        let mut names = entry.names();
        entry.side(&names, &tuning)?;
        if let [only] = &mut names[..] {
            let plain =
                |sign: char| if sign.is_ascii_alphanumeric() || sign == '-' { sign } else { '_' };
            *only = entrant.name.chars().take(SEAT_NAME_LENGTH).map(plain).collect();
        }
        let folder = folder_of(&entrant.program, bot);
        Ok(Contender {
            entry,
            tuning,
            names,
            aim: parameters.aim,
            handicap: parameters.handicap.unwrap_or(100),
            folder,
        })
    }

    pub fn is_users_domain(&self) -> bool {
        matches!(self.entry, Entry::Planner(_)) && self.folder.is_some()
    }

    /// A message with its files named from its own folder.
    pub fn without_folder(&self, message: &str) -> String {
        self.folder.as_ref().map_or(message.into(), |folder| message.replace(folder, ""))
    }
}

fn folder_of(program: &Snapshot, bot: &str) -> Option<String> {
    let folder =
        Path::new(bot).parent().filter(|folder| !program.is_shipped && *folder != Path::new(""))?;
    Some(format!("{}{MAIN_SEPARATOR}", folder.display()))
}

/// All who take part.
#[derive(Default)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    /// How many of the entrants come from the first entry.
    pub variants_of_first: usize,
    pub team_size: u32,
    /// None for an entrant with a fault.
    contenders: Vec<Option<Contender>>,
    workplace: Workplace,
}

impl Field {
    /// A faulty program forfeits. A wrong name or parameter is the organiser's mistake, and an error.
    pub fn enter(entries: &[tournament::Entry], command: &Tournament) -> Result<Field> {
        let mut field = Field::default();
        for (place, (entry, name)) in entries.iter().zip(base_names(entries)).enumerate() {
            if entry.bot.starts_with("stock:") && command.options.world != WorldChoice::Quake {
                bail!(Misuse("stock bots play only with --world quake3".into()));
            }
            let (program, loaded) = field.freeze(&entry.bot, &command.options)?;
            for (words, mut parameters) in entry.variants().map_err(Misuse)? {
                if field.entrants.len() == MAX_ENTRANTS {
                    bail!(Misuse(format!(
                        "a tournament may have at most {MAX_ENTRANTS} entrants, sweeps included"
                    )));
                }
                if loaded.is_ok() {
                    check_names(&name, &parameters, &program)?;
                }
                let handicap =
                    Some(command.options.handicap_of(place)).filter(|&percent| percent < 100);
                parameters.handicap = parameters.handicap.or(handicap);
                for (constant, value) in command.options.planning.setup().constants {
                    parameters.constants.entry(constant).or_insert(value);
                }
                let name = field.unused([&[name.clone()][..], &words].concat().join(" "));
                let entrant = Entrant {
                    name,
                    program: program.clone(),
                    parameters,
                    fault: loaded.clone().err(),
                };
                let contender = loaded
                    .as_ref()
                    .ok()
                    .map(|bot| Contender::load(&entrant, bot, &command.options));
                let context = || format!("the parameters of `{}` do not suit it", entrant.name);
                field
                    .contenders
                    .push(contender.transpose().map_err(one_line).with_context(context)?);
                field.entrants.push(entrant);
            }
            if place == 0 {
                field.variants_of_first = field.entrants.len();
            }
        }
        field.settle_team_size(command.team_size);
        Ok(field)
    }

    /// The bot's snapshot, and either where its copy is or its fault.
    fn freeze(
        &mut self,
        bot: &str,
        options: &MatchOptions,
    ) -> Result<(Snapshot, Result<String, String>)> {
        let path = Path::new(bot);
        let fault = |error: anyhow::Error, program: &Snapshot, bot: &str| {
            let message = format!("{:#}", one_line(error));
            Err(folder_of(program, bot)
                .map_or(message.clone(), |folder| message.replace(&folder, "")))
        };
        if path.is_symlink() && !bot::Folder::of(path).holds(path) {
            return Ok((
                Snapshot::default(),
                Err("its main file is a link to a place outside its folder".into()),
            ));
        }
        let program = match Entry::read(bot) {
            Ok(entry) => snapshot::of(bot, &entry),
            Err(error) if path.is_file() => {
                let program = snapshot::of_broken(path);
                let fault = fault(error, &program, bot);
                return Ok((program, fault));
            }
            Err(error) => return Err(error),
        };
        let copy = self.workplace.restore(&program)?;
        let plain = Entrant { program, ..Entrant::default() };
        let loaded = Contender::load(&plain, &copy, options)
            .map_or_else(|error| fault(error, &plain.program, &copy), |_| Ok(copy.clone()));
        Ok((plain.program, loaded))
    }

    fn unused(&self, name: String) -> String {
        unused_name(&name, |name| self.entrants.iter().any(|entrant| entrant.name == name))
    }

    /// No entry gains players or budget by bringing more agents than the others.
    fn settle_team_size(&mut self, given: Option<u32>) {
        let sizes = || self.contenders.iter().flatten().map(|contender| contender.names.len());
        let commonest = sizes()
            .filter(|&size| size <= MAX_SEATS / 2)
            .max_by_key(|&size| (sizes().filter(|&other| other == size).count(), size));
        self.team_size = given.unwrap_or(commonest.unwrap_or(1) as u32);
        for (entrant, contender) in self.entrants.iter_mut().zip(&self.contenders) {
            let size = contender.as_ref().map_or(1, |contender| contender.names.len());
            if size != 1 && size != self.team_size as usize {
                entrant.fault =
                    Some(format!("it has {size} agents, and --team-size is {}", self.team_size));
            }
        }
    }

    pub fn contenders(&self, seats: [usize; 2]) -> [&Contender; 2] {
        seats.map(|index| {
            self.contenders[index].as_ref().expect("an entrant with a fault is never seated")
        })
    }
}

/// With a misspelt parameter, an experiment would measure nothing.
fn check_names(name: &str, parameters: &Parameters, program: &Snapshot) -> Result<()> {
    let is_no_letter = |sign: char| !sign.is_alphanumeric() && sign != '_';
    let mentions = |word: &str| {
        program.files.values().any(|text| text.split(is_no_letter).any(|other| other == word))
    };
    let beliefs = parameters.beliefs.iter();
    let mut functors =
        beliefs.filter_map(|text| text.split(is_no_letter).find(|word| !word.is_empty()));
    if let Some(functor) = functors.find(|functor| !mentions(functor)) {
        bail!("`{name}` is given the belief `{functor}`, but never uses it");
    }
    // A domain refuses unknown constants itself.
    let plans = program.files.iter().any(|(file, text)| {
        qsmodels::Domain::is_file(Path::new(file))
            || file.starts_with('<')
            || text.contains(".plan(")
    });
    match parameters.constants.keys().next() {
        Some(constant) if !plans => {
            bail!("`{name}` has no constant `{constant}`, as it never plans")
        }
        _ => Ok(()),
    }
}

/// The first error alone, with no source line, which reports must not hold.
fn one_line(error: anyhow::Error) -> anyhow::Error {
    let first =
        error.downcast_ref::<Diagnostics>().and_then(|all| all.iter().find(|one| one.is_error()));
    first.map(ToString::to_string).map_or(error, anyhow::Error::msg)
}

/// `alice/bot.asl` and `bob/bot.asl` are named for their folders.
fn base_names(entries: &[tournament::Entry]) -> Vec<String> {
    let name = |entry: &tournament::Entry| {
        let folder = Path::new(&entry.bot).parent();
        let clashes = |other: &tournament::Entry| {
            other.name() == entry.name() && Path::new(&other.bot).parent() != folder
        };
        match folder.and_then(Path::file_name) {
            Some(folder) if !entry.is_named() && entries.iter().any(clashes) => {
                folder.to_string_lossy().replace(char::is_control, " ")
            }
            _ => entry.name(),
        }
    };
    entries.iter().take(MAX_ENTRANTS + 1).map(name).collect()
}
