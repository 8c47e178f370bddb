use std::{
    net::{IpAddr, Ipv4Addr},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use net::{Server, ServerOptions};
use viewer::Pace;
use world::{MAX_SEATS, Seat, Spectator};

use super::Misuse;
use crate::game::{
    Audience, AudienceOptions, Entry, Lineup, MatchOptions, Venue, report, ticks_of,
};

/// Host a match for outside GameBots clients
#[derive(Args)]
pub struct Serve {
    /// Bots that play from the first seats, named as for `play`
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    /// The bot port; the control and observer ports follow it. 0 takes any that are free
    #[arg(long, value_name = "N", default_value_t = 3000)]
    port: u16,
    /// The address to listen on. Without --password, the control and observer ports stay on loopback
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// A password that clients must give
    #[arg(long)]
    password: Option<String>,
    /// Run as fast as the clients answer, not in real time
    #[arg(long)]
    lockstep: bool,
    /// Start once this many outside bots have a seat [default: 1 with --lockstep or no BOT, else 0]
    #[arg(long, value_name = "N")]
    clients: Option<usize>,
    /// Drop a client that stalls for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    audience: AudienceOptions,
    /// The page's port on loopback [default: any that is free]
    #[arg(long, value_name = "N", requires = "watch")]
    watch_port: Option<u16>,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        let pace = if self.lockstep { Pace::Viewer } else { Pace::World };
        let mut audience = Audience::new(&self.audience, self.watch_port, pace);
        self.serve(&mut audience)?;
        audience.leave()
    }

    fn serve(&self, audience: &mut Audience) -> Result<()> {
        let mut rules = self.options.rules();
        let mut lineup = Lineup::of(&self.bots, rules.mode, &self.options.planning)?;
        lineup.set_handicaps(|seat| self.options.handicap_of(seat));
        let mut venue = Venue::open(&self.options, self.options.map.as_deref(), rules.mode)?;
        let mut server = self.open(&venue, lineup.seats().count())?;
        loop {
            let mut game = venue.new_match(rules, world::MAX_SEATS)?;
            lineup.seat_in(&mut game)?;
            let mut shown = audience.spectator()?;
            let mut spectators: Vec<&mut dyn Spectator> = Vec::new();
            spectators.extend(shown.as_deref_mut().map(|shown| shown as &mut dyn Spectator));
            spectators.push(&mut server);
            let mut outcome = game.play(&mut spectators).map_err(|error| anyhow!(error))?;
            let Some(next) = server.next_match() else {
                outcome.players.extend_from_slice(server.departed());
                outcome.unrepeatable |= !self.lockstep;
                report(&outcome, self.options.json)?;
                return Ok(());
            };
            rules.ticks = next.minutes.map_or(rules.ticks, ticks_of);
            rules.score_limit = next.score_limit.or(rules.score_limit).filter(|&limit| limit > 0);
            if let Some(map) = next.map {
                eprintln!("changing to {map}");
                venue = Venue::open(&self.options, Some(&map), rules.mode)?;
            }
        }
    }

    fn open(&self, venue: &Venue, own_seats: usize) -> Result<Server> {
        let clients = self.clients.unwrap_or((self.lockstep || self.bots.is_empty()).into());
        if clients > MAX_SEATS - own_seats {
            return Err(Misuse(format!("a match has at most {MAX_SEATS} players")).into());
        }
        let options = self.options.clone();
        let server = Server::open(ServerOptions {
            address: (self.bind, self.port).into(),
            password: self.password.clone(),
            lockstep: self.lockstep,
            clients,
            patience: Duration::from_secs(self.patience.into()),
            maps: venue.maps(),
            seat: Box::new(move |seat| Seat {
                handicap: options.handicap_of(seat),
                ..Seat::default()
            }),
            house_bot: Box::new(|| {
                let rookie = Entry::load("rookie")?;
                Ok(rookie
                    .side(&rookie.names(), &Default::default())?
                    .ok_or("rookie has no mind")?)
            }),
            log: Box::new(|news| eprintln!("{news}")),
        })?;
        let port = server.address().port();
        eprintln!(
            "serving gamebots://{} (control on port {}, observer on {})",
            server.address(),
            port + 1,
            port + 2
        );
        if clients > 0 {
            eprintln!(
                "the match starts when {clients} outside {} a seat",
                if clients == 1 { "bot has" } else { "bots have" }
            );
        }
        Ok(server)
    }
}
