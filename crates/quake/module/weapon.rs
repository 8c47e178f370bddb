//! The weapons' numbers, and the little that the module must know of them.

pub const GAUNTLET: u8 = 1;
pub const MACHINEGUN: u8 = 2;
pub const SHOTGUN: u8 = 3;
pub const GRENADE_LAUNCHER: u8 = 4;
pub const ROCKET_LAUNCHER: u8 = 5;
pub const LIGHTNING_GUN: u8 = 6;
pub const RAILGUN: u8 = 7;
pub const PLASMA_GUN: u8 = 8;
pub const BFG: u8 = 9;
pub const PROXIMITY_LAUNCHER: u8 = 12;
pub const CHAINGUN: u8 = 13;

/// How far a weapon that hits at once can shoot.
pub fn instant_reach(weapon: u8) -> Option<f32> {
    match weapon {
        LIGHTNING_GUN => Some(768.0),
        MACHINEGUN | SHOTGUN | RAILGUN | CHAINGUN => Some(8192.0),
        _ => None,
    }
}

/// The damage of a shot that is aimed true at this distance, and the milliseconds to the next. Absent for weapons whose
/// shots are too slow or too wide for a step to matter.
pub fn true_shot(weapon: u8, distance: f32) -> Option<(f32, i32)> {
    match weapon {
        RAILGUN => Some((100.0, 1500)),
        LIGHTNING_GUN if distance < 800.0 => Some((8.0, 50)),
        SHOTGUN => Some((110.0 * (150.0 / distance).min(1.0).powi(2), 1000)),
        MACHINEGUN | CHAINGUN => Some((7.0 * (150.0 / distance).min(1.0).powi(2), 100)),
        PLASMA_GUN => Some((20.0 * (150.0 / distance).min(1.0), 100)),
        _ => None,
    }
}

/// The damage of a direct hit by a weapon's missile, and the radius of its splash.
pub fn blast(weapon: u8) -> (f32, f32) {
    match weapon {
        ROCKET_LAUNCHER | BFG => (100.0, 120.0),
        GRENADE_LAUNCHER | PROXIMITY_LAUNCHER => (100.0, 150.0),
        _ => (20.0, 20.0),
    }
}

pub fn lobs(weapon: u8) -> bool {
    matches!(weapon, GRENADE_LAUNCHER | PROXIMITY_LAUNCHER)
}
