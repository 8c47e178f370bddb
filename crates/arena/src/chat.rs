//! What players say to each other.

use gamebots::{
    Id, Text,
    commands::Chat,
    messages::{GlobalChat, TeamChat},
};
use world::{Event, SeatId, Team};

use crate::{Arena, names::clipped};

const LONGEST_TEXT: usize = 1000;

impl Arena {
    /// Delivers what a player says, or the control port if there is no `speaker`.
    pub(crate) fn chat(&mut self, speaker: Option<SeatId>, chat: &Chat) {
        let text = clipped(&chat.text, LONGEST_TEXT);
        let (id, name) = match speaker {
            Some(seat) => (self.players[seat].id.clone(), self.players[seat].name.clone()),
            None => (Id::NONE, Text::new_static("ControlServer")),
        };
        let from_control = speaker.is_none();
        if let Some(listener) = &chat.id {
            if let Some(seat) = self.seat_of(listener) {
                let text = format!("Private:{text}").into();
                self.players[seat].tell(TeamChat {
                    id,
                    name,
                    from_control,
                    text,
                    ..Default::default()
                });
            }
        } else if chat.global == Some(true) {
            if let Some(seat) = speaker {
                self.chronicle.note(|| Event::Chat { seat, text: text.clone() });
            }
            self.broadcast(
                speaker,
                GlobalChat { id, name, from_control, text, ..Default::default() },
            );
        } else if let Some(team) = Team::from_number(chat.team.unwrap_or(0)) {
            let message = TeamChat { id, name, from_control, text, ..Default::default() };
            for (seat, player) in self.players.iter_mut().enumerate() {
                if player.is_playing() && player.team() == Some(team) && Some(seat) != speaker {
                    player.tell(message.clone());
                }
            }
        }
    }
}
