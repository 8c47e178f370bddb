//! Quake's items and weapons under the names of their nearest kin in UT2004, with Quake's own numbers.

use std::sync::LazyLock;

use gamebots::{
    Id, ItemKind,
    messages::{FireMode, ItemType},
};
use world::Mode;

use crate::units::SCALE;

pub const GAUNTLET: u8 = 1;
const MAX_AMMO: i32 = 200;

#[derive(Clone, Copy)]
enum Delivery {
    /// `spread` is the whole width of the scatter, in radians.
    Instant {
        range: f32,
        spread: f32,
    },
    Missile {
        class: &'static str,
        speed: f32,
        splash: f32,
        falls: bool,
    },
}

use Delivery::{Instant, Missile};

/// In Quake's units. Pairs are an item's number in the game's table, and the ammunition that it gives.
struct WeaponFacts {
    number: u8,
    class: &'static str,
    ammo_class: &'static str,
    damage_type: &'static str,
    item: (u8, i32),
    ammo_item: (u8, i32),
    /// Bullets or pellets in a shot, and the damage of each.
    damage: (i32, i32),
    interval: f32,
    delivery: Delivery,
    /// The game's "means of death" for this weapon.
    means: &'static [u8],
}

#[rustfmt::skip]
const WEAPONS: [WeaponFacts; 12] = [
    // Gauntlet
    WeaponFacts { number: GAUNTLET, class: "XWeapons.ShieldGun", ammo_class: "XWeapons.ShieldAmmo",
        damage_type: "XWeapons.DamTypeShieldImpact", item: (8, 100), ammo_item: (0, 0), damage: (1, 50), interval: 0.4,
        delivery: Instant { range: 46.0, spread: 0.0 }, means: &[2] },
    // Machine gun. Its spread includes the error with which stock bots aim it.
    WeaponFacts { number: 2, class: "XWeapons.AssaultRifle", ammo_class: "XWeapons.AssaultAmmo",
        damage_type: "XWeapons.DamTypeAssaultBullet", item: (10, 40), ammo_item: (19, 50), damage: (1, 7), interval: 0.1,
        delivery: Instant { range: 8192.0, spread: 0.2 }, means: &[3] },
    // Shotgun
    WeaponFacts { number: 3, class: "XWeapons.FlakCannon", ammo_class: "XWeapons.FlakAmmo",
        damage_type: "XWeapons.DamTypeFlakChunk", item: (9, 10), ammo_item: (18, 10), damage: (11, 10), interval: 1.0,
        delivery: Instant { range: 8192.0, spread: 0.17 }, means: &[1] },
    // Grenade launcher
    WeaponFacts { number: 4, class: "XWeapons.BioRifle", ammo_class: "XWeapons.BioAmmo",
        damage_type: "XWeapons.DamTypeBioGlob", item: (11, 10), ammo_item: (20, 5), damage: (1, 100), interval: 0.8,
        delivery: Missile { class: "XWeapons.BioGlob", speed: 700.0, splash: 150.0, falls: true }, means: &[4, 5] },
    WeaponFacts { number: 5, class: "XWeapons.RocketLauncher", ammo_class: "XWeapons.RocketAmmo",
        damage_type: "XWeapons.DamTypeRocket", item: (12, 10), ammo_item: (23, 5), damage: (1, 100), interval: 0.8,
        delivery: Missile { class: "XWeapons.RocketProj", speed: 900.0, splash: 120.0, falls: false }, means: &[6, 7] },
    // Lightning gun
    WeaponFacts { number: 6, class: "XWeapons.Minigun", ammo_class: "XWeapons.MinigunAmmo",
        damage_type: "XWeapons.DamTypeMinigunBullet", item: (13, 100), ammo_item: (22, 60), damage: (1, 8),
        interval: 0.05, delivery: Instant { range: 768.0, spread: 0.0 }, means: &[11] },
    // Railgun
    WeaponFacts { number: 7, class: "XWeapons.SniperRifle", ammo_class: "XWeapons.SniperAmmo",
        damage_type: "XWeapons.DamTypeSniperShot", item: (14, 10), ammo_item: (24, 10), damage: (1, 100), interval: 1.5,
        delivery: Instant { range: 8192.0, spread: 0.0 }, means: &[10] },
    // Plasma gun
    WeaponFacts { number: 8, class: "XWeapons.LinkGun", ammo_class: "XWeapons.LinkAmmo",
        damage_type: "XWeapons.DamTypeLinkPlasma", item: (15, 50), ammo_item: (21, 30), damage: (1, 20), interval: 0.1,
        delivery: Missile { class: "XWeapons.LinkProjectile", speed: 2000.0, splash: 20.0, falls: false }, means: &[8, 9] },
    // BFG10K
    WeaponFacts { number: 9, class: "XWeapons.Redeemer", ammo_class: "XWeapons.RedeemerAmmo",
        damage_type: "XWeapons.DamTypeRedeemer", item: (16, 20), ammo_item: (25, 15), damage: (1, 100), interval: 0.2,
        delivery: Missile { class: "XWeapons.RedeemerProjectile", speed: 2000.0, splash: 120.0, falls: false },
        means: &[12, 13] },
    WeaponFacts { number: 11, class: "OpenArena.Nailgun", ammo_class: "OpenArena.NailAmmo",
        damage_type: "OpenArena.DamTypeNail", item: (49, 10), ammo_item: (39, 20), damage: (15, 20), interval: 1.0,
        delivery: Missile { class: "OpenArena.Nail", speed: 1455.0, splash: 0.0, falls: false }, means: &[23] },
    WeaponFacts { number: 12, class: "OpenArena.ProxLauncher", ammo_class: "OpenArena.MineAmmo",
        damage_type: "OpenArena.DamTypeMine", item: (50, 5), ammo_item: (40, 10), damage: (1, 100), interval: 0.8,
        delivery: Missile { class: "OpenArena.Mine", speed: 700.0, splash: 150.0, falls: true }, means: &[25, 27] },
    // A shot takes 30 ms, but a bot can fire only once in a frame.
    WeaponFacts { number: 13, class: "OpenArena.Chaingun", ammo_class: "OpenArena.BeltAmmo",
        damage_type: "OpenArena.DamTypeChaingun", item: (51, 80), ammo_item: (41, 100), damage: (1, 7), interval: 0.05,
        delivery: Instant { range: 8192.0, spread: 0.146 }, means: &[24] },
];

/// Number, class, kind, amount, and seconds until it is back.
const GOODS: [(u8, &str, ItemKind, i32, f32); 17] = [
    (1, "OpenArena.ArmorShard", ItemKind::Shield, 5, 25.0),
    (2, "XPickups.ShieldPack", ItemKind::Shield, 50, 25.0),
    (3, "XPickups.SuperShieldPack", ItemKind::Shield, 100, 25.0),
    (4, "XPickups.MiniHealthPack", ItemKind::Health, 5, 35.0),
    (5, "XPickups.HealthPack", ItemKind::Health, 25, 35.0),
    (6, "OpenArena.LargeHealthPack", ItemKind::Health, 50, 35.0),
    (7, "XPickups.SuperHealthPack", ItemKind::Health, 100, 35.0),
    (26, "OpenArena.Teleporter", ItemKind::Other, 0, 60.0),
    (27, "OpenArena.Medkit", ItemKind::Other, 0, 60.0),
    (28, "XPickups.UDamagePack", ItemKind::Other, 30, 120.0),
    (29, "OpenArena.BattleSuit", ItemKind::Other, 30, 120.0),
    (30, "OpenArena.Haste", ItemKind::Other, 30, 120.0),
    (31, "OpenArena.Invisibility", ItemKind::Other, 30, 120.0),
    (32, "OpenArena.Regeneration", ItemKind::Other, 30, 120.0),
    (33, "OpenArena.Flight", ItemKind::Other, 60, 120.0),
    (36, "OpenArena.Kamikaze", ItemKind::Other, 0, 60.0),
    (38, "OpenArena.Invulnerability", ItemKind::Other, 0, 60.0),
];

/// A weapon as GameBots names it.
pub struct Weapon {
    pub number: u8,
    pub class: Id,
    pub pickup_class: Id,
    /// The same for every player, since ids of carried weapons never meet.
    pub inventory_id: Id,
    pub damage_type: Id,
    pub projectile: Id,
    /// What one hit is taken to do, as a player is not told.
    pub usual_damage: i32,
    pub splash: f32,
    facts: &'static WeaponFacts,
}

/// An item as GameBots names it.
pub struct Pickup {
    pub class: Id,
    pub kind: ItemKind,
    pub amount: i32,
    /// The weapon that it is, or is ammunition for.
    pub weapon: Option<&'static Weapon>,
    number: u8,
    respawn: f32,
}

static ARSENAL: LazyLock<Vec<Weapon>> = LazyLock::new(|| WEAPONS.iter().map(Weapon::new).collect());

static PICKUPS: LazyLock<Vec<Pickup>> = LazyLock::new(|| {
    let goods = GOODS.map(|(number, class, kind, amount, respawn)| Pickup {
        number,
        class: Id::from_static(class),
        kind,
        amount,
        respawn,
        weapon: None,
    });
    let arms = ARSENAL.iter().flat_map(|weapon| {
        let pickup = |(number, amount), class, kind, respawn| Pickup {
            number,
            class,
            kind,
            amount,
            respawn,
            weapon: Some(weapon),
        };
        let ammo_class = format!("{}Pickup", weapon.facts.ammo_class).into();
        [
            pickup(weapon.facts.item, weapon.pickup_class.clone(), ItemKind::Weapon, 5.0),
            pickup(weapon.facts.ammo_item, ammo_class, ItemKind::Ammo, 40.0),
        ]
    });
    goods.into_iter().chain(arms).filter(|pickup| pickup.number != 0).collect()
});

pub fn weapons() -> &'static [Weapon] {
    &ARSENAL
}

pub fn weapon(number: u8) -> Option<&'static Weapon> {
    ARSENAL.iter().find(|weapon| weapon.number == number)
}

pub fn weapon_class(number: u8) -> Id {
    weapon(number).map_or(Id::NONE, |weapon| weapon.class.clone())
}

pub fn pickups() -> &'static [Pickup] {
    &PICKUPS
}

/// Absent for flags, and for the items of game types that are not played here.
pub fn pickup(number: u8) -> Option<&'static Pickup> {
    PICKUPS.iter().find(|pickup| pickup.number == number)
}

/// The damage type for one of the game's "means of death".
pub fn damage_type(means: u8) -> Id {
    let by_weapon = ARSENAL.iter().find(|weapon| weapon.facts.means.contains(&means));
    by_weapon.map(|weapon| weapon.damage_type.clone()).unwrap_or(Id::from_static(match means {
        14 => "Gameplay.Drowned",
        15 | 16 => "Engine.FellLava",
        17 => "Engine.Crushed",
        18 => "Engine.DamTypeTelefragged",
        19 | 22 => "Engine.Fell",
        _ => "Engine.Suicided",
    }))
}

impl Weapon {
    fn new(facts: &'static WeaponFacts) -> Weapon {
        let (projectile, splash) = match facts.delivery {
            Instant { .. } => (Id::NONE, 0.0),
            Missile { class, splash, .. } => (Id::from_static(class), splash),
        };
        Weapon {
            number: facts.number,
            class: Id::from_static(facts.class),
            pickup_class: format!("{}Pickup", facts.class).into(),
            inventory_id: format!("Inventory.{}", short_name(facts.class)).into(),
            damage_type: Id::from_static(facts.damage_type),
            projectile,
            // Most hits by a missile with a wide splash are not direct.
            usual_damage: if splash > 100.0 { facts.damage.1 * 6 / 10 } else { facts.damage.1 },
            splash: splash * SCALE,
            facts,
        }
    }

    /// The ammunition to report. The gauntlet needs none, and shows the full charge of a shield gun.
    pub fn ammo(&self, ammo: &[i32; 16]) -> i32 {
        if self.number == GAUNTLET { self.facts.item.1 } else { ammo[usize::from(self.number)] }
    }

    fn ammo_mode(&self) -> FireMode {
        let range = match self.facts.delivery {
            Instant { range, .. } => range,
            Missile { speed, falls, .. } => speed * if falls { 0.6 } else { 10.0 },
        };
        FireMode {
            ammo_type: Some(Id::from_static(self.facts.ammo_class)),
            initial_amount: Some(self.facts.item.1),
            max_amount: Some(MAX_AMMO),
            max_range: Some(range * SCALE),
            damage_type: Some(self.damage_type.clone()),
            ..FireMode::default()
        }
    }

    fn fire_mode(&self) -> FireMode {
        let (count, damage) = self.facts.damage;
        let mode = FireMode {
            class: Some(format!("{}Fire", self.class).into()),
            fire_rate: Some(self.facts.interval),
            fire_count: Some(count),
            ammo_per_fire: Some((self.number != GAUNTLET).into()),
            splash_damage: Some(self.splash > 0.0),
            instant_hit: Some(matches!(self.facts.delivery, Instant { .. })),
            ..self.ammo_mode()
        };
        match self.facts.delivery {
            Instant { spread, .. } => FireMode {
                spread: Some(spread),
                damage_min: Some(damage),
                damage_max: Some(damage),
                ..mode
            },
            Missile { speed, falls, .. } => FireMode {
                projectile_type: Some(self.projectile.clone()),
                damage: Some(damage as f32),
                speed: Some(speed * SCALE),
                max_speed: Some(speed * SCALE),
                damage_radius: Some(self.splash),
                spread: (count > 1).then_some(0.12),
                tossed: Some(falls),
                lead_target: Some(true),
                ..mode
            },
        }
    }
}

impl Pickup {
    pub fn respawn_seconds(&self, mode: Mode) -> f32 {
        if self.kind == ItemKind::Weapon && mode == Mode::Tdm { 30.0 } else { self.respawn }
    }

    pub fn item_type(&self, mode: Mode) -> ItemType {
        let common = ItemType {
            pickup_type: self.class.clone(),
            kind: self.kind,
            amount: Some(self.amount),
            respawn_time: Some(self.respawn_seconds(mode)),
            ..ItemType::default()
        };
        match (self.kind, self.weapon) {
            // Quake's weapons have one mode. Clients expect two, so the second repeats it.
            (ItemKind::Weapon, Some(weapon)) => ItemType {
                inventory_type: weapon.class.clone(),
                amount: None,
                melee: Some(weapon.number == GAUNTLET),
                sniping: Some(weapon.class == "XWeapons.SniperRifle"),
                uses_alt_ammo: Some(false),
                primary: weapon.fire_mode(),
                secondary: weapon.fire_mode(),
                ..common
            },
            (_, Some(weapon)) => ItemType {
                inventory_type: Id::from_static(weapon.facts.ammo_class),
                primary: weapon.ammo_mode(),
                ..common
            },
            (ItemKind::Health, _) => {
                ItemType { super_heal: Some(matches!(self.amount, 5 | 100)), ..common }
            }
            // Unlike UT2004's small shield, all of Quake's armour adds up.
            (ItemKind::Shield, _) => ItemType { super_heal: Some(true), ..common },
            _ => common,
        }
    }
}

/// A class's name without its package.
pub fn short_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
