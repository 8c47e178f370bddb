//! How much memory an agent holds, and what fills it.

use std::rc::Rc;

use crate::agent::{Agent, Event};
use crate::intention::Handle;
use crate::memory::Meter;

impl Agent {
    pub fn measure(&self) -> Usage {
        let mut meter = Meter::default();
        let mut part = |count: &dyn Fn(&mut Meter)| {
            count(&mut meter);
            std::mem::take(&mut meter.bytes)
        };
        let beliefs = part(&|meter| {
            self.beliefs.measure(meter);
            meter.bytes += self.interned_bytes;
        });
        let events = part(&|meter| {
            meter.items::<Event>(self.events.common.len());
            self.pending_events().for_each(|event| meter.term(&event.literal));
            if let Some(seldom) = &self.seldom {
                meter.items::<Event>(
                    seldom.goal_states.len() + seldom.held.len() + seldom.questions.len(),
                );
                meter.terms(
                    seldom.namespace_properties.iter().flat_map(|(_, key, value)| [key, value]),
                );
            }
        });
        let intentions = part(&|meter| {
            meter.items::<Handle>(self.ready.common.len());
            let paused = self.paused.as_ref().map(|paused| &*paused.intention);
            self.intentions.iter().chain(paused).for_each(|intention| intention.measure(meter));
        });
        let plans = part(&|meter| {
            for listing in self
                .library
                .listings()
                .iter()
                .filter(|_| !Rc::ptr_eq(&self.library, &self.program.0.library))
            {
                meter.items::<crate::Plan>(1);
                meter.items::<crate::code::Step>(listing.plan.steps.len());
                meter.term(&listing.plan.term);
            }
        });
        Usage { beliefs, events, intentions, plans, mail: 0 }
    }
}

/// An agent's memory, in bytes.
pub(crate) struct Usage {
    beliefs: usize,
    events: usize,
    intentions: usize,
    plans: usize,
    pub mail: usize,
}

impl Usage {
    pub fn total(&self) -> usize {
        size_of::<Agent>() + self.beliefs + self.events + self.intentions + self.plans + self.mail
    }

    /// Says what filled the memory of `agent`.
    pub fn explain(&self, agent: &Agent, limit: usize) -> String {
        let largest =
            self.beliefs.max(self.events).max(self.intentions).max(self.plans).max(self.mail);
        let culprit = if largest == self.beliefs {
            let counts = agent
                .beliefs
                .predicates
                .iter()
                .map(|predicate| (predicate.entries().count(), predicate.functor));
            match counts.max_by_key(|(count, _)| *count) {
                Some((count, functor)) if 2 * agent.interned_bytes < largest => {
                    format!("beliefs, {count} of them `{functor}`")
                }
                _ => "atoms made at run time".to_owned(),
            }
        } else if largest == self.events {
            let newest = agent
                .events
                .common
                .back()
                .and_then(|event| Some((event.kind, event.literal.functor()?)));
            let example = newest.map(|(kind, functor)| format!(", such as `{kind}{functor}`"));
            format!("{} waiting events{}", agent.events.common.len(), example.unwrap_or_default())
        } else if largest == self.intentions {
            let paused = agent.paused.as_ref().map(|paused| &*paused.intention);
            let deepest = agent
                .intentions
                .iter()
                .chain(paused)
                .max_by_key(|intention| intention.frames.len());
            let example = deepest.and_then(|deepest| {
                let frame = deepest.frames.last()?;
                Some(format!(
                    ", the deepest with {} plans and at {}",
                    deepest.frames.len(),
                    frame.step()?.location
                ))
            });
            format!("{} intentions{}", agent.intentions.len(), example.unwrap_or_default())
        } else if largest == self.plans {
            format!("{} plans", agent.library.listings().len())
        } else {
            "unread messages and scheduled events".to_owned()
        };
        format!("it passed its memory limit of {} KiB, mostly with {culprit}", limit >> 10)
    }
}
