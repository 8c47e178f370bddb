use std::sync::Arc;

use anyhow::Result;
use arena::Arena;
use level::Level;
use world::{Match, Mode, Rules};

use super::{MatchOptions, WorldChoice, quake::QuakeVenue};
use crate::commands::Misuse;

/// A world and a map, read once, in which any number of matches can be played.
pub enum Venue {
    Arena(Arc<Level>),
    Quake(QuakeVenue),
}

impl Venue {
    /// Opens `map`, or the world's usual map for the mode.
    pub fn open(options: &MatchOptions, map: Option<&str>, mode: Mode) -> Result<Venue> {
        match options.world {
            WorldChoice::Quake => Ok(Venue::Quake(QuakeVenue::open(&options.quake, map)?)),
            _ if options.quake.any_given() => {
                Err(Misuse("the --quake options need --world quake3".into()).into())
            }
            WorldChoice::Arena => {
                let usual = if mode == Mode::Ctf { "CTF-Bastion" } else { "DM-Foundry" };
                Ok(Venue::Arena(Arc::new(Level::open(map.unwrap_or(usual))?)))
            }
            WorldChoice::GameBots { .. } => {
                Err(Misuse("only `play` can use a gamebots:// world".into()).into())
            }
        }
    }

    /// The names of the maps that this world has.
    pub fn maps(&self) -> Vec<String> {
        match self {
            Venue::Arena(_) => level::SHIPPED.iter().map(|map| map.name.into()).collect(),
            Venue::Quake(quake) => quake.maps.clone(),
        }
    }

    /// A match with no players yet, and room for at least `seats`.
    pub fn new_match(&self, rules: Rules, seats: usize) -> Result<Match> {
        match self {
            Venue::Arena(level) => {
                Ok(Match::new(Box::new(Arena::new(Arc::clone(level), rules)?), rules))
            }
            Venue::Quake(quake) => quake.new_match(rules, seats),
        }
    }
}
