//! Starting an agent, and taking in what has reached it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Machine, solve};
use crate::agent::Origin;
use crate::compile::{Clauses, Knowledge};
use crate::inbox::Input;
use crate::intention::Interrupt;
use crate::term::{Kind, Structure};
use crate::{ActionError, Cause, EventId, EventKind, Functor, Symbol, Term};

impl Machine<'_> {
    /// Takes on the agent's program, whether its first or a new one.
    #[cold]
    pub(super) fn start(&mut self) {
        let replaced = self.agent.seldom.as_mut().and_then(|seldom| seldom.replaced.take());
        self.drop_everything();
        let (program, options) = (self.agent.program.clone(), Rc::clone(&self.agent.options));
        self.agent.library = Rc::clone(&program.0.library);
        self.agent.functions = Rc::clone(&program.0.functions);
        self.agent.beliefs.remove_rules();
        self.agent.has_started = true;
        if let Some(old) = replaced {
            self.forget_edited(&old.0.clauses, &program.0.clauses);
        }
        let kept: FxHashSet<_> = self.agent.beliefs.facts().filter_map(Term::functor).collect();
        let knowledge = options
            .beliefs
            .iter()
            .map(|belief| Knowledge::Fact(belief.clone().with_default_source()))
            .collect();
        let given = Clauses { knowledge, goals: options.goals.clone() };
        let is_wanted = |functor| !kept.contains(&functor);
        self.learn(&given.knowledge, is_wanted);
        self.learn(&program.0.clauses.knowledge, is_wanted);
        self.pursue(&given.goals);
        self.pursue(&program.0.clauses.goals);
    }

    /// Empties each predicate whose initial beliefs differ between two programs.
    fn forget_edited(&mut self, old: &Clauses, new: &Clauses) {
        let [old, new] = [old, new].map(|clauses| {
            let facts = clauses.knowledge.iter().filter_map(|known| match known {
                Knowledge::Fact(fact) => Some((fact.functor()?, fact.to_string())),
                Knowledge::Rule(_) => None,
            });
            facts.collect::<FxHashSet<_>>()
        });
        let edited: FxHashSet<_> = old.symmetric_difference(&new).map(|fact| fact.0).collect();
        let is_stale =
            |fact: &&Term| fact.functor().is_some_and(|functor| edited.contains(&functor));
        for fact in Vec::from_iter(self.agent.beliefs.facts().filter(is_stale).cloned()) {
            self.abolish(&fact, Cause::Initial);
        }
    }

    /// Each goes to the front, last first, which leaves them in the order written.
    pub fn learn(&mut self, knowledge: &[Knowledge], is_wanted: impl Fn(Functor) -> bool) {
        for known in knowledge.iter().rev() {
            match known {
                Knowledge::Rule(rule) => self.agent.beliefs.add_rule(Rc::clone(rule), false),
                Knowledge::Fact(fact)
                    if fact.is_literal() && fact.functor().is_some_and(&is_wanted) =>
                {
                    let fact = self.evaluate_initial(fact);
                    self.believe(fact, false, Cause::Initial);
                }
                Knowledge::Fact(_) => {}
            }
        }
    }

    pub fn pursue(&mut self, goals: &[Term]) {
        for goal in goals.iter().filter(|goal| goal.is_literal()) {
            let goal = self.evaluate_initial(goal).with_default_source();
            self.raise(EventKind::Achieve, goal, Cause::Initial);
        }
    }

    /// Works out `math.random` and `system.time` in an initial belief or goal.
    fn evaluate_initial(&mut self, term: &Term) -> Term {
        if term.is_ground() {
            return term.clone();
        }
        let mut bindings = crate::bindings::Bindings::default();
        let term = bindings.import(&self.draw(term));
        bindings.detach(&term, 0)
    }

    fn draw(&mut self, term: &Term) -> Term {
        match term {
            _ if term.is_ground() => term.clone(),
            Term::List(..) => Term::list_with_tail(
                term.items().map(|item| self.draw(item)),
                term.items().tail().clone(),
            ),
            Term::Structure(structure)
                if !matches!(structure.kind, Kind::Body { .. } | Kind::Plan | Kind::Rule) =>
            {
                let arguments: crate::term::Arguments =
                    structure.arguments().iter().map(|argument| self.draw(argument)).collect();
                let value =
                    crate::actions::agent_function(self, structure.functor.name(), &arguments);
                value.filter(|_| structure.kind == Kind::Function).unwrap_or_else(|| {
                    let annotations = self.draw(structure.annotations());
                    Structure::new(structure.kind, structure.functor, arguments, annotations, None)
                        .into_term()
                })
            }
            _ => term.clone(),
        }
    }

    /// Takes in all inputs and one message. True if there was any.
    #[inline]
    pub(super) fn sense(&mut self) -> bool {
        let mailbox = self.mailbox();
        let has_news = !mailbox.inputs.is_empty() || !mailbox.messages.is_empty();
        if has_news {
            self.take_news();
        }
        has_news
    }

    fn take_news(&mut self) {
        self.spend_on(super::STEP as usize / 4);
        self.agent.cycles_since_percepts += 1;
        if self.agent.cycles_since_percepts < self.agent.options.cycles_between_percepts {
            return;
        }
        self.agent.cycles_since_percepts = 0;
        if std::mem::take(&mut self.agent.is_sleeping) {
            self.raise_own(Symbol::JAG_AWAKING);
        }
        self.read_inputs();
        if let Some(message) = self.mailbox().messages.pop_front() {
            self.receive(message);
        }
    }

    /// True if the agent can sleep, and false if it first has a plan for that to run.
    #[inline]
    pub(super) fn fall_asleep(&mut self) -> bool {
        if !self.agent.library.minds_sleep || std::mem::replace(&mut self.agent.is_sleeping, true) {
            return true;
        }
        !self.raise_own(Symbol::JAG_SLEEPING)
    }

    fn raise_own(&mut self, name: Symbol) -> bool {
        let has_plan = self.agent.library.names(EventKind::BeliefAdded, Functor::new(name, 0));
        if has_plan {
            self.raise(EventKind::BeliefAdded, Term::Atom(name), Cause::Agent);
        }
        has_plan
    }

    pub(super) fn read_inputs(&mut self) {
        if self.mailbox().inputs.is_empty() {
            return;
        }
        let mut inputs = std::mem::take(&mut self.mailbox().inputs);
        for input in inputs.drain(..) {
            self.read_input(input);
        }
        let mailbox = self.mailbox();
        if mailbox.inputs.is_empty() {
            mailbox.inputs = inputs;
        }
    }

    #[inline]
    fn read_input(&mut self, input: Input) {
        match input {
            Input::AddPercept(percept) if percept.is_literal() => self.perceive(percept),
            Input::AddBelief(belief) if belief.is_literal() => {
                self.believe(belief.with_default_source(), false, Cause::Host)
            }
            Input::RemovePercept(pattern) => self.lose_percepts(&pattern),
            Input::RemoveBelief(pattern) => self.abolish(&pattern, Cause::Host),
            Input::SetPercepts(percepts) => self.replace_percepts(percepts),
            Input::Event(kind, literal) if literal.is_literal() => {
                self.raise(kind, literal, Cause::Host)
            }
            Input::Scheduled(generation, kind, literal)
                if generation == self.agent.schedule_generation =>
            {
                self.raise(kind, literal, Cause::Agent);
            }
            Input::Deadline(event) if self.agent.paused.is_none() || self.abandon_paused(event) => {
                self.miss_deadline(event)
            }
            // These change intentions, which must wait until the paused cycle is over.
            Input::Finish(..) | Input::Timeout(_) | Input::Deadline(_)
                if self.agent.paused.is_some() =>
            {
                self.mailbox().inputs.push(input)
            }
            Input::Finish(ticket, result) => self.finish_action(ticket, result),
            Input::Timeout(ticket) => self.time_out(ticket),
            _ => {}
        }
    }

    /// Gives up the paused query if it runs for the goal that `event` posted.
    fn abandon_paused(&mut self, event: EventId) -> bool {
        let is_late = |paused: &mut super::Paused| {
            paused.intention.frames.iter().any(|frame| frame.event == event)
        };
        let Some(mut paused) = self.agent.paused.take_if(is_late) else { return false };
        solve::abandon(&mut paused.intention, &paused.work.0);
        self.agent.intentions.put(paused.intention);
        true
    }

    fn miss_deadline(&mut self, event: EventId) {
        let error = || Some(ActionError::new("deadline_reached", ""));
        for slot in self.agent.intentions.by_age() {
            let frames =
                self.agent.intentions.at(slot).map_or(&[][..], |intention| &intention.frames);
            let is_late = |frame: &crate::intention::Frame| {
                frame.event == event && frame.role != crate::intention::Role::Failed
            };
            if let Some(depth) = frames.iter().position(is_late) {
                self.interrupt(slot, Interrupt::Fail(depth as u32, error()));
            }
        }
        for late in self.take_events(|_, pending| pending.id == event) {
            self.fail_pending(late, error());
        }
    }

    /// Removes the pending events that `is_wanted` picks.
    pub fn take_events(
        &mut self,
        mut is_wanted: impl FnMut(&crate::agent::Agent, &crate::agent::Event) -> bool,
    ) -> Vec<crate::agent::Event> {
        let wanted: Vec<_> = self
            .agent
            .pending_events()
            .filter(|event| is_wanted(self.agent, event))
            .map(|event| event.id)
            .collect();
        self.spend_on(16 * self.agent.events.common.len());
        if wanted.is_empty() {
            return Vec::new();
        }
        let wanted = rustc_hash::FxHashSet::from_iter(wanted);
        let agent = &mut *self.agent;
        let seldom = agent.seldom.get_or_insert_default();
        let mut taken: Vec<_> =
            seldom.held.extract_if(.., |event| wanted.contains(&event.id)).collect();
        for queue in [&mut agent.events.atomic, &mut seldom.goal_states, &mut agent.events.common] {
            let mut events = Vec::from(std::mem::take(queue));
            taken.extend(events.extract_if(.., |event| wanted.contains(&event.id)));
            *queue = events.into();
        }
        taken
    }

    /// Fails a goal that has no plan yet.
    pub fn fail_pending(&mut self, event: crate::agent::Event, error: Option<ActionError>) {
        let (mut intention, goal) = if let Origin::Intention(handle) = event.origin {
            let Some(mut intention) = self.agent.intentions.claim(handle) else { return };
            self.cancel(&mut intention);
            (intention, event.literal)
        } else {
            let mut intention = self.new_intention();
            let goal = intention.bindings.import(&event.literal);
            intention.posted = intention.exit();
            self.number(&mut intention);
            (intention, goal)
        };
        self.fail_goal(&mut intention, event.kind, goal, error);
        self.put_back(intention);
    }
}
