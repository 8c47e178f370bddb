//! The graph as GameBots' `NAV` and `INGP` messages.

use gamebots::ut::{GRAVITY, JUMP_SPEED, RUN_SPEED};
use gamebots::{Id, NavLink, NavNode, NavPoint, Reach};

use super::{Graph, Link, Point, Role, Way};
use crate::features::Features;
use crate::movement::{DOUBLE_JUMP_FORCE, STANDING};

impl Graph {
    /// Also tells each mover its point.
    pub(crate) fn to_messages(&self, name: &str, features: &mut Features) -> Vec<NavNode> {
        let mut is_jumped_to = vec![false; self.points.len()];
        for link in self.points.iter().flat_map(|point| &point.links) {
            is_jumped_to[link.to] |= matches!(link.way, Way::Jump | Way::DoubleJump | Way::JumpPad);
        }
        let id = |(index, point): (usize, &Point)| {
            let (kind, number) = match point.role {
                Role::Item(item) => return features.items[item].nav_point.clone(),
                Role::Path if is_jumped_to[index] => ("JumpSpot", index),
                Role::Path => ("PathNode", index),
                Role::Start(start) => ("PlayerStart", start),
                Role::Flag(flag) => ("FlagBase", flag),
                Role::Door(mover) => ("Door", mover),
                Role::LiftCentre(mover) => ("LiftCenter", mover),
                Role::LiftExit(_) => ("LiftExit", index),
                Role::JumpPad(pad) => ("JumpPad", pad),
                Role::Teleporter(_) | Role::TeleporterExit(_) => ("Teleporter", index),
            };
            Id::new(format!("{name}.{kind}{number}"))
        };
        let ids: Vec<Id> = self.points.iter().enumerate().map(id).collect();
        for (point, id) in self.points.iter().zip(&ids) {
            if let Role::Door(index) | Role::LiftCentre(index) = point.role {
                let mover = &mut features.terrain.movers[index];
                (mover.nav_point, mover.marker) = (id.clone(), point.location);
            }
        }
        let node = |(index, point): (usize, &Point)| NavNode {
            point: nav_point(point, ids[index].clone(), is_jumped_to[index], features),
            links: point
                .links
                .iter()
                .map(|link| self.nav_link(point, link, ids[link.to].clone(), features))
                .collect(),
        };
        self.points.iter().enumerate().map(node).collect()
    }

    fn nav_link(&self, from: &Point, link: &Link, target: Id, features: &Features) -> NavLink {
        let run = || {
            (self.points[link.to].location - from.location).truncate().normalize_or_zero()
                * RUN_SPEED
        };
        let needed_jump = match (link.way, from.role) {
            (Way::Jump, _) => Some(run().extend(JUMP_SPEED)),
            (Way::DoubleJump, _) => Some(run().extend(DOUBLE_JUMP_FORCE)),
            (Way::JumpPad, Role::JumpPad(pad)) => {
                Some(features.terrain.pads[pad].throw_from(from.location))
            }
            _ => None,
        };
        let flags = match link.way {
            // Clients jump wherever they see the jump flag, and a drop needs none.
            Way::Walk | Way::Drop => Reach::WALK,
            Way::Door => Reach::WALK | Reach::DOOR,
            Way::Jump | Way::DoubleJump => Reach::WALK | Reach::JUMP,
            Way::Lift | Way::JumpPad => Reach::SPECIAL,
            Way::Teleport => Reach::SPECIAL | Reach::FORCED,
        };
        NavLink {
            target,
            flags,
            collision_radius: STANDING.radius as i32,
            collision_height: STANDING.half_height as i32,
            force_double_jump: needed_jump.map(|_| link.way == Way::DoubleJump),
            gravity: needed_jump.map(|_| -GRAVITY),
            needed_jump,
            travel_time: Some(link.seconds),
            ..NavLink::default()
        }
    }
}

fn nav_point(point: &Point, id: Id, is_jumped_to: bool, features: &Features) -> NavPoint {
    let plain = NavPoint { id, location: Some(point.location), ..NavPoint::default() };
    let (yes, no) = (Some(true), Some(false));
    let mover = |index: usize| Some(features.terrain.movers[index].id.clone());
    match point.role {
        Role::Path if is_jumped_to => NavPoint { jump_spot: yes, ..plain },
        Role::Path | Role::Flag(_) => plain,
        Role::Start(index) => {
            let team = features.starts[index].team;
            NavPoint {
                player_start: yes,
                team_number: Some(team.map_or(gamebots::ut::NO_TEAM, i32::from)),
                ..plain
            }
        }
        Role::Item(index) => {
            let item = &features.items[index];
            NavPoint {
                item_spot: yes,
                item: Some(item.id.clone()),
                item_class: Some(item.class.clone()),
                ..plain
            }
        }
        Role::Door(index) => NavPoint { door: yes, mover: mover(index), ..plain },
        Role::LiftCentre(index) => {
            let lift_offset = Some(point.location - features.terrain.movers[index].base);
            NavPoint { lift_center: yes, mover: mover(index), lift_offset, ..plain }
        }
        Role::LiftExit(index) => NavPoint {
            lift_exit: yes,
            mover: mover(index),
            lift_jump_exit: no,
            no_double_jump: no,
            ..plain
        },
        Role::JumpPad(_) => NavPoint { jump_pad: yes, ..plain },
        Role::Teleporter(_) | Role::TeleporterExit(_) => NavPoint { teleporter: yes, ..plain },
    }
}
