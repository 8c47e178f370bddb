//! Tests of the format, and of what is recorded.

mod format;
mod recording;
mod sample;
