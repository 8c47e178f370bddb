use anyhow::{Result, bail};
use world::{Match, Mode, Rules};

use super::{MatchOptions, WorldChoice, quake::QuakeVenue};
use crate::commands::Misuse;

/// A world and a map, read once, in which any number of matches can be played.
pub enum Venue {
    Quake(QuakeVenue),
}

impl Venue {
    /// Opens `map`, or the world's usual map for the mode.
    pub fn open(options: &MatchOptions, map: Option<&str>, _mode: Mode) -> Result<Venue> {
        match options.world {
            WorldChoice::Quake => Ok(Venue::Quake(QuakeVenue::open(&options.quake, map)?)),
            _ if options.quake.any_given() => {
                Err(Misuse("the --quake options need --world quake3".into()).into())
            }
            WorldChoice::Arena => bail!("this world is not built in"),
            WorldChoice::GameBots { .. } => {
                Err(Misuse("only `play` can use a gamebots:// world".into()).into())
            }
        }
    }

    /// The names of the maps that this world has.
    pub fn maps(&self) -> Vec<String> {
        match self {
            Venue::Quake(quake) => quake.maps.clone(),
        }
    }

    /// A match with no players yet, and room for at least `seats`.
    pub fn new_match(&self, rules: Rules, seats: usize) -> Result<Match> {
        match self {
            Venue::Quake(quake) => quake.new_match(rules, seats),
        }
    }
}
