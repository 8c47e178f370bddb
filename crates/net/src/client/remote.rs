//! A server as a [`World`]: a tick sends each bot's commands and gathers its messages.

use std::{
    cell::RefCell,
    io,
    rc::Rc,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use gamebots::{Command, Handshake, Message, Text, commands};
use world::{
    Error, Geometry, Mailbox, Scene, Seat, SeatId, Standing, TICK_SECONDS, World, seconds,
};

use super::{ClientOptions, link::Link, tally::Tally};

/// Bounds the memory that a server can take. A repeated list of navigation points fits.
pub(super) const MAX_MESSAGES_PER_TICK: usize = 50_000;
/// A real server is silent while a bot is dead. Only writing shows that it is gone.
const PING_AFTER_TICKS: u32 = 200;

/// Why a match on a server is over.
pub(super) enum Ending {
    Finished { lockstep: bool },
    MapChange(Text),
    Lost(String),
    Dropped(Text),
}

struct Bot {
    /// `None` after `DISCONNECT` on a classic server, which closes the connection.
    link: Option<Link>,
    seat: Seat,
    /// The end of a batch can come in a later packet; its start waits here.
    unfinished: Vec<Message>,
    /// The server's time at its last `TICK`.
    ticked_at: Option<f64>,
    silent_ticks: u32,
    finished: bool,
}

pub(super) struct RemoteWorld {
    options: Rc<ClientOptions>,
    handshake: Arc<Handshake>,
    bots: Vec<Bot>,
    seated: usize,
    /// `Some` on a server of ours, which sends `TICK`.
    lockstep: Option<bool>,
    ticks: u32,
    tick_limit: Option<u32>,
    earlier_ticks: u32,
    next_tick: Instant,
    tally: Tally,
    ending: Rc<RefCell<Option<Ending>>>,
}

impl RemoteWorld {
    pub fn connect(
        options: &Rc<ClientOptions>,
        bots: usize,
        tick_limit: Option<u32>,
        earlier_ticks: u32,
        ending: &Rc<RefCell<Option<Ending>>>,
    ) -> io::Result<RemoteWorld> {
        let mut first = Link::open(&options.host, options.port)?;
        let mut handshake = first.shake_hands(options, false)?.unwrap_or_default();
        let lockstep = first.seat.as_ref().map(|seat| seat.lockstep);
        let mut links = vec![first];
        while links.len() < bots {
            links.push(open_another(options, lockstep.is_some())?);
        }
        let tally = Tally::new(bots, &handshake);
        if lockstep.is_some() {
            // As in one process, where bots learn of each other from `JOIN`.
            handshake.players.clear();
        }
        let bot = |link| Bot {
            link: Some(link),
            seat: Seat::default(),
            unfinished: Vec::new(),
            ticked_at: None,
            silent_ticks: 0,
            finished: false,
        };
        Ok(RemoteWorld {
            options: options.clone(),
            handshake: Arc::new(handshake),
            bots: links.into_iter().map(bot).collect(),
            seated: 0,
            lockstep,
            ticks: 0,
            tick_limit,
            earlier_ticks,
            next_tick: Instant::now(),
            tally,
            ending: ending.clone(),
        })
    }

    pub fn game_type(&self) -> Text {
        self.handshake.game.game_type.clone()
    }

    fn exchange(&mut self, mail: &mut [Mailbox]) -> io::Result<()> {
        if self.ticks == 0 && self.lockstep.is_some() {
            self.await_tick(mail)?;
        }
        // A server that has said `FIN` and closed fails the write; reading first finds out why.
        let sent = self.send(mail);
        match self.lockstep {
            Some(_) => self.await_tick(mail),
            None => self.gather_for_a_tick(mail),
        }
        .and(sent)
    }

    fn send(&mut self, mail: &mut [Mailbox]) -> io::Result<()> {
        for (bot, mailbox) in self.bots.iter_mut().zip(mail).filter(|(bot, _)| !bot.finished) {
            // Taking them keeps the match from answering `PING` and the like as well.
            for mut command in mailbox.commands.drain(..) {
                if let Command::Init(init) = &mut command {
                    init.name = bot.seat.name.clone().or(init.name.take());
                    init.team = bot.seat.team.map(|team| team as i32).or(init.team);
                    init.skill = bot.seat.aim_skill.or(init.skill);
                    if bot.link.is_none() {
                        bot.link = Some(open_another(&self.options, false)?);
                    }
                }
                let Some(link) = &mut bot.link else { continue };
                link.send(&command);
                match command {
                    Command::Init(_) if self.lockstep.is_none() => {
                        link.send(
                            &commands::Configure {
                                vision_time: Some(TICK_SECONDS),
                                ..Default::default()
                            }
                            .into(),
                        );
                    }
                    Command::Disconnect(_) if self.lockstep.is_none() => {
                        link.flush()?;
                        bot.link = None;
                    }
                    _ => {}
                }
            }
            let Some(link) = &mut bot.link else { continue };
            if self.lockstep == Some(true) {
                link.send(&commands::Done::default().into());
            } else if bot.silent_ticks >= PING_AFTER_TICKS {
                link.send(&commands::Ping::default().into());
                bot.silent_ticks = 0;
            }
            link.flush()?;
        }
        Ok(())
    }

    /// Reads every connection up to the same new `TICK`; those opened later start further on.
    fn await_tick(&mut self, mail: &mut [Mailbox]) -> io::Result<()> {
        self.bots.iter_mut().for_each(|bot| bot.ticked_at = None);
        loop {
            let latest = self.bots.iter().filter_map(|bot| bot.ticked_at).fold(0.0, f64::max);
            let behind =
                |bot: &Bot| !bot.finished && bot.ticked_at.is_none_or(|time| time < latest);
            let Some(seat) = self.bots.iter().position(behind) else { return Ok(()) };
            let before = self.bots[seat].ticked_at;
            while self.bots[seat].ticked_at == before && self.ending.borrow().is_none() {
                let bot = &mut self.bots[seat];
                match bot.link.as_mut().ok_or(io::ErrorKind::NotConnected)?.wait() {
                    Err(_) if bot.finished => break,
                    message => self.receive(seat, message?, &mut mail[seat])?,
                }
            }
            if self.ending.borrow().is_some() {
                return Ok(());
            }
        }
    }

    fn gather_for_a_tick(&mut self, mail: &mut [Mailbox]) -> io::Result<()> {
        thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        self.next_tick = self.next_tick.max(Instant::now()) + Duration::from_secs_f64(seconds(1));
        for (seat, mailbox) in mail.iter_mut().enumerate() {
            self.bots[seat].silent_ticks += 1;
            while !self.bots[seat].finished
                && let Some(message) =
                    self.bots[seat].link.as_mut().map(Link::poll).transpose()?.flatten()
            {
                self.bots[seat].silent_ticks = 0;
                self.receive(seat, message, mailbox)?;
            }
        }
        Ok(())
    }

    fn receive(
        &mut self,
        seat: SeatId,
        mut message: Message,
        mailbox: &mut Mailbox,
    ) -> io::Result<()> {
        self.tally.note(seat, &message);
        let bot = &mut self.bots[seat];
        match &mut message {
            Message::Tick(tick) => {
                bot.ticked_at = Some(tick.time);
                return Ok(());
            }
            Message::Alive(_) | Message::Standing(_) | Message::Summary(_) => return Ok(()),
            Message::Dropped(dropped) => {
                (self.options.log)(&format!("the server dropped seat {seat}: {}", dropped.reason));
                bot.finished = true;
                if self.bots.iter().all(|bot| bot.finished) {
                    self.ending.borrow_mut().get_or_insert(Ending::Dropped(dropped.reason.clone()));
                }
                return Ok(());
            }
            Message::MapChange(change) => {
                *self.ending.borrow_mut() = Some(Ending::MapChange(change.map_name.clone()))
            }
            Message::Finished(_) => bot.finished = true,
            _ => {}
        }
        let in_batch = !bot.unfinished.is_empty() || matches!(message, Message::Begin(_));
        if !in_batch {
            mailbox.messages.push(message);
        } else {
            let complete = matches!(message, Message::End(_) | Message::Finished(_));
            bot.unfinished.push(message);
            if complete {
                shift_times(&mut bot.unfinished, seconds(self.earlier_ticks + self.ticks + 1));
                mailbox.messages.append(&mut bot.unfinished);
            }
        }
        if mailbox.messages.len() + bot.unfinished.len() > MAX_MESSAGES_PER_TICK {
            return Err(io::Error::other(format!(
                "the server sent over {MAX_MESSAGES_PER_TICK} messages in a tick"
            )));
        }
        Ok(())
    }
}

/// `INIT` works without `READY`, so only a password or a seat needs the exchange.
fn open_another(options: &ClientOptions, extended: bool) -> io::Result<Link> {
    let mut link = Link::open(&options.host, options.port)?;
    if extended || options.password.is_some() {
        link.shake_hands(options, extended)?;
    }
    Ok(link)
}

/// Moves a batch from the server's clock, which starts anew with each map, to the bots' own.
fn shift_times(batch: &mut [Message], now: f64) {
    let mut offset = 0.0;
    for message in batch {
        match message {
            Message::Begin(begin) => offset = now - std::mem::replace(&mut begin.time, now),
            Message::End(end) => end.time = now,
            Message::Myself(myself) if myself.double_damage_until > 0.0 => {
                myself.double_damage_until += offset
            }
            _ => {}
        }
    }
}

impl World for RemoteWorld {
    fn name(&self) -> &str {
        "gamebots"
    }

    fn handshake(&self) -> Arc<Handshake> {
        self.handshake.clone()
    }

    fn geometry(&self) -> Option<Geometry> {
        None
    }

    fn add_seat(&mut self, seat: &Seat) -> Result<SeatId, Error> {
        self.bots.get_mut(self.seated).ok_or("no connection is left for another bot")?.seat =
            seat.clone();
        self.tally.name(self.seated, seat.name.clone().unwrap_or_default());
        self.seated += 1;
        Ok(self.seated - 1)
    }

    fn remove_seat(&mut self, seat: SeatId) {
        (self.bots[seat].link, self.bots[seat].finished) = (None, true);
    }

    fn tick(&mut self, mail: &mut [Mailbox]) -> Result<(), Error> {
        let exchanged = self.exchange(mail);
        self.ticks += 1;
        mail.iter_mut().for_each(|mailbox| mailbox.commands.clear());
        let ending = match exchanged {
            _ if self.bots.iter().all(|bot| bot.finished) => {
                Ending::Finished { lockstep: self.lockstep == Some(true) }
            }
            Err(error) => Ending::Lost(error.to_string()),
            Ok(()) => return Ok(()),
        };
        self.ending.borrow_mut().get_or_insert(ending);
        Ok(())
    }

    fn seed_for(&self, seat: SeatId) -> Option<u64> {
        Some(self.bots[seat].link.as_ref()?.seat.as_ref()?.seed as u64)
    }

    fn is_over(&self) -> bool {
        self.ending.borrow().is_some() || self.tick_limit.is_some_and(|limit| self.ticks >= limit)
    }

    fn scene(&mut self, scene: &mut Scene) {
        self.tally.scene(scene);
    }

    fn standings(&self) -> Vec<Option<Standing>> {
        self.tally.standings()
    }

    fn team_scores(&self) -> Option<[i32; 2]> {
        self.tally.team_scores
    }

    fn state_hash(&self) -> u64 {
        self.tally.state_hash()
    }
}
