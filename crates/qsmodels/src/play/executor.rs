//! The loop of QSMODELS: sense, plan, execute, and react (Padovani 2004, sections 4.3 and 4.4).

use bot::{Body, Event, Log, Names, PlanningView, WorldModel};
use planner::{Solver, Term};

use super::adviser::{Adviser, NoPlan};
use super::reflexes;
use super::senses::{OF_OFFERS, Senses};
use super::stock::Kind;
use super::task::{Lapse, Order, Task};
use crate::{Emergency, Plan, Reaction, Style};

/// Seconds between requests that bring nothing to do.
const RETRY: f32 = 0.5;
/// Seconds without a plan before the reflexes take the legs. A turn for less would only lose time.
const HESITATION: f32 = 0.2;
/// The cosine of the angle within which an enemy that faces the bot sees it.
const IN_VIEW: f32 = 0.6;

/// The thesis' state of execution.
enum State {
    /// The bot will ask for a plan at this time.
    Idle {
        until: f32,
    },
    /// The answer is due in so many ticks.
    Thinking {
        ticks: u32,
        answer: Result<Course, NoPlan>,
    },
    Executing {
        course: Course,
        task: Task,
        validity: Validity,
    },
}

/// The thesis' state of the plan. While the bot is idle or thinking, no plan is available.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Validity {
    Valid,
    /// An emergency rule has replaced it.
    Reacting(Reaction),
    /// The enemy was absent, so the bot moves on before it plans again.
    Searching,
}

/// A plan, and how far it has come.
struct Course {
    plan: Plan,
    situation: Vec<String>,
    step: usize,
    /// The level of health that the emergency rules were made for, or the highest since.
    health: u8,
    began: f32,
}

impl Course {
    fn happened(&self) -> impl Iterator<Item = String> {
        let done = self.plan.steps.iter().take(self.step).enumerate();
        done.map(|(step, action)| format!("happened({action},{step})"))
    }
}

/// The planning half of one bot, for one match.
pub(super) struct Executor {
    pub adviser: Adviser,
    pub solver: Solver,
    names: Names,
    state: State,
    /// The plan that has just lapsed, if the domain repairs plans.
    broken: Option<Course>,
    /// The task that the legs go on with while the bot looks for a better plan.
    interrupted: Option<Task>,
    /// When a plan last had the legs.
    steered_at: f32,
}

impl Executor {
    pub fn new(adviser: Adviser, solver: Solver, body: &mut Body) -> Self {
        let revision = body.planning.as_ref().map_or(0, |view| view.revision + 1);
        let state = if adviser.settings.planner_is_on { "idle" } else { "planner off" }.into();
        body.planning = Some(PlanningView {
            revision,
            state,
            areas: adviser.senses.layout.views(),
            ..PlanningView::default()
        });
        let names = Names::new(body.model().atlas());
        Self {
            adviser,
            solver,
            names,
            state: State::Idle { until: 0.0 },
            broken: None,
            interrupted: None,
            steered_at: f32::MIN,
        }
    }

    pub fn think(&mut self, body: &mut Body, log: &mut Log) {
        self.adviser.senses.observe(body.model());
        self.names.update(body.model());
        if !body.model().me.alive {
            if !matches!(self.state, State::Idle { .. }) {
                self.state = lapse(body, "the bot has died");
            }
            self.broken = None;
            return;
        }
        reflexes::fight(body);

        let now = body.model().time;
        let mut state = std::mem::replace(&mut self.state, State::Idle { until: now });
        if let State::Executing { course, task, validity } = state {
            state = self.execute(course, task, validity, body, log);
        }
        state = match state {
            State::Idle { until } if now >= until => self.ask(body, log),
            State::Thinking { ticks, answer } => State::Thinking { ticks: ticks - 1, answer },
            other => other,
        };
        if let State::Thinking { ticks: 0, answer } = state {
            state = self.adopt(answer, body, log);
        }

        if matches!(state, State::Executing { .. }) {
            self.steered_at = now;
        } else if now - self.steered_at > HESITATION {
            reflexes::roam(body);
        }
        self.state = state;
    }

    fn ask(&mut self, body: &mut Body, log: &mut Log) -> State {
        let Ok(situation) = self.adviser.sense(&mut self.solver, body, &self.names, log) else {
            return State::Idle { until: body.model().time + RETRY };
        };
        let repaired =
            self.broken.take().and_then(|broken| self.repair(broken, &situation, body, log));
        let answer = repaired.map_or_else(|| self.course(situation, &[], 0, body, log), Ok);
        show(body, |view| view.state = "thinking".into());
        State::Thinking { ticks: self.adviser.settings.plan_delay, answer }
    }

    fn course(
        &mut self,
        situation: Vec<String>,
        asked: &[String],
        step: usize,
        body: &Body,
        log: &mut Log,
    ) -> Result<Course, NoPlan> {
        let plan = self.adviser.plan(&mut self.solver, &situation, asked, body, log)?;
        Ok(Course {
            plan,
            situation,
            step,
            health: Kind::Health.level(body.model()),
            began: body.model().time,
        })
    }

    /// The best plan for the same goal that starts with the steps done so far. The bot and the
    /// bonuses it has taken are as they were then; all else is as it is now.
    fn repair(
        &mut self,
        broken: Course,
        now: &[String],
        body: &Body,
        log: &mut Log,
    ) -> Option<Course> {
        let done = &broken.plan.steps[..broken.step];
        let mut of_then = ["hero_at(", "level(", "reached_in("].map(String::from).to_vec();
        for action in done {
            if let Some(Order::Pick(kind, area)) = self.order(&broken.plan, action, body) {
                of_then
                    .extend(OF_OFFERS.map(|(name, _)| format!("{name}({},{area},", kind.name())));
            }
        }
        let is_of_then = |atom: &&String| of_then.iter().any(|start| atom.starts_with(start));
        let situation = broken
            .situation
            .iter()
            .filter(is_of_then)
            .chain(now.iter().filter(|atom| !is_of_then(atom)));
        let asked: Vec<_> = broken
            .happened()
            .chain(broken.plan.goal.iter().map(|goal| format!("goal({goal})")))
            .collect();
        let course =
            self.course(situation.cloned().collect(), &asked, broken.step, body, log).ok()?;
        // The step that has just failed is no way on.
        let goes_on = course
            .plan
            .steps
            .get(broken.step)
            .is_some_and(|next| *next != broken.plan.steps[broken.step]);
        goes_on.then_some(course)
    }

    fn adopt(&mut self, answer: Result<Course, NoPlan>, body: &mut Body, log: &mut Log) -> State {
        let course = match answer {
            Ok(course) => course,
            Err(why) => {
                if !matches!(why, NoPlan::Unavailable) {
                    let domain = self.adviser.domain.name();
                    log.warn(body.name(), &format!("warning: `{domain}`: {why}; the bot uses its reflexes whenever that is so"));
                }
                show(body, |view| (view.state, view.current) = (format!("idle: {why}"), None));
                return State::Idle { until: body.model().time + RETRY };
            }
        };
        let domain = &self.adviser.domain;
        if domain.style() != Style::Description && !domain.mentions("occurs") {
            let problem = "has no `occurs(Action,Step)`, so the bot uses only its reflexes";
            log.warn(body.name(), &format!("warning: `{}` {problem}", domain.name()));
        }
        let inputs = course.situation.iter().cloned().chain(course.happened()).collect();
        self.adviser.show(&course.plan, inputs, body.planning.get_or_insert_default());
        self.begin_step(course, body, log)
    }

    fn begin_step(&mut self, course: Course, body: &mut Body, log: &mut Log) -> State {
        let Some(action) = course.plan.steps.get(course.step) else {
            show(body, |view| (view.state, view.current) = ("idle".into(), None));
            return State::Idle { until: self.next_request(&course) };
        };
        let Some(order) = self.order(&course.plan, action, body) else {
            let problem = format!("the action `{action}` has no skill");
            self.adviser.conduct.errors += 1;
            log.warn_once(body.name(), action.name(), || {
                format!(
                    "error: `{}`: {problem}; give it one with `skill/2`",
                    self.adviser.domain.name()
                )
            });
            lapse(body, &problem);
            return State::Idle { until: body.model().time + RETRY };
        };
        let next = course
            .plan
            .steps
            .get(course.step + 1)
            .and_then(|next| self.order(&course.plan, next, body));
        let mut task = self.task(order, next.as_ref(), body);
        if let Some(interrupted) = self.interrupted.take() {
            task.take_over(&interrupted, body);
        }
        show(body, |view| {
            view.state = "executing: plan valid".into();
            (view.current, view.rules) = (Some(course.step), course.plan.rules_at(course.step));
        });
        self.execute(course, task, Validity::Valid, body, log)
    }

    fn execute(
        &mut self,
        mut course: Course,
        mut task: Task,
        validity: Validity,
        body: &mut Body,
        log: &mut Log,
    ) -> State {
        let health = Kind::Health.level(body.model());
        course.health = course.health.max(health);
        if !matches!(validity, Validity::Reacting(_))
            && let Some((emergency, reaction)) = self.emergency(&course, body.model())
        {
            let (emergency, name) = (emergency.name(), reaction.name());
            lapse(body, &format!("the emergency rule for {emergency} says {name}"));
            let order = if reaction == Reaction::Attack {
                Order::Attack
            } else {
                Order::Elude(course.plan.refuges.clone())
            };
            return self.improvise(course, order, Validity::Reacting(reaction), body, log);
        }
        if health < course.health {
            return lapse(body, "the bot's health has fallen");
        }
        let now = body.model().time;
        let is_stale = self.adviser.settings.rethink.is_some_and(|age| now - course.began > age);
        match task.advance(body, &mut self.adviser.senses) {
            None if validity == Validity::Valid && is_stale && task.is_errand() => {
                self.interrupted = Some(task);
                State::Idle { until: now }
            }
            None => State::Executing { course, task, validity },
            Some(Ok(())) if validity == Validity::Valid => {
                self.begin_step(Course { step: course.step + 1, ..course }, body, log)
            }
            Some(Err(why)) if validity == Validity::Valid => {
                lapse(body, &why.to_string());
                if matches!(why, Lapse::EnemyAbsent | Lapse::Skill(_)) {
                    return self.improvise(course, Order::Wander, Validity::Searching, body, log);
                }
                let until = self.next_request(&course);
                self.broken = Some(course)
                    .filter(|course| course.step > 0 && self.adviser.domain.takes("happened"));
                State::Idle { until }
            }
            Some(_) => {
                show(body, |view| view.state = "idle".into());
                State::Idle { until: self.next_request(&course) }
            }
        }
    }

    /// Carries out one order in place of the plan.
    fn improvise(
        &mut self,
        course: Course,
        order: Order,
        validity: Validity,
        body: &mut Body,
        log: &mut Log,
    ) -> State {
        let doing =
            if let Validity::Reacting(reaction) = validity { reaction.name() } else { "search" };
        show(body, |view| view.state = format!("executing: plan not valid, {doing}"));
        let task = self.task(order, None, body);
        self.execute(course, task, validity, body, log)
    }

    /// The first emergency of this tick that has a rule.
    fn emergency(&self, course: &Course, model: &WorldModel) -> Option<(Emergency, Reaction)> {
        let is_hit = model.events.iter().any(|event| matches!(*event, Event::Damaged { by, .. } if by.is_none_or(|by| model.is_enemy(by))));
        let meeting = model
            .latest_enemy()
            .map(|enemy| &model.players[enemy])
            .filter(|enemy| enemy.visible)
            .map(|enemy| {
                let towards_me = (model.me.location - enemy.location).normalize_or_zero();
                if enemy.rotation.direction().dot(towards_me) > IN_VIEW {
                    Emergency::FaceToFace
                } else {
                    Emergency::SeeingUnseen
                }
            });
        is_hit.then_some(Emergency::UnderAttack).into_iter().chain(meeting).find_map(|emergency| {
            Some((
                emergency,
                course.plan.reaction(emergency, self.adviser.senses.area(model)?, course.step)?,
            ))
        })
    }

    /// At once, unless the plan was over as soon as it began, as the next may be.
    fn next_request(&self, course: &Course) -> f32 {
        course.began + HESITATION
    }

    fn order(&self, plan: &Plan, action: &Term, body: &Body) -> Option<Order> {
        Order::of(action, plan, &self.adviser.senses, body, &self.names)
    }

    fn task(&self, order: Order, next: Option<&Order>, body: &Body) -> Task {
        let Adviser { senses, domain, settings, .. } = &self.adviser;
        Task::new(order, next, senses, body, Senses::foresight(domain), settings.patience)
    }
}

/// Drops the plan, and says why.
fn lapse(body: &mut Body, why: &str) -> State {
    show(body, |view| {
        view.plans_dropped += 1;
        (view.state, view.current, view.last_drop) = ("idle".into(), None, Some(why.into()))
    });
    State::Idle { until: body.model().time }
}

fn show(body: &mut Body, change: impl FnOnce(&mut PlanningView)) {
    let view = body.planning.get_or_insert_default();
    view.revision += 1;
    change(view);
}
