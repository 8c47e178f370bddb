//! What items and weapons are worth to the bot as it is now.

use nav::ItemKind;

use super::{Carried, WorldModel};
use crate::atlas::{ClassId, ItemId};

const DOUBLE_DAMAGE_WORTH: f32 = 150.0;

impl WorldModel {
    /// What taking an item would be worth, in points of health; 0 if it would give nothing.
    pub fn worth(&self, item: ItemId) -> f32 {
        let item = &self.atlas.items[item];
        self.class_worth(item.class, item.amount)
    }

    /// As [`worth`](Self::worth), for any pick-up of a class.
    pub fn class_worth(&self, id: ClassId, amount: i32) -> f32 {
        let (class, me, limits) = (&self.atlas.classes[id], &self.me, &self.limits);
        let gain = |have: i32, most: i32| most.saturating_sub(have).min(amount).max(0) as f32;
        match class.kind {
            Some(ItemKind::Health) => {
                let most = if class.super_heal { limits.health_max } else { limits.health_full };
                let need =
                    1.0 + (1.0 - me.health as f32 / limits.health_full as f32).max(0.0) * 2.0;
                gain(me.health, most) * need
            }
            // UT2004's small shields do not add up.
            Some(ItemKind::Shield) if class.name == "shieldpack" && !class.super_heal => {
                gain(me.armour / 2, amount) * 0.8
            }
            Some(ItemKind::Shield) => gain(me.armour, limits.armour_max),
            Some(ItemKind::Adrenaline) => gain(me.adrenaline, limits.adrenaline_max) * 0.5,
            Some(ItemKind::Damage) => DOUBLE_DAMAGE_WORTH,
            Some(ItemKind::Weapon) => match self.carried(id) {
                Some(_) if self.atlas.handshake.game.weapon_stay => 0.0,
                Some(carried) => self.ammo_worth(carried, amount),
                None => {
                    let loaded = self.weapons.iter().filter(|weapon| weapon.ammo[0] > 0);
                    let best = loaded.map(|weapon| self.strength(weapon.class)).fold(0.0, f32::max);
                    self.strength(id) * 0.4 + (self.strength(id) - best).max(0.0) * 4.0
                }
            },
            Some(ItemKind::Ammo) => {
                let fires_it = |weapon: &&Carried| {
                    self.atlas.classes[weapon.class].ammo_type == class.ammo_type
                };
                self.weapons
                    .iter()
                    .find(fires_it)
                    .map_or(0.0, |weapon| self.ammo_worth(weapon, amount))
            }
            None => 0.0,
        }
    }

    /// The loaded weapon that does most damage at this distance.
    pub fn best_weapon(&self, distance: f32) -> Option<ClassId> {
        let rated = self
            .weapons
            .iter()
            .filter_map(|weapon| Some((weapon.class, self.best_mode(weapon, distance)?.1)));
        Some(rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    /// Whether a weapon's alternate mode is the better at this distance, and the damage a second
    /// to expect of the better; `None` if it has no ammo.
    pub fn best_mode(&self, carried: &Carried, distance: f32) -> Option<(bool, f32)> {
        let weapon = self.atlas.classes[carried.class].weapon.as_ref()?;
        let rate = |alt: bool| {
            let mode = &weapon.modes[usize::from(alt)];
            let ammo = carried.ammo[usize::from(alt && weapon.uses_alt_ammo)];
            (ammo >= mode.cost).then(|| (alt, mode.expected_damage(distance)))
        };
        let primary = rate(false);
        rate(true).filter(|alt| alt.1 > primary.map_or(0.0, |primary| primary.1)).or(primary)
    }

    fn strength(&self, class: ClassId) -> f32 {
        self.atlas.classes[class].weapon.as_ref().map_or(0.0, |weapon| weapon.strength)
    }

    fn ammo_worth(&self, carried: &Carried, amount: i32) -> f32 {
        let Some(weapon) = &self.atlas.classes[carried.class].weapon else { return 0.0 };
        let room = weapon.max_ammo.saturating_sub(carried.ammo[0]).min(amount).max(0) as f32;
        weapon.strength * 0.5 * room / (carried.ammo[0] as f32 * 2.0 + amount as f32).max(1.0)
    }
}
