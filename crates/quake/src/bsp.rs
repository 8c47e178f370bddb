//! Reads the visible triangles of a Quake III map: a `.bsp` file of version 46.

use std::ops::Range;

use gamebots::{Vec3, ut};
use world::{Geometry, Mesh, Surface, Triangle};

use crate::{
    units::{SCALE, to_unreal},
    wire,
};

/// Ten times the largest of OpenArena's maps. Surfaces can share vertices, so a small file could ask for far more.
pub const MAX_TRIANGLES: usize = 2_000_000;
/// The engine's own limit.
const MAX_MODELS: usize = 256;
/// Each side of a curved patch is cut into this many pieces.
const PATCH_STEPS: usize = 3;
/// A body's location is higher above the floor in GameBots than in Quake, so the map is lowered to match.
const SINK: f32 = ut::HALF_HEIGHT - 24.0 * SCALE;

/// Why a file is not a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BspError {
    /// It does not start as a map does.
    #[error("it is not a Quake III map of version 46")]
    NotAMap,
    /// One of its parts is cut short or points outside another.
    #[error("its {0} are damaged")]
    Damaged(&'static str),
    /// It has more than [`MAX_TRIANGLES`].
    #[error("it has more than {MAX_TRIANGLES} triangles")]
    TooLarge,
}

/// The map's triangles in GameBots' coordinates, without the sky and the surfaces that are not drawn.
pub fn geometry(file: &[u8]) -> Result<Geometry, BspError> {
    if !file.starts_with(b"IBSP\x2e\0\0\0") {
        return Err(BspError::NotAMap);
    }
    let mut reader = Reader {
        shaders: Lump::of(file, 1, 72, "shaders")?,
        vertices: Lump::of(file, 10, 44, "vertices")?,
        indices: Lump::of(file, 11, 4, "indices")?,
        surfaces: Lump::of(file, 13, 104, "surfaces")?,
        budget: MAX_TRIANGLES,
    };
    let models = Lump::of(file, 7, 40, "models")?;
    let mut meshes = models.records().take(MAX_MODELS).map(|model| reader.mesh(model.range(24)));
    let fixed = meshes.next().ok_or(BspError::Damaged("models"))??;
    Ok(Geometry { fixed, movers: meshes.collect::<Result<_, _>>()? })
}

/// An array of records of one size.
#[derive(Clone, Copy)]
struct Lump<'a> {
    bytes: &'a [u8],
    size: usize,
    name: &'static str,
}

impl<'a> Lump<'a> {
    fn of(
        file: &'a [u8],
        number: usize,
        size: usize,
        name: &'static str,
    ) -> Result<Lump<'a>, BspError> {
        let entry = file.get(8 + 8 * number..16 + 8 * number).map(Record);
        let bytes =
            entry.and_then(|entry| file.get(entry.range(0))).ok_or(BspError::Damaged(name))?;
        Ok(Lump { bytes, size, name })
    }

    fn part(self, records: Range<usize>) -> Result<Lump<'a>, BspError> {
        let bytes = self
            .bytes
            .get(records.start.saturating_mul(self.size)..records.end.saturating_mul(self.size));
        Ok(Lump { bytes: bytes.ok_or(BspError::Damaged(self.name))?, ..self })
    }

    fn get(self, index: usize) -> Result<Record<'a>, BspError> {
        Ok(Record(self.part(index..index.saturating_add(1))?.bytes))
    }

    fn records(self) -> impl ExactSizeIterator<Item = Record<'a>> {
        self.bytes.chunks_exact(self.size).map(Record)
    }
}

#[derive(Clone, Copy)]
struct Record<'a>(&'a [u8]);

impl Record<'_> {
    fn word(self, offset: usize) -> u32 {
        u32::from_le_bytes([0, 1, 2, 3].map(|byte| self.0[offset + byte]))
    }

    fn index(self, offset: usize) -> usize {
        self.word(offset) as usize
    }

    /// A start followed by a count.
    fn range(self, offset: usize) -> Range<usize> {
        self.index(offset)..self.index(offset).saturating_add(self.index(offset + 4))
    }

    fn vector(self, offset: usize) -> Vec3 {
        let [x, y, z] = [0, 4, 8].map(|part| f32::from_bits(self.word(offset + part)));
        to_unreal(wire::Vec3 { x, y, z })
    }
}

struct Reader<'a> {
    shaders: Lump<'a>,
    vertices: Lump<'a>,
    indices: Lump<'a>,
    surfaces: Lump<'a>,
    /// How many more surfaces and triangles may be read.
    budget: usize,
}

impl Reader<'_> {
    fn mesh(&mut self, surfaces: Range<usize>) -> Result<Mesh, BspError> {
        const POLYGON: u32 = 1;
        const PATCH: u32 = 2;
        const MODEL: u32 = 3;
        let mut mesh = Mesh::new();
        for record in self.surfaces.part(surfaces)?.records() {
            self.spend(1)?;
            let Some(surface) = material(self.shaders.get(record.index(0))?) else { continue };
            // Quake winds its triangles clockwise, and mirroring y turns that round.
            let mut add = |corners: [Vec3; 3]| {
                let [a, b, c] = corners;
                if (b - a).cross(c - a).length_squared().is_normal() {
                    mesh.push(Triangle {
                        corners: corners.map(|corner| corner - Vec3::Z * SINK),
                        surface,
                    });
                }
            };
            match record.word(8) {
                POLYGON | MODEL => self.read_triangles(record, &mut add)?,
                PATCH => self.read_patch(record, &mut add)?,
                _ => {}
            }
        }
        Ok(mesh)
    }

    fn spend(&mut self, amount: usize) -> Result<(), BspError> {
        self.budget = self.budget.checked_sub(amount).ok_or(BspError::TooLarge)?;
        Ok(())
    }

    fn read_triangles(
        &mut self,
        surface: Record,
        add: &mut impl FnMut([Vec3; 3]),
    ) -> Result<(), BspError> {
        let vertices = self.vertices.part(surface.range(12))?;
        let triples = Lump { size: 12, ..self.indices.part(surface.range(20))? }.records();
        self.spend(triples.len())?;
        for triple in triples {
            let corner =
                |offset: usize| vertices.get(triple.index(offset)).map(|vertex| vertex.vector(0));
            add([corner(0)?, corner(4)?, corner(8)?]);
        }
        Ok(())
    }

    /// A patch is a grid of quadratic Bézier surfaces, each of three by three points, that share their edges.
    fn read_patch(
        &mut self,
        surface: Record,
        add: &mut impl FnMut([Vec3; 3]),
    ) -> Result<(), BspError> {
        let vertices = self.vertices.part(surface.range(12))?;
        let (width, height) = (surface.index(96), surface.index(100));
        if width < 3 || height < 3 || width.checked_mul(height) != Some(vertices.records().len()) {
            return Err(BspError::Damaged("patches"));
        }
        for (top, left) in (0..height - 2)
            .step_by(2)
            .flat_map(|top| (0..width - 2).step_by(2).map(move |left| (top, left)))
        {
            self.spend(2 * PATCH_STEPS * PATCH_STEPS)?;
            let mut net = [[Vec3::ZERO; 3]; 3];
            for (index, point) in net.as_flattened_mut().iter_mut().enumerate() {
                *point = vertices.get((top + index / 3) * width + left + index % 3)?.vector(0);
            }
            let at =
                |row: usize, column: usize| bezier(net.map(|points| bezier(points, column)), row);
            for (row, column) in
                (0..PATCH_STEPS * PATCH_STEPS).map(|cell| (cell / PATCH_STEPS, cell % PATCH_STEPS))
            {
                add([at(row, column), at(row + 1, column), at(row, column + 1)]);
                add([at(row, column + 1), at(row + 1, column), at(row + 1, column + 1)]);
            }
        }
        Ok(())
    }
}

fn bezier([start, pull, end]: [Vec3; 3], step: usize) -> Vec3 {
    let share = step as f32 / PATCH_STEPS as f32;
    start.lerp(pull, share).lerp(pull.lerp(end, share), share)
}

/// Absent for what would only hide the level: sky, fog, and see-through things that a player walks through.
fn material(shader: Record) -> Option<Surface> {
    const SKY_OR_NOT_DRAWN: u32 = 0x4 | 0x80;
    const SOLID: u32 = 0x1;
    const LAVA_OR_SLIME: u32 = 0x8 | 0x10;
    const WATER: u32 = 0x20;
    const FOG_OR_TRANSLUCENT: u32 = 0x40 | 0x2000_0000;
    match shader.word(68) {
        _ if shader.word(64) & SKY_OR_NOT_DRAWN != 0 => None,
        contents if contents & LAVA_OR_SLIME != 0 => Some(Surface::Lava),
        contents if contents & WATER != 0 => Some(Surface::Water),
        contents if contents & FOG_OR_TRANSLUCENT != 0 && contents & SOLID == 0 => None,
        _ => Some(Surface::Solid),
    }
}
