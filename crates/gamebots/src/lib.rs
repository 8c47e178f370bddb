//! GameBots2004, the one language between bots and worlds.
//!
//! A world sends [`Message`]s and takes [`Command`]s. In one process they pass as values; over
//! TCP each is a line of text. Both are a [`Line`], which parses, writes and lists its
//! attributes by name. Attributes and types that this crate does not know are kept.
//!
//! ```
//! use gamebots::{Command, Line, Message, Vec3, commands};
//!
//! let Message::Update(update) = Message::parse("UPD {Loc 0.00,800.00,44.00}")? else { panic!() };
//! let first_location = update.location + Vec3::X * 100.0;
//! let order = Command::from(commands::Move { first_location, ..Default::default() });
//! assert_eq!(order.to_string(), "MOVE {FirstLocation 100.00,800.00,44.00}");
//! # Ok::<(), gamebots::ParseError>(())
//! ```
//!
//! The protocol here is a small superset of GameBots. [`Dialect::Classic`] leaves the additions
//! out.

#[macro_use]
mod define;

pub mod commands;
mod field;
mod handshake;
mod id;
pub mod messages;
mod reach;
mod record;
mod rotation;
mod text;
pub mod ut;

pub use commands::Command;
pub use field::{Field, Kind, Value};
pub use glam::Vec3;
pub use handshake::{Handshake, HandshakeReader, NavNode};
pub use id::{Id, Text};
pub use messages::{ItemKind, Message, NavLink, NavPoint};
pub use reach::Reach;
pub use record::{Attribute, Extra, Record, Schema, Unknown};
pub use rotation::Rotation;
pub use text::{Dialect, Line, ParseError};
