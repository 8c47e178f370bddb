//! The state of a match, and the order of things in a tick.

use std::sync::Arc;

use gamebots::{Command, Handshake, Message, messages::Finished};
use level::{Cylinder, Level, Movers};
use world::{
    Error, Geometry, MAX_SEATS, Mailbox, Mode, Rules, Scene, Seat, SeatId, Standing, StateHasher,
    World,
};

use crate::{
    Ticks,
    catalogue::ItemClass,
    dice::Dice,
    flags::Flag,
    handshake,
    names::Names,
    pickups::Pickups,
    player::{Player, Presence},
    projectiles::Projectiles,
    queries::Atlas,
    scene::Chronicle,
};

/// Why a match cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    /// Capture the flag needs both flags.
    #[error(
        "the map {0} does not have a red and a blue flag, which ctf needs; CTF-Bastion has them"
    )]
    NoFlags(String),
    /// The map holds an item that the arena does not have.
    #[error("the map {map} has an item of the unknown class {class}")]
    UnknownItem {
        /// The map's name.
        map: String,
        /// The item's class.
        class: String,
    },
    /// Every seat is taken.
    #[error("the arena holds at most {MAX_SEATS} players")]
    Full,
    /// Stock bots are Quake's.
    #[error(
        "the arena has no stock bots, so it cannot seat `{0}`; they play with `--world quake3`"
    )]
    StockBot(String),
    /// A handicap is out of range.
    #[error("a handicap is from 1 to 100 percent, not {0}")]
    Handicap(u8),
    /// A skill is out of range.
    #[error("an aim skill is from 0 to 7, not {0}")]
    Skill(f32),
}

/// A match in the built-in world.
pub struct Arena {
    pub(crate) level: Arc<Level>,
    pub(crate) rules: Rules,
    pub(crate) handshake: Arc<Handshake>,
    pub(crate) names: Names,
    pub(crate) atlas: Atlas,
    pub(crate) dice: Dice,
    pub(crate) now: Ticks,
    /// Grows whenever bodies move, which ends what is known of the lines between them.
    pub(crate) arrangement: u64,
    pub(crate) players: Vec<Player>,
    pub(crate) movers: Movers,
    pub(crate) pickups: Pickups,
    pub(crate) projectiles: Projectiles,
    pub(crate) flags: Vec<Flag>,
    pub(crate) team_scores: [i32; 2],
    pub(crate) chronicle: Chronicle,
    /// The living bodies during a tick's movement; kept for its capacity.
    pub(crate) crowd: Vec<Cylinder>,
    digest: StateHasher,
    over: bool,
}

impl Arena {
    /// A match with no players yet.
    ///
    /// # Errors
    /// If the map lacks what the rules need.
    pub fn new(level: Arc<Level>, rules: Rules) -> Result<Arena, SetupError> {
        let map = || level.name().to_owned();
        let classes = level.items().iter().map(|spot| {
            let unknown = || SetupError::UnknownItem { map: map(), class: spot.class.to_string() };
            ItemClass::named(&spot.class).ok_or_else(unknown)
        });
        let pickups = Pickups::new(level.items(), classes.collect::<Result<_, _>>()?);
        let names = Names::new(level.name());
        let flags = match rules.mode {
            Mode::Ctf => Flag::pair(&level, &names).ok_or_else(|| SetupError::NoFlags(map()))?,
            Mode::Dm | Mode::Tdm => Vec::new(),
        };
        let game = handshake::game_info(&level, &rules, &flags);
        Ok(Arena {
            handshake: Arc::new(handshake::compose(&level, game, &pickups)),
            atlas: Atlas::default(),
            dice: Dice::new(rules.seed),
            now: 0,
            arrangement: 1,
            players: Vec::new(),
            movers: Movers::new(&level),
            projectiles: Projectiles::default(),
            team_scores: [0; 2],
            chronicle: Chronicle::default(),
            crowd: Vec::new(),
            digest: StateHasher::default(),
            over: false,
            level,
            rules,
            names,
            pickups,
            flags,
        })
    }

    /// Every seat, starting from another one each tick, so that none always acts first.
    pub(crate) fn turn_order(&self) -> impl Iterator<Item = SeatId> + use<> {
        let seats = self.players.len();
        let first = self.now as usize % seats.max(1);
        (first..seats).chain(0..first)
    }

    fn for_the_living(&mut self, mut act: impl FnMut(&mut Arena, SeatId)) {
        for seat in self.turn_order() {
            if self.players[seat].is_alive() {
                act(self, seat);
            }
        }
    }

    fn advance(&mut self) {
        self.spawn_the_waiting();
        self.movers.advance(&self.level);
        self.move_bodies();
        self.for_the_living(|arena, seat| {
            arena.turn(seat);
            arena.work_weapon(seat);
        });
        self.fly_projectiles();
        self.pickups.clear_expired(self.now);
        self.for_the_living(|arena, seat| {
            arena.players[seat].sustain_combo(arena.now);
            arena.touch_items(seat);
            arena.touch_flags(seat);
        });
        self.carry_flags();
        self.for_the_living(Arena::report);
    }

    fn record_state(&mut self) {
        for player in self.players.iter().filter(|player| player.is_alive()) {
            self.digest.add_vector(player.location());
            self.digest
                .add((player.life.health as u64) << 32 | player.life.view.rotation().yaw as u64);
        }
    }

    fn limit_is_reached(&self) -> bool {
        let reached = |score: i32| {
            self.rules.score_limit.is_some_and(|limit| i64::from(score) >= i64::from(limit))
        };
        let won = match self.team_scores() {
            Some(scores) => scores.into_iter().any(reached),
            None => self
                .players
                .iter()
                .any(|player| player.is_playing() && reached(player.standing.score)),
        };
        won || self.rules.ticks.is_some_and(|limit| self.now >= limit)
    }

    /// Tells something to every player in the game, but for the one it is about.
    pub(crate) fn broadcast(&mut self, except: Option<SeatId>, message: impl Into<Message>) {
        let message = message.into();
        for (seat, player) in self.players.iter_mut().enumerate() {
            if player.is_playing() && Some(seat) != except {
                player.tell(message.clone());
            }
        }
    }
}

impl World for Arena {
    fn name(&self) -> &str {
        "arena"
    }

    fn handshake(&self) -> Arc<Handshake> {
        Arc::clone(&self.handshake)
    }

    fn geometry(&self) -> Option<Geometry> {
        Some(self.level.geometry())
    }

    fn add_seat(&mut self, seat: &Seat) -> Result<SeatId, Error> {
        Ok(self.reserve(seat)?)
    }

    fn remove_seat(&mut self, seat: SeatId) {
        if seat < self.players.len() {
            self.leave(seat);
            self.players[seat].presence = Presence::Free;
            self.players[seat].outbox.clear();
        }
    }

    fn tick(&mut self, mail: &mut [Mailbox]) -> Result<(), Error> {
        if self.over {
            return Ok(());
        }
        self.now += 1;
        for (seat, mailbox) in mail.iter().enumerate().take(self.players.len()) {
            mailbox.commands.iter().for_each(|command| self.obey(seat, command));
        }
        self.advance();
        self.record_state();
        self.over = self.limit_is_reached();
        if self.over {
            self.broadcast(None, Finished::default());
        }
        for (player, mailbox) in self.players.iter_mut().zip(mail) {
            if mailbox.messages.is_empty() {
                std::mem::swap(&mut mailbox.messages, &mut player.outbox);
            } else {
                mailbox.messages.append(&mut player.outbox);
            }
        }
        Ok(())
    }

    fn control(&mut self, command: &Command, replies: &mut Vec<Message>) {
        self.obey_host(command, replies);
    }

    fn is_over(&self) -> bool {
        self.over
    }

    fn scene(&mut self, scene: &mut Scene) {
        self.depict(scene);
    }

    fn standings(&self) -> Vec<Option<Standing>> {
        let standing = |player: &Player| Standing {
            stuck_seconds: player.stuck.seconds(),
            ..player.standing.clone()
        };
        self.players
            .iter()
            .map(|player| (player.presence != Presence::Free).then(|| standing(player)))
            .collect()
    }

    fn team_scores(&self) -> Option<[i32; 2]> {
        self.rules.mode.has_teams().then_some(self.team_scores)
    }

    fn state_hash(&self) -> u64 {
        let mut digest = self.digest;
        digest.add(self.now.into());
        for player in self.players.iter().filter(|player| player.presence != Presence::Free) {
            digest.add(player.standing.score as u64);
            digest
                .add(u64::from(player.standing.deaths) << 32 | u64::from(player.standing.pickups));
        }
        self.team_scores.into_iter().for_each(|score| digest.add(score as u64));
        digest.finish()
    }
}
