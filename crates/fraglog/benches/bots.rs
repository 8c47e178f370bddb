//! The speed and memory of AgentSpeak bots in the arena.
//!
//! `FRAGLOG_STOCK_DUEL` names a script that plays ten minutes in the real engine, and
//! `FRAGLOG_ARNOLD` the thesis' bot. A row whose variable is not set says so. Arguments choose
//! among `duel`, `tick` and `memory`.

use std::cell::Cell;
use std::env;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena::Arena;
use bot::{Options, Program, Team};
use gamebots::{Handshake, Text};
use level::Level;
use world::{Conduct, Error, Mailbox, Match, Rules, Side, Spectator, TICKS_PER_SECOND};

const MAPS: [&str; 3] = ["DM-Foundry", "DM-Cistern", "DM-Citadel"];
const HOUR: u32 = 3600 * TICKS_PER_SECOND;
const RUNS: usize = 7;

fn main() -> Result<(), Error> {
    let chosen: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    // First, while the process has held nothing else.
    if wants("memory") {
        memory()?;
    }
    if wants("duel") {
        duels();
    }
    if wants("tick") {
        println!("\n| µs a tick | 2 bots | 4 bots | 16 bots |\n|---|--:|--:|--:|");
        ticks("rookie")?;
        match env::var("FRAGLOG_ARNOLD") {
            Ok(arnold) => ticks(&arnold)?,
            Err(_) => println!("| `arnold` | FRAGLOG_ARNOLD is not set | | |"),
        }
    }
    Ok(())
}

fn duels() {
    println!("\n| Ten-minute duel | ms | Times as fast |\n|---|--:|--:|");
    let stock =
        env::var("FRAGLOG_STOCK_DUEL").ok().map(|script| median(Command::new("bash").arg(script)));
    match stock {
        Some(time) => println!("| Stock bots in ioquake3 | {time:.0} | 1 |"),
        None => println!("| Stock bots in ioquake3 | FRAGLOG_STOCK_DUEL is not set | |"),
    }
    let row = |title: &str, arguments: &str| {
        let mut duel = Command::new(env!("CARGO_BIN_EXE_fraglog"));
        duel.args("play --minutes 10 --frags 0 --json".split(' ')).args(arguments.split(' '));
        let time = median(&mut duel);
        let ratio = stock.map_or(String::new(), |stock| format!("{:.2}", stock / time));
        println!("| {title} | {time:.0} | {ratio} |");
    };
    for map in MAPS {
        row(&format!("`rookie` on {map}"), &format!("rookie rookie --map {map}"));
    }
    if stock.is_some() {
        row("`champion` in ioquake3", "champion stock:dark:5 --world quake3 --map aggressor");
    }
}

fn median(command: &mut Command) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2].as_secs_f64() * 1e3
}

/// A team that adds up the time from its messages to its commands.
struct Timed(Team, Rc<Cell<Duration>>);

impl Side for Timed {
    fn names(&self) -> Vec<Text> {
        self.0.names()
    }

    fn begin_match(&mut self, handshake: &Arc<Handshake>, seed: u64) {
        self.0.begin_match(handshake, seed);
    }

    fn think(&mut self, time: f64, mail: &mut [Mailbox]) {
        let start = Instant::now();
        self.0.think(time, mail);
        self.1.set(self.1.get() + start.elapsed());
    }

    fn conduct(&self, bot: usize) -> Conduct {
        self.0.conduct(bot)
    }
}

fn ticks(bot: &str) -> Result<(), Error> {
    let program = Program::load(bot)?;
    for map in MAPS {
        print!("| `{}` on {map} |", program.names()[0]);
        for bots in [2, 4, 16] {
            let (mut game, spent) = (arena(map, HOUR / 6)?, Rc::default());
            for _ in 0..bots {
                let mut team = program.team(Options::default())?;
                team.log = bot::Log::silent();
                game.add_side(Box::new(Timed(team, Rc::clone(&spent))))?;
            }
            game.play(&mut [])?;
            print!(" {:.1} |", spent.get().as_secs_f64() * 1e6 / f64::from(bots * game.ticks()));
        }
        println!();
    }
    Ok(())
}

struct MemoryGauge;

impl Spectator for MemoryGauge {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, Error> {
        if [HOUR / 6, HOUR, 2 * HOUR, 5 * HOUR, 10 * HOUR].contains(&game.ticks()) {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let minutes = game.ticks() / (HOUR / 60);
            println!("| {minutes} | {} |", peak.map_or("known only on Linux", str::trim));
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn memory() -> Result<(), Error> {
    println!("| Game minutes | Peak memory |\n|--:|--:|");
    let (mut game, rookie) = (arena(MAPS[2], 10 * HOUR)?, Program::load("rookie")?);
    for _ in 0..16 {
        game.add_side(Box::new(rookie.team(Options::default())?))?;
    }
    game.play(&mut [&mut MemoryGauge]).map(drop)
}

fn arena(map: &str, ticks: u32) -> Result<Match, Error> {
    let rules = Rules { ticks: Some(ticks), ..Rules::default() };
    Ok(Match::new(Box::new(Arena::new(Arc::new(Level::open(map)?), rules)?), rules))
}
