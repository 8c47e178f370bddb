//! What worlds, bots and spectators promise each other, and the match that joins them.
//!
//! A [`World`] and the [`Side`]s that play in it take turns. They meet only in each seat's
//! [`Mailbox`], so any bot plays in any world. A [`Match`] runs those turns in lockstep, and
//! shows each tick to its [`Spectator`]s.

mod geometry;
mod lockstep;
mod outcome;
mod recital;
mod rules;
mod scene;
mod seat;
mod side;
mod stuck;
mod world;

pub use geometry::{Geometry, Mesh, Surface, Triangle};
pub use lockstep::{Match, SeatedSide, Spectator};
pub use outcome::{Outcome, PlayerResult, Standing, StateHasher};
pub use recital::recite;
pub use rules::{Mode, Rules, TICK_SECONDS, TICKS_PER_SECOND, Team, seconds};
pub use scene::{
    Event, FlagEvent, FlagView, ItemView, LooseItem, PlayerView, ProjectileView, Scene,
};
pub use seat::{Driver, MAX_COMMANDS, MAX_SEATS, Mailbox, Seat, SeatId};
pub use side::{Conduct, Side, side_seed};
pub use stuck::StuckMeter;
pub use world::{Error, World};
