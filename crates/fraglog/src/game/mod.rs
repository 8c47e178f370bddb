//! From what a user names to a match that is ready to play, and back to a scoreboard.

mod audience;
mod entry;
mod lineup;
mod options;
mod output;
pub mod planning;
mod progress;
mod quake;
mod scoreboard;
mod venue;

pub use audience::{Audience, AudienceOptions, open_browser, serve_until_stopped};
pub use entry::{Entry, Tuning};
pub use lineup::{Lineup, unused_name};
pub use options::{MatchOptions, WorldChoice, minutes, ticks_of};
pub use output::output_file;
pub use planning::PlanningOptions;
pub use progress::Progress;
pub use scoreboard::report;
pub use venue::Venue;
