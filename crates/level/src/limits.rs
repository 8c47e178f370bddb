//! The largest map that is accepted. `docs/limits.md` states the same figures.

/// How far from the origin anything may be, along each axis.
pub const MAX_COORDINATE: f32 = 32_768.0;
/// Faces of all brushes together.
pub const MAX_FACES: usize = 120_000;
/// Faces of one brush.
pub const MAX_BRUSH_FACES: usize = 256;
/// Entities of all kinds.
pub const MAX_ENTITIES: usize = 4096;
/// Lifts and doors together; also jump pads, and teleporters.
pub const MAX_MOVERS: usize = 256;
/// Convex cells that the brushes cut space into.
pub const MAX_CELLS: usize = 400_000;
/// Floor space, in squares of 32 by 32 units.
pub const MAX_FLOOR_SQUARES: usize = 400_000;
