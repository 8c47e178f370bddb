use std::cell::RefCell;
use std::rc::Rc;

use agentspeak_tools::{Profile, Trace, TraceFormat};

use crate::run;

const PROGRAM: &str = "\
even(N) :- N mod 2 == 0.
!count(1).
+!count(N) : even(N) <- +done(N); -done(N).
+!count(N) <- !count(N + 1).
+done(N) <- .print(N).";

fn trace(format: TraceFormat) -> String {
    let trace = Rc::new(RefCell::new(Trace::new(format, Vec::new())));
    assert_eq!(run(PROGRAM, Some(trace.clone())).printed, run(PROGRAM, None).printed);
    String::from_utf8(trace.borrow_mut().flush().unwrap().clone()).unwrap()
}

#[test]
fn a_trace_follows_events_plans_and_beliefs() {
    insta::assert_snapshot!(trace(TraceFormat::Text));
}

#[test]
fn a_json_trace_has_one_object_a_line() {
    let trace = trace(TraceFormat::Json);
    assert!(
        trace
            .lines()
            .all(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["v"] == 1)
    );
    insta::assert_snapshot!(trace);
}

#[test]
fn a_profile_puts_the_costliest_rule_first() {
    let program = "slow(0).\nslow(N) :- N > 0 & slow(N - 1).\n!go.\n+!go <- ?slow(500).";
    let profile = Rc::new(RefCell::new(Profile::default()));
    run(program, Some(profile.clone()));
    let costs = profile.borrow().costs();
    assert_eq!(costs.iter().map(|cost| cost.owner.line()).collect::<Vec<_>>(), [2, 4]);
    assert!(costs[0].steps >= 500 && costs[1].steps < 20, "{}", profile.borrow());
}
