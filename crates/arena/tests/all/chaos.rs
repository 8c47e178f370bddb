//! Players who send every command with arbitrary values, while seats come and go.

use std::sync::Arc;

use arena::Arena;
use gamebots::{Command, Kind, Line, Message};
use level::Level;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use world::{Mailbox, Mode, Rules, Scene, Seat, World};

const SEATS: usize = 12;

fn arbitrary(rng: &mut ChaCha8Rng, ids: &[String], scene: &Scene) -> Command {
    let usual = ["MOVE", "SHOOT", "ADDINV", "CHANGEWEAPON", "INIT"];
    let name = if rng.random_bool(0.8) { usual.choose(rng) } else { Command::NAMES.choose(rng) };
    let mut command = Command::named(name.unwrap());
    let record = command.record_mut();
    for (index, attribute) in record.schema().attributes.iter().enumerate() {
        let mut number = || {
            *["0", "1", "-1", "0.3", "100", "-40000", "2147483647", "-1e15"].choose(rng).unwrap()
        };
        let triple = [number(), number(), number()];
        let near = scene.players.choose(rng).map(|player| player.location).unwrap_or_default();
        let text = match record.field(index).kind() {
            Kind::Vector if rng.random_bool(0.8) => format!("{},{},{}", near.x, near.y, near.z),
            Kind::Vector | Kind::Rotation => triple.join(","),
            Kind::Boolean => rng.random_bool(0.3).to_string(),
            Kind::Id | Kind::Text => ids.choose(rng).unwrap().clone(),
            _ => triple[0].into(),
        };
        if rng.random_bool(0.7) {
            record.set(attribute.name, &text).ok();
        }
    }
    command
}

/// Returns the state hash and the number of deaths.
fn play(map: &str, mode: Mode, seed: u64) -> (u64, usize) {
    let rules = Rules { mode, ticks: Some(4000), score_limit: None, seed };
    let mut arena = Arena::new(Arc::new(Level::shipped(map).unwrap()), rules).unwrap();
    let handshake = arena.handshake();
    let mut ids: Vec<_> =
        handshake.item_types.iter().map(|class| class.inventory_type.to_string()).collect();
    ids.extend((0..SEATS).map(|seat| format!("{}.Bot{seat}", handshake.game.level)));
    ids.extend(["best", "xGame.ComboSpeed", ""].map(String::from));
    (0..SEATS).for_each(|_| drop(arena.add_seat(&Seat::default())));

    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let (mut mail, mut scene, mut deaths) = (vec![Mailbox::default(); SEATS], Scene::default(), 0);
    while !arena.is_over() {
        for mailbox in &mut mail {
            deaths += mailbox
                .messages
                .drain(..)
                .filter(|message| matches!(message, Message::Died(_)))
                .count();
            mailbox.commands.clear();
            if rng.random_bool(0.3) {
                mailbox.commands.push(arbitrary(&mut rng, &ids, &scene));
            }
        }
        arena.control(&arbitrary(&mut rng, &ids, &scene), &mut Vec::new());
        if rng.random_bool(0.001) {
            arena.remove_seat(rng.random_range(0..SEATS));
            arena.add_seat(&Seat::default()).unwrap();
        }
        arena.tick(&mut mail).unwrap();
        arena.scene(&mut scene);
        for player in scene.players.iter().filter(|player| player.alive) {
            assert!(player.location.is_finite() && player.velocity.is_finite(), "{player:?}");
            assert!(
                (1..=199).contains(&player.health) && (0..=150).contains(&player.armor),
                "{player:?}"
            );
        }
        assert!(scene.projectiles.iter().all(|shot| shot.location.is_finite()));
        for holder in scene.flags.iter().filter_map(|flag| flag.holder) {
            assert!(scene.players.iter().any(|player| player.seat == holder && player.alive));
        }
    }
    (arena.state_hash(), deaths)
}

#[test]
fn no_command_breaks_the_game_and_a_seed_fixes_it() {
    for (map, mode) in
        [("DM-Foundry", Mode::Dm), ("DM-Citadel", Mode::Tdm), ("CTF-Bastion", Mode::Ctf)]
    {
        let (hash, deaths) = play(map, mode, 1);
        assert!(deaths > 20, "{map}: {deaths}");
        assert_eq!(play(map, mode, 1).0, hash);
        assert_ne!(play(map, mode, 2).0, hash);
    }
}
