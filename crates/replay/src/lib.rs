//! Replays: a match and the minds of its bots, in one file that needs nothing else.
//!
//! A replay re-runs nothing. It stores the world and the minds as plain values, in types that
//! owe nothing to the interpreter or the physics, so it outlives the code that made it.
//! [`Recorder`] follows a match and feeds a [`Writer`]; [`Replay`] reads any tick.
//!
//! ```
//! use replay::{Frame, Replay, Setup, Tick, Writer};
//!
//! let mut writer = Writer::new(&Setup { tick_millis: 50, ..Setup::default() })?;
//! let frame = Frame { team_scores: vec![2, 1], ..Frame::default() };
//! writer.push(Tick { frame, ..Tick::default() })?;
//! writer.finish()?;
//!
//! let replay = Replay::from_bytes(writer.take_bytes())?;
//! assert_eq!(replay.frames(0..1)?[0].team_scores, [2, 1]);
//! # Ok::<(), replay::Error>(())
//! ```
//!
//! The types in `setup`, `frame`, `event` and `mind` *are* the format: their fields and variants
//! are stored by position. A variant may be added at the end of an enum. Any other change needs a
//! new [`VERSION`], and a reader for the old one.

mod block;
mod error;
mod event;
mod frame;
mod history;
mod mind;
mod reader;
mod record;
mod setup;
mod state;
mod writer;

pub use block::{Drafts, MAX_BLOCK_BYTES, VERSION};
pub use error::Error;
pub use event::Event;
pub use frame::{Blast, Body, Flag, Frame, LooseItem, Projectile, Shot};
pub use history::History;
pub use mind::{
    Area, Bindings, Change, Guess, Intention, KnownItem, KnownPlayer, Note, NoteId, Origin,
    PlanFrame, Planning, Rejection, Source, Span, Thought,
};
pub use reader::{MAX_FILE_BYTES, Replay};
pub use record::{Minds, Output, Recorder, ReplayFile, team_of};
pub use setup::{Graph, Item, Link, Player, Point, Setup, Surface, Triangle};
pub use state::{Belief, MindState, Picture};
pub use writer::{Tick, Writer};

/// A player's seat, counted from 0.
pub type Seat = u8;
