//! Reads one mind through time.

use std::collections::VecDeque;

use crate::{Change, Error, MindState, Note, NoteId, Replay, Seat, block::Kind};

const KEPT_CHUNKS: usize = 8;

/// What one mind thought. It keeps the last few chunks that it has unpacked.
pub struct History<'a> {
    replay: &'a Replay,
    seat: Seat,
    unpacked: VecDeque<(usize, Vec<Vec<Change>>)>,
}

impl<'a> History<'a> {
    pub(crate) fn new(replay: &'a Replay, seat: Seat) -> History<'a> {
        History { replay, seat, unpacked: VecDeque::new() }
    }

    /// How the mind changed in a tick.
    pub fn changes(&mut self, tick: u32) -> Result<&[Change], Error> {
        let number = self.replay.chunk_of(tick);
        let Some(chunk) = self.replay.chunks.get(number) else { return Ok(&[]) };
        let slot = match self.unpacked.iter().position(|(kept, _)| *kept == number) {
            Some(slot) => slot,
            None => {
                self.unpacked.truncate(KEPT_CHUNKS - 1);
                let ticks = self.replay.values(number, Kind::Changes, self.seat)?;
                self.unpacked.push_front((number, ticks));
                0
            }
        };
        let changes = self.unpacked[slot].1.get((tick - chunk.ticks.start) as usize);
        Ok(changes.map_or(&[], Vec::as_slice))
    }

    /// What the mind thought in a tick, in order.
    pub fn notes(
        &mut self,
        tick: u32,
    ) -> Result<impl DoubleEndedIterator<Item = (NoteId, &Note)>, Error> {
        Ok(self.changes(tick)?.iter().enumerate().filter_map(move |(index, change)| match change {
            Change::Note(note) => Some((NoteId { tick, index: index as u32 }, note)),
            _ => None,
        }))
    }

    /// The note at `id`, if there is one.
    pub fn note(&mut self, id: NoteId) -> Result<Option<&Note>, Error> {
        Ok(match self.changes(id.tick)?.get(id.index as usize) {
            Some(Change::Note(note)) => Some(note),
            _ => None,
        })
    }

    /// The mind at the end of a tick.
    pub fn state_after(&mut self, tick: u32) -> Result<MindState, Error> {
        self.state_at(NoteId { tick, index: u32::MAX })
    }

    /// The mind just after the note at `id`.
    pub fn state_at(&mut self, id: NoteId) -> Result<MindState, Error> {
        let (mut state, start) = self.keyframe_before(id.tick)?;
        for tick in start..self.replay.ticks().min(id.tick.saturating_add(1)) {
            for (index, change) in (0..).zip(self.changes(tick)?) {
                let here = NoteId { tick, index };
                if here <= id {
                    state.apply(here, change.clone());
                }
            }
        }
        Ok(state)
    }

    /// The last keyframe up to this tick, and the first tick that follows it.
    fn keyframe_before(&self, tick: u32) -> Result<(MindState, u32), Error> {
        let chunks = self.replay.chunks.iter().enumerate().take(self.replay.chunk_of(tick) + 1);
        for (number, chunk) in chunks.rev() {
            if let Some(state) = self.replay.values(number, Kind::Keyframe, self.seat)?.pop() {
                return Ok((state, chunk.ticks.start));
            }
        }
        Ok((MindState::default(), 0))
    }
}
