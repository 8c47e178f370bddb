//! Answers to questions about the level: paths, reach and traces.

use std::{cell::OnceCell, collections::HashMap};

use gamebots::{
    Handshake, Id, Vec3,
    commands::{CheckReach, FastTrace, GetPath, Trace},
    messages::{FastTraced, PathEnd, PathPoint, PathStart, Reachable, Traced},
};
use nav::{Graph, Link, Node, NodeId, Router};
use world::SeatId;

use crate::{Arena, orders::bounded, projectiles::Line};

const LONGEST_PATH: usize = 16;

/// Indexes of the map, each built when it is first asked for.
#[derive(Default)]
pub(crate) struct Atlas {
    landmarks: OnceCell<HashMap<Id, Vec3>>,
    router: OnceCell<Option<Router>>,
}

/// What a line meets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacle {
    pub id: Id,
    pub location: Vec3,
    pub normal: Vec3,
}

fn landmarks(map: &Handshake) -> HashMap<Id, Vec3> {
    let points =
        map.nav.iter().filter_map(|node| Some((node.point.id.clone(), node.point.location?)));
    let items = map.items.iter().map(|item| (item.id.clone(), item.location));
    let movers = map.movers.iter().map(|mover| (mover.id.clone(), mover.location));
    points.chain(items).chain(movers).collect()
}

fn router(map: &Handshake) -> Option<Router> {
    let numbered = || map.nav.iter().zip((0..).map(NodeId));
    let numbers: HashMap<_, _> =
        numbered().map(|(node, number)| (&node.point.id, number)).collect();
    let mut links = Vec::new();
    for (node, from) in numbered() {
        for link in &node.links {
            links.push(Link { from, to: *numbers.get(&link.target)?, cost: link.travel_time? });
        }
    }
    let nodes =
        map.nav.iter().map(|node| Node::at(node.point.location.unwrap_or_default())).collect();
    Some(Router::new(Graph::new(nodes, links).ok()?.into()))
}

impl Arena {
    /// Where the navigation point, item spot or mover with this id is.
    pub(crate) fn landmark(&self, id: &Id) -> Option<Vec3> {
        self.atlas.landmarks.get_or_init(|| landmarks(&self.handshake)).get(id).copied()
    }

    pub(crate) fn answer_path(&mut self, seat: SeatId, question: &GetPath) {
        let goal = question
            .target
            .as_ref()
            .and_then(|id| self.landmark(id))
            .or(question.location.map(bounded));
        let points = goal
            .and_then(|goal| self.path(self.players[seat].location(), goal))
            .unwrap_or_default();
        let player = &mut self.players[seat];
        player.tell(PathStart { id: question.id.clone(), extra: Vec::new() });
        points.into_iter().for_each(|point| player.tell(point));
        player.tell(PathEnd::default());
    }

    fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<PathPoint>> {
        let router = self.atlas.router.get_or_init(|| router(&self.handshake)).as_ref()?;
        let graph = router.graph();
        let nearest_in_line = |place: Vec3| {
            let in_line = |point: Vec3| self.level.is_clear(&self.movers, place, point);
            graph.nearest_by(place, |_, point| {
                if in_line(point) { point.distance_squared(place) } else { f32::INFINITY }
            })
        };
        let (start, goal) = (nearest_in_line(from)?, nearest_in_line(to)?);
        let links = router.route(start, goal)?.links;
        let nodes = std::iter::once(start).chain(links.iter().map(|&link| graph.link(link).to));
        let point = |node: NodeId| PathPoint {
            nav_point: self.handshake.nav[node.index()].point.id.clone(),
            location: graph.position(node),
            extra: Vec::new(),
        };
        Some(nodes.take(LONGEST_PATH).map(point).collect())
    }

    pub(crate) fn answer_reach(&mut self, seat: SeatId, question: &CheckReach) {
        let from = self.players[seat].location();
        let target = question.target.as_ref().and_then(|id| self.find(seat, id)?.location());
        let to = target.or(question.location.map(bounded));
        let reachable = to.is_some_and(|to| self.level.can_run(from, to));
        self.players[seat].tell(Reachable {
            id: question.id.clone(),
            reachable,
            from,
            to,
            extra: Vec::new(),
        });
    }

    pub(crate) fn answer_trace(&mut self, asker: Option<SeatId>, question: &Trace) -> Traced {
        let line = self.asked_line(asker, question.from, question.to);
        let obstacle = self.first_obstacle(asker, line, question.trace_actors == Some(true));
        let blocked = obstacle.is_some();
        let Obstacle { id: hit_id, location: hit_location, normal: hit_normal } =
            obstacle.unwrap_or_default();
        let Line { from, to } = line;
        Traced {
            id: question.id.clone(),
            from,
            to,
            blocked,
            hit_id,
            hit_location,
            hit_normal,
            extra: Vec::new(),
        }
    }

    pub(crate) fn answer_fast_trace(
        &self,
        asker: Option<SeatId>,
        question: &FastTrace,
    ) -> FastTraced {
        let Line { from, to } = self.asked_line(asker, question.from, question.to);
        let blocked = !self.level.is_clear(&self.movers, from, to);
        FastTraced { id: question.id.clone(), from, to, blocked, extra: Vec::new() }
    }

    fn asked_line(&self, asker: Option<SeatId>, from: Option<Vec3>, to: Vec3) -> Line {
        let from = from.or(asker.map(|seat| self.players[seat].location())).unwrap_or_default();
        Line { from: bounded(from), to: bounded(to) }
    }

    /// A bot's trace can start anywhere, so it meets only players to whom the bot has a clear line.
    pub(crate) fn first_obstacle(
        &mut self,
        asker: Option<SeatId>,
        mut line: Line,
        players: bool,
    ) -> Option<Obstacle> {
        let wall = self.level.trace(&self.movers, line.from, line.to).map(|hit| Obstacle {
            id: hit.mover.map_or(&self.names.level, |index| &self.level.movers()[index].id).clone(),
            location: hit.location,
            normal: hit.normal,
        });
        if !players {
            return wall;
        }
        line.to = wall.as_ref().map_or(line.to, |wall| wall.location);
        let mut known = [false; world::MAX_SEATS];
        for (other, known) in known.iter_mut().enumerate().take(self.players.len()) {
            *known = asker.is_none_or(|seat| self.exposed_part(seat, other).is_some());
        }
        let body = self.first_body_on(line, |other| known[other]).map(|(other, location)| {
            let player = &self.players[other];
            let normal = (location - player.location()).with_z(0.0).normalize_or(Vec3::Z);
            Obstacle { id: player.id.clone(), location, normal }
        });
        body.or(wall)
    }
}
