//! What the world alone costs: `rookie` bots play a match, and their commands are then replayed.
//!
//! `cargo bench -p fraglog-arena [-- PLAYERS]`

use std::{
    ops::ControlFlow,
    sync::Arc,
    time::{Duration, Instant},
};

use arena::Arena;
use bot::{Options, Program};
use gamebots::{Command, Line};
use level::Level;
use world::{Error, Mailbox, Match, Rules, Seat, SeatId, Spectator, TICKS_PER_SECOND, World};

const REPLAYS: usize = 7;

/// The commands given before each tick.
#[derive(Default)]
struct Script(Vec<Vec<(SeatId, Command)>>);

impl Spectator for Script {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        let mut given = Vec::new();
        for (seat, mailbox) in game.mail.iter_mut().enumerate() {
            mailbox.commands.iter_mut().for_each(Line::round);
            given.extend(mailbox.commands.iter().map(|command| (seat, command.clone())));
        }
        self.0.push(given);
        Ok(ControlFlow::Continue(()))
    }
}

/// Returns the time that the ticks took, and how many messages they made.
fn replay(arena: &mut Arena, players: usize, script: &Script) -> Result<(Duration, usize), Error> {
    let mut mail = vec![Mailbox::default(); players];
    for _ in 0..players {
        arena.add_seat(&Seat::named("rookie"))?;
    }
    let (start, mut messages) = (Instant::now(), 0);
    for given in &script.0 {
        given.iter().for_each(|(seat, command)| mail[*seat].commands.push(command.clone()));
        arena.tick(&mut mail)?;
        for mailbox in &mut mail {
            messages += mailbox.messages.len();
            mailbox.commands.clear();
            mailbox.messages.clear();
        }
    }
    Ok((start.elapsed(), messages))
}

fn main() -> Result<(), Error> {
    let rookie = Program::load("rookie")?;
    let only = std::env::args().find_map(|argument| argument.parse().ok());
    println!("map          players  µs a tick  ms for ten minutes  messages a tick");
    for (map, players, minutes) in [
        ("DM-Foundry", 2, 10),
        ("DM-Cistern", 2, 10),
        ("DM-Citadel", 2, 10),
        ("DM-Citadel", 16, 2),
        ("DM-Citadel", 32, 1),
    ] {
        if only.is_some_and(|only: usize| only != players) {
            continue;
        }
        let level = Arc::new(Level::open(map)?);
        let ticks = minutes * 60 * TICKS_PER_SECOND;
        let rules = Rules { ticks: Some(ticks), ..Rules::default() };
        let mut game = Match::new(Box::new(Arena::new(level.clone(), rules)?), rules);
        for _ in 0..players {
            game.add_side(Box::new(rookie.team(Options::default())?))?;
        }
        let mut script = Script::default();
        game.play(&mut [&mut script])?;

        let mut runs = Vec::new();
        for _ in 0..REPLAYS {
            let mut arena = Arena::new(level.clone(), rules)?;
            runs.push(replay(&mut arena, players, &script)?);
            assert_eq!(arena.state_hash(), game.world.state_hash(), "the replay is the same match");
        }
        runs.sort();
        let (time, messages) = runs[REPLAYS / 2];
        let micros = time.as_secs_f64() * 1e6 / f64::from(ticks);
        let (ten_minutes, messages) = (micros * 12.0, messages as f64 / f64::from(ticks));
        println!("{map:12} {players:7} {micros:10.2} {ten_minutes:19.1} {messages:16.1}");
    }
    Ok(())
}
