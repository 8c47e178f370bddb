//! The client against a stand-in server, and the server against scripted clients.

mod client;
mod peer;
mod server;
