//! What happens to the bot: pick-ups, sounds, hits and deaths.

use gamebots::{Id, ItemKind, Message, Rotation, Vec3, messages as gb};

use super::{Bulletin, Reporter};
use crate::{
    catalog::{self, Weapon},
    level::Level,
    roster::Roster,
    units::{SCALE, to_rotation, to_unreal},
    wire::{self, Noise, Obituary, Sensation, View},
};

/// A player's steps and shots are reported at most this often.
const SECONDS_PER_NOISE: f64 = 0.25;

impl Reporter {
    /// The game does not say whom a shot has hit; it is taken to be the enemy last seen nearest to the crosshair.
    pub(super) fn note_likely_victim(&mut self, view: &View) {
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

    pub(super) fn report_new_weapons(&self, view: &View, out: &mut Vec<Message>) {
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

    pub(super) fn report_weapon_change(&self, view: &View, out: &mut Vec<Message>) {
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

    pub(super) fn sensed(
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
}

fn identify(pickup: &wire::Pickup, level: &Level) -> Option<(Id, &'static catalog::Pickup)> {
    let kind = catalog::pickup(pickup.kind)?;
    let listed = pickup.spot.and_then(|spot| level.item(spot));
    Some((
        listed.map_or_else(|| level.dropped_id(kind, pickup.entity), |item| item.id.clone()),
        kind,
    ))
}

pub(super) fn obituary(death: &Obituary, view: &View, roster: &Roster) -> Message {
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
