//! A domain as the whole mind of a bot.

use bot::{Body, Log, Mind, Team};
use diagnostic::{Diagnostics, Source};
use world::Conduct;

use super::adviser::Adviser;
use super::executor::Executor;
use super::settings::{Settings, Setup};
use crate::Domain;

/// A bot that plays by `domain`.
///
/// # Errors
/// If `setup` names a constant that the domain does not have, or a constant has a wrong value.
pub fn team(domain: &Domain, name: &str, setup: &Setup) -> Result<Team, Diagnostics> {
    let domain = domain.clone().with(&setup.constants)?;
    let settings = Settings::of(&domain)?;
    let mind = PlanningMind {
        domain,
        settings,
        setup: setup.clone(),
        executor: None,
        is_stale: true,
        conduct: Conduct::default(),
    };
    Ok(Team::new([name], Box::new(mind)))
}

/// The mind of a bot that [`team`] makes: plans above reflexes.
pub struct PlanningMind {
    domain: Domain,
    settings: Settings,
    setup: Setup,
    executor: Option<Executor>,
    /// Whether the map or the domain has changed since the executor was made.
    is_stale: bool,
    /// The faults of this match's earlier executors.
    conduct: Conduct,
}

impl PlanningMind {
    /// The id of the solver's process, while one runs.
    pub fn solver_process(&self) -> Option<u32> {
        self.executor.as_ref()?.solver.process_id()
    }
}

impl Mind for PlanningMind {
    fn think(&mut self, bodies: &mut [Body], log: &mut Log) {
        let body = &mut bodies[0];
        if !body.match_is_on() {
            return;
        }
        if std::mem::take(&mut self.is_stale) {
            self.conduct = Conduct { stopped: None, ..self.conduct(0) };
            let adviser = Adviser::new(self.domain.clone(), self.settings, &self.setup, body, log);
            self.executor = Some(Executor::new(adviser, self.setup.solver(), body));
        }
        self.executor.iter_mut().for_each(|executor| executor.think(body, log));
    }

    fn begin_match(&mut self, _bodies: &mut [Body], _seed: u64) {
        (self.executor, self.is_stale, self.conduct) = (None, true, Conduct::default());
    }

    fn conduct(&self, _body: usize) -> Conduct {
        let Some(Conduct { errors, stopped, unrepeatable }) =
            self.executor.as_ref().map(|executor| executor.adviser.conduct.clone())
        else {
            return self.conduct.clone();
        };
        Conduct {
            errors: errors + self.conduct.errors,
            stopped,
            unrepeatable: unrepeatable || self.conduct.unrepeatable,
        }
    }

    fn sources(&self) -> Vec<Source> {
        match &self.executor {
            Some(executor) if !self.is_stale => executor.adviser.sources().collect(),
            _ => self.domain.sources().cloned().collect(),
        }
    }

    fn reload(&mut self) -> Result<(), Diagnostics> {
        let domain = self.domain.reopen()?;
        // Some errors show only in grounding, and the old domain must outlast those too.
        let found = crate::check(&domain, &mut self.setup.solver());
        if found.has_errors() {
            return Err(found);
        }
        self.settings = Settings::of(&domain)?;
        (self.domain, self.is_stale) = (domain, true);
        Ok(())
    }
}
