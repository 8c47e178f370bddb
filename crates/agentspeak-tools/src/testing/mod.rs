//! Unit tests that an agent carries in its own source: the plans labelled `[test]`.
//!
//! Each test gets a fresh agent, with the program's beliefs and plans but not its initial goals.
//! Time is simulated, so a test that waits takes none.

mod stage;

use std::cell::RefCell;
use std::rc::Rc;

use agentspeak::{
    AgentId, AgentOptions, Compiler, Files, Observer, Program, Progress, Settings, Symbol, System,
    Term,
};
use agentspeak_syntax::ast::{self, Clause, TriggerKind, TriggerOperator};
use agentspeak_syntax::{Disk, Loader};
use diagnostic::{Diagnostic, Diagnostics, Location, Source};
use stage::{Stage, Witness};

use crate::report::with_stack;

/// How many steps a test may take.
pub const MAX_TEST_STEPS: u64 = 20_000_000;

/// How long a test may last, in simulated milliseconds.
pub const MAX_TEST_MILLISECONDS: u64 = 3_600_000;

const TICK_MILLISECONDS: u64 = 50;
const STEPS_PER_TICK: u64 = 10_000;

/// A program's tests, ready to run.
pub struct Suite {
    program: Program,
    /// In source order.
    pub tests: Vec<Test>,
}

/// One test.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its goal, as text.
    pub name: String,
    /// Its trigger.
    pub location: Location,
    goal: Term,
}

/// How a test went.
#[derive(Clone, Debug)]
pub struct TestRun {
    /// Why it failed, if it did.
    pub verdict: Result<(), Diagnostic>,
    /// What the agent printed.
    pub printed: Vec<String>,
}

/// Whether the plan's label has the annotation `test`.
pub fn is_test(plan: &ast::Plan) -> bool {
    plan.label
        .iter()
        .flat_map(|label| &label.annotations.items)
        .any(|a| a.as_atom() == Some("test"))
}

/// Adds the assertion library to a program, if it has tests.
pub fn add_assertions(program: &mut agentspeak_syntax::Program) {
    if test_plans(program).next().is_some() {
        let source = Source::new("$fraglog/assertions.asl", include_str!("assertions.asl"));
        program.clauses.extend(Loader::new(&Disk).load(&source).0.clauses);
    }
}

fn test_plans(program: &agentspeak_syntax::Program) -> impl Iterator<Item = (&Source, &ast::Plan)> {
    program.clauses.iter().filter_map(|(source, clause)| match clause {
        Clause::Plan(plan) if is_test(plan) => Some((source, &**plan)),
        _ => None,
    })
}

impl Suite {
    /// Finds the tests in a loaded program.
    ///
    /// # Errors
    /// If the program does not compile, a test's trigger is not `+!goal`, or two tests share one.
    pub fn new(
        compiler: &Compiler,
        mut program: agentspeak_syntax::Program,
    ) -> Result<Self, Diagnostics> {
        let mut tests: Vec<Test> = Vec::new();
        for (source, plan) in test_plans(&program) {
            let ast::Trigger { operator, kind, literal, span } = &plan.trigger;
            let refuse = |message: &str| Diagnostic::error(message).at(source, *span);
            let name = literal.to_string();
            if let Some(first) = tests.iter().find(|test| test.name == name) {
                let Location { source, span } = &first.location;
                return Err(refuse("two tests have this goal")
                    .with_label(source, *span, "the other")
                    .into());
            }
            let is_goal = (*operator, *kind) == (TriggerOperator::Add, TriggerKind::Achieve);
            let goal = Term::parse(&name).ok().filter(|goal| is_goal && goal.is_literal());
            let goal =
                goal.ok_or_else(|| refuse("a test is a plan for a goal, such as `+!test_it`"))?;
            tests.push(Test { name, location: source.locate(*span), goal });
        }
        program.clauses.retain(|(_, clause)| !matches!(clause, Clause::Goal(_)));
        add_assertions(&mut program);
        Ok(Self { program: compiler.compile_loaded(&program)?, tests })
    }

    /// Runs one test as the agent `name`, with these observers watching.
    pub fn run(
        &self,
        test: &Test,
        name: &str,
        files: &dyn Files,
        observers: &[Rc<RefCell<dyn Observer>>],
    ) -> TestRun {
        let mut system = System::new(Settings::default());
        let witness = Rc::new(RefCell::new(Witness::default()));
        system.add_observer(witness.clone());
        observers.iter().for_each(|observer| system.add_observer(Rc::clone(observer)));
        let goals = vec![Term::literal("test__run", [test.goal.clone()])];
        let mut stage = Stage::new(files);
        let verdict = match system.add_agent(
            name,
            &self.program,
            AgentOptions { goals, ..Default::default() },
        ) {
            Ok(agent) => play_out(&mut system, &mut stage)
                .unwrap_or_else(|why| Err(unfinished(&system, agent, why))),
            Err(error) => Err(Diagnostic::error(error.message())),
        };
        let verdict =
            witness.take().0.map_or(verdict, Err).map_err(|error| match error.location() {
                Some(_) => error,
                None => error.at(&test.location.source, test.location.span),
            });
        TestRun { verdict, printed: stage.printed }
    }
}

/// The verdict, or else why there will be none.
fn play_out(system: &mut System, stage: &mut Stage<'_>) -> Result<Result<(), Diagnostic>, String> {
    let mut now = 0;
    loop {
        let progress = system.run(stage, STEPS_PER_TICK);
        if let Some(verdict) = stage.verdict.take() {
            return Ok(verdict);
        }
        let next_tick = now + TICK_MILLISECONDS;
        now = match progress {
            Progress::Stopped { .. } => return Err("`.stopMAS` ended the test early".into()),
            Progress::Idle if stage.under_way.is_empty() => system
                .next_timer()
                .ok_or("the test was dropped, or waits for what cannot happen")?
                .max(now),
            _ => next_tick,
        };
        if system.steps() > MAX_TEST_STEPS {
            return Err(format!("the test did not end within {MAX_TEST_STEPS} steps"));
        } else if now > MAX_TEST_MILLISECONDS {
            return Err("the test did not end within an hour of simulated time".into());
        }
        system.set_time(now);
        for (ticket, error) in stage.under_way.drain(..) {
            let mut inbox = system.inbox(ticket.agent());
            match error {
                Some(error) => inbox.fail(ticket, error),
                None => inbox.succeed(ticket),
            }
        }
    }
}

/// Says why a test has no verdict, and where it stands.
fn unfinished(system: &System, agent: AgentId, why: String) -> Diagnostic {
    let runner = Some(Symbol::new("test__run"));
    let stack = system.agent(agent).and_then(|agent| {
        let mut intentions = agent.intentions();
        let test = intentions.find(|i| {
            i.frames().last().is_some_and(|root| root.trigger().literal.name() == runner)
        })?;
        Some(test.frames().take(10).map(|frame| frame.report()).collect::<Vec<_>>())
    });
    with_stack(Diagnostic::error(why), &stack.unwrap_or_default(), 0)
}
