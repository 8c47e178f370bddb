//! Answers "why?" by following the causes of a note.

use std::collections::{BTreeMap, BTreeSet};

use replay::{Bindings, Error, History, Note, NoteId, Rejection, Replay, Seat, Span, Thought};
use serde::Serialize;

use crate::inspect::{self, Belief, Entry, Outcome, REACH_TICKS, name_of};

/// A goal that calls itself has causes back to the start of the match. One answer follows so many.
const MOST_CAUSES: usize = 2000;
const MOST_TICKS_BACK: u32 = 2400;
const MOST_LINKS: usize = 16;
const MOST_EVIDENCE: usize = 8;

#[derive(Serialize)]
pub struct Why {
    links: Vec<Link>,
    /// Where the chain goes on.
    earlier: Option<NoteId>,
}

#[derive(Serialize)]
struct Link {
    #[serde(flatten)]
    entry: Entry,
    rejected: Vec<Rejection>,
    bindings: Bindings,
    /// The beliefs that the plans' conditions name, as they were at the choice.
    evidence: Vec<Belief>,
    /// The fluents from which the solver planned.
    facts: Vec<String>,
    folded: Option<Fold>,
}

/// The earlier turns of a goal that calls itself, which are left out.
#[derive(Serialize)]
struct Fold {
    turns: usize,
    /// The step in the last of them that called the goal again.
    last: NoteId,
}

pub fn explain(replay: &Replay, player: Seat, id: NoteId) -> Result<Why, Error> {
    let mut history = replay.history(player);
    let mut words = Words { replay, player, texts: BTreeMap::new() };
    let (causes, beyond) = causes(&mut history, id)?;
    let mut links = Vec::new();
    let mut next = 0;
    while let Some((id, note)) = causes.get(next).filter(|_| links.len() < MOST_LINKS) {
        let mut link = Link::of(*id, note, &mut history, &mut words)?;
        let rest = &causes[next + 1..];
        let turns = earlier_turns(note, rest);
        link.folded = turns.last().map(|_| Fold { turns: turns.len(), last: rest[0].0 });
        link.entry.span = link.entry.span.or_else(|| step_in(rest));
        next += 1 + turns.last().map_or(0, |first_turn| first_turn + 1);
        // A step is shown as the place of the link that it caused.
        next += usize::from(step_in(&causes[next..]).is_some());
        links.push(link);
    }
    Ok(Why { links, earlier: causes.get(next).map(|(id, _)| *id).or(beyond) })
}

type Cause = (NoteId, Note);

/// A note and its causes, and the next cause if the limits cut the walk short.
fn causes(history: &mut History, start: NoteId) -> Result<(Vec<Cause>, Option<NoteId>), Error> {
    let mut chain = Vec::new();
    let mut next = Some(start);
    while let Some(id) = next {
        let Some(note) = history.note(id)? else { return Ok((chain, None)) };
        next = note.cause.filter(|cause| *cause < id);
        chain.push((id, note.clone()));
        if chain.len() == MOST_CAUSES || start.tick - id.tick > MOST_TICKS_BACK {
            break;
        }
    }
    Ok((chain, next))
}

fn step_in(causes: &[Cause]) -> Option<Span> {
    match causes.first()?.1.thought {
        Thought::Step { span } => Some(span),
        _ => None,
    }
}

/// The positions among `causes` of events for the same goal as `note`.
fn earlier_turns(note: &Note, causes: &[Cause]) -> Vec<usize> {
    fn goal(note: &Note) -> Option<&str> {
        match &note.thought {
            Thought::Event { trigger } if trigger.starts_with("+!") => Some(name_of(trigger)),
            _ => None,
        }
    }
    let Some(own) = goal(note) else { return Vec::new() };
    (0..causes.len()).filter(|&index| goal(&causes[index].1) == Some(own)).collect()
}

impl Link {
    fn of(
        id: NoteId,
        note: &Note,
        history: &mut History,
        words: &mut Words,
    ) -> Result<Link, Error> {
        let (rejected, bindings, evidence, facts, folded) = Default::default();
        let entry = Entry::of(id, &note.thought);
        let mut link = Link { entry, rejected, bindings, evidence, facts, folded };
        match &note.thought {
            Thought::Choice { rejected, chosen, bindings } => {
                let conditions = rejected.iter().filter_map(|rejection| rejection.condition);
                let named = words.under(conditions.chain(*chosen))?;
                let state = history.state_at(id)?;
                let read =
                    inspect::beliefs(&state).filter(|held| named.contains(name_of(&held.text)));
                link.evidence = read.take(MOST_EVIDENCE).collect();
                (link.rejected, link.bindings) = (rejected.clone(), bindings.clone());
            }
            Thought::Action { .. } => link.entry.outcome = outcome_of(history, id)?,
            Thought::Plan { fluents, .. } => link.facts = fluents.clone(),
            _ => {}
        }
        Ok(link)
    }
}

fn outcome_of(history: &mut History, action: NoteId) -> Result<Option<Outcome>, Error> {
    for tick in action.tick..action.tick.saturating_add(REACH_TICKS) {
        for (_, note) in history.notes(tick)?.filter(|(_, note)| note.cause == Some(action)) {
            if let Thought::Outcome { ok, text } = &note.thought {
                return Ok(Some(Outcome { ok: *ok, text: text.clone() }));
            }
        }
    }
    Ok(None)
}

/// Reads names out of a bot's sources. It goes by the text alone, because the parser of this
/// release need not understand the program in an old replay.
struct Words<'a> {
    replay: &'a Replay,
    player: Seat,
    texts: BTreeMap<u32, String>,
}

impl Words<'_> {
    /// The names under these spans, and in the rules of the same files that they name.
    fn under(&mut self, spans: impl Iterator<Item = Span>) -> Result<BTreeSet<String>, Error> {
        let mut named = BTreeSet::new();
        for Span { file, start, end } in spans {
            if !self.texts.contains_key(&file) {
                let source = self.replay.source(self.player, file)?.unwrap_or_default();
                self.texts.insert(file, source.text);
            }
            let text = self.texts[&file].get(start as usize..end as usize).unwrap_or_default();
            named.extend(names(text).map(String::from));
        }
        let statements = self.texts.values().flat_map(|text| text.split(".\n"));
        for (head, body) in statements.filter_map(|statement| statement.split_once(":-")) {
            let head = head.lines().last().and_then(|line| names(line).next());
            if head.is_some_and(|head| named.contains(head)) {
                named.extend(names(body).map(String::from));
            }
        }
        Ok(named)
    }
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_~.!".contains(letter);
    text.split(move |letter| !is_in_name(letter)).filter(|name| !name.is_empty())
}
