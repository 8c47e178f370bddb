//! How bots and people enter and leave the game.

use gamebots::{Message, commands::Init, messages as gb};
use world::{Seat, SeatId, Team};

use super::Quake;
use crate::{
    QuakeError,
    messages::Reporter,
    roster::Member,
    wire::{self, ClientOrder, Order},
};

impl Quake {
    pub(super) fn enter(&mut self, seat: SeatId, init: &Init) {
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

    pub(super) fn leave(&mut self, seat: SeatId) {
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

    /// Gives the seats that have just entered their clients.
    pub(super) fn admit_bots(&mut self) -> Result<(), QuakeError> {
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
    pub(super) fn admit_people(&mut self) {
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
}

pub(super) fn joined(member: &Member) -> Message {
    gb::Joined { id: member.id.clone(), name: member.name.clone(), ..Default::default() }.into()
}
