//! Breakpoints. They are found in the recording, so they work alike in a replay and a live match.

use std::ops::Range;

use replay::{Error, Note, NoteId, Replay, Seat, Thought};
use serde::{Deserialize, Serialize};

use crate::inspect::line_of;

#[derive(Clone, Serialize, Deserialize)]
pub struct Breakpoint {
    player: Seat,
    on: Target,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    /// A formula on this line runs, or a plan that starts on it is chosen.
    Line { path: String, line: usize },
    /// A belief that starts with this text comes or goes.
    Belief(String),
}

#[derive(Clone, Copy, Serialize)]
pub struct Hit {
    player: Seat,
    at: NoteId,
}

/// The earliest hit from tick `from` on.
pub fn first_hit(replay: &Replay, set: &[Breakpoint], from: u32) -> Result<Option<Hit>, Error> {
    let mut first: Option<Hit> = None;
    for Breakpoint { player, on } in set {
        let trap = Trap::new(replay, *player, on)?;
        let mut history = replay.history(*player);
        for tick in from..first.map_or(replay.ticks(), |hit| hit.at.tick + 1) {
            if let Some((at, _)) = history.notes(tick)?.find(|(_, note)| trap.catches(note)) {
                first = first.filter(|hit| hit.at < at).or(Some(Hit { player: *player, at }));
                break;
            }
        }
    }
    Ok(first)
}

enum Trap {
    /// The line's bytes in each recorded version of its file, with that version's number.
    Line(Vec<(u32, Range<usize>)>),
    Belief(String),
}

impl Trap {
    fn new(replay: &Replay, player: Seat, target: &Target) -> Result<Trap, Error> {
        let (path, line) = match target {
            Target::Belief(start) => return Ok(Trap::Belief(squeezed(start).collect())),
            Target::Line { path, line } => (path, line.saturating_sub(1)),
        };
        let mut places = Vec::new();
        for (file, source) in (0..).zip(replay.sources(player)) {
            let source = source?;
            if source.path == *path {
                let mut lengths = source.text.split_inclusive('\n').map(str::len);
                let start: usize = lengths.by_ref().take(line).sum();
                places.push((file, start..start + lengths.next().unwrap_or(0)));
            }
        }
        Ok(Trap::Line(places))
    }

    fn catches(&self, note: &Note) -> bool {
        match (self, &note.thought) {
            (Trap::Line(places), _) => line_of(note).is_some_and(|span| {
                let start = span.start as usize;
                places.iter().any(|(file, bytes)| *file == span.file && bytes.contains(&start))
            }),
            (
                Trap::Belief(start),
                Thought::Believed { literal, .. } | Thought::Forgot { literal, .. },
            ) => squeezed(literal).take(start.chars().count()).eq(start.chars()),
            _ => false,
        }
    }
}

fn squeezed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}
