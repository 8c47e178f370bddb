use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use quake::{GameData, MAX_PLAYERS, Options, Quake};
use world::{Match, Rules};

/// The options of `--world quake3`.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "In Quake")]
pub struct QuakeOptions {
    /// The ioquake3 server [default: /usr/lib/ioquake3/ioq3ded]
    #[arg(long, value_name = "FILE")]
    quake_engine: Option<PathBuf>,
    /// The folder that holds OpenArena's baseoa [default: /usr/lib/openarena-server]
    #[arg(long, value_name = "DIR")]
    quake_data: Option<PathBuf>,
    /// Play in real time, and let game clients join at this port of 127.0.0.1, such as 27960
    #[arg(long, value_name = "PORT", value_parser = clap::value_parser!(u16).range(1..))]
    pub quake_port: Option<u16>,
}

impl QuakeOptions {
    pub fn any_given(&self) -> bool {
        self.quake_engine.is_some() || self.quake_data.is_some() || self.quake_port.is_some()
    }
}

/// Quake and one of its maps. Each match gets an engine of its own.
pub struct QuakeVenue {
    options: Options,
    map: Option<String>,
    pub maps: Vec<String>,
}

impl QuakeVenue {
    pub fn open(given: &QuakeOptions, map: Option<&str>) -> Result<QuakeVenue> {
        let usual = Options::default();
        let options = Options {
            engine: given.quake_engine.clone().unwrap_or(usual.engine),
            data: given.quake_data.clone().unwrap_or(usual.data),
            port: given.quake_port,
            ..usual
        };
        let mut data = GameData::find(&options)?;
        map.map(|map| data.choose_map(map)).transpose()?;
        Ok(QuakeVenue { options, map: map.map(str::to_owned), maps: data.maps() })
    }

    pub fn new_match(&self, rules: Rules, seats: usize) -> Result<Match> {
        let seats = if self.options.port.is_some() { MAX_PLAYERS } else { seats };
        let world =
            Quake::start(self.map.as_deref(), rules, &Options { seats, ..self.options.clone() })?;
        if let Some(port) = self.options.port {
            eprintln!("to join the match: openarena +connect 127.0.0.1:{port}");
        }
        Ok(Match::new(Box::new(world), rules))
    }
}
