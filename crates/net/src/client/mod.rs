//! Plays on a GameBots2004 server, through map changes and lost connections.

mod control;
mod link;
mod remote;
mod tally;

use std::{
    cell::RefCell,
    io,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use world::{Error, Match, Mode, Outcome, Rules, Seat, Side, Spectator};

use self::{
    control::ControlLinks,
    remote::{Ending, RemoteWorld},
};
use crate::Log;

const RETRY_EVERY: Duration = Duration::from_millis(250);

/// Where and how a [`Client`] plays.
pub struct ClientOptions {
    /// The server's name or address.
    pub host: String,
    /// Its bot port.
    pub port: u16,
    /// Its password, if it has one.
    pub password: Option<String>,
    /// How long to keep trying a server that is not up.
    pub wait: Duration,
    /// Leave after this many ticks, even if the server's match goes on.
    pub ticks: Option<u32>,
    /// Hears of waits, map changes and lost connections.
    pub log: Log,
}

/// Sides that play on a server. Call [`Client::join`] and [`Client::play`] until that gives a result.
pub struct Client {
    options: Rc<ClientOptions>,
    /// Empty while they are in a match.
    sides: Vec<Box<dyn Side>>,
    seats: Vec<Vec<Seat>>,
    ticks_played: u32,
    ending: Rc<RefCell<Option<Ending>>>,
}

impl Client {
    /// A client for these sides, each with a seat for each of its bots.
    pub fn new(options: ClientOptions, sides: Vec<(Box<dyn Side>, Vec<Seat>)>) -> Client {
        let (sides, seats) = sides.into_iter().unzip();
        Client { options: Rc::new(options), sides, seats, ticks_played: 0, ending: Rc::default() }
    }

    /// Waits for the server, reads its map once, and opens a connection for each bot.
    pub fn join(&mut self) -> Result<Match, Error> {
        let world = self.connect().map_err(|error| {
            format!("cannot play on {}:{}: {error}", self.options.host, self.options.port)
        })?;
        let mode = Mode::from_game_type(&world.game_type()).unwrap_or_default();
        let mut game = Match::new(
            Box::new(world),
            Rules { mode, ticks: self.ticks_left(), score_limit: None, seed: 0 },
        );
        game.earlier_ticks = self.ticks_played;
        for (side, seats) in self.sides.drain(..).zip(&self.seats) {
            game.add_side_in(side, seats)?;
        }
        Ok(game)
    }

    /// Plays the match that [`Client::join`] gave. `None` means that another is to follow.
    pub fn play(
        &mut self,
        mut game: Match,
        spectators: Vec<&mut dyn Spectator>,
    ) -> Result<Option<Outcome>, Error> {
        let mut control = ControlLinks::new(self.options.clone());
        let mut spectators: Vec<&mut dyn Spectator> =
            spectators.into_iter().map(|each| each as &mut dyn Spectator).collect();
        spectators.push(&mut control);
        let mut outcome = game.play(&mut spectators)?;
        self.ticks_played += game.ticks() + 1;
        self.sides = game.sides.into_iter().map(|seated| seated.side).collect();
        let news = match self.ending.take() {
            Some(Ending::MapChange(map)) => format!("the server changes to {}", map.escape_debug()),
            Some(Ending::Lost(reason)) => format!("lost the server: {reason}"),
            Some(Ending::Dropped(reason)) => {
                return Err(format!("the server dropped us: {reason}").into());
            }
            ending => {
                outcome.unrepeatable |=
                    !matches!(ending, Some(Ending::Finished { lockstep: true }));
                return Ok(Some(outcome));
            }
        };
        (self.options.log)(&news);
        outcome.unrepeatable = true;
        Ok((self.ticks_left() == Some(0)).then_some(outcome))
    }

    fn ticks_left(&self) -> Option<u32> {
        self.options.ticks.map(|ticks| ticks.saturating_sub(self.ticks_played))
    }

    fn connect(&self) -> io::Result<RemoteWorld> {
        let bots = self.seats.iter().map(Vec::len).sum();
        let started = Instant::now();
        let mut told = false;
        loop {
            match RemoteWorld::connect(
                &self.options,
                bots,
                self.ticks_left(),
                self.ticks_played,
                &self.ending,
            ) {
                Err(error)
                    if !link::is_refusal(&error) && started.elapsed() < self.options.wait =>
                {
                    if !std::mem::replace(&mut told, true) {
                        let ClientOptions { host, port, wait, .. } = &*self.options;
                        (self.options.log)(&format!(
                            "waiting up to {} s for {host}:{port} ({error})",
                            wait.as_secs()
                        ));
                    }
                    thread::sleep(RETRY_EVERY);
                }
                result => return result,
            }
        }
    }
}
