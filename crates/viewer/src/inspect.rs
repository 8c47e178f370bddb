//! A mind at one moment, as the page shows it.

use std::collections::{BTreeMap, BTreeSet};

use replay::{
    Area, Error, History, Intention, MindState, Note, NoteId, Origin, Picture, Planning, Replay,
    Seat, Span, Thought,
};
use serde::Serialize;

/// How far the lists of actions and events reach back, and how far a line or an outcome is sought.
pub const REACH_TICKS: u32 = 600;
const LIST_LENGTH: usize = 40;
/// A lost belief stays on show for this long, as `page/mind/panes.js` marks a gained one.
const FRESH_TICKS: u32 = 10;

#[derive(Serialize)]
pub struct Mind {
    player: Seat,
    tick: u32,
    files: Vec<u32>,
    beliefs: Vec<Belief>,
    lost: Vec<Belief>,
    pending: Vec<String>,
    intentions: Vec<Intention>,
    actions: Vec<Entry>,
    events: Vec<Entry>,
    running: Option<Span>,
    planning: Option<Planning>,
    picture: Picture,
    areas: Vec<Area>,
}

#[derive(Clone, Serialize)]
pub struct Belief {
    pub text: String,
    pub since: Option<NoteId>,
}

/// A note, ready to show.
#[derive(Serialize)]
pub struct Entry {
    at: NoteId,
    kind: &'static str,
    text: String,
    pub span: Option<Span>,
    pub outcome: Option<Outcome>,
    /// How often in a row it came to pass; `at` is the last time.
    times: u32,
}

#[derive(PartialEq, Serialize)]
pub struct Outcome {
    pub ok: bool,
    pub text: String,
}

impl Entry {
    pub fn of(at: NoteId, thought: &Thought) -> Entry {
        let source = |origin: &Origin| match origin {
            Origin::Percept => "percept",
            Origin::Message => "message",
            Origin::Own => "belief",
        };
        let (kind, text, span) = match thought {
            Thought::Believed { literal, annotations, origin } => {
                (source(origin), format!("+{literal}{annotations}"), None)
            }
            Thought::Forgot { literal, origin } => (source(origin), format!("-{literal}"), None),
            Thought::Event { trigger } => ("event", trigger.clone(), None),
            Thought::Choice { chosen, .. } => ("choice", String::new(), *chosen),
            Thought::Step { span } => ("step", String::new(), Some(*span)),
            Thought::Action { text } | Thought::Outcome { text, .. } => {
                ("action", text.clone(), None)
            }
            Thought::Failure { message } => ("failure", message.clone(), None),
            Thought::Print { text } => ("print", text.clone(), None),
            Thought::Plan { goal, .. } => ("plan", goal.clone(), None),
            Thought::PlanStep { text } => ("planned", text.clone(), None),
            Thought::Dropped { why } => ("dropped", why.clone(), None),
            Thought::Reflex { why } => ("reflex", why.clone(), None),
            Thought::Skipped => {
                ("skipped", "It thought more in this tick than a replay keeps.".into(), None)
            }
        };
        Entry { at, kind, text, span, outcome: None, times: 1 }
    }

    /// Adds an earlier entry to a list, or counts it if it repeats the last.
    fn add_to(self, list: &mut Vec<Entry>) {
        match list.last_mut() {
            Some(last)
                if (last.kind, &last.text, last.span, &last.outcome)
                    == (self.kind, &self.text, self.span, &self.outcome) =>
            {
                last.times += 1
            }
            _ => list.push(self),
        }
    }
}

pub fn beliefs(state: &MindState) -> impl Iterator<Item = Belief> {
    state.beliefs.iter().map(|(literal, belief)| Belief {
        text: format!("{literal}{}", belief.annotations),
        since: belief.since,
    })
}

/// The name of a literal or a trigger, without its arguments and annotations.
pub fn name_of(term: &str) -> &str {
    term.split(['(', '[']).next().unwrap_or(term)
}

/// The place in the source that a note stands for, if it is one at which a debugger stops.
pub fn line_of(note: &Note) -> Option<Span> {
    match note.thought {
        Thought::Step { span } => Some(span),
        Thought::Choice { chosen, .. } => chosen,
        _ => None,
    }
}

pub fn mind(replay: &Replay, player: Seat, moment: NoteId) -> Result<Mind, Error> {
    let mut history = replay.history(player);
    let state = history.state_at(moment)?;
    let (actions, events) = lists(&mut history, moment)?;
    Ok(Mind {
        player,
        tick: moment.tick,
        beliefs: beliefs(&state).collect(),
        lost: lost(&mut history, &state, moment)?,
        actions,
        events,
        running: history.note(moment)?.and_then(line_of).or(state.last_step),
        files: state.files,
        pending: state.pending,
        intentions: state.intentions.into_values().collect(),
        planning: state.planning,
        picture: state.picture,
        areas: state.areas,
    })
}

/// The beliefs that have just gone. Of a value that changes in each tick, only the last counts.
fn lost(history: &mut History, state: &MindState, moment: NoteId) -> Result<Vec<Belief>, Error> {
    let mut names_in_later_ticks = BTreeSet::new();
    let mut lost: BTreeMap<String, NoteId> = BTreeMap::new();
    for tick in (moment.tick.saturating_sub(FRESH_TICKS - 1)..=moment.tick).rev() {
        for (id, note) in history.notes(tick)?.filter(|(id, _)| *id <= moment) {
            if let Thought::Forgot { literal, .. } = &note.thought
                && !state.beliefs.contains_key(literal)
                && !names_in_later_ticks.contains(name_of(literal))
            {
                lost.insert(literal.clone(), id);
            }
        }
        names_in_later_ticks.extend(lost.keys().map(|literal| name_of(literal).to_owned()));
    }
    Ok(lost.into_iter().map(|(text, id)| Belief { text, since: Some(id) }).collect())
}

/// The latest actions, and the latest events for which a plan was sought.
fn lists(history: &mut History, moment: NoteId) -> Result<(Vec<Entry>, Vec<Entry>), Error> {
    let (mut actions, mut choices) = (Vec::new(), Vec::new());
    let mut outcomes = BTreeMap::new();
    for tick in (moment.tick.saturating_sub(REACH_TICKS)..=moment.tick).rev() {
        for (id, note) in history.notes(tick)?.rev().filter(|(id, _)| *id <= moment) {
            match &note.thought {
                Thought::Outcome { ok, text } => {
                    outcomes.insert(note.cause, Outcome { ok: *ok, text: text.clone() });
                }
                Thought::Choice { .. } if choices.len() < LIST_LENGTH => {
                    choices.push((Entry::of(id, &note.thought), note.cause));
                }
                Thought::Action { .. }
                | Thought::Failure { .. }
                | Thought::Print { .. }
                | Thought::Plan { .. }
                | Thought::PlanStep { .. }
                | Thought::Dropped { .. }
                | Thought::Skipped
                    if actions.len() < LIST_LENGTH =>
                {
                    let outcome = outcomes.remove(&Some(id));
                    Entry { outcome, ..Entry::of(id, &note.thought) }.add_to(&mut actions);
                }
                _ => {}
            }
        }
        if actions.len() == LIST_LENGTH && choices.len() == LIST_LENGTH {
            break;
        }
    }
    let mut events = Vec::new();
    for (mut entry, event) in choices {
        if let Some(event) = event
            && let Some(note) = history.note(event)?
        {
            entry.text = Entry::of(event, &note.thought).text;
        }
        // A goal without a plan fails, but a change of belief needs none.
        let text = if entry.text.starts_with("+!") { "no plan" } else { "ignored" };
        entry.outcome = entry.span.is_none().then(|| Outcome { ok: false, text: text.into() });
        entry.add_to(&mut events);
    }
    Ok((actions, events))
}

pub fn next_line(replay: &Replay, player: Seat, from: NoteId) -> Result<Option<NoteId>, Error> {
    let mut history = replay.history(player);
    for tick in from.tick..from.tick.saturating_add(REACH_TICKS) {
        let found = history.notes(tick)?.find(|(id, note)| *id > from && line_of(note).is_some());
        if let Some((id, _)) = found {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

pub fn previous_line(replay: &Replay, player: Seat, from: NoteId) -> Result<Option<NoteId>, Error> {
    let mut history = replay.history(player);
    for tick in (from.tick.saturating_sub(REACH_TICKS)..=from.tick).rev() {
        let found = history.notes(tick)?.rfind(|(id, note)| *id < from && line_of(note).is_some());
        if let Some((id, _)) = found {
            return Ok(Some(id));
        }
    }
    Ok(None)
}
