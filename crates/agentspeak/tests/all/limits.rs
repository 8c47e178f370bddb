//! Programs that go too far get an error that names the limit, and the agent goes on.

use agentspeak::term::{Collection, CollectionKind};
use agentspeak::{AgentOptions, Limits, Progress, Settings, System, Term};

use crate::{Log, add, compiled, finish, run};

const TOO_DEEP: &str = "contains itself, or nests more than 1000 deep";

/// The steps must fail for this reason, and leave the agent able to handle the failure.
fn assert_refused(clauses: &str, steps: &str, reason: &str) {
    let handler = "-!g[error(limit_exceeded), error_msg(Why)] <- .print(Why).";
    let log = run(&format!("{clauses} !g. +!g <- {steps}; .print(survived). {handler}"));
    let (said, troubles) = (log.printed.concat(), log.troubles);
    assert!(said.contains(reason) && troubles.is_empty(), "{steps}: {said:.200} {troubles:?}");
}

fn with_memory(bytes: usize, text: &str) -> Log {
    let limits = Limits { memory: bytes, ..Limits::default() };
    let mut system = System::new(Settings { limits, seed: 0 });
    add(&mut system, text);
    finish(&mut system)
}

#[test]
fn a_cyclic_term_is_refused_wherever_it_is_used() {
    for cycle in
        ["X = f(X)", "X = [a | X]", "X = f(Y); Y = g(X, X)", "X = p[X]", "X = Y + 1; Y = X"]
    {
        for usage in [".print(X)", "+b(X)", "!!h(X)", ".send(self, tell, b(X))", "X > f(a)"] {
            assert_refused("", &format!("{cycle}; {usage}"), TOO_DEEP);
        }
    }
    assert_refused("", "X = f(X); Y = f(Y); X = Y", TOO_DEEP);
}

#[test]
fn a_term_cannot_grow_too_deep() {
    let by_goal = "+!wrap(0, T, T). +!wrap(N, T, R) <- !wrap(N - 1, f(T), R).";
    assert_refused(by_goal, "!wrap(5000, a, T); .print(T)", TOO_DEEP);
    let by_rule = "wrap(0, a). wrap(N, f(T)) :- wrap(N - 1, T).";
    assert_refused(by_rule, "?wrap(50000, T); .print(T)", TOO_DEEP);
    let log = run(&format!("{by_rule} !g. +!g <- ?wrap(900, T); +b(T); ?b(T); .print(T)."));
    assert_eq!(log.printed[0].len(), 900 * 3 + 1);
}

#[test]
fn a_term_cannot_grow_too_large() {
    let doubling = "+!double(0, T, T). +!double(N, T, R) <- !double(N - 1, f(T, T), R).";
    assert_refused(doubling, "!double(60, a, T); .print(T)", "more than 16777216 parts");
}

#[test]
fn endless_recursion_ends_at_a_stated_depth() {
    assert_refused("p :- p & q.", "?p", "rules call each other more than 2000000 deep");
    assert_refused("+!h <- !h; .print(back).", "!h", "goals nest more than 1000000 deep");
}

#[test]
fn a_failure_passes_through_a_deep_stack_of_handlers() {
    let log = run("!g. +!g <- !h(0, R); .print(R).
        +!h(N, R) : N < 100000 <- M = N + 1; !h(M, R); true.
        -!h(N, R) <- N < 5; R = N.");
    assert_eq!(log.printed, ["4"]);
}

#[test]
fn counting_up_from_no_value_ends() {
    assert_refused("+!h(N) <- !h(N + 1).", "!h(_)", TOO_DEEP);
}

#[test]
fn endless_including_is_refused() {
    let steps = "while (true) { .include(\"$fraglog/priority.asl\") }";
    assert_refused("", steps, "includes at most 10000 files");
}

#[test]
fn a_collection_cannot_hold_itself() {
    let log = run("!g. +!g <- .set.create(S); .set.add(S, f(S)).");
    assert!(log.troubles[0].contains("cannot hold itself"), "{:?}", log.troubles);
}

#[test]
fn collections_lie_at_most_500_deep_in_another() {
    let troubles_at = |depth: u32| {
        let wrap = "+!wrap(0, _).
            +!wrap(N, Outer) <- .set.create(Inner); .set.add(Outer, Inner); !wrap(N - 1, Inner).";
        run(&format!("!g. +!g <- .set.create(S); !wrap({depth}, S). {wrap}")).troubles.concat()
    };
    assert_eq!(troubles_at(500), "");
    assert!(troubles_at(501).contains("nest more than"));
}

#[test]
fn a_full_collection_takes_no_more() {
    let queue = Collection::new(CollectionKind::Queue);
    let refusal = std::iter::repeat(Term::Nil).find_map(|item| queue.add(item).err()).unwrap();
    assert_eq!(refusal.message(), "a collection holds at most 16777216 items");
    assert_eq!(queue.len(), 16_777_216);
}

#[test]
fn a_string_counts_as_a_part_for_every_sixteen_bytes() {
    let steps = r#"!double(20, "0123456789abcdef", S);
        .concat(S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, S, _)"#;
    let doubling =
        "+!double(0, S, S). +!double(N, S, R) <- .concat(S, S, T); !double(N - 1, T, R).";
    assert_refused(doubling, steps, "more than 16777216 parts");
}

#[test]
fn a_field_of_printf_is_at_most_10000_wide() {
    let printf = |format: &str| run(&format!("!g. +!g <- .printf(\"{format}\", 1)."));
    assert_eq!(printf("%10000d").printed[0].len(), 10_000);
    for format in ["%10001d", "%.10001f"] {
        let said = printf(format).troubles.concat();
        assert!(said.contains("a width or precision above 10000"), "{said}");
    }
}

#[test]
fn a_query_that_gets_no_index_of_its_own_is_still_answered() {
    // `b(N, N, …)` is asked by each of its arguments alone, and by each with the one before.
    let belief = |number: u32| format!("b({}).", vec![number.to_string(); 40].join(","));
    let count = |first: usize, last: usize| {
        let argument = |at| if (first..=last).contains(&at) { "7" } else { "_" };
        format!(".print(.count(b({})))", (0..40).map(argument).collect::<Vec<_>>().join(","))
    };
    let beliefs: String = (0..20).map(|number| belief(number) + "\n").collect();
    let steps: Vec<_> = (1..40).flat_map(|at| [count(at, at), count(at - 1, at)]).collect();
    assert_eq!(run(&format!("{beliefs} !g. +!g <- {}.", steps.join("; "))).printed, ["1"; 78]);
}

#[test]
fn by_default_a_million_agents_may_have_a_gibibyte_each() {
    assert_eq!(Limits::default(), Limits { memory: 1 << 30, agents: 1_000_000 });
}

#[test]
fn long_lists_need_no_stack() {
    let log = run("
        upto(0, []).  upto(N, [N | T]) :- upto(N - 1, T).
        sum([], 0).   sum([H | T], S + H) :- sum(T, S).
        +!pile(0, L, L).  +!pile(N, L, R) <- !pile(N - 1, [N | L], R).
        !g.
        +!g <- ?upto(200000, Down); !pile(200000, [], Up); .reverse(Up, Down); ?sum(Up, Sum);
            +kept(Down); .term2string(Down, Text); .term2string(Read, Text); Read == Down;
            .print(Sum).");
    assert_eq!((log.printed, log.troubles), (vec!["20000100000".to_owned()], vec![]));
}

#[test]
fn a_flood_ends_the_agent_and_is_named() {
    for (text, culprit) in [
        ("!g(0). +!g(N) <- +b(N); !g(N + 1).", "of them `b/1`"),
        ("!g. @l[atomic] +!g <- !!h; !g.", "waiting events, such as `+!h/0`"),
        ("!g. +!g <- !!g; .wait(never).", "intentions"),
        ("!g. +!g <- .at(\"now +1 h\", {+!h}); !g.", "scheduled events"),
        ("!g(0). +!g(N) <- .add_plan({+!h(N)}); !g(N + 1).", "plans"),
        ("!g(0). +!g(N) <- .concat(flood, N, S); .term2string(_, S); !g(N + 1).", "atoms"),
    ] {
        let said = with_memory(1 << 20, text).troubles.concat();
        assert!(said.contains("limit of 1024 KiB") && said.contains(culprit), "{text}: {said}");
    }
}

#[test]
fn a_system_has_a_limited_number_of_agents() {
    let limits = Limits { agents: 3, ..Limits::default() };
    let mut system = System::new(Settings { limits, seed: 0 });
    add(&mut system, "!g. +!g <- .create_agent(b); !g.");
    assert_eq!(finish(&mut system).troubles, ["a system has at most 3 agents"]);
}

#[test]
fn an_endless_query_leaves_other_agents_their_turns() {
    let (mut system, mut log) = (System::default(), Log::default());
    add(&mut system, "!g. +!g : .range(_, 1, 2000000000) & .range(_, 1, 2000000000) & false.");
    system.add_agent("b", &compiled("!g. +!g <- .print(hi)."), AgentOptions::default()).unwrap();
    assert_eq!(system.run(&mut log, 10_000), Progress::OutOfBudget);
    assert_eq!(log.printed, ["hi"]);
    assert!(system.steps() < 11_000);
}
