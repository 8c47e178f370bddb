//! The match: seats enter and leave, and each tick is one frame of the engine.

mod mail;
mod seating;

use std::{cell::RefCell, net::UdpSocket, path::absolute, sync::Arc};

use gamebots::{Handshake, Message};
use world::{
    Driver, Error, Geometry, Mailbox, Mode, Rules, Scene, Seat, SeatId, Standing, StateHasher,
    World,
};

use crate::{
    GameData, MAX_PLAYERS, Options, QuakeError, bsp,
    level::Level,
    messages::Reporter,
    process::Engine,
    roster::Roster,
    scene::Camera,
    units::to_unreal,
    wire::{self, Frame, Orders, Setup},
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
            reporters: std::iter::repeat_with(|| None)
                .take(options.seats.min(MAX_PLAYERS))
                .collect(),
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
