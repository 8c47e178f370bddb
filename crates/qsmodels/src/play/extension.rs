//! `.plan`: an AgentSpeak bot asks a domain what to do.

use agentspeak::{ActionError, ActionResult, Call, Inbox, Outcome, Term, Ticket};
use bot::{Body, Bot, Extension, Word};
use diagnostic::{Diagnostics, Source};
use planner::Solver;

use super::adviser::{Adviser, NoPlan};
use super::senses::Senses;
use super::settings::{Settings, Setup};
use super::task::{Order, Task};
use super::terms::{to_agentspeak, to_clingo};
use crate::{Domain, Plan};

/// Each is ground in the solver, and a program that needs more is building names in a loop.
const MAX_DOMAINS: usize = 8;
/// A bot's budget counts a request as one step, so requests need a bound of their own.
const MAX_REQUESTS_IN_A_TICK: u32 = 8;

/// Adds `.plan` and `perform` to an AgentSpeak bot. No solver starts until the first `.plan`.
pub struct PlanAction {
    setup: Setup,
    solver: Solver,
    /// Each domain under the name by which it was asked for, or why it cannot be used.
    domains: Vec<(String, Result<Adviser, String>)>,
    /// Domains that were read again, and take over at their next request.
    reread: Vec<(String, Domain)>,
    /// Answers on their way, each with the ticks that it still takes.
    answers: Vec<(Ticket, u32, Result<Term, ActionError>)>,
    /// The last plan, and the place of its domain.
    latest: Option<(usize, Plan)>,
    task: Option<(Ticket, usize, Task)>,
    requests_in_this_tick: u32,
}

impl PlanAction {
    /// The words that it adds.
    pub const WORDS: [Word; 3] = [
        Word::query(
            ".plan(Domain,Goal,Plan)",
            "The best plan for a goal, as a list of actions. `Domain` is `qsmodels` or `\"file.lp\"`. If `Goal` is a variable, the domain chooses its most urgent goal. Only this intention waits, until the next tick.",
        ),
        Word::query(
            ".plan(Domain,Goal,Facts,Plan)",
            "The same, with a list of further facts that the domain declares `#external`.",
        ),
        Word::action(
            "perform(Step)",
            "Carries out a step of the last plan, such as `move_towards(3,4)` or `pick_health(4)`.",
        ),
    ];

    /// A constant of `setup` applies to each domain that has it.
    pub fn new(setup: Setup) -> Self {
        Self {
            solver: setup.solver(),
            setup,
            domains: Vec::new(),
            reread: Vec::new(),
            answers: Vec::new(),
            latest: None,
            task: None,
            requests_in_this_tick: 0,
        }
    }

    fn plan(&mut self, bot: &mut Bot, call: &mut Call) -> ActionResult {
        self.requests_in_this_tick += 1;
        if self.requests_in_this_tick > MAX_REQUESTS_IN_A_TICK {
            return Err(failure(
                "flood",
                format!("the bot has asked for {MAX_REQUESTS_IN_A_TICK} plans in this tick"),
            ));
        }
        let place =
            self.domain(call.argument(0, "a domain's name or file", Term::as_name)?, bot)?;
        let adviser = self.domains[place]
            .1
            .as_mut()
            .map_err(|problem| failure("no_planner", problem.clone()))?;
        let (goal, result) = (call.term(1)?, call.term(call.arguments().len() - 1)?);
        let mut asked = Vec::new();
        if !goal.is_variable() && adviser.domain.takes("goal") {
            asked.push(format!(
                "goal({})",
                call.argument(1, "a ground term or a variable", to_clingo)?
            ));
        }
        if call.arguments().len() == 4 {
            let facts = |list: &Term| {
                list.as_list()?
                    .map(|fact| Some(to_clingo(fact)?.to_string()))
                    .collect::<Option<Vec<_>>>()
            };
            asked.extend(call.argument(2, "a list of ground literals", facts)?);
        }
        let planned =
            adviser.sense(&mut self.solver, bot.body, bot.names, bot.log).and_then(|sensed| {
                let plan = adviser.plan(&mut self.solver, &sensed, &asked, bot.body, bot.log)?;
                let view = bot.body.planning.get_or_insert_default();
                adviser.show(&plan, [sensed, asked].concat(), view);
                view.state = "planned".into();
                if plan.goal.is_none() && goal.is_ground() {
                    view.goal = goal.to_string();
                }
                Ok(plan)
            });
        let answer =
            planned.map_err(|why: NoPlan| failure(why.name(), why.to_string())).map(|plan| {
                let steps = if plan.steps.is_empty() && plan.goal.is_none() {
                    &plan.others
                } else {
                    &plan.steps
                };
                let chosen = plan.goal.as_ref().map_or_else(|| Term::atom("none"), to_agentspeak);
                let value = Term::list(
                    [Term::list(steps.iter().map(to_agentspeak))]
                        .into_iter()
                        .chain(goal.is_variable().then_some(chosen)),
                );
                self.latest = Some((place, plan));
                value
            });
        let pattern =
            Term::list([result].into_iter().chain(goal.is_variable().then_some(goal)).cloned());
        match adviser.settings.plan_delay {
            0 => Ok(call.unify(&pattern, &answer?).into()),
            ticks => {
                self.answers.push((call.ticket(), ticks, answer));
                Ok(Outcome::Pending(pattern))
            }
        }
    }

    /// The place of a domain, which is read at its first use.
    fn domain(&mut self, name: &str, bot: &mut Bot) -> Result<usize, ActionError> {
        let known = self.domains.iter().position(|(known, _)| known == name);
        let reread = self.reread.extract_if(.., |(known, _)| known == name).last();
        match known {
            Some(place) if reread.is_none() => return Ok(place),
            None if self.domains.len() == MAX_DOMAINS => {
                return Err(ActionError::limit(format!(
                    "a bot plans with at most {MAX_DOMAINS} domains"
                )));
            }
            _ => {}
        }
        let domain =
            reread.map_or_else(|| Domain::in_folder(bot.folder, name), |(_, domain)| Ok(domain));
        let adviser = domain.and_then(|domain| self.adviser(domain, bot)).map_err(|problems| {
            bot.log.warn(bot.body.name(), &problems.render());
            problems.to_string()
        });
        let Some(place) = known else {
            self.domains.push((name.into(), adviser));
            return Ok(self.domains.len() - 1);
        };
        self.latest = None;
        std::mem::replace(&mut self.domains[place].1, adviser)
            .into_iter()
            .for_each(|old| old.retire(&mut self.solver));
        Ok(place)
    }

    fn adviser(&self, mut domain: Domain, bot: &mut Bot) -> Result<Adviser, Diagnostics> {
        for (name, value) in &self.setup.constants {
            if domain.has_constant(name) {
                domain.set(name, value)?;
            }
        }
        let settings = Settings::of(&domain)?;
        Ok(Adviser::new(domain, settings, &self.setup, bot.body, bot.log))
    }

    fn perform(&mut self, bot: &mut Bot, call: &mut Call) -> ActionResult {
        let action = call.argument(0, "a step of a plan", to_clingo)?;
        let no_plan = || {
            failure("no_plan", "`perform` needs the areas of a plan, so call `.plan` first".into())
        };
        let (place, plan) = self.latest.as_ref().ok_or_else(no_plan)?;
        let adviser = self.domains[*place].1.as_mut().map_err(|_| no_plan())?;
        let order = |action| Order::of(action, plan, &adviser.senses, bot.body, bot.names);
        let view_step = bot.body.planning.as_ref().and_then(|view| view.current).unwrap_or(0);
        let step = (view_step..plan.steps.len()).find(|&step| plan.steps[step] == action);
        let next = step.and_then(|step| order(plan.steps.get(step + 1)?));
        let order = order(&action)
            .ok_or_else(|| failure("no_skill", format!("the action `{action}` has no skill")))?;
        let (foresight, patience) = (Senses::foresight(&adviser.domain), adviser.settings.patience);
        let mut task =
            Task::new(order, next.as_ref(), &adviser.senses, bot.body, foresight, patience);
        if let Some(view) = &mut bot.body.planning {
            view.revision += 1;
            (view.state, view.current) = ("executing".into(), step);
            view.rules = step.map(|step| plan.rules_at(step)).unwrap_or_default();
        }
        if let Some((ticket, ..)) = self.task.take() {
            self.answers.push((ticket, 1, Err(bot::Failure::Replaced.into())));
        }
        match task.advance(bot.body, &mut adviser.senses) {
            Some(end) => {
                end.map(|()| Outcome::True).map_err(|why| failure(why.name(), why.to_string()))
            }
            None => {
                self.task = Some((call.ticket(), *place, task));
                Ok(Outcome::pending())
            }
        }
    }

    fn advisers(&self) -> impl Iterator<Item = &Adviser> {
        self.domains.iter().filter_map(|(_, adviser)| adviser.as_ref().ok())
    }
}

fn failure(reason: &str, message: String) -> ActionError {
    ActionError::action_failed(message)
        .with_annotation(Term::literal("reason", [Term::atom(reason)]))
}

impl Extension for PlanAction {
    fn words(&self) -> Vec<Word> {
        Self::WORDS.into()
    }

    fn begin_match(&mut self, _body: &mut Body) {
        let mut answers = std::mem::take(&mut self.answers);
        answers.extend(
            self.task.take().map(|(ticket, ..)| (ticket, 1, Err(bot::Failure::Died.into()))),
        );
        *self = Self { answers, ..Self::new(self.setup.clone()) };
    }

    fn perceive(&mut self, bot: &mut Bot, inbox: &mut Inbox) {
        self.requests_in_this_tick = 0;
        for adviser in self.domains.iter_mut().filter_map(|(_, adviser)| adviser.as_mut().ok()) {
            adviser.senses.observe(bot.body.model());
        }
        self.answers.iter_mut().for_each(|(_, ticks, _)| *ticks -= 1);
        for (ticket, _, answer) in self.answers.extract_if(.., |(_, ticks, _)| *ticks == 0) {
            match answer {
                Ok(plan) => inbox.succeed_with(ticket, plan),
                Err(error) => inbox.fail(ticket, error),
            }
        }
        let Some((ticket, place, task)) = &mut self.task else { return };
        let Ok(adviser) = &mut self.domains[*place].1 else { return };
        match task.advance(bot.body, &mut adviser.senses) {
            None => return,
            Some(Ok(())) => inbox.succeed(*ticket),
            Some(Err(why)) => {
                inbox.fail(*ticket, failure(why.name(), why.to_string()));
                let view = bot.body.planning.get_or_insert_default();
                view.revision += 1;
                view.plans_dropped += 1;
                view.last_drop = Some(why.to_string());
            }
        }
        self.task = None;
    }

    fn act(&mut self, bot: &mut Bot, call: &mut Call) -> Option<ActionResult> {
        match (call.name().as_str(), call.arguments().len()) {
            (".plan", 3 | 4) => Some(self.plan(bot, call)),
            ("perform", 1) => Some(self.perform(bot, call)),
            _ => None,
        }
    }

    fn action_dropped(&mut self, bot: &mut Bot, ticket: Ticket) {
        self.answers.retain(|answer| answer.0 != ticket);
        if let Some((.., task)) = self.task.take_if(|task| task.0 == ticket) {
            task.cancel(bot.body);
        }
    }

    fn is_unrepeatable(&self) -> bool {
        self.advisers().any(|adviser| adviser.conduct.unrepeatable)
    }

    fn sources(&self) -> Vec<Source> {
        self.advisers().flat_map(Adviser::sources).collect()
    }

    fn reload(&mut self) -> Result<(), Diagnostics> {
        let mut reread = Vec::new();
        for (name, adviser) in &self.domains {
            let Ok(adviser) = adviser else { continue };
            let domain = adviser.domain.reopen()?;
            domain.parse(&mut self.solver)?;
            reread.push((name.clone(), domain));
        }
        // Domains that could not be read get another chance, which moves the others' places.
        (self.reread, self.latest, self.task) = (reread, None, None);
        self.domains.retain(|(_, adviser)| adviser.is_ok());
        Ok(())
    }
}
