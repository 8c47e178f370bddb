//! What the agents of a system have in common: names, mail, time and onlookers.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::agent::Agent;
use crate::inbox::{Input, Mailbox, PostOffice};
use crate::intention::Intention;
use crate::random::Random;
use crate::{
    ActionError, AgentId, AgentOptions, Ending, EventKind, Interest, Observer, Program, Settings,
    Symbol, Term,
};

/// When a timer is due, and its number among those due then.
pub(crate) type TimerKey = (u64, u64);

pub(crate) enum Timer {
    Deliver(AgentId, Input),
    Kill(AgentId),
    Stop(i32),
}

/// An entry in the directory of services.
#[derive(Default)]
pub(crate) struct Service {
    pub providers: BTreeSet<AgentId>,
    pub subscribers: BTreeSet<AgentId>,
}

#[derive(Default)]
pub(crate) struct Society {
    pub settings: Settings,
    pub post: PostOffice,
    pub names: Vec<Symbol>,
    living: FxHashMap<&'static str, AgentId>,
    /// For each name that was asked for twice, the last suffix given.
    suffixes: FxHashMap<String, u32>,
    /// Agents made or ended during a turn, for the system to take in or clear away after it.
    pub newborn: Vec<Agent>,
    pub departed: Vec<(AgentId, Ending)>,
    pub exit_code: Option<i32>,
    pub now: u64,
    pub timers: BTreeMap<TimerKey, Timer>,
    timers_made: u64,
    pub services: FxHashMap<String, Service>,
    /// The programs of `.create_agent`, by file.
    pub programs: FxHashMap<String, Program>,
    pub hidden_namespaces: u32,
    pub observers: Vec<(Interest, Rc<RefCell<dyn Observer>>)>,
    pub interest: Interest,
    /// Ended intentions, whose room the next ones take over.
    #[allow(clippy::vec_box)]
    pub spare_intentions: Vec<Box<Intention>>,
    pub literals: crate::term::Literals,
    pub steps: u64,
    pub unhandled_failures: u64,
}

impl Society {
    #[inline]
    pub fn find(&self, name: &str) -> Option<AgentId> {
        self.living.get(name).copied()
    }

    pub fn living(&self) -> impl Iterator<Item = AgentId> + use<'_> {
        let mailboxes = self.post.mailboxes.iter().enumerate();
        mailboxes.filter(|(_, mailbox)| !mailbox.is_closed).map(|(index, _)| AgentId(index as u32))
    }

    /// Makes an agent. A name that is taken gets `_1`, `_2` and so on.
    pub fn create(
        &mut self,
        name: &str,
        program: &Program,
        options: Rc<AgentOptions>,
    ) -> Result<&mut Agent, ActionError> {
        let limits = self.settings.limits;
        if self.living.len() >= limits.agents {
            return Err(ActionError::limit(format!(
                "a system has at most {} agents",
                limits.agents
            )));
        }
        let mut unique = name.to_owned();
        while self.living.contains_key(unique.as_str()) {
            let suffix = self.suffixes.entry(name.to_owned()).or_default();
            *suffix += 1;
            unique = format!("{name}_{suffix}");
        }
        let (id, name) = (AgentId(self.names.len() as u32), Symbol::new(&unique));
        self.names.push(name);
        self.living.insert(name.as_str(), id);
        self.post.mailboxes.push(Mailbox::default());
        self.post.wake(id);
        let mut agent = Agent::new(
            id,
            name,
            program,
            options,
            Random::for_agent(self.settings.seed, id.index()),
        );
        agent.allowance = i64::try_from(limits.memory).unwrap_or(i64::MAX);
        self.newborn.push(agent);
        let last = self.newborn.len() - 1;
        Ok(&mut self.newborn[last])
    }

    pub fn end(&mut self, agent: AgentId, why: Ending) {
        let Some(mailbox) =
            self.post.mailboxes.get_mut(agent.index()).filter(|mailbox| !mailbox.is_closed)
        else {
            return;
        };
        *mailbox = Mailbox { is_closed: true, ..Mailbox::default() };
        self.living.remove(self.names[agent.index()].as_str());
        self.services.retain(|_, service| {
            service.providers.remove(&agent);
            service.subscribers.remove(&agent);
            !service.providers.is_empty() || !service.subscribers.is_empty()
        });
        self.departed.push((agent, why));
    }

    /// Tells an agent that it has so many milliseconds left.
    pub fn give_notice(&mut self, agent: AgentId, delay: f64) {
        let notice = Term::literal("jag_shutting_down", [delay.into()]).with_default_source();
        self.post.inbox(agent).push(Input::Event(EventKind::BeliefAdded, notice));
    }

    /// Sets a timer. One that is due already goes off at once, and has no key.
    pub fn schedule(&mut self, delay_ms: f64, timer: Timer) -> Option<TimerKey> {
        let due = self.now.saturating_add(delay_ms as u64);
        if due <= self.now {
            self.fire(timer);
            return None;
        }
        self.timers_made += 1;
        self.timers.insert((due, self.timers_made), timer);
        Some((due, self.timers_made))
    }

    #[inline]
    pub fn set_time(&mut self, now: u64) {
        self.now = self.now.max(now);
        while let Some(first) = self.timers.first_entry().filter(|first| first.key().0 <= self.now)
        {
            let timer = first.remove();
            self.fire(timer);
        }
    }

    fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::Deliver(agent, input) => self.post.inbox(agent).push(input),
            Timer::Kill(agent) => self.end(agent, Ending::Killed),
            Timer::Stop(code) => self.exit_code = self.exit_code.or(Some(code)),
        }
    }
}
