//! Tests of the interpreter, through the public API.

mod embedding;
mod limits;
mod mutants;
mod recorded;
mod round_trip;
mod scale;

use agentspeak::{
    AgentId, AgentOptions, AgentRef, Ending, Failure, Host, Level, Program, Progress, System,
};

/// No test needs more steps.
const PATIENCE: u64 = 200_000_000;

/// What the agents printed, and what went wrong.
#[derive(Default)]
struct Log {
    printed: Vec<String>,
    /// The message of each unhandled failure, and why each agent ended.
    troubles: Vec<String>,
}

impl Host for Log {
    fn print(&mut self, _: AgentRef, _: Level, text: &str) {
        self.printed.push(text.into());
    }

    fn unhandled_failure(&mut self, _: AgentRef, failure: &Failure) {
        self.troubles.push(failure.error.to_string());
    }

    fn agent_ended(&mut self, _: AgentRef, why: &Ending) {
        self.troubles.push(why.to_string());
    }
}

fn compiled(text: &str) -> Program {
    Program::parse("a.asl", text).unwrap_or_else(|errors| panic!("{}", errors.render()))
}

/// Adds the agent `a`.
fn add(system: &mut System, text: &str) -> AgentId {
    system.add_agent("a", &compiled(text), AgentOptions::default()).unwrap()
}

/// Runs on simulated time until nothing more happens.
fn finish(system: &mut System) -> Log {
    finish_in_slices(system, PATIENCE)
}

fn finish_in_slices(system: &mut System, steps: u64) -> Log {
    let mut log = Log::default();
    loop {
        match (system.run(&mut log, steps), system.next_timer()) {
            (Progress::OutOfBudget, _) => assert!(system.steps() < PATIENCE, "it does not end"),
            (Progress::Idle, Some(due)) => system.set_time(due),
            _ => return log,
        }
    }
}

fn run(text: &str) -> Log {
    let mut system = System::default();
    add(&mut system, text);
    finish(&mut system)
}
