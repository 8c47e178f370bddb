//! The built-in world: UT2004's weapons, items, senses and game modes on a [`level::Level`].
//!
//! An [`Arena`] is a [`world::World`]. It takes GameBots commands and answers with GameBots
//! messages, one tick of 50 ms at a time, and knows nothing of minds.
//!
//! ```
//! use std::sync::Arc;
//!
//! use arena::Arena;
//! use gamebots::{Message, commands::Init};
//! use level::Level;
//! use world::{Mailbox, Rules, Seat, World};
//!
//! let level = Level::shipped("DM-Foundry").expect("a shipped map");
//! let mut arena = Arena::new(Arc::new(level), Rules::default())?;
//! let seat = arena.add_seat(&Seat::named("ada"))?;
//!
//! let mut mail = [Mailbox::default()];
//! mail[seat].commands.push(Init::default().into());
//! arena.tick(&mut mail)?;
//! assert!(mail[seat].messages.iter().any(|message| matches!(message, Message::Spawned(_))));
//! # Ok::<(), world::Error>(())
//! ```

mod aim;
mod arena;
mod armour;
mod batch;
mod catalogue;
mod chat;
mod combo;
mod control;
mod damage;
mod dice;
mod firing;
mod flags;
mod handshake;
mod hearing;
mod inventory;
mod motion;
mod names;
mod orders;
mod pickups;
mod player;
mod projectiles;
mod queries;
mod rays;
mod roster;
mod scene;
mod settings;
mod sight;
mod spawning;
mod view;

pub use arena::{Arena, SetupError};

/// A count of ticks, or the tick at which something is due.
type Ticks = u32;

/// The nearest whole number of ticks.
const fn ticks(seconds: f32) -> Ticks {
    (seconds * world::TICKS_PER_SECOND as f32 + 0.5) as Ticks
}
