//! Follows a match and writes its replay. Recording never changes the match.

mod agent;
mod journal;
mod minds;
mod output;
mod picture;
mod planner;
mod world;

use std::ops::ControlFlow;

use ::world::{Match, Outcome, Scene, SeatId, Spectator};
use bot::Team;
use minds::TeamTracer;
pub use minds::team_of;
pub use output::{Output, ReplayFile};

use self::world::WeaponNames;
use crate::{Error, Event, Player, Seat, Tick, Writer};

/// Whose minds and sources a replay holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Minds {
    /// Those of all bots.
    #[default]
    All,
    /// Those of the bots in these seats.
    Only(Vec<SeatId>),
}

impl Minds {
    /// The world alone.
    pub const NONE: Minds = Minds::Only(Vec::new());

    /// Whether this seat is among them.
    pub fn includes(&self, seat: SeatId) -> bool {
        match self {
            Minds::All => true,
            Minds::Only(seats) => seats.contains(&seat),
        }
    }
}

/// A spectator that writes the match to `out`, a few seconds at a time.
pub struct Recorder<O: Output> {
    out: O,
    minds: Minds,
    writer: Option<Writer>,
    teams: Vec<TeamTracer>,
    players: Vec<Player>,
    kills: Vec<u32>,
    events: Vec<Event>,
    weapons: WeaponNames,
}

impl<O: Output> Recorder<O> {
    /// A recorder for one match.
    pub fn new(out: O, minds: Minds) -> Recorder<O> {
        let (teams, players, kills, events, weapons) = Default::default();
        Recorder { out, minds, writer: None, teams, players, kills, events, weapons }
    }

    /// Where the replay goes.
    pub fn out(&mut self) -> &mut O {
        &mut self.out
    }

    /// The ticks that are not yet written; see [`Writer::preview`].
    pub fn preview(&self) -> Result<Vec<u8>, Error> {
        self.writer.as_ref().map_or(Ok(Vec::new()), Writer::preview)
    }

    /// Notes that the team with this first seat has a new program.
    pub fn note_reload(&mut self, first_seat: SeatId, team: &mut Team) {
        if let Some(tracer) = self.teams.iter().find(|known| known.seats.start == first_seat) {
            tracer.note_reload(team);
        }
    }

    fn pass_on(&mut self) -> std::io::Result<()> {
        let drafts = self.writer.as_mut().map(Writer::take_drafts).unwrap_or_default();
        if drafts.is_empty() { Ok(()) } else { self.out.append(drafts) }
    }

    /// Follows the teams that are seated now. A server seats and removes them during a match.
    fn follow_teams(&mut self, game: &mut Match) {
        let tick = self.writer.as_ref().map_or(0, Writer::ticks);
        self.teams.retain(|known| game.sides.iter().any(|seated| seated.seats == known.seats));
        for seated in &mut game.sides {
            let seats = seated.seats.clone();
            if self.teams.iter().all(|known| known.seats != seats)
                && let Some(team) = team_of(seated)
            {
                self.teams.push(TeamTracer::new(team, seats, &self.minds, tick));
            }
        }
    }

    /// Says whether the list of players has changed.
    fn note_players(&mut self, scene: &Scene) -> bool {
        let mut changed = false;
        for view in &scene.players {
            if self.players.len() <= view.seat {
                self.players.resize(view.seat + 1, Player::default());
            }
            let player = &mut self.players[view.seat];
            let team = view.team.map(|team| team as u8);
            if player.name != view.name.as_str() || player.team != team {
                (player.name, player.team, changed) = (view.name.to_string(), team, true);
                player.atom = world::atom(&view.id);
                player.has_mind = self.minds.includes(view.seat)
                    && self.teams.iter().any(|team| team.seats.contains(&view.seat));
                self.events
                    .push(Event::Join { seat: view.seat as Seat, name: player.name.clone() });
            }
        }
        changed
    }
}

impl<O: Output> Spectator for Recorder<O> {
    fn begin(&mut self, game: &mut Match) -> Result<(), ::world::Error> {
        self.writer = Some(Writer::new(&world::setup(game))?);
        self.pass_on()?;
        self.follow_teams(game);
        Ok(())
    }

    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, ::world::Error> {
        self.follow_teams(game);
        let new_players = self.note_players(game.scene());
        self.events.extend(game.scene().events.iter().filter_map(world::event));
        if new_players || self.events.iter().any(|event| matches!(event, Event::Kill { .. })) {
            let standings = game.world.standings().into_iter();
            self.kills =
                standings.map(|standing| standing.map_or(0, |known| known.kills)).collect();
        }
        let writer = self.writer.as_mut().ok_or("the recorder missed the start of the match")?;
        if new_players {
            writer.set_players(&self.players)?;
        }
        let handshake = game.world.handshake();
        let frame = world::frame(game.scene(), &handshake, &self.kills, &mut self.weapons);
        let mut tick = Tick { frame, events: std::mem::take(&mut self.events), minds: Vec::new() };
        let seats: Vec<_> =
            game.scene().players.iter().map(|view| (view.id.clone(), view.seat as Seat)).collect();
        for tracer in &self.teams {
            let seated = game.sides.iter_mut().find(|seated| seated.seats == tracer.seats);
            if let Some(team) = seated.and_then(team_of) {
                tracer.close_tick(team, &seats, writer, &mut tick)?;
            }
        }
        writer.push(tick)?;
        self.pass_on()?;
        Ok(ControlFlow::Continue(()))
    }

    fn end(&mut self, _game: &mut Match, _outcome: &Outcome) -> Result<(), ::world::Error> {
        if let Some(writer) = &mut self.writer {
            writer.finish()?;
        }
        self.pass_on()?;
        Ok(self.out.close()?)
    }
}

impl<O: Output> Drop for Recorder<O> {
    /// A match that ends in an error keeps its last seconds, which are those that explain it.
    fn drop(&mut self) {
        // That error is on its way to the user, and matters more than any from here.
        self.writer.as_mut().map(Writer::end_chunk);
        self.pass_on().ok();
        self.out.close().ok();
    }
}
