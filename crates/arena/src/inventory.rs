//! The weapons and ammo that a player carries.

use crate::catalogue::{Ammo, Trigger, Weapon};

#[derive(Clone, Debug)]
pub(crate) struct Inventory {
    pub in_hand: Weapon,
    carried: [bool; Weapon::ALL.len()],
    ammo: [i32; Ammo::COUNT],
}

impl Default for Inventory {
    fn default() -> Inventory {
        Inventory {
            in_hand: Weapon::STARTING[0],
            carried: Default::default(),
            ammo: Default::default(),
        }
    }
}

impl Inventory {
    pub fn has(&self, weapon: Weapon) -> bool {
        self.carried[weapon as usize]
    }

    /// Says whether the weapon is new.
    pub fn add(&mut self, weapon: Weapon) -> bool {
        !std::mem::replace(&mut self.carried[weapon as usize], true)
    }

    /// Gives up a weapon, and returns the primary ammo that goes with it.
    pub fn remove(&mut self, weapon: Weapon) -> i32 {
        self.carried[weapon as usize] = false;
        std::mem::take(&mut self.ammo[weapon.ammo() as usize])
    }

    pub fn ammo(&self, ammo: Ammo) -> i32 {
        self.ammo[ammo as usize]
    }

    /// A weapon's primary ammo, and its secondary ammo or 0.
    pub fn loads(&self, weapon: Weapon) -> (i32, i32) {
        (self.ammo(weapon.ammo()), weapon.second_ammo().map_or(0, |ammo| self.ammo(ammo)))
    }

    /// Says whether there was room for any of it.
    pub fn stock(&mut self, ammo: Ammo, amount: i32) -> bool {
        let before = self.ammo(ammo);
        self.ammo[ammo as usize] = (before + amount).min(ammo.spec().most);
        self.ammo(ammo) > before
    }

    pub fn spend(&mut self, ammo: Ammo, amount: i32) {
        self.ammo[ammo as usize] = (self.ammo(ammo) - amount).max(0);
    }

    pub fn can_fire(&self, weapon: Weapon, trigger: Trigger) -> bool {
        let mode = weapon.mode(trigger);
        self.has(weapon) && self.ammo(mode.ammo) >= mode.cost
    }

    /// The best weapon whose primary mode can fire.
    pub fn best(&self) -> Weapon {
        let loaded =
            Weapon::ALL.into_iter().rfind(|&weapon| self.can_fire(weapon, Trigger::Primary));
        loaded.unwrap_or(Weapon::ShieldGun)
    }
}
