//! Finds what cannot be reached and what cannot be left.

use diagnostic::{Diagnostic, Span};
use glam::Vec3;

use super::network::Network;
use super::{Graph, Role};
use crate::features::Features;
use crate::map::editor_coordinates;
use crate::movement::STANDING;

fn starts(graph: &Graph) -> impl Iterator<Item = usize> {
    (0..graph.points.len()).filter(|&index| matches!(graph.points[index].role, Role::Start(_)))
}

/// `passages` are ways that a careful player can go although no link is safe enough for a bot.
pub(super) fn warnings(
    features: &Features,
    graph: &Graph,
    passages: &[(usize, usize)],
) -> Vec<Diagnostic> {
    let Features { source, places, .. } = features;
    let warn = |message: &str, place: Span| Diagnostic::warning(message).at(source, place);
    let linked = Network::new(graph.points.len(), graph.edges()).reached_from(starts(graph));
    let mut warnings = Vec::new();
    for (point, is_linked) in graph.points.iter().zip(linked) {
        let unreached = |what: &str, place: Span| {
            warn(&format!("this {what} cannot be reached from any player start"), place)
                .with_note("bots run, drop, jump, double jump and ride, but do not crouch, dodge or take damage to get somewhere")
        };
        warnings.extend(match point.role {
            Role::Item(index) if !is_linked => Some(unreached("item", places.items[index])),
            Role::Flag(index) if !is_linked => Some(unreached("flag", places.flags[index])),
            Role::JumpPad(index) if point.links.is_empty() => {
                Some(warn("this jump pad lands nobody safely on a floor", places.pads[index]))
            }
            Role::LiftCentre(index) if point.links.is_empty() => {
                Some(warn("this lift has no floor beside it at the top", places.movers[index]))
            }
            Role::LiftCentre(index) if !is_linked => Some(unreached("lift", places.movers[index])),
            Role::Teleporter(index) if !is_linked => {
                Some(unreached("teleporter", places.teleporters[index]))
            }
            _ => None,
        });
    }
    warnings.extend(traps(features, graph, passages));
    warnings
}

/// One warning for each place that a player can get to but not back from.
fn traps(features: &Features, graph: &Graph, passages: &[(usize, usize)]) -> Vec<Diagnostic> {
    let network = Network::new(graph.points.len(), graph.edges().chain(passages.iter().copied()));
    let entered = network.reached_from(starts(graph));
    let mut is_settled = network.leading_home(&entered);
    let mut warnings = Vec::new();
    for (index, point) in graph.points.iter().enumerate() {
        if !entered[index] || is_settled[index] || point.role.is_ride() {
            continue;
        }
        for (settled, is_same_trap) in is_settled.iter_mut().zip(network.reached_from([index])) {
            *settled |= is_same_trap;
        }
        let (message, place) = match point.role {
            Role::Start(start) => (
                "a player who starts here has no way out to the rest of the map".into(),
                features.places.starts[start],
            ),
            _ => (
                format!(
                    "a player who gets to {} has no way out",
                    editor_coordinates(point.location)
                ),
                floor_under(features, point.location),
            ),
        };
        let warning = Diagnostic::warning(message).at(&features.source, place);
        warnings.push(
            warning.with_hint("add stairs, a lift, a jump pad or a teleporter, or close it off"),
        );
    }
    warnings
}

fn floor_under(features: &Features, location: Vec3) -> Span {
    let feet = location - Vec3::Z * (STANDING.half_height + 1.0);
    let gap = |bounds: crate::Bounds| feet.clamp(bounds.min, bounds.max).distance_squared(feet);
    let nearest =
        features.scenery.walls.iter().min_by(|a, b| gap(a.bounds).total_cmp(&gap(b.bounds)));
    nearest.map_or(Span::new(0, 0), |brush| brush.span)
}

/// Cuts the links into traps, and drops the points that nothing leads to. Items and flags stay.
pub(super) fn prune(graph: &mut Graph) {
    let network = Network::new(graph.points.len(), graph.edges());
    let leads_home = network.leading_home(&network.reached_from(starts(graph)));
    for (point, _) in
        graph.points.iter_mut().zip(&leads_home).filter(|(_, leads_home)| **leads_home)
    {
        point.links.retain(|link| leads_home[link.to]);
    }
    let reached = Network::new(graph.points.len(), graph.edges()).reached_from(starts(graph));
    graph.retain_points(|index, point| {
        reached[index] || matches!(point.role, Role::Item(_) | Role::Flag(_))
    });
}
