//! Stands in for `process.rs` on systems where the engine cannot run, so that the rest compiles.

use std::{io, path::Path};

use crate::{Options, QuakeError, codec::Wire};

pub const MODULE: &[u8] = &[];

pub enum Engine {}

impl Engine {
    pub fn start(_: &Options, _: &str, _: Option<&Path>) -> io::Result<Engine> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn id(&self) -> u32 {
        match *self {}
    }

    pub fn send(&mut self, _: &impl Wire) -> Result<(), QuakeError> {
        match *self {}
    }

    pub fn receive<T: Wire>(&mut self) -> Result<T, QuakeError> {
        match *self {}
    }

    pub fn exchange<T: Wire>(&mut self, _: &impl Wire) -> Result<T, QuakeError> {
        match *self {}
    }

    pub fn await_exit(&mut self) {}

    pub fn blame(&self, _: String) -> QuakeError {
        match *self {}
    }
}
