use std::{process::ExitCode, time::Duration};

use anyhow::{Result, anyhow};
use clap::Args;
use net::{Client, ClientOptions};
use viewer::Pace;
use world::{Mode, Outcome, Spectator};

use super::{
    Misuse,
    instruments::{InstrumentOptions, Instruments},
};
use crate::game::{
    Audience, AudienceOptions, Entry, Lineup, MatchOptions, Progress, Venue, WorldChoice, planning,
    report, ticks_of,
};

/// Play one match and print the scoreboard
#[derive(Args)]
pub struct Play {
    /// A shipped bot, an .asl, .lp or .mas2j file, or in Quake stock:NAME:SKILL [default: the shipped bots]
    ///
    /// A bot that is alone plays against rookie. In a team game each joins the smaller team.
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    options: MatchOptions,
    /// Do not play, but print the areas of the map as the first .lp bot sees them, as a file to edit
    #[arg(long, help_heading = "Planning")]
    print_areas: bool,
    /// The server's password
    #[arg(long, help_heading = "On a GameBots server")]
    password: Option<String>,
    /// How long to wait for a server that is not up
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = 120,
        help_heading = "On a GameBots server"
    )]
    wait: u32,
    #[command(flatten)]
    audience: AudienceOptions,
    /// The page's port on loopback [default: any that is free]
    #[arg(long, value_name = "N", requires = "watch")]
    port: Option<u16>,
    #[command(flatten)]
    instruments: InstrumentOptions,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        if self.print_areas {
            return planning::print_areas(&self.bots, &self.options);
        }
        let is_remote = matches!(self.options.world, WorldChoice::GameBots { .. });
        let pace = if is_remote { Pace::World } else { Pace::Viewer };
        let mut audience = Audience::new(&self.audience, self.port, pace);
        let mut instruments = self.instruments.start()?;
        let outcome = match &self.options.world {
            WorldChoice::GameBots { host, port } => {
                self.play_on_server(host, *port, &mut audience, &mut instruments)?
            }
            _ => self.play_here(&mut audience, &mut instruments)?,
        };
        report(&outcome, self.options.json)?;
        instruments.finish()?;
        audience.leave()
    }

    fn play_here(&self, audience: &mut Audience, instruments: &mut Instruments) -> Result<Outcome> {
        let rules = self.options.rules();
        if rules.ticks.is_none() && rules.score_limit.is_none() {
            return Err(
                Misuse("with --minutes 0 the match never ends: give --frags too".into()).into()
            );
        }
        let mut lineup = self.lineup(rules.mode)?;
        if lineup.entries.len() == 1 && (rules.mode.has_teams() || lineup.seats().count() == 1) {
            let rookie = Entry::load("rookie")?;
            (0..lineup.seats().count()).try_for_each(|_| lineup.add(rookie.clone()))?;
        }
        let seats = lineup.seats().count();
        if let Some(handicap) = self.options.handicap.iter().find(|handicap| handicap.seat >= seats)
        {
            return Err(Misuse(format!(
                "--handicap names seat {}, but the seats are 0 to {}",
                handicap.seat,
                seats - 1
            ))
            .into());
        }
        self.audience.check_seats(seats)?;
        lineup.set_handicaps(|seat| self.options.handicap_of(seat));
        let mut game = Venue::open(&self.options, self.options.map.as_deref(), rules.mode)?
            .new_match(rules, seats)?;
        lineup.seat_in(&mut game)?;
        let (mut progress, mut shown) = (Progress::default(), audience.spectator()?);
        let mut spectators: Vec<&mut dyn Spectator> = vec![&mut progress, instruments];
        spectators.extend(shown.as_deref_mut().map(|shown| shown as &mut dyn Spectator));
        game.play(&mut spectators).map_err(|error| anyhow!(error))
    }

    fn play_on_server(
        &self,
        host: &str,
        port: u16,
        audience: &mut Audience,
        instruments: &mut Instruments,
    ) -> Result<Outcome> {
        let MatchOptions { map, frags, seed, handicap, minutes, mode, .. } = &self.options;
        if map.is_some()
            || frags.is_some_and(|frags| frags > 0)
            || seed.is_some()
            || !handicap.is_empty()
        {
            eprintln!("warning: the server sets the map, the frag limit, the seed and handicaps");
        }
        let lineup = self.lineup(mode.unwrap_or_default())?;
        let sides = lineup.sides().map(|entry| match entry? {
            (Some(side), seats) => Ok((side, seats.to_vec())),
            (None, _) => Err(Misuse("stock bots play only with --world quake3".into()).into()),
        });
        let options = ClientOptions {
            host: host.into(),
            port,
            password: self.password.clone(),
            wait: Duration::from_secs(self.wait.into()),
            ticks: minutes.and_then(ticks_of),
            log: Box::new(|news| eprintln!("{news}")),
        };
        let mut client = Client::new(options, sides.collect::<Result<_>>()?);
        loop {
            let (mut progress, mut shown) = (Progress::default(), audience.spectator()?);
            let mut spectators: Vec<&mut dyn Spectator> = vec![&mut progress, instruments];
            spectators.extend(shown.as_deref_mut().map(|shown| shown as &mut dyn Spectator));
            let played = client.join().and_then(|game| client.play(game, spectators));
            if let Some(outcome) = played.map_err(|error| anyhow!(error))? {
                return Ok(outcome);
            }
        }
    }

    fn lineup(&self, mode: Mode) -> Result<Lineup> {
        let shipped = ["rookie", "qsmodels", "champion"].map(String::from);
        Lineup::of(
            if self.bots.is_empty() { &shipped } else { &self.bots },
            mode,
            &self.options.planning,
        )
    }
}
