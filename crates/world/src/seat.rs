use gamebots::{Command, Message, Text};

use crate::{TICK_SECONDS, Team};

/// The most players in a match.
pub const MAX_SEATS: usize = 32;

/// The most commands that a seat can give in one tick. Later ones are ignored.
pub const MAX_COMMANDS: usize = 256;

/// A player's place in a match, counted from 0.
pub type SeatId = usize;

/// Who controls a seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Driver {
    /// Whoever answers its mailbox. The body enters the game on `INIT`, and leaves on `DISCONNECT`.
    #[default]
    Mailbox,
    /// One of the world's own bots, which enters by itself.
    Stock {
        /// Its character, such as `dark`.
        name: String,
        /// From 1 to 5.
        skill: u8,
    },
}

/// A player as the host of the match sets it up. Nothing that a bot sends overrides these.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    /// Its name, or `None` to take the one in `INIT`.
    pub name: Option<Text>,
    /// Its team, or `None` to take the one in `INIT`, else the smaller. Deathmatch ignores it.
    pub team: Option<Team>,
    /// The percentage of health and damage that it has, from 1 to 100.
    pub handicap: u8,
    /// The best aim that it may have, or `None` for the world's default. `INIT` can ask for less.
    pub aim_skill: Option<f32>,
    /// Seconds between batches, until a `CONF` changes it.
    pub vision_time: f32,
    /// Who controls it.
    pub driver: Driver,
}

impl Seat {
    /// A seat for a bot of ours.
    pub fn named(name: impl Into<Text>) -> Seat {
        Seat { name: Some(name.into()), ..Seat::default() }
    }
}

impl Default for Seat {
    fn default() -> Seat {
        Seat {
            name: None,
            team: None,
            handicap: 100,
            aim_skill: None,
            vision_time: TICK_SECONDS,
            driver: Driver::Mailbox,
        }
    }
}

/// Where a seat's bot and the world meet.
#[derive(Clone, Debug, Default)]
pub struct Mailbox {
    /// What the world said in the last tick.
    pub messages: Vec<Message>,
    /// What the bot has answered since.
    pub commands: Vec<Command>,
}
