//! A tournament as a user writes it: a TOML file, and entries on the command line.

use std::collections::BTreeMap;
use std::path::Path;

use diagnostic::{Diagnostic, Source};
use serde::Deserialize;
use toml::{Spanned, Value};
use world::Mode;

use crate::limits::MAX_ENTRANTS;
use crate::{Parameters, Sprt};

/// A tournament file. What it leaves out comes from the command line or the defaults.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// `arena` or `quake3`.
    pub world: Option<Spanned<String>>,
    /// Names or files.
    pub maps: Vec<String>,
    /// Kinds of game.
    pub modes: Vec<Mode>,
    /// The time limit; 0 is none.
    pub minutes: Option<Spanned<f64>>,
    /// The score limit; 0 is none.
    pub frags: Option<u32>,
    /// The first seed.
    pub seed: Option<u64>,
    /// The total, seat swaps included.
    pub matches: Option<Spanned<u64>>,
    /// Whether only the first entry meets the others.
    pub gauntlet: bool,
    /// Players on each side.
    pub team_size: Option<Spanned<u64>>,
    /// The test that ends it early.
    pub sprt: Option<Spanned<Sprt>>,
    /// Who takes part.
    #[serde(rename = "entry")]
    pub entries: Vec<Spanned<Entry>>,
}

impl Plan {
    /// # Errors
    /// If the text is not TOML, or has an unknown key or a value that is out of range.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        toml::from_str(source.text()).map_err(|error| toml_error(source, &error))
    }
}

fn toml_error(source: &Source, error: &toml::de::Error) -> Diagnostic {
    Diagnostic::error(error.message()).at(source, error.span().unwrap_or_default().into())
}

/// A bot with parameters. A parameter with several values makes a sweep.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    /// A shipped name, a path, or `stock:NAME:SKILL`.
    pub bot: String,
    name: Option<String>,
    beliefs: Sweep<Beliefs>,
    #[serde(rename = "const")]
    constants: BTreeMap<String, Sweep<Constant>>,
    aim: Sweep<Aim>,
    plan_delay: Sweep<PlanDelay>,
    planner: Sweep<Switch>,
    messages: Sweep<Switch>,
    handicap: Sweep<Handicap>,
}

impl Entry {
    /// Reads `BOT` or `BOT{key=value, …}`, where the braces are a TOML inline table.
    ///
    /// # Errors
    /// If the table is faulty.
    pub fn parse(argument: &str) -> Result<Self, Diagnostic> {
        let opening = argument.find('{').filter(|_| argument.ends_with('}'));
        let (bot, table) = argument.split_at(opening.unwrap_or(argument.len()));
        let mut entry = Self::default();
        if !table.is_empty() {
            let parsed = toml::de::ValueDeserializer::parse(table).and_then(Self::deserialize);
            entry = parsed.map_err(|error| toml_error(&Source::new(bot, table), &error))?;
        }
        Ok(Self { bot: bot.into(), ..entry })
    }

    /// The name that was given, or else the bot's file name without its ending.
    pub fn name(&self) -> String {
        let stem = Path::new(&self.bot).file_stem().map(|stem| stem.to_string_lossy());
        let given = self.name.as_deref().filter(|_| self.is_named());
        given.or(stem.as_deref()).unwrap_or(&self.bot).replace(char::is_control, " ")
    }

    /// Whether the user named it.
    pub fn is_named(&self) -> bool {
        self.name.as_ref().is_some_and(|name| !name.trim().is_empty())
    }

    /// Every combination of the values, each with the words that tell it from the others.
    ///
    /// # Errors
    /// If there are more than [`MAX_ENTRANTS`].
    pub fn variants(&self) -> Result<Vec<(Vec<String>, Parameters)>, String> {
        let mut variants = Variants { all: vec![Default::default()], labels_all: !self.is_named() };
        variants
            .vary("beliefs", &self.beliefs, |parameters, value| parameters.beliefs = value.0)?;
        for (name, sweep) in &self.constants {
            variants.vary(name, sweep, |parameters, value| {
                drop(parameters.constants.insert(name.clone(), value.0))
            })?;
        }
        variants.vary("aim", &self.aim, |parameters, value| parameters.aim = Some(value.0))?;
        variants.vary("plan_delay", &self.plan_delay, |parameters, value| {
            parameters.plan_delay = Some(value.0)
        })?;
        variants.vary("planner", &self.planner, |parameters, value| {
            parameters.planner = Some(value.0)
        })?;
        variants.vary("messages", &self.messages, |parameters, value| {
            parameters.messages = Some(value.0)
        })?;
        variants.vary("handicap", &self.handicap, |parameters, value| {
            parameters.handicap = Some(value.0)
        })?;
        Ok(variants.all)
    }
}

struct Variants {
    all: Vec<(Vec<String>, Parameters)>,
    /// Whether a parameter with one value shows in the name too.
    labels_all: bool,
}

impl Variants {
    fn vary<T: Parameter>(
        &mut self,
        key: &str,
        sweep: &Sweep<T>,
        set: impl Fn(&mut Parameters, T),
    ) -> Result<(), String> {
        if self.all.len() * sweep.0.len() > MAX_ENTRANTS {
            return Err(format!(
                "a tournament may have at most {MAX_ENTRANTS} entrants, sweeps included"
            ));
        } else if sweep.0.is_empty() {
            return Ok(());
        }
        for (words, parameters) in std::mem::take(&mut self.all) {
            for value in &sweep.0 {
                let (mut words, mut parameters) = (words.clone(), parameters.clone());
                words.extend(
                    (self.labels_all || sweep.0.len() > 1)
                        .then(|| format!("{key}={}", value.label())),
                );
                set(&mut parameters, value.clone());
                self.all.push((words, parameters));
            }
        }
        Ok(())
    }
}

/// The values of one parameter; none if it is not given.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value", bound = "T: Parameter")]
struct Sweep<T>(Vec<T>);

impl<T> Default for Sweep<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Parameter> TryFrom<Value> for Sweep<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let list =
            || value.as_array().filter(|list| !list.is_empty())?.iter().map(T::read).collect();
        let values = T::read(&value).map(|only| vec![only]).or_else(list);
        values
            .map(Self)
            .ok_or_else(|| format!("expected {}, or a list of such for a sweep", T::EXPECTED))
    }
}

trait Parameter: Clone {
    const EXPECTED: &str;
    fn read(value: &Value) -> Option<Self>;
    fn label(&self) -> String;
}

macro_rules! parameter {
    ($name:ident($type:ty), $expected:literal, $read:expr, $label:expr) => {
        #[derive(Clone, Debug)]
        struct $name($type);

        impl Parameter for $name {
            const EXPECTED: &str = $expected;

            fn read(value: &Value) -> Option<Self> {
                let read: fn(&Value) -> Option<$type> = $read;
                read(value).map(Self)
            }

            fn label(&self) -> String {
                let label: fn(&$type) -> String = $label;
                label(&self.0).replace(char::is_control, " ")
            }
        }
    };
}

parameter!(
    Beliefs(Vec<String>),
    "a list of beliefs in quotes",
    |value| value.as_array()?.iter().map(|belief| belief.as_str().map(String::from)).collect(),
    |beliefs| format!("[{}]", beliefs.join(","))
);
parameter!(
    Constant(String),
    "a whole number, or a term in quotes",
    |value| value
        .as_integer()
        .map(|number| number.to_string())
        .or(value.as_str().map(String::from)),
    String::clone
);
parameter!(
    Aim(f32),
    "a skill above 0 and up to 7",
    |value| value.clone().try_into().ok().filter(|&aim| aim > 0.0 && aim <= 7.0),
    f32::to_string
);
parameter!(
    PlanDelay(u32),
    "a number of ticks from 0 to 1200",
    |value| value.clone().try_into().ok().filter(|&ticks| ticks <= 1200),
    u32::to_string
);
parameter!(Switch(bool), "true or false", Value::as_bool, bool::to_string);
parameter!(
    Handicap(u8),
    "a percentage from 1 to 100",
    |value| value.clone().try_into().ok().filter(|percent| (1..=100).contains(percent)),
    u8::to_string
);
