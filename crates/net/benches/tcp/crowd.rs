//! The server's load and punctuality in real time, when full and among faulty clients.

use std::{
    fs,
    io::Write,
    net::TcpStream,
    ops::ControlFlow,
    thread,
    time::{Duration, Instant},
};

use bot::{Options, Program};
use net::Server;
use world::{Error, Match, Side, Spectator};

const SECONDS: u32 = 20;

/// When each tick began, and the processor time of the server's thread by then.
#[derive(Default)]
struct Ticks(Vec<(Instant, Duration)>);

impl Spectator for Ticks {
    fn after_tick(&mut self, _: &mut Match) -> Result<ControlFlow<()>, Error> {
        let schedule = fs::read_to_string("/proc/thread-self/schedstat")?;
        let nanos = schedule.split(' ').next().unwrap_or_default().parse()?;
        self.0.push((Instant::now(), Duration::from_nanos(nanos)));
        Ok(ControlFlow::Continue(()))
    }
}

fn timed(game: &mut Match, server: &mut Server) -> Ticks {
    let mut ticks = Ticks::default();
    game.play(&mut [&mut ticks, server]).expect("a match on Linux");
    ticks
}

pub fn run() {
    let rookie = Program::load("rookie").expect("a shipped bot");
    let faults =
        ["JUMP\r\n".repeat(100_000), "x".repeat(1 << 20), "}{\r\n".repeat(1000), String::new()];
    for (bots, faults) in [(32, &faults[..0]), (28, &faults[..])] {
        let (port, server) = crate::serve("DM-Citadel", SECONDS, bots, false, timed);
        let Ticks(ticks) = thread::scope(|scope| {
            for fault in faults {
                scope.spawn(move || misbehave(port, fault));
            }
            crate::play_on(
                port,
                (0..bots).map(|_| {
                    Box::new(rookie.team(Options::default()).expect("a bot")) as Box<dyn Side>
                }),
            );
            server.join().expect("a server")
        });
        let ticks = &ticks[2..];
        let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
        let mut gaps: Vec<Duration> = ticks.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        gaps.sort();
        println!(
            "{bots} rookies and {} faulty clients: {:.1}% of a core; between ticks {:.1?} median, {:.1?} longest",
            faults.len(),
            100.0 * (last.1 - first.1).div_duration_f64(last.0 - first.0),
            gaps[gaps.len() / 2],
            gaps[gaps.len() - 1],
        );
    }
}

/// Joins once a second, and commits its fault.
fn misbehave(port: u16, fault: &str) {
    for _ in 2..SECONDS {
        thread::sleep(Duration::from_secs(1));
        let mut stream = TcpStream::connect(("127.0.0.1", port)).expect("the server");
        // The server closes on it midway.
        stream.write_all(b"INIT\r\n").and_then(|()| stream.write_all(fault.as_bytes())).ok();
    }
}
