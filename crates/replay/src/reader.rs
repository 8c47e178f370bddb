//! Opens a replay. All checksums are tested at once; contents are unpacked only when asked for.

use std::{fs::File, io::Read, ops::Range, path::Path};

use serde::de::DeserializeOwned;

use crate::{
    Error, Event, Frame, History, Player, Seat, Setup, Source,
    block::{self, Block, Kind},
};

/// The size of the largest replay that can be opened.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

/// A recorded match, or as much of one as has been played.
pub struct Replay {
    bytes: Vec<u8>,
    /// How many of the bytes are final. The rest are a [preview](crate::Writer::preview).
    final_bytes: usize,
    blocks: Vec<Block>,
    pub(crate) chunks: Vec<Chunk>,
    setup: Setup,
    players: Vec<Player>,
}

pub(crate) struct Chunk {
    pub ticks: Range<u32>,
    blocks: Range<usize>,
}

impl Replay {
    /// Reads a file. One that was cut short opens up to the cut.
    pub fn open(path: &Path) -> Result<Replay, Error> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        file.by_ref().take(block::PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
        block::check_preamble(&bytes)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES {
            return Err(Error::FileTooLarge);
        }
        bytes.reserve_exact(length as usize);
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        let replay = Replay::from_bytes(bytes)?;
        if replay.ticks() == 0 { Err(Error::Empty) } else { Ok(replay) }
    }

    /// Reads the bytes of a replay, which need have no ticks yet.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Replay, Error> {
        block::check_preamble(&bytes)?;
        let first = Block::at(&bytes, block::PREAMBLE_BYTES)?.ok_or(Error::Empty)?;
        let setup: Setup = first.value(&bytes)?;
        let points = setup.graph.points.len();
        if setup.tick_millis == 0 {
            return Err(first.damaged("its ticks take no time"));
        }
        if setup.graph.links.iter().any(|link| link.from.max(link.to) as usize >= points) {
            return Err(first.damaged("a link leads to no navigation point"));
        }
        let mut replay = Replay {
            final_bytes: bytes.len(),
            bytes,
            blocks: vec![first],
            chunks: Vec::new(),
            setup,
            players: Vec::new(),
        };
        replay.index()?;
        Ok(replay)
    }

    /// Follows a running match: appends its writer's final bytes, and replaces the preview.
    pub fn extend(&mut self, final_bytes: &[u8], preview: &[u8]) -> Result<(), Error> {
        self.bytes.truncate(self.final_bytes);
        self.blocks.truncate(self.blocks.partition_point(|block| block.end <= self.final_bytes));
        self.chunks.pop_if(|chunk| chunk.blocks.end > self.blocks.len());
        self.bytes.extend_from_slice(final_bytes);
        self.final_bytes = self.bytes.len();
        self.bytes.extend_from_slice(preview);
        self.index()
    }

    fn index(&mut self) -> Result<(), Error> {
        let mut offset = self.blocks.last().map_or(0, |block| block.end);
        let mut players = None;
        while let Some(block) = Block::at(&self.bytes, offset)? {
            self.blocks.push(block);
            offset = block.end;
            match block.label.kind {
                Kind::Players => players = Some(block),
                Kind::Frames => {
                    let end = self.ticks().checked_add(block.label.ticks.into());
                    let ticks = self.ticks()..end.ok_or(block.damaged("it has too many ticks"))?;
                    let first_block = self.chunks.last().map_or(0, |chunk| chunk.blocks.end);
                    self.chunks.push(Chunk { ticks, blocks: first_block..self.blocks.len() });
                }
                _ => {}
            }
        }
        if let Some(block) = players {
            self.players = block.value(&self.bytes)?;
        }
        Ok(())
    }

    /// The match and its map.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The last player in each seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How many ticks it holds, counted from tick 0.
    pub fn ticks(&self) -> u32 {
        self.chunks.last().map_or(0, |chunk| chunk.ticks.end)
    }

    /// Whether it holds the match to its end.
    pub fn is_complete(&self) -> bool {
        self.blocks.last().is_some_and(|block| block.label.kind == Kind::End)
    }

    /// The world at each of these ticks that the replay holds.
    pub fn frames(&self, ticks: Range<u32>) -> Result<Vec<Frame>, Error> {
        let mut wanted = Vec::new();
        self.for_each_frame(ticks, |frame| wanted.push(frame))?;
        Ok(wanted)
    }

    /// Visits the frames of these ticks, with only a few in memory at a time.
    pub fn for_each_frame(
        &self,
        ticks: Range<u32>,
        mut visit: impl FnMut(Frame),
    ) -> Result<(), Error> {
        let chunks = self.chunks[self.chunk_of(ticks.start)..].iter();
        for chunk in chunks.take_while(|chunk| chunk.ticks.start < ticks.end) {
            let block = self.blocks[chunk.blocks.end - 1];
            let mut frames: Vec<Frame> = block.values(&self.bytes)?;
            if frames.len() != chunk.ticks.len() {
                return Err(block.damaged("it does not have a frame for each tick"));
            }
            for index in 1..frames.len() {
                let (earlier, later) = frames.split_at_mut(index);
                later[0].combine(&earlier[index - 1], i32::wrapping_add);
            }
            let numbered = chunk.ticks.clone().zip(frames);
            numbered.filter(|(tick, _)| ticks.contains(tick)).for_each(|(_, frame)| visit(frame));
        }
        Ok(())
    }

    /// The events from tick `from` on, each with its tick.
    pub fn events(&self, from: u32) -> impl Iterator<Item = Result<(u32, Event), Error>> {
        let all = (self.chunk_of(from)..self.chunks.len()).flat_map(|chunk| {
            match self.values::<(u32, Event)>(chunk, Kind::Events, 0) {
                Ok(events) => events.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        });
        all.filter(move |event| !event.as_ref().is_ok_and(|(tick, _)| *tick < from))
    }

    /// Every file that was recorded for a seat, in the order of their numbers.
    pub fn sources(&self, seat: Seat) -> impl Iterator<Item = Result<Source, Error>> {
        self.source_blocks(seat).map(|block| block.value(&self.bytes))
    }

    /// The file of a seat that has this number.
    pub fn source(&self, seat: Seat, file: u32) -> Result<Option<Source>, Error> {
        self.source_blocks(seat)
            .nth(file as usize)
            .map(|block| block.value(&self.bytes))
            .transpose()
    }

    /// What the mind in a seat thought. It is empty if the replay does not hold that mind.
    pub fn history(&self, seat: Seat) -> History<'_> {
        History::new(self, seat)
    }

    fn source_blocks(&self, seat: Seat) -> impl Iterator<Item = &Block> {
        let all = self.blocks.iter();
        all.filter(move |block| block.label.kind == Kind::Source && block.label.seat == seat)
    }

    /// The index of the chunk with this tick, or past the end, the number of chunks.
    pub(crate) fn chunk_of(&self, tick: u32) -> usize {
        self.chunks.partition_point(|chunk| chunk.ticks.end <= tick)
    }

    /// The values in a chunk's block of this kind and seat; none if it has no such block.
    pub(crate) fn values<T: DeserializeOwned>(
        &self,
        chunk: usize,
        kind: Kind,
        seat: Seat,
    ) -> Result<Vec<T>, Error> {
        let mut blocks = self.blocks[self.chunks[chunk].blocks.clone()].iter();
        let block = blocks.find(|block| block.label.kind == kind && block.label.seat == seat);
        block.map_or(Ok(Vec::new()), |block| block.values(&self.bytes))
    }
}
