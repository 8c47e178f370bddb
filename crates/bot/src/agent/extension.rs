//! How Rust code adds to a bot.

use agentspeak::{ActionResult, Call, Inbox, Revision, Ticket};
use diagnostic::{Diagnostics, Source};
use gamebots::Message;

use super::{Folder, Names, Word};
use crate::{Body, Log};

/// The bot that an extension belongs to.
pub struct Bot<'a> {
    /// Its world model and skills.
    pub body: &'a mut Body,
    /// The terms for the things that it knows.
    pub names: &'a Names,
    /// The files that it may read.
    pub folder: &'a Folder,
    /// Its output.
    pub log: &'a mut Log,
}

/// Adds message handlers, percepts, actions, internal actions and belief revision to a bot.
///
/// Each bot has its own instance; see [`Options::with`](super::Options::with).
/// `examples/extended.rs` uses every part.
pub trait Extension {
    /// The words that it adds, so that lints know them.
    fn words(&self) -> Vec<Word> {
        Vec::new()
    }

    /// A match begins, on the map that the body's model now has.
    fn begin_match(&mut self, _body: &mut Body) {}

    /// Sees each tick's messages, after the world model has.
    fn handle_messages(&mut self, _messages: &[Message]) {}

    /// Runs each tick before the agent: adds and removes percepts, and ends pending calls.
    fn perceive(&mut self, _bot: &mut Bot, _inbox: &mut Inbox) {}

    /// Carries out an action or an internal action, in place of a built-in one of the same name.
    /// `None` means that the call is not this extension's.
    fn act(&mut self, _bot: &mut Bot, _call: &mut Call) -> Option<ActionResult> {
        None
    }

    /// The intention behind a pending call, perhaps another extension's, is gone.
    fn action_dropped(&mut self, _bot: &mut Bot, _ticket: Ticket) {}

    /// Whether to call [`revise`](Self::revise), which costs time on every new belief.
    fn revises_beliefs(&self) -> bool {
        false
    }

    /// Follows the addition of a belief, and may add or remove others.
    fn revise(&mut self, _revision: &mut Revision) {}

    /// Whether the wall clock has affected it, so that the seed no longer fixes the match.
    fn is_unrepeatable(&self) -> bool {
        false
    }

    /// The files that it has read, for those who watch or record the bot.
    fn sources(&self) -> Vec<Source> {
        Vec::new()
    }

    /// Reads those files again.
    fn reload(&mut self) -> Result<(), Diagnostics> {
        Ok(())
    }
}
