//! One bot's presence in a world: what it knows, and what it is doing.

use std::sync::Arc;

use gamebots::{Command, Message, Text, Vec3, commands, ut};
use nav::{Coefficients, LinkId, NodeId, Router};
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::skills::{Arms, Controls, Errand, Fight, Focus, Legs};
use crate::{
    Atlas, ClassId, Event, Failure, ItemId, Place, PlanningView, Skill, SkillId, WorldModel,
};

/// Seconds for which a glance lasts.
const GLANCE: f32 = 0.7;

/// A world model and skills. A [`Mind`](crate::Mind) reads the one and starts the others.
#[derive(Debug)]
pub struct Body {
    /// What the bot asks for when it joins: its name, team, skin and so on.
    pub init: commands::Init,
    /// What its planner shows to those who watch.
    pub planning: Option<PlanningView>,
    model: WorldModel,
    controls: Controls,
    legs: Legs,
    arms: Arms,
    errand: Option<Errand>,
    fight: Option<Fight>,
    /// What to look at outside fights, and until when.
    gaze: Option<(Place, f32)>,
    finished: Vec<(SkillId, Result<(), Failure>)>,
    skills_started: u64,
    /// Whether the mind has changed what the skills should do since they last steered.
    redirected: bool,
    /// Whether the mind leaves weapons to the skills: it has used those, and chosen none itself.
    manages_weapons: Option<bool>,
    coefficients: Coefficients,
    match_is_on: bool,
    has_had_match: bool,
    connected: bool,
    /// Whether it has left a match that goes on, so that the world's `FIN` only confirms that.
    has_walked_out: bool,
    rng: ChaCha8Rng,
}

impl Body {
    /// A body that is in no match yet.
    pub fn new(name: impl Into<Text>) -> Body {
        Body {
            init: commands::Init { name: Some(name.into()), ..Default::default() },
            planning: None,
            model: WorldModel::default(),
            controls: Controls::default(),
            legs: Legs::default(),
            arms: Arms::default(),
            errand: None,
            fight: None,
            gaze: None,
            finished: Vec::new(),
            skills_started: 0,
            redirected: false,
            manages_weapons: None,
            coefficients: Coefficients::default(),
            match_is_on: false,
            has_had_match: false,
            connected: false,
            has_walked_out: false,
            rng: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// The bot's name.
    pub fn name(&self) -> &str {
        self.init.name.as_deref().unwrap_or_default()
    }

    /// What the bot knows.
    pub fn model(&self) -> &WorldModel {
        &self.model
    }

    /// The bot's random numbers, which the match's seed fixes.
    pub fn rng(&mut self) -> &mut ChaCha8Rng {
        &mut self.rng
    }

    /// Whether there is a match to join.
    pub fn match_is_on(&self) -> bool {
        self.match_is_on && (!self.model.finished || self.has_walked_out)
    }

    /// Joins the match, unless it has already; false if none is on.
    pub fn connect(&mut self) -> bool {
        if self.match_is_on() && !std::mem::replace(&mut self.connected, true) {
            self.controls.send(self.init.clone());
        }
        self.match_is_on()
    }

    /// Leaves the match.
    pub fn disconnect(&mut self) {
        if std::mem::take(&mut self.connected) {
            self.has_walked_out = self.match_is_on();
            self.controls.send(commands::Disconnect::default());
        }
        self.model.leave();
        self.collapse();
    }

    /// Sends any command. One that moves or fires ends the skill that did so until now.
    pub fn send(&mut self, command: impl Into<Command>) {
        let command = command.into();
        match command {
            Command::Move(_) | Command::MoveAhead(_) | Command::Stop(_) | Command::Goto(_) => {
                self.end_errand(Err(Failure::Replaced));
                self.legs.forget();
                self.controls.forget_order();
            }
            Command::Shoot(_)
            | Command::StopShoot(_)
            | Command::Fight(_)
            | Command::StopFight(_) => {
                self.end_fight(Err(Failure::Replaced));
                self.arms.release(&mut self.controls);
            }
            Command::ChangeWeapon(_) => self.manages_weapons = Some(false),
            Command::Init(_) => self.connected = true,
            Command::Disconnect(_) => return self.disconnect(),
            _ => {}
        }
        self.controls.send(command);
    }

    /// Starts a skill in place of the one that uses the same limbs. Its end, even an immediate
    /// one, is reported by [`finished`](Self::finished) in a later tick.
    pub fn start(&mut self, skill: Skill) -> SkillId {
        self.skills_started += 1;
        let id = SkillId(self.skills_started);
        self.redirected = true;
        self.manages_weapons.get_or_insert(true);
        let begun = match skill {
            _ if !self.model.me.alive => Err(Failure::Died),
            Skill::Fight { target, range } => {
                Fight::begin(id, target, range, &self.model).map(|fight| {
                    self.end_fight(Err(Failure::Replaced));
                    self.fight = Some(fight);
                })
            }
            _ => Errand::begin(id, skill, &self.model).map(|errand| {
                self.end_errand(Err(Failure::Replaced));
                self.errand = Some(errand);
            }),
        };
        if begun.is_err() {
            self.finished.push((id, begun));
        }
        id
    }

    /// Starts to travel one link, from its start, whether or not a cheaper way exists.
    pub fn take_link(&mut self, link: LinkId) -> SkillId {
        let id = self.start(Skill::GoTo(Place::Point(self.model.atlas().graph().link(link).to)));
        self.legs.navigator.take(link, &self.model);
        id
    }

    /// Stops a skill if it is running, without a report.
    pub fn cancel(&mut self, id: SkillId) {
        self.errand.take_if(|errand| errand.id == id);
        self.fight.take_if(|fight| fight.id == id);
        self.redirected = true;
    }

    /// Stops whatever skill the legs have, without a report. In a fight they then serve that.
    pub fn halt(&mut self) {
        self.redirected |= self.errand.take().is_some();
    }

    /// Whether a skill is running.
    pub fn is_running(&self, id: SkillId) -> bool {
        self.errand.as_ref().is_some_and(|errand| errand.id == id)
            || self.fight.as_ref().is_some_and(|fight| fight.id == id)
    }

    /// The skills that have ended since the mind last thought, and how.
    pub fn finished(&self) -> &[(SkillId, Result<(), Failure>)] {
        &self.finished
    }

    /// What the legs are doing.
    pub fn legs(&self) -> Option<&Skill> {
        self.errand.as_ref().map(|errand| &errand.skill)
    }

    /// What the arms are doing.
    pub fn arms(&self) -> Option<Skill> {
        self.fight.as_ref().map(|fight| Skill::Fight { target: fight.target, range: fight.range })
    }

    /// The places that the body is about to pass.
    pub fn route(&self) -> Vec<Vec3> {
        self.legs.route(&self.model)
    }

    /// The next point and the goal, if the body finds its own way. They change when the route does.
    pub fn route_ends(&self) -> Option<(Option<nav::NodeId>, Vec3)> {
        self.legs.route_ends()
    }

    /// Routes by this bot's own costs: its coefficients, and the links that have failed it.
    pub fn router(&self) -> &Router {
        self.legs.navigator.experience.router(self.model.atlas())
    }

    /// How this bot's routes bend toward, or away from, kinds of item.
    pub fn coefficients(&self) -> Coefficients {
        self.coefficients
    }

    /// Bends this bot's routes toward, or away from, kinds of item.
    pub fn set_coefficients(&mut self, coefficients: Coefficients) {
        self.coefficients = coefficients;
        self.legs.navigator.experience.set_coefficients(self.model.atlas(), coefficients);
    }

    /// Seconds that a player needs from one place to another.
    pub fn travel_time(&self, from: &Place, to: &Place) -> Option<f32> {
        let (model, atlas) = (&self.model, self.model.atlas());
        let (start, end) = (model.point_of(from)?, model.point_of(to)?);
        let (origin, goal) = (model.position(from)?, model.position(to)?);
        if start == end {
            return Some(origin.distance(goal) / ut::RUN_SPEED);
        }
        let off_graph =
            |location: Vec3, point: NodeId| location.distance(atlas.point(point).location);
        let first = atlas.graph().link(atlas.router().next_link(start, end)?);
        // One who has already passed the nearest point does not go back to it.
        let on_foot =
            off_graph(origin, first.to) - off_graph(atlas.point(start).location, first.to);
        Some(
            (atlas.router().cost(start, end)? + (on_foot + off_graph(goal, end)) / ut::RUN_SPEED)
                .max(0.0),
        )
    }

    /// The item that is worth most for the time it takes, among those expected to be there.
    pub fn best_item(&self) -> Option<ItemId> {
        let rated = self.useful_items().map(|(id, worth, time)| (id, worth / (time + 1.0)));
        Some(rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// The items that are worth more than `price` for each second that they add to the way to a
    /// place. First come those that gain most soonest.
    pub fn items_on_way(&self, to: &Place, price: f32) -> Vec<ItemId> {
        let (atlas, router) = (self.model.atlas(), self.router());
        let ends = atlas.locate(self.model.me.location).zip(self.model.point_of(to));
        let way = ends.and_then(|(here, goal)| Some((goal, router.cost(here, goal)?)));
        let Some((goal, direct)) = way else { return Vec::new() };
        let rated = self.useful_items().filter_map(|(id, worth, time)| {
            let detour = time + router.cost(atlas.items[id].point, goal)? - direct;
            let gain = worth - price * detour;
            (gain > 0.0).then_some((id, gain / (time + 1.0)))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated.into_iter().map(|(id, _)| id).collect()
    }

    /// Each item that the bot needs and expects to find, with its worth and the time to reach it.
    fn useful_items(&self) -> impl Iterator<Item = (ItemId, f32, f32)> {
        let (model, atlas, router) = (&self.model, self.model.atlas(), self.router());
        let time_to = atlas.locate(model.me.location).map(|here| router.costs_from(here));
        atlas.items.iter().enumerate().filter_map(move |(id, item)| {
            let worth = Some(model.worth(id)).filter(|&worth| worth > 0.0)?;
            let time = time_to.as_ref()?(item.point)?;
            // Standing on an item without getting it shows that it is of no use.
            let is_underfoot = item.location.distance(model.me.location) < 50.0;
            let is_there = model.items[id].due <= model.time + time && !is_underfoot;
            (is_there && model.items[id].shunned_until <= model.time).then_some((id, worth, time))
        })
    }

    /// Keeps looking at a place, except in fights; `None` looks ahead again.
    pub fn face(&mut self, place: Option<Place>) {
        self.gaze = place.map(|place| (place, f32::INFINITY));
        self.redirected = true;
    }

    /// Looks at a place for a moment.
    pub fn glance(&mut self, place: Place) {
        self.gaze = Some((place, self.model.time + GLANCE));
        self.redirected = true;
    }

    /// Makes skills use this weapon while it has ammo; `None` lets them choose.
    pub fn prefer_weapon(&mut self, class: Option<ClassId>) {
        self.manages_weapons = Some(true);
        self.arms.prefer(class, &self.model, &mut self.controls);
    }

    pub(crate) fn has_had_match(&self) -> bool {
        self.has_had_match
    }

    pub(crate) fn commands_waiting(&self) -> usize {
        self.controls.commands.len()
    }

    pub(crate) fn begin_match(&mut self, atlas: Arc<Atlas>, seed: u64) {
        self.end_match();
        (self.model, self.legs, self.arms) =
            (WorldModel::new(atlas), Legs::default(), Arms::default());
        self.set_coefficients(self.coefficients);
        self.rng = ChaCha8Rng::seed_from_u64(seed);
        (self.match_is_on, self.has_had_match) = (true, true);
    }

    pub(crate) fn end_match(&mut self) {
        (self.match_is_on, self.connected, self.has_walked_out) = (false, false, false);
        self.model.leave();
        self.collapse();
        self.controls = Controls::default();
    }

    /// The first half of a tick: learns from the messages, and lets the skills react.
    pub(crate) fn sense(&mut self, time: f32, messages: &[Message]) {
        self.model.advance(time);
        messages.iter().for_each(|message| self.model.apply(message));
        self.has_walked_out &= !self.model.joined;
        let has_died = self.model.events.iter().any(|event| matches!(event, Event::Died { .. }));
        if has_died || !self.model.me.alive {
            self.collapse();
        }
        self.steer();
    }

    /// The second half, after the mind has thought and been shown `reported` finished skills.
    pub(crate) fn act(&mut self, reported: usize, commands: &mut Vec<Command>) {
        self.finished.drain(..reported);
        if self.redirected {
            self.steer();
        }
        if self.fight.is_none() {
            self.arms.release(&mut self.controls);
            if self.manages_weapons == Some(true) {
                self.arms.get_ready(&self.model, &mut self.controls);
            }
            // A body that stopped in mid-jump would fall short.
            if self.errand.is_none() && !self.legs.navigator.is_committed(&self.model) {
                self.legs.rest(&mut self.controls);
            }
        }
        commands.append(&mut self.controls.commands);
    }

    fn steer(&mut self) {
        self.redirected = false;
        if let Some(end) = self.fight.as_ref().and_then(|fight| fight.progress(&self.model)) {
            self.end_fight(end);
        }
        self.controls.focus = self.focus();
        let Body { model, controls, legs, arms, rng, .. } = self;
        if let Some(end) =
            self.errand.as_mut().and_then(|errand| errand.step(legs, model, controls))
        {
            if let Some(Errand { skill: Skill::GoTo(Place::Item(item)), .. }) = self.errand
                && end == Err(Failure::Stuck)
            {
                model.items[item].give_up(model.time);
            }
            self.finished.extend(self.errand.take().map(|errand| (errand.id, end)));
        } else if let Some(fight) = self.fight.as_mut().filter(|_| self.errand.is_none()) {
            if model.atlas().handshake.game.offers_fight {
                legs.rest(controls);
            } else {
                fight.footwork(legs, model, controls, rng);
            }
        }
        if let Some(fight) = &self.fight {
            arms.fire(fight, self.errand.is_none(), model, controls);
        }
    }

    fn focus(&mut self) -> Focus {
        if let Some(fight) = &self.fight {
            let enemy = &self.model.players[fight.target];
            return if enemy.visible {
                Focus::Player(enemy.id.clone())
            } else {
                Focus::Location(enemy.location)
            };
        }
        self.gaze.take_if(|gaze| gaze.1 <= self.model.time);
        let location = self.gaze.as_ref().and_then(|gaze| self.model.position(&gaze.0));
        let followed = match self.legs() {
            Some(&Skill::Follow(id)) => {
                Some(&self.model.players[id]).filter(|player| player.visible)
            }
            _ => None,
        };
        let on_player = || followed.map(|player| Focus::Player(player.id.clone()));
        location.map(Focus::Location).or_else(on_player).unwrap_or_default()
    }

    /// The body is gone, and with it the world's standing orders.
    fn collapse(&mut self) {
        self.end_errand(Err(Failure::Died));
        self.end_fight(Err(Failure::Died));
        self.legs.forget();
        self.controls.forget_order();
        (self.arms, self.gaze) = (Arms::default(), None);
    }

    fn end_errand(&mut self, end: Result<(), Failure>) {
        self.finished.extend(self.errand.take().map(|errand| (errand.id, end)));
    }

    fn end_fight(&mut self, end: Result<(), Failure>) {
        self.finished.extend(self.fight.take().map(|fight| (fight.id, end)));
    }
}
