//! Random numbers.

use std::cell::RefCell;
use std::rc::Rc;

use super::Class::Plain;
use super::{AgentAction, DONE, Request, action, call_function};
use crate::intention::Intention;
use crate::machine::Machine;
use crate::random::Random;
use crate::{ActionResult, Outcome, Term};

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".random", 1..=3, Plain, random),
    action(".set_random_seed", 1..=1, Plain, set_seed),
    action(".shuffle", 2..=2, Plain, shuffle),
    action("math.random", 1..=2, Plain, call_function),
];

fn random(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let generator: Rc<RefCell<Random>> = Rc::clone(&machine.agent.random);
    let times = |count: Option<f64>| {
        count.map_or(1, |count| if count == 0.0 { usize::MAX } else { count as usize })
    };
    match request.arguments {
        [result] => {
            request.argument(0, "a free variable", |_| result.is_variable().then_some(()))?;
            request.answer(intention, 0, &[generator.borrow_mut().fraction().into()])
        }
        [Term::Nil, ..] => Ok(false.into()),
        [list, result, ..] if list.is_list() => {
            let items: Vec<_> = list.items().cloned().collect();
            let picks = std::iter::repeat_with(move || {
                items[generator.borrow_mut().index(items.len())].clone()
            });
            Ok(Outcome::each(result, picks.take(times(request.optional_number(2)?))))
        }
        _ => {
            let draws = std::iter::repeat_with(move || generator.borrow_mut().fraction().into());
            let result = request.argument(0, "a free variable or a list", |term| {
                term.is_variable().then_some(term)
            })?;
            Ok(Outcome::each(result, draws.take(times(request.optional_number(1)?))))
        }
    }
}

fn set_seed(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    machine.agent.random.replace(Random::new(request.number(0)? as i64));
    DONE
}

fn shuffle(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let mut items: Vec<_> = request.argument(0, "a list", Term::as_list)?.cloned().collect();
    for last in (1..items.len()).rev() {
        items.swap(last, machine.agent.shuffler.index(last + 1));
    }
    request.answer(intention, 1, &[Term::list(items)])
}
