//! Waiting, raising events, and the clock.

use super::Class::{Plain, Step};
use super::{AgentAction, DONE, Request, action, call_function};
use crate::inbox::Input;
use crate::intention::{Intention, Wait};
use crate::machine::Machine;
use crate::society::Timer;
use crate::{ActionError, ActionResult, Cause, Outcome, Symbol, Term, Trigger};

const DAY_MS: u64 = 86_400_000;

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".wait", 1..=3, Step, wait),
    action(".at", 2..=2, Plain, at),
    action(".signal", 1..=2, Plain, signal),
    action(".date", 3..=3, Plain, date),
    action(".time", 3..=4, Plain, time),
    action(".nano_time", 1..=1, Plain, nano_time),
    action("system.time", 1..=1, Plain, call_function),
];

fn wait(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (first, elapsed) = (&request.arguments[0], request.arguments.get(2).cloned());
    let timeout = request.optional_number(1)?.filter(|timeout| *timeout >= 0.0);
    if let Term::Number(delay) = *first {
        machine.begin_wait(intention, Wait::Time(delay), Some(delay));
    } else if first.as_str().is_some() || Trigger::from_term(first).is_some() {
        let pattern = request.trigger(intention, 0)?;
        machine.begin_wait(intention, Wait::Event { pattern, elapsed, has_come: false }, timeout);
    } else {
        request.argument(0, "a time, an event or a formula", Term::kind)?;
        let place = intention
            .frames
            .last()
            .and_then(|top| top.step())
            .map_or(&request.code.location, |step| &step.location)
            .clone();
        let code = machine.compile_query(intention, first, &place);
        machine.agent.beliefs.traits.introspects |= code.traits.introspects;
        machine.begin_wait(
            intention,
            Wait::Formula { formula: first.clone(), code, elapsed, timeout, is_new: true },
            None,
        );
    }
    Ok(Outcome::pending())
}

/// A detached event for the agent to raise.
fn event(
    intention: &mut Intention,
    request: &Request<'_>,
    index: usize,
) -> Result<Trigger, ActionError> {
    let Trigger { kind, literal } = request.trigger(intention, index)?;
    request.argument(index, "an event with a literal", |_| literal.is_literal().then_some(()))?;
    Ok(Trigger { kind, literal: intention.bindings.detach(&literal, 0) })
}

fn at(machine: &mut Machine<'_>, intention: &mut Intention, request: &Request<'_>) -> ActionResult {
    let delay =
        request.argument(0, "a time such as \"now +3 s\"", |term| milliseconds(term.as_str()?))?;
    let Trigger { kind, literal } = event(intention, request, 1)?;
    machine.agent.has_scheduled = true;
    let input = Input::Scheduled(machine.agent.schedule_generation, kind, literal);
    machine.society.schedule(delay, Timer::Deliver(machine.agent.id, input));
    DONE
}

fn milliseconds(text: &str) -> Option<f64> {
    let text = text.trim().strip_prefix("now")?.trim_start().strip_prefix('+')?.trim_start();
    let (count, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = match unit.trim() {
        "" | "ms" | "millisecond" | "milliseconds" => 1,
        "s" | "second" | "seconds" => 1000,
        "m" | "minute" | "minutes" => 60_000,
        "h" | "hour" | "hours" => 3_600_000,
        "d" | "day" | "days" => DAY_MS,
        _ => return None,
    };
    Some(count.parse::<f64>().ok()? * unit as f64)
}

fn signal(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let Trigger { kind, literal } = event(intention, request, 0)?;
    let mark = request
        .arguments
        .get(1)
        .filter(|mark| mark.as_name() == Some("type_signal"))
        .map(|_| Symbol::SIGNAL.into());
    machine.raise(
        kind,
        literal.annotated(mark).with_default_source(),
        Cause::Step { intention: intention.id },
    );
    DONE
}

fn clock_ms(machine: &mut Machine<'_>) -> u64 {
    machine.host.clock(machine.society.now).as_millis() as u64
}

fn numbers<const N: usize>(values: [u64; N]) -> [Term; N] {
    values.map(|value| Term::Number(value as f64))
}

fn date(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let (mut year, mut month, mut day) = (1970, 1, clock_ms(machine) / DAY_MS);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            return request.answer(intention, 0, &numbers([year, month, day + 1]));
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

fn time(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let today = clock_ms(machine) % DAY_MS;
    request.answer(
        intention,
        0,
        &numbers([today / 3_600_000, today / 60_000 % 60, today / 1000 % 60, today % 1000]),
    )
}

fn nano_time(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let now = machine.host.clock(machine.society.now).as_nanos() as f64;
    request.answer(intention, 0, &[now.into()])
}
