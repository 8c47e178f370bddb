//! One action of a plan, carried out with the body's skills.

use bot::{Body, Failure, ItemId, Names, Place, Skill, SkillId};
use planner::Term;

use super::reflexes::{item_in_sight, random_place, time_to};
use super::senses::Senses;
use super::stock::Kind;
use super::terms;
use crate::Plan;

/// Seconds after which any task is given up, besides those for which it means to wait.
const DEADLINE: f32 = 25.0;
/// A useful item this many seconds away is taken in passing.
const IN_PASSING: f32 = 0.7;
/// A bonus that the bot took this many seconds before its step began counts for that step.
const ON_THE_WAY: f32 = 10.0;

/// Why a task did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lapse {
    BonusGone,
    EnemyAbsent,
    TooSlow,
    Skill(Failure),
}

impl Lapse {
    pub fn name(self) -> &'static str {
        match self {
            Self::BonusGone => "gone",
            Self::EnemyAbsent => "absent",
            Self::TooSlow => "too_slow",
            Self::Skill(failure) => failure.name(),
        }
    }
}

impl std::fmt::Display for Lapse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::BonusGone => f.write_str("the bonus is gone"),
            Self::EnemyAbsent => f.write_str("the enemy is not where it was expected"),
            Self::TooSlow => f.write_str("the step takes too long"),
            Self::Skill(failure) => failure.fmt(f),
        }
    }
}

/// `None` while a task runs.
pub(super) type Progress = Option<Result<(), Lapse>>;

/// What an action asks of the body.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    /// Go to the centre of an area.
    Move(usize),
    /// Take what an area has of a kind.
    Pick(Kind, usize),
    /// Fight the enemy, who is expected here.
    Attack,
    /// Get away, to the best of these areas if there is any.
    Elude(Vec<usize>),
    Wait(f32),
    GoTo(Place),
    /// Go anywhere.
    Wander,
    Follow,
    Say(String),
    /// Use this weapon, or with `None` the best.
    Prefer(Option<bot::ClassId>),
}

impl Order {
    /// The meaning of an action of the thesis, or of the skill that `plan` gives to another.
    pub fn of(
        action: &Term,
        plan: &Plan,
        senses: &Senses,
        body: &Body,
        names: &Names,
    ) -> Option<Self> {
        let (layout, model) = (&senses.layout, body.model());
        Some(match plan.skills.get(action).unwrap_or(action).parts() {
            ("move_towards", [.., area]) => Self::Move(layout.area(area)?),
            ("pick", [kind, area]) => Self::Pick(Kind::named(kind.name())?, layout.area(area)?),
            ("skirmish" | "attack", []) => Self::Attack,
            ("escape" | "elude", []) => Self::Elude(plan.refuges.clone()),
            ("do_nothing", []) => Self::Wait(1.0),
            ("wait", [seconds]) => Self::Wait(seconds.index()? as f32),
            ("go_to", [place]) => Self::GoTo(names.to_place(&terms::to_agentspeak(place), model)?),
            ("wander", []) => Self::Wander,
            ("follow", []) => Self::Follow,
            ("say", [Term::Text(text)]) => Self::Say(text.clone()),
            ("prefer_weapon", [weapon]) if weapon.name() == "best" => Self::Prefer(None),
            ("prefer_weapon", [weapon]) => {
                Self::Prefer(Some(model.atlas().class_named(weapon.name())?))
            }
            (name, [area]) => {
                Self::Pick(Kind::named(name.strip_prefix("pick_")?)?, layout.area(area)?)
            }
            _ => return None,
        })
    }
}

/// An order under way.
#[derive(Debug)]
pub(super) struct Task {
    order: Order,
    /// The items that a pick is still to take, each with the time at which it was due.
    items: Vec<(ItemId, f32)>,
    /// A move ends on entering its area, and heads for this item, which the next step picks.
    lead: Option<ItemId>,
    /// What the legs are doing for it, and the item if that is what they go for.
    legs: Option<(SkillId, Option<ItemId>)>,
    has_succeeded: bool,
    began: f32,
    deadline: f32,
    patience: f32,
}

impl Task {
    pub fn new(
        order: Order,
        next: Option<&Order>,
        senses: &Senses,
        body: &Body,
        foresight: f32,
        patience: f32,
    ) -> Self {
        let model = body.model();
        let offered = |kind, area| {
            let offer = senses
                .layout
                .spot(kind, area)
                .and_then(|spot| senses.offer(spot, body, foresight.max(patience)));
            offer
                .into_iter()
                .flat_map(|offer| offer.items)
                .map(|item| (item, model.items[item].due))
                .collect()
        };
        let (mut items, mut lead, mut has_succeeded) = (Vec::new(), None, false);
        match (&order, next) {
            (&Order::Pick(kind, area), _) => {
                items = offered(kind, area);
                let mut all =
                    senses.layout.spot(kind, area).into_iter().flat_map(|spot| &spot.items);
                has_succeeded = all.any(|&item| senses.has_taken(item, model.time - ON_THE_WAY));
            }
            (&Order::Move(to), Some(&Order::Pick(kind, area))) if to == area => {
                items = offered(kind, area);
                lead = soonest(body, &items);
            }
            _ => {}
        }
        let waits = if let Order::Wait(seconds) = order { seconds } else { patience };
        let (began, deadline) = (model.time, model.time + DEADLINE + waits);
        Self { order, items, lead, legs: None, has_succeeded, began, deadline, patience }
    }

    /// Whether it is on its way to an item, so that a new plan loses nothing by replacing it.
    pub fn is_errand(&self) -> bool {
        self.legs.is_some_and(|(_, item)| item.is_some())
    }

    /// Goes on with an earlier task's way to the same item. Otherwise each new plan would
    /// forget that the item is proving hard to reach.
    pub fn take_over(&mut self, earlier: &Self, body: &Body) {
        if let Some((skill, Some(item))) = earlier.legs
            && body.is_running(skill)
            && self.items.iter().any(|wanted| wanted.0 == item)
        {
            (self.legs, self.deadline) = (earlier.legs, earlier.deadline);
        }
    }

    /// Call it on every tick, from the one in which the task began.
    pub fn advance(&mut self, body: &mut Body, senses: &mut Senses) -> Progress {
        let (now, ended) = (body.model().time, self.take_ending(body));
        if !body.model().me.alive {
            return Some(Err(Lapse::Skill(Failure::Died)));
        }
        if now > self.deadline {
            self.legs
                .and_then(|legs| legs.1)
                .into_iter()
                .for_each(|item| senses.note_attempt(item, now, false));
            return Some(Err(Lapse::TooSlow));
        }
        let errand_end = match ended {
            Some((Some(item), end)) => self.after_item(item, end, body, senses),
            Some((None, end)) => Some(end.map_err(Lapse::Skill)),
            None => None,
        };
        match self.order.clone() {
            _ if errand_end.is_some() && self.order != Order::Attack => errand_end,
            Order::Move(area) => self.travel(area, body, senses),
            Order::Pick(..) => self.pick(body, senses),
            Order::Attack => self.attack(body),
            Order::Elude(refuges) => self.run(body, |body| {
                Some(refuge(&refuges, body, senses).map_or(Skill::Retreat(None), Skill::GoTo))
            }),
            Order::Wait(seconds) => {
                body.halt();
                (now - self.began >= seconds).then_some(Ok(()))
            }
            Order::GoTo(place) => self.run(body, |_| Some(Skill::GoTo(place))),
            Order::Wander => self.run(body, |body| random_place(body).map(Skill::GoTo)),
            Order::Follow => self.run(body, |body| body.model().latest_enemy().map(Skill::Follow)),
            Order::Say(text) => {
                body.send(gamebots::commands::Chat {
                    text: text.into(),
                    global: Some(true),
                    ..Default::default()
                });
                Some(Ok(()))
            }
            Order::Prefer(weapon) => {
                body.prefer_weapon(weapon);
                Some(Ok(()))
            }
        }
    }

    /// Stops the legs, if this task is what moves them.
    pub fn cancel(&self, body: &mut Body) {
        self.legs.into_iter().for_each(|(skill, _)| body.cancel(skill));
    }

    fn take_ending(&mut self, body: &Body) -> Option<(Option<ItemId>, Result<(), Failure>)> {
        let (skill, item) = self.legs?;
        let (_, end) = body.finished().iter().find(|(ended, _)| *ended == skill)?;
        self.legs = None;
        Some((item, *end))
    }

    /// Ends the task only if something else has taken the legs.
    fn after_item(
        &mut self,
        item: ItemId,
        end: Result<(), Failure>,
        body: &Body,
        senses: &mut Senses,
    ) -> Progress {
        let model = body.model();
        let is_taken = senses.has_taken(item, model.time);
        let is_due_soon = model.items[item].due > model.time - 0.5;
        match end {
            Err(Failure::Replaced | Failure::Died) => return Some(end.map_err(Lapse::Skill)),
            Ok(()) | Err(Failure::Gone) if !is_taken && is_due_soon => {}
            _ => senses.note_attempt(item, model.time, is_taken),
        }
        None
    }

    /// Forgets the items that are taken, of no more use, or later than the bot's patience.
    fn review_items(&mut self, body: &Body, senses: &Senses) {
        let (model, patience) = (body.model(), self.patience);
        self.has_succeeded |=
            self.items.iter().any(|&(item, _)| senses.has_taken(item, self.began));
        self.items.retain(|&(item, due)| {
            model.items[item].due <= due.max(model.time) + patience
                && model.worth(item) > 0.0
                && !senses.is_shunned(item, model.time)
        });
    }

    fn travel(&mut self, area: usize, body: &mut Body, senses: &Senses) -> Progress {
        self.review_items(body, senses);
        if self.lead.is_some() {
            if senses.area(body.model()) == Some(area) || self.has_succeeded {
                return Some(Ok(()));
            }
            if self.items.is_empty() {
                return Some(Err(Lapse::BonusGone));
            }
            self.lead = self
                .lead
                .filter(|lead| self.items.iter().any(|item| item.0 == *lead))
                .or_else(|| soonest(body, &self.items));
        }
        let passing =
            item_in_sight(body, IN_PASSING, |item| !senses.is_shunned(item, body.model().time));
        let detour = self.legs.and_then(|legs| legs.1).filter(|&item| Some(item) != self.lead);
        match detour.or(passing).or(self.lead) {
            Some(item) => self.go_for(item, body),
            None => self.run(body, |_| {
                Some(Skill::GoTo(Place::Point(senses.layout.areas.all()[area].centre)))
            }),
        }
    }

    fn pick(&mut self, body: &mut Body, senses: &Senses) -> Progress {
        self.review_items(body, senses);
        let current = self
            .legs
            .and_then(|legs| legs.1)
            .filter(|item| self.items.iter().any(|left| left.0 == *item));
        let Some(item) = current.or_else(|| soonest(body, &self.items)) else {
            return Some(if self.has_succeeded { Ok(()) } else { Err(Lapse::BonusGone) });
        };
        let model = body.model();
        let is_on_the_spot = model.atlas().items[item].location.distance(model.me.location) < 40.0;
        if self.legs.is_none() && is_on_the_spot && model.items[item].due > model.time {
            return None;
        }
        self.go_for(item, body)
    }

    /// Leaves the feet to the fight. Before there is one, looks where the enemy was.
    fn attack(&mut self, body: &mut Body) -> Progress {
        if body.arms().is_some() {
            self.has_succeeded = true;
            self.legs = None;
            body.halt();
            return None;
        }
        if self.has_succeeded {
            return Some(Ok(()));
        }
        if body.model().time - self.began > self.patience {
            return Some(Err(Lapse::EnemyAbsent));
        }
        let last_place = body.model().latest_enemy().map(Place::Player);
        let is_near = |place: &Place| {
            time_to(body, place).is_some_and(|time| (0.3..self.patience).contains(&time))
        };
        if let Some(place) = last_place.filter(|place| self.legs.is_none() && is_near(place)) {
            self.legs = Some((body.start(Skill::GoTo(place)), None));
        }
        None
    }

    fn go_for(&mut self, item: ItemId, body: &mut Body) -> Progress {
        if self.legs.is_none_or(|legs| legs.1 != Some(item)) {
            self.legs = Some((body.start(Skill::GoTo(Place::Item(item))), Some(item)));
        }
        None
    }

    /// Starts a skill unless one runs. Its end will be the task's.
    fn run(&mut self, body: &mut Body, skill: impl FnOnce(&mut Body) -> Option<Skill>) -> Progress {
        if self.legs.is_none() {
            let Some(skill) = skill(body) else { return Some(Err(Lapse::Skill(Failure::Lost))) };
            self.legs = Some((body.start(skill), None));
        }
        None
    }
}

/// The item that can be had first.
fn soonest(body: &Body, items: &[(ItemId, f32)]) -> Option<ItemId> {
    let model = body.model();
    let timed = items.iter().filter_map(|&(item, _)| {
        Some((item, time_to(body, &Place::Item(item))?.max(model.items[item].due - model.time)))
    });
    Some(timed.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

/// The centre of the nearest other area among `refuges` that the bot reaches before the enemy.
fn refuge(refuges: &[usize], body: &Body, senses: &Senses) -> Option<Place> {
    let (enemy, here) = (body.model().latest_enemy().map(Place::Player), senses.area(body.model()));
    let timed = refuges.iter().filter(|&&area| Some(area) != here).filter_map(|&area| {
        let place = Place::Point(senses.layout.areas.all().get(area)?.centre);
        let (mine, theirs) = (
            time_to(body, &place)?,
            enemy.as_ref().and_then(|enemy| body.travel_time(enemy, &place)),
        );
        theirs.is_none_or(|theirs| mine < theirs).then_some((place, mine))
    });
    Some(timed.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}
