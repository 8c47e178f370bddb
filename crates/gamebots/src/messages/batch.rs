//! What a bot senses at regular times. A thing that leaves view is just absent from the next batch.

use crate::{Id, Rotation, Text, Vec3};

records! {
    /// The world has advanced, and all messages of this tick are sent. It also comes while dead.
    Tick "TICK" [extension] { "Time" time: f64 }
    /// The server is running; for control clients.
    Alive "ALIVE" { "Time" time: f64 }
    /// Where the bot is, between batches.
    Update "UPD" { "Loc" location: Vec3, "Rot" rotation: Rotation, "Vel" velocity: Vec3 }
    /// A batch begins.
    Begin "BEG" { "Time" time: f64 }
    /// The batch is complete.
    End "END" { "Time" time: f64 }
    /// A player's score.
    PlayerScore "PLS" { "Id" id: Id, "Score" score: i32, "Deaths" deaths: i32 }
    /// A team's score.
    TeamScore "TES" { "Id" id: Id, "Team" team: i32, "Score" score: i32 }
    /// The bot's own body.
    Myself "SLF" {
        /// `SELF_` and the bot's id.
        "Id" id: Id,
        "BotId" bot_id: Id, "Vehicle" vehicle: bool, "Location" location: Vec3, "Rotation" rotation: Rotation,
        "Velocity" velocity: Vec3, "Name" name: Text, "Team" team: i32, "Health" health: i32,
        /// The inventory id of the weapon in hand.
        "Weapon" weapon: Id,
        "Shooting" shooting: bool,
        /// The total, with the small shield.
        "Armor" armor: i32,
        "SmallArmor" small_armor: i32, "Adrenaline" adrenaline: i32, "Crouched" crouched: bool,
        "Walking" walking: bool, "FloorLocation" floor_location: Vec3, "FloorNormal" floor_normal: Vec3,
        "Combo" combo: Id,
        /// The game time at which double damage ends.
        "UDamageTime" double_damage_until: f64,
        "PrimaryAmmo" primary_ammo: i32, "SecondaryAmmo" secondary_ammo: i32, "AltFiring" alt_firing: Option<bool>,
    }
    /// Another player: in a batch one that is seen, in a list one that is in the game.
    Player "PLR" {
        "Id" id: Id, "Spectator" spectator: bool, "Rotation" rotation: Option<Rotation>,
        "Location" location: Option<Vec3>, "Velocity" velocity: Option<Vec3>, "Name" name: Text,
        /// 0 red, 1 blue, 255 none.
        "Team" team: i32,
        "Crouched" crouched: Option<bool>,
        /// The class of the weapon in hand.
        "Weapon" weapon: Option<Id>,
        /// 0 no, 1 primary, 2 alternate.
        "Firing" firing: Option<i32>,
        "Jmx" jmx: Option<Text>,
    }
    /// A projectile in view.
    Projectile "PRJ" {
        "Id" id: Id, "ImpactTime" impact_time: f32, "Direction" direction: Vec3, "Speed" speed: f32,
        "Velocity" velocity: Vec3, "Location" location: Vec3,
        /// Where the shooter is now.
        "Origin" origin: Vec3,
        "DamageRadius" damage_radius: f32, "Type" class: Id,
    }
    /// A team's flag.
    Flag "FLG" {
        "Id" id: Id, "Team" team: i32,
        /// `Home`, `Held` or `Dropped`, in any letter case.
        "State" state: Id,
        "Visible" visible: bool, "Location" location: Option<Vec3>, "Holder" holder: Option<Id>,
    }
    /// A noise, and the direction to it.
    HeardNoise "HRN" { "Source" source: Id, "Type" class: Id, "Rotation" rotation: Rotation, "Distance" distance: f32 }
    /// The sound of a pick-up, and the direction to it.
    HeardPickup "HRP" { "Source" source: Id, "Type" class: Id, "Rotation" rotation: Rotation, "Distance" distance: f32 }
    /// What one of the bot's rays hits.
    Ray "ATR" {
        "Id" id: Id, "From" from: Vec3, "To" to: Vec3, "FastTrace" fast_trace: bool,
        "FloorCorrection" floor_correction: bool, "Result" hit: bool, "HitNormal" hit_normal: Vec3,
        "HitLocation" hit_location: Vec3, "TraceActors" trace_actors: bool, "HitId" hit_id: Id,
    }
}
