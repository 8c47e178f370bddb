//! Items and their types.

use crate::{Field, Id, Kind, Record, Value, Vec3};

/// What an item is for: GameBots' `ItemCategory`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the protocol's own words")]
pub enum ItemKind {
    Weapon,
    Ammo,
    Health,
    Shield,
    Armor,
    Adrenaline,
    #[default]
    Other,
}

impl ItemKind {
    /// Every kind, in the order of `kind as usize`.
    pub const ALL: [ItemKind; 7] = [
        Self::Weapon,
        Self::Ammo,
        Self::Health,
        Self::Shield,
        Self::Armor,
        Self::Adrenaline,
        Self::Other,
    ];

    /// Its name on the wire.
    pub fn name(self) -> &'static str {
        ["Weapon", "Ammo", "Health", "Shield", "Armor", "Adrenaline", "Other"][self as usize]
    }

    /// The kind with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<ItemKind> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

records! {
    /// A pick-up. The handshake lists all, spawned or not; a batch lists the spawned ones in view.
    Item "INV" {
        "Id" id: Id, "Location" location: Vec3, "Amount" amount: i32, "Visible" visible: bool,
        "Dropped" dropped: bool,
        /// The pick-up's class.
        "Type" class: Id,
        "NavPointId" nav_point: Option<Id>,
    }
    /// An entry of the inventory of the player that an observer follows.
    CarriedItem "MYINV" {
        "Id" id: Id, "Type" class: Id, "Amount" amount: Option<i32>, "CurrentAmmo" ammo: Option<i32>,
        "CurrentAltAmmo" alt_ammo: Option<i32>,
    }
    /// What the items of one class do.
    ItemType "ITC" {
        "InventoryType" inventory_type: Id, "PickupType" pickup_type: Id, "ItemCategory" kind: ItemKind,
        "Amount" amount: Option<i32>, "SuperHeal" super_heal: Option<bool>, "Melee" melee: Option<bool>,
        "Sniping" sniping: Option<bool>, "UsesAltAmmo" uses_alt_ammo: Option<bool>,
        "Pri" primary: FireMode, "Sec" secondary: FireMode,
        /// Seconds from being taken to being back.
        "RespawnTime" respawn_time: Option<f32> [extension],
    }
    /// One fire mode of an [`ItemType`], with its ammo and projectile.
    FireMode "ITC" {
        "FireModeType" class: Option<Id>, "SplashDamage" splash_damage: Option<bool>,
        "SplashJump" splash_jump: Option<bool>, "RecomSplashDamage" aim_at_feet: Option<bool>,
        "Tossed" tossed: Option<bool>, "LeadTarget" lead_target: Option<bool>, "InstantHit" instant_hit: Option<bool>,
        "FireOnRelease" fire_on_release: Option<bool>, "WaitForRelease" wait_for_release: Option<bool>,
        "ModeExclusive" mode_exclusive: Option<bool>,
        /// Seconds between shots.
        "FireRate" fire_rate: Option<f32>,
        "BotRefireRate" bot_refire_rate: Option<f32>, "AimError" aim_error: Option<f32>, "Spread" spread: Option<f32>,
        "DamageAtten" damage_attenuation: Option<f32>, "AmmoPerFire" ammo_per_fire: Option<i32>,
        "AmmoClipSize" ammo_clip_size: Option<i32>, "SpreadStyle" spread_style: Option<i32>,
        "FireCount" fire_count: Option<i32>, "DamageMin" damage_min: Option<i32>, "DamageMax" damage_max: Option<i32>,

        "AmmoType" ammo_type: Option<Id>, "InitialAmount" initial_amount: Option<i32>,
        "MaxAmount" max_amount: Option<i32>, "MaxRange" max_range: Option<f32>, "DamageType" damage_type: Option<Id>,
        "ArmorStops" armor_stops: Option<bool>, "AlwaysGibs" always_gibs: Option<bool>,
        "Special" special: Option<bool>, "DetonatesGoop" detonates_goop: Option<bool>,
        "SuperWeapon" super_weapon: Option<bool>, "ExtraMomZ" extra_upward_momentum: Option<bool>,

        "ProjType" projectile_type: Option<Id>, "Damage" damage: Option<f32>, "Speed" speed: Option<f32>,
        "MaxSpeed" max_speed: Option<f32>, "LifeSpan" life_span: Option<f32>, "DamageRadius" damage_radius: Option<f32>,
        "TossZ" toss_up_speed: Option<f32>, "MaxEffectDistance" max_effect_distance: Option<f32>,
    }
}

impl Field for FireMode {
    fn kind(&self) -> Kind {
        Kind::Group
    }

    fn value(&self) -> Option<Value<'_>> {
        None
    }

    fn read(&mut self, _: &str) -> Option<()> {
        None
    }

    fn round(&mut self) {
        FireMode::round(self);
    }

    fn group(&self) -> Option<&dyn Record> {
        Some(self)
    }

    fn group_mut(&mut self) -> Option<&mut dyn Record> {
        Some(self)
    }
}
