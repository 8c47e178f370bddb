use anyhow::{Result, bail};
use world::{Match, Mode, Rules};

use super::{MatchOptions, WorldChoice};
use crate::commands::Misuse;

/// A world and a map, read once, in which any number of matches can be played.
pub enum Venue {}

impl Venue {
    /// Opens `map`, or the world's usual map for the mode.
    pub fn open(options: &MatchOptions, _map: Option<&str>, _mode: Mode) -> Result<Venue> {
        match options.world {
            WorldChoice::Arena | WorldChoice::Quake => bail!("this world is not built in"),
            WorldChoice::GameBots { .. } => {
                Err(Misuse("only `play` can use a gamebots:// world".into()).into())
            }
        }
    }

    /// The names of the maps that this world has.
    pub fn maps(&self) -> Vec<String> {
        match *self {}
    }

    /// A match with no players yet.
    pub fn new_match(&self, _rules: Rules) -> Result<Match> {
        match *self {}
    }
}
