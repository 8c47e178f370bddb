//! The buttons and triggers that open doors. The engine's router takes every door for open.

use crate::engine::{self, Goal, travel};
use crate::memory::Memory;
use crate::survey::floor_below;
use crate::wire::Vec3;

/// A place from which a player can work a switch.
#[derive(Clone, Copy)]
pub struct Switch {
    /// The entity that it opens.
    pub door: u16,
    pub centre: Vec3,
    pub stand: Goal,
}

impl Switch {
    /// Whether a player at this point can walk straight to it in a moment.
    pub fn is_at_hand(&self, point: Vec3) -> bool {
        let offset = self.stand.origin - point;
        offset.length() < 80.0
            && offset.z.abs() < 32.0
            && engine::clear_line(point, self.stand.origin)
    }
}

/// The switches that work by touch, from each side on which there is a floor.
pub fn find_switches(memory: &Memory) -> Vec<Switch> {
    let key = engine::map_value;
    let with = |name, value: String| {
        engine::map_entities().filter(move |&other| !value.is_empty() && key(other, name) == value)
    };
    let in_game = |entry| {
        let model = key(entry, c"model").strip_prefix('*')?.parse().ok()?;
        memory.things().find(|(_, thing)| thing.brush_model() == Some(model))
    };

    let mut switches = Vec::new();
    for entry in engine::map_entities() {
        let is_switch = matches!(&*key(entry, c"classname"), "func_button" | "trigger_multiple");
        let works_by_touch = || matches!(&*key(entry, c"health"), "" | "0");
        if !is_switch || !works_by_touch() {
            continue;
        }
        let Some((_, switch)) = in_game(entry) else { continue };
        let (mins, maxs) = switch.bounds();
        // A switch may work through a relay, and the wings of a door move as a team.
        let targets = |entry| with(c"targetname", key(entry, c"target"));
        let doors = targets(entry)
            .flat_map(|target| targets(target).chain([target]))
            .flat_map(|door| with(c"team", key(door, c"team")).chain([door]));
        for (door, _) in doors.filter_map(in_game) {
            let centre = (mins + maxs) * 0.5;
            switches.extend(stands(mins, maxs).map(|stand| Switch { door, centre, stand }));
        }
    }
    switches
}

/// Where a player stands in, on or beside this box.
fn stands(mins: Vec3, maxs: Vec3) -> impl Iterator<Item = Goal> {
    const ELBOW_ROOM: f32 = 20.0;
    let (centre, half) = ((mins + maxs) * 0.5, (maxs - mins) * 0.5);
    let (x, y) = (half.x + ELBOW_ROOM, half.y + ELBOW_ROOM);
    let starts = [(0.0, 0.0), (x, 0.0), (-x, 0.0), (0.0, y), (0.0, -y)]
        .map(|(x, y)| centre + Vec3::new(x, y, 0.0));
    starts
        .into_iter()
        .filter_map(move |start| {
            floor_below(start).or_else(|| floor_below(start.raised(half.z + 25.0)))
        })
        .filter(move |stand| (stand.origin.z - centre.z).abs() < half.z + 32.0)
}

/// The one of these switches that is the quickest to reach.
pub fn nearest(switches: impl Iterator<Item = Switch>, from: Vec3) -> Option<Switch> {
    let timed = switches.filter_map(|switch| {
        let here = Goal::new(from, engine::area_at(from)?);
        Some((engine::travel_time(&here, &switch.stand, travel::USUAL)?, switch))
    });
    Some(timed.min_by_key(|(time, _)| *time)?.1)
}
