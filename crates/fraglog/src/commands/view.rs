use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::Args;
use replay::{Event, Replay, Seat};
use serde_json::{Value, json};

use crate::game::{open_browser, serve_until_stopped};

/// Open a replay in the browser
#[derive(Args)]
pub struct View {
    /// A file that --record wrote
    file: PathBuf,
    /// Print its kills, pick-ups, plans and failures as JSON lines instead
    #[arg(long, conflicts_with_all = ["port", "no_browser"])]
    events: bool,
    /// The page's port on loopback [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the page's address, but do not open it
    #[arg(long)]
    no_browser: bool,
}

impl View {
    pub fn run(self) -> Result<ExitCode> {
        let name = self.file.display();
        let replay = Replay::open(&self.file).with_context(|| format!("cannot open {name}"))?;
        if !replay.is_complete() {
            let seconds = seconds(&replay, replay.ticks());
            eprintln!("warning: {name} was cut short; it holds the first {seconds} seconds");
        }
        if self.events {
            print_events(&replay)?;
            return Ok(ExitCode::SUCCESS);
        }
        let viewer = viewer::Viewer::start(self.port.unwrap_or(0))?;
        viewer.show(replay);
        writeln!(io::stdout(), "{}", viewer.url())?;
        if !self.no_browser {
            open_browser(&viewer);
        }
        serve_until_stopped(&viewer)
    }
}

fn seconds(replay: &Replay, ticks: u32) -> f64 {
    f64::from(ticks) * f64::from(replay.setup().tick_millis) / 1000.0
}

fn print_events(replay: &Replay) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    // On a server, a seat can change hands.
    let mut names = vec![Value::Null; usize::from(Seat::MAX) + 1];
    for event in replay.events(0) {
        let (tick, event) = event?;
        if let Event::Join { seat, name } = &event {
            names[usize::from(*seat)] = json!(name);
        }
        let tagged = json!(event);
        let (kind, fields) =
            tagged.as_object().and_then(|tag| tag.iter().next()).context("a tag")?;
        let mut line = fields.clone();
        for (seat, name) in [("seat", "name"), ("killer", "killer_name")] {
            if let Some(seat) = fields.get(seat) {
                line[name] = seat.as_u64().map_or(Value::Null, |seat| names[seat as usize].clone());
            }
        }
        let time = seconds(replay, tick);
        let fields = line.to_string();
        writeln!(out, r#"{{"tick":{tick},"time":{time:?},"event":"{kind}",{}"#, &fields[1..])?;
    }
    Ok(out.flush()?)
}
