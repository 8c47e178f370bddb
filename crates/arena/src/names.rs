//! The ids of the things in a match. Short ids are stored inline, so making one does not allocate.

use std::fmt::Display;

use gamebots::{Id, Text};
use smol_str::format_smolstr;

use crate::catalogue::Weapon;

/// Makes ids, each prefixed with the map's name.
#[derive(Debug)]
pub(crate) struct Names {
    map: Text,
    weapons: [Id; Weapon::ALL.len()],
    /// What walls belong to.
    pub level: Id,
}

impl Names {
    pub fn new(map: &str) -> Names {
        let id = |name: &str| Id::from(format!("{map}.{name}"));
        let weapons = Weapon::ALL
            .map(|weapon| id(weapon.spec().class.rsplit('.').next().unwrap_or_default()));
        Names { map: map.into(), weapons, level: id("LevelInfo0") }
    }

    pub fn id(&self, name: &str, number: impl Display) -> Id {
        Id::new(format_smolstr!("{}.{name}{number}", self.map))
    }

    /// The inventory id of a carried weapon, which is the same for every player.
    pub fn carried(&self, weapon: Weapon) -> Id {
        self.weapons[weapon as usize].clone()
    }

    /// The weapon with this inventory id or class.
    pub fn weapon(&self, id: &Id) -> Option<Weapon> {
        Weapon::ALL
            .into_iter()
            .find(|&weapon| self.weapons[weapon as usize] == *id || weapon.spec().class == *id)
    }
}

/// The first `most` characters of a client's text.
pub(crate) fn clipped(text: &Text, most: usize) -> Text {
    if text.len() <= most { text.clone() } else { text.chars().take(most).collect() }
}
