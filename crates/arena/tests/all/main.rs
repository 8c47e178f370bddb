//! The arena as its clients see it: commands in, messages out.

#[macro_use]
mod scenario;

mod aim;
mod chaos;
mod control;
mod items;
mod senses;
mod session;
mod teams;
mod weapons;
