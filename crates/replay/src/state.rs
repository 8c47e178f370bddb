//! A mind at one moment. The writer keeps one to make keyframes, and the reader rebuilds one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Area, Change, Guess, Intention, KnownItem, KnownPlayer, NoteId, Planning, Point, Span, Thought,
};

/// A mind at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MindState {
    /// The numbers of the files of the running program.
    pub files: Vec<u32>,
    /// The beliefs, by their literals.
    pub beliefs: BTreeMap<String, Belief>,
    /// The events that wait to be handled.
    pub pending: Vec<String>,
    /// The intentions, by their numbers.
    pub intentions: BTreeMap<u64, Intention>,
    /// The formula that ran last.
    pub last_step: Option<Span>,
    /// The planner's state, if the bot plans.
    pub planning: Option<Planning>,
    /// The areas, if the bot splits the map.
    pub areas: Vec<Area>,
    /// What it makes of the world.
    pub picture: Picture,
}

/// What is known of a belief besides its literal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    /// Such as `[source(percept)]`, or nothing.
    pub annotations: String,
    /// The note that added it.
    pub since: Option<NoteId>,
}

/// What a bot makes of the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The skills that run.
    pub skill: String,
    /// What it knows of other players.
    pub players: Vec<KnownPlayer>,
    /// What it knows of pick-ups.
    pub items: Vec<KnownItem>,
    /// The points of its route that lie ahead.
    pub route: Vec<Point>,
    /// Its guesses of the enemy's place.
    pub guesses: Vec<Guess>,
}

impl MindState {
    /// Applies the change that stands at `id`.
    pub fn apply(&mut self, id: NoteId, change: Change) {
        match change {
            Change::Note(note) => match note.thought {
                Thought::Believed { literal, annotations, .. } => {
                    self.beliefs.insert(literal, Belief { annotations, since: Some(id) });
                }
                Thought::Forgot { literal, .. } => drop(self.beliefs.remove(&literal)),
                Thought::Step { span } => self.last_step = Some(span),
                _ => {}
            },
            Change::IntentionEnded(number) => drop(self.intentions.remove(&number)),
            Change::Intention(intention) => drop(self.intentions.insert(intention.id, intention)),
            Change::Beliefs(all) => {
                let old = std::mem::take(&mut self.beliefs);
                self.beliefs.extend(all.into_iter().map(|(literal, annotations)| {
                    let since = old.get(&literal).and_then(|belief| belief.since);
                    (literal, Belief { annotations, since })
                }));
            }
            Change::Pending(events) => self.pending = events,
            Change::Program(files) => (self.files, self.last_step) = (files, None),
            Change::Planning(planning) => self.planning = Some(*planning),
            Change::Areas(areas) => self.areas = areas,
            Change::Skill(skill) => self.picture.skill = skill,
            Change::Players(players) => self.picture.players = players,
            Change::Items(items) => self.picture.items = items,
            Change::Route(route) => self.picture.route = route,
            Change::Guesses(guesses) => self.picture.guesses = guesses,
        }
    }
}
