//! Who is in the match: seats, their clients in the engine, and their standings.

use gamebots::{Id, Text};
use world::{Driver, Mode, Seat, SeatId, Standing, StuckMeter, Team};

use crate::{
    data::is_plain,
    units::{to_team, to_unreal},
    wire::{Entry, Frame},
};

/// The stock character that lends our bots its aim. No other is more accurate.
const OUR_CHARACTER: &str = "dark";
const BEST_GAMEBOTS_SKILL: f32 = 7.0;

pub struct Member {
    pub id: Id,
    /// The id of its `SLF` messages.
    pub self_id: Id,
    pub name: Text,
    pub seat: Seat,
    /// Its number in the engine, while it is in the game.
    pub client: Option<u8>,
    /// Whether it came through a game client.
    pub person: bool,
    pub standing: Standing,
    stuck: StuckMeter,
}

impl Member {
    /// How the game is asked to add this member, with an aim of at most `skill` on GameBots' scale.
    pub fn entry(&self, skill: Option<f32>) -> Entry {
        let (character, skill, ours) = match &self.seat.driver {
            Driver::Stock { name, skill } => (name.as_str(), *skill, false),
            Driver::Mailbox => {
                let limits =
                    [self.seat.aim_skill, skill.filter(|&skill| skill > 0.0)].into_iter().flatten();
                let skill = limits.fold(BEST_GAMEBOTS_SKILL, f32::min);
                (OUR_CHARACTER, ((skill * 5.0 / BEST_GAMEBOTS_SKILL).round() as u8).max(1), true)
            }
        };
        let team = self.standing.team.map_or("free".into(), |team| team.to_string());
        // The name goes into a console command, so it is reduced to one plain word.
        let name: String =
            self.name.chars().map(|c| if is_plain(c) { c } else { '_' }).take(24).collect();
        let handicap = (ours || self.seat.handicap < 100).then_some(self.seat.handicap);
        Entry { addbot: format!("{character} {skill} {team} 0 {name}"), ours, handicap }
    }

    pub fn rename(&mut self, name: Text) {
        self.standing.name = name.to_string();
        self.name = name;
    }
}

#[derive(Default)]
pub struct Roster {
    /// By seat.
    pub members: Vec<Option<Member>>,
}

impl Roster {
    pub fn add(&mut self, seat: &Seat, map: &str) -> SeatId {
        let free = self.members.iter().position(Option::is_none).unwrap_or(self.members.len());
        self.members.resize_with(self.members.len().max(free + 1), || None);
        let name = seat.name.clone().unwrap_or_else(|| match &seat.driver {
            Driver::Stock { name, .. } => name.into(),
            Driver::Mailbox => format!("Player{free}").into(),
        });
        self.members[free] = Some(Member {
            id: format!("{map}.Player{free}").into(),
            self_id: format!("SELF_{map}.Player{free}").into(),
            standing: Standing { name: name.to_string(), ..Standing::default() },
            name,
            seat: seat.clone(),
            client: None,
            person: false,
            stuck: StuckMeter::default(),
        });
        free
    }

    pub fn iter(&self) -> impl Iterator<Item = (SeatId, &Member)> {
        self.members.iter().enumerate().filter_map(|(seat, member)| Some((seat, member.as_ref()?)))
    }

    /// The members who are in the game.
    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.iter().map(|(_, member)| member).filter(|member| member.client.is_some())
    }

    pub fn get(&self, seat: SeatId) -> Option<&Member> {
        self.members.get(seat)?.as_ref()
    }

    pub fn get_mut(&mut self, seat: SeatId) -> Option<&mut Member> {
        self.members.get_mut(seat)?.as_mut()
    }

    pub fn seat_of(&self, client: u8) -> Option<SeatId> {
        self.iter().find(|(_, member)| member.client == Some(client)).map(|(seat, _)| seat)
    }

    pub fn by_client(&self, client: u8) -> Option<&Member> {
        self.get(self.seat_of(client)?)
    }

    pub fn id_of(&self, client: Option<u8>) -> Id {
        client
            .and_then(|client| self.by_client(client))
            .map_or(Id::NONE, |member| member.id.clone())
    }

    pub fn client_with_id(&self, id: &Id) -> Option<u8> {
        self.present().find(|member| member.id == *id)?.client
    }

    /// Puts a member that is about to enter in its seat's team, else the one that it asks for, else the smaller.
    pub fn choose_team(&mut self, seat: SeatId, mode: Mode, asked: Option<Team>) {
        let size = |team: Team| {
            self.iter()
                .filter(|(_, other)| other.standing.team.or(other.seat.team) == Some(team))
                .count()
        };
        let smaller = if size(Team::Blue) < size(Team::Red) { Team::Blue } else { Team::Red };
        if let Some(member) = self.get_mut(seat).filter(|_| mode.has_teams()) {
            member.standing.team =
                member.seat.team.or(member.standing.team).or(asked).or(Some(smaller));
        }
    }

    /// Adds a frame to the standings.
    pub fn count(&mut self, frame: &Frame) {
        for member in self.members.iter_mut().flatten() {
            let Some(player) =
                frame.players.iter().find(|player| Some(player.figure.client) == member.client)
            else {
                continue;
            };
            let (me, standing) = (player.figure, &mut member.standing);
            (standing.score, standing.team) = (player.score, to_team(me.team));
            standing.pickups +=
                frame.pickups.iter().filter(|pickup| pickup.client == me.client).count() as u32;
            for death in &frame.obituaries {
                let friend = |other: &crate::wire::Player| {
                    other.figure.client == death.victim
                        && me.team != 0
                        && other.figure.team == me.team
                };
                if death.victim == me.client {
                    standing.deaths += 1;
                    standing.suicides +=
                        u32::from(death.killer.is_none_or(|killer| killer == me.client));
                } else if death.killer == Some(me.client) && !frame.players.iter().any(friend) {
                    standing.kills += 1;
                }
            }
            let travelling = frame
                .views
                .iter()
                .any(|view| view.me.figure.client == me.client && view.travelling);
            member.stuck.tick(to_unreal(me.origin), player.alive && travelling);
            standing.stuck_seconds = member.stuck.seconds();
        }
    }
}
