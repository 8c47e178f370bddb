//! The synchronous batch: what a living player senses, in GameBots' order.

use gamebots::{
    Id, Vec3,
    messages::{self, Begin, End, Item, Myself, NavPoint, PlayerScore, TeamScore, Update},
};
use level::{MoverKind, Occluder};
use world::{SeatId, Team, seconds};

use crate::{
    Arena, Ticks, catalogue::Trigger, combo::Combo, handshake, player::Player, sight::Gaze,
};

const BATCHES_PER_SCORE: u32 = 5;
const DEEPEST_FLOOR: f32 = 5000.0;

/// When a player's regular messages are due.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Schedule {
    next_batch: Ticks,
    next_update: Ticks,
    batches: u32,
}

impl Schedule {
    pub fn restart(&mut self, now: Ticks) {
        *self = Schedule { next_batch: now, next_update: now, batches: 0 };
    }
}

impl Arena {
    pub(crate) fn report(&mut self, seat: SeatId) {
        let player = &mut self.players[seat];
        if player.settings.batches_off {
            return;
        }
        if self.now >= player.schedule.next_batch {
            player.schedule.next_batch = self.now + player.settings.batch_every;
            player.schedule.next_update = self.now;
            self.send_batch(seat);
        }
        let player = &mut self.players[seat];
        if self.now >= player.schedule.next_update {
            player.schedule.next_update = self.now + player.settings.update_every();
            let (location, rotation, velocity) =
                (player.location(), player.life.view.rotation(), player.life.body.velocity);
            player.tell(Update { location, rotation, velocity, extra: Vec::new() });
        }
    }

    fn send_batch(&mut self, seat: SeatId) {
        let time = seconds(self.now);
        let player = &mut self.players[seat];
        let gaze = Gaze::of(player);
        player.tell(Begin { time, extra: Vec::new() });
        player.schedule.batches += 1;
        if player.schedule.batches % BATCHES_PER_SCORE == 1 {
            self.report_scores(seat);
        }
        let myself = self.describe_self(&self.players[seat]);
        self.players[seat].tell(myself);
        self.report_players(seat);
        self.survey(seat);

        // Taken out so that the rest can read the whole arena while it writes.
        let mut outbox = std::mem::take(&mut self.players[seat].outbox);
        let player = &self.players[seat];
        self.report_items(player, &mut outbox);
        outbox.extend(player.eyes.movers.iter().map(|&index| self.describe_mover(index).into()));
        self.report_projectiles(gaze, &mut outbox);
        if !player.settings.nav_points_off {
            self.report_nav_points(player, &mut outbox);
        }
        self.players[seat].outbox = outbox;

        self.report_flags(seat, gaze);
        self.players[seat].report_sounds(self.now);
        if self.players[seat].settings.auto_trace {
            self.report_rays(seat);
        }
        self.players[seat].tell(End { time, extra: Vec::new() });
    }

    fn report_scores(&mut self, seat: SeatId) {
        for other in 0..self.players.len() {
            let other = &self.players[other];
            if other.is_playing() {
                let (score, deaths) = (other.standing.score, other.standing.deaths as i32);
                let line = PlayerScore { id: other.id.clone(), score, deaths, extra: Vec::new() };
                self.players[seat].tell(line);
            }
        }
        if self.rules.mode.has_teams() {
            for (team, (id, score)) in (0..).zip(["0", "1"].into_iter().zip(self.team_scores)) {
                self.players[seat].tell(TeamScore {
                    id: Id::from_static(id),
                    team,
                    score,
                    extra: Vec::new(),
                });
            }
        }
    }

    fn describe_self(&self, player: &Player) -> Myself {
        let (life, body) = (&player.life, &player.life.body);
        let (primary_ammo, secondary_ammo) = life.inventory.loads(life.inventory.in_hand);
        let (floor_location, floor_normal) = if body.on_ground() {
            (body.location - Vec3::Z * body.half_height(), body.floor_normal())
        } else {
            let deepest = body.location - Vec3::Z * DEEPEST_FLOOR;
            let floor = self.level.trace(&self.movers, body.location, deepest);
            floor.map_or((deepest, Vec3::Z), |hit| (hit.location, hit.normal))
        };
        Myself {
            id: player.self_id.clone(),
            bot_id: player.id.clone(),
            vehicle: false,
            location: body.location,
            rotation: life.view.rotation(),
            velocity: body.velocity,
            name: player.name.clone(),
            team: Team::number(player.team()),
            health: life.health,
            weapon: self.names.carried(life.inventory.in_hand),
            shooting: life.gun.trigger().is_some(),
            armor: life.armour.total(),
            small_armor: life.armour.small(),
            adrenaline: player.adrenaline as i32,
            crouched: body.is_crouched(),
            walking: body.is_walking(),
            floor_location,
            floor_normal,
            combo: life.combo.map_or(Id::NONE, Combo::class),
            double_damage_until: seconds(life.double_damage_until),
            primary_ammo,
            secondary_ammo,
            alt_firing: Some(life.gun.trigger() == Some(Trigger::Alternate)),
            extra: Vec::new(),
        }
    }

    fn report_players(&mut self, seat: SeatId) {
        for other in 0..self.players.len() {
            if other != seat && self.sees_player(seat, other) {
                let seen = &self.players[other];
                let line = messages::Player {
                    id: seen.id.clone(),
                    spectator: false,
                    rotation: Some(seen.life.view.rotation()),
                    location: Some(seen.location()),
                    velocity: Some(seen.life.body.velocity),
                    name: seen.name.clone(),
                    team: Team::number(seen.team()),
                    crouched: Some(seen.life.body.is_crouched()),
                    weapon: Some(seen.life.inventory.in_hand.spec().class.clone()),
                    firing: Some(seen.life.gun.trigger().map_or(0, |trigger| trigger as i32 + 1)),
                    jmx: None,
                    extra: Vec::new(),
                };
                self.players[seat].tell(line);
            }
        }
    }

    fn report_items(&self, player: &Player, outbox: &mut Vec<messages::Message>) {
        let spots = player.eyes.spots.iter().map(|&index| &self.pickups.spots()[index]);
        let spawned = spots.filter(|spot| spot.is_spawned(self.now)).map(|spot| &spot.loot);
        let loose = self.pickups.loose().filter(|(number, _)| player.eyes.loose.contains(number));
        spawned
            .chain(loose.map(|(_, loot)| loot))
            .for_each(|loot| outbox.push(Item { visible: true, ..loot.describe() }.into()));
    }

    fn describe_mover(&self, index: usize) -> messages::Mover {
        let mover = &self.level.movers()[index];
        messages::Mover {
            location: mover.base + self.movers.offset(index),
            visible: Some(true),
            moving: self.movers.is_moving(index),
            velocity: self.movers.velocity(index),
            ..handshake::describe_mover(mover)
        }
    }

    fn report_projectiles(&self, gaze: Gaze, outbox: &mut Vec<messages::Message>) {
        // Shots fly in bunches, which one wall hides.
        let mut wall = Occluder::default();
        for shot in self.projectiles.iter().filter(|shot| gaze.covers(shot.location)) {
            if !self.level.is_clear_cached(&self.movers, gaze.eye, shot.location, &mut wall) {
                continue;
            }
            let speed = shot.velocity.length();
            outbox.push(
                messages::Projectile {
                    id: shot.id.clone(),
                    impact_time: if speed > 0.0 {
                        shot.location.distance(gaze.eye) / speed
                    } else {
                        0.0
                    },
                    direction: shot.velocity.normalize_or_zero(),
                    speed,
                    velocity: shot.velocity,
                    location: shot.location,
                    // GameBots tells where the shooter is now, which would see through walls.
                    origin: shot.origin,
                    damage_radius: shot.radius(),
                    class: shot.missile.class.clone(),
                    extra: Vec::new(),
                }
                .into(),
            );
        }
    }

    fn report_nav_points(&self, player: &Player, outbox: &mut Vec<messages::Message>) {
        let visible = |id: &Id| NavPoint { id: id.clone(), visible: true, ..NavPoint::default() };
        for &index in &player.eyes.spots {
            let spot = &self.pickups.spots()[index];
            outbox.push(
                NavPoint {
                    item_spawned: Some(spot.is_spawned(self.now)),
                    ..visible(&spot.nav_point)
                }
                .into(),
            );
        }
        for &index in &player.eyes.movers {
            let mover = &self.level.movers()[index];
            if mover.kind == MoverKind::Lift {
                let location = Some(handshake::marker(mover, self.movers.offset(index)));
                outbox.push(NavPoint { location, ..visible(&mover.nav_point) }.into());
            }
        }
    }
}
