//! Quake III as a [`World`](world::World): an unpatched ioquake3 server with OpenArena's game and bots.
//!
//! [`Quake`] starts the engine in a scratch folder and has it load our game module (the `module` folder), which sits
//! between the engine and the stock game. The module reports each frame, cut down to what each seat can sense, and
//! waits for orders. This crate translates both to and from GameBots.
//!
//! ```no_run
//! use quake::{Options, Quake};
//! use world::{Driver, Match, Rules, Seat};
//!
//! let rules = Rules::default();
//! let mut game = Match::new(Box::new(Quake::start(Some("aggressor"), rules, &Options::default())?), rules);
//! for name in ["dark", "sarge"] {
//!     game.add_seat(&Seat { driver: Driver::Stock { name: name.into(), skill: 5 }, ..Seat::default() })?;
//! }
//! println!("{:?}", game.play(&mut [])?.players);
//! # Ok::<(), world::Error>(())
//! ```

#[cfg(target_os = "linux")]
mod affinity;
pub mod bsp;
mod catalog;
#[path = "../module/codec.rs"]
mod codec;
mod commands;
mod data;
mod error;
mod level;
mod messages;
mod options;
#[cfg_attr(not(target_os = "linux"), path = "process_elsewhere.rs")]
mod process;
mod quake;
mod queries;
mod roster;
mod scene;
mod units;
#[path = "../module/wire.rs"]
mod wire;

pub use data::GameData;
pub use error::QuakeError;
pub use options::{MAX_PLAYERS, Options};
pub use quake::Quake;
