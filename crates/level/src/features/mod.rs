//! Gives a map's entities their meaning in the game.

mod classes;
mod machines;

use diagnostic::{Diagnostic, Source, Span};
use gamebots::Id;
use gamebots::ut::HALF_HEIGHT;
use glam::Vec3;
use world::Surface;

use classes::{Class, Material};
pub(crate) use machines::{JumpPad, Teleporter, doorway};

use crate::collision::{Contents, Solid, Terrain};
use crate::limits::MAX_MOVERS;
use crate::map::{self, Brush, Entity};
use crate::{Mover, MoverKind, Movers};

const LAVA_DAMAGE_PER_SECOND: f32 = 60.0;
/// A door opens for anyone this near, which is in time for a runner.
const DOOR_ZONE: Vec3 = Vec3::new(144.0, 144.0, 8.0);

/// A place where players enter the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The centre of a body that stands there.
    pub location: Vec3,
    /// The way it faces, with 65536 to a turn.
    pub yaw: i32,
    /// 0 for red and 1 for blue, if it is for one team.
    pub team: Option<u8>,
}

/// A place where an item spawns.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemSpot {
    /// The item's GameBots id.
    pub id: Id,
    /// Its pick-up class, such as `XPickups.HealthPack`.
    pub class: Id,
    /// The centre of a body that stands there.
    pub location: Vec3,
    /// The navigation point at the same place.
    pub nav_point: Id,
}

/// A flag's home.
#[derive(Clone, Debug, PartialEq)]
pub struct FlagBase {
    /// 0 for red and 1 for blue.
    pub team: u8,
    /// The centre of a body that stands there.
    pub location: Vec3,
}

/// The brushes as they are drawn.
#[derive(Debug, Default)]
pub(crate) struct Scenery {
    pub walls: Vec<Brush>,
    pub volumes: Vec<(Surface, Brush)>,
    /// For each mover, at rest.
    pub movers: Vec<Vec<Brush>>,
}

/// Where each feature stands in the file, in the order of its own list.
#[derive(Debug, Default)]
pub(crate) struct Places {
    pub starts: Vec<Span>,
    pub items: Vec<Span>,
    pub flags: Vec<Span>,
    pub movers: Vec<Span>,
    pub pads: Vec<Span>,
    pub teleporters: Vec<Span>,
}

/// All that a map file says.
#[derive(Debug)]
pub(crate) struct Features {
    pub source: Source,
    pub terrain: Terrain,
    pub starts: Vec<Start>,
    pub items: Vec<ItemSpot>,
    pub flags: Vec<FlagBase>,
    pub scenery: Scenery,
    pub places: Places,
    pub warnings: Vec<Diagnostic>,
}

impl Features {
    /// `name` is the prefix of ids. `seal` checks the walls against the entities that must be inside
    /// them, before anything is set on a floor that may be missing.
    pub(crate) fn read(
        name: &str,
        source: &Source,
        seal: impl FnOnce(&[Brush], &[(Vec3, Span)]) -> Result<(), Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let entities = map::parse(source)?;
        let mut reader = Reader { name, entities: &entities, ..Reader::default() };
        for entity in &entities {
            reader.add(entity)?;
        }
        if reader.scenery.walls.is_empty() {
            return Err(Diagnostic::error("the map has no solid brushes").at_line(source, 1));
        }
        if !reader.standing.iter().any(|(class, ..)| matches!(class, Class::Start(_))) {
            return Err(Diagnostic::error("the map has no place for a player to start")
                .at_line(source, 1)
                .with_hint("add an `info_player_deathmatch`"));
        }
        let origins: Vec<_> =
            reader.standing.iter().map(|(_, entity, origin)| (*origin, entity.place())).collect();
        seal(&reader.scenery.walls, &origins)?;
        reader.add_door_zones();
        let Reader {
            solids, movers, pads, teleporters, scenery, places, warnings, standing, ..
        } = reader;
        let terrain = Terrain::new(solids, movers, pads, teleporters);
        let (starts, items, flags) = Default::default();
        let mut features = Self {
            source: source.clone(),
            terrain,
            starts,
            items,
            flags,
            scenery,
            places,
            warnings,
        };
        let movers = Movers::ready(&features.terrain.movers);
        let mut exits = 0;
        for (class, entity, origin) in standing {
            let location = features.terrain.stand_near(&movers, origin);
            features.place(name, class, entity, location, &mut exits)?;
        }
        Ok(features)
    }

    fn place(
        &mut self,
        name: &str,
        class: Class,
        entity: &Entity<'_>,
        location: Option<Vec3>,
        exits: &mut usize,
    ) -> Result<(), Diagnostic> {
        let hint = format!(
            "a player needs a floor, and a space 51 units wide and {} high",
            2.0 * HALF_HEIGHT + 1.0
        );
        match (class, location) {
            (Class::Item(_), None) => self.warnings.push(
                Diagnostic::warning(
                    "this item cannot be reached: no player can stand here, so it is left out",
                )
                .at(entity.source, entity.place())
                .with_hint(hint),
            ),
            (_, None) => return Err(entity.error("no player can stand here").with_hint(hint)),
            (Class::Item(class), Some(location)) => {
                let id = |kind: &str| Id::new(format!("{name}.{kind}{}", self.items.len()));
                self.items.push(ItemSpot {
                    id: id("Item"),
                    class: Id::from_static(class),
                    location,
                    nav_point: id("ItemSpot"),
                });
                self.places.items.push(entity.place());
            }
            (Class::Start(team), Some(location)) => {
                self.starts.push(Start { location, yaw: entity.yaw()?, team });
                self.places.starts.push(entity.place());
            }
            (Class::Flag(team), Some(location)) => {
                if let Some(first) = self.flags.iter().position(|flag| flag.team == team) {
                    let error = entity.error("this team already has a flag");
                    return Err(error.with_label(
                        entity.source,
                        self.places.flags[first],
                        "the first",
                    ));
                }
                self.flags.push(FlagBase { team, location });
                self.places.flags.push(entity.place());
            }
            (_, Some(exit)) => {
                self.terrain.teleporters[*exits].exit = exit;
                *exits += 1;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Reader<'a> {
    name: &'a str,
    entities: &'a [Entity<'a>],
    solids: Vec<Solid>,
    movers: Vec<Mover>,
    pads: Vec<JumpPad>,
    teleporters: Vec<Teleporter>,
    scenery: Scenery,
    places: Places,
    warnings: Vec<Diagnostic>,
    /// What is yet to be set on the floor, with its origin. A teleporter stands for its exit.
    standing: Vec<(Class, &'a Entity<'a>, Vec3)>,
    unknown_classes: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, entity: &'a Entity<'a>) -> Result<(), Diagnostic> {
        let name = entity
            .property("classname")
            .ok_or_else(|| entity.error("this entity has no `classname`"))?
            .value;
        let Some(class) = Class::named(name) else {
            if !self.unknown_classes.contains(&name) {
                self.unknown_classes.push(name);
                let warning = Diagnostic::warning(format!(
                    "entities of the unknown class `{name}` are left out"
                ));
                self.warnings.push(
                    warning.at(entity.source, entity.place()).suggesting(name, Class::names()),
                );
            }
            return Ok(());
        };
        let next = |count: usize, what: &str| match count {
            MAX_MOVERS => Err(entity.error(format!("a map may have at most {MAX_MOVERS} {what}"))),
            _ => Ok(count as u16),
        };
        match class {
            Class::Passive => {}
            Class::Scenery => {
                entity.brushes.iter().for_each(|brush| self.add_scenery(entity.source, brush))
            }
            Class::Start(_) | Class::Flag(_) | Class::Item(_) => {
                self.standing.push((class, entity, entity.origin()?))
            }
            Class::Lift | Class::Door => {
                self.add_mover(entity, class, next(self.movers.len(), "lifts and doors")?)?
            }
            Class::JumpPad => {
                self.add_volume(
                    &entity.brushes,
                    Contents::JumpPad(next(self.pads.len(), "jump pads")?),
                    Surface::JumpPad,
                );
                self.pads.push(machines::jump_pad(entity, self.entities)?);
                self.places.pads.push(entity.place());
            }
            Class::Teleporter => {
                let index = next(self.teleporters.len(), "teleporters")?;
                let (bounds, target) =
                    (machines::bounds_of(entity)?, machines::target_of(entity, self.entities)?);
                self.add_volume(&entity.brushes, Contents::Teleporter(index), Surface::Teleporter);
                self.teleporters.push(Teleporter {
                    bounds,
                    exit: target.origin()?,
                    yaw: target.yaw()?,
                });
                self.standing.push((class, target, target.origin()?));
                self.places.teleporters.push(entity.place());
            }
            Class::Hurt => {
                machines::bounds_of(entity)?;
                let damage_per_second =
                    entity.number("dmg", 1.0, 1e6)?.unwrap_or(LAVA_DAMAGE_PER_SECOND);
                self.add_volume(
                    &entity.brushes,
                    Contents::Lava { damage_per_second },
                    Surface::Lava,
                );
            }
        }
        Ok(())
    }

    fn add_scenery(&mut self, source: &Source, brush: &Brush) {
        let materials = brush
            .faces
            .iter()
            .map(|face| Material::of_texture(&source.text()[face.texture.range()]));
        // One face is enough to make a brush special, as in Quake's compilers.
        let material = materials
            .filter(|&material| material != Material::Solid)
            .max()
            .unwrap_or(Material::Solid);
        match material {
            Material::Nothing => {}
            Material::Solid => {
                self.solids.push(Solid::from_brush(brush, Contents::Wall));
                self.scenery.walls.push(brush.clone());
            }
            Material::Clip => self.solids.push(Solid::from_brush(brush, Contents::Clip)),
            Material::Water => self.scenery.volumes.push((Surface::Water, brush.clone())),
            Material::Lava => {
                let lava = Contents::Lava { damage_per_second: LAVA_DAMAGE_PER_SECOND };
                self.add_volume(std::slice::from_ref(brush), lava, Surface::Lava);
            }
        }
    }

    fn add_volume(&mut self, brushes: &[Brush], contents: Contents, surface: Surface) {
        self.solids.extend(brushes.iter().map(|brush| Solid::from_brush(brush, contents)));
        self.scenery.volumes.extend(brushes.iter().map(|brush| (surface, brush.clone())));
    }

    fn add_mover(
        &mut self,
        entity: &Entity<'_>,
        class: Class,
        index: u16,
    ) -> Result<(), Diagnostic> {
        let id = Id::new(format!("{}.Mover{index}", self.name));
        let mover = if class == Class::Lift {
            machines::lift(entity, id)?
        } else {
            machines::door(entity, id)?
        };
        let to_rest = if class == Class::Lift { -mover.travel } else { Vec3::ZERO };
        let brushes: Vec<_> = entity.brushes.iter().map(|brush| brush.moved(to_rest)).collect();
        self.solids
            .extend(brushes.iter().map(|brush| Solid::from_brush(brush, Contents::Mover(index))));
        self.scenery.movers.push(brushes);
        self.movers.push(mover);
        self.places.movers.push(entity.place());
        Ok(())
    }

    fn add_door_zones(&mut self) {
        for (door, index) in
            self.movers.iter().zip(0..).filter(|(mover, _)| mover.kind == MoverKind::Door)
        {
            let zone = doorway(door, &self.movers).grown(DOOR_ZONE);
            self.solids.push(Solid::from_bounds(zone, Contents::DoorZone(index)));
        }
    }
}
