//! Choices of where to go that skills make for themselves.

use gamebots::Vec3;
use nav::{ItemKind, NodeId};
use rand::{RngExt, rngs::ChaCha8Rng};

use crate::WorldModel;
use crate::atlas::PointKind;

/// Somewhere that the bot reaches well before a threat does, best of all with health or armour.
pub(super) fn refuge(model: &WorldModel, threat: Vec3) -> Option<NodeId> {
    let (atlas, router) = (model.atlas(), model.atlas().router());
    let (mine, theirs) = (atlas.locate(model.me.location)?, atlas.locate(threat)?);
    let (my_time, their_time) = (router.costs_from(mine), router.costs_from(theirs));
    let heals = |item: usize| {
        let restores = matches!(atlas.items[item].kind, Some(ItemKind::Health | ItemKind::Shield));
        if restores && model.items[item].due <= model.time {
            model.worth(item).min(75.0)
        } else {
            0.0
        }
    };
    // Items and starts cover a map well, and their routes are mostly known already.
    let rated = atlas.points.iter().zip((0..).map(NodeId)).filter_map(|(point, id)| {
        if point.item.is_none() && point.kind != PointKind::PlayerStart {
            return None;
        }
        let time = my_time(id).filter(|&time| time > 0.5)?;
        let lead = their_time(id).map_or(3.0, |theirs| theirs - time);
        let cover = (point.location.distance(threat) / 1000.0).min(2.0);
        Some((id, lead.min(3.0) + cover + point.item.map_or(0.0, heals) / 30.0 - time * 0.25))
    });
    Some(rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

/// A nearby point to run to in a fight: across the enemy's aim, and toward `range` from it.
///
/// Only links that can be walked back are used, so that footwork ends in no pit.
pub(super) fn foothold(
    model: &WorldModel,
    enemy: Vec3,
    range: f32,
    rng: &mut ChaCha8Rng,
) -> Option<NodeId> {
    let (atlas, graph, location) = (model.atlas(), model.atlas().graph(), model.me.location);
    let near = atlas.locate(location)?;
    let line = (enemy - location).truncate().normalize_or_zero();
    let safe = graph.outgoing(near).iter().filter(|&&link| atlas.passage(link).reversible);
    let rated = safe.map(|&link| graph.link(link).to).chain([near]).filter_map(|id| {
        let at = graph.position(id);
        let step = (at - location).truncate();
        let across = step.normalize_or_zero().perp_dot(line).abs();
        let misfit = (at.distance(enemy) - range).abs() / 500.0;
        (step.length() > 110.0).then(|| (id, across - misfit + rng.random_range(0.0..0.6)))
    });
    Some(rated.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}
