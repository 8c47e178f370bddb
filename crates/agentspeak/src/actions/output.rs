//! Printing.

use std::fmt::Write;

use super::Class::Plain;
use super::{AgentAction, DONE, MANY, Request, action, pure};
use crate::intention::Intention;
use crate::machine::Machine;
use crate::{ActionResult, Level, Term};

/// The version of Jason whose behaviour this follows.
const JASON_VERSION: &str = "3.3.2";

pub(super) const ACTIONS: &[AgentAction] = &[
    action(".print", 0..=MANY, Plain, print),
    action(".println", 0..=MANY, Plain, print),
    action(".log", 1..=MANY, Plain, log),
    action(".printf", 1..=MANY, Plain, print_formatted),
    action(".puts", 1..=2, Plain, puts),
    action(".print_unifier", 0..=0, Plain, print_unifier),
    action(".list_rules", 0..=0, Plain, list_rules),
    action(".verbose", 1..=1, Plain, verbose),
    action(".version", 1..=1, Plain, |_, intention, request| {
        request.answer(intention, 0, &[Term::string(JASON_VERSION)])
    }),
];

fn joined(terms: &[Term]) -> String {
    terms.iter().fold(String::new(), |mut line, term| {
        let _ = match term {
            Term::String(text) => line.write_str(text),
            Term::Variable(_) => write!(line, "{term}<no-value>"),
            _ => write!(line, "{term}"),
        };
        line
    })
}

fn print(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    machine.print(Level::Info, &joined(request.arguments));
    DONE
}

fn log(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    let (level, least_verbose) = match request.atom(0)?.as_str() {
        "severe" => (Level::Severe, 0),
        "warning" => (Level::Warning, 0),
        "fine" | "finer" | "finest" => (Level::Info, 2),
        _ => (Level::Info, 1),
    };
    if machine.agent.verbose >= least_verbose {
        machine.print(level, &joined(&request.arguments[1..]));
    }
    DONE
}

fn print_formatted(
    machine: &mut Machine<'_>,
    _: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    machine.print(Level::Info, &pure::java_format(request.text(0)?, &request.arguments[1..])?);
    DONE
}

/// Puts the value of each `#{Variable}` in its place.
fn puts(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    let values = intention.bindings.named(&request.code.variables, request.base);
    request.argument(0, "a string", Term::as_str)?;
    let mut line = String::new();
    for template in request.arguments.iter().filter_map(Term::as_str) {
        let mut pieces = template.split("#{");
        line.extend(pieces.next());
        for piece in pieces {
            let is_name = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            };
            let Some((name, rest)) = piece.split_once('}').filter(|(name, _)| is_name(name)) else {
                line.extend(["#{", piece]);
                continue;
            };
            let value = values.iter().find(|(variable, _)| variable.as_str() == name);
            line.extend([&*value.map_or(name.into(), |(_, value)| value.text()), rest]);
            if line.len() / 16 > crate::term::MAX_TERM_SIZE {
                return Err(crate::bindings::Fault::TooLarge.into());
            }
        }
    }
    if request.arguments.get(1).is_some_and(Term::is_variable) {
        return request.answer(intention, 1, &[Term::string(line)]);
    }
    machine.print(Level::Info, &line);
    DONE
}

fn print_unifier(
    machine: &mut Machine<'_>,
    intention: &mut Intention,
    request: &Request<'_>,
) -> ActionResult {
    for (name, value) in intention.bindings.named(&request.code.variables, request.base) {
        machine.print(Level::Info, &format!("{name}={value}"));
    }
    machine.print(Level::Info, "done");
    DONE
}

fn list_rules(machine: &mut Machine<'_>, _: &mut Intention, _: &Request<'_>) -> ActionResult {
    let rules = machine.agent.beliefs.rules().map(|rule| rule.term.arguments());
    let lines: Vec<_> = rules
        .map(|parts| format!("{} :- {}", parts[0].clone().with_default_source(), parts[1]))
        .collect();
    lines.iter().for_each(|line| machine.print(Level::Info, line));
    DONE
}

fn verbose(machine: &mut Machine<'_>, _: &mut Intention, request: &Request<'_>) -> ActionResult {
    machine.agent.verbose = request.number(0)? as u8;
    DONE
}
