//! A domain in a match: it senses, asks the solver, and copes when that fails.

use std::collections::BTreeSet;
use std::path::PathBuf;

use agentspeak::Functor;
use bot::{Body, Log, Names, PlanningView, WordKind};
use diagnostic::{Diagnostics, Source};
use planner::{Error, Solver, Term};
use world::Conduct;

use super::layout::Layout;
use super::senses::Senses;
use super::settings::{Settings, Setup};
use super::{areas_file, terms};
use crate::{Detail, Domain, GroundDomain, Plan, Planning};

/// Game seconds before a solver that stopped is tried again. They double each time in a row.
const FIRST_RETRY: f32 = 1.0;
/// A request can take the whole time limit, so after this many have, the bot stops asking.
const MAX_OVERRUNS: u32 = 2;
/// Each attempt on a silent server holds the match up, so it counts as this many failures in a row.
const SILENCE_FAILURES: u32 = 8;
const MAX_SAVED_REQUESTS: u32 = 10_000;

/// Why there is no plan.
#[derive(Clone, Debug)]
pub(super) enum NoPlan {
    Impossible,
    OutOfBudget,
    /// The solver is off, broken or resting. The log has said why.
    Unavailable,
    /// The request held something that the domain has no input for.
    UnknownInput(diagnostic::Diagnostic),
}

impl NoPlan {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Impossible => "no_plan",
            Self::OutOfBudget => "out_of_budget",
            Self::Unavailable => "no_planner",
            Self::UnknownInput(_) => "unknown_input",
        }
    }
}

impl std::fmt::Display for NoPlan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Impossible => f.write_str("no plan reaches the goal"),
            Self::OutOfBudget => f.write_str("the search for a plan ran out of conflicts"),
            Self::Unavailable => f.write_str("the planner is not available"),
            Self::UnknownInput(error) => write!(
                f,
                "{error}{}",
                error.hint.as_ref().map_or(String::new(), |hint| format!("; {hint}"))
            ),
        }
    }
}

pub(super) struct Adviser {
    pub domain: Domain,
    pub settings: Settings,
    pub senses: Senses,
    pub conduct: Conduct,
    areas_source: Option<Source>,
    ground: Option<GroundDomain>,
    /// The percepts that the domain reads.
    percepts: BTreeSet<(String, usize)>,
    /// The time before which the solver is left alone, and its failures in a row.
    rest: (f32, u32),
    overruns: u32,
    save_to: Option<PathBuf>,
    requests: u32,
}

impl Adviser {
    /// Splits the body's map into areas. Nothing is ground until the first request.
    pub fn new(
        domain: Domain,
        settings: Settings,
        setup: &Setup,
        body: &Body,
        log: &mut Log,
    ) -> Self {
        let atlas = body.model().atlas();
        let source = areas_file::find(domain.folder(), atlas);
        let fixed = source
            .clone()
            .and_then(|source| source.map(|source| areas_file::read(&source, atlas)).transpose());
        let mut conduct = Conduct::default();
        let fixed = fixed.unwrap_or_else(|error| {
            conduct.errors += 1;
            log.alert(body.name(), &error.with_note("the map is split without this file").render());
            None
        });
        Self {
            senses: Senses::new(
                Layout::new(atlas, settings.areas, fixed.unwrap_or_default()),
                body.model(),
            ),
            domain,
            settings,
            conduct,
            areas_source: source.ok().flatten(),
            ground: None,
            percepts: BTreeSet::new(),
            rest: (0.0, 0),
            overruns: 0,
            save_to: setup.save_requests.clone(),
            requests: 0,
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.domain.sources().chain(&self.areas_source).cloned()
    }

    /// Whether a request can be made now.
    pub fn is_available(&self, now: f32) -> bool {
        let has_map = !self.senses.layout.names.is_empty();
        self.settings.planner_is_on
            && has_map
            && self.conduct.stopped.is_none()
            && now >= self.rest.0
    }

    /// The situation as the domain takes it.
    pub fn sense(
        &mut self,
        solver: &mut Solver,
        body: &Body,
        names: &Names,
        log: &mut Log,
    ) -> Result<Vec<String>, NoPlan> {
        if !self.is_available(body.model().time) {
            return Err(NoPlan::Unavailable);
        }
        if self.ground.is_none() {
            self.ground(solver, body).map_err(|error| self.fail(error, body, log))?;
        }
        let mut atoms = self.senses.atoms(body, &self.domain);
        for (name, arity) in &self.percepts {
            let percepts = bot::percepts(body, names, Functor::new(name.as_str(), *arity));
            atoms.extend(
                percepts
                    .iter()
                    .filter_map(terms::to_clingo)
                    .map(|percept| format!("percept({percept})")),
            );
        }
        Ok(atoms)
    }

    /// The best plan for what is `sensed`. The domain must have an input for all that is `asked`.
    pub fn plan(
        &mut self,
        solver: &mut Solver,
        sensed: &[String],
        asked: &[String],
        body: &Body,
        log: &mut Log,
    ) -> Result<Plan, NoPlan> {
        let atoms = [sensed, asked].concat();
        self.save(solver, &atoms, body, log);
        let ground = self.ground.as_ref().ok_or(NoPlan::Unavailable)?;
        let answer = ground.plan(solver, atoms, self.settings.conflicts);
        let (planning, ignored) = answer.map_err(|error| self.fail(error, body, log))?;
        self.rest.1 = 0;
        if let Some(atom) = asked.iter().find(|atom| ignored.contains(atom)) {
            return Err(NoPlan::UnknownInput(self.domain.unknown_input(atom)));
        }
        let why =
            if planning == Planning::Impossible { NoPlan::Impossible } else { NoPlan::OutOfBudget };
        planning.into_plan().ok_or(why)
    }

    /// Shows a new plan to those who watch the bot.
    pub fn show(&self, plan: &Plan, situation: Vec<String>, view: &mut PlanningView) {
        if view.areas.len() != self.senses.layout.names.len() || self.requests == 1 {
            view.areas = self.senses.layout.views();
        }
        view.revision += 1;
        view.plans_made += 1;
        view.goal = plan.goal.as_ref().map(Term::to_string).unwrap_or_default();
        view.fluents = situation;
        view.steps = plan.steps.iter().map(Term::to_string).collect();
        (view.current, view.rules) = (None, plan.rules_at(0));
        let expected = plan.expected.iter().filter(|&&area| area < view.areas.len());
        view.enemy_guess = expected.map(|&area| (area, 1.0 / plan.expected.len() as f32)).collect();
    }

    /// Frees the ground program.
    pub fn retire(self, solver: &mut Solver) {
        self.ground.into_iter().for_each(|ground| ground.unload(solver));
    }

    fn ground(&mut self, solver: &mut Solver, body: &Body) -> Result<(), Error> {
        let map = self.senses.layout.facts(body.model().atlas(), &self.domain);
        let ground = GroundDomain::new(solver, self.domain.clone(), Some(&map), Detail::Rules)?;
        let named = bot::vocabulary().into_iter().filter(|word| {
            word.kind == WordKind::Percept
                && self.domain.takes("percept")
                && self.domain.mentions(word.name())
        });
        self.percepts = named.map(|word| (word.name().into(), word.arity())).collect();
        self.ground = Some(ground);
        Ok(())
    }

    fn fail(&mut self, error: Error, body: &Body, log: &mut Log) -> NoPlan {
        let says = |words| matches!(error, Error::Stopped(ref reason) if reason.contains(words));
        let (overran, is_silent) = (says("limit"), says("does not answer"));
        self.overruns += u32::from(overran);
        // The same program on the same map would explode again.
        let exploded = overran && self.ground.is_none();
        let is_final =
            matches!(error, Error::Invalid(_)) || exploded || self.overruns >= MAX_OVERRUNS;
        self.conduct.unrepeatable |= matches!(error, Error::Stopped(_));
        let mut problems: Diagnostics = self.domain.explain(error);
        if is_final {
            self.conduct.stopped = problems.first().map(ToString::to_string);
        }
        let outlook = if is_final {
            "the bot plays on without plans"
        } else {
            "the bot plays on, and will try again"
        };
        problems.last_mut().into_iter().for_each(|problem| problem.notes.push(outlook.into()));
        // One message for one outage, however many attempts it takes.
        if self.rest.1 == 0 || is_final {
            self.conduct.errors += 1;
            log.warn(body.name(), &problems.render());
        }
        if is_silent {
            self.rest.1 = self.rest.1.max(SILENCE_FAILURES);
        }
        self.rest =
            (body.model().time + FIRST_RETRY * (1 << self.rest.1.min(16)) as f32, self.rest.1 + 1);
        NoPlan::Unavailable
    }

    fn save(&mut self, solver: &Solver, atoms: &[String], body: &Body, log: &mut Log) {
        self.requests += 1;
        let (Some(folder), Some(ground)) = (&self.save_to, &self.ground) else { return };
        // One bot can ask several domains in a tick.
        let domain = self.domain.stem();
        let name = match body.name() {
            bot if bot == domain => bot.into(),
            bot => format!("{bot}-{domain}"),
        };
        let name: String =
            name.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let tick = (body.model().time * world::TICKS_PER_SECOND as f32).round();
        let file = folder.join(format!("{name}-tick{tick:05}-{}.lp", self.requests));
        let written = std::fs::create_dir_all(folder)
            .and_then(|()| std::fs::write(&file, ground.stand_alone(solver, atoms)));
        let problem = match written {
            Err(error) => format!("cannot write `{}`: {error}", file.display()),
            Ok(()) if self.requests == MAX_SAVED_REQUESTS => {
                format!("{MAX_SAVED_REQUESTS} requests are saved")
            }
            Ok(()) => return,
        };
        log.alert(body.name(), &format!("{problem}; no more are saved"));
        self.save_to = None;
    }
}
