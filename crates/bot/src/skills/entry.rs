//! Where a body that stands anywhere joins the navigation graph.

use gamebots::{Vec3, ut};
use nav::{LinkId, NodeId, Router};

use crate::atlas::{Atlas, PointKind, floor_distance_squared};

/// A body this near to a link can run to its end as one on it can.
const ON_LINK: f32 = 40.0;
/// A body this near to a lift's shaft is on the lift.
const ON_LIFT: f32 = 70.0;

/// The point to run to first on the way to `goal`, other than those in `avoid`, and the link
/// to it if the body stands on one.
///
/// The nearest point may lie behind a wall, but the ends of a link that the body stands on do not.
pub(super) fn entry_point(
    atlas: &Atlas,
    router: &Router,
    location: Vec3,
    goal: NodeId,
    avoid: &[NodeId],
) -> Option<(NodeId, Option<LinkId>)> {
    let graph = atlas.graph();
    let usable = |node: NodeId| !avoid.contains(&node) && router.cost(node, goal).is_some();
    let nearest = atlas.locate_among(location, usable)?;
    if let Some(lift) = lift_under(atlas, location, nearest).filter(|&lift| usable(lift)) {
        return Some((lift, None));
    }
    let mut best = (
        floor_distance_squared(graph.position(nearest), location).sqrt(),
        f32::MAX,
        (nearest, None),
    );
    let mut consider = |id: &LinkId| {
        let link = graph.link(*id);
        let (start, end) = (graph.position(link.from), graph.position(link.to));
        let share =
            ((location - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
        let away = floor_distance_squared(start.lerp(end, share), location).sqrt().max(ON_LINK);
        if away <= best.0.max(ON_LINK) && atlas.passage(*id).way.is_on_foot() && usable(link.to) {
            let running = location.distance(end) / ut::RUN_SPEED + router.penalty(*id);
            let time = running + router.cost(link.to, goal).unwrap_or(0.0);
            if away < best.0 || time < best.1 {
                best = (away, time, (link.to, (away == ON_LINK).then_some(*id)));
            }
        }
    };
    graph.incoming(nearest).iter().chain(graph.outgoing(nearest)).for_each(&mut consider);
    for &link in graph.outgoing(nearest) {
        graph.outgoing(graph.link(link).to).iter().for_each(&mut consider);
    }
    Some(best.2)
}

/// The centre of the lift that a body rides. It is marked at only one height, so the nearest
/// point may be one of the lift's exits.
fn lift_under(atlas: &Atlas, location: Vec3, nearest: NodeId) -> Option<NodeId> {
    let graph = atlas.graph();
    let neighbours = graph.incoming(nearest).iter().map(|&link| graph.link(link).from);
    neighbours.chain([nearest]).find(|&id| {
        let point = atlas.point(id);
        point.kind == PointKind::LiftCenter
            && (point.location - location).truncate().length() < ON_LIFT
    })
}
