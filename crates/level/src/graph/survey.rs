//! Finds all the floor that a player can get to, as a grid of squares.

use std::collections::VecDeque;

use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::trial::{Attempt, Technique, Trials};
use crate::limits::MAX_FLOOR_SQUARES;

/// The side of a square.
const SIDE: f32 = 32.0;
/// Floors in one column are farther apart than this, since a player fits between them.
const SAME_FLOOR: f32 = 64.0;
/// Where in a square to try standing; off centre for openings that are not on the grid.
const STANCES: [Vec2; 5] = [
    Vec2::ZERO,
    Vec2::new(14.0, 0.0),
    Vec2::new(-14.0, 0.0),
    Vec2::new(0.0, 14.0),
    Vec2::new(0.0, -14.0),
];
/// Round the compass, so that the opposite is four on.
const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
/// The leaps that are tried at each edge, and how far they are aimed.
const LEAPS: [(Technique, f32); 8] = [
    (Technique::Drop, 160.0),
    (Technique::Drop, 320.0),
    (Technique::Jump, 160.0),
    (Technique::Jump, 288.0),
    (Technique::DoubleJump, 160.0),
    (Technique::DoubleJump, 288.0),
    (Technique::DoubleJump, 384.0),
    (Technique::DoubleJump, 480.0),
];

pub(super) struct Square {
    pub location: Vec3,
    /// The square that a stride in each direction leads to.
    neighbours: [Option<u32>; 8],
    /// Squares to the nearest wall, ledge or hazard.
    pub clearance: u32,
}

impl Square {
    pub(super) fn neighbours(&self) -> impl Iterator<Item = usize> {
        self.neighbours.iter().flatten().map(|&index| index as usize)
    }
}

/// A leap between squares that worked once.
pub(super) struct Leap {
    pub take_off: usize,
    pub landing: usize,
    pub technique: Technique,
    pub seconds: f32,
}

#[derive(Default)]
pub(super) struct Survey {
    pub squares: Vec<Square>,
    pub leaps: Vec<Leap>,
    columns: FxHashMap<IVec2, SmallVec<u32, 4>>,
}

fn column_of(location: Vec3) -> IVec2 {
    (location.truncate() / SIDE + 0.5).floor().as_ivec2()
}

impl Survey {
    /// Gives `None` if there are more than [`MAX_FLOOR_SQUARES`].
    pub(super) fn new(trials: &mut Trials<'_>, seeds: impl Iterator<Item = Vec3>) -> Option<Self> {
        let mut survey = Self::default();
        let (mut walked, mut leapt) = (0, 0);
        let mut seeds = seeds.fuse();
        while survey.squares.len() <= MAX_FLOOR_SQUARES {
            if walked < survey.squares.len() {
                survey.walk_from(trials, walked);
                walked += 1;
            } else if let Some(seed) = seeds.next() {
                survey.settle(trials, seed);
            } else if leapt < walked {
                survey.leap_from(trials, leapt);
                leapt += 1;
            } else {
                survey.measure_clearance();
                return Some(survey);
            }
        }
        None
    }

    /// The square that `location` is in.
    pub(super) fn square_at(&self, location: Vec3) -> Option<usize> {
        self.find(column_of(location), location.z)
    }

    fn find(&self, column: IVec2, height: f32) -> Option<usize> {
        let mut squares = self.columns.get(&column)?.iter().map(|&index| index as usize);
        squares.find(|&index| (self.squares[index].location.z - height).abs() < SAME_FLOOR)
    }

    fn add(&mut self, location: Vec3) -> usize {
        self.columns.entry(column_of(location)).or_default().push(self.squares.len() as u32);
        self.squares.push(Square { location, neighbours: [None; 8], clearance: 0 });
        self.squares.len() - 1
    }

    /// The square of a place where a body stands, which is added if it is new and safe.
    fn settle(&mut self, trials: &Trials<'_>, location: Vec3) -> Option<usize> {
        self.square_at(location).or_else(|| {
            let stances = [column_of(location).as_vec2() * SIDE, location.truncate()];
            Some(self.add(stances.into_iter().find_map(|goal| trials.stride(location, goal))?))
        })
    }

    fn walk_from(&mut self, trials: &Trials<'_>, index: usize) {
        let start = self.squares[index].location;
        for (slot, direction) in DIRECTIONS.into_iter().enumerate() {
            let column = column_of(start) + direction;
            let neighbour = match self.find(column, start.z) {
                Some(known) => {
                    let goal = self.squares[known].location;
                    trials
                        .stride(start, goal.truncate())
                        .filter(|end| (end.z - goal.z).abs() < 1.0)
                        .map(|_| known)
                }
                None => STANCES
                    .into_iter()
                    .find_map(|stance| trials.stride(start, column.as_vec2() * SIDE + stance))
                    .filter(|&end| !trials.is_near_trigger(end))
                    .map(|end| self.square_at(end).unwrap_or_else(|| self.add(end))),
            };
            self.squares[index].neighbours[slot] = neighbour.map(|index| index as u32);
        }
    }

    fn leap_from(&mut self, trials: &mut Trials<'_>, edge: usize) {
        let neighbours = self.squares[edge].neighbours;
        let is_open = |slot: usize| neighbours[slot % 8].is_some();
        // A slanting leap is worth a try only off a corner.
        for slot in (0..8).filter(|&slot| {
            !is_open(slot) && (slot % 2 == 0 || !(is_open(slot + 1) || is_open(slot + 7)))
        }) {
            let back = |index: usize| {
                self.squares[index].neighbours[(slot + 4) % 8].map_or(index, |back| back as usize)
            };
            let take_off = back(back(edge));
            let (start, direction) =
                (self.squares[take_off].location, DIRECTIONS[slot].as_vec2().normalize());
            if is_walled(trials, self.squares[edge].location, direction) {
                continue;
            }
            for (technique, distance) in LEAPS {
                let aim = start + (direction * distance).extend(0.0);
                if let Some(arrival) = trials.run(Attempt::new(start, aim, technique))
                    && !arrival.carried_off
                    && !trials.is_near_trigger(arrival.location)
                    && let Some(landing) =
                        self.settle(trials, arrival.location).filter(|&landing| landing != edge)
                {
                    self.leaps.push(Leap {
                        take_off,
                        landing,
                        technique,
                        seconds: arrival.seconds,
                    });
                }
            }
        }
    }

    fn measure_clearance(&mut self) {
        let is_edge = |square: &Square| square.neighbours.contains(&None);
        let mut seen: Vec<_> = self.squares.iter().map(is_edge).collect();
        let mut queue: VecDeque<_> = (0..seen.len()).filter(|&index| seen[index]).collect();
        while let Some(index) = queue.pop_front() {
            for next in
                self.squares[index].neighbours.into_iter().flatten().map(|next| next as usize)
            {
                if !std::mem::replace(&mut seen[next], true) {
                    self.squares[next].clearance = self.squares[index].clearance + 1;
                    queue.push_back(next);
                }
            }
        }
    }
}

/// Whether a wall just ahead rises higher than any jump.
fn is_walled(trials: &Trials<'_>, location: Vec3, direction: Vec2) -> bool {
    let ahead = location + (direction * SIDE).extend(0.0);
    [0.0, 30.0, 60.0, 90.0, 120.0, 150.0]
        .into_iter()
        .all(|up| !trials.terrain.fits(&trials.movers, ahead + Vec3::Z * up))
}
