//! Extends a bot in Rust, and plays it against `rookie`:
//!
//! ```text
//! cargo run --release -p fraglog-bot --example extended
//! ```

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use agentspeak::{ActionResult, Call, Inbox, Outcome, Revision, Term};
use arena::Arena;
use bot::{Bot, Extension, Log, Options, Program, Word};
use diagnostic::Source;
use gamebots::{Id, Message, commands::SetCrouch};
use level::Level;
use world::{Match, Rules};

const AVENGER: &str = r#"
    {include("$bots/rookie.asl")}

    +killed_by(Player) <- +grudge(Player).
    +killed(Player, _) : grudge(Player) & my.deaths(N) <-
        .print("revenge, after ", N, " deaths");
        +forgiven(Player);
        bow.
"#;

#[derive(Default)]
struct Grudges {
    deaths: u32,
    killer: Option<Id>,
    percept: Option<Term>,
    bowing_until: Option<f32>,
}

impl Extension for Grudges {
    fn words(&self) -> Vec<Word> {
        vec![
            Word::percept("killed_by(Player)", "Who last killed the bot."),
            Word::action("bow", "Crouches for half a second."),
            Word::query("my.deaths(Count)", "How often the bot has died."),
        ]
    }

    // A message handler.
    fn handle_messages(&mut self, messages: &[Message]) {
        for message in messages {
            if let Message::Died(died) = message {
                self.deaths += 1;
                self.killer = died.killer.object().cloned();
            }
        }
    }

    // A percept, and the end of the bow.
    fn perceive(&mut self, bot: &mut Bot, inbox: &mut Inbox) {
        if let Some(killer) = self.killer.take() {
            let percept = Term::literal("killed_by", [bot.names.of_id(&killer, bot.body.model())]);
            self.percept
                .replace(percept.clone())
                .into_iter()
                .for_each(|old| inbox.remove_percept(old));
            inbox.add_percept(percept);
        }
        if self.bowing_until.take_if(|until| *until <= bot.body.model().time).is_some() {
            bot.body.send(SetCrouch::default());
        }
    }

    // An action and an internal action.
    fn act(&mut self, bot: &mut Bot, call: &mut Call) -> Option<ActionResult> {
        match (call.name().as_str(), call.arguments()) {
            ("bow", []) => {
                bot.body.send(SetCrouch { crouch: true, ..SetCrouch::default() });
                self.bowing_until = Some(bot.body.model().time + 0.5);
                Some(Ok(Outcome::True))
            }
            ("my.deaths", [_]) => Some(call.answer(0, self.deaths)),
            _ => None,
        }
    }

    fn revises_beliefs(&self) -> bool {
        true
    }

    // Belief revision: `grudge(P)` and `forgiven(P)` replace each other.
    fn revise(&mut self, revision: &mut Revision) {
        let added = revision.added();
        let opposite = match added.name().map(|name| name.as_str()) {
            Some("grudge") => "forgiven",
            Some("forgiven") => "grudge",
            _ => return,
        };
        let contradicts = |old: &&Term| {
            old.name() == Some(opposite.into()) && old.arguments() == added.arguments()
        };
        revision.beliefs().filter(contradicts).for_each(|old| revision.remove(old.clone()));
    }
}

/// Plays ten minutes, and gives the result and what the avenger said.
pub fn play() -> Result<(world::Outcome, Vec<String>), world::Error> {
    let program = Program::from_source(Source::new("avenger.asl", AVENGER))?;
    let mut avenger = program.team(Options::default().with(Grudges::default))?;
    let said = Rc::new(RefCell::new(Vec::new()));
    let sink = said.clone();
    avenger.log = Log::to(move |_, bot, text| sink.borrow_mut().push(format!("[{bot}] {text}")));

    let level = Arc::new(Level::open("DM-Foundry")?);
    let mut game = Match::new(Box::new(Arena::new(level, Rules::default())?), Rules::default());
    game.add_side(Box::new(avenger))?;
    game.add_side(Box::new(Program::load("rookie")?.team(Options::default())?))?;
    Ok((game.play(&mut [])?, said.take()))
}

#[cfg(not(test))]
fn main() -> Result<(), world::Error> {
    let (outcome, said) = play()?;
    said.iter().for_each(|line| println!("{line}"));
    for player in outcome.players {
        println!("{:8} {}", player.standing.name, player.standing.score);
    }
    Ok(())
}
