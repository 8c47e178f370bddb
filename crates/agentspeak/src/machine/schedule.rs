//! The queues of events and intentions.

use super::Machine;
use crate::agent::{Event, Origin};
use crate::inbox::Input;
use crate::intention::{Intention, Wait};
use crate::society::Timer;
use crate::{
    ActionEnd, Cause, EventKind, IntentionEnd, IntentionView, Observation, Symbol, Term, Ticket,
    Trigger,
};

/// How many ended intentions are kept for their room, and how large they may be.
const SPARE_INTENTIONS: usize = 64;
const SPARE_FRAMES: usize = 64;

impl Machine<'_> {
    /// An intention with a slot and no plan.
    #[inline]
    pub(super) fn new_intention(&mut self) -> Box<Intention> {
        let mut intention = self.society.spare_intentions.pop().unwrap_or_default();
        (intention.slot, intention.serial) =
            (self.agent.intentions.reserve(), self.agent.next_serial());
        intention
    }

    #[inline]
    pub(super) fn number(&mut self, intention: &mut Intention) {
        if intention.id == 0 {
            self.agent.intentions_made += 1;
            intention.id = self.agent.intentions_made;
        }
    }

    /// Puts away the running intention, with the event that it posted or the query that paused.
    #[inline]
    pub(super) fn park(&mut self, intention: Box<Intention>) {
        if let Some(event) = self.posted.take() {
            self.agent.events.lane(intention.is_atomic()).push_front(event);
        }
        match self.pausing.take() {
            Some(work) => self.agent.paused = Some(super::Paused { intention, work }),
            None => self.put_back(intention),
        }
    }

    /// Whether nothing but `intention`, and the event that it posted, could have the next turns.
    #[inline(always)]
    pub(super) fn is_alone(&self, intention: &Intention) -> bool {
        let agent = &*self.agent;
        let is_clear =
            agent.ready.common.len() | agent.events.common.len() == 0 || intention.is_atomic();
        is_clear
            && agent.atomic_intentions == u32::from(intention.is_counted_atomic)
            && intention.interrupt.is_none()
            && self.is_undisturbed()
    }

    /// Whether the agent has nothing to do outside its common queues.
    #[inline(always)]
    pub(super) fn is_undisturbed(&self) -> bool {
        let (agent, mailbox) = (&*self.agent, &self.society.post.mailboxes[self.agent.id.index()]);
        let waiting = mailbox.inputs.len()
            | mailbox.messages.len()
            | agent.events.atomic.len()
            | agent.woken.len()
            | agent.tests.len();
        waiting == 0
            && !(agent.has_scopes | agent.library.has_goal_states)
            && (agent.formula_watchers.is_empty()
                || agent.beliefs.changed & agent.watched == 0
                    && agent.watched & crate::beliefs::VOLATILE == 0
                    && agent.beliefs.changed != !0)
    }

    /// Puts away an intention that was taken out: at the back of the queue if it can run.
    #[inline]
    pub fn put_back(&mut self, mut intention: Box<Intention>) {
        if intention.interrupt.is_some() {
            self.obey(&mut intention);
        }
        let is_active = intention.end.is_none() && !intention.is_suspended;
        let is_atomic = is_active && intention.is_atomic();
        if is_atomic != intention.is_counted_atomic {
            intention.is_counted_atomic = is_atomic;
            self.agent.atomic_intentions =
                self.agent.atomic_intentions.wrapping_add_signed(if is_atomic { 1 } else { -1 });
        }
        if intention.end.is_some() {
            return self.retire(intention);
        }
        if is_active && matches!(intention.wait, Wait::Nothing) {
            self.agent.ready.lane(is_atomic).push_back(intention.handle());
        }
        self.agent.intentions.put(intention);
    }

    pub(super) fn retire(&mut self, mut intention: Box<Intention>) {
        if let (Some(end), 1..) = (intention.end, intention.id) {
            self.observe(|machine| {
                machine.tell(&Observation::IntentionEnded { intention: intention.id, end })
            });
        }
        self.agent.intentions.release(intention.slot);
        let is_small =
            intention.frames.capacity().max(intention.callers.capacity()) <= SPARE_FRAMES;
        if is_small && self.society.spare_intentions.len() < SPARE_INTENTIONS {
            intention.clear();
            self.society.spare_intentions.push(intention);
        }
    }

    /// Ends whatever an intention waits for, and voids its place in any queue.
    pub(super) fn withdraw(&mut self, intention: &mut Intention) -> Wait {
        if let Some(timer) = intention.timer.take() {
            self.society.timers.remove(&timer);
        }
        intention.serial = self.agent.next_serial();
        std::mem::take(&mut intention.wait)
    }

    /// Withdraws an intention out of turn, and tells the host if it had an action pending.
    pub(super) fn cancel(&mut self, intention: &mut Intention) {
        let ticket =
            Ticket { agent: self.agent.id, slot: intention.slot, serial: intention.serial };
        if let Wait::Action { .. } = self.withdraw(intention) {
            self.observe(|machine| {
                machine.tell(&Observation::ActionEnded { ticket, end: ActionEnd::Dropped })
            });
            self.host.action_dropped(ticket);
        }
    }

    /// Drops all intentions and events, for an agent that ends or gets another program.
    pub fn drop_everything(&mut self) {
        let paused = self.agent.paused.take().map(|paused| paused.intention);
        let others: Vec<_> = self
            .agent
            .intentions
            .by_age()
            .into_iter()
            .filter_map(|slot| self.agent.intentions.take(slot))
            .collect();
        for mut intention in others.into_iter().chain(paused) {
            self.cancel(&mut intention);
            (intention.interrupt, intention.end) = (None, Some(IntentionEnd::Dropped));
            self.put_back(intention);
        }
        (self.agent.events, self.agent.ready, self.agent.tests, self.agent.seldom) =
            Default::default();
        self.cancel_scheduled_events();
    }

    /// Cancels the events of `.at`, even those that are due and not yet read.
    pub fn cancel_scheduled_events(&mut self) {
        self.agent.schedule_generation += 1;
        if std::mem::take(&mut self.agent.has_scheduled) {
            let id = self.agent.id;
            self.society.timers.retain(|_, timer| !matches!(timer, Timer::Deliver(agent, Input::Scheduled(..)) if *agent == id));
        }
    }

    #[inline]
    pub(super) fn next_intention(&mut self) -> Option<Box<Intention>> {
        let is_atomic = self.agent.atomic_intentions > 0;
        if self.agent.options.hooks.intentions && !is_atomic {
            self.let_host_pick_intention();
        }
        loop {
            let handle = self.agent.ready.lane(is_atomic).pop_front()?;
            if let Some(intention) = self.agent.intentions.claim(handle) {
                return Some(intention);
            }
        }
    }

    #[cold]
    fn let_host_pick_intention(&mut self) {
        let (me, agent) = (self.agent.reference(), &mut *self.agent);
        agent.ready.common.retain(|&handle| agent.intentions.get(handle).is_some());
        if agent.ready.common.len() > 1 {
            let ready =
                agent.ready.common.iter().filter_map(|&handle| agent.intentions.get(handle));
            let choice =
                self.host.select_intention(me, &ready.map(IntentionView).collect::<Vec<_>>());
            bring_forward(&mut agent.ready.common, choice);
        }
    }

    /// The next event, with the intention that waits for it.
    #[inline]
    pub(super) fn next_event(&mut self) -> Option<(Event, Option<Box<Intention>>)> {
        loop {
            let event = match self.agent.events.atomic.pop_front() {
                Some(event) => event,
                None if self.agent.atomic_intentions > 0 => return None,
                None => self.next_common_event()?,
            };
            let Origin::Intention(handle) = event.origin else { return Some((event, None)) };
            match self.agent.intentions.claim(handle) {
                Some(intention) if intention.is_suspended => {
                    self.agent.intentions.put(intention);
                    self.agent.seldom().held.push(event);
                }
                Some(intention) => return Some((event, Some(intention))),
                None => {}
            }
        }
    }

    #[inline]
    fn next_common_event(&mut self) -> Option<Event> {
        if let Some(event) =
            self.agent.seldom.as_mut().and_then(|seldom| seldom.goal_states.pop_front())
        {
            return Some(event);
        }
        if self.agent.options.hooks.events && self.agent.events.common.len() > 1 {
            self.let_host_pick_event();
        }
        self.agent.events.common.pop_front()
    }

    #[cold]
    fn let_host_pick_event(&mut self) {
        let agent = &mut *self.agent;
        agent.events.common.retain(|event| !matches!(event.origin, Origin::Intention(handle) if agent.intentions.get(handle).is_none()));
        let triggers = agent
            .events
            .common
            .iter()
            .map(|event| Trigger { kind: event.kind, literal: agent.literal_of(event) });
        let choice = self.host.select_event(agent.reference(), &triggers.collect::<Vec<_>>());
        bring_forward(&mut agent.events.common, choice);
    }

    /// Whether a belief event could start a plan.
    #[inline]
    pub(super) fn is_awaited(&self, kind: EventKind, literal: &Term) -> bool {
        self.agent.has_scopes
            || literal
                .functor()
                .is_some_and(|functor| self.agent.library.has_candidates(kind, functor))
    }

    /// Queues an event that no intention waits for. Its literal is detached.
    pub fn raise(&mut self, kind: EventKind, literal: Term, cause: Cause) {
        if !self.agent.event_watchers.is_empty() {
            self.wake_watchers(kind, &literal);
        }
        if kind.is_belief_change()
            && !self.is_awaited(kind, &literal)
            && !self.agent.options.requeues_events
        {
            return;
        }
        let event = self.announce(kind, literal, None, cause);
        self.agent.events.common.push_back(event);
    }

    /// Makes an event for which `intention` waits, whose `posted` must be set.
    #[inline(always)]
    pub(super) fn post(
        &mut self,
        intention: &mut Intention,
        kind: EventKind,
        literal: Term,
        cause: Cause,
    ) -> Event {
        if !self.agent.event_watchers.is_empty() {
            self.wake_watchers(kind, &intention.bindings.detach(&literal, 0));
        }
        intention.await_plan(true);
        self.announce(kind, literal, Some(intention), cause)
    }

    /// Numbers an event, and makes it known.
    #[inline(always)]
    pub(super) fn announce(
        &mut self,
        kind: EventKind,
        literal: Term,
        poster: Option<&Intention>,
        cause: Cause,
    ) -> Event {
        self.agent.events_made += 1;
        // A goal has a source, so one with a deadline has two annotations.
        if self.interest.changes
            || self.agent.library.has_goal_states
            || literal.annotations().len() > 1
        {
            self.publish(kind, &literal, poster, cause);
        }
        let origin =
            poster.map_or(Origin::Outside, |intention| Origin::Intention(intention.handle()));
        Event { id: self.agent.events_made, kind, literal, origin }
    }

    #[inline(never)]
    fn publish(
        &mut self,
        kind: EventKind,
        literal: &Term,
        poster: Option<&Intention>,
        cause: Cause,
    ) {
        let event = self.agent.events_made;
        let detached = || match poster {
            Some(intention) => intention.bindings.inspect(|bindings| bindings.detach(literal, 0)),
            None => literal.clone(),
        };
        self.observe(|machine| {
            machine.tell(&Observation::EventRaised {
                event,
                trigger: &Trigger { kind, literal: detached() },
                cause,
            });
        });
        if kind.is_goal() && self.agent.library.has_goal_states {
            self.report_state(EventKind::Achieve, detached(), "pending", None);
        }
        if kind == EventKind::Achieve
            && let Some(deadline) = literal.annotation(Symbol::HARD_DEADLINE)
            && let [Term::Number(delay)] = deadline.arguments()
        {
            self.agent.has_deadlines = true;
            self.society.schedule(*delay, Timer::Deliver(self.agent.id, Input::Deadline(event)));
        }
    }

    /// Has `^!goal[state(…)]` raised in the next cycle, if a plan could match it.
    #[cold]
    pub fn report_state(&mut self, kind: EventKind, goal: Term, state: &str, reason: Option<Term>) {
        let Some(kind) = kind.state().filter(|_| self.agent.library.has_goal_states) else {
            return;
        };
        if goal
            .functor()
            .is_some_and(|functor| self.agent.library.candidates(kind, functor).is_some())
        {
            let reason =
                Term::literal(Symbol::REASON, [reason.unwrap_or_else(|| Term::string(""))]);
            let state = Term::literal(Symbol::STATE, [Term::atom(state)]).annotated([reason]);
            self.agent.seldom().new_goal_states.push((kind, goal.annotated([state])));
        }
    }

    /// The same for the goal that an intention is working on.
    #[inline]
    pub fn report_top_state(
        &mut self,
        intention: &Intention,
        state: &str,
        reason: impl FnOnce() -> Option<Term>,
    ) {
        if self.agent.library.has_goal_states
            && let Some((_, frame)) =
                intention.visible_frames().next().filter(|(_, frame)| frame.kind.is_goal())
        {
            self.report_state(frame.kind, intention.goal_of(frame), state, reason());
        }
    }

    /// Reports that a goal has ended in this state.
    #[cold]
    pub fn report_end(&mut self, kind: EventKind, goal: Term, state: &str) {
        self.report_state(kind, goal.clone(), state, None);
        self.report_state(kind, goal, "finished", None);
    }
}

fn bring_forward<T>(queue: &mut std::collections::VecDeque<T>, index: usize) {
    if let Some(chosen) = queue.remove(index) {
        queue.push_front(chosen);
    }
}
