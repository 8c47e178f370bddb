//! Arnold's times for a cycle, its percepts, an action and a message.

use std::{
    cell::{Cell, RefCell},
    hint::black_box,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use agentspeak::Inbox;
use bot::{Bot, Extension, Log, Options, Program, Team};
use gamebots::{Dialect, Handshake, Line, Message, Text};
use world::{Conduct, Mailbox, Side};

const ARNOLD: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cases/arnold/arnold.asl");

#[derive(Default)]
struct Totals {
    cycles: u32,
    messages: u32,
    commands: u32,
    parsing: Duration,
    modelling: Duration,
    perceiving: Duration,
    acting: Duration,
}

/// Notes when the world model, and then the percepts, are up to date.
#[derive(Clone)]
struct Stopwatch(Rc<[Cell<Instant>; 2]>);

impl Extension for Stopwatch {
    fn handle_messages(&mut self, _: &[Message]) {
        self.0[0].set(Instant::now());
    }

    fn perceive(&mut self, _: &mut Bot, _: &mut Inbox) {
        self.0[1].set(Instant::now());
    }
}

struct Timed {
    team: Team,
    stopwatch: Stopwatch,
    totals: Rc<RefCell<Totals>>,
}

impl Side for Timed {
    fn names(&self) -> Vec<Text> {
        self.team.names()
    }

    fn begin_match(&mut self, handshake: &Arc<Handshake>, seed: u64) {
        self.team.begin_match(handshake, seed);
    }

    fn think(&mut self, time: f64, mail: &mut [Mailbox]) {
        // The client has parsed these lines already, out of the stopwatch's reach; do it again.
        let lines: Vec<String> = mail[0].messages.iter().map(Message::to_string).collect();
        let mut text = String::with_capacity(1024);
        let start = Instant::now();
        lines.iter().for_each(|line| drop(black_box(Message::parse(line))));
        let parsed = Instant::now();
        self.team.think(time, mail);
        mail[0]
            .commands
            .iter()
            .for_each(|command| command.write(Dialect::Extended, black_box(&mut text)));
        let (end, modelled, perceived) =
            (Instant::now(), self.stopwatch.0[0].get(), self.stopwatch.0[1].get());

        let mut totals = self.totals.borrow_mut();
        totals.cycles += 1;
        totals.messages += lines.len() as u32;
        totals.commands += mail[0].commands.len() as u32;
        totals.parsing += parsed - start;
        totals.modelling += modelled - parsed;
        totals.perceiving += perceived - modelled;
        totals.acting += end - perceived;
    }

    fn conduct(&self, bot: usize) -> Conduct {
        self.team.conduct(bot)
    }
}

pub fn run() {
    let arnold = Program::load(ARNOLD).expect("Arnold in ../shared");
    println!(
        "map         bots  cycle  percepts  action  message  (µs)   whole tick, with the server (µs)"
    );
    for map in ["DM-Citadel", "DM-Cistern", "DM-Foundry"] {
        for bots in [2, 5, 10, 15] {
            let (port, server) =
                crate::serve(map, 120, bots, true, |game, server| drop(game.play(&mut [server])));
            let totals = Rc::<RefCell<Totals>>::default();
            let timed = |_| {
                let stopwatch = Stopwatch(Rc::new([Instant::now(); 2].map(Cell::new)));
                let extension = stopwatch.clone();
                let mut team =
                    arnold.team(Options::default().with(move || extension.clone())).expect("a bot");
                team.log = Log::silent();
                Box::new(Timed { team, stopwatch, totals: totals.clone() }) as Box<dyn Side>
            };
            let start = Instant::now();
            crate::play_on(port, (0..bots).map(timed));
            let elapsed = start.elapsed();
            server.join().expect("a server");

            let Totals { cycles, messages, commands, parsing, modelling, perceiving, acting } =
                totals.take();
            let micros = |time: Duration, count: u32| time.as_secs_f64() * 1e6 / f64::from(count);
            println!(
                "{map:11} {bots:4} {:6.1} {:9.2} {:7.1} {:8.2} {:14.0}",
                micros(parsing + modelling + perceiving + acting, cycles),
                micros(perceiving, cycles),
                micros(acting, commands),
                micros(parsing + modelling, messages),
                micros(elapsed, cycles / bots as u32),
            );
        }
    }
}
