//! What each class of item does. The handshake says; UT2004's values fill its gaps.

use gamebots::{Id, Text, messages, ut};
use nav::ItemKind;

use super::simple_name;

/// The angle in radians by which a good shot misses.
const AIM_ERROR: f32 = 0.02;
/// How fast a target gets away from where it was expected.
const EVASION_SPEED: f32 = 250.0;
/// The radius of a disc as easy to hit as a player.
const TARGET_RADIUS: f32 = 35.0;

/// A class of item, such as all flak cannons.
#[derive(Clone, Debug)]
pub struct ItemClass {
    /// Its name in programs.
    pub name: Text,
    /// The class of the pick-up.
    pub pickup_type: Id,
    /// The class of what is carried.
    pub inventory_type: Id,
    /// What it is for.
    pub kind: Option<ItemKind>,
    /// The health, armour, adrenaline or ammo that it gives.
    pub amount: i32,
    /// Whether it heals beyond full health.
    pub super_heal: bool,
    /// Seconds from being taken to being back.
    pub respawn: f32,
    /// The class of ammo that it is, or that its primary mode fires.
    pub ammo_type: Id,
    /// How it fires, if it is a weapon.
    pub weapon: Option<Weapon>,
}

/// How a weapon fires.
#[derive(Clone, Debug)]
pub struct Weapon {
    /// Primary and alternate.
    pub modes: [FireMode; 2],
    /// The most primary ammo that can be carried.
    pub max_ammo: i32,
    /// Whether the alternate mode has ammo of its own.
    pub uses_alt_ammo: bool,
    /// The damage in a second to expect of its better mode, at the distances of most fights.
    pub strength: f32,
}

/// One of a weapon's two ways to fire.
#[derive(Clone, Debug)]
pub struct FireMode {
    /// Of one shot, with all its pellets.
    pub damage: f32,
    /// Seconds between shots.
    pub interval: f32,
    /// How far it reaches.
    pub range: f32,
    /// Of its projectile; 0 if it hits at once.
    pub speed: f32,
    /// The radius of its blast.
    pub splash: f32,
    /// How far its shots scatter, in radians.
    pub spread: f32,
    /// Ammo for one shot.
    pub cost: i32,
    /// Whether its projectile falls.
    pub tossed: bool,
    /// Whether it charges, and fires when the trigger is released.
    pub charges: bool,
}

impl ItemClass {
    pub(super) fn read(item: &messages::ItemType) -> ItemClass {
        let is_weapon = item.kind == gamebots::ItemKind::Weapon;
        let named_by = item.inventory_type.object().filter(|_| is_weapon);
        let name = simple_name(named_by.unwrap_or(&item.pickup_type));
        let kind = match item.kind {
            gamebots::ItemKind::Weapon => Some(ItemKind::Weapon),
            gamebots::ItemKind::Ammo => Some(ItemKind::Ammo),
            gamebots::ItemKind::Health => Some(ItemKind::Health),
            gamebots::ItemKind::Shield | gamebots::ItemKind::Armor => Some(ItemKind::Shield),
            gamebots::ItemKind::Adrenaline => Some(ItemKind::Adrenaline),
            gamebots::ItemKind::Other => name.contains("damage").then_some(ItemKind::Damage),
        };
        ItemClass {
            pickup_type: item.pickup_type.clone(),
            inventory_type: item.inventory_type.clone(),
            kind,
            amount: item.amount.or(item.primary.initial_amount).unwrap_or(0),
            super_heal: item.super_heal == Some(true),
            respawn: item.respawn_time.unwrap_or(match name.as_str() {
                "superhealthpack" | "supershieldpack" => 60.0,
                "udamagepack" => 90.0,
                "redeemer" => 120.0,
                _ => 30.0,
            }),
            ammo_type: item.primary.ammo_type.as_ref().unwrap_or(&item.inventory_type).clone(),
            weapon: is_weapon.then(|| Weapon::read(item)),
            name,
        }
    }
}

impl FireMode {
    fn read(mode: &messages::FireMode, melee: bool) -> FireMode {
        let positive = |value: Option<f32>| value.filter(|&value| value > 0.0);
        let bullet =
            mode.damage_max.map(|max| (mode.damage_min.unwrap_or(max) as f32 + max as f32) / 2.0);
        let pellet = positive(mode.damage).or(bullet).unwrap_or(0.0);
        let speed = positive(mode.speed).filter(|_| mode.instant_hit != Some(true));
        let spread = mode.spread.unwrap_or(0.0);
        FireMode {
            damage: pellet * mode.fire_count.unwrap_or(1).max(1) as f32,
            interval: positive(mode.fire_rate).unwrap_or(1.0),
            range: if melee { 112.0 } else { positive(mode.max_range).unwrap_or(10_000.0) },
            speed: speed
                .map_or(0.0, |speed| speed.midpoint(mode.max_speed.unwrap_or(0.0).max(speed))),
            splash: mode.damage_radius.filter(|_| mode.splash_damage != Some(false)).unwrap_or(0.0),
            // UT2004 gives the spread of bullets as a slope, and of projectiles in angle units.
            spread: if spread > 1.0 { spread * std::f32::consts::TAU / 65536.0 } else { spread },
            cost: mode.ammo_per_fire.unwrap_or(1),
            tossed: mode.tossed == Some(true),
            charges: mode.fire_on_release == Some(true),
        }
    }

    /// The damage in a second that holding the trigger can be expected to do at this distance.
    pub fn expected_damage(&self, distance: f32) -> f32 {
        let throw = self.speed * self.speed / ut::GRAVITY / 2.0;
        if self.charges || distance > self.range || (self.tossed && distance > throw) {
            return 0.0;
        }
        let flight = if self.speed > 0.0 { distance / self.speed } else { 0.0 };
        let miss = distance * (AIM_ERROR + self.spread / 2.0) + flight * EVASION_SPEED;
        let size = TARGET_RADIUS + self.splash * 0.3;
        let share = size * size / (size * size + miss * miss);
        let risk = if distance < self.splash + ut::PLAYER_RADIUS { 0.3 } else { 1.0 };
        self.damage / self.interval * share * risk
    }
}

impl Weapon {
    fn read(item: &messages::ItemType) -> Weapon {
        let melee = item.melee == Some(true);
        let modes = [&item.primary, &item.secondary].map(|mode| FireMode::read(mode, melee));
        let best_at =
            |distance| modes[0].expected_damage(distance).max(modes[1].expected_damage(distance));
        Weapon {
            strength: (best_at(400.0) + best_at(800.0) + best_at(1400.0)) / 3.0,
            max_ammo: item.primary.max_amount.unwrap_or(i32::MAX),
            uses_alt_ammo: item.uses_alt_ammo == Some(true),
            modes,
        }
    }
}
