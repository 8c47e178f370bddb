//! Domains, plans and bots through the public interface.

mod domains;
mod matches;
mod oracle;
mod situations;

use planner::{Backend, Limits, Solver};
use qsmodels::{Plan, Planning};

fn solver() -> Solver {
    Solver::new(Backend::InProcess, Limits::default())
}

fn steps(plan: &Plan) -> Vec<String> {
    plan.steps.iter().map(ToString::to_string).collect()
}

fn best(planning: Planning) -> Option<Plan> {
    assert!(!matches!(planning, Planning::OutOfBudget { .. }));
    planning.into_plan()
}
