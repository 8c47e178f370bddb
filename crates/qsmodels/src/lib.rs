//! Bots steered by Answer Set Programming, after Padovani's QSMODELS (2004).
//!
//! A [`Domain`] states fluents, actions and goals in `.lp` files. Ground on a map it is a
//! [`GroundDomain`], which answers each situation with a [`Plan`].
//!
//! ```
//! use planner::{Backend, Limits, Solver};
//! use qsmodels::{Detail, Domain, Situation, SituationSolver};
//!
//! let situation = Situation::from_json(
//!     r#"{"id": 1, "map": {"travel": [[0,2],[2,0]]}, "horizon": 3, "goal": "attack",
//!         "bot": {"area": 0, "health": 4, "ammo": 4}, "enemy": {"last_seen": 1}}"#,
//! )?;
//! let solver = Solver::new(Backend::default(), Limits::default());
//! let mut solver = SituationSolver::new(solver, Domain::open("situations")?, Detail::Steps);
//! let plan = solver.prepare(&situation)?.plan(1000)?.into_plan().unwrap();
//! assert_eq!(plan.steps[0].to_string(), "move_towards(0,1)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod domain;
mod ground;
mod library;
mod map;
mod plan;
mod play;
pub mod situation;

pub use check::check;
pub use domain::{Detail, Domain, Style};
pub use ground::GroundDomain;
pub use library::{library, library_names};
pub use map::{MAX_AREAS, MapFacts};
pub use plan::{Emergency, Plan, Planning, Reaction, Rule};
pub use play::{PlanAction, PlanningMind, Setup, areas_file, team};
pub use situation::{Situation, SituationSolver};
