//! Answer Set Programming for callers that need many quick answers and must outlive a bad program.
//!
//! A [`Program`] is ground once by a [`Solver`]. Each request then only says which of its
//! `#external` atoms are true. The solver is clingo, in a child process or behind a [`Server`];
//! both speak the [`protocol`].
//!
//! ```
//! use planner::{Backend, Limits, Program, Solver};
//!
//! // First in `main`: it lets this executable be its own solver process.
//! planner::serve_if_child();
//!
//! let mut program = Program::default();
//! program.add_text("lunch.lp", "
//!     #external sold_out(soup; pie).
//!     price(soup,3). price(pie,5).
//!     1 { eat(X) : price(X,_), not sold_out(X) } 1.
//!     #minimize { P : eat(X), price(X,P) }.
//!     #show eat/1.");
//! let mut solver = Solver::new(Backend::default(), Limits::default());
//! let lunch = solver.load(program)?.id;
//! assert_eq!(solver.solve(lunch, vec![], 1000)?.atoms, ["eat(soup)"]);
//! assert_eq!(solver.solve(lunch, vec!["sold_out(soup)".into()], 1000)?.atoms, ["eat(pie)"]);
//! # Ok::<(), planner::Error>(())
//! ```

mod child;
mod clingo;
mod engine;
mod link;
mod lparse;
mod messages;
mod program;
pub mod protocol;
mod server;
mod solver;
mod term;
mod tokens;
mod watchdog;

pub use child::{Launcher, Limits, serve_if_child};
pub use link::Backend;
pub use program::{Include, Program, Resolver};
pub use protocol::{Answer, Constants, Grounding, Outcome};
pub use server::{MAX_CLIENTS, Server, serve_client};
pub use solver::{Error, Loaded, ProgramId, Solver};
pub use term::Term;
pub use tokens::is_name;
