//! A weapon in hand: its trigger, its rate of fire, charging and switching.

use gamebots::{
    Vec3,
    messages::{WeaponChanged, WeaponPutAway},
};
use world::{Event, SeatId, TICKS_PER_SECOND};

use crate::{
    Arena, Ticks,
    catalogue::{Ammo, Bullet, Charge, Delivery, FireMode, Trigger, Weapon},
    combo::Combo,
    damage::Blow,
    hearing::Noise,
    projectiles::{Launch, Line},
    ticks,
};

/// Rates of fire are no multiples of a tick, so a weapon keeps time in milliseconds.
const TICK_MS: i32 = 1000 / TICKS_PER_SECOND as i32;
/// The time to put a weapon away, and again to bring the next one up.
const SWITCH_MS: i32 = 330;
const RECHARGE_EVERY: Ticks = ticks(0.2);
const HEATS_UP_MS: f32 = 1000.0;
/// The part of a body, above its middle, that is its head.
const HEAD_ABOVE: f32 = 0.65;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gun {
    trigger: Option<Trigger>,
    held_ms: i32,
    /// The mode that is building up a shot, and for how long it has.
    charging: Option<(Trigger, i32)>,
    cooldown_ms: i32,
    /// The next weapon, and the time until it is in hand.
    switching: Option<(Weapon, i32)>,
}

impl Gun {
    pub fn trigger(&self) -> Option<Trigger> {
        self.trigger
    }

    /// Whether the trigger is held, or a charged shot is about to leave.
    pub fn is_engaged(&self) -> bool {
        self.trigger.is_some() || self.charging.is_some()
    }

    /// Whether this trigger is held on a weapon that is not being put away.
    pub fn is_using(&self, trigger: Trigger) -> bool {
        self.trigger == Some(trigger) && self.switching.is_none()
    }

    pub fn pull(&mut self, trigger: Trigger) {
        if self.trigger.replace(trigger) != Some(trigger) {
            self.held_ms = 0;
        }
    }

    pub fn release(&mut self) {
        self.trigger = None;
    }
}

impl Arena {
    pub(crate) fn change_weapon(&mut self, seat: SeatId, weapon: Weapon) {
        let player = &mut self.players[seat];
        let (gun, inventory) = (&mut player.life.gun, &player.life.inventory);
        let old = inventory.in_hand;
        if !inventory.has(weapon) || weapon == gun.switching.map_or(old, |(next, _)| next) {
            return;
        }
        let under_way = gun.switching.map(|(_, left_ms)| left_ms);
        let switching = Some((weapon, under_way.unwrap_or(SWITCH_MS)));
        *gun = Gun { switching, cooldown_ms: gun.cooldown_ms, ..Gun::default() };
        if under_way.is_none() {
            let (primary_ammo, secondary) = inventory.loads(old);
            player.tell(WeaponPutAway {
                id: self.names.carried(old),
                primary_ammo,
                secondary_ammo: Some(secondary),
                class: old.spec().class.clone(),
                extra: Vec::new(),
            });
        }
    }

    /// Fills a hand that is empty.
    pub(crate) fn draw_best_weapon(&mut self, seat: SeatId) {
        let life = &mut self.players[seat].life;
        life.inventory.in_hand = life.inventory.best();
        life.gun = Gun { cooldown_ms: life.gun.cooldown_ms.max(SWITCH_MS), ..Gun::default() };
        self.announce_weapon(seat);
    }

    pub(crate) fn announce_weapon(&mut self, seat: SeatId) {
        let player = &mut self.players[seat];
        let weapon = player.life.inventory.in_hand;
        let (primary_ammo, secondary_ammo) = player.life.inventory.loads(weapon);
        let (id, class) = (self.names.carried(weapon), weapon.spec().class.clone());
        player.tell(WeaponChanged { id, primary_ammo, secondary_ammo, class, extra: Vec::new() });
    }

    pub(crate) fn work_weapon(&mut self, seat: SeatId) {
        let player = &mut self.players[seat];
        if self.now.is_multiple_of(RECHARGE_EVERY) && !player.is_blocking() {
            player.life.inventory.stock(Ammo::Shield, 1);
        }
        let (gun, inventory) = (&mut player.life.gun, &mut player.life.inventory);
        // What is left over from the tick of a shot counts toward the next, but rest saves nothing up.
        gun.cooldown_ms = if gun.cooldown_ms > 0 { gun.cooldown_ms - TICK_MS } else { 0 };

        if let Some((next, left_ms)) = &mut gun.switching {
            *left_ms -= TICK_MS;
            if *left_ms <= 0 {
                inventory.in_hand = *next;
                gun.cooldown_ms = gun.cooldown_ms.max(SWITCH_MS);
                gun.switching = None;
                self.announce_weapon(seat);
            }
        } else if let Some((trigger, charged_ms)) = gun.charging {
            self.keep_charging(seat, trigger, charged_ms.saturating_add(TICK_MS));
        } else if let Some(trigger) = gun.trigger {
            self.hold_trigger(seat, trigger);
        }
    }

    fn hold_trigger(&mut self, seat: SeatId, trigger: Trigger) {
        let life = &mut self.players[seat].life;
        let weapon = life.inventory.in_hand;
        let mode = weapon.mode(trigger);
        if !life.inventory.can_fire(weapon, trigger) {
            life.gun.release();
            if !life.inventory.can_fire(weapon, Trigger::Primary) {
                let best = life.inventory.best();
                self.change_weapon(seat, best);
            }
            return;
        }
        life.gun.held_ms = life.gun.held_ms.saturating_add(TICK_MS);
        if life.gun.cooldown_ms > 0 || life.gun.held_ms < mode.wind_up_ms {
            return;
        }
        if mode.charge.is_some() {
            life.gun.charging = Some((trigger, 0));
        } else if life.view.on_target || matches!(mode.delivery, Delivery::Block) {
            self.fire(seat, mode, 0);
        }
    }

    fn keep_charging(&mut self, seat: SeatId, trigger: Trigger, charged_ms: i32) {
        let life = &self.players[seat].life;
        let mode = life.inventory.in_hand.mode(trigger);
        let goes_off = life.gun.trigger != Some(trigger)
            || match (mode.charge, &mode.delivery) {
                (Some(Charge::Force { .. }), Delivery::Instant(bullet)) => {
                    self.has_enemy_within(seat, bullet.range)
                }
                (Some(Charge::Salvo { longest_ms, .. }), _) => charged_ms >= longest_ms,
                _ => false,
            };
        self.players[seat].life.gun.charging = (!goes_off).then_some((trigger, charged_ms));
        if goes_off {
            self.fire(seat, mode, charged_ms);
        }
    }

    fn has_enemy_within(&self, seat: SeatId, reach: f32) -> bool {
        let player = &self.players[seat];
        let ahead = Line::along(player.location(), player.life.view.direction(), reach);
        self.first_body_on(ahead, |other| other != seat)
            .is_some_and(|(other, _)| !self.players[other].is_teammate_of(player))
    }

    fn fire(&mut self, seat: SeatId, mode: &'static FireMode, charged_ms: i32) {
        let player = &mut self.players[seat];
        let power =
            player.strength() * if self.now < player.life.double_damage_until { 2.0 } else { 1.0 };
        let life = &mut player.life;
        let loads = match mode.charge {
            Some(Charge::Size { load_ms, most } | Charge::Salvo { load_ms, most, .. }) => {
                (1 + charged_ms / load_ms).min(most).min(life.inventory.ammo(mode.ammo))
            }
            _ => 1,
        };
        life.inventory.spend(mode.ammo, mode.cost * loads);
        life.gun.cooldown_ms += if life.combo == Some(Combo::Berserk) {
            mode.interval_ms * 3 / 4
        } else {
            mode.interval_ms
        };
        let heat = (life.gun.held_ms as f32 / HEATS_UP_MS).min(1.0);
        let spread =
            mode.hot_spread.map_or(mode.spread, |hot| mode.spread + (hot - mode.spread) * heat);
        let muzzle = life.body.eye();

        match &mode.delivery {
            Delivery::Block | Delivery::Zoom => return,
            Delivery::Instant(bullet) => {
                let (least, most) = bullet.damage;
                let damage = match mode.charge {
                    Some(Charge::Force { full_ms }) => {
                        least + (most - least) * charged_ms.min(full_ms) / full_ms
                    }
                    _ => self.dice.between(least, most),
                };
                let aim = self.aim(seat, &mode.delivery);
                // Instant fire's spread is the width of its fan.
                let direction = self.dice.deflect(aim, spread / 2.0, spread / 2.0);
                self.shoot_bullet(
                    seat,
                    bullet,
                    Line::along(muzzle, direction, bullet.range),
                    damage as f32,
                    power,
                );
            }
            &Delivery::Launch { missile, count } => {
                let (count, size) = if matches!(mode.charge, Some(Charge::Size { .. })) {
                    (count, loads)
                } else {
                    (count * loads, 1)
                };
                let spread = if count > 1 { spread } else { 0.0 };
                let aim = self.aim(seat, &mode.delivery);
                for _ in 0..count {
                    let direction = self.dice.deflect(aim, spread, spread);
                    self.launch(Launch {
                        missile,
                        owner: seat,
                        from: muzzle,
                        direction,
                        power,
                        size,
                    });
                }
            }
        }
        self.make_noise(seat, Noise::Shot);
    }

    fn shoot_bullet(
        &mut self,
        seat: SeatId,
        bullet: &'static Bullet,
        mut line: Line,
        damage: f32,
        power: f32,
    ) {
        let direction = line.direction();
        if let Some(wall) = self.level.trace(&self.movers, line.from, line.to) {
            line.to = wall.location;
        }
        let mut victim = self.first_body_on(line, |other| other != seat);
        if let Some((_, point)) = victim {
            line.to = point;
        }
        if bullet.harm.weapon == Some(Weapon::ShockRifle)
            && let Some(point) = self.detonate_shock_ball(seat, line, power)
        {
            (line.to, victim) = (point, None);
        }
        let weapon = self.players[seat].life.inventory.in_hand;
        self.chronicle.note(|| Event::Shot {
            seat,
            weapon: weapon.spec().class.clone(),
            from: line.from,
            to: line.to,
        });

        if let Some((victim, point)) = victim {
            let (middle, half_height) = self.players[victim].silhouette();
            let headshot = bullet.sniping && point.z > middle.z + HEAD_ABOVE * half_height;
            let damage = damage * power * if headshot { 2.0 } else { 1.0 };
            self.hurt(victim, &Blow::by(seat, &bullet.harm, damage, direction, bullet.momentum));
        }
    }
}

impl crate::player::Player {
    /// Whether the shield gun's shield is up.
    pub fn is_blocking(&self) -> bool {
        self.life.inventory.in_hand == Weapon::ShieldGun
            && self.life.gun.is_using(Trigger::Alternate)
    }

    /// Takes what the shield stops from a blow that travels along `direction`, and returns the rest.
    pub fn block(&mut self, damage: i32, direction: Vec3) -> i32 {
        const MOST_BLOCKED: i32 = 100;
        const BLOCKED_PER_AMMO: i32 = 2;
        const FRONT_COSINE: f32 = 0.37;
        if !self.is_blocking() || direction.dot(self.life.view.direction()) > -FRONT_COSINE {
            return damage;
        }
        let blocked =
            damage.min(MOST_BLOCKED).min(BLOCKED_PER_AMMO * self.life.inventory.ammo(Ammo::Shield));
        self.life.inventory.spend(Ammo::Shield, blocked / BLOCKED_PER_AMMO);
        damage - blocked
    }
}
