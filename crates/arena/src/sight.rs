//! What a player can see.
//!
//! Most lines are blocked, and by the same wall as a tick ago, so each line remembers its wall.

use gamebots::Vec3;
use level::Occluder;
use world::{MAX_SEATS, SeatId};

use crate::{Arena, Ticks, combo::Combo, player::Player, ticks};

pub(crate) const FIELD_OF_VIEW_DEGREES: f32 = 85.0;
/// The cosine of half the field of view.
const THING_COSINE: f32 = 0.737_277_3;
const THING_RANGE: f32 = 5000.0;
/// This near, a thing is noticed in any direction, and an invisible player too.
const CLOSE: f32 = 300.0;
/// Players are noticed from the corner of the eye: about 107° to each side.
const PLAYER_COSINE: f32 = -0.3;
const PLAYER_RANGE: f32 = 12_000.0;
/// Which fixed places are in view is worked out at GameBots' usual rate, however often batches come.
const SURVEY_EVERY: Ticks = ticks(0.25);
const BESIDE_ITEM_SPOT: f32 = 120.0;
const BESIDE_MOVER: f32 = 500.0;

#[derive(Clone, Copy, Default)]
struct Line {
    /// The [`Arena::arrangement`] for which `exposed` holds.
    arrangement: u64,
    exposed: Option<Vec3>,
    walls: [Occluder; 2],
}

#[derive(Default)]
pub(crate) struct Eyes {
    lines: Vec<Line>,
    next_survey: Ticks,
    /// One for each item spot, then one for each mover.
    walls: Vec<Occluder>,
    pub flag_walls: [Occluder; 2],
    /// Indices of the item spots in view.
    pub spots: Vec<usize>,
    /// The numbers of the dropped items in view.
    pub loose: Vec<u64>,
    /// Indices of the movers in view or near.
    pub movers: Vec<usize>,
}

impl Eyes {
    /// What is in view has suddenly changed.
    pub fn look_again(&mut self) {
        self.next_survey = 0;
    }
}

/// A point of view.
#[derive(Clone, Copy)]
pub(crate) struct Gaze {
    pub eye: Vec3,
    direction: Vec3,
}

impl Gaze {
    pub fn of(player: &Player) -> Gaze {
        Gaze { eye: player.life.body.eye(), direction: player.life.view.direction() }
    }

    /// Whether a thing there is in view at any range, walls aside.
    #[inline]
    pub fn faces(self, thing: Vec3) -> bool {
        let offset = thing - self.eye;
        let (ahead, squared) = (offset.dot(self.direction), offset.length_squared());
        (squared < CLOSE * CLOSE) | (ahead * ahead.abs() >= THING_COSINE * THING_COSINE * squared)
    }

    /// The same, within the range at which items and projectiles are seen.
    #[inline]
    pub fn covers(self, thing: Vec3) -> bool {
        self.faces(thing) && thing.distance_squared(self.eye) <= THING_RANGE * THING_RANGE
    }
}

impl Arena {
    pub(crate) fn sees_player(&mut self, seat: SeatId, other: SeatId) -> bool {
        let viewer = &self.players[seat];
        let offset = (self.players[other].location() - viewer.location()).truncate();
        let ahead = offset.dot(viewer.life.view.heading());
        ahead * ahead.abs() >= -PLAYER_COSINE * PLAYER_COSINE * offset.length_squared()
            && self.exposed_part(seat, other).is_some()
    }

    /// The middle of another living player, or else its head, if there is a clear line to it,
    /// whichever way the viewer faces.
    pub(crate) fn exposed_part(&mut self, seat: SeatId, other: SeatId) -> Option<Vec3> {
        let (viewer, target) = (&self.players[seat], &self.players[other]);
        if seat == other || !viewer.is_alive() || !target.is_alive() {
            return None;
        }
        let eye = viewer.life.body.eye();
        let (middle, half_height) = target.silhouette();
        let unseen = target.life.combo == Some(Combo::Invisible) && !target.life.gun.is_engaged();
        let range = if unseen && !target.is_teammate_of(viewer) { CLOSE } else { PLAYER_RANGE };
        if eye.distance_squared(middle) > range * range {
            return None;
        }
        let lines = &mut self.players[seat].eyes.lines;
        lines.resize(MAX_SEATS, Line::default());
        let line = &mut lines[other];
        if line.arrangement != self.arrangement {
            line.arrangement = self.arrangement;
            let parts = [middle, middle + Vec3::Z * (0.85 * half_height)];
            let mut lines = parts.into_iter().zip(&mut line.walls);
            line.exposed = lines.find_map(|(part, wall)| {
                self.level.is_clear_cached(&self.movers, eye, part, wall).then_some(part)
            });
        }
        line.exposed
    }

    /// Brings the lists of items and movers in view up to date, if that is due.
    pub(crate) fn survey(&mut self, seat: SeatId) {
        let player = &mut self.players[seat];
        if self.now < player.eyes.next_survey {
            return;
        }
        let (gaze, location, eyes) = (Gaze::of(player), player.location(), &mut player.eyes);
        let (spots, movers) = (self.pickups.spots(), self.level.movers());
        eyes.next_survey = self.now + SURVEY_EVERY;
        eyes.walls.resize(spots.len() + movers.len(), Occluder::default());
        let (spot_walls, mover_walls) = eyes.walls.split_at_mut(spots.len());
        let noticed = |place: Vec3, beside: f32, wall: &mut Occluder| {
            place.distance_squared(location) < beside * beside
                || (gaze.covers(place)
                    && self.level.is_clear_cached(&self.movers, gaze.eye, place, wall))
        };

        eyes.spots.clear();
        for (index, (spot, wall)) in spots.iter().zip(spot_walls).enumerate() {
            if noticed(spot.loot.location, BESIDE_ITEM_SPOT, wall) {
                eyes.spots.push(index);
            }
        }
        eyes.loose.clear();
        for (number, loot) in self.pickups.loose() {
            if noticed(loot.location, 0.0, &mut Occluder::default()) {
                eyes.loose.push(number);
            }
        }
        eyes.movers.clear();
        for (index, (mover, wall)) in movers.iter().zip(mover_walls).enumerate() {
            if noticed(
                crate::handshake::marker(mover, self.movers.offset(index)),
                BESIDE_MOVER,
                wall,
            ) {
                eyes.movers.push(index);
            }
        }
    }
}
