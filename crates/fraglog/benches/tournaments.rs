//! What a tournament adds to its matches, how it scales over cores, and its memory. Linux only.

use std::{
    fs,
    process::{Command, Stdio},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use arena::Arena;
use bot::{Options, Program};
use level::Level;
use world::{Error, Match, Rules, TICKS_PER_SECOND};

const MATCHES: u64 = 100;
const MINUTES: u32 = 10;
const RUNS: usize = 5;

fn main() -> Result<(), Error> {
    let mut fastest = [f64::INFINITY; 4];
    for _ in 0..RUNS {
        let [one, two] = [1, 2].map(|jobs| tournament(MATCHES, MINUTES, jobs));
        let times = [bare_matches(1)?, bare_matches(2)?, one?.seconds, two?.seconds];
        fastest.iter_mut().zip(times).for_each(|(fastest, time)| *fastest = fastest.min(time));
    }
    let [bare, bare_two, one, two] = fastest;
    println!("{MATCHES} duels of {MINUTES} minutes, fastest of {RUNS} runs");
    println!("  in a bare loop  {bare:.2} s");
    println!("  in two loops    {bare_two:.2} s, {:.2} times the rate", bare / bare_two);
    println!("  --jobs 1        {one:.2} s, {:+.1}%", 100.0 * (one / bare - 1.0));
    println!("  --jobs 2        {two:.2} s, {:.2} times the rate", one / two);
    for matches in [1_000, 10_000] {
        let Run { seconds, peak } = tournament(matches, 1, 2)?;
        println!("{matches} duels of a minute: {seconds:.1} s, at most {peak}");
    }
    Ok(())
}

/// The same matches through the libraries, with the map and the bot loaded beforehand.
fn bare_matches(threads: usize) -> Result<f64, Error> {
    let (level, rookie) = (Arc::new(Level::open("DM-Foundry")?), Program::load("rookie")?);
    let play_share = |first: u64| -> Result<(), Error> {
        for index in (first..MATCHES).step_by(threads) {
            let ticks = Some(MINUTES * 60 * TICKS_PER_SECOND);
            let rules = Rules { ticks, seed: 1 + index / 2, ..Rules::default() };
            let mut game = Match::new(Box::new(Arena::new(Arc::clone(&level), rules)?), rules);
            for _ in 0..2 {
                game.add_side(Box::new(rookie.team(Options::default())?))?;
            }
            game.play(&mut [])?;
        }
        Ok(())
    };
    let start = Instant::now();
    thread::scope(|scope| {
        for first in 0..threads as u64 {
            scope.spawn(move || play_share(first).expect("a match of shipped bots"));
        }
    });
    Ok(start.elapsed().as_secs_f64())
}

struct Run {
    seconds: f64,
    peak: String,
}

fn tournament(matches: u64, minutes: u32, jobs: u32) -> Result<Run, Error> {
    let folder = tempfile::tempdir()?;
    let options = format!("--db cup.db --matches {matches} --minutes {minutes} --jobs {jobs}");
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_fraglog"))
        .args(["tournament", "rookie", "rookie"])
        .args(options.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let status_file = format!("/proc/{}/status", child.id());
    let watcher = thread::spawn(move || {
        let peak_so_far = || {
            thread::sleep(Duration::from_millis(100));
            let status = fs::read_to_string(&status_file).ok()?;
            status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
        };
        std::iter::from_fn(peak_so_far).last().unwrap_or_default()
    });
    assert!(child.wait()?.success(), "the tournament failed");
    let seconds = start.elapsed().as_secs_f64();
    Ok(Run { seconds, peak: watcher.join().expect("a watcher") })
}
