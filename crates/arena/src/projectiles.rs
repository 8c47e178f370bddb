//! Shots in flight, and what they hit.

use gamebots::{Id, Vec3, ut};
use level::Hit;
use world::{Event, SeatId, TICK_SECONDS};

use crate::{
    Arena, Ticks,
    catalogue::{Ammo, FLAK_CHUNK, Missile, OnWall, SHOCK_COMBO, Splash},
    damage::Blow,
};

/// Ids repeat after this many shots, which keeps them short.
const ID_PERIOD: u32 = 100_000;
const SHOCK_BALL_RADIUS: f32 = 20.0;
const SHOCK_COMBO_COST: i32 = 3;
/// Each load of a bio glob beyond the first adds this much damage.
const DAMAGE_PER_LOAD: f32 = 19.0;
const STUCK_GLOB_RADIUS: f32 = 20.0;
/// The shares of speed that a bounce keeps, away from the wall and along it.
const BOUNCE: (f32, f32) = (0.5, 0.8);
const RESTING_SPEED: f32 = 60.0;

/// A straight stretch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub from: Vec3,
    pub to: Vec3,
}

impl Line {
    pub fn along(from: Vec3, direction: Vec3, length: f32) -> Line {
        Line { from, to: from + direction * length }
    }

    pub fn direction(self) -> Vec3 {
        (self.to - self.from).normalize_or_zero()
    }

    /// The share of the way at which it first is inside an upright cylinder.
    #[inline]
    fn enters(self, centre: Vec3, radius: f32, half_height: f32) -> Option<f32> {
        let (start, travel) = (self.from - centre, self.to - self.from);
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        let (level_start, level_travel) = (start.truncate(), travel.truncate());
        let speed = level_travel.length_squared();
        if speed > 0.0 {
            let closest = -level_start.dot(level_travel) / speed;
            let slack = radius * radius - (level_start + level_travel * closest).length_squared();
            if slack < 0.0 {
                return None;
            }
            let half_chord = (slack / speed).sqrt();
            (first, last) = (first.max(closest - half_chord), last.min(closest + half_chord));
        } else if level_start.length_squared() > radius * radius {
            return None;
        }
        if travel.z != 0.0 {
            let (bottom, top) =
                ((-half_height - start.z) / travel.z, (half_height - start.z) / travel.z);
            (first, last) = (first.max(bottom.min(top)), last.min(bottom.max(top)));
        } else if start.z.abs() > half_height {
            return None;
        }
        (first <= last).then_some(first)
    }
}

/// A projectile about to leave.
pub(crate) struct Launch {
    pub missile: &'static Missile,
    pub owner: SeatId,
    pub from: Vec3,
    pub direction: Vec3,
    /// Scales its damage.
    pub power: f32,
    /// The loads that it is made of.
    pub size: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub number: u32,
    pub id: Id,
    pub missile: &'static Missile,
    pub owner: SeatId,
    pub origin: Vec3,
    pub location: Vec3,
    pub velocity: Vec3,
    power: f32,
    size: f32,
    age: Ticks,
    /// The age at which it bursts by itself.
    life: Ticks,
    has_met_wall: bool,
}

impl Shot {
    pub fn radius(&self) -> f32 {
        self.missile.blow.radius * self.size.sqrt()
    }

    fn damage(&self) -> f32 {
        let fresh = self.missile.blow.damage + DAMAGE_PER_LOAD * (self.size - 1.0);
        let faded = (self.age as f32 * TICK_SECONDS).min(1.0);
        self.power * self.missile.fades_to.map_or(fresh, |least| fresh + (least - fresh) * faded)
    }

    fn is_at_rest(&self) -> bool {
        self.velocity == Vec3::ZERO
    }

    /// Speeds up or falls for a tick, and returns the stretch that this covers.
    fn course(&mut self) -> Line {
        let before = self.velocity;
        if self.missile.falls {
            self.velocity.z -= ut::GRAVITY * TICK_SECONDS;
        }
        if let Some((gain, top)) = self.missile.thrust {
            self.velocity = before.normalize() * (before.length() + gain * TICK_SECONDS).min(top);
        }
        Line {
            from: self.location,
            to: self.location + before.midpoint(self.velocity) * TICK_SECONDS,
        }
    }

    /// Says whether it is still whole afterward.
    fn meet(&mut self, wall: &Hit) -> bool {
        let is_first = !std::mem::replace(&mut self.has_met_wall, true);
        let into_wall = wall.normal * self.velocity.dot(wall.normal);
        self.velocity = (self.velocity - into_wall) * BOUNCE.1 - into_wall * BOUNCE.0;
        match self.missile.on_wall {
            OnWall::Burst => return false,
            OnWall::Ricochet => return is_first,
            OnWall::Stick { fuse } => (self.velocity, self.life) = (Vec3::ZERO, self.age + fuse),
            OnWall::Bounce { fuse } => {
                if is_first {
                    self.life = self.age + fuse;
                }
                if wall.normal.z >= ut::WALKABLE_NORMAL_Z && self.velocity.length() < RESTING_SPEED
                {
                    self.velocity = Vec3::ZERO;
                }
            }
        }
        true
    }
}

#[derive(Debug, Default)]
pub(crate) struct Projectiles {
    flying: Vec<Shot>,
    /// Empty between ticks; kept for its capacity.
    spare: Vec<Shot>,
    launched: u32,
}

impl Projectiles {
    pub fn iter(&self) -> impl Iterator<Item = &Shot> {
        self.flying.iter()
    }

    pub fn remove_those_of(&mut self, owner: SeatId) {
        self.flying.retain(|shot| shot.owner != owner);
    }
}

impl Arena {
    pub(crate) fn launch(
        &mut self,
        Launch { missile, owner, from, direction, power, size }: Launch,
    ) {
        let number = self.projectiles.launched;
        self.projectiles.launched = number.wrapping_add(1);
        self.projectiles.flying.push(Shot {
            number,
            id: self.names.id("ProID", number % ID_PERIOD),
            missile,
            owner,
            origin: from,
            location: from,
            velocity: direction * missile.speed + Vec3::Z * missile.toss,
            power,
            size: size as f32,
            age: 0,
            life: missile.life,
            has_met_wall: false,
        });
    }

    pub(crate) fn fly_projectiles(&mut self) {
        if self.projectiles.flying.is_empty() {
            return;
        }
        // Fragments that are launched meanwhile gather in the spare list.
        let spare = std::mem::take(&mut self.projectiles.spare);
        let mut shots = std::mem::replace(&mut self.projectiles.flying, spare);
        shots.retain_mut(|shot| self.fly(shot));
        shots.append(&mut self.projectiles.flying);
        self.projectiles.spare = std::mem::replace(&mut self.projectiles.flying, shots);
    }

    /// Moves a shot for one tick, and says whether it is still there.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        shot.age += 1;
        if shot.is_at_rest() {
            return self.lie_in_wait(shot);
        }
        let mut course = shot.course();
        let wall = self.level.trace(&self.movers, course.from, course.to);
        course.to = wall.as_ref().map_or(course.to, |wall| wall.location);
        let victim = self.first_body_on(course, |seat| seat != shot.owner);
        shot.location = victim.map_or(course.to, |(_, point)| point);
        let whole = victim.is_none()
            && wall.as_ref().is_none_or(|wall| shot.meet(wall))
            && shot.age < shot.life;
        if !whole {
            let away = wall.filter(|_| victim.is_none()).map_or(Vec3::Z, |wall| wall.normal);
            self.burst(shot, victim.map(|(seat, _)| seat), course.direction(), away);
        }
        whole
    }

    fn lie_in_wait(&mut self, shot: &Shot) -> bool {
        let radius = STUCK_GLOB_RADIUS * shot.size.sqrt();
        let treads_on_it = |(seat, player): (SeatId, &crate::player::Player)| {
            (seat != shot.owner
                && player.is_alive()
                && player.touches(shot.location, radius, radius))
            .then_some(seat)
        };
        let victim = self.players.iter().enumerate().find_map(treads_on_it);
        let whole = victim.is_none() && shot.age < shot.life;
        if !whole {
            self.burst(shot, victim, Vec3::Z, Vec3::Z);
        }
        whole
    }

    fn burst(&mut self, shot: &Shot, struck: Option<SeatId>, travel: Vec3, away: Vec3) {
        let blow = &shot.missile.blow;
        if let Some(victim) = struck {
            self.hurt(
                victim,
                &Blow::by(shot.owner, &blow.harm, shot.damage(), travel, blow.momentum),
            );
        }
        if blow.radius > 0.0 {
            self.splash(shot.owner, blow, shot.location, shot.damage(), shot.radius(), struck);
        }
        for _ in 0..shot.missile.fragments {
            let direction = self.dice.deflect(away, 2.0, 2.0);
            let (owner, from, power) = (shot.owner, shot.location, shot.power);
            self.launch(Launch { missile: &FLAK_CHUNK, owner, from, direction, power, size: 1 });
        }
    }

    fn splash(
        &mut self,
        owner: SeatId,
        blow: &'static Splash,
        at: Vec3,
        damage: f32,
        radius: f32,
        spared: Option<SeatId>,
    ) {
        self.chronicle.note(|| Event::Explosion { location: at, radius });
        for seat in 0..self.players.len() {
            let player = &self.players[seat];
            let offset = player.location() - at;
            let share = 1.0 - (offset.length() - ut::PLAYER_RADIUS).max(0.0) / radius;
            if share > 0.0
                && player.is_alive()
                && spared != Some(seat)
                && self.level.is_clear(&self.movers, at, player.location())
            {
                let direction = offset.normalize_or(Vec3::Z);
                self.hurt(
                    seat,
                    &Blow::by(owner, &blow.harm, damage * share, direction, blow.momentum * share),
                );
            }
        }
    }

    /// Sets off the first shock ball on a beam, and returns where it was.
    pub(crate) fn detonate_shock_ball(
        &mut self,
        seat: SeatId,
        beam: Line,
        power: f32,
    ) -> Option<Vec3> {
        let balls = self.projectiles.iter().enumerate().filter(|(_, shot)| shot.missile.combines);
        let struck = balls.filter_map(|(index, ball)| {
            Some((index, beam.enters(ball.location, SHOCK_BALL_RADIUS, SHOCK_BALL_RADIUS)?))
        });
        let (index, _) = struck.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let location = self.projectiles.flying.remove(index).location;
        self.players[seat].life.inventory.spend(Ammo::Shock, SHOCK_COMBO_COST);
        self.splash(
            seat,
            &SHOCK_COMBO,
            location,
            SHOCK_COMBO.damage * power,
            SHOCK_COMBO.radius,
            None,
        );
        Some(location)
    }

    /// The first living player that a line meets, among those that `counts`, and where.
    pub(crate) fn first_body_on(
        &self,
        line: Line,
        counts: impl Fn(SeatId) -> bool,
    ) -> Option<(SeatId, Vec3)> {
        let candidates = self
            .players
            .iter()
            .enumerate()
            .filter(|&(seat, player)| player.is_alive() && counts(seat));
        let struck = candidates.filter_map(|(seat, player)| {
            let (middle, half_height) = player.silhouette();
            Some((seat, line.enters(middle, ut::PLAYER_RADIUS, half_height)?))
        });
        let (seat, share) = struck.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((seat, line.from.lerp(line.to, share)))
    }
}
