//! A seat, and the player in it.

use gamebots::{Id, Message, Text, Vec3, ut};
use level::Body;
use world::{Seat, Standing, StuckMeter, Team};

use crate::{
    Ticks, armour::Armour, batch::Schedule, combo::Combo, firing::Gun, hearing::Ears,
    inventory::Inventory, motion::Contacts, pickups::Clearing, rays::Ray, settings::Settings,
    sight::Eyes, view::View,
};

const FULL_HEALTH: i32 = 100;
const MOST_HEALTH: i32 = 199;

/// How far a seat is from playing. Each state includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Free,
    /// Before `INIT`, or after `DISCONNECT`.
    Reserved,
    Dead,
    Alive,
}

pub(crate) struct Player {
    pub seat: Seat,
    pub presence: Presence,
    /// Tells apart the players who have had this seat.
    pub number: usize,
    pub id: Id,
    pub self_id: Id,
    /// The name that others see. Pogamut's bots change it with their state, so the standing
    /// keeps the one they entered with.
    pub name: Text,
    pub standing: Standing,
    pub stuck: StuckMeter,
    pub settings: Settings,
    pub rays: Vec<Ray>,
    pub adrenaline: f32,
    pub wants_to_spawn: bool,
    /// Whether it left the game alive, by its own choice.
    pub has_fled: bool,
    pub life: Life,
    pub eyes: Eyes,
    pub schedule: Schedule,
    pub outbox: Vec<Message>,
}

/// All that a death ends.
pub(crate) struct Life {
    pub body: Body,
    pub view: View,
    pub health: i32,
    pub armour: Armour,
    pub inventory: Inventory,
    pub gun: Gun,
    pub combo: Option<Combo>,
    pub double_damage_until: Ticks,
    pub has_flag: bool,
    pub ears: Ears,
    pub contacts: Contacts,
    pub clearing: Clearing,
}

impl Life {
    pub fn new(location: Vec3, yaw: i32, health: i32) -> Life {
        Life {
            body: Body::standing_at(location),
            view: View::new(yaw),
            health,
            armour: Armour::default(),
            inventory: Inventory::default(),
            gun: Gun::default(),
            combo: None,
            double_damage_until: 0,
            has_flag: false,
            ears: Ears::default(),
            contacts: Contacts::default(),
            clearing: Clearing::default(),
        }
    }
}

impl Player {
    pub fn new(seat: &Seat, number: usize, id: Id) -> Player {
        let name = seat.name.clone().unwrap_or_else(|| format!("Bot{number}").into());
        Player {
            seat: seat.clone(),
            presence: Presence::Reserved,
            number,
            self_id: format!("SELF_{id}").into(),
            id,
            standing: Standing { name: name.to_string(), ..Standing::default() },
            name,
            stuck: StuckMeter::default(),
            settings: Settings::of(seat),
            rays: Ray::standard(),
            adrenaline: 0.0,
            wants_to_spawn: false,
            has_fled: false,
            life: Life::new(Vec3::ZERO, 0, 0),
            eyes: Eyes::default(),
            schedule: Schedule::default(),
            outbox: Vec::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.presence == Presence::Alive
    }

    pub fn is_playing(&self) -> bool {
        self.presence >= Presence::Dead
    }

    pub fn team(&self) -> Option<Team> {
        self.standing.team
    }

    pub fn is_teammate_of(&self, other: &Player) -> bool {
        self.team().is_some() && self.team() == other.team()
    }

    pub fn location(&self) -> Vec3 {
        self.life.body.location
    }

    #[inline]
    pub fn tell(&mut self, message: impl Into<Message>) {
        self.outbox.push(message.into());
    }

    /// The share of health and damage that the handicap leaves.
    pub fn strength(&self) -> f32 {
        f32::from(self.seat.handicap) / 100.0
    }

    pub fn full_health(&self) -> i32 {
        FULL_HEALTH * i32::from(self.seat.handicap) / 100
    }

    pub fn most_health(&self) -> i32 {
        MOST_HEALTH * i32::from(self.seat.handicap) / 100
    }

    /// Says whether it gained anything.
    pub fn heal(&mut self, amount: i32, beyond_full: bool) -> bool {
        let limit = if beyond_full { self.most_health() } else { self.full_health() };
        let gains = self.life.health < limit;
        if gains {
            self.life.health = (self.life.health + amount).min(limit);
        }
        gains
    }

    /// The upright cylinder that shots can hit: its centre and half its height.
    pub fn silhouette(&self) -> (Vec3, f32) {
        let half_height = self.life.body.half_height();
        let shrunk =
            if self.life.combo == Some(Combo::PintSized) { half_height / 2.0 } else { 0.0 };
        (self.location() - Vec3::Z * shrunk, half_height - shrunk)
    }

    /// Whether the body overlaps an upright cylinder.
    pub fn touches(&self, centre: Vec3, radius: f32, half_height: f32) -> bool {
        let (apart, reach) = (centre - self.location(), radius + ut::PLAYER_RADIUS);
        apart.truncate().length_squared() < reach * reach
            && apart.z.abs() < half_height + self.life.body.half_height()
    }
}
