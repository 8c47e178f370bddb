//! The marks on the timeline, which also make the kill feed.

use std::collections::BTreeMap;

use replay::{Error, Event, Replay, Seat};
use serde::Serialize;

/// No screen can tell more of one bot's plans or failures apart.
const MOST_IN_A_LANE: u32 = 2000;

#[derive(Serialize)]
pub struct Mark {
    tick: u32,
    kind: &'static str,
    player: Seat,
    other: Option<Seat>,
    text: String,
}

pub fn since(replay: &Replay, from: u32) -> Result<Vec<Mark>, Error> {
    let spacing = replay.ticks().saturating_sub(from) / MOST_IN_A_LANE;
    let mut lane_free_from = BTreeMap::new();
    let mut marks = Vec::new();
    for event in replay.events(from) {
        let (tick, event) = event?;
        let (kind, player, other, text) = match event {
            Event::Kill { seat, killer, weapon, .. } => ("kill", seat, killer, weapon),
            Event::Plan { seat, goal, .. } => ("plan", seat, None, goal),
            Event::Failure { seat, message } => ("failure", seat, None, message),
            Event::Chat { seat, text } => ("chat", seat, None, text),
            Event::Reload { seat } => ("reload", seat, None, "was reloaded".into()),
            Event::Flag { seat: Some(seat), team, what } => {
                let color = if team == 0 { "red" } else { "blue" };
                ("flag", seat, None, format!("has {what} the {color} flag"))
            }
            Event::Flag { .. } | Event::Join { .. } | Event::Pickup { .. } => continue,
        };
        if kind == "plan" || kind == "failure" {
            let free_from = lane_free_from.entry((kind, player)).or_insert(0);
            if tick < *free_from {
                continue;
            }
            *free_from = tick.saturating_add(spacing);
        }
        marks.push(Mark { tick, kind, player, other, text });
    }
    Ok(marks)
}
