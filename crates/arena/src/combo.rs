//! Adrenaline, and the combos that spend it.

use gamebots::Id;
use world::TICK_SECONDS;

use crate::{Ticks, player::Player, ticks};

pub(crate) const FULL_ADRENALINE: f32 = 100.0;
const BOOST_EVERY: Ticks = ticks(0.9);
const BOOST: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combo {
    /// Runs 1.4 times as fast and jumps 1.5 times as hard.
    Speed,
    /// Fires a third faster.
    Berserk,
    /// Heals, and then adds armour.
    Booster,
    /// Is seen only from close by, or while firing.
    Invisible,
    /// Is half as tall to a shot.
    PintSized,
}

impl Combo {
    const ALL: [Combo; 5] =
        [Combo::Speed, Combo::Berserk, Combo::Booster, Combo::Invisible, Combo::PintSized];

    pub fn class(self) -> Id {
        Id::from_static(match self {
            Combo::Speed => "XGame.ComboSpeed",
            Combo::Berserk => "XGame.ComboBerserk",
            Combo::Booster => "XGame.ComboDefensive",
            Combo::Invisible => "XGame.ComboInvis",
            Combo::PintSized => "BonusPack.ComboMiniMe",
        })
    }

    /// The combo of this class, in any letter case.
    pub fn named(class: &str) -> Option<Combo> {
        Combo::ALL.into_iter().find(|combo| combo.class().eq_ignore_ascii_case(class))
    }

    fn seconds(self) -> f32 {
        if self == Combo::Speed { 16.0 } else { 30.0 }
    }
}

impl Player {
    /// Says whether it gained any. None is gained during a combo.
    pub fn gain_adrenaline(&mut self, amount: f32) -> bool {
        let gains = self.life.combo.is_none() && self.adrenaline < FULL_ADRENALINE;
        if gains {
            self.adrenaline = (self.adrenaline + amount).min(FULL_ADRENALINE);
        }
        gains
    }

    pub fn start_combo(&mut self, combo: Combo) {
        if self.life.combo.is_none() && self.adrenaline >= FULL_ADRENALINE {
            self.life.combo = Some(combo);
            self.set_pace();
        }
    }

    /// Runs a combo for one tick. A flag's carrier burns adrenaline twice as fast.
    pub fn sustain_combo(&mut self, now: Ticks) {
        let Some(combo) = self.life.combo else { return };
        if combo == Combo::Booster && now.is_multiple_of(BOOST_EVERY) && !self.heal(BOOST, true) {
            self.life.armour.add(BOOST as f32);
        }
        let burden = if self.life.has_flag { 2.0 } else { 1.0 };
        self.adrenaline -= FULL_ADRENALINE / combo.seconds() * TICK_SECONDS * burden;
        if self.adrenaline <= 0.0 {
            self.adrenaline = 0.0;
            self.life.combo = None;
            self.set_pace();
        }
    }

    /// Gives the body the speed that the settings and the combo call for.
    pub fn set_pace(&mut self) {
        let (run, jump) =
            if self.life.combo == Some(Combo::Speed) { (1.4, 1.5) } else { (1.0, 1.0) };
        self.life.body.speed_factor = self.settings.speed_multiplier * run;
        self.life.body.jump_factor = jump;
    }
}
