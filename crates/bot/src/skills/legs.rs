//! The skills that move a body: going, following and retreating.

use gamebots::Vec3;

use super::navigator::{Goal, Navigator};
use super::{Controls, Failure, Progress, Skill, SkillId, tactics};
use crate::{Event, Place, WorldModel};

/// A bot that is this near to a player has reached it.
const COMPANY: f32 = 160.0;
/// A moving goal is aimed at anew when it has moved this far.
const DRIFT: f32 = 120.0;

/// A skill of the legs, under way.
#[derive(Debug)]
pub(crate) struct Errand {
    pub id: SkillId,
    pub skill: Skill,
    place: Place,
    goal: Goal,
    /// When the item that is the place was due, as the errand began.
    due: f32,
    /// If the goal is a guess at where a player went: when the player was last known of.
    guessed_from: Option<f32>,
}

/// Takes a body to a goal: by its own navigator, or by the world's if that offers one.
#[derive(Debug, Default)]
pub(crate) struct Legs {
    pub navigator: Navigator,
    /// The goal that the world is steering to, and the number of that request.
    handed_over: Option<Goal>,
    request: i32,
}

impl Errand {
    pub fn begin(id: SkillId, skill: Skill, model: &WorldModel) -> Result<Errand, Failure> {
        let place = match skill {
            Skill::GoTo(ref place) => place.clone(),
            Skill::Follow(player) | Skill::Fight { target: player, .. } => Place::Player(player),
            Skill::Retreat(from) => {
                let threat =
                    from.or(model.latest_enemy()).and_then(|id| model.position(&Place::Player(id)));
                Place::Point(
                    tactics::refuge(model, threat.unwrap_or(model.me.location))
                        .ok_or(Failure::NoRoute)?,
                )
            }
        };
        let due = match place {
            Place::Item(item) => model.items.get(item).ok_or(Failure::Lost)?.due.max(model.time),
            _ => 0.0,
        };
        Ok(Errand { id, skill, goal: goal_at(&place, model)?, place, due, guessed_from: None })
    }

    pub fn step(
        &mut self,
        legs: &mut Legs,
        model: &WorldModel,
        controls: &mut Controls,
    ) -> Progress {
        if let Some(end) = self.ended_by_news(model) {
            return Some(end);
        }
        let is_moving_goal = match self.place {
            Place::Player(id) => model.players[id].known_at != self.guessed_from,
            Place::Flag(_) => true,
            _ => false,
        };
        if let Some(location) = model.position(&self.place).filter(|_| is_moving_goal) {
            let near = location.distance(model.me.location) < 2.0 * DRIFT;
            if location.distance(self.goal.location) > if near { DRIFT / 6.0 } else { DRIFT } {
                self.goal = goal_at(&self.place, model).unwrap_or(self.goal);
            }
        }
        let Place::Player(id) = self.place else { return legs.travel(self.goal, model, controls) };
        let player = &model.players[id];
        let is_near = player.visible && player.location.distance(model.me.location) < COMPANY;
        let progress = if is_near && !legs.navigator.is_committed(model) {
            legs.rest(controls);
            Some(Ok(()))
        } else {
            legs.travel(self.goal, model, controls)
        };
        match progress {
            Some(Ok(())) if matches!(self.skill, Skill::Follow(_)) => {
                if player.visible {
                    return None;
                }
                // One look round the corner, in the direction in which it was last seen to run.
                let ahead = model.atlas().locate(player.location + player.velocity.with_z(0.0));
                let guess = ahead.and_then(|point| goal_at(&Place::Point(point), model).ok());
                let Some(guess) = guess.filter(|_| self.guessed_from != player.known_at) else {
                    return Some(Err(Failure::Lost));
                };
                (self.goal, self.guessed_from) = (guess, player.known_at);
                None
            }
            progress => progress,
        }
    }

    fn ended_by_news(&self, model: &WorldModel) -> Progress {
        let taken = model.events.iter().any(|event| match (event, &self.place) {
            (Event::Picked { item, .. }, Place::Item(wanted)) => *item == Some(*wanted),
            (Event::Picked { id, .. }, Place::Dropped(wanted)) => id == wanted,
            _ => false,
        });
        let gone = match self.place {
            Place::Item(item) => model.items[item].due > self.due.max(model.time) + 2.0,
            Place::Player(_) => model.position(&self.place).is_none(),
            _ => false,
        };
        if taken { Some(Ok(())) } else { gone.then_some(Err(Failure::Gone)) }
    }
}

impl Legs {
    pub(super) fn travel(
        &mut self,
        goal: Goal,
        model: &WorldModel,
        controls: &mut Controls,
    ) -> Progress {
        let atlas = model.atlas();
        if !atlas.handshake.game.offers_goto {
            return self.navigator.step(goal, model, controls);
        }
        if self.handed_over.replace(goal) != Some(goal) {
            self.request = self.request.wrapping_add(1);
        }
        let report = model.events.iter().find_map(|event| match *event {
            Event::GotoEnded { id, arrived } if id == self.request => Some(arrived),
            _ => None,
        });
        if let Some(arrived) = report {
            self.handed_over = None;
            controls.forget_order();
            return Some(if arrived { Ok(()) } else { Err(Failure::Stuck) });
        }
        let point = atlas.point(goal.point);
        let item =
            point.item.map(|item| &atlas.items[item]).filter(|item| item.location == goal.location);
        let target =
            item.map(|item| &item.id).or((point.location == goal.location).then_some(&point.id));
        controls.goto(self.request, goal.location, target);
        None
    }

    /// Stops, once that is safe.
    pub fn rest(&mut self, controls: &mut Controls) {
        self.forget();
        controls.stand();
    }

    pub fn forget(&mut self) {
        self.navigator.reset();
        self.handed_over = None;
    }

    pub fn route_ends(&self) -> Option<(Option<nav::NodeId>, Vec3)> {
        self.navigator.route_ends().filter(|_| self.handed_over.is_none())
    }

    /// The places that the body is about to pass. Where the world steers, this is a guess.
    pub fn route(&self, model: &WorldModel) -> Vec<Vec3> {
        let (atlas, graph) = (model.atlas(), model.atlas().graph());
        let Some(goal) = self.handed_over else { return self.navigator.route(atlas).collect() };
        let route =
            atlas.locate(model.me.location).and_then(|from| atlas.router().route(from, goal.point));
        let links = route.unwrap_or_default().links;
        links
            .iter()
            .map(|&link| graph.position(graph.link(link).to))
            .chain([goal.location])
            .collect()
    }
}

pub(super) fn goal_at(place: &Place, model: &WorldModel) -> Result<Goal, Failure> {
    let mut location = model.position(place).filter(|at| at.is_finite()).ok_or(Failure::Lost)?;
    let point = model.point_of(place).ok_or(Failure::NoRoute)?;
    let floor = model.atlas().point(point).location;
    // A player in mid-jump is reached where it will land.
    if matches!(place, Place::Player(_)) && location.z > floor.z + 60.0 {
        location = floor;
    }
    Ok(Goal { point, location })
}
