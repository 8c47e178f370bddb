//! Skills: what a body does by itself, over time, once it is told.

mod arms;
mod controls;
mod entry;
mod experience;
mod legs;
mod navigator;
mod stretch;
mod tactics;

use std::fmt;

use crate::{Place, PlayerId, WorldModel};

pub(crate) use arms::{Arms, Fight};
pub(crate) use controls::{Controls, Focus};
pub(crate) use legs::{Errand, Legs};

/// Names one run of a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SkillId(pub(crate) u64);

/// Something that takes time. `Fight` uses the arms and the others the legs, so a bot can fight
/// on its way somewhere.
#[derive(Clone, Debug, PartialEq)]
pub enum Skill {
    /// Travel to a place. It succeeds on arrival, or on taking the item that is the place.
    GoTo(Place),
    /// Stay near a player, until it is lost or dead.
    Follow(PlayerId),
    /// Run from a player, or from the enemy known last, to somewhere that the bot reaches first.
    Retreat(Option<PlayerId>),
    /// Shoot at a player with the best weapon, until it is dead or lost.
    Fight {
        /// The enemy.
        target: PlayerId,
        /// The distance to keep while the legs are idle; `None` for what suits the weapon.
        range: Option<f32>,
    },
}

impl Skill {
    /// The skill as a program would write it, such as `go_to(healthpack3)`.
    pub fn describe(&self, model: &WorldModel) -> String {
        let player = |id: &PlayerId| model.players.get(*id).map_or("?", |player| &player.name);
        match self {
            Skill::GoTo(place) => {
                let atlas = model.atlas();
                let place = match place {
                    Place::Location(at) => format!("{:.0},{:.0},{:.0}", at.x, at.y, at.z),
                    Place::Point(id) => {
                        atlas.points.get(id.index()).map_or("?", |point| &point.name).into()
                    }
                    Place::Item(id) => atlas.items.get(*id).map_or("?", |item| &item.name).into(),
                    Place::Dropped(id) => format!("\"{id}\""),
                    Place::Player(id) => player(id).into(),
                    Place::Flag(team) => format!("flag({team})"),
                    Place::Base(team) => format!("base({team})"),
                };
                format!("go_to({place})")
            }
            Skill::Follow(id) => format!("follow({})", player(id)),
            Skill::Retreat(None) => "retreat".into(),
            Skill::Retreat(Some(id)) => format!("retreat({})", player(id)),
            Skill::Fight { target, .. } => format!("fight({})", player(target)),
        }
    }
}

/// Why a skill did not succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The navigation graph has no way there.
    NoRoute,
    /// Every way that was tried has failed.
    Stuck,
    /// The item has been taken, or the player has died or left.
    Gone,
    /// The bot does not know where the place or player is.
    Lost,
    /// The bot is dead, or not in a game.
    Died,
    /// Another skill or command has taken over.
    Replaced,
}

impl Failure {
    /// Its name in programs.
    pub fn name(self) -> &'static str {
        ["no_route", "stuck", "gone", "lost", "died", "replaced"][self as usize]
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Failure::NoRoute => "there is no route",
            Failure::Stuck => "every way that was tried has failed",
            Failure::Gone => "it is gone",
            Failure::Lost => "the bot does not know where its target is",
            Failure::Died => "the bot is not alive",
            Failure::Replaced => "another order has taken over",
        })
    }
}

impl std::error::Error for Failure {}

/// How a skill stands after a step: `None` while it runs.
pub(crate) type Progress = Option<Result<(), Failure>>;
