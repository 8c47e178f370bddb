//! Turns what a seat senses into GameBots messages.
//!
//! A [`Reporter`] is given its seat's [`View`] and the [`Bulletin`], never the whole frame, so it cannot tell more.

mod batch;
mod events;

use gamebots::{Message, Rotation, messages as gb, ut};
use world::TICK_SECONDS;

use crate::{
    level::Level,
    queries::Queries,
    roster::{Member, Roster},
    units::{SCALE, to_rotation, to_unreal},
    wire::{self, Obituary, View},
};
use events::obituary;

/// What every player is told.
pub struct Bulletin<'a> {
    pub time: f64,
    pub level: &'a Level,
    pub roster: &'a Roster,
    pub obituaries: &'a [Obituary],
    pub team_scores: [i32; 2],
}

/// The state of the talk with one of our bots.
#[derive(Default)]
pub struct Reporter {
    /// The bot's body in the last frame.
    pub body: wire::Player,
    /// The id of the latest `GOTO`.
    pub trip: i32,
    pub walking: bool,
    pub vision_time: f32,
    pub synchronous_off: bool,
    pub queries: Queries,
    ticks_to_batch: u32,
    batches: u32,
    last_enemy_seen: Option<u8>,
    /// By client, when it may next be heard.
    quiet_until: Vec<f64>,
}

impl Reporter {
    pub fn new(vision_time: f32, auto_trace: bool) -> Reporter {
        Reporter { vision_time, queries: Queries::new(auto_trace), ..Reporter::default() }
    }

    pub fn configuration(&self, me: &Member) -> Message {
        Message::from(gb::Configured {
            id: format!("{}_CONFCH", me.id).into(),
            bot_id: me.id.clone(),
            name: me.name.clone(),
            speed_multiplier: 1.0,
            rotation_rate: Rotation { pitch: Rotation::TURN, yaw: Rotation::TURN, roll: 0 },
            vision_time: self.vision_time,
            updates_per_batch: self.ticks_per_batch() as i32,
            field_of_view: 90.0,
            auto_trace: self.queries.auto_trace,
            synchronous_off: self.synchronous_off,
            sync_nav_points: true,
            ..Default::default()
        })
    }

    pub fn report(
        &mut self,
        view: &View,
        me: &Member,
        bulletin: &Bulletin,
        out: &mut Vec<Message>,
    ) {
        if view.me.alive && !self.body.alive {
            out.push(gb::Spawned::default().into());
            (self.body, self.ticks_to_batch) = (wire::Player::default(), 0);
        }
        self.note_likely_victim(view);
        if view.me.alive {
            self.report_new_weapons(view, out);
        }
        for sensation in &view.sensations {
            out.extend(self.sensed(sensation, view, bulletin));
        }
        if view.me.alive {
            self.report_weapon_change(view, out);
        }
        out.extend(bulletin.obituaries.iter().map(|death| obituary(death, view, bulletin.roster)));

        if view.me.alive && !self.synchronous_off {
            if self.ticks_to_batch == 0 {
                self.ticks_to_batch = self.ticks_per_batch();
                self.report_batch(view, me, bulletin, out);
            }
            self.ticks_to_batch -= 1;
            let figure = view.me.figure;
            let (location, velocity) = (to_unreal(figure.origin), to_unreal(figure.velocity));
            out.push(
                gb::Update {
                    location,
                    velocity,
                    rotation: to_rotation(figure.view),
                    ..Default::default()
                }
                .into(),
            );
        }
        self.body = view.me;
    }

    fn ticks_per_batch(&self) -> u32 {
        ((self.vision_time / TICK_SECONDS).round() as u32).max(1)
    }
}

/// What a bot's body can do, at this handicap.
pub fn abilities(me: &Member) -> Message {
    let full = i32::from(me.seat.handicap);
    Message::from(gb::Inited {
        bot_id: me.id.clone(),
        health_start: full + 25,
        health_full: full,
        health_max: 2 * full,
        shield_max: 2 * full,
        damage_scaling: full as f32 / 100.0,
        ground_speed: ut::RUN_SPEED,
        air_speed: ut::RUN_SPEED,
        water_speed: ut::RUN_SPEED / 2.0,
        acceleration: ut::RUN_SPEED * 10.0,
        jump_speed: 270.0 * SCALE,
        max_fall_speed: 632.0 * SCALE,
        dodge_speed_factor: 1.0,
        air_control: 0.1,
        ..Default::default()
    })
}
