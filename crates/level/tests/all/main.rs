//! Maps and movement, through the public API.

mod checks;
mod machines;
mod movement;
mod reader;
mod scenario;
mod shipped;
