//! What a bot has, and what items would add, in levels from 0 to 4.

use bot::atlas::Item;
use bot::{ClassId, ItemId, WorldModel};
use nav::ItemKind;

const TOP_LEVEL: u8 = 4;
/// The least health of the levels 1 to 4 (Padovani 2004, example 4.1.1).
const HEALTH_LEVELS: [i32; 4] = [1, 31, 61, 91];
const ARMOUR_LEVELS: [i32; 4] = [25, 50, 100, 150];
/// What a round counts for, by a part of its weapon's name (Padovani 2004, section 5.1.2).
const AMMO_WEIGHTS: [(&str, i32); 9] = [
    ("machinegun", 1),
    ("assault", 1),
    ("minigun", 1),
    ("shotgun", 3),
    ("flak", 3),
    ("plasma", 5),
    ("link", 5),
    ("bio", 5),
    ("rocket", 10),
];

/// A kind of level, and of the bonuses that raise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Health,
    Ammo,
    Armour,
    /// How good the best loaded weapon is, against the best on the map.
    Weapon,
    /// Double damage.
    Power,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Health, Self::Ammo, Self::Armour, Self::Weapon, Self::Power];

    pub fn name(self) -> &'static str {
        ["health", "ammo", "armour", "weapon", "power"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn can_come_from(self, item: &Item) -> bool {
        matches!(
            (self, item.kind),
            (Self::Health, Some(ItemKind::Health))
                | (Self::Ammo, Some(ItemKind::Ammo | ItemKind::Weapon))
                | (Self::Armour, Some(ItemKind::Shield))
                | (Self::Weapon, Some(ItemKind::Weapon))
                | (Self::Power, Some(ItemKind::Damage))
        )
    }

    pub fn level(self, model: &WorldModel) -> u8 {
        let reached = |levels: [i32; 4], points| {
            levels.iter().filter(|&&least| points >= least).count() as u8
        };
        match self {
            Self::Health => reached(HEALTH_LEVELS, model.me.health),
            Self::Armour => reached(ARMOUR_LEVELS, model.me.armour),
            Self::Ammo => {
                let weighted = model
                    .weapons
                    .iter()
                    .map(|weapon| ammo_levels(model, weapon.class, weapon.ammo[0]));
                (weighted.sum::<f32>() as u8).clamp(1, TOP_LEVEL)
            }
            Self::Weapon => {
                let loaded = model.weapons.iter().filter(|weapon| weapon.ammo[0] > 0);
                loaded.map(|weapon| weapon_level(model, weapon.class)).max().unwrap_or(0)
            }
            Self::Power => TOP_LEVEL * u8::from(model.me.double_damage),
        }
    }

    /// The levels, with their fractions, that an item would add now. It can pass the top level,
    /// as health does when it goes beyond full.
    pub fn gain(self, model: &WorldModel, id: ItemId) -> f32 {
        let (atlas, me) = (model.atlas(), &model.me);
        let item = &atlas.items[id];
        let class = &atlas.classes[item.class];
        let is_new_weapon = class.weapon.is_some()
            && model.carried(item.class).is_none_or(|weapon| weapon.ammo[0] <= 0);
        let room = |have: i32, most: i32| most.saturating_sub(have).min(item.amount).max(0) as f32;
        match self {
            _ if model.worth(id) <= 0.0 => 0.0,
            Self::Health if class.super_heal => room(me.health, model.limits.health_max) / 30.0,
            Self::Health => room(me.health, model.limits.health_full) / 30.0,
            Self::Armour => model.worth(id) / 30.0,
            Self::Weapon if is_new_weapon => {
                f32::from(weapon_level(model, item.class).saturating_sub(self.level(model)))
                    .max(0.5)
            }
            Self::Ammo if !is_new_weapon => {
                let mut weapons = model.weapons.iter();
                let weapon =
                    weapons.find(|weapon| atlas.classes[weapon.class].ammo_type == class.ammo_type);
                weapon.map_or(0.0, |weapon| {
                    let most = atlas.classes[weapon.class]
                        .weapon
                        .as_ref()
                        .map_or(0, |weapon| weapon.max_ammo);
                    ammo_levels(model, weapon.class, room(weapon.ammo[0], most) as i32)
                })
            }
            Self::Weapon | Self::Ammo => 0.0,
            Self::Power => TOP_LEVEL.into(),
        }
    }
}

/// The points that an item of those which decide a duel would give anyone; 0 for any other.
pub(super) fn prize(item: &Item) -> f32 {
    match item.kind {
        Some(ItemKind::Shield) if item.amount >= 50 => item.amount as f32,
        Some(ItemKind::Health) if item.amount >= 100 => item.amount as f32,
        Some(ItemKind::Damage) => 150.0,
        _ => 0.0,
    }
}

/// Whole levels; 0 for a gain that is not worth a step of a plan.
pub(super) fn levels(gain: f32) -> u8 {
    (gain.round() as u8).min(TOP_LEVEL)
}

/// A weapon that the thesis does not know counts as it does: by a tenth of its damage.
fn ammo_levels(model: &WorldModel, class: ClassId, rounds: i32) -> f32 {
    let class = &model.atlas().classes[class];
    let Some(weapon) = class.weapon.as_ref().filter(|weapon| weapon.strength > 0.0) else {
        return 0.0;
    };
    let known = AMMO_WEIGHTS.iter().find(|(name, _)| class.name.contains(name));
    let weight = known
        .map_or((weapon.modes[0].damage / 10.0).clamp(1.0, 10.0), |&(_, weight)| weight as f32);
    weight * rounds as f32 / 100.0
}

fn weapon_level(model: &WorldModel, class: ClassId) -> u8 {
    let atlas = model.atlas();
    let strength =
        |class: ClassId| atlas.classes[class].weapon.as_ref().map_or(0.0, |weapon| weapon.strength);
    let best = atlas.items.iter().map(|item| strength(item.class)).fold(1.0, f32::max);
    levels(f32::from(TOP_LEVEL) * strength(class) / best)
}
