use std::sync::Arc;

use gamebots::{Command, Handshake, Message};

use crate::{Geometry, Mailbox, Scene, Seat, SeatId, Standing};

/// Why a match cannot go on. It is ready to show to a user.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A game that advances one tick at a time.
///
/// It is built from a map and [`Rules`](crate::Rules). The same rules, seats and commands give
/// the same match.
pub trait World {
    /// Its name on the command line, such as `arena`.
    fn name(&self) -> &str;

    /// The match and its map, [rounded](Handshake::rounded), with no players listed. A bot
    /// learns of those through `JOIN`, which the world sends it for each other player after
    /// `INITED`.
    fn handshake(&self) -> Arc<Handshake>;

    /// The map's triangles, if it has any.
    fn geometry(&self) -> Option<Geometry>;

    /// Reserves the lowest free seat.
    fn add_seat(&mut self, seat: &Seat) -> Result<SeatId, Error>;

    /// Removes a seat's body and standing, and frees the seat.
    fn remove_seat(&mut self, seat: SeatId);

    /// Obeys the commands in each seat's mailbox, advances one tick, and appends the messages.
    ///
    /// The caller rounds both and empties the mailboxes. The last tick ends with `FIN`. `TICK`,
    /// `PONG` and the repeated handshake lists are not the world's to send.
    fn tick(&mut self, mail: &mut [Mailbox]) -> Result<(), Error>;

    /// Obeys a command of the control port that acts on players or asks about the level.
    fn control(&mut self, _command: &Command, _replies: &mut Vec<Message>) {}

    /// The seed for the side whose first bot has this seat, if the world and not the rules fix it.
    fn seed_for(&self, _seat: SeatId) -> Option<u64> {
        None
    }

    /// Whether a limit of the rules is reached.
    fn is_over(&self) -> bool;

    /// Replaces the contents of `scene` with all that is true now, and the events since the
    /// last call. A world need not gather events until this is first called.
    fn scene(&mut self, scene: &mut Scene);

    /// The standing of each seat, in seat order; `None` for a free one.
    fn standings(&self) -> Vec<Option<Standing>>;

    /// The scores of red and blue, in a team game.
    fn team_scores(&self) -> Option<[i32; 2]>;

    /// A digest of the match so far.
    fn state_hash(&self) -> u64;
}
