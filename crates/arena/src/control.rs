//! The control port's commands that act on players or ask about the level.

use gamebots::{
    Command, Id, Message, Vec3,
    commands::{ChangeAttributes, Respawn},
};
use world::SeatId;

use crate::{
    Arena, catalogue::ItemClass, combo::FULL_ADRENALINE, orders::bounded, pickups::Loot,
    settings::Authority,
};

impl Arena {
    pub(crate) fn obey_host(&mut self, command: &Command, replies: &mut Vec<Message>) {
        match command {
            Command::Chat(chat) => self.chat(None, chat),
            Command::Trace(question) => replies.push(self.answer_trace(None, question).into()),
            Command::FastTrace(question) => {
                replies.push(self.answer_fast_trace(None, question).into())
            }
            _ => {
                if let Some(seat) = subject(command).and_then(|id| self.seat_of(id)) {
                    self.act_on_player(seat, command, replies);
                }
            }
        }
    }

    fn act_on_player(&mut self, seat: SeatId, command: &Command, replies: &mut Vec<Message>) {
        let player = &mut self.players[seat];
        match command {
            Command::Kill(_) => self.give_up(seat, Authority::Host),
            Command::Respawn(order) => self.place(seat, order),
            Command::ChangeTeam(order) => self.change_team(seat, order.team, Authority::Host),
            Command::Configure(wish) => {
                player.configure(wish, Authority::Host);
                replies.push(player.configuration().into());
            }
            Command::AddInventory(gift) if player.is_alive() => {
                if let Some(class) = ItemClass::named(&gift.class) {
                    let loot = Loot::new(Id::NONE, class, player.location());
                    self.give(seat, &loot);
                }
            }
            Command::ChangeAttributes(ChangeAttributes { health, adrenaline, .. }) => {
                player.life.health = health
                    .map_or(player.life.health, |health| health.clamp(1, player.most_health()));
                player.adrenaline = adrenaline
                    .map_or(player.adrenaline, |it| (it as f32).clamp(0.0, FULL_ADRENALINE));
            }
            _ => {}
        }
    }

    /// Spawns a player anew, at the place asked for if a body fits there.
    fn place(&mut self, seat: SeatId, order: &Respawn) {
        self.give_up(seat, Authority::Host);
        let location = order.location.map(bounded).filter(|&location| location != Vec3::ZERO);
        match location.filter(|&location| self.level.fits(&self.movers, location)) {
            Some(location) => self.spawn(seat, location, order.rotation.unwrap_or_default().yaw),
            None => self.players[seat].wants_to_spawn = true,
        }
    }
}

/// The player that a command is about.
fn subject(command: &Command) -> Option<&Id> {
    match command {
        Command::Kill(order) => Some(&order.id),
        Command::Respawn(order) => order.id.as_ref(),
        Command::ChangeTeam(order) => order.id.as_ref(),
        Command::Configure(order) => order.id.as_ref(),
        Command::AddInventory(order) => order.id.as_ref(),
        Command::ChangeAttributes(order) => order.id.as_ref(),
        _ => None,
    }
}
