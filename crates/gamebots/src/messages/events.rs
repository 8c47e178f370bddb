//! What happens to a bot, told as it happens.

use crate::{Id, Text, Vec3};

records! {
    /// This bot spawns.
    Spawned "SPW" {}
    /// A new inventory entry; it precedes its `IPK`.
    InventoryAdded "AIN" { "Id" id: Id, "Type" class: Id, "PickupType" pickup_type: Id }
    /// This bot picks something up, starting weapons included.
    PickedUp "IPK" {
        "Id" id: Id, "InventoryId" inventory_id: Id, "Location" location: Vec3,
        /// The nominal amount, not the gain.
        "Amount" amount: i32,
        "AmountSec" secondary_amount: Option<i32>, "Dropped" dropped: bool, "Type" class: Id,
    }
    /// The ammo left in the weapon being put away.
    WeaponPutAway "WUP" {
        "Id" id: Id, "PrimaryAmmo" primary_ammo: i32, "SecondaryAmmo" secondary_ammo: Option<i32>,
        "InventoryType" class: Id,
    }
    /// The weapon in hand changes.
    WeaponChanged "CWP" {
        "Id" id: Id, "PrimaryAmmo" primary_ammo: i32, "SecondaryAmmo" secondary_ammo: i32, "Type" class: Id,
    }
    /// This bot is hurt.
    Damaged "DAM" {
        "Damage" damage: i32, "DamageType" damage_type: Id, "Flaming" flaming: bool,
        "CausedByWorld" caused_by_world: bool, "DirectDamage" direct_damage: bool, "BulletHit" bullet_hit: bool,
        "VehicleHit" vehicle_hit: bool,
        /// Only if in view.
        "Instigator" instigator: Option<Id>,
    }
    /// This bot hurts someone.
    Hit "HIT" {
        "Id" victim: Id, "Damage" damage: i32, "DamageType" damage_type: Id, "WeaponName" weapon_name: Id,
        "Flaming" flaming: bool, "DirectDamage" direct_damage: bool, "BulletHit" bullet_hit: bool,
        "VehicleHit" vehicle_hit: bool,
    }
    /// This bot dies.
    Died "DIE" {
        "Killer" killer: Id, "DamageType" damage_type: Id, "DeathString" death_string: Text, "Flaming" flaming: bool,
        "CausedByWorld" caused_by_world: bool, "DirectDamage" direct_damage: bool, "BulletHit" bullet_hit: bool,
        "VehicleHit" vehicle_hit: bool,
    }
    /// Someone else dies, anywhere. The details come only if it is seen.
    Killed "KIL" {
        "Id" victim: Id, "KilledPawn" killed_pawn: Id, "Killer" killer: Id, "DamageType" damage_type: Option<Id>,
        "DeathString" death_string: Option<Text>, "Flaming" flaming: Option<bool>,
        "CausedByWorld" caused_by_world: Option<bool>, "DirectDamage" direct_damage: Option<bool>,
        "BulletHit" bullet_hit: Option<bool>, "VehicleHit" vehicle_hit: Option<bool>,
    }
    /// Another player comes.
    Joined "JOIN" { "Id" id: Id, "Name" name: Text }
    /// Another player goes.
    Left "LEFT" { "Id" id: Id, "Name" name: Text }
    /// Chat to everyone.
    GlobalChat "VMS" { "Id" id: Id, "Name" name: Text, "ControlServer" from_control: bool, "Text" text: Text }
    /// Chat to a team or to this bot alone.
    TeamChat "VMT" { "Id" id: Id, "Name" name: Text, "ControlServer" from_control: bool, "Text" text: Text }
    /// This bot runs into a wall.
    HitWall "WAL" { "Id" id: Id, "Normal" normal: Vec3, "Location" location: Vec3 }
    /// This bot runs into someone.
    Bumped "BMP" { "Id" id: Id, "Location" location: Vec3 }
    /// This bot reaches a ledge: it falls if running and stops if walking.
    Ledge "FAL" { "Fell" fell: bool, "Location" location: Vec3 }
    /// This bot lands.
    Landed "LAND" { "HitNormal" normal: Vec3 }
    /// This bot enters a zone.
    ZoneChanged "ZCB" { "Id" id: Id }
    /// This bot enters a physics volume.
    VolumeChanged "VCH" {
        "Id" id: Id, "ZoneVelocity" velocity: Vec3, "ZoneGravity" gravity: Vec3, "WaterVolume" water: bool,
        "PainCausing" pain_causing: bool, "DamagePerSec" damage_per_second: f32,
    }
    /// The player that an observer follows starts to shoot.
    StartedShooting "SHOOT" { "Alt" alt: Option<bool> }
    /// The player that an observer follows stops shooting.
    StoppedShooting "STOPSHOOT" {}
    /// The player that an observer follows jumps.
    Jumped "JUMP" { "DoubleJump" double_jump: Option<bool> }
}
