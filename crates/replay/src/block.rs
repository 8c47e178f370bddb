//! The container: a signature, a version, and then blocks, which are only ever appended.
//!
//! A block is a header and a deflated run of postcard values. The header has a checksum of its
//! own, which tells a damaged length from a file that was cut short. Numbers are little-endian.
//!
//! | Bytes | Field |
//! |---|---|
//! | 1 | [`Kind`] |
//! | 1 | Seat |
//! | 2 | Ticks |
//! | 4 | Length of the contents |
//! | 4 | Length of the deflated contents |
//! | 4 | CRC-32 of the deflated contents |
//! | 4 | CRC-32 of the 16 bytes above |

#![allow(unexpected_cfgs, reason = "cargo fuzz sets `cfg(fuzzing)`")]

use std::io::{Read, Write};

use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Seat};

/// The version of the format that this release writes.
pub const VERSION: u32 = 1;
/// The most that one block can hold.
pub const MAX_BLOCK_BYTES: usize = 64 << 20;

/// As in PNG, the odd bytes expose a transfer that treated the file as text.
const SIGNATURE: &[u8; 12] = b"\x89fraglog\r\n\x1a\n";
pub const PREAMBLE_BYTES: usize = SIGNATURE.len() + 4;
const HEADER_BYTES: usize = 20;

/// What a block holds.
///
/// A *chunk* is a few seconds of the match: all the blocks up to and including one of `Frames`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The `Setup`. It comes first.
    Setup,
    /// Every `Player`, again whenever the list changes.
    Players,
    /// A seat's next `Source`.
    Source,
    /// A seat's `MindState` before the chunk's first tick.
    Keyframe,
    /// A seat's list of `Change`s for each tick of the chunk.
    Changes,
    /// The chunk's `Event`s, each after its tick.
    Events,
    /// A `Frame` for each tick of the chunk, as its difference from the one before.
    Frames,
    /// Nothing: the match was recorded to its end.
    End,
}

const KINDS: [Kind; 8] = {
    use Kind::*;
    [Setup, Players, Source, Keyframe, Changes, Events, Frames, End]
};

/// What a block's header says of its contents.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub kind: Kind,
    pub seat: Seat,
    pub ticks: u16,
}

impl From<Kind> for Label {
    fn from(kind: Kind) -> Label {
        Label { kind, seat: 0, ticks: 0 }
    }
}

/// A block whose checksums are right.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub label: Label,
    pub offset: usize,
    pub end: usize,
    length: usize,
}

pub fn check_preamble(file: &[u8]) -> Result<(), Error> {
    let rest = file.strip_prefix(SIGNATURE).ok_or(Error::NotAReplay)?;
    match u32::from_le_bytes(*rest.first_chunk().ok_or(Error::Empty)?) {
        VERSION => Ok(()),
        other => Err(Error::Version(other)),
    }
}

/// Appends `value` to a block's contents.
pub fn encode(value: &impl Serialize, contents: &mut Vec<u8>) {
    postcard::to_extend(value, contents)
        .expect("the format's types have known lengths, and a vector never fills up");
}

/// Blocks that are yet to be deflated. That is slow, so it may be left to another thread.
#[derive(Clone, Debug, Default)]
pub struct Drafts(Vec<(Label, Vec<u8>)>);

impl Drafts {
    pub(crate) fn push(&mut self, label: Label, contents: Vec<u8>) -> Result<(), Error> {
        if contents.len() > MAX_BLOCK_BYTES {
            return Err(Error::BlockTooLarge);
        }
        self.0.push((label, contents));
        Ok(())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The next bytes of the file.
    pub fn pack(&self) -> Vec<u8> {
        self.pack_with(Compression::new(2))
    }

    pub(crate) fn pack_with(&self, compression: Compression) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = None;
        for (label, contents) in &self.0 {
            if label.kind == Kind::Setup {
                file.extend(SIGNATURE.iter().chain(&VERSION.to_le_bytes()));
            }
            let encoder =
                encoder.get_or_insert_with(|| DeflateEncoder::new(Vec::new(), compression));
            let deflated = encoder.write_all(contents).and_then(|()| encoder.reset(Vec::new()));
            let deflated = deflated.expect("a vector never fills up");
            let start = file.len();
            file.extend([label.kind as u8, label.seat]);
            file.extend(label.ticks.to_le_bytes());
            for word in [contents.len() as u32, deflated.len() as u32, crc32fast::hash(&deflated)] {
                file.extend(word.to_le_bytes());
            }
            file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
            file.extend(deflated);
        }
        file
    }
}

impl Block {
    /// The block at `offset`, or `None` if the file ends before the block does.
    pub fn at(file: &[u8], offset: usize) -> Result<Option<Block>, Error> {
        let damaged = |cause| Err(Error::Damaged { offset, cause });
        let Some((header, rest)) = file[offset..].split_first_chunk::<HEADER_BYTES>() else {
            return Ok(None);
        };
        let [_, length, deflated_length, checksum, header_checksum] =
            std::array::from_fn(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        // A fuzzer cannot forge checksums, and would never get past them.
        let is_wrong = |bytes, sum| !cfg!(fuzzing) && crc32fast::hash(bytes) != sum;
        if is_wrong(&header[..HEADER_BYTES - 4], header_checksum) {
            return damaged("its header does not match its checksum");
        }
        let Some(&kind) = KINDS.get(usize::from(header[0])) else {
            return damaged("it is of no known kind");
        };
        if length as usize > MAX_BLOCK_BYTES {
            return damaged("it claims to be larger than any block can be");
        }
        let Some(deflated) = rest.get(..deflated_length as usize) else { return Ok(None) };
        if is_wrong(deflated, checksum) {
            return damaged("its contents do not match their checksum");
        }
        Ok(Some(Block {
            label: Label {
                kind,
                seat: header[1],
                ticks: u16::from_le_bytes([header[2], header[3]]),
            },
            offset,
            end: offset + HEADER_BYTES + deflated.len(),
            length: length as usize,
        }))
    }

    /// All the values in the block.
    pub fn values<T: DeserializeOwned>(&self, file: &[u8]) -> Result<Vec<T>, Error> {
        let mut contents = Vec::with_capacity(self.length);
        let decoder = DeflateDecoder::new(&file[self.offset + HEADER_BYTES..self.end]);
        if decoder.take(self.length as u64).read_to_end(&mut contents).ok() != Some(self.length) {
            return Err(self.damaged("its contents do not inflate"));
        }
        let mut values = Vec::new();
        let mut rest = &contents[..];
        while !rest.is_empty() {
            let value;
            (value, rest) = postcard::take_from_bytes(rest)
                .map_err(|_| self.damaged("its contents make no sense"))?;
            values.push(value);
        }
        Ok(values)
    }

    /// The one value in the block.
    pub fn value<T: DeserializeOwned>(&self, file: &[u8]) -> Result<T, Error> {
        self.values(file)?.pop().ok_or(self.damaged("it is empty"))
    }

    pub fn damaged(&self, cause: &'static str) -> Error {
        Error::Damaged { offset: self.offset, cause }
    }
}
