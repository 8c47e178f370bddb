//! Turns ticks into the bytes of a replay. It does no I/O.

use std::{collections::BTreeMap, mem};

use flate2::Compression;
use serde::Serialize;

use crate::{
    Change, Error, Event, Frame, MAX_BLOCK_BYTES, MindState, NoteId, Player, Seat, Setup, Source,
    block::{self, Drafts, Kind, Label},
};

/// The most ticks in a chunk, and so the most that a crash can lose.
const CHUNK_TICKS: u16 = 100;
/// A chunk ends early once one mind has this much in it.
const CHUNK_BYTES: usize = 1 << 20;
/// What opening a block costs a reader, as if in bytes of changes.
const BLOCK_COST: usize = 4096;
/// A small mind's keyframe counts as this large, since any block has its cost to the writer.
const LEAST_KEYFRAME_COST: usize = 64 << 10;

/// All that one tick adds to a replay.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    /// The world.
    pub frame: Frame,
    /// What happened.
    pub events: Vec<Event>,
    /// How each mind changed. A seat appears at most once.
    pub minds: Vec<(Seat, Vec<Change>)>,
}

/// Turns ticks into the bytes of a replay.
pub struct Writer {
    drafts: Drafts,
    ticks: u32,
    chunk_ticks: u16,
    frames: Vec<u8>,
    previous: Frame,
    events: Vec<u8>,
    minds: BTreeMap<Seat, Track>,
}

#[derive(Default)]
struct Track {
    state: MindState,
    changes: Vec<u8>,
    /// The ticks of this chunk that `changes` covers.
    ticks: u16,
    files: u32,
    keyframe_cost: usize,
    cost_since_keyframe: usize,
}

impl Writer {
    /// Begins a replay.
    pub fn new(setup: &Setup) -> Result<Writer, Error> {
        let mut writer = Writer {
            drafts: Drafts::default(),
            ticks: 0,
            chunk_ticks: 0,
            frames: Vec::new(),
            previous: Frame::default(),
            events: Vec::new(),
            minds: BTreeMap::new(),
        };
        writer.write(Kind::Setup.into(), setup)?;
        Ok(writer)
    }

    /// The ticks so far, which is the number of the next.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Says who is in each seat.
    pub fn set_players(&mut self, players: &[Player]) -> Result<(), Error> {
        self.write(Kind::Players.into(), &players)
    }

    /// Stores one of a seat's files, and returns the number by which spans name it.
    pub fn add_source(&mut self, seat: Seat, source: &Source) -> Result<u32, Error> {
        self.write(Label { kind: Kind::Source, seat, ticks: 0 }, source)?;
        let track = self.minds.entry(seat).or_default();
        track.files += 1;
        Ok(track.files - 1)
    }

    /// Adds the next tick.
    pub fn push(&mut self, Tick { frame, events, minds }: Tick) -> Result<(), Error> {
        let mut difference = frame.clone();
        difference.combine(&self.previous, i32::wrapping_sub);
        block::encode(&difference, &mut self.frames);
        self.previous = frame;
        for event in events {
            block::encode(&(self.ticks, event), &mut self.events);
        }
        let mut is_full = false;
        for (seat, changes) in minds {
            let track = self.minds.entry(seat).or_default();
            // A tick without changes is an empty list, which is one zero byte.
            let silent_ticks = usize::from(self.chunk_ticks - track.ticks);
            track.changes.resize(track.changes.len() + silent_ticks, 0);
            track.ticks = self.chunk_ticks + 1;
            block::encode(&changes, &mut track.changes);
            for (index, change) in (0..).zip(changes) {
                track.state.apply(NoteId { tick: self.ticks, index }, change);
            }
            is_full |= track.changes.len() > CHUNK_BYTES;
        }
        self.ticks += 1;
        self.chunk_ticks += 1;
        if is_full || self.chunk_ticks == CHUNK_TICKS {
            self.end_chunk()?;
            self.write_keyframes()?;
        }
        Ok(())
    }

    /// Ends the replay.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.end_chunk()?;
        self.write(Kind::End.into(), &())
    }

    /// The blocks that have become final since the last call.
    pub fn take_drafts(&mut self) -> Drafts {
        mem::take(&mut self.drafts)
    }

    /// The same, as the next bytes of the file.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.take_drafts().pack()
    }

    /// The ticks that are not yet final, as the bytes that would follow if the chunk ended now.
    pub fn preview(&self) -> Result<Vec<u8>, Error> {
        let mut drafts = Drafts::default();
        self.draft_chunk(&mut drafts)?;
        Ok(drafts.pack_with(Compression::none()))
    }

    fn write(&mut self, label: Label, value: &impl Serialize) -> Result<(), Error> {
        let mut contents = Vec::new();
        block::encode(value, &mut contents);
        self.drafts.push(label, contents)
    }

    fn draft_chunk(&self, drafts: &mut Drafts) -> Result<(), Error> {
        let minds = self.minds.iter().map(|(&seat, track)| (Kind::Changes, seat, &track.changes));
        let world = [(Kind::Events, 0, &self.events), (Kind::Frames, 0, &self.frames)];
        for (kind, seat, contents) in minds.chain(world).filter(|block| !block.2.is_empty()) {
            let label = Label { kind, seat, ticks: self.chunk_ticks };
            drafts.push(label, contents.clone())?;
        }
        Ok(())
    }

    /// Makes all ticks so far final.
    pub(crate) fn end_chunk(&mut self) -> Result<(), Error> {
        let mut drafts = self.take_drafts();
        self.draft_chunk(&mut drafts)?;
        self.drafts = drafts;
        for track in self.minds.values_mut() {
            track.cost_since_keyframe += track.changes.len() + BLOCK_COST;
            track.changes.clear();
            track.ticks = 0;
        }
        self.frames.clear();
        self.events.clear();
        self.previous = Frame::default();
        self.chunk_ticks = 0;
        Ok(())
    }

    /// A mind gets a keyframe once its changes outweigh the last one. So a large and steady belief
    /// base is not stored over and over, and a reader's work stays in proportion to the mind.
    fn write_keyframes(&mut self) -> Result<(), Error> {
        for (&seat, track) in &mut self.minds {
            if track.cost_since_keyframe < track.keyframe_cost {
                continue;
            }
            let mut contents = Vec::new();
            block::encode(&track.state, &mut contents);
            track.keyframe_cost = contents.len().max(LEAST_KEYFRAME_COST);
            track.cost_since_keyframe = 0;
            if contents.len() <= MAX_BLOCK_BYTES {
                let label = Label { kind: Kind::Keyframe, seat, ticks: 0 };
                self.drafts.push(label, contents)?;
            }
        }
        Ok(())
    }
}
