//! Which names a program defines and uses, and what that says about its surroundings.

use std::collections::{BTreeMap, BTreeSet};

use agentspeak_syntax::Program;
use agentspeak_syntax::ast::{Clause, Literal, TriggerKind, TriggerOperator};
use diagnostic::{Source, closest};

use super::walk::{Node, Role, walk_clause};
use super::{MAX_WARNINGS, Setting, Word, WordKind, is_written};

/// A functor and an arity.
pub(super) type Key<'a> = (&'a str, usize);

pub(super) fn key(literal: &Literal) -> Option<Key<'_>> {
    Some((literal.name()?, literal.arguments.len()))
}

#[derive(Clone, Copy)]
pub(super) struct Use<'a> {
    pub source: &'a Source,
    pub literal: &'a Literal,
}

/// Literals by key, each in source order.
#[derive(Default)]
pub(super) struct Uses<'a> {
    pub named: BTreeMap<Key<'a>, Vec<Use<'a>>>,
    /// Those with a variable in place of the name.
    pub unnamed: Vec<Use<'a>>,
}

impl<'a> Uses<'a> {
    fn add(&mut self, source: &'a Source, literal: &'a Literal) {
        match key(literal) {
            Some(key) => self.named.entry(key).or_default().push(Use { source, literal }),
            None => self.unnamed.push(Use { source, literal }),
        }
    }

    pub fn has(&self, key: Key<'a>) -> bool {
        self.named.contains_key(&key)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key<'a>> + Clone {
        self.named.keys().copied()
    }

    /// Each key's uses in the user's own files, for the keys that have any.
    pub fn written(&self) -> impl Iterator<Item = (Key<'a>, Vec<Use<'a>>)> {
        let own =
            |uses: &[Use<'a>]| uses.iter().filter(|u| is_written(u.source)).copied().collect();
        let by_key = self.named.iter().map(move |(key, uses)| (*key, own(uses)));
        by_key.filter(|(_, uses): &(_, Vec<_>)| !uses.is_empty())
    }
}

pub(super) struct Index<'a> {
    pub program: &'a Program,
    pub setting: Setting<'a>,
    /// Queries, removals and the triggers of belief plans.
    pub reads: Uses<'a>,
    /// Beliefs, rule heads, additions and the triggers of `+?` plans.
    pub writes: Uses<'a>,
    pub goals: Uses<'a>,
    pub plans: Uses<'a>,
    pub failure_plans: Uses<'a>,
    pub actions: Uses<'a>,
    /// Internal actions and functions.
    pub calls: Uses<'a>,
    /// What this agent or its peers pass around, and so may assert, tell or query.
    pub data: BTreeSet<Key<'a>>,
    /// Whether the environment is the one that the setting's words describe.
    pub knows_environment: bool,
}

impl<'a> Index<'a> {
    pub fn new(program: &'a Program, setting: Setting<'a>) -> Self {
        let mut index = Self {
            program,
            setting,
            reads: Uses::default(),
            writes: Uses::default(),
            goals: Uses::default(),
            plans: Uses::default(),
            failure_plans: Uses::default(),
            actions: Uses::default(),
            calls: Uses::default(),
            data: BTreeSet::new(),
            knows_environment: false,
        };
        for (source, clause) in &program.clauses {
            walk_clause(clause, |node| {
                if let Node::Literal(role, literal) = node {
                    index.add(source, role, literal);
                }
            });
        }
        let others = setting.peers.iter().filter(|peer| !std::ptr::eq(**peer, program));
        for (_, clause) in others.flat_map(|peer| &peer.clauses) {
            walk_clause(clause, |node| {
                if let Node::Literal(Role::Data | Role::Assertion, literal) = node {
                    index.data.extend(key(literal));
                }
            });
        }
        index.knows_environment = setting.environment_is_certain || !index.seems_foreign();
        index
    }

    fn add(&mut self, source: &'a Source, role: Role, literal: &'a Literal) {
        let uses = match role {
            _ if matches!(literal.name(), Some("true" | "false")) => return,
            _ if literal.is_dotted() => &mut self.calls,
            Role::Query | Role::Removal | Role::Trigger(_, TriggerKind::Belief) => &mut self.reads,
            Role::Assertion | Role::Trigger(_, TriggerKind::Test) => &mut self.writes,
            Role::Goal => &mut self.goals,
            Role::Trigger(TriggerOperator::Add, _) => &mut self.plans,
            Role::Trigger(TriggerOperator::Delete, _) => &mut self.failure_plans,
            Role::Action => &mut self.actions,
            Role::Data | Role::Trigger(TriggerOperator::GoalState, _) => {
                return self.data.extend(key(literal));
            }
        };
        uses.add(source, literal);
    }

    pub fn words(&self, kind: WordKind) -> impl Iterator<Item = &'a Word> + Clone + use<'a> {
        self.setting.words.iter().filter(move |word| word.kind == kind)
    }

    pub fn is_word(&self, kind: WordKind, (name, arity): Key<'_>) -> bool {
        self.words(kind).any(|word| match word.name.strip_suffix('*') {
            Some(prefix) => name.starts_with(prefix),
            None => word.name == name && word.arity.contains(&arity),
        })
    }

    /// Whether the program can get this belief without an environment.
    pub fn supplies(&self, belief: Key<'a>) -> bool {
        let is_jasons = belief.0.starts_with("jag_") || belief == ("provider", 2);
        self.writes.has(belief) || self.data.contains(&belief) || is_jasons
    }

    pub fn calls_any(&self, names: &[&str]) -> bool {
        self.calls.keys().any(|(name, _)| names.contains(&name))
    }

    /// Whether anything starts the program, unlike a file that is only ever included.
    pub fn has_initial_goal(&self) -> bool {
        self.program.clauses.iter().any(|(_, clause)| matches!(clause, Clause::Goal(_)))
    }

    /// How many of the names that only an environment could give are in the setting's words, and
    /// how many do not even resemble one. An action counts twice, as a common noun proves little.
    pub fn familiar_and_strange_names(&self) -> (usize, usize) {
        let percepts = self.reads.keys().filter(|&belief| !self.supplies(belief));
        let percepts = percepts.map(|percept| (WordKind::Percept, percept));
        let actions = self.actions.keys().filter(|&action| !self.plans.has(action));
        let actions = actions.map(|action| (WordKind::Action, action));
        let calls = self.calls.keys().filter(|(name, _)| is_from_library(name));
        let (mut familiar, mut strange) = (0, 0);
        let names = actions.chain(percepts).chain(calls.map(|call| (WordKind::Internal, call)));
        for (kind, key) in names.take(10 * MAX_WARNINGS) {
            let known = self.words(kind).map(|word| word.name.as_str());
            if self.is_word(kind, key) {
                familiar += if kind == WordKind::Percept { 1 } else { 2 };
            } else if known.clone().all(|name| name != key.0) && closest(key.0, known).is_none() {
                strange += 1;
            }
        }
        (familiar, strange)
    }

    /// A stray name or two are slips; more, and the program is meant for another environment.
    fn seems_foreign(&self) -> bool {
        let (familiar, strange) = self.familiar_and_strange_names();
        strange > familiar + usize::from(self.has_initial_goal())
    }
}

/// Whether a dotted name is outside the standard actions and functions.
pub(super) fn is_from_library(name: &str) -> bool {
    !name.starts_with('.') && !name.starts_with("math.") && name != "system.time"
}
