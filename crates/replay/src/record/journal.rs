//! Gathers one mind's changes during a tick.

use std::{
    fmt::{self, Display, Write},
    mem,
};

use diagnostic::{Location, Source};

use crate::{Change, Error, Event, Note, NoteId, Seat, Span, Thought, Tick, Writer};

/// A bot in an endless loop thinks without end, and a replay must not grow so.
pub const MAX_NOTES_IN_A_TICK: usize = 1000;
/// A longer term is cut short.
pub const MAX_TERM_BYTES: usize = 1000;

/// One mind's changes in the tick that is being played.
pub struct Journal {
    pub seat: Seat,
    pub events: Vec<Event>,
    tick: u32,
    changes: Vec<Change>,
    has_skipped: bool,
    /// All the files seen so far, by their numbers, and how many the writer has.
    files: Vec<Source>,
    files_written: usize,
}

impl Journal {
    pub fn new(seat: Seat, tick: u32) -> Journal {
        let (events, changes, files) = Default::default();
        Journal { seat, events, tick, changes, has_skipped: false, files, files_written: 0 }
    }

    /// How many changes this tick has so far.
    pub fn len(&self) -> usize {
        self.changes.len()
    }

    /// Notes a thought, unless the tick has had too many.
    pub fn note(
        &mut self,
        cause: Option<NoteId>,
        thought: impl FnOnce() -> Thought,
    ) -> Option<NoteId> {
        if self.changes.len() >= MAX_NOTES_IN_A_TICK {
            self.has_skipped = true;
            return None;
        }
        let id = NoteId { tick: self.tick, index: self.changes.len() as u32 };
        self.changes.push(Change::Note(Note { cause, thought: thought() }));
        Some(id)
    }

    pub fn extend(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.changes.extend(changes);
    }

    /// The number of a file, which is recorded if it is new.
    pub fn file(&mut self, source: &Source) -> u32 {
        let known = self.files.iter().rposition(|known| known == source);
        let number = known.unwrap_or_else(|| {
            self.files.push(source.clone());
            self.files.len() - 1
        });
        number as u32
    }

    pub fn span(&mut self, Location { source, span }: &Location) -> Span {
        Span { file: self.file(source), start: span.start, end: span.end }
    }

    /// Hands over what has been gathered, and goes on to the next tick.
    pub fn close(&mut self, writer: &mut Writer, tick: &mut Tick) -> Result<(), Error> {
        for source in &self.files[self.files_written..] {
            let source = crate::Source { path: source.name().into(), text: source.text().into() };
            writer.add_source(self.seat, &source)?;
        }
        self.files_written = self.files.len();
        if mem::take(&mut self.has_skipped) {
            self.changes.push(Change::Note(Note { cause: None, thought: Thought::Skipped }));
        }
        if !self.changes.is_empty() {
            tick.minds.push((self.seat, mem::take(&mut self.changes)));
        }
        tick.events.append(&mut self.events);
        self.tick += 1;
        Ok(())
    }
}

/// A value as text of at most [`MAX_TERM_BYTES`]. The rest of a longer one is never formatted.
pub fn clipped(value: impl Display) -> String {
    struct Clip(String);

    impl Write for Clip {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = MAX_TERM_BYTES.saturating_sub(self.0.len());
            if piece.len() <= room {
                self.0.push_str(piece);
                return Ok(());
            }
            self.0.extend(piece.char_indices().take_while(|(at, _)| *at < room).map(|pair| pair.1));
            self.0.push('…');
            Err(fmt::Error)
        }
    }

    let mut clip = Clip(String::with_capacity(72));
    // An error only says that the text was cut.
    write!(clip, "{value}").ok();
    clip.0
}
