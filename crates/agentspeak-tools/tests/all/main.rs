//! Tests of the tools, through the public API.

mod failures;
mod lints;
mod standard_actions;
mod unit_tests;
mod watching;

use std::cell::RefCell;
use std::rc::Rc;

use agentspeak::{
    AgentOptions, AgentRef, Failure, Host, Level, Observer, Program, Progress, Settings, System,
};

/// What an agent printed, and the reports of its failures.
#[derive(Default)]
struct Log {
    printed: Vec<String>,
    reports: Vec<String>,
}

impl Host for Log {
    fn print(&mut self, _: AgentRef, _: Level, text: &str) {
        self.printed.push(text.into());
    }

    fn unhandled_failure(&mut self, agent: AgentRef, failure: &Failure) {
        self.reports.push(agentspeak_tools::explain_failure(agent.name.as_str(), failure).render());
    }
}

fn run(text: &str, observer: Option<Rc<RefCell<dyn Observer>>>) -> Log {
    let program =
        Program::parse("a.asl", text).unwrap_or_else(|errors| panic!("{}", errors.render()));
    let (mut system, mut log) = (System::new(Settings::default()), Log::default());
    observer.into_iter().for_each(|observer| system.add_observer(observer));
    system.add_agent("a", &program, AgentOptions::default()).unwrap();
    assert_eq!(system.run(&mut log, 1_000_000), Progress::Idle);
    log
}
