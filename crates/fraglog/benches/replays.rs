//! What recording costs, and how fast a replay opens and seeks, through the real binary.
//!
//! `cargo bench -p fraglog --bench replays [BOT]` plays eight copies of BOT, by default `rookie`.

#[path = "../tests/support/page.rs"]
mod page;

use std::{env, fs, process::Command, time::Instant};

use page::Page;

const SEEKS: u32 = 200;

fn millis(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn play(bot: &str, minutes: u32, options: &[&str]) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fraglog"));
    command.arg("play").args([bot; 8]).args(["--frags", "0", "--minutes", &minutes.to_string()]);
    millis(|| assert!(command.args(options).output().unwrap().status.success()))
}

/// All that the page asks for to show a tick.
fn seek(page: &Page, tick: u32) {
    page.get(&format!("api/frames?from={}&count=100", tick / 100 * 100));
    page.get(&format!("api/mind?player={}&tick={tick}", tick % 8));
}

fn main() {
    let bot = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or("rookie".into());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.replay");
    let file = file.to_str().unwrap();
    let ways = [&[][..], &["--record", file, "--minds", "none"], &["--record", file]];
    println!(
        "minutes  minds  match ms  recording ms  ratio      MB  open ms  seek ms  worst seek ms"
    );
    for (minutes, rounds) in [(10, 5), (100, 1)] {
        for (minds, options) in [("none", ways[1]), ("all", ways[2])] {
            // In turns, so that a change in the machine's speed hits both alike.
            let (mut plain, mut recording) = (f64::MAX, f64::MAX);
            for _ in 0..rounds {
                plain = plain.min(play(&bot, minutes, ways[0]));
                recording = recording.min(play(&bot, minutes, options));
            }
            let megabytes = fs::metadata(file).unwrap().len() as f64 / 1e6;

            let start = Instant::now();
            let page = Page::of(&["view", file]);
            for path in ["", "api/match", "api/status?from=0", "api/mesh"] {
                page.get(path);
            }
            seek(&page, 0);
            let open = start.elapsed().as_secs_f64() * 1000.0;

            let ticks =
                (1..=SEEKS).map(|number| number.wrapping_mul(2_654_435_761) % (minutes * 1200));
            let mut seeks: Vec<f64> = ticks.map(|tick| millis(|| seek(&page, tick))).collect();
            seeks.sort_by(f64::total_cmp);
            let (median, worst) = (seeks[seeks.len() / 2], seeks[seeks.len() - 1]);
            let ratio = recording / plain;
            println!(
                "{minutes:7}  {minds:>5}  {plain:8.0}  {recording:12.0}  {ratio:5.2}  {megabytes:6.2}  \
                 {open:7.0}  {median:7.1}  {worst:13.1}"
            );
        }
    }
}
