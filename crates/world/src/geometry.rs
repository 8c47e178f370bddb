use gamebots::Vec3;

/// A map as triangles, in the coordinates of its GameBots messages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// All that never moves.
    pub fixed: Mesh,
    /// Lifts and doors at rest, in the order of [`Scene::movers`](crate::Scene::movers).
    pub movers: Vec<Mesh>,
}

/// A set of triangles.
pub type Mesh = Vec<Triangle>;

/// A piece of a visible surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Ordered so that `(b - a).cross(c - a)` points into the open.
    pub corners: [Vec3; 3],
    /// What it is made of.
    pub surface: Surface,
}

/// What a triangle is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// A floor, wall or ceiling.
    #[default]
    Solid,
    /// Lava or slime.
    Lava,
    /// Water.
    Water,
    /// A jump pad.
    JumpPad,
    /// A teleporter.
    Teleporter,
}
