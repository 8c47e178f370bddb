//! Turns what a seat senses into GameBots messages.
//!
//! A [`Reporter`] is given its seat's [`View`] and the [`Bulletin`], never the whole frame, so it cannot tell more.

use gamebots::{Id, ItemKind, Message, Rotation, Vec3, messages as gb, ut};
use world::{Mode, TICK_SECONDS, Team};

use crate::{
    catalog::{self, Weapon},
    level::Level,
    queries::Queries,
    roster::{Member, Roster},
    units::{SCALE, to_rotation, to_team, to_unreal},
    wire::{self, Noise, Obituary, Sensation, View},
};

const BATCHES_PER_SCOREBOARD: u32 = 5;
/// A player's steps and shots are reported at most this often.
const SECONDS_PER_NOISE: f64 = 0.25;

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

    /// The game does not say whom a shot has hit; it is taken to be the enemy last seen nearest to the crosshair.
    fn note_likely_victim(&mut self, view: &View) {
        let me = view.me.figure;
        let centred = |other: &&wire::Figure| {
            (to_unreal(other.origin) - to_unreal(me.origin))
                .normalize_or_zero()
                .dot(to_rotation(me.view).direction())
        };
        let enemies = view.players.iter().filter(|other| me.team == 0 || other.team != me.team);
        let nearest = enemies.max_by(|a, b| centred(a).total_cmp(&centred(b)));
        self.last_enemy_seen = nearest.map(|enemy| enemy.client).or(self.last_enemy_seen);
    }

    fn report_new_weapons(&self, view: &View, out: &mut Vec<Message>) {
        let new = view.me.weapons & !self.body.weapons;
        for weapon in catalog::weapons().iter().filter(|weapon| new >> weapon.number & 1 != 0) {
            let (id, pickup_type) = (weapon.inventory_id.clone(), weapon.pickup_class.clone());
            out.push(
                gb::InventoryAdded {
                    id: id.clone(),
                    class: weapon.class.clone(),
                    pickup_type,
                    ..Default::default()
                }
                .into(),
            );
            if !self.body.alive {
                out.push(Message::from(gb::PickedUp {
                    inventory_id: id.clone(),
                    id,
                    location: to_unreal(view.me.figure.origin),
                    amount: weapon.ammo(&view.me.ammo),
                    class: weapon.pickup_class.clone(),
                    ..Default::default()
                }));
            }
        }
    }

    fn report_weapon_change(&self, view: &View, out: &mut Vec<Message>) {
        let (before, now) = (self.body.figure.weapon, view.me.figure.weapon);
        if before == now {
            return;
        }
        let facts = |weapon: &Weapon| {
            (weapon.inventory_id.clone(), weapon.class.clone(), weapon.ammo(&view.me.ammo))
        };
        if let Some((id, class, primary_ammo)) = catalog::weapon(before).map(facts) {
            out.push(gb::WeaponPutAway { id, class, primary_ammo, ..Default::default() }.into());
        }
        if let Some((id, class, primary_ammo)) = catalog::weapon(now).map(facts) {
            out.push(
                gb::WeaponChanged {
                    id,
                    class,
                    primary_ammo,
                    secondary_ammo: primary_ammo,
                    ..Default::default()
                }
                .into(),
            );
        }
    }

    fn sensed(
        &mut self,
        sensation: &Sensation,
        view: &View,
        bulletin: &Bulletin,
    ) -> Option<Message> {
        let Bulletin { level, roster, time, .. } = *bulletin;
        let bearing = |origin: wire::Vec3| {
            let offset = to_unreal(origin) - to_unreal(view.me.figure.origin);
            (Rotation::facing(offset), offset.length())
        };
        Some(match *sensation {
            Sensation::Picked { pickup } => self.picked_up(&pickup, view, level)?.into(),
            Sensation::HeardPickup { pickup } => {
                let (source, kind) = identify(&pickup, level)?;
                let (rotation, distance) = bearing(pickup.origin);
                gb::HeardPickup {
                    source,
                    class: kind.class.clone(),
                    rotation,
                    distance,
                    ..Default::default()
                }
                .into()
            }
            Sensation::HeardPlayer { client, origin, noise } => {
                self.quiet_until.resize(self.quiet_until.len().max(usize::from(client) + 1), 0.0);
                let quiet_until = &mut self.quiet_until[usize::from(client)];
                if time < *quiet_until {
                    return None;
                }
                *quiet_until = time + SECONDS_PER_NOISE;
                let class = Id::from_static(match noise {
                    Noise::Step => "Step",
                    Noise::Shot => "Shot",
                    Noise::Pain => "Pain",
                    Noise::Teleport => "Teleport",
                });
                let (rotation, distance) = bearing(origin);
                gb::HeardNoise {
                    source: roster.id_of(Some(client)),
                    class,
                    rotation,
                    distance,
                    ..Default::default()
                }
                .into()
            }
            Sensation::Hurt { health_lost, attacker, by_world } => {
                let seen = view.players.iter().find(|seen| Some(seen.client) == attacker);
                let weapon = seen.and_then(|seen| catalog::weapon(seen.weapon));
                Message::from(gb::Damaged {
                    damage: health_lost,
                    damage_type: weapon.map_or(Id::from_static("Engine.DamageType"), |weapon| {
                        weapon.damage_type.clone()
                    }),
                    caused_by_world: by_world,
                    instigator: attacker.map(|attacker| roster.id_of(Some(attacker))),
                    ..Default::default()
                })
            }
            Sensation::Hit { times } => {
                let weapon = catalog::weapon(view.me.figure.weapon)?;
                let quad = if view.me.quad_until > 0 { 3 } else { 1 };
                Message::from(gb::Hit {
                    victim: roster.id_of(self.last_enemy_seen),
                    damage: times * weapon.usual_damage * quad * view.me.full_health / 100,
                    damage_type: weapon.damage_type.clone(),
                    weapon_name: weapon.class.clone(),
                    ..Default::default()
                })
            }
            Sensation::Arrived => gb::Arrived { id: self.trip, ..Default::default() }.into(),
            Sensation::NoWay => {
                gb::NotArrived { id: self.trip, reason: "stuck".into(), ..Default::default() }
                    .into()
            }
            Sensation::Traced { end, normal, blocked } => {
                self.queries.answer(to_unreal(end), to_unreal(normal) / SCALE, blocked)?
            }
            Sensation::Landed => gb::Landed { normal: Vec3::Z, ..Default::default() }.into(),
        })
    }

    fn picked_up(&self, pickup: &wire::Pickup, view: &View, level: &Level) -> Option<gb::PickedUp> {
        let (id, kind) = identify(pickup, level)?;
        // Quake's weapons only top ammunition up, so a bot that adds up amounts must be told the gain.
        let gain = kind
            .weapon
            .map(|weapon| (weapon.ammo(&view.me.ammo) - weapon.ammo(&self.body.ammo)).max(0));
        let carried = kind.weapon.filter(|_| kind.kind == ItemKind::Weapon);
        Some(gb::PickedUp {
            id,
            inventory_id: carried.map_or(Id::NONE, |weapon| weapon.inventory_id.clone()),
            location: to_unreal(pickup.origin),
            amount: gain.unwrap_or(kind.amount),
            dropped: pickup.spot.is_none(),
            class: kind.class.clone(),
            ..Default::default()
        })
    }

    fn report_batch(
        &mut self,
        view: &View,
        me: &Member,
        bulletin: &Bulletin,
        out: &mut Vec<Message>,
    ) {
        let Bulletin { level, roster, time, .. } = *bulletin;
        out.push(gb::Begin { time, ..Default::default() }.into());
        if self.batches.is_multiple_of(BATCHES_PER_SCOREBOARD) {
            report_scores(bulletin, out);
        }
        self.batches += 1;
        out.push(self.myself(&view.me, me).into());
        out.extend(
            view.players
                .iter()
                .filter_map(|seen| Some(player(seen, roster.by_client(seen.client)?).into())),
        );

        let spots =
            || view.spots.iter().filter_map(|seen| Some((level.item(seen.spot)?, seen.stocked)));
        let stocked = spots().filter(|(_, stocked)| *stocked);
        out.extend(
            stocked.map(|(item, _)| {
                gb::Item { visible: true, nav_point: None, ..item.clone() }.into()
            }),
        );
        out.extend(view.dropped.iter().filter_map(|dropped| dropped_item(dropped, level)));
        out.extend(view.missiles.iter().filter_map(|missile| projectile(missile, view, level)));
        out.extend(spots().map(|(item, stocked)| {
            let id = item.nav_point.clone().unwrap_or_default();
            gb::NavPoint { id, visible: true, item_spawned: Some(stocked), ..Default::default() }
                .into()
        }));
        out.extend(
            Team::BOTH
                .into_iter()
                .zip(&view.flags)
                .map(|(team, seen)| flag(team, seen, bulletin).into()),
        );
        out.extend(self.queries.rays());
        out.push(gb::End { time, ..Default::default() }.into());
    }

    fn myself(&self, body: &wire::Player, me: &Member) -> gb::Myself {
        let (figure, weapon) = (body.figure, catalog::weapon(body.figure.weapon));
        let ammo = weapon.map_or(0, |weapon| weapon.ammo(&body.ammo));
        let location = to_unreal(figure.origin);
        gb::Myself {
            id: me.self_id.clone(),
            bot_id: me.id.clone(),
            location,
            rotation: to_rotation(figure.view),
            velocity: to_unreal(figure.velocity),
            name: me.name.clone(),
            team: Team::number(to_team(figure.team)),
            health: body.health,
            weapon: weapon.map_or(Id::NONE, |weapon| weapon.inventory_id.clone()),
            shooting: figure.firing,
            armor: body.armour,
            crouched: figure.crouched,
            walking: self.walking,
            floor_location: location - Vec3::Z * ut::HALF_HEIGHT,
            floor_normal: Vec3::Z,
            double_damage_until: f64::from((body.quad_until - wire::PLAY_STARTS_MS).max(0))
                / 1000.0,
            primary_ammo: ammo,
            secondary_ammo: ammo,
            ..Default::default()
        }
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

fn identify(pickup: &wire::Pickup, level: &Level) -> Option<(Id, &'static catalog::Pickup)> {
    let kind = catalog::pickup(pickup.kind)?;
    let listed = pickup.spot.and_then(|spot| level.item(spot));
    Some((
        listed.map_or_else(|| level.dropped_id(kind, pickup.entity), |item| item.id.clone()),
        kind,
    ))
}

fn obituary(death: &Obituary, view: &View, roster: &Roster) -> Message {
    let (killer, damage_type) = (roster.id_of(death.killer), catalog::damage_type(death.means));
    if death.victim == view.me.figure.client {
        return gb::Died {
            killer,
            damage_type,
            caused_by_world: death.killer.is_none(),
            ..Default::default()
        }
        .into();
    }
    // Quake prints the cause of each death to everyone.
    let victim = roster.id_of(Some(death.victim));
    gb::Killed {
        killed_pawn: victim.clone(),
        victim,
        killer,
        damage_type: Some(damage_type),
        ..Default::default()
    }
    .into()
}

fn report_scores(bulletin: &Bulletin, out: &mut Vec<Message>) {
    for Member { id, standing, .. } in bulletin.roster.present() {
        let (score, deaths) = (standing.score, standing.deaths as i32);
        out.push(gb::PlayerScore { id: id.clone(), score, deaths, ..Default::default() }.into());
    }
    for (team, score) in (0..).zip(bulletin.team_scores).filter(|_| bulletin.level.mode != Mode::Dm)
    {
        out.push(
            gb::TeamScore { id: format!("{team}").into(), team, score, ..Default::default() }
                .into(),
        );
    }
}

fn player(seen: &wire::Figure, member: &Member) -> gb::Player {
    gb::Player {
        id: member.id.clone(),
        name: member.name.clone(),
        team: Team::number(to_team(seen.team)),
        location: Some(to_unreal(seen.origin)),
        velocity: Some(to_unreal(seen.velocity)),
        rotation: Some(to_rotation(seen.view)),
        crouched: Some(seen.crouched),
        weapon: Some(catalog::weapon_class(seen.weapon)),
        firing: Some(seen.firing.into()),
        ..Default::default()
    }
}

fn dropped_item(dropped: &wire::Dropped, level: &Level) -> Option<Message> {
    let kind = catalog::pickup(dropped.kind)?;
    Some(Message::from(gb::Item {
        id: level.dropped_id(kind, dropped.entity),
        location: to_unreal(dropped.origin),
        amount: kind.amount,
        visible: true,
        dropped: true,
        class: kind.class.clone(),
        ..Default::default()
    }))
}

fn projectile(missile: &wire::Missile, view: &View, level: &Level) -> Option<Message> {
    let weapon = catalog::weapon(missile.weapon)?;
    let (location, velocity) = (to_unreal(missile.origin), to_unreal(missile.velocity));
    let shooter =
        view.players.iter().chain([&view.me.figure]).find(|seen| seen.client == missile.owner);
    Some(Message::from(gb::Projectile {
        id: format!("{}.ProID{}", level.name(), missile.entity).into(),
        impact_time: location.distance(to_unreal(view.me.figure.origin))
            / velocity.length().max(1.0),
        direction: velocity.normalize_or_zero(),
        speed: velocity.length(),
        velocity,
        location,
        // GameBots would give away where a hidden shooter is.
        origin: shooter.map_or(location, |shooter| to_unreal(shooter.origin)),
        damage_radius: weapon.splash,
        class: weapon.projectile.clone(),
        ..Default::default()
    }))
}

fn flag(team: Team, flag: &wire::FlagInView, bulletin: &Bulletin) -> gb::Flag {
    let state = match (flag.home, flag.held) {
        (true, _) => "Home",
        (_, true) => "Held",
        _ => "Dropped",
    };
    gb::Flag {
        id: bulletin.level.flag_id(team),
        team: team as i32,
        state: Id::from_static(state),
        visible: flag.seen.is_some(),
        location: flag.seen.map(|seen| to_unreal(seen.origin)),
        holder: flag.seen.map(|seen| bulletin.roster.id_of(seen.carrier)),
        ..Default::default()
    }
}
