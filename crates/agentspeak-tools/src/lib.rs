//! Tools that explain AgentSpeak programs to their authors.
//!
//! - Before a run, a [`Checker`] finds errors and likely mistakes.
//! - [`testing`] runs the unit tests in an agent's source.
//! - During a run, a [`Trace`] or a [`Profile`] observes a [`System`](agentspeak::System), and
//!   [`explain_failure`] says why an intention was dropped.
//!
//! ```
//! use agentspeak::{Compiler, NoFiles};
//! use agentspeak_tools::Checker;
//! use diagnostic::Source;
//!
//! let compiler = &Compiler::default();
//! let checker = Checker { compiler, files: &NoFiles, words: &[], environment_is_certain: false };
//! let found = checker.check(&Source::new("a.asl", "!strat.  +!start."));
//! assert_eq!(found[0].hint.as_deref(), Some("did you mean `start`?"));
//! ```

mod check;
pub mod lint;
mod profile;
mod report;
pub mod testing;
mod trace;

pub use check::{Checker, LoadedAgent, agent_name, is_project};
pub use profile::{Cost, Profile};
pub use report::explain_failure;
pub use trace::{TRACE_VERSION, Trace, TraceFormat};
