//! The match: seats enter and leave, and each tick is one frame of the engine.

use std::{cell::RefCell, net::UdpSocket, path::absolute, sync::Arc};

use gamebots::{
    Command, Handshake, Message,
    commands::{Chat, Configure, Init},
    messages as gb,
};
use world::{
    Driver, Error, Event, Geometry, MAX_SEATS, Mailbox, Mode, Rules, Scene, Seat, SeatId, Standing,
    StateHasher, Team, World,
};

use crate::{
    GameData, Options, QuakeError, bsp,
    commands::translate,
    level::Level,
    messages::{Bulletin, Reporter, abilities},
    process::Engine,
    roster::{Member, Roster},
    scene::Camera,
    units::to_unreal,
    wire::{self, ClientOrder, Frame, Order, Orders, Setup},
};

const DEFAULT_MAP: &str = "aggressor";
pub(crate) const DEFAULT_CTF_MAP: &str = "oa_bases3";

/// The game tells each player of each arrival, and drops one that has too much unread.
const ENTRIES_PER_TICK: usize = 6;

/// A match in the real engine.
pub struct Quake {
    engine: Engine,
    data: RefCell<GameData>,
    rules: Rules,
    level: Level,
    roster: Roster,
    /// By seat, for our bots that are in the game.
    reporters: Vec<Option<Reporter>>,
    /// For the next frame.
    orders: Orders,
    waiting: Vec<(SeatId, wire::Entry)>,
    /// The seats that enter in this tick.
    entering: Vec<SeatId>,
    /// Who came and went, for the bots to be told.
    news: Vec<Message>,
    /// The names of the people at game clients, by client.
    people: Vec<wire::Name>,
    open: bool,
    frame: Frame,
    ticks: u32,
    hash: StateHasher,
    camera: Option<Camera>,
}

impl Quake {
    /// Starts the engine on a map: a name, the path of a `.pk3` that holds one, or the default for the mode.
    pub fn start(map: Option<&str>, rules: Rules, options: &Options) -> Result<Quake, QuakeError> {
        let mut data = GameData::find(options)?;
        let default_map = if rules.mode == Mode::Ctf { DEFAULT_CTF_MAP } else { DEFAULT_MAP };
        let (map, archive) = data.choose_map(map.unwrap_or(default_map))?;
        if let Some(port) = options.port {
            // The engine would quietly take the next free port.
            UdpSocket::bind(("127.0.0.1", port))
                .map_err(|cause| QuakeError::Port { port, cause })?;
        }

        let cannot_start = |cause| QuakeError::Start { engine: options.engine.clone(), cause };
        let stock_module =
            absolute(data.stock_module()).map_err(cannot_start)?.to_string_lossy().into_owned();
        let mut engine =
            Engine::start(options, &options.script(&map, rules.mode), archive.as_deref())
                .map_err(cannot_start)?;
        engine.receive::<wire::Hello>()?;
        engine.send(&Setup {
            stock_module,
            seed: (rules.seed ^ rules.seed >> 32) as u32,
            audit: options.audit,
        })?;
        let level = Level::new(&map, &engine.receive()?, &rules);
        let frame: Frame = engine.receive()?;
        if level.handshake.nav.is_empty() {
            return Err(engine.blame(format!("found no routes on the map `{map}`")));
        }
        if rules.mode == Mode::Ctf && frame.flags.is_empty() {
            return Err(QuakeError::NoFlags(map));
        }
        Ok(Quake {
            engine,
            data: RefCell::new(data),
            rules,
            level,
            roster: Roster::default(),
            reporters: std::iter::repeat_with(|| None).take(options.seats.min(MAX_SEATS)).collect(),
            orders: Orders::default(),
            waiting: Vec::new(),
            entering: Vec::new(),
            news: Vec::new(),
            people: Vec::new(),
            open: options.port.is_some(),
            frame,
            ticks: 0,
            hash: StateHasher::default(),
            camera: None,
        })
    }

    /// The engine's process id.
    pub fn engine_id(&self) -> u32 {
        self.engine.id()
    }

    fn take_commands(&mut self, mail: &mut [Mailbox]) {
        for seat in 0..self.roster.members.len().min(mail.len()) {
            let Some(member) = self.roster.get(seat).filter(|member| !member.person) else {
                continue;
            };
            if member.seat.driver != Driver::Mailbox {
                self.enter(seat, &Init::default());
                continue;
            }
            let commands = std::mem::take(&mut mail[seat].commands);
            commands.iter().for_each(|command| self.obey(seat, command, mail));
            mail[seat].commands = commands;
            if let (Some(reporter), Some(client)) =
                (&mut self.reporters[seat], self.roster.get(seat).and_then(|member| member.client))
            {
                let orders = &mut self.orders.orders;
                reporter.queries.cast_rays(&reporter.body, &mut |order| {
                    orders.push(ClientOrder { client, order })
                });
            }
        }
    }

    fn obey(&mut self, seat: SeatId, command: &Command, mail: &mut [Mailbox]) {
        match command {
            Command::Init(init) => self.enter(seat, init),
            Command::Disconnect(_) => self.leave(seat),
            Command::Configure(settings) => {
                self.configure(seat, settings, &mut mail[seat].messages)
            }
            Command::Chat(chat) => self.chat(seat, chat, mail),
            _ => {
                let client = self.roster.get(seat).and_then(|member| member.client);
                let (Some(client), Some(reporter)) = (client, &mut self.reporters[seat]) else {
                    return;
                };
                let mut order = |order| self.orders.orders.push(ClientOrder { client, order });
                if reporter.body.alive {
                    translate(command, reporter, &self.roster, &self.level, &mut order);
                }
                reporter.queries.ask(
                    command,
                    &reporter.body,
                    &self.level,
                    &mut order,
                    &mut mail[seat].messages,
                );
            }
        }
    }

    fn enter(&mut self, seat: SeatId, init: &Init) {
        if self.waiting.iter().any(|(waiting, _)| *waiting == seat)
            || self.roster.get(seat).is_none_or(|member| member.client.is_some())
        {
            return;
        }
        self.roster.choose_team(seat, self.rules.mode, init.team.and_then(Team::from_number));
        let Some(member) = self.roster.get_mut(seat) else { return };
        if let Some(name) =
            init.name.clone().filter(|name| member.seat.name.is_none() && !name.is_empty())
        {
            member.rename(name);
        }
        let entry = member.entry(init.skill);
        self.reporters[seat] = entry
            .ours
            .then(|| Reporter::new(member.seat.vision_time, init.auto_trace == Some(true)));
        self.waiting.push((seat, entry));
    }

    fn leave(&mut self, seat: SeatId) {
        self.reporters[seat] = None;
        self.waiting.retain(|(waiting, _)| *waiting != seat);
        let Some(member) = self.roster.get_mut(seat) else { return };
        if let Some(client) = member.client.take() {
            self.orders
                .orders
                .extend((!member.person).then_some(ClientOrder { client, order: Order::Leave }));
            self.news.push(
                gb::Left { id: member.id.clone(), name: member.name.clone(), ..Default::default() }
                    .into(),
            );
        }
    }

    fn configure(&mut self, seat: SeatId, settings: &Configure, replies: &mut Vec<Message>) {
        let member = self.roster.get(seat).filter(|member| member.client.is_some());
        let (Some(member), Some(reporter)) = (member, &mut self.reporters[seat]) else { return };
        let vision_time = settings.vision_time.filter(|seconds| (0.05..=2.0).contains(seconds));
        reporter.vision_time = vision_time.unwrap_or(reporter.vision_time);
        reporter.synchronous_off = settings.synchronous_off.unwrap_or(reporter.synchronous_off);
        reporter.queries.auto_trace = settings.auto_trace.unwrap_or(reporter.queries.auto_trace);
        replies.push(reporter.configuration(member));
    }

    fn chat(&mut self, seat: SeatId, chat: &Chat, mail: &mut [Mailbox]) {
        let Some(speaker @ Member { client: Some(client), .. }) = self.roster.get(seat) else {
            return;
        };
        let global = chat.id.is_none() && chat.global == Some(true);
        let addressed = |listener: &Member| match &chat.id {
            Some(id) => listener.id == *id,
            None => {
                global
                    || listener
                        .standing
                        .team
                        .is_some_and(|team| team as i32 == chat.team.unwrap_or(0))
            }
        };
        for (other, _) in
            self.roster.iter().filter(|(other, listener)| *other != seat && addressed(listener))
        {
            let (id, name, text) = (speaker.id.clone(), speaker.name.clone(), chat.text.clone());
            let message = match &chat.id {
                _ if global => gb::GlobalChat { id, name, text, ..Default::default() }.into(),
                Some(_) => gb::TeamChat {
                    id,
                    name,
                    text: format!("Private:{text}").into(),
                    ..Default::default()
                }
                .into(),
                None => gb::TeamChat { id, name, text, ..Default::default() }.into(),
            };
            if let Some(mailbox) = mail.get_mut(other).filter(|_| self.reporters[other].is_some()) {
                mailbox.messages.push(message);
            }
        }
        if global {
            let order = Order::Say { text: format!("{}: {}", speaker.name, chat.text) };
            self.orders.orders.push(ClientOrder { client: *client, order });
            self.camera.iter_mut().for_each(|camera| {
                camera.events.push(Event::Chat { seat, text: chat.text.clone() })
            });
        }
    }

    /// Gives the seats that have just entered their clients.
    fn admit_bots(&mut self) -> Result<(), QuakeError> {
        for (index, &seat) in self.entering.iter().enumerate() {
            let Some(member) = self.roster.get_mut(seat) else { continue };
            let has_body = |client: &u8| {
                self.frame.players.iter().any(|player| player.figure.client == *client)
            };
            member.client = self.frame.entered.get(index).copied().filter(has_body);
            if member.client.is_none() {
                return Err(self
                    .engine
                    .blame(format!("could not add the player `{}`", member.name)));
            }
            self.news.push(joined(member));
        }
        Ok(())
    }

    /// People have a seat while they play, and none while they watch. One who leaves keeps its standing.
    fn admit_people(&mut self) {
        for named in std::mem::take(&mut self.frame.names) {
            self.people.retain(|person| person.client != named.client);
            self.people.push(named);
        }
        for index in 0..self.people.len() {
            let wire::Name { client, name } = &self.people[index];
            let plays = self.frame.players.iter().any(|player| player.figure.client == *client);
            match self.roster.seat_of(*client) {
                Some(seat) if !plays => self.leave(seat),
                None if plays && self.roster.iter().count() < self.reporters.len() => {
                    let name = name.replace(char::is_control, "");
                    let is_back = |member: &Member| {
                        member.person && member.client.is_none() && member.name == name
                    };
                    let earlier = self
                        .roster
                        .iter()
                        .find(|(_, member)| is_back(member))
                        .map(|(seat, _)| seat);
                    let seat = earlier
                        .unwrap_or_else(|| self.roster.add(&Seat::named(name), self.level.name()));
                    let Some(member) = self.roster.get_mut(seat) else { continue };
                    (member.person, member.client) = (true, Some(*client));
                    self.news.push(joined(member));
                }
                _ => {}
            }
        }
    }

    fn report(&mut self, mail: &mut [Mailbox]) {
        let over = self.is_over();
        let bulletin = Bulletin {
            time: world::seconds(self.ticks),
            level: &self.level,
            roster: &self.roster,
            obituaries: &self.frame.obituaries,
            team_scores: self.frame.team_scores,
        };
        for view in &self.frame.views {
            let Some(seat) = self.roster.seat_of(view.me.figure.client) else { continue };
            let (Some(me), Some(reporter), Some(mailbox)) =
                (self.roster.get(seat), &mut self.reporters[seat], mail.get_mut(seat))
            else {
                continue;
            };
            let out = &mut mailbox.messages;
            if self.entering.contains(&seat) {
                // A client takes nothing before its `INITED`.
                out.clear();
                out.extend([reporter.configuration(me), abilities(me)]);
                out.extend(self.roster.present().filter(|other| other.id != me.id).map(joined));
            } else {
                out.extend(self.news.iter().cloned());
            }
            reporter.report(view, me, &bulletin, out);
        }
        let ours = self
            .roster
            .iter()
            .filter(|(_, member)| over && !member.person && member.seat.driver == Driver::Mailbox);
        for (seat, _) in ours {
            mail.get_mut(seat)
                .into_iter()
                .for_each(|mailbox| mailbox.messages.push(gb::Finished::default().into()));
        }
        self.news.clear();
    }
}

fn joined(member: &Member) -> Message {
    gb::Joined { id: member.id.clone(), name: member.name.clone(), ..Default::default() }.into()
}

impl World for Quake {
    fn name(&self) -> &str {
        "quake3"
    }

    fn handshake(&self) -> Arc<Handshake> {
        self.level.handshake.clone()
    }

    fn geometry(&self) -> Option<Geometry> {
        // The engine has loaded this file, so little can be wrong with it; the viewer then shows the graph.
        bsp::geometry(&self.data.borrow_mut().bsp(self.level.name()).ok()??).ok()
    }

    fn add_seat(&mut self, seat: &Seat) -> Result<SeatId, Error> {
        if let Driver::Stock { name, skill } = &seat.driver {
            let known = self.data.get_mut().bots()?;
            if !known.contains(&name.to_lowercase()) {
                return Err(
                    QuakeError::Unknown { what: "stock bot", name: name.clone(), known }.into()
                );
            }
            if !(1..=5).contains(skill) {
                return Err(QuakeError::Skill(*skill).into());
            }
        }
        if self.roster.iter().count() >= self.reporters.len() {
            return Err(QuakeError::Full(self.reporters.len()).into());
        }
        Ok(self.roster.add(seat, self.level.name()))
    }

    fn remove_seat(&mut self, seat: SeatId) {
        if self.roster.get(seat).is_some() {
            self.leave(seat);
            self.roster.members[seat] = None;
        }
    }

    fn tick(&mut self, mail: &mut [Mailbox]) -> Result<(), Error> {
        self.take_commands(mail);
        (self.entering, self.orders.entries) =
            self.waiting.drain(..self.waiting.len().min(ENTRIES_PER_TICK)).unzip();
        let frame = self.engine.exchange(&self.orders)?;
        self.orders.orders.clear();
        let before = std::mem::replace(&mut self.frame, frame);
        self.ticks += 1;

        self.admit_bots()?;
        self.admit_people();
        self.roster.count(&self.frame);
        for player in &self.frame.players {
            self.hash.add_vector(to_unreal(player.figure.origin));
            self.hash.add(u64::from(player.health as u32) << 32 | u64::from(player.score as u32));
        }
        if let Some(camera) = &mut self.camera {
            camera.film(
                &before,
                &self.frame,
                world::seconds(self.ticks),
                &self.level,
                &self.roster,
            );
        }
        self.report(mail);
        Ok(())
    }

    fn is_over(&self) -> bool {
        let best = match self.team_scores() {
            Some(scores) => scores.into_iter().max(),
            None => self.roster.iter().map(|(_, member)| member.standing.score).max(),
        };
        self.rules.ticks.is_some_and(|limit| self.ticks >= limit)
            || self
                .rules
                .score_limit
                .zip(best)
                .is_some_and(|(limit, best)| i64::from(best) >= i64::from(limit))
    }

    fn scene(&mut self, scene: &mut Scene) {
        self.camera.get_or_insert_default().develop(&self.frame, &self.level, &self.roster, scene);
    }

    fn standings(&self) -> Vec<Option<Standing>> {
        self.roster.members.iter().map(|member| Some(member.as_ref()?.standing.clone())).collect()
    }

    fn team_scores(&self) -> Option<[i32; 2]> {
        self.rules.mode.has_teams().then_some(self.frame.team_scores)
    }

    fn state_hash(&self) -> u64 {
        self.hash.finish()
    }
}

impl Drop for Quake {
    fn drop(&mut self) {
        // An engine that quits tells its clients so; one that is killed leaves them to time out.
        if self.open && self.engine.send(&Orders { quit: true, ..Orders::default() }).is_ok() {
            self.engine.await_exit();
        }
    }
}
