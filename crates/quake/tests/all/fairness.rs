//! The rules that keep our bots from knowing or doing more than a player could.

use gamebots::{Message, Rotation, Vec3, commands};
use quake::Options;
use world::{Event, Geometry, Mode, PlayerView, Rules, Seat, Surface, World};

use crate::table::{SCALE, Table, stock};

const TWO_MINUTES: u32 = 2400;

fn eye(player: &PlayerView) -> Vec3 {
    // The map's triangles lie 11 units lower than bodies do.
    player.location + Vec3::Z * (if player.crouched { 12.0 } else { 26.0 } * SCALE - 11.0)
}

/// The larger of the differences in pitch and in yaw.
fn degrees_between(a: Rotation, b: Rotation) -> f32 {
    let degrees = |units: i32| f32::from(units as i16).abs() * 360.0 / 65536.0;
    degrees(a.pitch - b.pitch).max(degrees(a.yaw - b.yaw))
}

fn degrees_off_view(viewer: &PlayerView, location: Vec3) -> f32 {
    degrees_between(viewer.rotation, Rotation::facing(location - Vec3::Z * 11.0 - eye(viewer)))
}

/// Decides from the map's triangles, and so apart from the engine, whether a line enters a wall and leaves it again.
fn walled_off(map: &Geometry, from: Vec3, to: Vec3) -> bool {
    let line = to - from;
    let crossings =
        map.fixed.iter().filter(|triangle| triangle.surface == Surface::Solid).filter_map(
            |triangle| {
                let [a, b, c] = triangle.corners;
                let normal = (b - a).cross(c - a);
                let share = (a - from).dot(normal) / line.dot(normal);
                let point = from + line * share;
                let inside = || {
                    [(a, b), (b, c), (c, a)]
                        .iter()
                        .all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0)
                };
                ((0.0..1.0).contains(&share) && inside())
                    .then(|| (share * line.length(), line.dot(normal) < 0.0))
            },
        );
    // Thin trimmings are drawn but are not solid; a wall is thicker.
    let (entries, exits): (Vec<_>, Vec<_>) = crossings.partition(|&(_, entering)| entering);
    entries.iter().any(|entry| exits.iter().any(|exit| exit.0 - entry.0 > 40.0))
}

fn sees_player(table: &Table) -> bool {
    table.messages().iter().any(|message| matches!(message, Message::Player(_)))
}

#[test]
#[ignore = "needs openarena-server"]
fn an_enemy_behind_a_wall_never_appears() {
    let mut table = Table::duel("q3dm6ish");
    let map = table.world.geometry().unwrap();
    let (mut seen, mut hidden_ahead) = (0, 0);
    for tick in 0..TWO_MINUTES {
        table.keep_touring();
        table.tick();
        let (me, enemy) = (table.player(0), table.player(1));
        if tick % 4 == 0 && me.alive && enemy.alive && degrees_off_view(me, enemy.location) < 40.0 {
            let hidden = [-11.0, 22.0]
                .iter()
                .all(|height| walled_off(&map, eye(me), enemy.location + Vec3::Z * height));
            assert!(!(hidden && sees_player(&table)), "seen through a wall at tick {tick}");
            hidden_ahead += u32::from(hidden);
            seen += u32::from(sees_player(&table));
        }
    }
    assert!(seen > 5 && hidden_ahead > 20, "seen {seen} times, hidden {hidden_ahead} times");
}

#[test]
#[ignore = "needs openarena-server"]
fn nothing_is_seen_outside_the_field_of_view_or_heard_from_afar() {
    let mut table = Table::duel("pul1duel-oa");
    let (mut sights, mut sounds, mut far_pickups) = (0, 0, 0);
    for _ in 0..TWO_MINUTES {
        table.keep_touring();
        table.tick();
        let me = table.player(0);
        for message in table.messages() {
            let (sight, sound) = match message {
                Message::Player(player) => (player.location, None),
                Message::Item(item) => (Some(item.location), None),
                Message::Projectile(projectile) => (Some(projectile.location), None),
                Message::HeardNoise(_) => (None, Some(table.player(1).location)),
                Message::HeardPickup(sound) => {
                    (None, Some(me.location + sound.rotation.direction() * sound.distance))
                }
                Message::Damaged(damage) if damage.instigator.is_some() => {
                    (Some(table.player(1).location), None)
                }
                _ => (None, None),
            };
            if let Some(location) = sight {
                let degrees =
                    [0.0, 33.0].map(|height| degrees_off_view(me, location + Vec3::Z * height));
                assert!(
                    degrees[0].min(degrees[1]) < 45.5,
                    "{message:?} is {degrees:?} degrees off"
                );
                sights += 1;
            }
            if let Some(location) = sound {
                assert!(location.distance(me.location) < 801.0 * SCALE, "{message:?}");
                sounds += 1;
            }
        }
        let is_far = |event: &&Event| matches!(event, Event::Pickup { location, .. } if location.distance(me.location) > 801.0 * SCALE);
        far_pickups += table.scene.events.iter().filter(is_far).count();
    }
    assert!(
        sights > 100 && sounds > 20 && far_pickups > 3,
        "{sights} sights, {sounds} sounds, {far_pickups} far"
    );
}

#[test]
#[ignore = "needs openarena-server"]
fn the_view_turns_at_most_a_full_circle_in_a_second() {
    let mut table = Table::duel("pul1duel-oa");
    let mut fastest: f32 = 0.0;
    for tick in 0..TWO_MINUTES {
        let before = table.player(0).clone();
        table.keep_touring();
        // Sudden turns, and sudden hand-overs to and from the stock AI.
        match tick % 40 {
            0 => table.send(0, commands::Rotate { amount: 32000, ..Default::default() }),
            10 => table.send(0, commands::Fight::default()),
            35 => table.send(0, commands::StopFight::default()),
            _ => {}
        }
        table.tick();
        let after = table.player(0);
        let has_teleported = before.location.distance(after.location) > 100.0;
        if before.alive && after.alive && !has_teleported {
            fastest = fastest.max(degrees_between(before.rotation, after.rotation));
        }
    }
    assert!((17.5..=18.02).contains(&fastest), "{fastest} degrees in a tick");
}

/// For each seat, the median angle by which its machine gun pointed past the other's centre while both fired.
fn aim_errors(order: impl Fn(&PlayerView) -> commands::Shoot) -> [f32; 2] {
    let mut table = Table::duel("oa_dm4");
    let mut errors = [Vec::new(), Vec::new()];
    for _ in 0..3 * TWO_MINUTES {
        let before = [0, 1].map(|seat| table.player(seat).clone());
        table.send(0, commands::Goto { location: before[1].location, ..Default::default() });
        if sees_player(&table) {
            table.send(0, order(&before[1]));
        } else {
            table.send(0, commands::StopShoot::default());
        }
        table.tick();
        for (seat, errors) in errors.iter_mut().enumerate() {
            let (shooter, target) = (table.player(seat), &before[1 - seat]);
            if shooter.firing
                && shooter.weapon == "XWeapons.AssaultRifle"
                && target.alive
                && sees_player(&table)
            {
                let turned = PlayerView { rotation: shooter.rotation, ..before[seat].clone() };
                errors.push(degrees_off_view(&turned, target.location + Vec3::Z * 8.0 * SCALE));
            }
        }
    }
    errors.map(|mut errors| {
        assert!(errors.len() > 50, "only {} samples", errors.len());
        errors.sort_by(f32::total_cmp);
        errors[errors.len() / 2]
    })
}

#[test]
#[ignore = "needs openarena-server"]
fn aim_at_a_player_is_the_stock_bots_own() {
    let [ours, stock] = aim_errors(|enemy| commands::Shoot {
        target: Some(enemy.id.clone()),
        ..Default::default()
    });
    assert!((0.8..1.25).contains(&(ours / stock)), "ours {ours}, stock {stock}");
}

#[test]
#[ignore = "needs openarena-server"]
fn naming_an_enemys_exact_place_gives_no_better_aim() {
    let at_centre = |enemy: &PlayerView| Some(enemy.location + Vec3::Z * 8.0 * SCALE);
    let [ours, stock] =
        aim_errors(|enemy| commands::Shoot { location: at_centre(enemy), ..Default::default() });
    assert!(ours > stock, "ours {ours}, stock {stock}");
}

#[test]
#[ignore = "needs openarena-server"]
fn a_bot_fires_only_when_told_to() {
    let mut table = Table::duel("aggressor");
    for _ in 0..TWO_MINUTES / 2 {
        table.keep_touring();
        table.tick();
        let fires = |event: &Event| {
            matches!(
                event,
                Event::Shot { seat: 0, .. } | Event::Damage { attacker: Some(0), victim: 1, .. }
            )
        };
        let just_spawned =
            table.messages().iter().any(|message| matches!(message, Message::Spawned(_)));
        assert!(just_spawned || !table.scene.events.iter().any(fires));
    }
    assert!(table.player(0).deaths > 0, "the two never met");
}

#[test]
#[ignore = "needs openarena-server"]
fn the_module_never_writes_to_the_games_memory() {
    let seats = [Seat { handicap: 70, ..Seat::named("ours") }, stock("dark", 5)];
    let rules = Rules { mode: Mode::Dm, ..Rules::default() };
    let mut table = Table::with(
        "aggressor",
        rules,
        &seats,
        &Options { audit: true, seats: 2, ..Options::default() },
    );
    let mut shots = 0;
    while shots < 10 && !table.world.is_over() {
        table.keep_touring();
        table.send(0, commands::Fight::default());
        table.try_tick().expect("the audit ends the engine if the memory changes");
        shots += table
            .scene
            .events
            .iter()
            .filter(|event| matches!(event, Event::Shot { seat: 0, .. }))
            .count();
    }
    assert!(shots >= 10);
}
