//! The time to parse, and to write, the server's lines of a recorded exchange.
//!
//! `cargo bench -p fraglog-gamebots`
//!
//! With `POGAMUT_CLASSPATH` set to Pogamut's classes and libraries, its parser is timed too.

use std::{env, ffi::OsStr, fs, hint::black_box, process, time::Instant};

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
    let wire = lines.join("\r\n");
    let parse = median_micros(|| {
        black_box(&wire).lines().for_each(|line| drop(black_box(Message::parse(line))))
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
    if let Some(classpath) = env::var_os("POGAMUT_CLASSPATH") {
        let peer = pogamut_micros(&classpath);
        println!("Pogamut: {peer:.3} µs to parse one, {:.1} times as long", peer * count / parse);
    }
}

fn pogamut_micros(classpath: &OsStr) -> f64 {
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/PogamutParse.java");
    let mut java = process::Command::new("java");
    java.arg("-cp").arg(classpath).args([driver, EXCHANGE]).stderr(process::Stdio::inherit());
    let output = java.output().expect("java 17 or later on the PATH");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("a time from Pogamut's parser")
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
