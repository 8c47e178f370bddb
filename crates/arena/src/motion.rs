//! Moves the bodies, and tells each what it ran into.

use gamebots::{
    Vec3,
    messages::{Bumped, HitWall, Landed, Ledge, VolumeChanged},
    ut,
};
use level::{MoverKind, Step};
use world::{SeatId, TICK_SECONDS};

use crate::{
    Arena, Ticks,
    catalogue::{FELL, LAVA, TELEFRAG},
    damage::Blow,
    hearing::Noise,
    ticks,
};

const REPORT_EVERY: Ticks = ticks(0.5);
const BURN_EVERY: Ticks = ticks(0.25);
const FOOTSTEP_EVERY: Ticks = ticks(0.5);
/// A player this near a lift that is away is waiting for it.
const LIFT_QUEUE: f32 = 300.0;

/// What a body has lately been told of, so that it is not told each tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contacts {
    next_wall: Ticks,
    next_bump: Ticks,
    next_burn: Ticks,
    burning: bool,
}

/// Says whether `next` has come, and if so puts it off by `interval`.
fn is_due(next: &mut Ticks, now: Ticks, interval: Ticks) -> bool {
    let due = now >= *next;
    if due {
        *next = now + interval;
    }
    due
}

impl Arena {
    pub(crate) fn move_bodies(&mut self) {
        let mut seats = [0; world::MAX_SEATS];
        self.crowd.clear();
        for seat in self.turn_order().filter(|&seat| self.players[seat].is_alive()) {
            seats[self.crowd.len()] = seat;
            self.crowd.push(self.players[seat].life.body.cylinder());
        }
        for (place, &seat) in seats[..self.crowd.len()].iter().enumerate() {
            let player = &mut self.players[seat];
            // An earlier body may have teleported into this one.
            if player.is_alive() {
                let life = &mut player.life;
                let step =
                    life.body.step(&self.level, &mut self.movers, life.view.heading(), &self.crowd);
                self.crowd[place] = life.body.cylinder();
                self.arrangement += 1;
                self.report_contacts(seat, &step, step.bumped.map(|place| seats[place]));
                self.measure_progress(seat);
                self.suffer(seat, &step);
            }
        }
    }

    fn report_contacts(&mut self, seat: SeatId, step: &Step, bumped: Option<SeatId>) {
        let bumped =
            bumped.map(|other| (self.players[other].id.clone(), self.players[other].location()));
        let player = &mut self.players[seat];
        let location = player.location();
        if let Some(normal) = step.wall
            && is_due(&mut player.life.contacts.next_wall, self.now, REPORT_EVERY)
        {
            player.tell(HitWall {
                id: self.names.level.clone(),
                normal,
                location,
                ..Default::default()
            });
        }
        if let Some((id, location)) = bumped
            && is_due(&mut player.life.contacts.next_bump, self.now, REPORT_EVERY)
        {
            player.tell(Bumped { id, location, ..Default::default() });
        }
        if let Some(ledge) = step.ledge {
            player.tell(Ledge {
                fell: matches!(ledge, level::Ledge::Fell),
                location,
                ..Default::default()
            });
        }
        let burning = step.burn > 0.0;
        if std::mem::replace(&mut player.life.contacts.burning, burning) != burning {
            player.tell(VolumeChanged {
                id: self.names.id(if burning { "LavaVolume" } else { "DefaultPhysicsVolume" }, 0),
                gravity: Vec3::NEG_Z * ut::GRAVITY,
                pain_causing: burning,
                damage_per_second: step.burn,
                ..Default::default()
            });
        }
        let body = &player.life.body;
        if let Some(landing) = &step.landed {
            player.tell(Landed { normal: landing.normal, ..Default::default() });
            self.make_noise(seat, Noise::Leap);
        } else if self.now.is_multiple_of(FOOTSTEP_EVERY)
            && body.on_ground()
            && body.velocity.truncate().length() > ut::RUN_SPEED / 2.0
        {
            self.make_noise(seat, Noise::Footstep);
        }
    }

    fn measure_progress(&mut self, seat: SeatId) {
        let location = self.players[seat].location();
        let waits_for_lift = || {
            self.level.movers().iter().enumerate().any(|(index, mover)| {
                mover.kind == MoverKind::Lift
                    && self.movers.offset(index) != Vec3::ZERO
                    && (mover.marker - location).truncate().length_squared()
                        < LIFT_QUEUE * LIFT_QUEUE
            })
        };
        let trying = self.players[seat].life.body.has_order() && !waits_for_lift();
        self.players[seat].stuck.tick(location, trying);
    }

    fn suffer(&mut self, seat: SeatId, step: &Step) {
        if let Some(yaw) = step.teleported {
            self.arrive_by_teleporter(seat, yaw);
        }
        if let Some(landing) = step.landed.as_ref().filter(|landing| landing.damage > 0) {
            self.hurt(seat, &Blow::of_world(&FELL, landing.damage as f32));
        }
        if step.burn > 0.0
            && is_due(&mut self.players[seat].life.contacts.next_burn, self.now, BURN_EVERY)
        {
            self.hurt(
                seat,
                &Blow::of_world(&LAVA, (step.burn * BURN_EVERY as f32 * TICK_SECONDS).max(1.0)),
            );
        }
        if step.out_of_world && self.players[seat].is_alive() {
            self.kill(seat, None, &FELL);
        }
    }

    fn arrive_by_teleporter(&mut self, seat: SeatId, yaw: i32) {
        let player = &mut self.players[seat];
        player.life.view.snap_to(yaw);
        player.eyes.look_again();
        let arrival = player.location();
        for other in (0..self.players.len()).filter(|&other| other != seat) {
            let victim = &self.players[other];
            if victim.is_alive()
                && !victim.is_teammate_of(&self.players[seat])
                && !victim.settings.invulnerable
                && victim.touches(arrival, ut::PLAYER_RADIUS, ut::HALF_HEIGHT)
            {
                self.kill(other, Some(seat), &TELEFRAG);
            }
        }
    }
}
