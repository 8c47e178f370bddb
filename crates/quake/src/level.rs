//! The map as GameBots describes it, made from the module's survey.

use std::sync::Arc;

use gamebots::{
    Handshake, Id, NavLink, NavNode, NavPoint, Reach, Vec3,
    messages::{GameInfo, Item, PathPoint},
    ut,
};
use nav::{Graph, NodeId, Router};
use world::{Mode, Rules, Team};

use crate::{
    MAX_PLAYERS,
    catalog::{self, Pickup},
    units::{to_team, to_unreal},
    wire,
};

const RED_FLAG: u8 = 34;

pub struct Level {
    pub handshake: Arc<Handshake>,
    /// For each of the module's item spots, its place in the handshake's items. Flags have none.
    pub spots: Vec<Option<usize>>,
    pub mode: Mode,
    router: Option<Router>,
}

impl Level {
    pub fn new(map: &str, survey: &wire::Level, rules: &Rules) -> Level {
        let mut handshake =
            Handshake { game: game_info(map, survey, rules), ..Handshake::default() };
        let types = catalog::pickups().iter().map(|pickup| pickup.item_type(rules.mode));
        handshake.item_types.extend(types);

        let has_item = |node: usize| survey.items.iter().any(|item| item.node == Some(node as u16));
        let point_ids: Vec<Id> = (survey.nodes.iter().enumerate())
            .map(|(index, node)| match node.spawn {
                Some(_) => format!("{map}.PlayerStart{index}").into(),
                None if has_item(index) => format!("{map}.InventorySpot{index}").into(),
                None => format!("{map}.PathNode{index}").into(),
            })
            .collect();
        handshake.nav.extend(
            survey.nodes.iter().zip(&point_ids).map(|(node, id)| nav_node(node, id, &point_ids)),
        );

        let mut list = |(number, spot): (usize, &wire::ItemSpot)| {
            let pickup = catalog::pickup(spot.kind)?;
            let id: Id = format!("{map}.{}{number}", catalog::short_name(&pickup.class)).into();
            // An item that the router cannot reach is left out.
            let point = spot.node.map(|node| &mut handshake.nav[usize::from(node)].point);
            let nav_point = point.map(|point| {
                (point.item_spot, point.item_spawned) = (Some(true), Some(true));
                (point.item, point.item_class) = (Some(id.clone()), Some(pickup.class.clone()));
                point.id.clone()
            })?;
            let (location, class) = (to_unreal(spot.origin), pickup.class.clone());
            let item = Item {
                id,
                location,
                class,
                amount: pickup.amount,
                nav_point: Some(nav_point),
                ..Item::default()
            };
            handshake.items.push(item);
            Some(handshake.items.len() - 1)
        };
        let spots = survey.items.iter().enumerate().map(&mut list).collect();
        Level {
            handshake: Arc::new(handshake.rounded()),
            spots,
            mode: rules.mode,
            router: router(survey),
        }
    }

    pub fn name(&self) -> &str {
        &self.handshake.game.level
    }

    /// The handshake's entry for one of the module's item spots.
    pub fn item(&self, spot: u16) -> Option<&Item> {
        Some(&self.handshake.items[(*self.spots.get(usize::from(spot))?)?])
    }

    /// Where a navigation point or an item is.
    pub fn locate(&self, id: &Id) -> Option<Vec3> {
        let point = self
            .handshake
            .nav
            .iter()
            .find(|node| node.point.id == *id)
            .and_then(|node| node.point.location);
        point.or_else(|| {
            self.handshake.items.iter().find(|item| item.id == *id).map(|item| item.location)
        })
    }

    /// The navigation points on the quickest way between two places.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<PathPoint>> {
        let router = self.router.as_ref()?;
        let graph = router.graph();
        let start = graph.nearest(from)?;
        let route = router.route(start, graph.nearest(to)?)?;
        let nodes =
            std::iter::once(start).chain(route.links.iter().map(|&link| graph.link(link).to));
        let point = |node: NodeId| {
            let nav_point = self.handshake.nav[node.index()].point.id.clone();
            PathPoint { nav_point, location: graph.position(node), ..PathPoint::default() }
        };
        Some(nodes.map(point).collect())
    }

    pub fn flag_id(&self, team: Team) -> Id {
        format!("{}.{}", self.name(), ["xRedFlag", "xBlueFlag"][team as usize]).into()
    }

    pub fn dropped_id(&self, pickup: &Pickup, entity: u16) -> Id {
        format!("{}.{}id{entity}", self.name(), catalog::short_name(&pickup.class)).into()
    }
}

fn router(survey: &wire::Level) -> Option<Router> {
    let nodes = survey.nodes.iter().map(|node| nav::Node::at(to_unreal(node.origin))).collect();
    let links = (0..).zip(&survey.nodes).flat_map(|(from, node)| {
        let to_nav = move |link: &wire::Link| nav::Link {
            from: NodeId(from),
            to: NodeId(link.to.into()),
            cost: link.centiseconds.into(),
        };
        node.links.iter().map(to_nav)
    });
    Some(Router::new(Graph::new(nodes, links.collect()).ok()?.into()))
}

fn nav_node(node: &wire::Node, id: &Id, point_ids: &[Id]) -> NavNode {
    let point = NavPoint {
        id: id.clone(),
        location: Some(to_unreal(node.origin)),
        player_start: node.spawn.map(|_| true),
        team_number: node.spawn.map(|team| Team::number(to_team(team))),
        ..NavPoint::default()
    };
    // The engine's bot library jumps, swims and rides lifts by itself, so to a bot every link is a walk.
    let link = |link: &wire::Link| NavLink {
        target: point_ids[usize::from(link.to)].clone(),
        flags: Reach::WALK,
        collision_radius: 2 * ut::PLAYER_RADIUS as i32,
        collision_height: 2 * ut::HALF_HEIGHT as i32,
        travel_time: Some(f32::from(link.centiseconds) / 100.0),
        ..NavLink::default()
    };
    NavNode { point, links: node.links.iter().map(link).collect() }
}

fn game_info(map: &str, survey: &wire::Level, rules: &Rules) -> GameInfo {
    let base = |team: Team| {
        let flag = survey.items.iter().find(|item| item.kind == RED_FLAG + team as u8);
        flag.map(|flag| to_unreal(flag.origin)).filter(|_| rules.mode == Mode::Ctf)
    };
    GameInfo {
        red_base: base(Team::Red),
        blue_base: base(Team::Blue),
        offers_goto: true,
        offers_fight: true,
        ..rules.game_info(map, MAX_PLAYERS)
    }
}
