//! What can be picked up.

use gamebots::{Id, ItemKind};

use super::Weapon;
use crate::{Ticks, ticks};

pub(crate) const DOUBLE_DAMAGE_TICKS: Ticks = ticks(30.0);

/// A class of pick-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemClass {
    Weapon(Weapon),
    AmmoFor(Weapon),
    MiniHealth,
    Health,
    SuperHealth,
    Shield,
    SuperShield,
    Adrenaline,
    DoubleDamage,
}

impl ItemClass {
    fn all() -> impl Iterator<Item = ItemClass> {
        use ItemClass::*;
        let arms =
            super::Weapon::ALL.into_iter().flat_map(|weapon| [Weapon(weapon), AmmoFor(weapon)]);
        arms.chain([MiniHealth, Health, SuperHealth, Shield, SuperShield, Adrenaline, DoubleDamage])
    }

    /// The class with this pick-up or inventory name, in any letter case.
    pub fn named(name: &str) -> Option<ItemClass> {
        ItemClass::all().find(|class| {
            [class.pickup(), class.inventory()]
                .iter()
                .any(|id| id.object().is_some() && id.eq_ignore_ascii_case(name))
        })
    }

    pub fn pickup(self) -> Id {
        Id::from_static(match self {
            ItemClass::Weapon(weapon) => return weapon.spec().pickup.clone(),
            ItemClass::AmmoFor(weapon) => return weapon.ammo().spec().pickup.clone(),
            ItemClass::MiniHealth => "XPickups.MiniHealthPack",
            ItemClass::Health => "XPickups.HealthPack",
            ItemClass::SuperHealth => "XPickups.SuperHealthPack",
            ItemClass::Shield => "XPickups.ShieldPack",
            ItemClass::SuperShield => "XPickups.SuperShieldPack",
            ItemClass::Adrenaline => "XPickups.AdrenalinePickup",
            ItemClass::DoubleDamage => "XPickups.UDamagePack",
        })
    }

    /// The class of what it puts in the inventory.
    pub fn inventory(self) -> Id {
        match self {
            ItemClass::Weapon(weapon) => weapon.spec().class.clone(),
            ItemClass::AmmoFor(weapon) => weapon.ammo().spec().class.clone(),
            _ => Id::NONE,
        }
    }

    pub fn kind(self) -> ItemKind {
        match self {
            ItemClass::Weapon(_) => ItemKind::Weapon,
            ItemClass::AmmoFor(_) => ItemKind::Ammo,
            ItemClass::MiniHealth | ItemClass::Health | ItemClass::SuperHealth => ItemKind::Health,
            ItemClass::Shield | ItemClass::SuperShield => ItemKind::Shield,
            ItemClass::Adrenaline => ItemKind::Adrenaline,
            ItemClass::DoubleDamage => ItemKind::Other,
        }
    }

    pub fn amount(self) -> i32 {
        match self {
            ItemClass::Weapon(weapon) => weapon.ammo().spec().start,
            ItemClass::AmmoFor(weapon) => weapon.ammo().spec().pack,
            ItemClass::MiniHealth => 5,
            ItemClass::Health => 25,
            ItemClass::Shield => 50,
            ItemClass::SuperHealth | ItemClass::SuperShield => 100,
            ItemClass::Adrenaline => 2,
            ItemClass::DoubleDamage => 0,
        }
    }

    /// Whether it heals beyond full health.
    pub fn heals_beyond_full(self) -> bool {
        matches!(self, ItemClass::MiniHealth | ItemClass::SuperHealth)
    }

    pub fn radius(self) -> f32 {
        match self {
            ItemClass::Weapon(_) => 36.0,
            ItemClass::AmmoFor(_) => 22.0,
            ItemClass::MiniHealth => 24.0,
            ItemClass::SuperHealth => 42.0,
            _ => 32.0,
        }
    }

    pub fn respawn_ticks(self) -> Ticks {
        match self {
            ItemClass::SuperHealth | ItemClass::SuperShield => ticks(60.0),
            ItemClass::DoubleDamage => ticks(90.0),
            _ => ticks(30.0),
        }
    }

    /// How long into the match it first appears.
    pub fn delay_ticks(self) -> Ticks {
        match self {
            ItemClass::Shield
            | ItemClass::SuperShield
            | ItemClass::SuperHealth
            | ItemClass::DoubleDamage => ticks(30.0),
            _ => 0,
        }
    }
}
