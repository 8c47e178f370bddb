//! Weapons, their two fire modes, and ammo.

use gamebots::Id;

use super::{Harm, Missile, missiles::*};

/// A weapon, in rising order of what `CHANGEWEAPON {Id best}` prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    ShieldGun,
    AssaultRifle,
    BioRifle,
    ShockRifle,
    ClassicSniperRifle,
    LinkGun,
    LightningGun,
    Minigun,
    FlakCannon,
    RocketLauncher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ammo {
    Shield,
    Bullets,
    Grenades,
    Bio,
    Shock,
    ClassicSniper,
    Link,
    Lightning,
    Minigun,
    Flak,
    Rockets,
}

/// Which fire mode is meant. `trigger as i32 + 1` is `PLR`'s `Firing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Primary,
    Alternate,
}

#[derive(Debug)]
pub(crate) struct WeaponSpec {
    pub class: Id,
    pub pickup: Id,
    pub modes: [FireMode; 2],
}

#[derive(Debug)]
pub(crate) struct AmmoSpec {
    pub class: Id,
    pub pickup: Id,
    /// What comes with the weapon.
    pub start: i32,
    pub most: i32,
    /// What a pack holds.
    pub pack: i32,
}

#[derive(Debug)]
pub(crate) struct FireMode {
    pub class: Id,
    pub ammo: Ammo,
    /// Ammo for each shot, or for each load of a charge.
    pub cost: i32,
    pub interval_ms: i32,
    /// How long the trigger is held before the first shot.
    pub wind_up_ms: i32,
    /// The widest angle, in radians, between the aim and a shot.
    pub spread: f32,
    /// The spread after a second of firing, if it grows.
    pub hot_spread: Option<f32>,
    pub charge: Option<Charge>,
    pub delivery: Delivery,
}

/// How a mode that fires on release builds up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Charge {
    /// Damage grows from the least to the most. It also goes off when an enemy is in reach.
    Force { full_ms: i32 },
    /// One projectile grows with each load.
    Size { load_ms: i32, most: i32 },
    /// Each load is one more projectile. It goes off by itself when held too long.
    Salvo { load_ms: i32, most: i32, longest_ms: i32 },
}

#[derive(Debug)]
pub(crate) enum Delivery {
    Instant(Bullet),
    Launch {
        missile: &'static Missile,
        count: i32,
    },
    /// The shield gun's shield.
    Block,
    /// A scope, which gives a bot nothing.
    Zoom,
}

/// A shot that arrives at once.
#[derive(Debug)]
pub(crate) struct Bullet {
    pub damage: (i32, i32),
    pub range: f32,
    pub momentum: f32,
    /// Whether a hit on the head counts double.
    pub sniping: bool,
    pub harm: Harm,
}

impl Weapon {
    pub const ALL: [Weapon; 10] = [
        Weapon::ShieldGun,
        Weapon::AssaultRifle,
        Weapon::BioRifle,
        Weapon::ShockRifle,
        Weapon::ClassicSniperRifle,
        Weapon::LinkGun,
        Weapon::LightningGun,
        Weapon::Minigun,
        Weapon::FlakCannon,
        Weapon::RocketLauncher,
    ];
    /// What a player spawns with. The first is in hand.
    pub const STARTING: [Weapon; 2] = [Weapon::AssaultRifle, Weapon::ShieldGun];

    pub fn spec(self) -> &'static WeaponSpec {
        &WEAPONS[self as usize]
    }

    pub fn mode(self, trigger: Trigger) -> &'static FireMode {
        &self.spec().modes[trigger as usize]
    }

    pub fn ammo(self) -> Ammo {
        self.mode(Trigger::Primary).ammo
    }

    /// The alternate mode's ammo, if it has its own.
    pub fn second_ammo(self) -> Option<Ammo> {
        Some(self.mode(Trigger::Alternate).ammo).filter(|&ammo| ammo != self.ammo())
    }
}

impl Ammo {
    pub const COUNT: usize = 11;

    pub fn spec(self) -> &'static AmmoSpec {
        &AMMO[self as usize]
    }
}

macro_rules! ammo {
    ($class:literal, $start:literal, $most:literal, $pack:literal) => {
        AmmoSpec {
            class: Id::from_static($class),
            pickup: Id::from_static(concat!($class, "Pickup")),
            start: $start,
            most: $most,
            pack: $pack,
        }
    };
}

static AMMO: [AmmoSpec; Ammo::COUNT] = [
    ammo!("XWeapons.ShieldAmmo", 100, 100, 0),
    ammo!("XWeapons.AssaultAmmo", 100, 200, 50),
    ammo!("XWeapons.GrenadeAmmo", 4, 8, 4),
    ammo!("XWeapons.BioAmmo", 20, 50, 20),
    ammo!("XWeapons.ShockAmmo", 20, 50, 10),
    ammo!("UTClassic.ClassicSniperAmmo", 15, 35, 10),
    ammo!("XWeapons.LinkAmmo", 70, 220, 50),
    ammo!("XWeapons.SniperAmmo", 15, 40, 10),
    ammo!("XWeapons.MinigunAmmo", 150, 300, 50),
    ammo!("XWeapons.FlakAmmo", 15, 35, 10),
    ammo!("XWeapons.RocketAmmo", 12, 30, 9),
];

const fn mode(
    class: &'static str,
    ammo: Ammo,
    cost: i32,
    interval_ms: i32,
    delivery: Delivery,
) -> FireMode {
    let class = Id::from_static(class);
    FireMode {
        class,
        ammo,
        cost,
        interval_ms,
        wind_up_ms: 0,
        spread: 0.0,
        hot_spread: None,
        charge: None,
        delivery,
    }
}

impl FireMode {
    const fn spreading(mut self, spread: f32) -> FireMode {
        self.spread = spread;
        self
    }

    const fn heating_to(mut self, spread: f32) -> FireMode {
        self.hot_spread = Some(spread);
        self
    }

    const fn after(mut self, wind_up_ms: i32) -> FireMode {
        self.wind_up_ms = wind_up_ms;
        self
    }

    const fn charged(mut self, charge: Charge) -> FireMode {
        self.charge = Some(charge);
        self
    }
}

const fn instant(damage: (i32, i32), range: f32, momentum: f32, harm: Harm) -> Delivery {
    Delivery::Instant(Bullet { damage, range, momentum, sniping: false, harm })
}

const fn sniping(damage: i32, harm: Harm) -> Delivery {
    Delivery::Instant(Bullet {
        damage: (damage, damage),
        range: 17_000.0,
        momentum: 0.0,
        sniping: true,
        harm,
    })
}

const fn launch(missile: &'static Missile) -> Delivery {
    Delivery::Launch { missile, count: 1 }
}

macro_rules! weapon {
    ($class:literal, $primary:expr, $alternate:expr $(,)?) => {
        WeaponSpec {
            class: Id::from_static($class),
            pickup: Id::from_static(concat!($class, "Pickup")),
            modes: [$primary, $alternate],
        }
    };
}

#[rustfmt::skip]
static WEAPONS: [WeaponSpec; Weapon::ALL.len()] = [
    weapon!("XWeapons.ShieldGun",
        mode("XWeapons.ShieldFire", Ammo::Shield, 0, 600, instant((40, 150), 112.0, 65_000.0,
            Harm::of(Weapon::ShieldGun, "XWeapons.DamTypeShieldImpact", "%k rammed %o.")))
            .charged(Charge::Force { full_ms: 2500 }),
        mode("XWeapons.ShieldAltFire", Ammo::Shield, 1, 200, Delivery::Block)),
    weapon!("XWeapons.AssaultRifle",
        mode("XWeapons.AssaultFire", Ammo::Bullets, 1, 160, instant((7, 7), 10_000.0, 0.0,
            Harm::of(Weapon::AssaultRifle, "XWeapons.DamTypeAssaultBullet", "%k shot %o.").by_bullet()))
            .spreading(0.02).heating_to(0.12),
        mode("XWeapons.AssaultGrenade", Ammo::Grenades, 1, 1000, launch(&GRENADE))),
    weapon!("XWeapons.BioRifle",
        mode("XWeapons.BioFire", Ammo::Bio, 1, 330, launch(&BIO_GLOB)),
        mode("XWeapons.BioChargedFire", Ammo::Bio, 1, 330, launch(&BIO_GLOB))
            .charged(Charge::Size { load_ms: 250, most: 10 })),
    weapon!("XWeapons.ShockRifle",
        mode("XWeapons.ShockBeamFire", Ammo::Shock, 1, 700, instant((45, 45), 17_000.0, 60_000.0,
            Harm::of(Weapon::ShockRifle, "XWeapons.DamTypeShockBeam", "%k's shock beam struck %o."))),
        mode("XWeapons.ShockProjFire", Ammo::Shock, 1, 600, launch(&SHOCK_BALL))),
    weapon!("UTClassic.ClassicSniperRifle",
        mode("UTClassic.ClassicSniperFire", Ammo::ClassicSniper, 1, 1330, sniping(60,
            Harm::of(Weapon::ClassicSniperRifle, "UTClassic.DamTypeClassicSniper", "%k sniped %o.").by_bullet())),
        mode("XWeapons.SniperZoom", Ammo::ClassicSniper, 0, 100, Delivery::Zoom)),
    weapon!("XWeapons.LinkGun",
        mode("XWeapons.LinkAltFire", Ammo::Link, 2, 200, launch(&LINK_BOLT)),
        mode("XWeapons.LinkFire", Ammo::Link, 1, 120, instant((9, 9), 1100.0, 0.0,
            Harm::of(Weapon::LinkGun, "XWeapons.DamTypeLinkShaft", "%k's beam cut %o down.")))),
    weapon!("XWeapons.SniperRifle",
        mode("XWeapons.SniperFire", Ammo::Lightning, 1, 1600, sniping(70,
            Harm::of(Weapon::LightningGun, "XWeapons.DamTypeSniperShot", "%k's lightning struck %o."))),
        mode("XWeapons.SniperZoom", Ammo::Lightning, 0, 100, Delivery::Zoom)),
    weapon!("XWeapons.Minigun",
        mode("XWeapons.MinigunFire", Ammo::Minigun, 1, 67, instant((7, 8), 10_000.0, 0.0,
            Harm::of(Weapon::Minigun, "XWeapons.DamTypeMinigunBullet", "%k riddled %o.").by_bullet()))
            .spreading(0.08).after(270),
        mode("XWeapons.MinigunAltFire", Ammo::Minigun, 1, 200, instant((14, 16), 10_000.0, 0.0,
            Harm::of(Weapon::Minigun, "XWeapons.DamTypeMinigunAlt", "%k riddled %o.").by_bullet()))
            .spreading(0.03).after(150)),
    weapon!("XWeapons.FlakCannon",
        // A fan of 1400 rotation units from side to side.
        mode("XWeapons.FlakFire", Ammo::Flak, 1, 895, Delivery::Launch { missile: &FLAK_CHUNK, count: 9 })
            .spreading(0.067),
        mode("XWeapons.FlakAltFire", Ammo::Flak, 1, 1110, launch(&FLAK_SHELL))),
    weapon!("XWeapons.RocketLauncher",
        mode("XWeapons.RocketFire", Ammo::Rockets, 1, 900, launch(&ROCKET)),
        mode("XWeapons.RocketMultiFire", Ammo::Rockets, 1, 950, launch(&ROCKET))
            .spreading(0.04).charged(Charge::Salvo { load_ms: 950, most: 3, longest_ms: 2300 })),
];
