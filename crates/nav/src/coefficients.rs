//! Cost coefficients that bend routes toward pick-ups (Rusnák 2015, section 5.2).

/// What a navigation point can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ItemKind {
    /// A weapon.
    Weapon,
    /// Ammunition.
    Ammo,
    /// Any health pack.
    Health,
    /// A shield or armour.
    Shield,
    /// Adrenaline.
    Adrenaline,
    /// Double damage.
    Damage,
}

impl ItemKind {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Weapon, Self::Ammo, Self::Health, Self::Shield, Self::Adrenaline, Self::Damage];

    /// The kind's name in bots' programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Weapon => "weapon",
            Self::Ammo => "ammo",
            Self::Health => "health",
            Self::Shield => "shield",
            Self::Adrenaline => "adrenaline",
            Self::Damage => "damage",
        }
    }

    /// The kind with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// For each kind of item, the factor on the cost of links that lead onto one.
///
/// Below 1 attracts routes, above 1 repels them. The default is 1 for all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients([f32; ItemKind::ALL.len()]);

impl Default for Coefficients {
    fn default() -> Self {
        Self([1.0; ItemKind::ALL.len()])
    }
}

impl Coefficients {
    /// The largest coefficient.
    pub const MAX: f32 = 1000.0;

    /// These coefficients with one changed; `None` unless `value` is from 0 to [`Self::MAX`].
    pub fn with(mut self, kind: ItemKind, value: f32) -> Option<Self> {
        self.0[kind as usize] = value;
        (0.0..=Self::MAX).contains(&value).then_some(self)
    }

    /// The factor for a point that holds `item`.
    pub fn of(&self, item: Option<ItemKind>) -> f32 {
        item.map_or(1.0, |kind| self.0[kind as usize])
    }
}
