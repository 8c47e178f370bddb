//! The bot port: a connection gets a seat, and stands in for that seat's side.

use std::time::{Duration, Instant};

use gamebots::{Command, Dialect, Handshake, Message, commands, messages};
use world::{MAX_COMMANDS, Match, SeatId, recite, side_seed};

use super::{
    connection::Connection,
    host::{Host, listed_players, now},
};

/// GameBots' default time between batches.
const CLASSIC_VISION_TIME: f32 = 0.25;

#[derive(Default)]
pub(super) struct Bot {
    pub seat: Option<SeatId>,
    greeted: bool,
    /// Kept to enter again after a restart, as it then was.
    init: Option<Box<commands::Init>>,
    settings: Option<Box<messages::Configured>>,
    playing: bool,
    /// When it was sent the `TICK` that it has not yet answered, in lockstep.
    awaited_since: Option<Instant>,
}

impl Bot {
    /// Whether it has been told `INITED`.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn takes_turns(&self, link: &Connection) -> bool {
        link.dialect == Dialect::Extended
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited_since.is_some()
    }

    /// Whether its next command belongs to this tick. If not, that waits in its connection.
    pub fn may_speak(&self, link: &Connection, host: &Host, game: &Match) -> bool {
        match self.seat {
            Some(_) if host.options.lockstep && self.takes_turns(link) => {
                self.is_awaited() || link.has_hung_up()
            }
            Some(seat) => {
                game.mail[seat].commands.len() < MAX_COMMANDS || host.paused || !host.running
            }
            None => true,
        }
    }

    pub fn obey(
        &mut self,
        command: Command,
        link: &mut Connection,
        host: &mut Host,
        game: &mut Match,
    ) {
        match (command, self.seat) {
            (Command::Ready(ready), None) if !self.greeted => self.greet(&ready, link, host, game),
            (Command::Done(_), _) => self.awaited_since = None,
            (Command::Disconnect(_), _) if !self.takes_turns(link) => {
                link.send(messages::Finished::default());
                link.leave();
            }
            (Command::Init(init), _) => {
                if self.seat.is_none() {
                    self.take_seat(link, host, game);
                }
                if let (Some(seat), None) = (self.seat, &self.init) {
                    let name = init.name.as_deref().unwrap_or("a bot").escape_debug();
                    (host.options.log)(&format!("{name} from {} takes seat {seat}", link.peer));
                }
                self.init = Some(Box::new(init.clone()));
                self.post(init.into(), link, host, game);
            }
            (command, Some(_)) => self.post(command, link, host, game),
            (command, None) => {
                let mut replies = Vec::new();
                recite(&[command], &*game.world, now(game), &mut replies);
                link.send_all(&replies);
            }
        }
    }

    fn post(&self, command: Command, link: &mut Connection, host: &Host, game: &mut Match) {
        let Some(seat) = self.seat else { return };
        let commands = &mut game.mail[seat].commands;
        if commands.len() < MAX_COMMANDS {
            commands.push(command);
        } else if host.options.lockstep && self.takes_turns(link) {
            link.drop_because(format!(
                "it flooded the server with over {MAX_COMMANDS} commands in a turn"
            ));
        }
    }

    fn greet(
        &mut self,
        ready: &commands::Ready,
        link: &mut Connection,
        host: &mut Host,
        game: &mut Match,
    ) {
        self.greeted = true;
        if ready.extensions == Some(true) {
            link.dialect = Dialect::Extended;
            self.take_seat(link, host, game);
        }
        if let Some(seat) = self.seat {
            let seed = side_seed(game.rules.seed, seat) as i64;
            link.send(messages::Seat {
                seed,
                lockstep: host.options.lockstep,
                ..Default::default()
            });
        }
        if self.seat.is_none() || ready.skip_map != Some(true) {
            let mut handshake = Handshake::clone(&game.world.handshake());
            (handshake.game, handshake.players) = (host.game_info(game), listed_players(game));
            link.send_all(&handshake.messages());
        }
        if self.seat.is_some() && host.running {
            self.give_turn(link, host, game);
        }
    }

    fn take_seat(&mut self, link: &mut Connection, host: &mut Host, game: &mut Match) {
        let mut seat = host.next_seat(game);
        if !self.takes_turns(link) {
            seat.vision_time = CLASSIC_VISION_TIME;
        }
        self.seat = game.add_seat(&seat).map_err(|error| link.drop_because(error.to_string())).ok();
        host.note_seating(game);
    }

    /// Puts a bot that played before a restart into the new match.
    pub fn restart(&mut self, link: &mut Connection, host: &mut Host, game: &mut Match) {
        if self.seat.is_some() {
            self.take_seat(link, host, game);
            self.init.iter().for_each(|init| self.post((**init).clone().into(), link, host, game));
            self.settings
                .iter()
                .for_each(|kept| self.post(restoring(kept).into(), link, host, game));
        }
    }

    /// Frees its seat, and says who it was.
    pub fn vacate(&mut self, host: &mut Host, game: &mut Match) -> String {
        match self.seat.take() {
            Some(seat) => format!("{} (seat {seat})", host.vacate(seat, game).escape_debug()),
            None => "a client".into(),
        }
    }

    pub fn deliver(
        &mut self,
        link: &mut Connection,
        host: &Host,
        game: &Match,
        summary: &[Message],
    ) {
        let Some(seat) = self.seat else { return };
        for message in &game.mail[seat].messages {
            match (message, &mut self.init) {
                (Message::Configured(settings), _) => {
                    self.settings = Some(Box::new(settings.clone()))
                }
                (Message::Myself(myself), Some(init)) => init.team = Some(myself.team),
                _ => {}
            }
            let inited = matches!(message, Message::Inited(_));
            // A real server's restart does not repeat `INITED`, and Pogamut expects it only once.
            if !(inited && self.playing && !self.takes_turns(link)) {
                link.send_all([message]);
            }
            self.playing |= inited;
        }
        link.send_all(summary);
        self.give_turn(link, host, game);
    }

    fn give_turn(&mut self, link: &mut Connection, host: &Host, game: &Match) {
        link.send(messages::Tick { time: now(game), ..Default::default() });
        self.awaited_since = (host.options.lockstep && self.takes_turns(link)).then(Instant::now);
    }

    /// Drops it if the turn, which began at `started`, has waited too long for it.
    pub fn check_answer(&self, link: &mut Connection, started: Instant, patience: Duration) {
        if self.awaited_since.is_some_and(|since| since.max(started).elapsed() > patience) {
            link.drop_because(format!("it stalled: no DONE for {} s", patience.as_secs_f64()));
        }
    }

    /// Shows a waiting client of ours that the server still lives.
    pub fn heartbeat(&self, link: &mut Connection, game: &Match) {
        if self.takes_turns(link) {
            link.send(messages::Alive { time: now(game), ..Default::default() });
        }
    }
}

fn restoring(settings: &messages::Configured) -> commands::Configure {
    commands::Configure {
        name: Some(settings.name.clone()),
        speed_multiplier: Some(settings.speed_multiplier),
        rotation_rate: Some(settings.rotation_rate),
        vision_time: Some(settings.vision_time),
        auto_trace: Some(settings.auto_trace),
        manual_spawn: Some(settings.manual_spawn),
        synchronous_off: Some(settings.synchronous_off),
        sync_nav_points_off: Some(!settings.sync_nav_points),
        auto_pickup_off: Some(settings.auto_pickup_off),
        ..Default::default()
    }
}
