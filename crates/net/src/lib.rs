//! GameBots2004 over TCP, in both directions.
//!
//! A [`Server`] follows a match as its spectator, and answers the mailboxes of outside clients.
//! A [`Client`] plays a server's matches, each as a world whose ticks come from sockets.

mod client;
mod lines;
mod server;

pub use client::{Client, ClientOptions};
pub use server::{NextMatch, Server, ServerOptions};

/// Takes a line for the user about a connection.
pub type Log = Box<dyn Fn(&str)>;

/// The control port is this far above the bot port.
const CONTROL_PORT_OFFSET: u16 = 1;
