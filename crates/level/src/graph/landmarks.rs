//! The points that a map's entities call for, and the links of lifts, pads and teleporters.

use gamebots::ut::{PLAYER_RADIUS, RUN_SPEED};
use glam::{Vec2, Vec3};

use super::{Graph, Role, Trials, Way};
use crate::collision::Contents;
use crate::features::{Features, doorway};
use crate::movement::TICK;
use crate::{Bounds, Mover, MoverKind};

const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
/// How far from a lift's edge its exits are, the best first.
const EXIT_DISTANCES: [f32; 3] = [80.0, 56.0, 32.0];

pub(super) fn find(features: &Features, trials: &mut Trials<'_>) -> Graph {
    let mut graph = Graph::default();
    let starts = features
        .starts
        .iter()
        .enumerate()
        .map(|(index, start)| (start.location, Role::Start(index)));
    let items =
        features.items.iter().enumerate().map(|(index, item)| (item.location, Role::Item(index)));
    let flags =
        features.flags.iter().enumerate().map(|(index, flag)| (flag.location, Role::Flag(index)));
    for (location, role) in starts.chain(items).chain(flags) {
        graph.add_point(location, role);
    }
    let terrain = &features.terrain;
    for (index, mover) in terrain.movers.iter().enumerate() {
        match mover.kind {
            MoverKind::Lift => add_lift(&mut graph, trials, index, mover),
            MoverKind::Door => add_door(&mut graph, trials, index, doorway(mover, &terrain.movers)),
        };
    }
    for (index, pad) in terrain.pads.iter().enumerate() {
        add_jump_pad(&mut graph, trials, index, pad.bounds);
    }
    for (index, teleporter) in terrain.teleporters.iter().enumerate() {
        let known = graph.points.iter().position(|point| point.location == teleporter.exit);
        let exit =
            known.unwrap_or_else(|| graph.add_point(teleporter.exit, Role::TeleporterExit(index)));
        if let Some(location) =
            floor_in(trials, teleporter.bounds, Contents::Teleporter(index as u16))
        {
            let entry = graph.add_point(location, Role::Teleporter(index));
            graph.add_link(entry, exit, Way::Teleport, TICK);
        }
    }
    graph
}

/// Where one stands in the middle of a trigger, unless it hangs in the air.
fn floor_in(trials: &Trials<'_>, bounds: Bounds, trigger: Contents) -> Option<Vec3> {
    let location = trials.terrain.stand_near(&trials.movers, bounds.centre())?;
    trials.terrain.touches(location, |contents| contents == trigger).then_some(location)
}

fn add_door(graph: &mut Graph, trials: &Trials<'_>, index: usize, doorway: Bounds) -> Option<()> {
    let location = trials
        .terrain
        .stand_near(&trials.movers, doorway.centre())
        .filter(|&at| doorway.contains(at))?;
    // The halves of a double door share one point.
    if graph.points.iter().all(|point| point.location != location) {
        graph.add_point(location, Role::Door(index));
    }
    Some(())
}

fn add_lift(graph: &mut Graph, trials: &mut Trials<'_>, index: usize, lift: &Mover) -> Option<()> {
    let location = trials.terrain.stand_near(&trials.movers, lift.base)?;
    let centre = graph.add_point(location, Role::LiftCentre(index));
    let run = |exit: Vec3| (exit - location).truncate().length() / RUN_SPEED;
    let mut ways_back = Vec::new();
    for exit in lift_exits(trials, lift, location) {
        let point = graph.add_point(exit, Role::LiftExit(index));
        graph.add_link(point, centre, Way::Lift, run(exit));
        ways_back.push((point, run(exit)));
    }
    let mut raised = Trials::new(trials.terrain);
    raised.movers.open(index, lift);
    for exit in lift_exits(&raised, lift, location + lift.travel) {
        let point = graph.add_point(exit, Role::LiftExit(index));
        graph.add_link(
            centre,
            point,
            Way::Lift,
            (lift.delay_ticks + lift.move_ticks) as f32 * TICK + run(exit),
        );
    }
    // Pogamut takes a lift only if it has links to the bottom as well as to the top.
    if !graph.points[centre].links.is_empty() {
        for (exit, seconds) in ways_back {
            graph.add_link(centre, exit, Way::Lift, seconds);
        }
    }
    Some(())
}

/// The places on each side of a lift to which one can walk from `centre`, and back.
fn lift_exits(trials: &Trials<'_>, lift: &Mover, centre: Vec3) -> Vec<Vec3> {
    let exit = |side: Vec2| {
        let edge = lift.base.truncate() + side * lift.bounds.size().truncate() / 2.0;
        EXIT_DISTANCES.into_iter().find_map(|distance| {
            let exit = trials.stride(centre, edge + side * distance)?;
            trials.pace(exit, centre.truncate()).map(|_| exit)
        })
    };
    if trials.terrain.fits(&trials.movers, centre) {
        SIDES.into_iter().filter_map(exit).collect()
    } else {
        Vec::new()
    }
}

fn add_jump_pad(
    graph: &mut Graph,
    trials: &mut Trials<'_>,
    index: usize,
    bounds: Bounds,
) -> Option<()> {
    let trigger = Contents::JumpPad(index as u16);
    let location = floor_in(trials, bounds, trigger)?;
    let pad = graph.add_point(location, Role::JumpPad(index));
    // Players step on at the rim, and a pad that throws straight up needs steering to a ledge.
    let rim = SIDES.map(|side| {
        location + (side * (bounds.size().truncate() / 2.0 + PLAYER_RADIUS - 4.0)).extend(0.0)
    });
    let is_on_pad = |&start: &Vec3| {
        trials.terrain.fits(&trials.movers, start)
            && trials.terrain.touches(start, |contents| contents == trigger)
    };
    let starts: Vec<_> = rim.into_iter().filter(is_on_pad).collect();
    let apex = trials.terrain.pads[index].apex;
    let drifted = trials.flight(location, None).map(|(landing, _)| landing);
    let steered = [96.0, 192.0]
        .into_iter()
        .flat_map(|distance| SIDES.map(|side| apex + (side * distance).extend(0.0)));
    let steered: Vec<_> =
        steered.filter_map(|aim| trials.terrain.floor_below(&trials.movers, aim)).collect();
    for aim in
        drifted.into_iter().chain(steered.into_iter().filter(|aim| aim.z > location.z + 64.0))
    {
        let mut seconds_from = |start| {
            trials
                .flight(start, Some(aim))
                .filter(|(end, _)| end.distance(aim) < 8.0)
                .map(|(_, seconds)| seconds)
        };
        if let Some(seconds) = seconds_from(location)
            && starts.iter().all(|&start| seconds_from(start).is_some())
        {
            let landing = graph.add_point(aim, Role::Path);
            graph.add_link(pad, landing, Way::JumpPad, seconds);
            break;
        }
    }
    Some(())
}
