//! AgentSpeak, in Jason's dialect: a compiler and a machine to embed.
#![allow(dead_code, unused_imports)]

mod actions;
mod bindings;
mod call;
mod inbox;
mod memory;
mod symbol;
pub mod term;

pub use call::{ActionError, ActionResult, Call, Outcome};
pub use inbox::{AgentId, Inbox, Message, Ticket};
pub use symbol::Symbol;
pub use term::{EventKind, Functor, Term, Trigger};
