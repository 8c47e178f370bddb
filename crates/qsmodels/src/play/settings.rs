//! What a user can choose about a planning bot, besides its rules.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use diagnostic::Diagnostic;
use planner::{Backend, Limits, Solver};

use crate::situation::MAX_HORIZON;
use crate::{Domain, MAX_AREAS, Style};

/// How the planners of a match are run.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Where the solver runs.
    pub backend: Backend,
    /// What it may use.
    pub limits: Limits,
    /// Values for `#const`s, and for `areas`, `conflicts`, `patience`, `plan_delay`, `planner`
    /// and `rethink`.
    pub constants: Vec<(String, String)>,
    /// A folder in which each request is saved as a file that stands alone.
    pub save_requests: Option<PathBuf>,
}

impl Setup {
    /// A solver of its own, as each bot needs for its plans to be repeatable.
    pub fn solver(&self) -> Solver {
        Solver::new(self.backend.clone(), self.limits)
    }
}

/// The constants of a domain that the bot itself reads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub areas: usize,
    /// The budget of a request.
    pub conflicts: u32,
    /// Seconds to wait for a bonus or an enemy that is not there.
    pub patience: f32,
    /// Ticks from a request to its plan.
    pub plan_delay: u32,
    pub planner_is_on: bool,
    /// Seconds after which a bot that travels looks for a better plan.
    pub rethink: Option<f32>,
}

impl Settings {
    pub fn of(domain: &Domain) -> Result<Self, Diagnostic> {
        let wrong = |name: &str, value: &str, expected: String| {
            Diagnostic::error(format!(
                "`{}`: the constant `{name}` is {value}, but must be {expected}",
                domain.name()
            ))
        };
        let number = |name: &str, range: RangeInclusive<u32>, default: u32| {
            let Some(value) = domain.constant(name) else { return Ok(default) };
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                wrong(name, value, format!("a number from {} to {}", range.start(), range.end()))
            })
        };
        let area_counts = 1..=MAX_AREAS as u32;
        // The thesis' own encoding has this name for it.
        let waypoints = number("no_of_waypoints", area_counts.clone(), 10)?;
        if domain.style() == Style::Description {
            number("horizon", 0..=MAX_HORIZON, 0)?;
        }
        Ok(Self {
            areas: number("areas", area_counts, waypoints)? as usize,
            conflicts: number("conflicts", 1..=1_000_000, 2000)?,
            patience: number("patience", 0..=60, 3)? as f32,
            plan_delay: number("plan_delay", 0..=12_000, 1)?,
            rethink: Some(number("rethink", 0..=60, 0)? as f32).filter(|&seconds| seconds > 0.0),
            planner_is_on: match domain.constant("planner") {
                None | Some("on") => true,
                Some("off") => false,
                Some(other) => return Err(wrong("planner", other, "`on` or `off`".into())),
            },
        })
    }
}
