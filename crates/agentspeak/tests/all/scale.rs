//! Costs that must not grow, counted in steps and bytes.

use std::rc::Rc;

use agentspeak::{AgentOptions, Progress, System, Term};

use crate::{add, compiled, finish};

#[test]
fn a_goal_that_calls_itself_last_runs_in_constant_memory() {
    for text in [
        "+!g(N) <- !g(N + 1).",
        "+!g(N) <- !h(N, M); !g(M).  +!h(N, N + 1).",
        "+!g(N) <- if (N mod 2 == 0) { !g(N + 1) } else { !g(N + 3) }.",
        "+!g(N) <- !h(N).  +!h(N) <- !g(N + 1).",
        "+!g(N) <- !g(N + 1).  -!g(_) <- .print(failed).",
        "+!g(N) <- .fail.  -!g(N) <- !g(N + 1).",
        "+!g(N) <- !h(N, _).  +!h(N, Result) <- !h(N + 1, Result).",
        "+!g(N) <- -+count(N).  +count(N) <- !g(N + 1).",
        "+!g(N) <- !!g(N + 1).",
        "+!g(_) <- while (true) { .findall(I, .range(I, 1, 3), L); -+b(L) }.",
    ] {
        let mut system = System::default();
        let agent = add(&mut system, &format!("!g(0). {text}"));
        assert_eq!(system.run(&mut (), 200_000), Progress::OutOfBudget, "{text}");
        let bytes = system.agent(agent).unwrap().memory();
        assert!(bytes < 20_000, "{text} holds {bytes} bytes");
    }
}

#[test]
fn a_query_takes_as_many_steps_among_many_beliefs_as_among_few() {
    let steps_among = |count: u32| {
        let mut system = System::default();
        let agent = add(
            &mut system,
            "+!ask <- for (.range(I, 0, 99)) { ?b(I, _, _); ?b(_, at(I), _); ?b(_, _, -I) }.",
        );
        for number in (0..count).map(f64::from) {
            let arguments = [number.into(), Term::literal("at", [number.into()]), (-number).into()];
            system.inbox(agent).add_belief(Term::literal("b", arguments));
        }
        // The first round builds the indexes.
        [(); 2].map(|()| {
            let before = system.steps();
            system.inbox(agent).achieve(Term::atom("ask"));
            assert!(finish(&mut system).troubles.is_empty());
            system.steps() - before
        })[1]
    };
    assert_eq!(steps_among(1000), steps_among(100_000));
}

#[test]
fn a_belief_can_have_thousands_of_sources() {
    let mut system = System::default();
    let agent = add(&mut system, "+!count <- .print(.count(ready[source(_)])).");
    for number in 0..2000 {
        system.inbox(agent).send(&*format!("a{number}"), "tell", Term::atom("ready"));
    }
    system.inbox(agent).send("a0", "achieve", Term::atom("count"));
    assert_eq!(finish(&mut system).printed, ["2000"]);
}

#[test]
fn idle_agents_are_small_and_take_no_steps() {
    let program = compiled("count(0). +!ping : count(N) <- -+count(N + 1).");
    let (mut system, options) = (System::default(), Rc::new(AgentOptions::default()));
    let add = |_| system.add_agent("idle", &program, Rc::clone(&options)).unwrap();
    let agents: Vec<_> = (0..10_000).map(add).collect();
    finish(&mut system);
    assert!(system.agents().all(|agent| agent.memory() < 2000));

    let before = system.steps();
    system.inbox(agents[5000]).achieve(Term::atom("ping"));
    finish(&mut system);
    assert!((1..10).contains(&(system.steps() - before)));
}
