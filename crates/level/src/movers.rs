//! Lifts and doors.
//!
//! Both follow one cycle, as UT2004's movers do: at rest until triggered, a delay, the way out, a
//! wait, the way back. A rider triggers a lift; anyone near a door triggers it and holds it open.

use gamebots::Id;
use glam::Vec3;

use crate::collision::Solid;
use crate::movement::TICK;
use crate::{Bounds, Level};

/// Whether a mover is a lift or a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    /// Rests at the bottom, and rises when stood on.
    Lift,
    /// Rests closed, and opens when someone is near.
    Door,
}

/// A lift or door as the map defines it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mover {
    /// Its GameBots id.
    pub id: Id,
    /// Lift or door.
    pub kind: MoverKind,
    /// The middle of its top face (lift) or of its body (door), at rest.
    pub base: Vec3,
    /// The box around it, at rest.
    pub bounds: Bounds,
    /// From rest to the far end.
    pub travel: Vec3,
    /// Ticks between the trigger and the start.
    pub delay_ticks: u32,
    /// Ticks from one end to the other; positive.
    pub move_ticks: u32,
    /// Ticks spent at the far end.
    pub open_ticks: u32,
    /// The navigation point on the lift or in the doorway; `Id::NONE` if no player gets there.
    pub nav_point: Id,
    /// That point's location while the mover is at rest.
    pub marker: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Resting,
    Starting { ticks_left: u32 },
    Opening,
    Open { ticks_left: u32 },
    Closing,
}

#[derive(Clone, Copy, Debug)]
struct State {
    phase: Phase,
    /// Ticks of travel away from rest.
    progress: u32,
    triggered: bool,
    obstructed: bool,
    offset: Vec3,
    velocity: Vec3,
}

/// Where a level's lifts and doors are during one match. Indices follow [`Level::movers`].
#[derive(Clone, Debug)]
pub struct Movers(Vec<State>);

impl Movers {
    /// All at rest.
    pub fn new(level: &Level) -> Self {
        Self::at_rest(level.movers())
    }

    pub(crate) fn at_rest(movers: &[Mover]) -> Self {
        let resting = State {
            phase: Phase::Resting,
            progress: 0,
            triggered: false,
            obstructed: false,
            offset: Vec3::ZERO,
            velocity: Vec3::ZERO,
        };
        Self(vec![resting; movers.len()])
    }

    /// As someone who comes running finds them: doors open and lifts down.
    pub(crate) fn ready(movers: &[Mover]) -> Self {
        let mut ready = Self::at_rest(movers);
        for (index, door) in
            movers.iter().enumerate().filter(|(_, mover)| mover.kind == MoverKind::Door)
        {
            ready.open(index, door);
        }
        ready
    }

    /// Puts a mover at its far end.
    pub(crate) fn open(&mut self, index: usize, mover: &Mover) {
        let state = &mut self.0[index];
        state.phase = Phase::Open { ticks_left: mover.open_ticks };
        (state.progress, state.offset) = (mover.move_ticks, mover.travel);
    }

    /// Moves them all by one tick. Call it before the bodies take their steps.
    pub fn advance(&mut self, level: &Level) {
        for (state, mover) in self.0.iter_mut().zip(level.movers()) {
            if state.phase != Phase::Resting || state.triggered || state.velocity != Vec3::ZERO {
                state.advance(mover);
            }
        }
    }

    /// How far a mover is from its place of rest.
    pub fn offset(&self, index: usize) -> Vec3 {
        self.0[index].offset
    }

    /// A mover's velocity over the last tick, in units per second.
    pub fn velocity(&self, index: usize) -> Vec3 {
        self.0[index].velocity
    }

    /// Whether a mover moved in the last tick.
    pub fn is_moving(&self, index: usize) -> bool {
        self.0[index].velocity != Vec3::ZERO
    }

    #[inline]
    pub(crate) fn offset_of(&self, solid: &Solid) -> Vec3 {
        solid.contents.mover().map_or(Vec3::ZERO, |index| self.offset(index))
    }

    pub(crate) fn trigger(&mut self, index: usize) {
        self.0[index].triggered = true;
    }

    /// Turns a lift back, since it would crush someone.
    pub(crate) fn obstruct(&mut self, index: usize) {
        self.0[index].obstructed = true;
    }
}

impl State {
    fn advance(&mut self, mover: &Mover) {
        let held_open = self.triggered && mover.kind == MoverKind::Door;
        self.phase = match self.phase {
            Phase::Resting if self.triggered && mover.delay_ticks == 0 => Phase::Opening,
            Phase::Resting if self.triggered => Phase::Starting { ticks_left: mover.delay_ticks },
            Phase::Starting { ticks_left: 0 | 1 } => Phase::Opening,
            Phase::Starting { ticks_left } => Phase::Starting { ticks_left: ticks_left - 1 },
            Phase::Opening if self.obstructed => Phase::Closing,
            Phase::Closing if self.obstructed || held_open => Phase::Opening,
            Phase::Open { .. } if held_open => Phase::Open { ticks_left: mover.open_ticks },
            Phase::Open { ticks_left: 0 | 1 } => Phase::Closing,
            Phase::Open { ticks_left } => Phase::Open { ticks_left: ticks_left - 1 },
            unchanged => unchanged,
        };
        (self.triggered, self.obstructed) = (false, false);
        if self.phase == Phase::Opening {
            self.progress = (self.progress + 1).min(mover.move_ticks);
            if self.progress == mover.move_ticks {
                self.phase = Phase::Open { ticks_left: mover.open_ticks };
            }
        } else if self.phase == Phase::Closing {
            self.progress = self.progress.saturating_sub(1);
            if self.progress == 0 {
                self.phase = Phase::Resting;
            }
        }
        let offset = mover.travel * (self.progress as f32 / mover.move_ticks as f32);
        self.velocity = (offset - self.offset) / TICK;
        self.offset = offset;
    }
}
