//! Maps and movement: the ground on which the arena's game is played.
//!
//! A [`Level`] is a Quake-format `.map` file made ready to play, with a navigation graph that is
//! derived by trying moves. A [`Body`] moves through it with UT2004's constants, one tick at a time,
//! and [`Movers`] holds the state of its lifts and doors. All is in Unreal's units and axes, and
//! gives the same bits on every machine.
//!
//! ```
//! use glam::Vec2;
//! use level::{Body, Level, Movers};
//!
//! let level = Level::shipped("DM-Foundry").unwrap();
//! let mut movers = Movers::new(&level);
//! let mut body = Body::standing_at(level.starts()[0].location);
//! body.jump(false, None, None);
//! for _ in 0..20 {
//!     movers.advance(&level);
//!     body.step(&level, &mut movers, Vec2::X, &[]);
//! }
//! assert!(body.on_ground());
//! ```

mod bounds;
mod cells;
mod collision;
mod features;
mod geometry;
mod graph;
mod level;
pub mod limits;
mod map;
mod movement;
mod movers;
mod shipped;

pub use bounds::Bounds;
pub use collision::{Hit, Occluder};
pub use features::{FlagBase, ItemSpot, Start};
pub use level::Level;
pub use movement::{Body, Cylinder, Landing, Ledge, Step};
pub use movers::{Mover, MoverKind, Movers};
pub use shipped::{SHIPPED, ShippedMap};
