//! Damage types.

use gamebots::Id;

use super::Weapon;

/// What hurt a player.
#[derive(Debug)]
pub(crate) struct Harm {
    pub class: Id,
    /// `None` for the world's own dangers, which armour does not stop.
    pub weapon: Option<Weapon>,
    pub bullet: bool,
    pub flaming: bool,
    /// As in UT2004, `%o` stands for the victim and `%k` for the killer.
    pub obituary: &'static str,
}

impl Harm {
    const fn of_world(class: &'static str, obituary: &'static str) -> Harm {
        Harm {
            class: Id::from_static(class),
            weapon: None,
            bullet: false,
            flaming: false,
            obituary,
        }
    }

    pub(super) const fn of(weapon: Weapon, class: &'static str, obituary: &'static str) -> Harm {
        let mut harm = Harm::of_world(class, obituary);
        harm.weapon = Some(weapon);
        harm
    }

    pub(super) const fn by_bullet(mut self) -> Harm {
        self.bullet = true;
        self
    }

    pub(super) const fn with_flames(mut self) -> Harm {
        self.flaming = true;
        self
    }
}

pub(crate) static FELL: Harm = Harm::of_world("Engine.Fell", "%o fell too far.");
pub(crate) static LAVA: Harm =
    Harm::of_world("Engine.FellLava", "%o burned in lava.").with_flames();
pub(crate) static SUICIDE: Harm = Harm::of_world("Engine.Suicided", "%o gave up.");
pub(crate) static TELEFRAG: Harm =
    Harm::of_world("Engine.DamTypeTelefragged", "%k teleported into %o.");
