use std::time::Duration;

use planner::Launcher;

use crate::*;

/// Runs `bad` in a child, which must stop, and shows that the solver then works again.
fn stops(launcher: Launcher, limits: Limits, bad: &str) -> String {
    let mut solver = Solver::new(Backend::Child(launcher), limits);
    assert_eq!(solver.process_id(), None);
    let menu = solver.load(program(MENU)).unwrap().id;
    let Err(planner::Error::Stopped(reason)) = solver.load(program(bad)) else {
        panic!("it went on")
    };
    assert_eq!(solver.solve(menu, vec![], 100).unwrap().atoms, ["eat(soup)"]);
    reason
}

#[test]
fn grounding_that_explodes_meets_the_memory_limit() {
    let limits = Limits { memory_mib: 40, time: Duration::from_secs(60) };
    let reason = stops(Launcher::this_test(), limits, "n(0). n(X+1) :- n(X).");
    assert_eq!(reason, "the solver ran over its memory limit of 40 MiB");
}

#[test]
fn grounding_that_never_ends_meets_the_time_limit() {
    let limits = Limits { time: Duration::from_millis(700), ..Limits::default() };
    let reason =
        stops(Launcher::this_test(), limits, "n(1..999). :- n(A), n(B), n(C), n(D), A+B+C+D < 0.");
    assert_eq!(reason, "the solver ran over its time limit of 0.7 s");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_crash_of_clingo_stays_in_the_child() {
    let reason =
        stops(Launcher::this_test(), Limits::default(), "n(-2147483647-1). a(X / -1) :- n(X).");
    assert!(reason.starts_with("the solver's process ended"), "{reason}");
}

#[test]
#[cfg(unix)]
fn a_killed_or_frozen_child_is_replaced() {
    let limits = Limits { time: Duration::from_millis(700), ..Limits::default() };
    let mut solver = Solver::new(Backend::Child(Launcher::this_test()), limits);
    let menu = solver.load(program(MENU)).unwrap().id;
    for signal in ["KILL", "STOP"] {
        let command = format!("kill -{signal} {}", solver.process_id().unwrap());
        assert!(
            std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
        );
        // A signal takes a moment to reach all threads.
        let error = (0..10_000).find_map(|_| solver.solve(menu, vec![], 100).err()).unwrap();
        assert!(error.to_string().starts_with("the solver's process ended"), "{error}");
        assert_eq!(solver.solve(menu, vec![], 100).unwrap().atoms, ["eat(soup)"]);
    }
}

#[test]
fn a_missing_executable_is_named() {
    let launcher = Launcher { program: "no-such-solver".into(), arguments: Vec::new() };
    let error =
        Solver::new(Backend::Child(launcher), Limits::default()).load(program(MENU)).unwrap_err();
    assert!(error.to_string().starts_with("cannot start the solver `no-such-solver`"), "{error}");
}

#[test]
fn threads_can_ground_in_one_process() {
    std::thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || {
                let mut solver = in_process();
                let text = format!("n(f({thread},1..40000)). done. #show done/0.");
                let id = solver.load(program(&text)).unwrap().id;
                assert_eq!(solver.solve(id, vec![], 100).unwrap().atoms, ["done"]);
            });
        }
    });
}
