//! The skill of fighting: weapon, trigger and footwork.

use gamebots::{Id, commands};
use rand::{RngExt, rngs::ChaCha8Rng};

use super::legs::goal_at;
use super::navigator::Goal;
use super::{Controls, Failure, Legs, Progress, SkillId, tactics};
use crate::{ClassId, Event, Place, PlayerId, WorldModel};

/// An enemy that has not been seen for this many seconds is lost.
const MEMORY: f32 = 1.5;
/// Seconds between looks at the choice of weapon and mode.
const REVIEW: f32 = 0.3;
/// About how long a change of weapon takes.
const SWITCH: f32 = 0.8;
/// Another weapon must be this much better to be worth that time.
const WORTH_SWITCHING: f32 = 1.4;
/// The distance at which a weapon is chosen when no enemy is in sight.
const USUAL_DISTANCE: f32 = 700.0;

/// A fight under way.
#[derive(Debug)]
pub(crate) struct Fight {
    pub id: SkillId,
    pub target: PlayerId,
    pub range: Option<f32>,
    began: f32,
    /// Where the feet are going, and until when.
    foothold: Option<(Goal, f32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Trigger {
    #[default]
    Released,
    Held {
        target: PlayerId,
        alt: bool,
    },
    /// The world's combat AI has it.
    HandedOver {
        target: PlayerId,
        footwork: bool,
        range: Option<f32>,
    },
}

/// The state of a body's weapon and trigger.
#[derive(Debug, Default)]
pub(crate) struct Arms {
    /// The weapon that the mind insists on while it has ammo.
    pub preferred: Option<ClassId>,
    trigger: Trigger,
    next_review: f32,
    switching_until: f32,
}

impl Fight {
    pub fn begin(
        id: SkillId,
        target: PlayerId,
        range: Option<f32>,
        model: &WorldModel,
    ) -> Result<Fight, Failure> {
        model.players.get(target).and_then(|player| player.known_at).ok_or(Failure::Lost)?;
        Ok(Fight { id, target, range, began: model.time, foothold: None })
    }

    /// Whether the fight is over.
    pub fn progress(&self, model: &WorldModel) -> Progress {
        let enemy = &model.players[self.target];
        let is_killed =
            |event: &Event| matches!(*event, Event::Killed { victim, .. } if victim == self.target);
        if model.events.iter().any(is_killed) {
            Some(Ok(()))
        } else if enemy.known_at.is_none() {
            Some(Err(Failure::Gone))
        } else {
            let contact = enemy.seen_at.map_or(self.began, |seen| seen.max(self.began));
            (model.time - contact > MEMORY).then_some(Err(Failure::Lost))
        }
    }

    /// Circles an enemy in sight, and closes in on one that is far or hidden.
    pub fn footwork(
        &mut self,
        legs: &mut Legs,
        model: &WorldModel,
        controls: &mut Controls,
        rng: &mut ChaCha8Rng,
    ) {
        if self.foothold.is_none_or(|(_, until)| until <= model.time) {
            let enemy = &model.players[self.target];
            let range = self.range.unwrap_or_else(|| natural_range(model));
            let is_in_reach =
                enemy.visible && enemy.location.distance(model.me.location) < range * 2.0;
            let aside =
                is_in_reach.then(|| tactics::foothold(model, enemy.location, range, rng)).flatten();
            let goal = goal_at(&aside.map_or(Place::Player(self.target), Place::Point), model);
            self.foothold = goal.ok().map(|goal| (goal, model.time + rng.random_range(0.5..1.0)));
        }
        if self.foothold.is_none_or(|(goal, _)| legs.travel(goal, model, controls).is_some()) {
            self.foothold = None;
        }
    }
}

impl Arms {
    /// Fires at the fight's target whenever it is in sight.
    pub fn fire(
        &mut self,
        fight: &Fight,
        footwork: bool,
        model: &WorldModel,
        controls: &mut Controls,
    ) {
        let (target, enemy) = (fight.target, &model.players[fight.target]);
        if model.atlas().handshake.game.offers_fight {
            let trigger = Trigger::HandedOver { target, footwork, range: fight.range };
            if std::mem::replace(&mut self.trigger, trigger) != trigger {
                controls.send(commands::Fight {
                    target: Some(enemy.id.clone()),
                    footwork,
                    range: fight.range,
                    ..Default::default()
                });
            }
            return;
        }
        if !enemy.visible {
            return self.release(controls);
        }
        let is_on_target =
            matches!(self.trigger, Trigger::Held { target: held, .. } if held == target);
        if is_on_target && model.time < self.next_review {
            return;
        }
        self.next_review = model.time + REVIEW;
        let distance = enemy.location.distance(model.me.location);
        self.choose_weapon(distance, WORTH_SWITCHING, model, controls);
        let in_hand = model.me.weapon.and_then(|class| model.carried(class));
        let alt =
            in_hand.and_then(|weapon| model.best_mode(weapon, distance)).is_some_and(|mode| mode.0);
        if model.time < self.switching_until {
            self.next_review = model.time + 0.1;
        }
        // A change of weapon or a lost line of sight ends the order, so it is repeated.
        self.trigger = Trigger::Held { target, alt };
        controls.send(commands::Shoot {
            target: Some(enemy.id.clone()),
            alt: alt.then_some(true),
            ..Default::default()
        });
    }

    /// Takes in hand the weapon that suits most fights, so as not to change it under fire.
    pub fn get_ready(&mut self, model: &WorldModel, controls: &mut Controls) {
        if model.time >= self.next_review && !model.atlas().handshake.game.offers_fight {
            self.next_review = model.time + 1.0;
            self.choose_weapon(USUAL_DISTANCE, 1.05, model, controls);
        }
    }

    /// Ends what the skills have done with the trigger.
    pub fn release(&mut self, controls: &mut Controls) {
        match std::mem::take(&mut self.trigger) {
            Trigger::Released => {}
            Trigger::Held { .. } => controls.send(commands::StopShoot::default()),
            Trigger::HandedOver { .. } => controls.send(commands::StopFight::default()),
        }
    }

    pub fn prefer(&mut self, class: Option<ClassId>, model: &WorldModel, controls: &mut Controls) {
        if std::mem::replace(&mut self.preferred, class) == class
            && class.is_none_or(|_| model.me.weapon == class)
        {
            return;
        }
        self.next_review = model.time;
        if model.atlas().handshake.game.offers_fight {
            let carried = class.and_then(|class| model.carried(class));
            let id = carried.map_or(Id::from_static("best"), |weapon| weapon.id.clone());
            controls.send(commands::ChangeWeapon { id, ..Default::default() });
        }
    }

    fn choose_weapon(
        &mut self,
        distance: f32,
        margin: f32,
        model: &WorldModel,
        controls: &mut Controls,
    ) {
        let damage =
            |class: Option<ClassId>| Some(model.best_mode(model.carried(class?)?, distance)?.1);
        let preferred = self.preferred.filter(|_| damage(self.preferred).is_some());
        let best = preferred.or_else(|| model.best_weapon(distance));
        let is_better =
            preferred.is_some() || damage(best) > damage(model.me.weapon).map(|held| held * margin);
        if best != model.me.weapon
            && is_better
            && model.time >= self.switching_until
            && let Some(weapon) = best.and_then(|class| model.carried(class))
        {
            self.switching_until = model.time + SWITCH;
            controls.send(commands::ChangeWeapon { id: weapon.id.clone(), ..Default::default() });
        }
    }
}

/// Near for weapons that scatter or can be dodged, far for those that hit at once.
fn natural_range(model: &WorldModel) -> f32 {
    let weapon = model.me.weapon.and_then(|class| model.atlas().classes[class].weapon.as_ref());
    let Some(mode) = weapon.map(|weapon| &weapon.modes[0]) else { return USUAL_DISTANCE };
    let is_precise = mode.speed == 0.0 && mode.spread < 0.01;
    (if is_precise { 900.0 } else { 350.0 + mode.splash * 0.7 }).min(mode.range * 0.7)
}
