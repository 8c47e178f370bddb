use std::{any::Any, sync::Arc};

use gamebots::{Handshake, Text};

use crate::{Mailbox, SeatId, StateHasher};

/// One bot, or one team of bots that talk to each other. Sides share nothing but the map.
///
/// A spectator that knows the concrete type reaches it through [`Any`].
pub trait Side: Any {
    /// The name of each bot, and so the number of seats.
    fn names(&self) -> Vec<Text>;

    /// A match is on, and bots may send `INIT`. On a server it comes again after each map change
    /// and each lost connection.
    fn begin_match(&mut self, handshake: &Arc<Handshake>, seed: u64);

    /// Reads each bot's messages and appends its commands.
    ///
    /// `time` is in seconds and never runs backward. This is called once at time 0 and then
    /// after each tick; on a server also between matches, with no messages.
    fn think(&mut self, time: f64, mail: &mut [Mailbox]);

    /// The match is over, or the connection is lost.
    fn end_match(&mut self) {}

    /// Its mailbox for a server's control port, if its program uses that port.
    ///
    /// Only a client of a server asks, after each `think`: it takes the commands and replaces
    /// the messages. In one process no bot can control the match.
    fn control_mail(&mut self) -> Option<&mut Mailbox> {
        None
    }

    /// How one of its bots has behaved, counted from 0 within the side.
    fn conduct(&self, bot: usize) -> Conduct;
}

/// How a bot's program has behaved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// Failures that it did not handle.
    pub errors: u64,
    /// Why it was stopped, if it was.
    pub stopped: Option<String>,
    /// Whether the wall clock has affected it, so that the seed no longer fixes the match.
    pub unrepeatable: bool,
}

/// The seed of the side whose first bot has this seat.
pub fn side_seed(match_seed: u64, first_seat: SeatId) -> u64 {
    let mut hasher = StateHasher::default();
    hasher.add(match_seed);
    hasher.add(first_seat as u64);
    hasher.finish()
}
