//! Choosing a plan for an event.

use std::rc::Rc;

use super::solve::{Answer, Query, abandon, commit};
use super::{Machine, Task};
use crate::agent::{Event, Origin};
use crate::bindings::{Base, Bindings, Mark, Value};
use crate::code::{Op, Pc, Plan};
use crate::intention::{Intention, Scope};
use crate::library::{Candidate, Candidates};
use crate::{ActionError, EventKind, Functor, Observation, Rejection, Symbol, Term, Trigger};

/// The search for a plan, as far as it has got.
pub(super) struct Selection {
    /// With its literal in the cells of the intention.
    pub event: Event,
    pub candidates: Candidates,
    /// The innermost scope whose sub-plans are among them.
    pub scope: Option<Rc<Scope>>,
    /// The candidate that is being tried, and its window.
    index: usize,
    pub base: Base,
    mark: Mark,
    options: Option<Box<Options>>,
}

/// What is kept when the host, or the agent's `select__option` rule, has a say.
#[derive(Default)]
struct Options {
    /// Whether the running query is that rule.
    is_filtering: bool,
    /// Each applicable candidate with the values of its variables.
    found: Vec<(usize, Term)>,
}

/// What the context of one candidate comes to.
enum Verdict {
    Applies,
    /// With the last op that it reached.
    False(Pc),
    /// It was weighed as an option.
    Noted,
    /// There is another query to run for it.
    Again(Box<Query>),
    Paused(Box<Query>),
    Error(ActionError),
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
        while let Some((mut event, poster)) = self.next_event() {
            has_worked = true;
            let mut intention = poster.unwrap_or_else(|| {
                let mut intention = self.new_intention();
                if !event.literal.is_ground() {
                    event.literal = intention.bindings.import(&event.literal);
                }
                intention.posted = intention.exit();
                intention
            });
            let handling = self.handle(&mut intention, event);
            self.park(intention);
            if handling == Handling::Done {
                break;
            }
        }
        has_worked
    }

    /// Looks for a plan for an event, whose literal is in the cells of `intention`.
    #[inline(always)]
    pub(super) fn handle(&mut self, intention: &mut Intention, event: Event) -> Handling {
        intention.await_plan(false);
        self.observe(|machine| {
            let literal = intention.bindings.inspect(|bindings| bindings.detach(&event.literal, 0));
            machine.tell(&Observation::EventSelected {
                event: event.id,
                trigger: &Trigger { kind: event.kind, literal },
            });
        });
        let functor = event.literal.functor().unwrap_or(Functor::new(Symbol::NONE, 0));
        let (candidates, scope) = if self.agent.has_scopes {
            self.scoped_candidates(&event, functor, intention)
        } else {
            (self.agent.library.candidates(event.kind, functor), None)
        };
        self.agent.rejected.clear();
        let (candidates, mark) = (candidates.unwrap_or_default(), intention.bindings.mark());
        self.select(
            intention,
            Selection { event, candidates, scope, index: 0, base: 0, mark, options: None },
            None,
        )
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
                    self.offer_to_scopes(
                        event,
                        functor,
                        &intention.bindings.detach(&event.literal, 0),
                    );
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
    fn offer_to_scopes(&mut self, event: &Event, functor: Functor, literal: &Term) {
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
                literal: literal.clone(),
                origin: Origin::Scope(scope),
            };
            self.agent.events.common.push_back(copy);
        }
    }

    /// Tries the candidates in order, starting with the paused `query` if there is one.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        intention: &mut Intention,
        mut selection: Selection,
        mut query: Option<Query>,
    ) -> Handling {
        let is_plain = !self.agent.options.hooks.options && !self.agent.beliefs.filters_options;
        loop {
            if query.is_none() && !self.find_relevant(intention, &mut selection) {
                return self.conclude(intention, selection);
            }
            let plan = &selection.candidates[selection.index].plan;
            // A context of nothing but a comparison needs no query.
            let furthest = match &plan.code.ops[..] {
                _ if !is_plain || query.is_some() => None,
                [Op::Proceed, ..] => break,
                [Op::Compare(operator, left, right), Op::Proceed, ..] => {
                    if intention.bindings.compare(*operator, left, right, selection.base) {
                        break;
                    }
                    Some(0)
                }
                _ => None,
            };
            let verdict = furthest.map_or_else(
                || self.try_context(intention, &mut selection, query.take(), is_plain),
                Verdict::False,
            );
            match verdict {
                Verdict::Applies => break,
                Verdict::False(furthest) => {
                    intention.bindings.undo(selection.mark);
                    self.agent.rejected.push((selection.index as u32, furthest));
                    self.observe_rejection(intention, &selection, Some(furthest));
                }
                Verdict::Noted => intention.bindings.undo(selection.mark),
                Verdict::Again(next) => {
                    query = Some(*next);
                    continue;
                }
                Verdict::Paused(query) => {
                    self.pause(*query, Task::Select(selection));
                    return Handling::Done;
                }
                Verdict::Error(error) => {
                    intention.bindings.undo(selection.mark);
                    self.fail_selection(intention, &selection, error);
                    return Handling::Done;
                }
            }
            selection.index += 1;
        }
        self.adopt(intention, selection);
        Handling::Done
    }

    fn try_context(
        &mut self,
        intention: &mut Intention,
        selection: &mut Selection,
        query: Option<Query>,
        is_plain: bool,
    ) -> Verdict {
        let code = &selection.candidates[selection.index].plan.code;
        let mut query =
            query.unwrap_or_else(|| Query::new(code, 0, selection.base, intention.floor()));
        let introspects = code.traits.introspects || self.agent.beliefs.traits.introspects;
        if introspects {
            self.selected = Some((selection.event.kind, selection.event.literal.clone()));
        }
        if self.interest.changes && query.furthest == 0 {
            // The first condition has only the trigger's values, which are known anyway.
            let conditions = &selection.candidates[selection.index].plan.conditions;
            query.watched_from = conditions.first().map_or(Pc::MAX, |first| first.end);
        }
        let answer = self.solve(intention, &mut query);
        if self.near_miss.is_some() && !matches!(answer, Answer::No) {
            self.near_miss = None;
        }
        if introspects {
            self.selected = None;
        }
        match answer {
            Answer::Paused => Verdict::Paused(Box::new(query)),
            Answer::Error(error) => Verdict::Error(error),
            Answer::Yes if is_plain => {
                commit(intention, &query);
                Verdict::Applies
            }
            Answer::Yes => self.weigh_option(intention, selection, query),
            Answer::No
                if selection
                    .options
                    .as_mut()
                    .is_some_and(|options| std::mem::take(&mut options.is_filtering)) =>
            {
                Verdict::Noted
            }
            Answer::No => Verdict::False(query.furthest),
        }
    }

    /// Moves on to the next candidate whose trigger unifies, and leaves it unified.
    #[inline(always)]
    fn find_relevant(&mut self, intention: &mut Intention, selection: &mut Selection) -> bool {
        loop {
            let rest = &selection.candidates[selection.index..];
            if rest.first().is_some_and(|first| first.guard.is_some()) {
                let skips_queries = !self.agent.beliefs.traits.has_effects;
                let ruled_out = ruled_out(
                    rest,
                    selection.event.literal.arguments(),
                    &intention.bindings,
                    skips_queries,
                );
                self.observe(|machine| {
                    for index in selection.index..selection.index + ruled_out {
                        let rejection =
                            &explain(&mut intention.bindings, selection, index, None, None);
                        machine.tell(&Observation::PlanRejected {
                            event: selection.event.id,
                            rejection,
                        });
                    }
                });
                selection.index += ruled_out;
            }
            let Some(candidate) = selection.candidates.get(selection.index) else { return false };
            self.spend_step(&candidate.plan.code.location);
            if let Some(base) = unify_trigger(&mut intention.bindings, &candidate.plan, selection) {
                selection.base = base;
                return true;
            }
            intention.bindings.undo(selection.mark);
            self.observe_rejection(intention, selection, None);
            selection.index += 1;
        }
    }

    #[inline]
    fn observe_rejection(
        &mut self,
        intention: &mut Intention,
        selection: &Selection,
        furthest: Option<Pc>,
    ) {
        if !self.interest.changes {
            return;
        }
        let near_miss = self.near_miss.take().filter(|(op, _)| Some(*op) == furthest);
        self.observe(|machine| {
            let values = near_miss.as_ref().map(|(_, values)| values);
            let rejection =
                &explain(&mut intention.bindings, selection, selection.index, furthest, values);
            machine.tell(&Observation::PlanRejected { event: selection.event.id, rejection });
        });
    }

    /// Deals with a solution when the first one is not simply taken.
    #[cold]
    fn weigh_option(
        &mut self,
        intention: &mut Intention,
        selection: &mut Selection,
        mut query: Query,
    ) -> Verdict {
        let (plan, options) = (
            &selection.candidates[selection.index].plan,
            selection.options.get_or_insert_default(),
        );
        let was_filtering = std::mem::take(&mut options.is_filtering);
        if was_filtering {
            abandon(intention, &query);
        } else if self.agent.beliefs.filters_options {
            commit(intention, &query);
            options.is_filtering = true;
            let trigger =
                Trigger { kind: selection.event.kind, literal: selection.event.literal.clone() }
                    .to_term();
            let id = Term::Number(if intention.id == 0 { -1.0 } else { intention.id as f64 });
            let option = intention.bindings.resolve(&plan.labelled(&plan.label), selection.base);
            let bindings = crate::actions::bindings_term(intention, &plan.code, selection.base);
            let filter = Term::literal(Symbol::SELECT_OPTION, [trigger, id, option, bindings]);
            let code = self.compile_query(intention, &filter, plan.location());
            return Verdict::Again(Box::new(Query::new(&code, 0, 0, intention.floor())));
        }
        options
            .found
            .push((selection.index, intention.bindings.snapshot(selection.base, plan.code.cells)));
        if !was_filtering && plan.has_flag(Symbol::ALL_UNIFS) {
            query.must_backtrack = true;
            return Verdict::Again(Box::new(query));
        }
        intention.cut(query.floor);
        Verdict::Noted
    }

    /// Ends a selection that has run out of candidates.
    #[inline(never)]
    fn conclude(&mut self, intention: &mut Intention, mut selection: Selection) -> Handling {
        if let Err(error) = intention.bindings.check() {
            self.fail_selection(intention, &selection, error);
            return Handling::Done;
        }
        if let Some(options) = selection.options.take().filter(|options| !options.found.is_empty())
        {
            self.choose_option(intention, &mut selection, &options.found);
            self.adopt(intention, selection);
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
            let goal =
                Trigger { kind, literal: intention.bindings.resolve(&selection.event.literal, 0) };
            let message = format!(
                "Found a goal for which there is no {quality} plan: {}",
                crate::call::abridged(&goal)
            );
            self.fail_selection(intention, &selection, ActionError::new(id, message));
        } else if let Origin::Intention(_) = selection.event.origin {
            intention.advance();
        } else {
            intention.end = Some(crate::IntentionEnd::Finished);
            if !self.agent.options.requeues_events
                || !matches!(selection.event.origin, Origin::Outside)
            {
                return Handling::Discarded;
            }
            self.spend_on(super::STEP as usize);
            let literal = intention.bindings.detach(&selection.event.literal, 0);
            self.agent.events.common.push_back(Event { literal, ..selection.event });
        }
        Handling::Done
    }

    /// Lets the host choose, and binds the variables of that option again.
    #[cold]
    fn choose_option(
        &mut self,
        intention: &mut Intention,
        selection: &mut Selection,
        options: &[(usize, Term)],
    ) {
        let mut choice = 0;
        if self.agent.options.hooks.options {
            let plans: Vec<_> =
                options.iter().map(|(index, _)| &*selection.candidates[*index].plan).collect();
            let event = Trigger {
                kind: selection.event.kind,
                literal: intention.bindings.detach(&selection.event.literal, 0),
            };
            choice = self.host.select_option(self.agent.reference(), &event, &plans);
        }
        let (index, values) = options.get(choice).unwrap_or(&options[0]);
        let base =
            unify_trigger(&mut intention.bindings, &selection.candidates[*index].plan, selection);
        (selection.index, selection.base) = (*index, base.unwrap_or_default());
        intention.bindings.restore(selection.base, values);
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
            explain(&mut intention.bindings, selection, index, furthest, None)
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

/// How many of the first candidates have guards that the event's arguments fail.
#[inline(always)]
fn ruled_out(
    candidates: &[Candidate],
    arguments: &[Term],
    bindings: &Bindings,
    skips_queries: bool,
) -> usize {
    let (mut position, mut value) = (u32::MAX, &Term::Nil);
    let fails = |candidate: &&Candidate| {
        let Some(guard) =
            candidate.guard.as_ref().filter(|guard| skips_queries || !guard.follows_query)
        else {
            return false;
        };
        if guard.argument != position {
            position = guard.argument;
            value = match arguments
                .get(position as usize)
                .map(|argument| bindings.value(argument, 0))
            {
                Some(Value::Bound(value, _)) => value,
                _ => &Term::Nil,
            };
        }
        guard.rules_out(value)
    };
    candidates.iter().take_while(fails).count()
}

/// Opens a window for `plan`, and unifies its trigger with the event.
#[inline(always)]
fn unify_trigger(bindings: &mut Bindings, plan: &Plan, selection: &Selection) -> Option<Base> {
    let base = bindings.allocate(plan.code.cells);
    if plan.nesting > 0 {
        bindings.restore(base, &parent_scope(plan, selection.scope.as_ref())?.values);
    }
    bindings.match_head(&plan.head, base, &selection.event.literal, 0, true).then_some(base)
}

/// `furthest` is the op that the candidate's context reached, if it ran, and `values` is a
/// snapshot of its variables there.
#[cold]
fn explain(
    bindings: &mut Bindings,
    selection: &Selection,
    index: usize,
    furthest: Option<Pc>,
    values: Option<&Term>,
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
        if let Some(values) = values {
            bindings.restore(base, values);
        }
        Some((condition.location.clone(), bindings.detach(&condition.formula, base)))
    });
    bindings.undo(mark);
    if !had_fault {
        let _onlookers_fault = bindings.check();
    }
    Rejection { plan: plan.head(), label: plan.label.clone(), condition }
}

impl Selection {
    /// The candidate that is unified.
    #[inline]
    pub fn plan(&self) -> &Rc<Plan> {
        &self.candidates[self.index].plan
    }
}
