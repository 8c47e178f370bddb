//! What one bot knows: the map, and what a player in its place has seen and heard.

mod items;
mod update;
mod worth;

use std::sync::Arc;

use gamebots::{Id, Rotation, Text, Vec3};
use nav::NodeId;
use world::Team;

use crate::atlas::{Atlas, ClassId, ItemId};

pub use items::ItemState;

/// Beyond this many, the entries of players who have left are used again.
pub(crate) const MAX_PLAYERS: usize = 128;

/// An index into [`WorldModel::players`].
pub type PlayerId = usize;

/// The bot's own body.
#[derive(Clone, Debug, Default)]
pub struct Me {
    /// Its entry among the players, once it has joined.
    pub player: Option<PlayerId>,
    /// Whether it is in the game, at a known location.
    pub alive: bool,
    /// Of its centre.
    pub location: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Where it looks.
    pub rotation: Rotation,
    /// Its health.
    pub health: i32,
    /// Its armour.
    pub armour: i32,
    /// Its adrenaline.
    pub adrenaline: i32,
    /// Its team, in a team game.
    pub team: Option<Team>,
    /// The weapon in hand.
    pub weapon: Option<ClassId>,
    /// Whether it does double damage.
    pub double_damage: bool,
    /// When it was last hurt or ran into someone.
    pub jostled_at: Option<f32>,
}

/// The most that a body can have in this world.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Ordinary health packs heal up to here.
    pub health_full: i32,
    /// The most health.
    pub health_max: i32,
    /// The most armour.
    pub armour_max: i32,
    /// The most adrenaline.
    pub adrenaline_max: i32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { health_full: 100, health_max: 199, armour_max: 150, adrenaline_max: 100 }
    }
}

/// A player, as far as the bot knows.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The world's name for it.
    pub id: Id,
    /// Its name in programs.
    pub name: Text,
    /// Its name on the scoreboard.
    pub display_name: Text,
    /// Whether it has left the game.
    pub left: bool,
    /// Its team, once seen.
    pub team: Option<Team>,
    /// Whether it is in sight. The bot itself never is.
    pub visible: bool,
    /// Where it was at `known_at`.
    pub location: Vec3,
    /// Its velocity when last seen.
    pub velocity: Vec3,
    /// Where it looked when last seen.
    pub rotation: Rotation,
    /// Its weapon when last seen.
    pub weapon: Option<ClassId>,
    /// Whether it was firing when last seen.
    pub firing: bool,
    /// When it was last seen or heard in its present life.
    pub known_at: Option<f32>,
    /// When it was last seen in its present life.
    pub seen_at: Option<f32>,
    /// What this bot has done to it in its present life.
    pub damage_taken: i32,
    /// Its score.
    pub score: i32,
    /// How often it has died.
    pub deaths: i32,
    seen_in_batch: bool,
}

/// A weapon in the inventory.
#[derive(Clone, Debug)]
pub struct Carried {
    /// Its inventory id.
    pub id: Id,
    /// Its class.
    pub class: ClassId,
    /// Primary and secondary ammo.
    pub ammo: [i32; 2],
}

/// An item that someone has dropped, in sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Dropped {
    /// The world's name for it.
    pub id: Id,
    /// Its class.
    pub class: Option<ClassId>,
    /// Where it lies.
    pub location: Vec3,
}

/// A projectile in sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    /// The world's name for it.
    pub id: Id,
    /// Its class.
    pub class: Id,
    /// Where it is.
    pub location: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The radius of its blast.
    pub splash: f32,
}

/// Where a flag is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagState {
    /// At its base.
    Home,
    /// Carried.
    Held,
    /// On the ground.
    Dropped,
}

/// A team's flag.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    /// Where it is.
    pub state: FlagState,
    /// Where it was last known to be.
    pub location: Option<Vec3>,
    /// Who carries it, if that has been seen.
    pub holder: Option<PlayerId>,
    /// Whether it is in sight.
    pub visible: bool,
}

/// Something that happened in this tick.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names say what they are")]
pub enum Event {
    /// The bot has a new body, and knows where.
    Spawned,
    /// The bot has died.
    Died { killer: Option<PlayerId> },
    /// The bot has taken something; `item` is `None` for starting and dropped weapons.
    Picked { item: Option<ItemId>, class: Option<ClassId>, id: Id, amount: i32 },
    /// The bot is hurt; `by` is known only if in view.
    Damaged { amount: i32, by: Option<PlayerId> },
    /// The bot has hurt someone.
    Hit { victim: PlayerId, amount: i32 },
    /// Someone else has died.
    Killed { victim: PlayerId, killer: Option<PlayerId> },
    /// A sound: of a pick-up, or any other noise.
    Heard { pickup: bool, item: Option<ItemId>, player: Option<PlayerId>, location: Vec3 },
    /// Someone has said something.
    Chat { from: Option<PlayerId>, text: Text },
    /// The world has ended the `GOTO` with this id.
    GotoEnded { id: i32, arrived: bool },
}

/// Somewhere to go or to look.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// Coordinates.
    Location(Vec3),
    /// A navigation point.
    Point(NodeId),
    /// A pick-up of the map.
    Item(ItemId),
    /// A dropped item, by the world's id.
    Dropped(Id),
    /// Where a player is, or was last known to be.
    Player(PlayerId),
    /// Where a team's flag is, or was last known to be.
    Flag(Team),
    /// Where a team's flag belongs.
    Base(Team),
}

/// What is in sight, other than players and flags.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// Pick-ups of the map that are there.
    pub items: Vec<ItemId>,
    /// Item spots and lift centres, each with its present location.
    pub points: Vec<(NodeId, Vec3)>,
    /// Items that were dropped.
    pub dropped: Vec<Dropped>,
    /// Projectiles.
    pub projectiles: Vec<Projectile>,
}

/// One bot's knowledge of a match. Times are in seconds since the bot learnt of the match.
#[derive(Clone, Debug, Default)]
pub struct WorldModel {
    /// Now.
    pub time: f32,
    /// Whether the world has accepted the bot.
    pub joined: bool,
    /// Whether the world has said that the match is over for this bot.
    pub finished: bool,
    /// The bot's body.
    pub me: Me,
    /// The most that it can have.
    pub limits: Limits,
    /// Everyone heard of, the bot included.
    pub players: Vec<Player>,
    /// The state of each of the atlas' items.
    pub items: Vec<ItemState>,
    /// The inventory.
    pub weapons: Vec<Carried>,
    /// What the last complete batch showed.
    pub sight: Sight,
    /// The red and the blue flag.
    pub flags: [Option<Flag>; 2],
    /// The scores of red and blue.
    pub team_scores: [Option<i32>; 2],
    /// What happened in this tick.
    pub events: Vec<Event>,
    atlas: Arc<Atlas>,
    /// The batch that is arriving; over TCP it can span ticks.
    arriving: Sight,
    /// Ammo picked up before its weapon, by the ammo's class.
    spare_ammo: Vec<(ClassId, i32)>,
    server_time: f64,
    spawning: bool,
}

impl WorldModel {
    /// What a bot knows before it joins.
    pub fn new(atlas: Arc<Atlas>) -> WorldModel {
        let items = vec![ItemState::default(); atlas.items.len()];
        let mut model = WorldModel { atlas: atlas.clone(), items, ..WorldModel::default() };
        atlas.handshake.players.iter().for_each(|player| model.see_player(player));
        model
    }

    /// The map.
    pub fn atlas(&self) -> &Arc<Atlas> {
        &self.atlas
    }

    /// Whether a player is someone else, and not known to be on the bot's team.
    pub fn is_enemy(&self, player: PlayerId) -> bool {
        self.me.player != Some(player)
            && (self.me.team.is_none() || self.players[player].team != self.me.team)
    }

    /// The enemies in sight.
    pub fn visible_enemies(&self) -> impl Iterator<Item = PlayerId> {
        (0..self.players.len()).filter(|&id| self.players[id].visible && self.is_enemy(id))
    }

    /// The enemy that was seen or heard last; among those in sight, the nearest.
    pub fn latest_enemy(&self) -> Option<PlayerId> {
        let known = (0..self.players.len()).filter(|&id| self.is_enemy(id)).filter_map(|id| {
            let player = &self.players[id];
            Some((id, player.known_at?, player.location.distance_squared(self.me.location)))
        });
        Some(known.min_by(|a, b| b.1.total_cmp(&a.1).then(a.2.total_cmp(&b.2)))?.0)
    }

    /// The player with the world's id.
    pub fn player_by_id(&self, id: &Id) -> Option<PlayerId> {
        self.players.iter().position(|player| player.id == *id)
    }

    /// The player with this name in programs.
    pub fn player_named(&self, name: &str) -> Option<PlayerId> {
        self.players.iter().position(|player| player.name == name)
    }

    /// The weapon of this class in the inventory.
    pub fn carried(&self, class: ClassId) -> Option<&Carried> {
        self.weapons.iter().find(|weapon| weapon.class == class)
    }

    /// Where a place is, if that is known.
    pub fn position(&self, place: &Place) -> Option<Vec3> {
        match *place {
            Place::Location(location) => Some(location),
            Place::Point(point) => Some(self.atlas.points.get(point.index())?.location),
            Place::Item(item) => Some(self.atlas.items.get(item)?.location),
            Place::Dropped(ref id) => {
                Some(self.sight.dropped.iter().find(|item| item.id == *id)?.location)
            }
            Place::Player(id) if self.me.player == Some(id) => {
                self.me.alive.then_some(self.me.location)
            }
            Place::Player(id) => {
                self.players.get(id).and_then(|player| player.known_at.and(Some(player.location)))
            }
            Place::Flag(team) => self.flags[team as usize].as_ref()?.location,
            Place::Base(Team::Red) => self.atlas.handshake.game.red_base,
            Place::Base(Team::Blue) => self.atlas.handshake.game.blue_base,
        }
    }

    /// The navigation point that stands for a place.
    pub fn point_of(&self, place: &Place) -> Option<NodeId> {
        match *place {
            Place::Point(point) => (point.index() < self.atlas.points.len()).then_some(point),
            Place::Item(item) => Some(self.atlas.items.get(item)?.point),
            _ => self.atlas.locate(self.position(place)?),
        }
    }
}
