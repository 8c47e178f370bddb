//! Empties the seats' mailboxes before a frame, and fills them after it.

use gamebots::{
    Command, Message,
    commands::{Chat, Configure, Init},
    messages as gb,
};
use world::{Driver, Event, Mailbox, SeatId, World};

use super::{Quake, seating::joined};
use crate::{
    commands::translate,
    messages::{Bulletin, abilities},
    roster::Member,
    wire::{ClientOrder, Order},
};

impl Quake {
    pub(super) fn take_commands(&mut self, mail: &mut [Mailbox]) {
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

    pub(super) fn report(&mut self, mail: &mut [Mailbox]) {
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
