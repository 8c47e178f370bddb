//! Heat maps: how often something happened in each small cube of the map.

use std::collections::BTreeMap;

use replay::{Error, Event, Point, Replay, Seat};

const CUBE: i32 = 32;

/// A cube's centre and its count.
type Cell = [i32; 4];

#[derive(Default)]
struct Counts(BTreeMap<Point, i32>);

impl Counts {
    fn add(&mut self, at: Point) {
        *self.0.entry(at.map(|part| part.div_euclid(CUBE) * CUBE + CUBE / 2)).or_default() += 1;
    }

    fn cells(self) -> Vec<Cell> {
        self.0.into_iter().map(|([x, y, z], count)| [x, y, z, count]).collect()
    }
}

/// Where one player, or everyone, spent the time alive.
pub fn positions(replay: &Replay, player: Option<Seat>) -> Result<Vec<Cell>, Error> {
    let mut counts = Counts::default();
    replay.for_each_frame(0..replay.ticks(), |frame| {
        for (seat, body) in frame.bodies.iter().enumerate() {
            if body.alive && player.is_none_or(|player| usize::from(player) == seat) {
                counts.add(body.at);
            }
        }
    })?;
    Ok(counts.cells())
}

/// Where one player, or everyone, died.
pub fn deaths(replay: &Replay, player: Option<Seat>) -> Result<Vec<Cell>, Error> {
    let mut counts = Counts::default();
    for event in replay.events(0) {
        if let (_, Event::Kill { seat, at, .. }) = event?
            && player.is_none_or(|player| player == seat)
        {
            counts.add(at);
        }
    }
    Ok(counts.cells())
}
