//! The time to parse, and to write, the server's lines of a recorded exchange.
//!
//! `cargo bench -p fraglog-gamebots`

use std::{fs, hint::black_box, time::Instant};

use gamebots::{Dialect, Line, Message};

const EXCHANGE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../../shared/cases/gamebots/pogamut-3.8.1.exchange.txt"
);

fn main() {
    let exchange = fs::read_to_string(EXCHANGE).expect("the recorded exchange in ../shared");
    let lines: Vec<&str> = exchange.lines().filter_map(|line| line.strip_prefix("< ")).collect();
    let messages: Vec<Message> =
        lines.iter().map(|line| Message::parse(line).expect("a valid line")).collect();
    let parse = median_micros(|| {
        lines.iter().for_each(|line| drop(black_box(Message::parse(black_box(line)))))
    });
    let mut text = String::new();
    let write = median_micros(|| {
        text.clear();
        messages.iter().for_each(|message| message.write(Dialect::Classic, black_box(&mut text)));
    });
    let count = lines.len() as f64;
    println!(
        "{count} lines: {:.3} µs to parse one, {:.3} µs to write one",
        parse / count,
        write / count
    );
}

fn median_micros(mut pass: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        pass();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..1001).map(timed).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
