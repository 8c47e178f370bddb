//! The match loop: the world and the sides take turns.

use std::{
    ops::{ControlFlow, Range},
    panic::{AssertUnwindSafe, catch_unwind},
};

use gamebots::Line;

use crate::{
    Conduct, Error, MAX_COMMANDS, Mailbox, Outcome, PlayerResult, Rules, Scene, Seat, SeatId, Side,
    World, recite, seconds, side_seed,
};

/// Something that follows a match: a recorder, a viewer, a progress bar.
pub trait Spectator {
    /// The sides are seated, and have not yet thought.
    fn begin(&mut self, _game: &mut Match) -> Result<(), Error> {
        Ok(())
    }

    /// The sides have answered a tick, or at tick 0 the handshake. The match waits for this
    /// call, and ends early on `Break`.
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error>;

    /// The match is over.
    fn end(&mut self, _game: &mut Match, _outcome: &Outcome) -> Result<(), Error> {
        Ok(())
    }
}

/// A side and its seats.
pub struct SeatedSide {
    /// The bots.
    pub side: Box<dyn Side>,
    /// Their seats.
    pub seats: Range<SeatId>,
    panicked: bool,
}

impl SeatedSide {
    /// A bot extended in Rust can panic; that stops it alone.
    fn guarded(&mut self, call: impl FnOnce(&mut dyn Side)) {
        self.panicked =
            self.panicked || catch_unwind(AssertUnwindSafe(|| call(&mut *self.side))).is_err();
    }

    /// How the bot in one of its seats has behaved.
    pub fn conduct(&self, seat: SeatId) -> Conduct {
        if self.panicked {
            return Conduct {
                errors: 1,
                stopped: Some("its Rust code panicked".into()),
                unrepeatable: false,
            };
        }
        self.side.conduct(seat - self.seats.start)
    }
}

/// A world, and the sides that play in it.
pub struct Match {
    /// The world.
    pub world: Box<dyn World>,
    /// The rules that the world was built with.
    pub rules: Rules,
    /// The sides, in the order in which they were seated.
    pub sides: Vec<SeatedSide>,
    /// Each seat's messages of the last tick, and its answers to them.
    pub mail: Vec<Mailbox>,
    /// Ticks that the sides have lived through in earlier matches, since their clocks run on.
    pub earlier_ticks: u32,
    ticks: u32,
    scene: Scene,
    scene_tick: Option<u32>,
}

impl Match {
    /// A match with no players yet.
    pub fn new(world: Box<dyn World>, rules: Rules) -> Match {
        Match {
            world,
            rules,
            sides: Vec::new(),
            mail: Vec::new(),
            earlier_ticks: 0,
            ticks: 0,
            scene: Scene::default(),
            scene_tick: None,
        }
    }

    /// Adds a seat with no side: a stock bot's, or one whose mailbox the caller answers.
    pub fn add_seat(&mut self, seat: &Seat) -> Result<SeatId, Error> {
        let id = self.world.add_seat(seat)?;
        self.mail.resize_with(self.mail.len().max(id + 1), Mailbox::default);
        self.mail[id] = Mailbox::default();
        Ok(id)
    }

    /// Seats a side's bots under their own names.
    pub fn add_side(&mut self, side: Box<dyn Side>) -> Result<(), Error> {
        let seats: Vec<Seat> = side.names().into_iter().map(Seat::named).collect();
        self.add_side_in(side, &seats)
    }

    /// Seats a side, with one seat for each of its bots.
    pub fn add_side_in(&mut self, side: Box<dyn Side>, seats: &[Seat]) -> Result<(), Error> {
        let ids = seats.iter().map(|seat| self.add_seat(seat)).collect::<Result<Vec<_>, _>>()?;
        let first = *ids.first().ok_or("a side needs at least one bot")?;
        if !ids.iter().copied().eq(first..first + ids.len()) {
            return Err("a team must be seated before any player leaves".into());
        }
        self.sides.push(SeatedSide { side, seats: first..first + ids.len(), panicked: false });
        Ok(())
    }

    /// Ticks played so far.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The world now, with the events since a spectator last asked in an earlier tick.
    pub fn scene(&mut self) -> &Scene {
        if self.scene_tick.replace(self.ticks) != Some(self.ticks) {
            self.world.scene(&mut self.scene);
        }
        &self.scene
    }

    /// Plays to the end.
    pub fn play(&mut self, spectators: &mut [&mut dyn Spectator]) -> Result<Outcome, Error> {
        for spectator in spectators.iter_mut() {
            spectator.begin(self)?;
        }
        (0..self.sides.len()).for_each(|side| self.brief(side));
        self.think();
        while self.show(spectators)?.is_continue() && !self.world.is_over() {
            self.advance_world()?;
            self.think();
        }
        for seated in &mut self.sides {
            seated.guarded(|side| side.end_match());
        }
        let outcome = self.outcome();
        for spectator in spectators {
            spectator.end(self, &outcome)?;
        }
        Ok(outcome)
    }

    /// Tells a side that the match is on. [`Match::play`] does so for all that are seated by then.
    pub fn brief(&mut self, side: usize) {
        let handshake = self.world.handshake();
        let seated = &mut self.sides[side];
        let first = seated.seats.start;
        let seed = self.world.seed_for(first).unwrap_or_else(|| side_seed(self.rules.seed, first));
        seated.guarded(|side| side.begin_match(&handshake, seed));
    }

    /// The result so far.
    pub fn outcome(&self) -> Outcome {
        let mut unrepeatable = false;
        let standings = self.world.standings().into_iter().enumerate();
        let players = standings.filter_map(|(seat, standing)| {
            let side = self.sides.iter().find(|side| side.seats.contains(&seat));
            let conduct = side.map(|side| side.conduct(seat)).unwrap_or_default();
            unrepeatable |= conduct.unrepeatable;
            Some(PlayerResult {
                standing: standing?,
                errors: conduct.errors,
                stopped: conduct.stopped,
            })
        });
        Outcome {
            players: players.collect(),
            world: self.world.name().into(),
            map: self.world.handshake().game.level.to_string(),
            mode: self.rules.mode,
            seed: self.rules.seed,
            game_seconds: seconds(self.ticks),
            state_hash: format!("{:016x}", self.world.state_hash()),
            team_scores: self.world.team_scores(),
            unrepeatable,
        }
    }

    fn advance_world(&mut self) -> Result<(), Error> {
        for mailbox in &mut self.mail {
            mailbox.messages.clear();
            mailbox.commands.truncate(MAX_COMMANDS);
            mailbox.commands.iter_mut().for_each(Line::round);
        }
        self.world.tick(&mut self.mail)?;
        self.ticks += 1;
        for mailbox in &mut self.mail {
            recite(&mailbox.commands, &*self.world, seconds(self.ticks), &mut mailbox.messages);
            mailbox.commands.clear();
            mailbox.messages.iter_mut().for_each(Line::round);
        }
        Ok(())
    }

    fn think(&mut self) {
        let time = seconds(self.earlier_ticks + self.ticks);
        for seated in &mut self.sides {
            let mail = &mut self.mail[seated.seats.clone()];
            seated.guarded(|side| side.think(time, mail));
        }
    }

    fn show(&mut self, spectators: &mut [&mut dyn Spectator]) -> Result<ControlFlow<()>, Error> {
        let mut flow = ControlFlow::Continue(());
        for spectator in spectators {
            if spectator.after_tick(self)?.is_break() {
                flow = ControlFlow::Break(());
            }
        }
        Ok(flow)
    }
}
