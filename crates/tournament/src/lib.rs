//! Tournaments: who plays whom, where results are kept, and what they show.
//!
//! A [`Tournament`] is a fixed sequence of [`Fixture`]s, in pairs that share a seed and swap seats.
//! A fixture's id is a digest of all that decides its result, so a [`Store`] can hold any number of
//! runs, and playing a tournament only means filling in the ids that are missing. [`play`] does
//! that on threads and [`slurm`] on a cluster, with a function that plays one match. A [`Report`]
//! reads the results back in the schedule's order, so it never depends on who played what when.

mod error;
mod identity;
pub mod limits;
mod plan;
mod played;
mod report;
mod run;
mod schedule;
pub mod slurm;
mod stats;
mod store;
mod tally;

pub use error::Error;
pub use identity::{Entrant, Parameters, Setting, Snapshot};
pub use plan::{Entry, Plan};
pub use played::{Played, SideResult};
pub use report::{Report, Standing, write_matches_csv};
pub use run::{PlayMatch, play};
pub use schedule::{Fixture, Format, Tournament};
pub use stats::{Interval, Pairs, Sprt, Verdict, ratings};
pub use store::{Store, StoredMatch};
pub use toml::Spanned;
