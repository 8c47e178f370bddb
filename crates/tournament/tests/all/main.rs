//! Tournaments, with a stand-in for the game.

mod plans;
mod runs;
mod statistics;
