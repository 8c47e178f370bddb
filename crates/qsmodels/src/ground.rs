//! A domain that a solver has ground on one map.

use diagnostic::Diagnostics;
use planner::{Error, Outcome, ProgramId, Solver, Term};

use crate::plan::Shifts;
use crate::{Detail, Domain, MapFacts, Plan, Planning};

/// A domain on a map, ready to plan.
#[derive(Debug)]
pub struct GroundDomain {
    domain: Domain,
    id: ProgramId,
    shifts: Shifts,
    warnings: Diagnostics,
}

impl GroundDomain {
    /// Grounds `domain`. Without a map, its files must hold their own map and situation.
    ///
    /// # Errors
    /// If the domain has errors, or the solver stops.
    pub fn new(
        solver: &mut Solver,
        domain: Domain,
        map: Option<&MapFacts>,
        detail: Detail,
    ) -> Result<Self, Error> {
        let loaded = solver.load(domain.program(map, detail))?;
        let mut shifts = Shifts::new();
        for atom in loaded.listed.iter().filter_map(|atom| Term::parse(atom)) {
            if let (_, [action, _, from, to]) = atom.parts() {
                shifts.entry(from.clone()).or_default().insert(to.clone(), action.clone());
            }
        }
        Ok(Self { domain, id: loaded.id, shifts, warnings: loaded.warnings })
    }

    /// Finds the best plan in the situation `atoms`. Also returns the atoms that the domain has
    /// no use for.
    ///
    /// # Errors
    /// If the solver stops, or a plain domain cannot be ground with these atoms.
    pub fn plan(
        &self,
        solver: &mut Solver,
        atoms: Vec<String>,
        conflicts: u32,
    ) -> Result<(Planning, Vec<String>), Error> {
        let answer = solver.solve(self.id, atoms, conflicts)?;
        let plan = || Plan::read(&answer.atoms, &self.shifts);
        let planning = match answer.outcome {
            Outcome::Best => Planning::Best(plan()),
            Outcome::BestSoFar => Planning::OutOfBudget { best_so_far: Some(plan()) },
            Outcome::OutOfBudget => Planning::OutOfBudget { best_so_far: None },
            Outcome::Impossible => Planning::Impossible,
        };
        Ok((planning, answer.ignored))
    }

    /// A request as one file that any solver of clingo's language takes.
    pub fn stand_alone(&self, solver: &Solver, atoms: &[String]) -> String {
        solver
            .program(self.id)
            .map(|program| self.domain.stand_alone(program, atoms))
            .unwrap_or_default()
    }

    /// The domain.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// clingo's warnings about it.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Frees it in the solver.
    pub fn unload(self, solver: &mut Solver) {
        solver.unload(self.id);
    }
}
