//! A level as triangles, for the viewer.

use world::{Geometry, Mesh, Surface, Triangle};

use crate::cells::Cells;
use crate::features::Features;
use crate::map::{Brush, Polygon};

/// Only surfaces that face the inside are drawn, so from outside one looks into the rooms.
pub(crate) fn of(features: &Features) -> Geometry {
    let scenery = &features.scenery;
    let starts = features.starts.iter().map(|start| start.location);
    let items = features.items.iter().map(|item| item.location);
    let seeds: Vec<_> = starts
        .chain(items)
        .chain(features.terrain.teleporters.iter().map(|teleporter| teleporter.exit))
        .collect();
    let walls = Cells::new(&scenery.walls).map(|cells| cells.surfaces(&seeds)).unwrap_or_default();
    let mut fixed: Mesh = walls.iter().flat_map(|polygon| fan(polygon, Surface::Solid)).collect();
    fixed.extend(scenery.volumes.iter().flat_map(|(surface, brush)| whole(brush, *surface)));
    let mover = |brushes: &Vec<Brush>| {
        brushes.iter().flat_map(|brush| whole(brush, Surface::Solid)).collect()
    };
    Geometry { fixed, movers: scenery.movers.iter().map(mover).collect() }
}

fn whole(brush: &Brush, surface: Surface) -> Mesh {
    brush.polygons().flat_map(|(_, polygon)| fan(&polygon, surface)).collect()
}

fn fan(polygon: &Polygon, surface: Surface) -> Mesh {
    let corners = polygon.corners();
    let triangle = |pair: &[glam::DVec3]| Triangle {
        corners: [corners[0], pair[0], pair[1]].map(|corner| corner.as_vec3()),
        surface,
    };
    corners[1..].windows(2).map(triangle).collect()
}
