//! The kinds of projectile.

use gamebots::{Id, ut};
use world::TICK_SECONDS;

use super::{Harm, Weapon};
use crate::{Ticks, ticks};

/// A kind of projectile. Speeds are in units a second.
#[derive(Debug)]
pub(crate) struct Missile {
    pub class: Id,
    pub blow: Splash,
    pub speed: f32,
    /// Added to the launch velocity, upward.
    pub toss: f32,
    pub falls: bool,
    /// The speed that it gains each second, and the most that it reaches.
    pub thrust: Option<(f32, f32)>,
    /// The damage that is left after a second's flight, if it fades.
    pub fades_to: Option<f32>,
    pub life: Ticks,
    pub on_wall: OnWall,
    /// The flak chunks that it bursts into.
    pub fragments: u32,
    /// Whether a shock beam turns it into a [`SHOCK_COMBO`].
    pub combines: bool,
}

/// Damage that fades with distance from a point.
#[derive(Debug)]
pub(crate) struct Splash {
    pub damage: f32,
    /// Zero if only a direct hit hurts.
    pub radius: f32,
    pub momentum: f32,
    pub harm: Harm,
}

/// What a projectile does when it meets the level.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OnWall {
    Burst,
    /// Bounces until the fuse, lit by the first bounce, burns down.
    Bounce {
        fuse: Ticks,
    },
    /// Bounces once, and is spent at the next wall.
    Ricochet,
    /// Stays until it is touched or the fuse burns down.
    Stick {
        fuse: Ticks,
    },
}

impl Missile {
    /// Whether a near miss on the floor does more than a shot at the body is likely to.
    pub fn is_best_at_the_feet(&self) -> bool {
        self.blow.radius >= 200.0 && matches!(self.on_wall, OnWall::Burst)
    }

    /// How far it can fly over level ground.
    pub fn range(&self) -> f32 {
        if self.falls {
            self.speed * self.speed / ut::GRAVITY
        } else {
            self.speed * self.life as f32 * TICK_SECONDS
        }
    }

    const fn new(class: &'static str, speed: f32, life: f32, blow: Splash) -> Missile {
        Missile {
            class: Id::from_static(class),
            blow,
            speed,
            toss: 0.0,
            falls: false,
            thrust: None,
            fades_to: None,
            life: ticks(life),
            on_wall: OnWall::Burst,
            fragments: 0,
            combines: false,
        }
    }
}

pub(super) static GRENADE: Missile = {
    let harm =
        Harm::of(Weapon::AssaultRifle, "XWeapons.DamTypeAssaultGrenade", "%k's grenade found %o.");
    let blow = Splash { damage: 70.0, radius: 220.0, momentum: 75_000.0, harm };
    let mut grenade = Missile::new("XWeapons.Grenade", 1600.0, 8.0, blow);
    grenade.falls = true;
    grenade.on_wall = OnWall::Bounce { fuse: ticks(2.0) };
    grenade
};

pub(super) static BIO_GLOB: Missile = {
    let harm = Harm::of(Weapon::BioRifle, "XWeapons.DamTypeBioGlob", "%k's sludge dissolved %o.");
    let blow = Splash { damage: 39.0, radius: 120.0, momentum: 40_000.0, harm };
    let mut glob = Missile::new("XWeapons.BioGlob", 2000.0, 20.0, blow);
    glob.falls = true;
    glob.on_wall = OnWall::Stick { fuse: ticks(2.25) };
    glob
};

pub(super) static SHOCK_BALL: Missile = {
    let harm =
        Harm::of(Weapon::ShockRifle, "XWeapons.DamTypeShockBall", "%k's shock ball struck %o.");
    let blow = Splash { damage: 45.0, radius: 150.0, momentum: 70_000.0, harm };
    let mut ball = Missile::new("XWeapons.ShockProjectile", 1150.0, 10.0, blow);
    ball.combines = true;
    ball
};

pub(crate) static SHOCK_COMBO: Splash = Splash {
    damage: 200.0,
    radius: 275.0,
    momentum: 150_000.0,
    harm: Harm::of(Weapon::ShockRifle, "XWeapons.DamTypeShockCombo", "%k's shock combo caught %o."),
};

pub(super) static LINK_BOLT: Missile = {
    let harm = Harm::of(Weapon::LinkGun, "XWeapons.DamTypeLinkPlasma", "%k's plasma struck %o.");
    let blow = Splash { damage: 30.0, radius: 0.0, momentum: 0.0, harm };
    let mut bolt = Missile::new("XWeapons.LinkProjectile", 1000.0, 3.0, blow);
    bolt.thrust = Some((3000.0, 4000.0));
    bolt
};

pub(crate) static FLAK_CHUNK: Missile = {
    let harm =
        Harm::of(Weapon::FlakCannon, "XWeapons.DamTypeFlakChunk", "%k's flak tore through %o.");
    let blow = Splash { damage: 13.0, radius: 0.0, momentum: 10_000.0, harm: harm.by_bullet() };
    let mut chunk = Missile::new("XWeapons.FlakChunk", 2500.0, 2.7, blow);
    chunk.fades_to = Some(5.0);
    chunk.on_wall = OnWall::Ricochet;
    chunk
};

pub(super) static FLAK_SHELL: Missile = {
    let harm =
        Harm::of(Weapon::FlakCannon, "XWeapons.DamTypeFlakShell", "%k's flak shell burst on %o.");
    let blow = Splash { damage: 90.0, radius: 220.0, momentum: 75_000.0, harm };
    let mut shell = Missile::new("XWeapons.FlakShell", 1200.0, 6.0, blow);
    shell.toss = 225.0;
    shell.falls = true;
    shell.fragments = 6;
    shell
};

pub(super) static ROCKET: Missile = {
    let harm =
        Harm::of(Weapon::RocketLauncher, "XWeapons.DamTypeRocket", "%k's rocket blew %o up.");
    let blow = Splash { damage: 90.0, radius: 220.0, momentum: 50_000.0, harm: harm.with_flames() };
    Missile::new("XWeapons.RocketProj", 1350.0, 8.0, blow)
};
