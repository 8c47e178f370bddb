//! Actions that look at goals and intentions, or end them.

use agentspeak_syntax::ast::StepOperator;

use super::Class::{Introspective, Plain};
use super::stacks::{describe_stack, stack_term};
use super::{AgentAction, DONE, MANY, Request, action};
use crate::agent::{Event, Origin};
use crate::bindings::Bindings;
use crate::intention::{Intention, Interrupt, Role, Wait};
use crate::machine::{Machine, key_of};
use crate::term::Kind;
use crate::{ActionError, ActionResult, EventKind, Symbol, Term};

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".fail", 0..=MANY, Plain, fail),
    action(".intend", 1..=2, Introspective, |machine, intention, request| {
        intended(machine, intention, request, false)
    }),
    action(".desire", 1..=2, Introspective, |machine, intention, request| {
        intended(machine, intention, request, true)
    }),
    action(".intention", 2..=4, Introspective, intentions),
    action(".current_intention", 1..=1, Introspective, current_intention),
    action(".drop_intention", 0..=1, Introspective, drop_intention),
    action(".drop_event", 1..=1, Introspective, drop_event),
    action(".drop_desire", 1..=1, Introspective, |machine, intention, request| {
        drop_intention(machine, intention, request)?;
        drop_event(machine, intention, request)
    }),
    action(".drop_future_intention", 1..=1, Introspective, drop_future_intention),
    action(".drop_all_intentions", 0..=0, Plain, drop_all_intentions),
    action(".drop_all_events", 0..=0, Plain, drop_all_events),
    action(".drop_all_desires", 0..=0, Plain, |machine, intention, request| {
        drop_all_intentions(machine, intention, request)?;
        drop_all_events(machine, intention, request)
    }),
    action(".succeed_goal", 1..=1, Introspective, |machine, intention, request| {
        end_goal(machine, intention, request, true)
    }),
    action(".fail_goal", 1..=1, Introspective, |machine, intention, request| {
        end_goal(machine, intention, request, false)
    }),
    action(".done", 0..=1, Introspective, done),
    action(".suspend", 0..=1, Introspective, suspend),
    action(".resume", 1..=1, Introspective, resume),
    action(".suspended", 2..=2, Introspective, suspended),
];

/// A goal to look for, apart from any intention's cells.
struct Wanted {
    bindings: Bindings,
    pattern: Term,
}

impl Wanted {
    fn new(intention: &Intention, request: &Request<'_>) -> Result<Self, ActionError> {
        let mut bindings = Bindings::default();
        let pattern = bindings.import(&intention.bindings.detach(request.pattern(0)?, 0));
        Ok(Self { bindings, pattern })
    }

    /// In Jason `.suspend` and `.resume` bind their argument to the first goal that they find, and
    /// so touch no different one. Programs rely on it to resume goals one at a time.
    fn narrowed(
        machine: &Machine<'_>,
        intention: &mut Intention,
        request: &Request<'_>,
        suspended: bool,
    ) -> Result<Self, ActionError> {
        let mut wanted = Self::new(intention, request)?;
        let others = all(machine, intention)
            .filter(|other| other.slot != intention.slot)
            .chain([&*intention]);
        let first = others
            .filter(|other| other.is_suspended == suspended)
            .find_map(|other| wanted.goals_in(other).into_iter().next());
        if let Some((_, goal)) = first {
            intention.bindings.unify_detached(request.pattern(0)?, 0, &goal);
        }
        Self::new(intention, request)
    }

    /// A quick test, before the goal is detached.
    fn could_be(&self, kind: EventKind, goal: &Term) -> bool {
        let is_like = || {
            self.pattern.functor() == goal.functor()
                && key_of(&self.pattern).zip(key_of(goal)).is_none_or(|(ours, its)| ours == its)
        };
        kind == EventKind::Achieve && (!self.pattern.is_literal() || is_like())
    }

    /// The matching goals on a stack, top first, with their depths.
    fn goals_in(&mut self, intention: &Intention) -> Vec<(u32, Term)> {
        crate::memory::note_allocation(4 * intention.frames.len());
        let candidates =
            intention.visible_frames().filter(|(_, frame)| self.could_be(frame.kind, &frame.goal));
        let mut goals: Vec<_> =
            candidates.map(|(depth, frame)| (depth, intention.goal_of(frame))).collect();
        goals.retain(|(_, goal)| self.bindings.matches(&self.pattern, goal));
        goals
    }

    fn lowest_in(&mut self, intention: &Intention) -> Option<u32> {
        self.goals_in(intention).pop().map(|(depth, _)| depth)
    }

    fn is_event(&mut self, agent: &crate::agent::Agent, event: &Event) -> bool {
        self.could_be(event.kind, &event.literal)
            && self.bindings.matches(&self.pattern, &agent.literal_of(event))
    }

    /// The slots of the other intentions that hold the goal, each with its lowest depth there.
    fn holders(&mut self, machine: &Machine<'_>) -> Vec<(u32, u32)> {
        let intentions = &machine.agent.intentions;
        crate::memory::note_allocation(16 * intentions.len());
        let holder = |other: &Intention| Some((other.id, (other.slot, self.lowest_in(other)?)));
        let mut holders: Vec<_> = intentions.iter().filter_map(holder).collect();
        holders.sort_unstable();
        holders.into_iter().map(|(_, holder)| holder).collect()
    }
}

fn fail(_: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let given = |name| {
        request
            .arguments
            .iter()
            .find(|annotation| annotation.name() == Some(name))?
            .arguments()
            .first()
    };
    if request.arguments.is_empty() {
        return Ok(false.into());
    }
    let error = ActionError::internal(given(Symbol::ERROR_MSG).map_or("fail".into(), Term::text));
    let others =
        request.arguments.iter().filter(|annotation| annotation.name() != Some(Symbol::ERROR_MSG));
    Err(others.cloned().fold(error, ActionError::with_annotation))
}

/// The running intention, if it has a plan, and then the others, oldest first.
fn all<'a>(
    machine: &'a Machine<'_>,
    running: &'a Intention,
) -> impl Iterator<Item = &'a Intention> {
    let others = machine
        .agent
        .intentions
        .by_age()
        .into_iter()
        .filter_map(|slot| machine.agent.intentions.at(slot));
    [running].into_iter().filter(|running| running.id != 0).chain(others)
}

fn id_of(intention: &Intention) -> Term {
    Term::Number(intention.id as f64)
}

fn intended(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
    desires: bool,
) -> ActionResult {
    let (mut wanted, mut found) = (Wanted::new(intention, request)?, Vec::new());
    if desires {
        // While a plan is chosen for a goal, it is neither queued nor on a stack.
        let selected = machine.selected.iter().filter(|(kind, goal)| wanted.could_be(*kind, goal));
        found.extend(
            selected.map(|(_, goal)| (intention.bindings.detach(goal, 0), Some(id_of(intention)))),
        );
        for event in machine.agent.pending_events() {
            let poster = machine.agent.poster_of(event);
            let is_on_stack = poster
                .and_then(|poster| poster.frames.last())
                .is_some_and(|top| top.role == Role::Replaced);
            if !is_on_stack && wanted.is_event(machine.agent, event) {
                found.push((machine.agent.literal_of(event), poster.map(id_of)));
            }
        }
    }
    for holder in all(machine, intention).filter(|holder| desires || !holder.is_suspended) {
        found.extend(
            wanted.goals_in(holder).into_iter().map(|(_, goal)| (goal, Some(id_of(holder)))),
        );
    }
    let mut import = |term: &Term| intention.bindings.import(term);
    request.answers(
        0,
        found
            .into_iter()
            .map(|(goal, id)| vec![import(&goal), import(&id.unwrap_or(Term::variable(0)))]),
    )
}

fn state_of(intention: &Intention) -> Term {
    match (&intention.wait, intention.waiting_reason()) {
        _ if intention.is_suspended => Term::atom("suspended"),
        (Wait::Action { .. }, Some(action)) => {
            Term::atom("waiting").annotated([Term::literal("action", [action])])
        }
        (_, Some(reason)) => {
            Term::atom("waiting").annotated([Term::literal(Symbol::REASON, [reason])])
        }
        (_, None) => Term::atom("running"),
    }
}

fn intentions(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let only_current =
        request.arguments.get(3).is_some_and(|which| which.as_name() == Some("current"));
    let wants_stack = request.arguments.len() > 2;
    let is_wanted = |other: &&Intention| {
        (!only_current || other.slot == intention.slot)
            && request.arguments[0].as_number().is_none_or(|id| id == other.id as f64)
    };
    let describe = |other: &Intention| {
        (
            id_of(other),
            state_of(other),
            if wants_stack { describe_stack(other) } else { Vec::new() },
        )
    };
    let described: Vec<_> = all(machine, intention).filter(is_wanted).map(describe).collect();
    let bindings = &mut intention.bindings;
    let which = request.arguments.get(3).cloned().unwrap_or(Term::Nil);
    request.answers(
        0,
        described.into_iter().map(|(id, state, stack)| {
            vec![id, bindings.import(&state), stack_term(bindings, stack), which.clone()]
        }),
    )
}

fn current_intention(
    _: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    if intention.id == 0 {
        return Ok(false.into());
    }
    let stack = describe_stack(intention);
    let whole =
        Term::literal("intention", [id_of(intention), stack_term(&mut intention.bindings, stack)]);
    request.answer(intention, 0, &[whole])
}

fn drop_intention(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    if !request.arguments.is_empty() {
        let mut wanted = Wanted::new(intention, request)?;
        wanted
            .holders(machine)
            .into_iter()
            .for_each(|(slot, _)| machine.interrupt(slot, Interrupt::Drop));
        if wanted.lowest_in(intention).is_none() {
            return DONE;
        }
    }
    intention.interrupt = Some(Interrupt::Drop);
    DONE
}

/// Drops events that were taken from the queue, with the intentions that wait for them.
fn discard(machine: &mut Machine<'_>, events: Vec<Event>) {
    for event in events {
        if let Some(slot) = machine.agent.poster_of(&event).map(|poster| poster.slot) {
            machine.interrupt(slot, Interrupt::Drop);
        }
    }
}

fn drop_event(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let mut wanted = Wanted::new(intention, request)?;
    let events = machine.take_events(|agent, event| wanted.is_event(agent, event));
    discard(machine, events);
    DONE
}

fn drop_future_intention(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let mut wanted = Wanted::new(intention, request)?;
    let mut will_post = |holder: &Intention| {
        let steps =
            holder.frames.last().map_or(&[][..], |top| top.plan.term.arguments()[3].arguments());
        let posts = |step: &&Term| {
            matches!(
                step.kind(),
                Some(Kind::Step(StepOperator::Achieve | StepOperator::AchieveNewFocus))
            )
        };
        steps
            .iter()
            .filter(posts)
            .any(|step| wanted.bindings.matches(&wanted.pattern, &step.arguments()[0]))
    };
    for slot in machine.agent.intentions.by_age() {
        if machine.agent.intentions.at(slot).is_some_and(&mut will_post) {
            machine.interrupt(slot, Interrupt::Drop);
        }
    }
    if will_post(intention) {
        intention.interrupt = Some(Interrupt::Drop);
    }
    drop_event(machine, intention, request)
}

fn drop_all_intentions(
    machine: &mut Machine<'_>,
    _: &mut Intention,
    _: &Request<'_>,
) -> ActionResult {
    machine
        .agent
        .intentions
        .by_age()
        .into_iter()
        .for_each(|slot| machine.interrupt(slot, Interrupt::Drop));
    machine.cancel_scheduled_events();
    DONE
}

fn drop_all_events(machine: &mut Machine<'_>, _: &mut Intention, _: &Request<'_>) -> ActionResult {
    let events = machine.take_events(|_, _| true);
    discard(machine, events);
    DONE
}

fn end_goal(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
    succeeds: bool,
) -> ActionResult {
    let mut wanted = Wanted::new(intention, request)?;
    let interrupt =
        |depth| if succeeds { Interrupt::Succeed(depth) } else { Interrupt::Fail(depth, None) };
    // Ending a goal in one branch of a fork drops the others, so each is looked at afresh.
    for (slot, _) in wanted.holders(machine) {
        let is_sibling = |other: &Intention, depth: u32| {
            other.forks.iter().any(|fork| {
                fork.depth > depth
                    && intention.forks.iter().any(|own| std::rc::Rc::ptr_eq(own, fork))
            })
        };
        let holder = machine.agent.intentions.at(slot);
        if let Some(depth) = holder
            .and_then(|holder| wanted.lowest_in(holder).filter(|&depth| !is_sibling(holder, depth)))
        {
            machine.interrupt(slot, interrupt(depth));
        }
    }
    for event in machine.take_events(|agent, event| wanted.is_event(agent, event)) {
        if !succeeds {
            machine.fail_pending(event, None);
            continue;
        }
        machine.report_end(event.kind, machine.agent.literal_of(&event), "achieved");
        if let Some((slot, height)) =
            machine.agent.poster_of(&event).map(|poster| (poster.slot, poster.frames.len()))
        {
            machine.interrupt(slot, Interrupt::Succeed(height as u32));
        }
    }
    intention.interrupt = wanted.lowest_in(intention).map(interrupt).or(intention.interrupt.take());
    DONE
}

fn done(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    if !request.arguments.is_empty() {
        return end_goal(machine, intention, request, true);
    }
    intention.interrupt = match intention.guardian.clone() {
        Some(guardian) => {
            machine.end_scope(&guardian, None);
            Some(Interrupt::Drop)
        }
        None => intention.visible_frames().next().map(|(depth, _)| Interrupt::Succeed(depth)),
    };
    DONE
}

fn hold(machine: &mut Machine<'_>, intention: &mut Intention) {
    intention.is_suspended = true;
    machine.report_top_state(intention, "suspended", || Some(Term::atom("suspend_ia")));
}

fn suspend(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    if request.arguments.is_empty() {
        hold(machine, intention);
        return DONE;
    }
    let mut wanted = Wanted::narrowed(machine, intention, request, false)?;
    let mut slots: Vec<_> = wanted.holders(machine).into_iter().map(|(slot, _)| slot).collect();
    for event in machine.take_events(|agent, event| wanted.is_event(agent, event)) {
        slots.extend(machine.agent.poster_of(&event).map(|poster| poster.slot));
        if let Origin::Outside = event.origin {
            machine.report_state(
                event.kind,
                event.literal.clone(),
                "suspended",
                Some(Term::atom("suspend_ia")),
            );
        }
        machine.agent.seldom().held.push(event);
    }
    for slot in slots {
        let Some(mut other) = machine.agent.intentions.take(slot) else { continue };
        if matches!(other.wait, Wait::Nothing) {
            other.serial = machine.agent.next_serial();
        }
        if !other.is_suspended {
            hold(machine, &mut other);
        }
        machine.put_back(other);
    }
    if wanted.lowest_in(intention).is_some() {
        hold(machine, intention);
    }
    DONE
}

fn resume(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let mut wanted = Wanted::narrowed(machine, intention, request, true)?;
    let mut slots: Vec<_> = wanted.holders(machine).into_iter().map(|(slot, _)| slot).collect();
    let mut freed = Vec::new();
    for event in std::mem::take(&mut machine.agent.seldom().held) {
        let poster = machine.agent.poster_of(&event).map(|poster| poster.slot);
        if wanted.is_event(machine.agent, &event)
            || poster.is_some_and(|slot| slots.contains(&slot))
        {
            slots.extend(poster);
            freed.push(event);
        } else {
            machine.agent.seldom().held.push(event);
        }
    }
    for event in freed {
        if let Origin::Outside = event.origin {
            machine.report_state(
                event.kind,
                event.literal.clone(),
                "resumed",
                Some(Term::atom("resume_ia")),
            );
        }
        let is_atomic = machine.agent.poster_of(&event).is_some_and(Intention::is_atomic);
        machine.agent.events.lane(is_atomic).push_back(event);
    }
    for slot in slots {
        if machine.agent.intentions.at(slot).is_some_and(|other| other.is_suspended)
            && let Some(other) = machine.agent.intentions.take(slot)
        {
            machine.release(other);
        }
    }
    DONE
}

fn suspended(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let mut wanted = Wanted::new(intention, request)?;
    let found = all(machine, intention).find_map(|other| {
        let reason = match other.wait {
            Wait::Action { .. } => Term::atom("act"),
            _ => other
                .waiting_reason()
                .or_else(|| other.is_suspended.then(|| Term::atom("suspend_ia")))?,
        };
        Some([wanted.goals_in(other).into_iter().next()?.1, reason])
    });
    let Some(values) = found.map(|values| values.map(|value| intention.bindings.import(&value)))
    else {
        return Ok(false.into());
    };
    request.answer(intention, 0, &values)
}
