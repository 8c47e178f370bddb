//! AgentSpeak, in Jason's dialect: a compiler and a small machine to embed.
//!
//! A [`Program`] is compiled once and shared by any number of agents. They live in a [`System`],
//! which has no thread and reads no clock: its [`Host`] steps it, gives it the time, carries out
//! its actions, and feeds each agent's [`Inbox`].
//!
//! ```
//! use agentspeak::{ActionResult, AgentOptions, Call, Host, Program, System, Term};
//!
//! struct Heater { is_on: bool }
//!
//! impl Host for Heater {
//!     fn act(&mut self, call: &mut Call<'_>) -> ActionResult {
//!         self.is_on = call.text(0)? == "on";
//!         Ok(true.into())
//!     }
//! }
//!
//! let program = Program::parse("thermostat.asl", "+degrees(D) : D < 18 <- heater(on).")?;
//! let mut system = System::default();
//! let agent = system.add_agent("thermostat", &program, AgentOptions::default())?;
//! let mut heater = Heater { is_on: false };
//!
//! system.inbox(agent).add_percept(Term::literal("degrees", [15.into()]));
//! system.run(&mut heater, 1000);
//! assert!(heater.is_on);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Terms count their references without locks, so a system and its programs stay on the thread that
//! made them.

mod actions;
mod agent;
mod beliefs;
mod bindings;
mod call;
mod code;
mod compile;
mod console;
mod host;
mod inbox;
mod intention;
mod library;
mod machine;
mod memory;
mod observe;
mod project;
mod random;
mod society;
mod symbol;
mod system;
pub mod term;
mod usage;
mod view;
mod wall_clock;

pub use actions::{standard_actions, standard_functions};
pub use agent::AgentOptions;
pub use agentspeak_syntax::{Disk, Files};
pub use call::{ActionError, ActionResult, Call, Outcome};
pub use code::Plan;
pub use compile::{Compiler, NoFiles, Program, WithBuiltIns};
pub use console::Console;
pub use host::{AgentRef, Ending, Hooks, Host, Level, Revision};
pub use inbox::{AgentId, Inbox, Message, Ticket};
pub use machine::{MAX_GOAL_DEPTH, MAX_RULE_DEPTH};
pub use observe::{
    ActionEnd, Cause, EventId, Failure, FrameReport, IntentionEnd, Interest, Observation, Observer,
    Rejection,
};
pub use symbol::Symbol;
pub use system::{Limits, Progress, Settings, System};
pub use term::{EventKind, Functor, Term, Trigger};
pub use view::{AgentView, FrameView, IntentionState, IntentionView};
pub use wall_clock::{WallClock, run_in_real_time};
