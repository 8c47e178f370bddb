//! The control port: it sees all players, and runs the server.

use gamebots::{Command, Handshake, Id, Text, commands, messages};
use world::{Event, Match, Scene, Seat, Team, recite};

use super::{
    connection::Connection,
    host::{Host, located_players, now, player_with_id},
};

/// A batch every 0.1 s.
const TICKS_PER_BATCH: u32 = 2;

#[derive(Default)]
pub(super) struct Controller {
    greeted: bool,
    wants_batches: bool,
    /// The players that it has been told of.
    known: Vec<(Id, Text)>,
}

impl Controller {
    pub fn obey(
        &mut self,
        command: Command,
        link: &mut Connection,
        host: &mut Host,
        game: &mut Match,
    ) {
        let mut replies = Vec::new();
        match &command {
            Command::Ready(_) if !self.greeted => {
                (self.greeted, self.wants_batches) = (true, true);
                let mut handshake = Handshake::clone(&game.world.handshake());
                (handshake.game, handshake.players) = (host.game_info(game), located_players(game));
                replies = handshake.messages();
                self.known = roll(game.scene());
            }
            Command::Disconnect(_) => link.leave(),
            Command::Ping(_) => link.send(messages::Pong::default()),
            Command::StartPlayers(_) => self.wants_batches = true,
            Command::EndPlayers(_) => self.wants_batches = false,
            Command::GetPlayers(_) => {
                replies.extend(Handshake::player_list(&located_players(game)))
            }
            Command::GetMaps(_) => {
                link.send(messages::MapsStart::default());
                for name in &host.options.maps {
                    link.send(messages::MapName { name: name.into(), ..Default::default() });
                }
                link.send(messages::MapsEnd::default());
            }
            Command::ChangeMap(change) => {
                // Only a listed name, never a path that the client chose.
                if let Some(map) =
                    host.options.maps.iter().find(|map| map.eq_ignore_ascii_case(&change.map_name))
                {
                    (host.next.map, host.cut_short) = (Some(map.clone()), true);
                }
            }
            Command::ConfigureGame(settings) => {
                host.next.score_limit = settings
                    .goal_score
                    .and_then(|score| score.try_into().ok())
                    .or(host.next.score_limit);
                host.next.minutes =
                    settings.time_limit.filter(|&minutes| minutes >= 0.0).or(host.next.minutes);
                host.cut_short |= settings.restart == Some(true);
            }
            Command::SetGameSpeed(order) if (0.01..=50.0).contains(&order.speed) => {
                host.speed = order.speed.into()
            }
            Command::Pause(order) => pause(order, host, game),
            Command::Kick(order) => {
                host.kicked.extend(player_with_id(game, &order.id).map(|player| player.seat))
            }
            Command::AddBot(order) => add_bot(order, host, game),
            _ => {
                recite(std::slice::from_ref(&command), &*game.world, now(game), &mut replies);
                game.world.control(&command, &mut replies);
            }
        }
        link.send_all(&replies);
    }

    pub fn deliver(&mut self, link: &mut Connection, game: &mut Match) {
        if !self.greeted {
            return;
        }
        self.tell_news(game.scene(), link);
        if self.wants_batches && game.ticks().is_multiple_of(TICKS_PER_BATCH) {
            let time = now(game);
            link.send(messages::Alive { time, ..Default::default() });
            link.send(messages::Begin { time, ..Default::default() });
            send_scores_and_flags(game.scene(), link);
            located_players(game).into_iter().for_each(|player| link.send(player));
            link.send(messages::End { time, ..Default::default() });
        }
    }

    fn tell_news(&mut self, scene: &Scene, link: &mut Connection) {
        let before = std::mem::replace(&mut self.known, roll(scene));
        let missing = |from: &[(Id, Text)], id: &Id| from.iter().all(|(other, _)| other != id);
        for (id, name) in before.iter().filter(|(id, _)| missing(&self.known, id)).cloned() {
            link.send(messages::Left { id, name, ..Default::default() });
        }
        for (id, name) in self.known.iter().filter(|(id, _)| missing(&before, id)).cloned() {
            link.send(messages::Joined { id, name, ..Default::default() });
        }
        for event in &scene.events {
            if let Event::Chat { seat, text } = event
                && let Some(player) = scene.players.iter().find(|player| player.seat == *seat)
            {
                let (id, name, text) = (player.id.clone(), player.name.clone(), text.clone());
                link.send(messages::GlobalChat { id, name, text, ..Default::default() });
            }
        }
    }

    pub fn heartbeat(&self, link: &mut Connection, host: &Host, game: &Match) {
        if self.greeted && (!self.wants_batches || host.paused || !host.running) {
            link.send(messages::Alive { time: now(game), ..Default::default() });
        }
    }
}

fn roll(scene: &Scene) -> Vec<(Id, Text)> {
    scene.players.iter().map(|player| (player.id.clone(), player.name.clone())).collect()
}

fn send_scores_and_flags(scene: &Scene, link: &mut Connection) {
    for player in &scene.players {
        let (id, deaths) = (player.id.clone(), player.deaths as i32);
        link.send(messages::PlayerScore { id, score: player.score, deaths, ..Default::default() });
    }
    for (team, score) in (0..).zip(scene.team_scores.into_iter().flatten()) {
        link.send(messages::TeamScore {
            id: team.to_string().into(),
            team,
            score,
            ..Default::default()
        });
    }
    for flag in &scene.flags {
        let holder = scene.players.iter().find(|player| Some(player.seat) == flag.holder);
        link.send(messages::Flag {
            id: format!("{}Flag", flag.team).into(),
            team: flag.team as i32,
            state: Id::from_static(if flag.home {
                "Home"
            } else if holder.is_some() {
                "Held"
            } else {
                "Dropped"
            }),
            visible: true,
            location: Some(flag.location),
            holder: Some(holder.map(|player| player.id.clone()).unwrap_or_default()),
            ..Default::default()
        });
    }
}

fn pause(order: &commands::Pause, host: &mut Host, game: &Match) {
    // All players here are bots, so pausing the bots is pausing the game.
    let paused = order.all == Some(true) || order.bots == Some(true);
    if std::mem::replace(&mut host.paused, paused) != paused {
        let notice = if paused {
            messages::Paused::default().into()
        } else {
            messages::Resumed::default().into()
        };
        let info = host.game_info(game).into();
        host.announcements.extend([notice, info]);
    }
}

fn add_bot(order: &commands::AddBot, host: &mut Host, game: &mut Match) {
    let added = (host.options.house_bot)().and_then(|side| {
        let name = order.name.clone().or_else(|| side.names().pop());
        let seat = Seat {
            name,
            team: order.team.and_then(Team::from_number),
            aim_skill: order.skill,
            ..host.next_seat(game)
        };
        game.add_side_in(side, &[seat])
    });
    match added {
        // A match that has not started briefs all its sides when it does.
        Ok(()) if host.running => game.brief(game.sides.len() - 1),
        Ok(()) => {}
        Err(error) => (host.options.log)(&format!("cannot add a bot: {error}")),
    }
    host.note_seating(game);
}
