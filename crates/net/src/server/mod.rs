//! Hosts any world as a GameBots2004 server.

mod bots;
mod connection;
mod control;
mod host;
mod observer;
mod ports;

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use gamebots::{Command, Message, messages};
use world::{Error, MAX_COMMANDS, Match, Outcome, PlayerResult, Seat, SeatId, Side, Spectator};

use self::{
    connection::Farewell,
    host::Host,
    ports::{Guest, Ports, Role},
};
use crate::Log;

/// Waiting clients hear from the server at least this often.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// After a longer hitch the server goes on from there, and does not race to catch up.
const MAX_LAG: Duration = Duration::from_millis(500);

/// How a [`Server`] behaves.
pub struct ServerOptions {
    /// The bot port. The control and observer ports follow it. Port 0 takes any that are free.
    pub address: SocketAddr,
    /// What clients must give before anything else.
    pub password: Option<String>,
    /// Whether to advance as soon as all clients have said `DONE`, and not in real time.
    pub lockstep: bool,
    /// A match starts once this many outside bots have a seat.
    pub clients: usize,
    /// How long a client may stall before it is dropped.
    pub patience: Duration,
    /// The maps that `CHANGEMAP` can load.
    pub maps: Vec<String>,
    /// The settings, such as the handicap, of an outside bot that gets this seat.
    pub seat: Box<dyn Fn(SeatId) -> Seat>,
    /// Makes the bot that `ADDBOT` adds.
    pub house_bot: Box<dyn Fn() -> Result<Box<dyn Side>, Error>>,
    /// Hears who joins, leaves and is dropped.
    pub log: Log,
}

impl Default for ServerOptions {
    fn default() -> ServerOptions {
        ServerOptions {
            address: (Ipv4Addr::LOCALHOST, 3000).into(),
            password: None,
            lockstep: false,
            clients: 0,
            patience: Duration::from_secs(10),
            maps: Vec::new(),
            seat: Box::new(|_| Seat::default()),
            house_bot: Box::new(|| Err("this server has no bots of its own".into())),
            log: Box::new(|_| {}),
        }
    }
}

/// The match that a control client has asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NextMatch {
    /// Its map, or `None` to restart on this one, with the same clients.
    pub map: Option<String>,
    /// A new score limit.
    pub score_limit: Option<u32>,
    /// A new time limit, in minutes.
    pub minutes: Option<f64>,
}

/// A GameBots2004 server. Pass it to [`Match::play`] as a spectator, once for each match.
pub struct Server {
    ports: Ports,
    host: Host,
    next_tick: Instant,
    heartbeat: Instant,
}

impl Server {
    /// Opens the three ports.
    pub fn open(options: ServerOptions) -> io::Result<Server> {
        let ports = Ports::open(options.address, options.password.is_some())?;
        Ok(Server {
            ports,
            host: Host::new(options),
            next_tick: Instant::now(),
            heartbeat: Instant::now(),
        })
    }

    /// The bot port.
    pub fn address(&self) -> SocketAddr {
        self.ports.address
    }

    /// The match to play next, if a control client ended the last one to get it.
    pub fn next_match(&self) -> Option<NextMatch> {
        self.host.cut_short.then(|| self.host.next.clone())
    }

    /// The results of outside bots that left before the end, which the world no longer has.
    pub fn departed(&self) -> &[PlayerResult] {
        &self.host.departed
    }

    /// Waits for at most `timeout`, and serves all that has arrived.
    fn serve(&mut self, game: &mut Match, timeout: Duration) -> io::Result<()> {
        self.ports.wait(timeout, self.host.seats_full)?;
        let beat = self.heartbeat.elapsed() >= HEARTBEAT;
        if beat {
            self.heartbeat = Instant::now();
        }
        for guest in &mut self.ports.guests {
            obey(guest, &mut self.host, game);
            if beat {
                guest.link.check_stall(self.host.options.patience);
                match &guest.role {
                    Role::Bot(bot) => bot.heartbeat(&mut guest.link, game),
                    Role::Control(controller) => {
                        controller.heartbeat(&mut guest.link, &self.host, game)
                    }
                    Role::Observer(_) => {}
                }
            }
        }
        self.carry_out_orders(game);
        self.ports.guests.retain_mut(|guest| !see_off(guest, &mut self.host, game));
        Ok(())
    }

    fn carry_out_orders(&mut self, game: &mut Match) {
        let announcements = std::mem::take(&mut self.host.announcements);
        let kicked = std::mem::take(&mut self.host.kicked);
        for guest in &mut self.ports.guests {
            // Pogamut fails on anything that comes between its handshake and `INITED`.
            if !matches!(&guest.role, Role::Bot(bot) if !bot.is_playing()) {
                guest.link.send_all(&announcements);
            }
            if matches!(&guest.role, Role::Bot(bot) if bot.seat.is_some_and(|seat| kicked.contains(&seat)))
            {
                guest.link.send(messages::Finished::default());
                guest.link.drop_because("a control client kicked it");
            }
        }
        for seat in kicked {
            // For a bot of the server's own, which has no connection to close.
            game.mail[seat].commands.push(gamebots::commands::Disconnect::default().into());
        }
    }

    fn bots(&mut self) -> impl Iterator<Item = (&mut bots::Bot, &mut connection::Connection)> {
        self.ports.guests.iter_mut().filter_map(|guest| match &mut guest.role {
            Role::Bot(bot) if bot.seat.is_some() => Some((bot, &mut guest.link)),
            _ => None,
        })
    }

    fn wait_for_turn(&mut self, game: &mut Match) -> io::Result<()> {
        let started = Instant::now();
        self.serve(game, Duration::ZERO)?;
        while !self.host.cut_short {
            let (lockstep, patience) = (self.host.options.lockstep, self.host.options.patience);
            // A classic client cannot say `DONE`, so while one plays the clock sets the pace.
            let paced = !lockstep || self.bots().any(|(bot, link)| !bot.takes_turns(link));
            let until_due = self.next_tick.saturating_duration_since(Instant::now());
            let timeout = if paced && !until_due.is_zero() {
                until_due.min(HEARTBEAT)
            } else if self.host.paused {
                HEARTBEAT
            } else if lockstep && self.bots().any(|(bot, _)| bot.is_awaited()) {
                self.bots().for_each(|(bot, link)| bot.check_answer(link, started, patience));
                HEARTBEAT.min(patience / 4)
            } else {
                let now = Instant::now();
                let on_time = paced && now < self.next_tick + MAX_LAG;
                self.next_tick =
                    if on_time { self.next_tick } else { now } + self.host.tick_length();
                break;
            };
            self.serve(game, timeout)?;
        }
        Ok(())
    }

    /// Gives clients a moment to read their last messages and hang up: closing a socket with
    /// unread input resets it, and loses them.
    fn close_all(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + Duration::from_secs(1);
        while !self.ports.guests.is_empty() && Instant::now() < deadline {
            self.ports.wait(Duration::from_millis(10), true)?;
            self.ports.guests.retain(|guest| !guest.link.has_hung_up());
        }
        self.ports.guests.clear();
        Ok(())
    }
}

impl Spectator for Server {
    fn begin(&mut self, game: &mut Match) -> Result<(), Error> {
        self.host.begin_match(game);
        let mut returning: Vec<_> = self.ports.guests.iter_mut().collect();
        returning
            .sort_by_key(|guest| if let Role::Bot(bot) = &guest.role { bot.seat } else { None });
        for guest in returning {
            if let Role::Bot(bot) = &mut guest.role {
                bot.restart(&mut guest.link, &mut self.host, game);
            }
        }
        while self.bots().count() < self.host.options.clients && !self.host.cut_short {
            self.serve(game, HEARTBEAT)?;
        }
        self.host.running = true;
        self.next_tick = Instant::now();
        Ok(())
    }

    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        self.host.note_tick(game);
        let over = game.world.is_over();
        let summary = if over { self.host.summary(game) } else { Vec::new() };
        for guest in &mut self.ports.guests {
            match &mut guest.role {
                Role::Bot(bot) => bot.deliver(&mut guest.link, &self.host, game, &summary),
                Role::Control(controller) => controller.deliver(&mut guest.link, game),
                Role::Observer(observer) => observer.deliver(&mut guest.link, &self.host, game),
            }
        }
        if !over {
            self.wait_for_turn(game)?;
        }
        for guest in &mut self.ports.guests {
            if let Role::Observer(observer) = &guest.role {
                observer.deliver_acts(&mut guest.link, game);
            }
        }
        Ok(if self.host.cut_short { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn end(&mut self, game: &mut Match, _: &Outcome) -> Result<(), Error> {
        let next = self.next_match();
        let restarts = next.as_ref().is_some_and(|next| next.map.is_none());
        let new_map = next.and_then(|next| next.map);
        for guest in &mut self.ports.guests {
            let playing = matches!(&guest.role, Role::Bot(bot) if bot.is_playing());
            if restarts {
                if playing || !matches!(guest.role, Role::Bot(_)) {
                    guest
                        .link
                        .send(messages::GameRestart { started: Some(true), ..Default::default() });
                }
                continue;
            }
            if let Some(map) = &new_map {
                guest.link.send(messages::MapChange { map_name: map.into(), ..Default::default() });
            }
            // The world's last tick has told those who play.
            if !(playing && game.world.is_over()) {
                guest.link.send(messages::Finished::default());
            }
        }
        if restarts {
            self.host
                .announcements
                .push(messages::GameRestart { finished: Some(true), ..Default::default() }.into());
            return Ok(());
        }
        Ok(self.close_all()?)
    }
}

/// Carries out the commands that a guest has sent, as far as this tick allows.
fn obey(guest: &mut Guest, host: &mut Host, game: &mut Match) {
    for _ in 0..=MAX_COMMANDS {
        if matches!(&guest.role, Role::Bot(bot) if !bot.may_speak(&guest.link, host, game)) {
            return;
        }
        let Some(command) =
            guest.link.next_command().and_then(|command| admit(guest, host, command))
        else {
            return;
        };
        match &mut guest.role {
            Role::Bot(bot) => bot.obey(command, &mut guest.link, host, game),
            Role::Control(controller) => controller.obey(command, &mut guest.link, host, game),
            Role::Observer(observer) => observer.obey(command, &mut guest.link, host, game),
        }
    }
    if !matches!(&guest.role, Role::Bot(bot) if bot.seat.is_some()) {
        guest.link.drop_because(format!(
            "it flooded the server with over {MAX_COMMANDS} commands at once"
        ));
    }
}

/// The command that may go on, once the password is settled.
fn admit(guest: &mut Guest, host: &Host, command: Command) -> Option<Command> {
    match command {
        command if guest.trusted => return Some(command),
        Command::Password(given) if host.options.password.as_deref() == Some(&given.password) => {
            guest.trusted = true;
            guest.link.send(messages::PasswordOk::default());
            return Some(guest.pending.take().unwrap_or_default().into());
        }
        Command::Password(_) => {
            guest.link.send(messages::PasswordWrong::default());
            guest.link.drop_because("its password is wrong");
        }
        Command::Ready(ready) if guest.pending.is_none() => {
            guest.pending = Some(ready);
            let blocked_by_ip = guest
                .link
                .stream
                .local_addr()
                .map(|address| address.to_string())
                .unwrap_or_default();
            guest.link.send(Message::from(messages::PasswordNeeded {
                blocked_by_ip: blocked_by_ip.into(),
                ..Default::default()
            }));
        }
        _ => guest.link.drop_because("it gave no password"),
    }
    None
}

/// Whether a guest's connection has ended. If so, it is reported and its seat is freed.
fn see_off(guest: &mut Guest, host: &mut Host, game: &mut Match) -> bool {
    let Some(farewell) = guest.link.farewell.take() else { return false };
    guest.link.flush();
    let who = match &mut guest.role {
        Role::Bot(bot) => bot.vacate(host, game),
        Role::Control(_) => "a control client".into(),
        Role::Observer(_) => "an observer".into(),
    };
    let peer = guest.link.peer;
    (host.options.log)(&match farewell {
        Farewell::Left => format!("{who} from {peer} left"),
        Farewell::Dropped(reason) => format!("dropped {who} from {peer}: {reason}"),
    });
    true
}
