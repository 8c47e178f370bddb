//! Choosing a plan for an event.

use std::rc::Rc;

use super::solve::{Answer, Query, abandon, commit};
use super::{Machine, Task};
use crate::agent::{Event, Origin};
use crate::bindings::{Base, Bindings, Mark, Value, relate};
use crate::code::{Guard, Pc, Plan};
use crate::intention::{Intention, Scope, Wait};
use crate::library::Candidates;
use crate::{ActionError, EventKind, Functor, Observation, Rejection, Symbol, Term, Trigger};

/// The search for a plan, as far as it has got.
pub(super) struct Selection {
    pub event: Event,
    /// In the cells of the intention.
    pub literal: Term,
    pub candidates: Candidates,
    /// The innermost scope whose sub-plans are among them.
    pub scope: Option<Rc<Scope>>,
    /// The candidate that is being tried, and its window.
    index: usize,
    base: Base,
    mark: Mark,
    /// Whether the running query is the agent's `select__option` rule.
    is_filtering: bool,
    /// For the host to choose from: each applicable candidate with the values of its variables.
    options: Vec<(usize, Term)>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Handling {
    Done,
    /// The event was dropped, which does not use up the cycle.
    Discarded,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn deliberate(&mut self) -> bool {
        let mut has_worked = false;
        while let Some((event, poster)) = self.next_event() {
            has_worked = true;
            if self.handle(event, poster) == Handling::Done {
                break;
            }
        }
        has_worked
    }

    #[inline]
    fn handle(&mut self, event: Event, poster: Option<Box<Intention>>) -> Handling {
        let (intention, literal) = match poster {
            Some(mut intention) => {
                intention.wait = Wait::Nothing;
                (intention, event.literal.clone())
            }
            None => {
                let mut intention = self.new_intention();
                let literal = intention.bindings.import(&event.literal);
                intention.posted = intention.exit();
                (intention, literal)
            }
        };
        self.observe(|machine| {
            let trigger = &Trigger {
                kind: event.kind,
                literal: intention.bindings.inspect(|bindings| bindings.detach(&literal, 0)),
            };
            machine.tell(&Observation::EventSelected { event: event.id, trigger });
        });
        let functor = literal.functor().unwrap_or(Functor::new(Symbol::NONE, 0));
        let (candidates, scope) = if self.agent.has_scopes {
            self.scoped_candidates(&event, functor, &intention)
        } else {
            (self.agent.library.candidates(event.kind, functor), None)
        };
        self.agent.rejected.clear();
        let (candidates, mark) = (candidates.unwrap_or_default(), intention.bindings.mark());
        let options = Vec::new();
        let selection = Selection {
            event,
            literal,
            candidates,
            scope,
            index: 0,
            base: 0,
            mark,
            is_filtering: false,
            options,
        };
        self.select(intention, selection, None)
    }

    /// The sub-plans in reach, innermost first, and then the agent's plans.
    #[cold]
    fn scoped_candidates(
        &mut self,
        event: &Event,
        functor: Functor,
        intention: &Intention,
    ) -> (Option<Candidates>, Option<Rc<Scope>>) {
        let scope = match &event.origin {
            Origin::Scope(scope) if scope.lease.strong_count() == 0 => return (None, None),
            Origin::Scope(scope) => {
                return (
                    scope_candidates(scope, event.kind, functor, None),
                    Some(Rc::clone(scope)),
                );
            }
            Origin::Intention(_) => intention.frames.last().and_then(|frame| frame.scope.clone()),
            Origin::Outside => {
                if event.kind.is_belief_change() {
                    self.offer_to_scopes(event, functor);
                }
                None
            }
        };
        let outermost = self.agent.library.candidates(event.kind, functor);
        match &scope {
            Some(inner) => (scope_candidates(inner, event.kind, functor, outermost), scope),
            None => (outermost, None),
        }
    }

    /// Gives each running goal whose sub-plans could catch an outside event a copy of it.
    fn offer_to_scopes(&mut self, event: &Event, functor: Functor) {
        let mut scopes = Vec::<Rc<Scope>>::new();
        for intention in self
            .agent
            .intentions
            .by_age()
            .into_iter()
            .filter_map(|slot| self.agent.intentions.at(slot))
        {
            let mut running = intention.tenancies.iter().rev().map(|tenancy| &tenancy.scope);
            let catcher = running.find(|scope| sub_plans(scope, event.kind, functor).is_some());
            scopes.extend(
                catcher
                    .filter(|scope| !scopes.iter().any(|known| Rc::ptr_eq(known, scope)))
                    .cloned(),
            );
        }
        for scope in scopes {
            let copy = Event {
                id: event.id,
                kind: event.kind,
                literal: event.literal.clone(),
                origin: Origin::Scope(scope),
            };
            self.agent.events.common.push_back(copy);
        }
    }

    /// Tries the candidates in order, starting with the paused `query` if there is one.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        mut intention: Box<Intention>,
        mut selection: Selection,
        mut query: Option<Query>,
    ) -> Handling {
        let candidates = Rc::clone(&selection.candidates);
        let is_plain = !self.agent.options.hooks.options && !self.agent.beliefs.filters_options;
        loop {
            if query.is_none() && !self.find_relevant(&mut intention, &mut selection) {
                return self.conclude(intention, selection);
            }
            let plan = &candidates[selection.index].plan;
            if query.is_none() && is_plain && plan.conditions.is_empty() {
                self.adopt(intention, selection, plan);
                return Handling::Done;
            }
            let mut running = query
                .take()
                .unwrap_or_else(|| Query::new(&plan.code, 0, selection.base, intention.floor()));
            let introspects = plan.code.traits.introspects || self.agent.beliefs.traits.introspects;
            if introspects {
                self.selected = Some((selection.event.kind, selection.literal.clone()));
            }
            let answer = self.solve(&mut intention, &mut running);
            if introspects {
                self.selected = None;
            }
            match answer {
                Answer::Paused => {
                    self.pause(intention, running, Task::Select(selection));
                    return Handling::Done;
                }
                Answer::Error(error) => {
                    intention.bindings.undo(selection.mark);
                    self.fail_selection(intention, selection, error);
                    return Handling::Done;
                }
                Answer::Yes if is_plain => {
                    commit(&mut intention, &running);
                    self.adopt(intention, selection, plan);
                    return Handling::Done;
                }
                Answer::Yes => query = self.weigh_option(&mut intention, &mut selection, running),
                Answer::No if selection.is_filtering => {}
                Answer::No => {
                    intention.bindings.undo(selection.mark);
                    self.agent.rejected.push((selection.index as u32, running.furthest));
                    self.observe_rejection(&mut intention, &selection, Some(running.furthest));
                }
            }
            if query.is_none() {
                intention.bindings.undo(selection.mark);
                (selection.index, selection.is_filtering) = (selection.index + 1, false);
            }
        }
    }

    /// Moves on to the next candidate whose trigger unifies, and leaves it unified.
    #[inline(always)]
    fn find_relevant(&mut self, intention: &mut Intention, selection: &mut Selection) -> bool {
        let skips_queries = !self.agent.beliefs.traits.has_effects;
        while let Some(candidate) = selection.candidates.get(selection.index) {
            let guard =
                candidate.guard.as_ref().filter(|guard| skips_queries || !guard.follows_query);
            if guard.is_none_or(|guard| passes(guard, &selection.literal, &intention.bindings)) {
                self.spend_step(&candidate.plan.code.location);
                if let Some(base) =
                    unify_trigger(&mut intention.bindings, &candidate.plan, selection)
                {
                    selection.base = base;
                    return true;
                }
                intention.bindings.undo(selection.mark);
            }
            self.observe_rejection(intention, selection, None);
            selection.index += 1;
        }
        false
    }

    #[inline]
    fn observe_rejection(
        &self,
        intention: &mut Intention,
        selection: &Selection,
        furthest: Option<Pc>,
    ) {
        self.observe(|machine| {
            let rejection = &explain(&mut intention.bindings, selection, selection.index, furthest);
            machine.tell(&Observation::PlanRejected { event: selection.event.id, rejection });
        });
    }

    /// Deals with a solution when the first one is not simply taken. Gives the query to run next
    /// for the same candidate.
    #[cold]
    fn weigh_option(
        &mut self,
        intention: &mut Intention,
        selection: &mut Selection,
        mut query: Query,
    ) -> Option<Query> {
        let plan = Rc::clone(&selection.candidates[selection.index].plan);
        if selection.is_filtering {
            abandon(intention, &query);
        } else if self.agent.beliefs.filters_options {
            commit(intention, &query);
            selection.is_filtering = true;
            let trigger =
                Trigger { kind: selection.event.kind, literal: selection.literal.clone() }
                    .to_term();
            let id = Term::Number(if intention.id == 0 { -1.0 } else { intention.id as f64 });
            let option = intention.bindings.resolve(&plan.labelled(&plan.label), selection.base);
            let bindings = crate::actions::bindings_term(intention, &plan.code, selection.base);
            let filter = Term::literal(Symbol::SELECT_OPTION, [trigger, id, option, bindings]);
            let code = self.compile_query(intention, &filter, plan.location());
            return Some(Query::new(&code, 0, 0, intention.floor()));
        }
        selection
            .options
            .push((selection.index, intention.bindings.snapshot(selection.base, plan.code.cells)));
        query.must_backtrack = true;
        if !selection.is_filtering && plan.has_flag(Symbol::ALL_UNIFS) {
            return Some(query);
        }
        intention.cut(query.floor);
        None
    }

    /// Ends a selection that has run out of candidates.
    fn conclude(&mut self, mut intention: Box<Intention>, mut selection: Selection) -> Handling {
        if let Err(error) = intention.bindings.check() {
            self.fail_selection(intention, selection, error);
            return Handling::Done;
        }
        if !selection.options.is_empty() {
            let plan = self.choose_option(&mut intention, &mut selection);
            self.adopt(intention, selection, &plan);
            return Handling::Done;
        }
        let (kind, event) = (selection.event.kind, selection.event.id);
        self.observe(|machine| machine.tell(&Observation::NoPlan { event }));
        if kind.is_goal() || kind.is_failure() {
            let (id, quality) = if selection.candidates.is_empty() {
                ("no_relevant", "relevant")
            } else {
                ("no_applicable", "applicable")
            };
            let goal = Trigger { kind, literal: intention.bindings.resolve(&selection.literal, 0) };
            let message = format!(
                "Found a goal for which there is no {quality} plan: {}",
                crate::call::abridged(&goal)
            );
            self.fail_selection(intention, selection, ActionError::new(id, message));
        } else if let Origin::Intention(_) = selection.event.origin {
            intention.advance();
            self.put_back(intention);
        } else {
            self.retire(intention);
            if !self.agent.options.requeues_events
                || !matches!(selection.event.origin, Origin::Outside)
            {
                return Handling::Discarded;
            }
            self.spend_on(super::STEP as usize);
            self.agent.events.common.push_back(selection.event);
        }
        Handling::Done
    }

    #[cold]
    fn choose_option(&mut self, intention: &mut Intention, selection: &mut Selection) -> Rc<Plan> {
        let mut choice = 0;
        if self.agent.options.hooks.options {
            let plans: Vec<_> = selection
                .options
                .iter()
                .map(|(index, _)| &*selection.candidates[*index].plan)
                .collect();
            let event = Trigger {
                kind: selection.event.kind,
                literal: intention.bindings.detach(&selection.literal, 0),
            };
            choice = self.host.select_option(self.agent.reference(), &event, &plans);
        }
        let (index, values) =
            selection.options.get(choice).unwrap_or(&selection.options[0]).clone();
        let plan = Rc::clone(&selection.candidates[index].plan);
        selection.base =
            unify_trigger(&mut intention.bindings, &plan, selection).unwrap_or_default();
        intention.bindings.restore(selection.base, &values);
        plan
    }

    /// Why each candidate was turned down.
    pub(super) fn rejections(
        &self,
        intention: &mut Intention,
        selection: &Selection,
    ) -> Vec<Rejection> {
        let mut rejected = self.agent.rejected.iter().peekable();
        let tried = (0..selection.index.min(selection.candidates.len())).map(|index| {
            let furthest = rejected
                .next_if(|(tried, _)| *tried as usize == index)
                .map(|(_, furthest)| *furthest);
            explain(&mut intention.bindings, selection, index, furthest)
        });
        tried.collect()
    }
}

fn sub_plans(scope: &Scope, kind: EventKind, functor: Functor) -> Option<Candidates> {
    scope.plan.scope.as_ref()?.plans.candidates(kind, functor)
}

pub(super) fn scope_candidates(
    scope: &Scope,
    kind: EventKind,
    functor: Functor,
    outermost: Option<Candidates>,
) -> Option<Candidates> {
    let scopes = std::iter::successors(Some(scope), |scope| scope.parent.as_deref());
    let lists = scopes.filter_map(|scope| sub_plans(scope, kind, functor)).chain(outermost);
    lists.reduce(|inner, outer| Rc::new(inner.iter().chain(outer.iter()).cloned().collect()))
}

/// The running plan of which `plan` is a sub-plan.
pub(super) fn parent_scope<'a>(
    plan: &Plan,
    innermost: Option<&'a Rc<Scope>>,
) -> Option<&'a Rc<Scope>> {
    std::iter::successors(innermost, |scope| scope.parent.as_ref())
        .find(|scope| scope.plan.nesting + 1 == plan.nesting)
}

#[inline(always)]
fn passes(guard: &Guard, event: &Term, bindings: &Bindings) -> bool {
    let Some(argument) = event.arguments().get(guard.argument as usize) else { return true };
    match (bindings.value(argument, 0), &guard.value) {
        (Value::Bound(Term::Number(argument), _), Term::Number(value)) => {
            relate(guard.operator, argument, value)
        }
        (Value::Bound(argument @ (Term::Atom(_) | Term::Number(_)), _), value) => {
            relate(guard.operator, argument, value)
        }
        _ => true,
    }
}

/// Opens a window for `plan`, and unifies its trigger with the event.
#[inline(always)]
fn unify_trigger(bindings: &mut Bindings, plan: &Plan, selection: &Selection) -> Option<Base> {
    let base = bindings.allocate(plan.code.cells);
    if plan.nesting > 0 {
        bindings.restore(base, &parent_scope(plan, selection.scope.as_ref())?.values);
    }
    bindings.match_head(&plan.head, base, &selection.literal, 0, true).then_some(base)
}

/// `furthest` is the op that the candidate's context reached, if it ran.
#[cold]
fn explain(
    bindings: &mut Bindings,
    selection: &Selection,
    index: usize,
    furthest: Option<Pc>,
) -> Rejection {
    let (plan, mark, had_fault) =
        (&selection.candidates[index].plan, bindings.mark(), bindings.has_fault());
    let condition = unify_trigger(bindings, plan, selection).and_then(|base| {
        let op = furthest.or(plan.guard.as_ref().and_then(|guard| guard.op))?;
        let condition = plan
            .conditions
            .iter()
            .find(|condition| op < condition.end)
            .or(plan.conditions.last())?;
        Some((condition.location.clone(), bindings.detach(&condition.formula, base)))
    });
    bindings.undo(mark);
    if !had_fault {
        let _onlookers_fault = bindings.check();
    }
    Rejection { plan: plan.head(), label: plan.label.clone(), condition }
}

impl Selection {
    /// The window of the candidate that is unified.
    #[inline]
    pub fn base(&self) -> Base {
        self.base
    }
}
