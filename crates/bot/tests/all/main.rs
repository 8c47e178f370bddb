//! Tests of the public API, in the arena and on a scripted stage.

mod arnold;
mod interface;
mod limits;
mod manual;
mod matches;
mod navigation;
mod programs;
mod protocol;
mod stage;

#[path = "../../examples/extended.rs"]
mod extended;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use arena::Arena;
use bot::{Log, Options, Program, Team};
use diagnostic::Source;
use level::Level;
use world::{Match, Outcome, Rules, TICKS_PER_SECOND};

const DEATHMATCH_MAPS: [&str; 3] = ["DM-Foundry", "DM-Cistern", "DM-Citadel"];

type Lines = Rc<RefCell<Vec<String>>>;

fn program(text: &str) -> Program {
    Program::from_source(Source::new("tested.asl", text))
        .unwrap_or_else(|errors| panic!("{}", errors.render()))
}

fn rookie() -> Program {
    Program::load("rookie").unwrap()
}

fn listen_to(team: &mut Team, lines: &Lines) {
    let lines = lines.clone();
    team.log = Log::to(move |_, _, text| lines.borrow_mut().push(text.to_owned()));
}

/// A deathmatch in the arena, and all that its bots printed or were warned of.
fn play(map: &str, seed: u64, seconds: u32, programs: &[&Program]) -> (Outcome, Vec<String>) {
    let rules = Rules { seed, ticks: Some(seconds * TICKS_PER_SECOND), ..Rules::default() };
    let arena = Arena::new(Arc::new(Level::shipped(map).unwrap()), rules).unwrap();
    let (mut game, lines) = (Match::new(Box::new(arena), rules), Lines::default());
    for program in programs {
        let mut team = program.team(Options::default()).unwrap();
        listen_to(&mut team, &lines);
        game.add_side(Box::new(team)).unwrap();
    }
    (game.play(&mut []).unwrap(), lines.take())
}
