//! The observer port: it follows one player, and gets what that player gets.

use gamebots::{Command, Handshake, Id, Line, Message, commands, messages};
use world::{Match, PlayerView, Team};

use super::{
    connection::Connection,
    host::{Host, located_players, now, player_with_id},
};

pub(super) struct Observer {
    followed: Option<Id>,
    /// Seconds between batches.
    interval: f64,
    next_batch: f64,
    game: bool,
    myself: bool,
    sight: bool,
    inventory: bool,
    events: bool,
}

impl Default for Observer {
    fn default() -> Observer {
        let (game, myself, sight, inventory, events) = (true, true, true, true, true);
        Observer {
            followed: None,
            interval: 1.0,
            next_batch: 0.0,
            game,
            myself,
            sight,
            inventory,
            events,
        }
    }
}

impl Observer {
    pub fn obey(&mut self, command: Command, link: &mut Connection, host: &Host, game: &mut Match) {
        match command {
            Command::Ready(_) => {
                link.send(messages::HandshakeStart::default());
                link.send(host.game_info(game));
                Handshake::player_list(&located_players(game))
                    .for_each(|message| link.send(message));
                link.send(messages::HandshakeEnd::default());
            }
            Command::Init(commands::Init { id: None, name: None, .. }) => {
                link.send(Message::named("ERROR"))
            }
            Command::Init(init) => {
                let is_meant = |player: &&PlayerView| {
                    Some(&player.id) == init.id.as_ref() || Some(&player.name) == init.name.as_ref()
                };
                let player = game.scene().players.iter().find(is_meant);
                link.send(player.map_or_else(
                    || Message::named("UNKNOWN PLAYER"),
                    |player| body_of(player).into(),
                ));
                (self.followed, self.next_batch) = (player.map(|player| player.id.clone()), 0.0);
            }
            Command::Configure(settings) => self.configure(&settings),
            Command::StopObserving(_) => self.followed = None,
            Command::Ping(_) => link.send(messages::Pong::default()),
            Command::Disconnect(_) => link.leave(),
            _ => {}
        }
    }

    fn configure(&mut self, settings: &commands::Configure) {
        self.interval = settings.observe_every.map_or(self.interval, f64::from);
        self.next_batch = 0.0;
        for (flag, setting) in [
            (&mut self.game, settings.observe_game),
            (&mut self.myself, settings.observe_self),
            (&mut self.sight, settings.observe_sight),
            (&mut self.inventory, settings.observe_special),
        ] {
            *flag = setting.or(settings.observe_all).unwrap_or(*flag);
        }
        self.events = settings.observe_events.unwrap_or(self.events);
    }

    /// Tells of the player's commands, once all for this tick are in.
    pub fn deliver_acts(&self, link: &mut Connection, game: &mut Match) {
        let followed = self.followed.as_ref().filter(|_| self.events);
        if let Some(seat) = followed.and_then(|id| Some(player_with_id(game, id)?.seat)) {
            game.mail[seat].commands.iter().filter_map(visible_act).for_each(|act| link.send(act));
        }
    }

    pub fn deliver(&mut self, link: &mut Connection, host: &Host, game: &mut Match) {
        let Some(followed) = &self.followed else { return };
        let Some(player) = player_with_id(game, followed).cloned() else {
            self.followed = None;
            return link.send(Message::named("LOST CHILD"));
        };
        let mailbox = &game.mail[player.seat];
        let start =
            mailbox.messages.iter().position(|message| matches!(message, Message::Begin(_)));
        let end = mailbox.messages.iter().position(|message| matches!(message, Message::End(_)));
        let batch = start.zip(end).map_or(0..0, |(start, end)| start..end + 1);
        if self.events {
            let private = |message: &&Message| {
                matches!(message, Message::Update(_) | Message::Finished(_) | Message::Inited(_))
            };
            let events =
                mailbox.messages[..batch.start].iter().chain(&mailbox.messages[batch.end..]);
            link.send_all(events.filter(|message| !private(message)));
        }
        let time = now(game);
        if time < self.next_batch || batch.is_empty() {
            return;
        }
        self.next_batch = time + self.interval;
        for message in &mailbox.messages[batch] {
            let wanted = match message {
                Message::Begin(_) | Message::End(_) => true,
                Message::Myself(_) => self.myself,
                Message::PlayerScore(_) | Message::TeamScore(_) => self.game,
                _ => self.sight,
            };
            link.send_all(wanted.then_some(message));
            match message {
                Message::Begin(_) if self.game => link.send(host.game_info(game)),
                Message::Myself(_) if self.inventory => {
                    host.inventories[player.seat]
                        .iter()
                        .for_each(|carried| link.send(carried.clone()));
                }
                _ => {}
            }
        }
    }
}

fn visible_act(command: &Command) -> Option<Message> {
    Some(match command {
        Command::Shoot(shoot) => {
            messages::StartedShooting { alt: shoot.alt, ..Default::default() }.into()
        }
        Command::StopShoot(_) => messages::StoppedShooting::default().into(),
        Command::Jump(jump) => {
            messages::Jumped { double_jump: jump.double_jump, ..Default::default() }.into()
        }
        _ => return None,
    })
}

fn body_of(player: &PlayerView) -> messages::Myself {
    messages::Myself {
        id: format!("SELF_{}", player.id).into(),
        bot_id: player.id.clone(),
        name: player.name.clone(),
        team: Team::number(player.team),
        location: player.location,
        rotation: player.rotation,
        velocity: player.velocity,
        health: player.health,
        armor: player.armor,
        adrenaline: player.adrenaline,
        weapon: player.weapon.clone(),
        primary_ammo: player.ammo,
        shooting: player.firing,
        crouched: player.crouched,
        ..Default::default()
    }
}
