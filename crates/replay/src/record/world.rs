//! Turns what a world shows into what a replay stores.

use std::collections::BTreeMap;

use bot::atlas::simple_name;
use gamebots::{Handshake, Id, ItemKind, NavLink, NavPoint, Reach, Vec3};
use world::{FlagEvent, Match, Scene, SeatId, TICKS_PER_SECOND};

use crate::{
    Blast, Body, Event, Flag, Frame, Graph, Item, Link, LooseItem, Point, Projectile, Seat, Setup,
    Shot, Surface, Triangle,
};

pub fn point(place: Vec3) -> Point {
    // This rounds, without the library call that `round` is on most x86 targets.
    (place + Vec3::splat(0.5).copysign(place)).as_ivec3().to_array()
}

/// `XWeapons.FlakCannonPickup` is `flakcannon`, as it is to bots.
pub fn atom(id: &Id) -> String {
    id.object().map(|id| simple_name(id).into()).unwrap_or_default()
}

/// The atom of each seat's weapon, which is worked out only when the weapon changes.
#[derive(Default)]
pub struct WeaponNames(BTreeMap<SeatId, (Id, String)>);

impl WeaponNames {
    fn of(&mut self, seat: SeatId, weapon: &Id) -> String {
        let known = self.0.entry(seat).or_default();
        if known.0 != *weapon {
            *known = (weapon.clone(), atom(weapon));
        }
        known.1.clone()
    }
}

fn kind_of(handshake: &Handshake, class: &Id) -> String {
    let known = handshake.item_types.iter().find(|known| known.pickup_type == *class);
    match known.map_or(ItemKind::Other, |known| known.kind) {
        ItemKind::Weapon => "weapon",
        ItemKind::Ammo => "ammo",
        ItemKind::Health => "health",
        ItemKind::Shield | ItemKind::Armor => "armor",
        ItemKind::Adrenaline => "adrenaline",
        ItemKind::Other => "power",
    }
    .into()
}

pub fn setup(game: &Match) -> Setup {
    let handshake = game.world.handshake();
    let geometry = game.world.geometry().unwrap_or_default();
    let items = handshake.items.iter().map(|item| Item {
        kind: kind_of(&handshake, &item.class),
        name: atom(&item.class),
        atom: atom(&item.id),
        at: point(item.location),
    });
    Setup {
        release: env!("CARGO_PKG_VERSION").into(),
        world: game.world.name().into(),
        map: handshake.game.level.to_string(),
        mode: game.rules.mode.to_string(),
        seed: game.rules.seed,
        tick_millis: 1000 / TICKS_PER_SECOND,
        items: items.collect(),
        graph: graph(&handshake),
        fixed: geometry.fixed.iter().map(triangle).collect(),
        movers: geometry.movers.iter().map(|mesh| mesh.iter().map(triangle).collect()).collect(),
    }
}

fn triangle(triangle: &world::Triangle) -> Triangle {
    Triangle {
        corners: triangle.corners.map(|corner| point(corner / Triangle::GRAIN)),
        surface: match triangle.surface {
            world::Surface::Solid => Surface::Solid,
            world::Surface::Lava => Surface::Lava,
            world::Surface::Water => Surface::Water,
            world::Surface::JumpPad => Surface::JumpPad,
            world::Surface::Teleporter => Surface::Teleporter,
        },
    }
}

fn graph(handshake: &Handshake) -> Graph {
    // As in a bot's atlas, whose numbers name the points of areas.
    let nodes: &Vec<_> =
        &handshake.nav.iter().filter(|node| node.point.location.is_some()).collect();
    let numbers: &BTreeMap<&Id, u32> = &nodes.iter().map(|node| &node.point.id).zip(0..).collect();
    let links = nodes.iter().zip(0..).flat_map(|(node, from)| {
        node.links.iter().filter_map(move |link| {
            let to = *numbers.get(&link.target)?;
            let kind = link_kind(&node.point, link, &nodes[to as usize].point).into();
            Some(Link { from, to, kind })
        })
    });
    Graph {
        points: nodes.iter().map(|node| point(node.point.location.unwrap_or_default())).collect(),
        links: links.collect(),
    }
}

fn link_kind(from: &NavPoint, link: &NavLink, to: &NavPoint) -> &'static str {
    let special = link.flags.contains(Reach::SPECIAL);
    if from.jump_pad == Some(true) {
        "jump pad"
    } else if special && from.teleporter == Some(true) {
        "teleport"
    } else if special || from.lift_center == Some(true) || to.lift_center == Some(true) {
        "lift"
    } else if link.flags.contains(Reach::JUMP) {
        "jump"
    } else {
        "walk"
    }
}

/// The frame of a scene. `kills` has each seat's count, which a scene lacks.
pub fn frame(
    scene: &Scene,
    handshake: &Handshake,
    kills: &[u32],
    weapons: &mut WeaponNames,
) -> Frame {
    let mut bodies = vec![Body::default(); scene.players.last().map_or(0, |last| last.seat + 1)];
    for player in &scene.players {
        bodies[player.seat] = Body {
            present: true,
            alive: player.alive,
            crouched: player.crouched,
            at: point(player.location),
            yaw: player.rotation.yaw,
            pitch: (player.rotation.pitch as i16).into(),
            health: player.health,
            armor: player.armor,
            ammo: player.ammo,
            score: player.score,
            kills: kills.get(player.seat).map_or(0, |&kills| kills as i32),
            deaths: player.deaths as i32,
            weapon: weapons.of(player.seat, &player.weapon),
        };
    }
    let projectiles = scene.projectiles.iter().map(|shot| Projectile {
        id: shot.number as i32,
        owner: shot.owner.map(|seat| seat as Seat),
        at: point(shot.location),
    });
    let items = scene.items.iter().map(|item| match item.back_at {
        _ if item.spawned => 0,
        Some(time) => ((time * f64::from(TICKS_PER_SECOND)).round() as i32).max(1),
        None => -1,
    });
    let loose_items = scene
        .loose_items
        .iter()
        .map(|item| LooseItem { kind: kind_of(handshake, &item.class), at: point(item.location) });
    let flags =
        scene.flags.iter().map(|flag| Flag { team: flag.team as u8, at: point(flag.location) });
    let mut frame = Frame {
        bodies,
        projectiles: projectiles.collect(),
        items: items.collect(),
        loose_items: loose_items.collect(),
        movers: scene.movers.iter().copied().map(point).collect(),
        flags: flags.collect(),
        team_scores: scene.team_scores.map(Vec::from).unwrap_or_default(),
        ..Frame::default()
    };
    for event in &scene.events {
        match *event {
            world::Event::Shot { seat, from, to, .. } => {
                frame.shots.push(Shot { owner: seat as Seat, from: point(from), to: point(to) });
            }
            world::Event::Explosion { location, radius } => {
                frame.blasts.push(Blast { at: point(location), radius: radius as i32 });
            }
            _ => {}
        }
    }
    frame
}

pub fn event(event: &world::Event) -> Option<Event> {
    Some(match event {
        world::Event::Kill { victim, killer, damage_type, location } => Event::Kill {
            seat: *victim as Seat,
            killer: killer.map(|seat| seat as Seat),
            weapon: atom(damage_type).trim_start_matches("damtype").into(),
            at: point(*location),
        },
        world::Event::Pickup { seat, class, location } => {
            Event::Pickup { seat: *seat as Seat, item: atom(class), at: point(*location) }
        }
        world::Event::Chat { seat, text } => {
            Event::Chat { seat: *seat as Seat, text: text.to_string() }
        }
        world::Event::Flag { team, what, seat } => Event::Flag {
            seat: seat.map(|seat| seat as Seat),
            team: *team as u8,
            what: match what {
                FlagEvent::Taken => "taken",
                FlagEvent::Dropped => "dropped",
                FlagEvent::Returned => "returned",
                FlagEvent::Captured => "captured",
            }
            .into(),
        },
        world::Event::Damage { .. }
        | world::Event::Shot { .. }
        | world::Event::Explosion { .. } => {
            return None;
        }
    })
}
