//! Answers "why?" by following the causes of a note.

use std::cmp::Reverse;

use replay::{
    Bindings, Error, History, MindState, Note, NoteId, Rejection, Replay, Seat, Source, Span,
    Thought,
};
use serde::Serialize;

use crate::{
    inspect::{self, Belief, Entry, Outcome, REACH_TICKS, name_of},
    rules::Rules,
};

/// A goal that calls itself has causes back to the start of the match. One answer follows so many.
const MOST_CAUSES: usize = 2000;
const MOST_TICKS_BACK: u32 = 2400;
const MOST_LINKS: usize = 16;
const MOST_EVIDENCE: usize = 10;
const MOST_OF_ONE_NAME: usize = 3;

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
    rejected: Vec<PassedOver>,
    bindings: Bindings,
    /// The beliefs that the plans' conditions name, as they were at the choice.
    evidence: Vec<Belief>,
    /// The fluents from which the solver planned.
    facts: Vec<String>,
    /// The steps of the solver's plan.
    steps: Vec<String>,
    folded: Option<Fold>,
}

#[derive(Serialize)]
struct PassedOver {
    #[serde(flatten)]
    rejection: Rejection,
    /// The rules that its false condition calls.
    rules: Vec<Span>,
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
    let mut program = Program { replay, player, files: Vec::new(), rules: Rules::default() };
    let (causes, beyond) = causes(&mut history, id)?;
    let mut links = Vec::new();
    let mut next = 0;
    while let Some((id, note)) = causes.get(next).filter(|_| links.len() < MOST_LINKS) {
        let mut link = Link::of(*id, note, &mut history, &mut program)?;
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
        program: &mut Program,
    ) -> Result<Link, Error> {
        let (rejected, bindings, evidence, facts, steps, folded) = Default::default();
        let entry = Entry::of(id, &note.thought);
        let mut link = Link { entry, rejected, bindings, evidence, facts, steps, folded };
        match &note.thought {
            Thought::Choice { rejected, chosen, bindings } => {
                let state = history.state_at(id)?;
                let rules = program.rules(&state.files)?;
                let conditions = rejected.iter().filter_map(|rejection| rejection.condition);
                // What stands before a false condition has bound its variables.
                let leading_up =
                    rejected.iter().filter_map(|Rejection { plan, condition, .. }| {
                        Some(Span { end: condition.as_ref()?.start, ..*plan })
                    });
                let spans = conditions.chain(leading_up).chain(*chosen);
                link.evidence = evidence_under(spans, rules, &state);
                link.rejected.extend(rejected.iter().map(|rejection| {
                    let called = rejection.condition.into_iter().flat_map(|at| rules.called_by(at));
                    let rules = called.take(MOST_OF_ONE_NAME).collect();
                    PassedOver { rejection: rejection.clone(), rules }
                }));
                link.bindings = bindings.clone();
            }
            Thought::Action { .. } => link.entry.outcome = outcome_of(history, id)?,
            Thought::Plan { fluents, steps, .. } => {
                (link.facts, link.steps) = (fluents.clone(), steps.clone());
            }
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

/// The beliefs that these spans name, nearest first, and of one name the newest.
fn evidence_under(
    spans: impl Iterator<Item = Span>,
    rules: &Rules,
    state: &MindState,
) -> Vec<Belief> {
    let reach = rules.reach(spans);
    let distance = |belief: &Belief| reach.get(name_of(&belief.text)).copied();
    let mut named: Vec<_> =
        inspect::beliefs(state).filter(|belief| distance(belief).is_some()).collect();
    named.sort_by_cached_key(|belief| (distance(belief), Reverse(belief.since)));
    let by_name = named.chunk_by(|a, b| distance(a) == distance(b));
    let newest = by_name.flat_map(|same| same.iter().take(MOST_OF_ONE_NAME));
    newest.take(MOST_EVIDENCE).cloned().collect()
}

/// The version of a bot's program that was last asked about. A chain can reach back past a reload.
struct Program<'a> {
    replay: &'a Replay,
    player: Seat,
    files: Vec<u32>,
    rules: Rules,
}

impl Program<'_> {
    fn rules(&mut self, files: &[u32]) -> Result<&Rules, Error> {
        if self.files != files {
            (self.files, self.rules) = (files.into(), Rules::default());
            for &file in files {
                let source = self.replay.source(self.player, file)?.unwrap_or_default();
                if !Source::is_asp(&source.path) {
                    self.rules.read(file, &source.text);
                }
            }
        }
        Ok(&self.rules)
    }
}
