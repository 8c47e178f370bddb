//! A loaded map, and the questions that a game asks of it.

use std::path::Path;

use diagnostic::{Diagnostic, Source, Span};
use gamebots::NavNode;
use glam::Vec3;

use crate::cells::Cells;
use crate::collision::Contents;
use crate::features::Features;
use crate::graph::{Graph, Technique, Trials};
use crate::limits::MAX_CELLS;
use crate::map::{Brush, editor_coordinates};
use crate::{
    Bounds, FlagBase, Hit, ItemSpot, Mover, Movers, Occluder, SHIPPED, ShippedMap, Start, geometry,
};

/// A map that is ready to play. It never changes, so any number of matches can share one.
#[derive(Debug)]
pub struct Level {
    name: String,
    pub(crate) features: Features,
    graph: Graph,
    nav: Vec<NavNode>,
}

impl Level {
    /// Loads a shipped map by its name, or else a `.map` file by its path.
    ///
    /// # Errors
    /// If there is no such map, or as for [`Level::from_source`].
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        if let Some(level) = Self::shipped(&name) {
            Ok(level)
        } else if path.extension().is_none() && !path.is_file() {
            let names: Vec<_> = SHIPPED.iter().map(|map| map.name).collect();
            Err(Diagnostic::error(format!("there is no map named `{name}`"))
                .with_hint(format!("give the path of a .map file, or one of {}", names.join(", "))))
        } else {
            Self::from_source(
                &path.file_stem().unwrap_or_default().to_string_lossy(),
                &Source::read(path)?,
            )
        }
    }

    /// A shipped map, by its name in any letter case and with or without the prefix.
    pub fn shipped(name: &str) -> Option<Self> {
        let map = ShippedMap::named(name)?;
        let source = Source::new(format!("{}.map", map.name), map.text);
        let features =
            Features::read(map.name, &source, |_, _| Ok(())).expect("shipped maps are tested");
        Some(Self::new(
            map.name.into(),
            features,
            Graph::parse(map.graph).expect("shipped graphs are tested"),
        ))
    }

    /// Reads a map, checks that it is sealed, and derives its navigation graph.
    ///
    /// Signs in `name` that GameBots does not allow in an id become `_`.
    ///
    /// # Errors
    /// If the text is not a map, an entity is faulty, the map leaks, or it is past a
    /// [limit](crate::limits). Flaws that leave it playable are [warnings](Self::warnings).
    pub fn from_source(name: &str, source: &Source) -> Result<Self, Diagnostic> {
        let name = name.replace(|sign: char| !sign.is_ascii_alphanumeric() && sign != '-', "_");
        let mut features =
            Features::read(&name, source, |walls, origins| check_seal(source, walls, origins))?;
        let (graph, warnings) = Graph::derive(&features)?;
        features.warnings.extend(warnings);
        Ok(Self::new(name, features, graph))
    }

    fn new(name: String, mut features: Features, graph: Graph) -> Self {
        let nav = graph.to_messages(&name, &mut features);
        Self { name, features, graph, nav }
    }

    /// The map's name, which is also the prefix of its ids.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `.map` file that it was read from.
    pub fn source(&self) -> &Source {
        &self.features.source
    }

    /// Items that cannot be reached, places with no way out, and entities that were left out.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.features.warnings
    }

    /// The box around all walls.
    pub fn bounds(&self) -> Bounds {
        self.features.terrain.bounds
    }

    /// Where players enter; never empty.
    pub fn starts(&self) -> &[Start] {
        &self.features.starts
    }

    /// Where items spawn.
    pub fn items(&self) -> &[ItemSpot] {
        &self.features.items
    }

    /// The flags' homes; at most one for each team.
    pub fn flags(&self) -> &[FlagBase] {
        &self.features.flags
    }

    /// The lifts and doors. [`Movers`] says where they are.
    pub fn movers(&self) -> &[Mover] {
        &self.features.terrain.movers
    }

    /// The navigation graph, as the handshake sends it.
    pub fn nav_points(&self) -> &[NavNode] {
        &self.nav
    }

    /// The navigation graph in the form of [`ShippedMap::graph`].
    pub fn graph_text(&self) -> String {
        self.graph.to_string()
    }

    /// The visible surfaces as triangles. They are worked out anew at each call.
    pub fn geometry(&self) -> world::Geometry {
        geometry::of(&self.features)
    }

    /// The first wall, lift or door on a line.
    pub fn trace(&self, movers: &Movers, from: Vec3, to: Vec3) -> Option<Hit> {
        self.features.terrain.trace(movers, from, to)
    }

    /// Whether [`trace`](Self::trace) would find nothing. It is quicker.
    pub fn is_clear(&self, movers: &Movers, from: Vec3, to: Vec3) -> bool {
        self.is_clear_cached(movers, from, to, &mut Occluder::default())
    }

    /// The same as [`is_clear`](Self::is_clear), and much quicker while the same wall is in the way.
    /// Keep one `last` for each pair of viewer and target.
    pub fn is_clear_cached(
        &self,
        movers: &Movers,
        from: Vec3,
        to: Vec3,
        last: &mut Occluder,
    ) -> bool {
        self.features.terrain.is_clear(movers, from, to, last)
    }

    /// Whether a player at `from` who runs straight at `to` gets there unhurt, with doors open.
    pub fn can_run(&self, from: Vec3, to: Vec3) -> bool {
        let terrain = &self.features.terrain;
        let goal = terrain.stand_near(&Movers::ready(&terrain.movers), to);
        let goal = goal.filter(|goal| terrain.bounds.contains(from) && goal.distance(to) < 100.0);
        goal.is_some_and(|goal| Trials::new(terrain).arrives(from, goal, Technique::Drop))
    }

    /// Where a standing body at or near `location` would come to rest on a floor.
    pub fn floor_below(&self, movers: &Movers, location: Vec3) -> Option<Vec3> {
        let terrain = &self.features.terrain;
        let straight_down =
            self.fits(movers, location).then(|| terrain.floor_below(movers, location));
        straight_down.flatten().or_else(|| terrain.stand_near(movers, location))
    }

    /// Whether a standing body at `location` is within the map's bounds and in no wall.
    pub fn fits(&self, movers: &Movers, location: Vec3) -> bool {
        self.bounds().contains(location) && self.features.terrain.fits(movers, location)
    }

    /// Whether a standing body at `location` is in lava.
    pub fn is_harmful(&self, location: Vec3) -> bool {
        self.features
            .terrain
            .touches(location, |contents| matches!(contents, Contents::Lava { .. }))
    }
}

fn check_seal(
    source: &Source,
    walls: &[Brush],
    entities: &[(Vec3, Span)],
) -> Result<(), Diagnostic> {
    let cells = Cells::new(walls).ok_or_else(|| {
        Diagnostic::error(format!("the brushes cut space into more than {MAX_CELLS} convex cells"))
            .at_line(source, 1)
    })?;
    // An entity may sit exactly on the floor.
    let origins: Vec<_> = entities.iter().map(|(origin, _)| origin + Vec3::Z).collect();
    let Some(leak) = cells.leak(&origins) else { return Ok(()) };
    let gap = |brush: &&Brush| {
        leak.hole.clamp(brush.bounds.min, brush.bounds.max).distance(leak.hole) as u32
    };
    let error = Diagnostic::error(format!(
        "the map leaks: this entity is open to the outside, near {}",
        editor_coordinates(leak.hole)
    ));
    let error = error
        .at(source, entities[leak.seed].1)
        .with_hint("close the gap with a brush; doors and lifts do not seal a map");
    Err(match walls.iter().min_by_key(gap) {
        Some(brush) => error.with_label(source, brush.span, "the brush nearest to the gap"),
        None => error,
    })
}
