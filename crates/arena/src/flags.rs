//! Capture the flag.

use gamebots::{Id, Vec3, messages};
use level::Level;
use world::{Event, FlagEvent, FlagView, SeatId, Team};

use crate::{Arena, Ticks, names::Names, sight::Gaze, ticks};

const RADIUS: f32 = 48.0;
const HALF_HEIGHT: f32 = 30.0;
const RETURNS_AFTER: Ticks = ticks(25.0);
const CAPTURE_POINTS: i32 = 5;
const CAPTURE_ADRENALINE: f32 = 25.0;
const RETURN_ADRENALINE: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Home,
    Held(SeatId),
    Dropped { returns_at: Ticks },
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    id: Id,
    team: Team,
    pub base: Vec3,
    location: Vec3,
    state: State,
}

impl Flag {
    /// The red flag and the blue one, if the map has both.
    pub fn pair(level: &Level, names: &Names) -> Option<Vec<Flag>> {
        let flag = |team: Team| {
            let base = level.flags().iter().find(|base| base.team == team as u8)?.location;
            Some(Flag {
                id: names.id("Flag", team as u8),
                team,
                base,
                location: base,
                state: State::Home,
            })
        };
        Team::BOTH.into_iter().map(flag).collect()
    }

    pub fn view(&self) -> FlagView {
        FlagView {
            team: self.team,
            location: self.location,
            holder: self.holder(),
            home: self.state == State::Home,
        }
    }

    fn holder(&self) -> Option<SeatId> {
        match self.state {
            State::Held(seat) => Some(seat),
            _ => None,
        }
    }
}

impl Arena {
    pub(crate) fn touch_flags(&mut self, seat: SeatId) {
        for index in 0..self.flags.len() {
            let (flag, player) = (&mut self.flags[index], &mut self.players[seat]);
            if !player.touches(flag.location, RADIUS, HALF_HEIGHT) {
                continue;
            }
            let team = flag.team;
            match (flag.state, player.team() == Some(team)) {
                (State::Home | State::Dropped { .. }, false) => {
                    flag.state = State::Held(seat);
                    player.life.has_flag = true;
                    self.chronicle.note(|| Event::Flag {
                        team,
                        what: FlagEvent::Taken,
                        seat: Some(seat),
                    });
                }
                (State::Dropped { .. }, true) => {
                    player.gain_adrenaline(RETURN_ADRENALINE);
                    self.send_home(team, FlagEvent::Returned, Some(seat));
                }
                (State::Home, true) if player.life.has_flag => {
                    player.life.has_flag = false;
                    player.standing.score += CAPTURE_POINTS;
                    player.gain_adrenaline(CAPTURE_ADRENALINE);
                    self.team_scores[team as usize] += 1;
                    self.send_home(team.rival(), FlagEvent::Captured, Some(seat));
                }
                _ => {}
            }
        }
    }

    /// Moves held flags with their holders, and returns those that have lain too long.
    pub(crate) fn carry_flags(&mut self) {
        for index in 0..self.flags.len() {
            match self.flags[index].state {
                State::Held(seat) => self.flags[index].location = self.players[seat].location(),
                State::Dropped { returns_at } if self.now >= returns_at => {
                    self.send_home(Team::BOTH[index], FlagEvent::Returned, None);
                }
                _ => {}
            }
        }
    }

    pub(crate) fn drop_flag(&mut self, seat: SeatId) {
        let Some(team) =
            self.flags.iter().find(|flag| flag.holder() == Some(seat)).map(|flag| flag.team)
        else {
            return;
        };
        self.players[seat].life.has_flag = false;
        self.chronicle.note(|| Event::Flag { team, what: FlagEvent::Dropped, seat: Some(seat) });
        match self.resting_place(self.players[seat].location()) {
            Some(location) => {
                let flag = &mut self.flags[team as usize];
                (flag.location, flag.state) =
                    (location, State::Dropped { returns_at: self.now + RETURNS_AFTER });
            }
            None => self.send_home(team, FlagEvent::Returned, None),
        }
    }

    fn send_home(&mut self, team: Team, what: FlagEvent, seat: Option<SeatId>) {
        let flag = &mut self.flags[team as usize];
        (flag.state, flag.location) = (State::Home, flag.base);
        self.chronicle.note(|| Event::Flag { team, what, seat });
    }

    /// Everyone knows a flag's state; where it is and who holds it, only those who see it.
    pub(crate) fn report_flags(&mut self, seat: SeatId, gaze: Gaze) {
        for flag in &self.flags {
            let wall = &mut self.players[seat].eyes.flag_walls[flag.team as usize];
            let visible = flag.holder() == Some(seat)
                || (gaze.faces(flag.location)
                    && self.level.is_clear_cached(&self.movers, gaze.eye, flag.location, wall));
            let holder = visible
                .then(|| flag.holder().map_or(Id::NONE, |holder| self.players[holder].id.clone()));
            self.players[seat].tell(messages::Flag {
                id: flag.id.clone(),
                team: flag.team as i32,
                state: Id::from_static(match flag.state {
                    State::Home => "Home",
                    State::Held(_) => "Held",
                    State::Dropped { .. } => "Dropped",
                }),
                visible,
                location: visible.then_some(flag.location),
                holder,
                extra: Vec::new(),
            });
        }
    }
}
