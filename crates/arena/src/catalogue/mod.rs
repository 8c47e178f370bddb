//! UT2004's weapons, projectiles, items and ways to die, as data.

mod harm;
mod items;
mod missiles;
mod weapons;

pub(crate) use harm::{FELL, Harm, LAVA, SUICIDE, TELEFRAG};
pub(crate) use items::{DOUBLE_DAMAGE_TICKS, ItemClass};
pub(crate) use missiles::{FLAK_CHUNK, Missile, OnWall, SHOCK_COMBO, Splash};
pub(crate) use weapons::{Ammo, Bullet, Charge, Delivery, FireMode, Trigger, Weapon};
