//! Where and how a life begins.

use gamebots::{Id, Vec3, messages::Spawned, ut};
use world::{Mode, SeatId};

use crate::{
    Arena,
    catalogue::{ItemClass, Weapon},
    pickups::Loot,
    player::{Life, Presence},
};

/// A start this far from every enemy is as good as any.
const SAFE_DISTANCE: f32 = 1500.0;
const ELBOW_ROOM: f32 = 3.0 * ut::PLAYER_RADIUS;

impl Arena {
    pub(crate) fn spawn_the_waiting(&mut self) {
        for seat in self.turn_order() {
            if self.players[seat].wants_to_spawn
                && let Some((location, yaw)) = self.choose_start(seat)
            {
                self.spawn(seat, location, yaw);
            }
        }
    }

    pub(crate) fn spawn(&mut self, seat: SeatId, location: Vec3, yaw: i32) {
        self.arrangement += 1;
        let player = &mut self.players[seat];
        player.life = Life::new(location, yaw, player.full_health());
        player.presence = Presence::Alive;
        player.wants_to_spawn = false;
        player.set_pace();
        player.eyes.look_again();
        player.schedule.restart(self.now);
        player.tell(Spawned::default());
        for weapon in Weapon::STARTING {
            self.give(seat, &Loot::new(Id::NONE, ItemClass::Weapon(weapon), location));
        }
        self.announce_weapon(seat);
    }

    /// A start by chance, but not one much nearer to an enemy than another.
    fn choose_start(&mut self, seat: SeatId) -> Option<(Vec3, i32)> {
        let player = &self.players[seat];
        let team = player.team().map(|team| team as u8).filter(|_| self.rules.mode == Mode::Ctf);
        let team = team.filter(|_| self.level.starts().iter().any(|start| start.team == team));
        let mut best = None;
        for start in self.level.starts().iter().filter(|start| team.is_none() || start.team == team)
        {
            let Some(location) = self.room_at(start.location) else { continue };
            let enemies = self
                .players
                .iter()
                .filter(|other| other.is_alive() && !other.is_teammate_of(player));
            let safety = enemies
                .map(|enemy| enemy.location().distance(location))
                .fold(SAFE_DISTANCE, f32::min);
            let merit = safety * (1.0 + self.dice.fraction());
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, (location, start.yaw)));
            }
        }
        best.map(|(_, start)| start)
    }

    /// The start itself, or a place beside whoever stands on it: a map may have fewer starts
    /// than the match has players.
    fn room_at(&self, start: Vec3) -> Option<Vec3> {
        if !self.is_occupied(start) {
            return Some(start);
        }
        let beside =
            [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|side| start + side * ELBOW_ROOM);
        beside.into_iter().find(|&place| {
            !self.is_occupied(place)
                && self.level.fits(&self.movers, place)
                && self
                    .level
                    .floor_below(&self.movers, place)
                    .is_some_and(|rest| place.z - rest.z < ut::STEP_HEIGHT)
                && self.level.is_clear(&self.movers, start, place)
        })
    }

    fn is_occupied(&self, location: Vec3) -> bool {
        self.players.iter().any(|other| {
            other.is_alive() && other.touches(location, ut::PLAYER_RADIUS, ut::HALF_HEIGHT)
        })
    }
}
