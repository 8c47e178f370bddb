//! Players who come, change sides and go.

use gamebots::{
    Id,
    commands::Init,
    messages::{Finished, Joined, Left, TeamChanged},
};
use world::{Driver, MAX_SEATS, Seat, SeatId, Team};

use crate::{
    Arena, SetupError,
    player::{Player, Presence},
    settings::{Authority, BEST_SKILL},
};

impl Arena {
    pub(crate) fn reserve(&mut self, seat: &Seat) -> Result<SeatId, SetupError> {
        if let Driver::Stock { name, .. } = &seat.driver {
            return Err(SetupError::StockBot(name.clone()));
        }
        if !(1..=100).contains(&seat.handicap) {
            return Err(SetupError::Handicap(seat.handicap));
        }
        if let Some(skill) = seat.aim_skill.filter(|skill| !(0.0..=BEST_SKILL).contains(skill)) {
            return Err(SetupError::Skill(skill));
        }
        let free = self.players.iter().position(|player| player.presence == Presence::Free);
        let place = free.unwrap_or(self.players.len());
        if place == MAX_SEATS {
            return Err(SetupError::Full);
        }
        let number = free.map_or(place, |place| self.players[place].number + MAX_SEATS);
        let mut player = Player::new(seat, number, self.names.id("Bot", number));
        player.standing.team = seat.team.filter(|_| self.rules.mode.has_teams());
        match free {
            Some(place) => self.players[place] = player,
            None => self.players.push(player),
        }
        Ok(place)
    }

    /// The seat of the player in the game who has this id.
    pub(crate) fn seat_of(&self, id: &Id) -> Option<SeatId> {
        self.players.iter().position(|player| player.is_playing() && player.id == *id)
    }

    pub(crate) fn enter(&mut self, seat: SeatId, init: &Init) {
        if self.rules.mode.has_teams() && self.players[seat].team().is_none() {
            let wanted = init.team.and_then(Team::from_number).filter(|&team| self.has_room(team));
            self.players[seat].standing.team = Some(wanted.unwrap_or_else(|| self.smaller_team()));
        }
        // Leaving and coming back would otherwise be a free escape, with full health.
        if std::mem::take(&mut self.players[seat].has_fled) {
            self.score_death(seat, None);
        }
        let others: Vec<_> =
            self.players.iter().filter(|other| other.is_playing()).map(joined).collect();
        self.players[seat].initialise(init);
        self.broadcast(None, joined(&self.players[seat]));
        let player = &mut self.players[seat];
        player.presence = Presence::Dead;
        player.wants_to_spawn = !player.settings.manual_spawn;
        player.tell(player.configuration());
        player.tell(player.abilities());
        others.into_iter().for_each(|other| player.tell(other));
    }

    /// Takes a player out of the game. Its seat and standing remain.
    pub(crate) fn leave(&mut self, seat: SeatId) {
        if !self.players[seat].is_playing() {
            return;
        }
        self.remove_body(seat);
        self.projectiles.remove_those_of(seat);
        let player = &mut self.players[seat];
        player.presence = Presence::Reserved;
        player.wants_to_spawn = false;
        player.tell(Finished::default());
        let left = Left { id: player.id.clone(), name: player.name.clone(), ..Left::default() };
        self.broadcast(None, left);
    }

    /// Moves a player to the other team, where it spawns anew.
    pub(crate) fn change_team(&mut self, seat: SeatId, number: i32, authority: Authority) {
        let player = &self.players[seat];
        let may = self.rules.mode.has_teams()
            && (player.seat.team.is_none() || authority == Authority::Host);
        let team = Team::from_number(number)
            .filter(|&team| may && player.team() != Some(team) && self.has_room(team));
        if team.is_some() {
            self.give_up(seat, authority);
            self.projectiles.remove_those_of(seat);
            self.players[seat].standing.team = team;
        }
        self.players[seat].tell(TeamChanged {
            success: team.is_some(),
            desired_team: number,
            ..Default::default()
        });
    }

    fn team_size(&self, team: Team) -> usize {
        self.players
            .iter()
            .filter(|player| player.presence != Presence::Free && player.team() == Some(team))
            .count()
    }

    fn has_room(&self, team: Team) -> bool {
        self.team_size(team) < MAX_SEATS / 2
    }

    fn smaller_team(&self) -> Team {
        if self.team_size(Team::Blue) < self.team_size(Team::Red) { Team::Blue } else { Team::Red }
    }
}

fn joined(player: &Player) -> Joined {
    Joined { id: player.id.clone(), name: player.name.clone(), ..Joined::default() }
}
