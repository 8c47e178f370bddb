//! What all connections share: the state of the server, and its view of the match.

use std::time::Duration;

use gamebots::{Id, Message, messages};
use world::{
    MAX_SEATS, Match, PlayerResult, PlayerView, Seat, SeatId, TICKS_PER_SECOND, Team, seconds,
};

use super::{NextMatch, ServerOptions};

/// Clients that come and go for days must not fill the memory.
const MAX_DEPARTED: usize = 100;

pub(super) struct Host {
    pub options: ServerOptions,
    /// False while the match waits for its clients.
    pub running: bool,
    pub paused: bool,
    pub speed: f64,
    pub seats_full: bool,
    pub cut_short: bool,
    pub next: NextMatch,
    /// For every client that is in the game, as soon as possible.
    pub announcements: Vec<Message>,
    pub kicked: Vec<SeatId>,
    pub departed: Vec<PlayerResult>,
    /// What each seat has carried since it last spawned, for observers.
    pub inventories: Vec<Vec<messages::CarriedItem>>,
}

impl Host {
    pub fn new(options: ServerOptions) -> Host {
        Host {
            options,
            running: false,
            paused: false,
            speed: 1.0,
            seats_full: false,
            cut_short: false,
            next: NextMatch::default(),
            announcements: Vec::new(),
            kicked: Vec::new(),
            departed: Vec::new(),
            inventories: vec![Vec::new(); MAX_SEATS],
        }
    }

    pub fn begin_match(&mut self, game: &Match) {
        (self.running, self.cut_short, self.next.map) = (false, false, None);
        self.departed.clear();
        self.note_seating(game);
    }

    pub fn tick_length(&self) -> Duration {
        Duration::from_secs_f64(seconds(1) / self.speed)
    }

    pub fn note_tick(&mut self, game: &mut Match) {
        // A world that has been asked for a scene gathers events until it is asked again.
        game.scene();
        for (mailbox, inventory) in game.mail.iter().zip(&mut self.inventories) {
            for message in &mailbox.messages {
                match message {
                    Message::Spawned(_) => inventory.clear(),
                    Message::Thrown(thrown) => inventory.retain(|carried| carried.id != thrown.id),
                    Message::InventoryAdded(added)
                        if inventory.iter().all(|carried| carried.id != added.id) =>
                    {
                        let (id, class) = (added.id.clone(), added.class.clone());
                        inventory.push(messages::CarriedItem { id, class, ..Default::default() });
                    }
                    _ => {}
                }
            }
        }
    }

    /// The settings for whoever comes next.
    pub fn next_seat(&self, game: &Match) -> Seat {
        (self.options.seat)(free_seat(game))
    }

    pub fn note_seating(&mut self, game: &Match) {
        self.seats_full = free_seat(game) >= MAX_SEATS;
    }

    /// Frees a seat, keeps its result, and gives its player's name.
    pub fn vacate(&mut self, seat: SeatId, game: &mut Match) -> String {
        let standing = game.world.standings().into_iter().nth(seat).flatten().unwrap_or_default();
        let name = standing.name.clone();
        if self.departed.len() < MAX_DEPARTED && !name.is_empty() {
            self.departed.push(PlayerResult { standing, ..Default::default() });
        }
        game.world.remove_seat(seat);
        game.mail[seat].commands.clear();
        self.seats_full = false;
        name
    }

    pub fn game_info(&self, game: &Match) -> messages::GameInfo {
        let mut info = game.world.handshake().game.clone();
        info.game_paused = self.paused;
        if let (true, Some(limit)) = (game.rules.mode.has_teams(), game.rules.ticks) {
            info.time_limit =
                Some(f64::from(limit.saturating_sub(game.ticks()) / TICKS_PER_SECOND));
        }
        info
    }

    /// The standings and the result, which end the last tick.
    pub fn summary(&self, game: &mut Match) -> Vec<Message> {
        let standings = game.world.standings();
        let players = &game.scene().players;
        let standing = |(seat, standing): (SeatId, Option<world::Standing>)| {
            let standing = standing?;
            Some(Message::from(messages::Standing {
                id: players
                    .iter()
                    .find(|player| player.seat == seat)
                    .map(|player| player.id.clone())
                    .unwrap_or_default(),
                name: standing.name.into(),
                team: Team::number(standing.team),
                score: standing.score,
                kills: standing.kills as i32,
                deaths: standing.deaths as i32,
                suicides: standing.suicides as i32,
                pickups: standing.pickups as i32,
                stuck_seconds: standing.stuck_seconds,
                ..Default::default()
            }))
        };
        let mut summary: Vec<Message> =
            standings.into_iter().enumerate().filter_map(standing).collect();
        let outcome = game.outcome();
        let [red_score, blue_score] =
            outcome.team_scores.map_or([None; 2], |scores| scores.map(Some));
        let state_hash = outcome.state_hash.into();
        summary.push(
            messages::Summary { state_hash, red_score, blue_score, ..Default::default() }.into(),
        );
        summary
    }
}

fn free_seat(game: &Match) -> SeatId {
    game.world.standings().iter().take_while(|standing| standing.is_some()).count()
}

pub(super) fn now(game: &Match) -> f64 {
    seconds(game.ticks())
}

pub(super) fn player_with_id<'a>(game: &'a mut Match, id: &Id) -> Option<&'a PlayerView> {
    game.scene().players.iter().find(|player| player.id == *id)
}

/// Who is in the game, as a bot may know it.
pub(super) fn listed_players(game: &mut Match) -> Vec<messages::Player> {
    game.scene().players.iter().map(listed).collect()
}

/// Who is in the game and where, for the control and observer ports.
pub(super) fn located_players(game: &mut Match) -> Vec<messages::Player> {
    let located = |player: &PlayerView| messages::Player {
        location: Some(player.location),
        rotation: Some(player.rotation),
        velocity: Some(player.velocity),
        weapon: player.weapon.object().cloned(),
        ..listed(player)
    };
    game.scene().players.iter().map(located).collect()
}

fn listed(player: &PlayerView) -> messages::Player {
    let (id, name) = (player.id.clone(), player.name.clone());
    messages::Player { id, name, team: Team::number(player.team), ..Default::default() }
}
