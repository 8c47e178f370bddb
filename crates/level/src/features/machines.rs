//! Reads lifts, doors, jump pads and teleporters from their entities.

use diagnostic::Diagnostic;
use gamebots::Id;
use gamebots::ut::{GRAVITY, HALF_HEIGHT, TERMINAL_SPEED};
use glam::Vec3;

use crate::map::Entity;
use crate::movement::ticks;
use crate::{Bounds, Mover, MoverKind};

const LIFT_DELAY: f32 = 0.25;
/// A lift moves less than a step's height in a tick, so its rider stays on it.
const MAX_LIFT_SPEED: f32 = 640.0;
/// As in Quake, this much of a door or lift still shows at the end of its travel.
const DEFAULT_LIP: f32 = 8.0;
const MAX_TRAVEL: f32 = 8192.0;

/// A volume that throws players through a point.
#[derive(Debug)]
pub(crate) struct JumpPad {
    pub bounds: Bounds,
    /// The top of the arc that a player's centre follows.
    pub apex: Vec3,
}

impl JumpPad {
    pub(crate) fn throw_from(&self, location: Vec3) -> Vec3 {
        let seconds = (2.0 * (self.apex.z - location.z).max(HALF_HEIGHT) / GRAVITY).sqrt();
        ((self.apex - location).truncate() / seconds)
            .clamp_length_max(TERMINAL_SPEED)
            .extend(GRAVITY * seconds)
    }
}

/// A volume that moves players elsewhere.
#[derive(Debug)]
pub(crate) struct Teleporter {
    pub bounds: Bounds,
    pub exit: Vec3,
    pub yaw: i32,
}

pub(super) fn bounds_of(entity: &Entity<'_>) -> Result<Bounds, Diagnostic> {
    if entity.brushes.is_empty() {
        return Err(entity.error("this entity needs at least one brush"));
    }
    Ok(Bounds::of_all(entity.brushes.iter().map(|brush| brush.bounds)))
}

/// As in Quake, a lift is drawn at the top of its travel, so its brushes must be lowered by that.
pub(super) fn lift(entity: &Entity<'_>, id: Id) -> Result<Mover, Diagnostic> {
    let drawn = bounds_of(entity)?;
    let height = entity
        .number("height", 1.0, MAX_TRAVEL)?
        .unwrap_or((drawn.size().z - DEFAULT_LIP).max(1.0));
    let travel = Vec3::Z * height;
    let bounds = Bounds { min: drawn.min - travel, max: drawn.max - travel };
    let base = bounds.centre().with_z(bounds.max.z);
    Ok(Mover {
        id,
        kind: MoverKind::Lift,
        base,
        bounds,
        travel,
        delay_ticks: ticks(LIFT_DELAY),
        move_ticks: ticks(height / entity.number("speed", 16.0, MAX_LIFT_SPEED)?.unwrap_or(320.0))
            .max(1),
        open_ticks: ticks(entity.number("wait", 0.5, 60.0)?.unwrap_or(1.0)),
        nav_point: Id::NONE,
        marker: base,
    })
}

pub(super) fn door(entity: &Entity<'_>, id: Id) -> Result<Mover, Diagnostic> {
    let bounds = bounds_of(entity)?;
    let direction = match entity.angle()? {
        -1.0 => Vec3::Z,
        -2.0 => Vec3::NEG_Z,
        degrees => {
            let radians = f64::from(degrees).to_radians();
            let tidy = |part: f64| ((part * 1e6).round() / 1e6) as f32;
            Vec3::new(tidy(libm::cos(radians)), tidy(-libm::sin(radians)), 0.0)
        }
    };
    let lip = entity.number("lip", -MAX_TRAVEL, MAX_TRAVEL)?.unwrap_or(DEFAULT_LIP);
    let distance = (bounds.size().dot(direction.abs()) - lip).max(1.0);
    // Quake's -1 keeps a door open for good.
    let wait = entity.number("wait", -1.0, 3600.0)?.unwrap_or(2.0);
    Ok(Mover {
        id,
        kind: MoverKind::Door,
        base: bounds.centre(),
        bounds,
        travel: direction * distance,
        delay_ticks: 0,
        move_ticks: ticks(distance / entity.number("speed", 16.0, 8192.0)?.unwrap_or(480.0)).max(1),
        open_ticks: ticks(if wait < 0.0 { 1e6 } else { wait }),
        nav_point: Id::NONE,
        marker: bounds.centre(),
    })
}

/// The opening that `door` closes, together with the doors that touch it.
pub(crate) fn doorway(door: &Mover, all: &[Mover]) -> Bounds {
    let touches = |other: &&Mover| {
        let reach = door.bounds.grown(other.bounds.size() / 2.0 + 1.0);
        other.kind == MoverKind::Door && reach.contains(other.bounds.centre())
    };
    Bounds::of_all(all.iter().filter(touches).map(|other| other.bounds))
}

pub(super) fn jump_pad(entity: &Entity<'_>, all: &[Entity<'_>]) -> Result<JumpPad, Diagnostic> {
    let (bounds, target) = (bounds_of(entity)?, target_of(entity, all)?);
    let apex = target.origin()?;
    if apex.z < bounds.min.z + 2.0 * HALF_HEIGHT {
        return Err(entity
            .error(format!(
                "a jump pad's target is the top of its arc, and must be {} units or more above it",
                2.0 * HALF_HEIGHT
            ))
            .with_label(entity.source, target.place(), "the target"));
    }
    Ok(JumpPad { bounds, apex })
}

pub(super) fn target_of<'a>(
    entity: &Entity<'_>,
    all: &'a [Entity<'a>],
) -> Result<&'a Entity<'a>, Diagnostic> {
    let target = entity.property("target").ok_or_else(|| {
        entity
            .error("this entity needs a `target`")
            .with_hint("give it the `targetname` of the point that it sends players to")
    })?;
    let name_of = |other: &Entity<'a>| other.property("targetname").map(|name| name.value);
    all.iter()
        .find(|other| name_of(other).is_some_and(|name| name.eq_ignore_ascii_case(target.value)))
        .ok_or_else(|| {
            Diagnostic::error(format!("no entity has the `targetname` `{}`", target.value))
                .at(entity.source, target.span)
                .suggesting(target.value, all.iter().filter_map(name_of))
        })
}
