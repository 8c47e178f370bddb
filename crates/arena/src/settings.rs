//! What a bot can choose with `INIT` and `CONF`, and what it is told of itself.

use gamebots::{
    Rotation,
    commands::{Configure, Init},
    messages::{Configured, Inited},
    ut,
};
use world::{Seat, seconds};

use crate::{
    Ticks, combo::FULL_ADRENALINE, names::clipped, player::Player, sight::FIELD_OF_VIEW_DEGREES,
    ticks,
};

pub(crate) const BEST_SKILL: f32 = 7.0;
const LONGEST_NAME: usize = 100;
const ROTATION_RATE: Rotation = Rotation { pitch: 3072, yaw: 60_000, roll: 2048 };
const UPDATES_PER_BATCH: Ticks = 5;

/// Who gives a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Authority {
    /// The player itself, which may not ask for an advantage.
    Bot,
    /// The control port.
    Host,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub skill: f32,
    pub leads_target: bool,
    pub speed_multiplier: f32,
    /// In rotation units a second.
    pub rotation_rate: Rotation,
    pub batch_every: Ticks,
    pub auto_trace: bool,
    pub manual_spawn: bool,
    pub invulnerable: bool,
    pub batches_off: bool,
    pub nav_points_off: bool,
    pub auto_pickup_off: bool,
}

impl Settings {
    pub fn of(seat: &Seat) -> Settings {
        Settings {
            skill: seat.aim_skill.unwrap_or(BEST_SKILL),
            leads_target: true,
            speed_multiplier: 1.0,
            rotation_rate: ROTATION_RATE,
            batch_every: ticks(seat.vision_time).max(1),
            auto_trace: false,
            manual_spawn: false,
            invulnerable: false,
            batches_off: false,
            nav_points_off: false,
            auto_pickup_off: false,
        }
    }

    pub fn update_every(&self) -> Ticks {
        (self.batch_every / UPDATES_PER_BATCH).max(1)
    }
}

impl Player {
    /// Takes the wishes of an `INIT`. Its `Location` would be a teleport, and is ignored.
    pub fn initialise(&mut self, init: &Init) {
        let offered = Settings::of(&self.seat);
        self.settings = Settings {
            skill: init
                .skill
                .filter(|&skill| skill > 0.0)
                .map_or(offered.skill, |skill| skill.min(offered.skill)),
            leads_target: init.lead_target.unwrap_or(true),
            auto_trace: init.auto_trace.unwrap_or(false),
            manual_spawn: init.manual_spawn.unwrap_or(false),
            auto_pickup_off: init.auto_pickup_off.unwrap_or(false),
            ..offered
        };
        if let Some(name) = &init.name {
            self.rename(name, Authority::Bot);
            self.standing.name = self.name.to_string();
        }
    }

    pub fn rename(&mut self, name: &gamebots::Text, authority: Authority) {
        if !name.is_empty() && (self.seat.name.is_none() || authority == Authority::Host) {
            self.name = clipped(name, LONGEST_NAME);
        }
    }

    /// Obeys a `CONF` and confirms it. Values out of range are ignored.
    pub fn configure(&mut self, wish: &Configure, authority: Authority) {
        let is_host = authority == Authority::Host;
        if let Some(name) = &wish.name {
            self.rename(name, authority);
        }
        let settings = &mut self.settings;
        let speeds = 0.1..=if is_host { 2.0 } else { 1.0 };
        if let Some(multiplier) =
            wish.speed_multiplier.filter(|multiplier| speeds.contains(multiplier))
        {
            settings.speed_multiplier = multiplier;
        }
        if let Some(rate) = wish.rotation_rate.filter(|rate| rate.yaw > 0 && rate.pitch >= 0) {
            let limited = |part: i32| if is_host { part } else { part.min(ROTATION_RATE.yaw) };
            settings.rotation_rate =
                Rotation { pitch: limited(rate.pitch), yaw: limited(rate.yaw), ..rate };
        }
        if let Some(vision_time) = wish.vision_time.filter(|seconds| (0.05..=2.0).contains(seconds))
        {
            settings.batch_every = ticks(vision_time);
        }
        for (setting, wanted) in [
            (&mut settings.auto_trace, wish.auto_trace),
            (&mut settings.manual_spawn, wish.manual_spawn),
            (&mut settings.invulnerable, wish.invulnerable.filter(|_| is_host)),
            (&mut settings.batches_off, wish.synchronous_off),
            (&mut settings.nav_points_off, wish.sync_nav_points_off),
            (&mut settings.auto_pickup_off, wish.auto_pickup_off),
        ] {
            *setting = wanted.unwrap_or(*setting);
        }
        self.wants_to_spawn |= !self.is_alive() && !self.settings.manual_spawn;
        self.set_pace();
        self.tell(self.configuration());
    }

    pub fn configuration(&self) -> Configured {
        let settings = &self.settings;
        Configured {
            id: format!("{}_CONFCH", self.id).into(),
            bot_id: self.id.clone(),
            name: self.name.clone(),
            speed_multiplier: settings.speed_multiplier,
            rotation_rate: settings.rotation_rate,
            vision_time: seconds(settings.batch_every) as f32,
            updates_per_batch: (settings.batch_every / settings.update_every()) as i32,
            field_of_view: FIELD_OF_VIEW_DEGREES,
            manual_spawn: settings.manual_spawn,
            auto_trace: settings.auto_trace,
            invulnerable: settings.invulnerable,
            synchronous_off: settings.batches_off,
            auto_pickup_off: settings.auto_pickup_off,
            sync_nav_points: !settings.nav_points_off,
            ..Configured::default()
        }
    }

    pub fn abilities(&self) -> Inited {
        Inited {
            bot_id: self.id.clone(),
            health_start: self.full_health(),
            health_full: self.full_health(),
            health_max: self.most_health(),
            adrenaline_max: FULL_ADRENALINE as i32,
            shield_max: crate::armour::MOST as i32,
            max_multi_jump: 1,
            multi_jump_boost: 25,
            damage_scaling: self.strength(),
            ground_speed: ut::RUN_SPEED,
            water_speed: 220.0,
            air_speed: ut::RUN_SPEED,
            ladder_speed: 200.0,
            acceleration: ut::ACCELERATION,
            jump_speed: ut::JUMP_SPEED,
            max_fall_speed: ut::SAFE_FALL_SPEED,
            dodge_speed_factor: ut::DODGE_SPEED / ut::RUN_SPEED,
            dodge_up_speed: ut::DODGE_UP_SPEED,
            air_control: ut::AIR_CONTROL,
            ..Inited::default()
        }
    }
}
