use agentspeak::{Compiler, NoFiles};
use agentspeak_tools::testing::Suite;
use diagnostic::{Diagnostics, Source};

fn suite(text: &str) -> Result<Suite, Diagnostics> {
    let compiler = Compiler::default();
    let (program, errors) = compiler.loader(&NoFiles).load(&Source::new("a.asl", text));
    assert!(errors.is_empty(), "{}", errors.render());
    Suite::new(&compiler, program)
}

/// The message of a test with this body, beside these plans; empty if it passes.
fn verdict(body: &str, plans: &str) -> String {
    let suite = suite(&format!("@[test] +!t <- {body}.\n{plans}")).unwrap();
    suite
        .run(&suite.tests[0], "a", &NoFiles, &[])
        .verdict
        .err()
        .map(|error| error.message)
        .unwrap_or_default()
}

const BOT: &str = "
    +enemy(P) : health(H) & H > 50 <- shoot(P).
    +enemy(_) <- !flee.
    +!flee : ias.best_item(Item) <- go_to(Item).
    -!flee[reason(Why)] <- .print(\"cannot flee: \", Why).";

#[test]
fn true_assertions_pass() {
    let body = "!assert_true(p(X) & X > 0); !assert_false(p(2)); !assert_equals(4, 2 + 2);
        !assert_equals(1, 1.01, 0.1); !assert_not_equals(a, b); !assert_contains([a, b], b);
        !assert_fails(broken); !!later; !assert_eventually(done)";
    assert_eq!(verdict(body, "p(1). +!broken <- .fail. +!later <- .wait(5000); +done."), "");
}

#[test]
fn false_assertions_say_what_they_found() {
    for (body, message) in [
        ("!assert_true(p(2))", "expected `p(2)` to be true"),
        ("!assert_false(p(_))", "expected `p(1)` to be false"),
        ("!assert_equals(\"1\", 1)", "expected `\"1\"`, but got `1`"),
        ("!assert_equals(1, 2, 0.5)", "expected `1` give or take `0.5`, but got `2`"),
        ("!assert_not_equals(a, a)", "expected anything but `a`"),
        ("!assert_contains([a], b)", "expected `[a]` to contain `b`"),
        ("!assert_eventually(q)", "expected `q` to be true"),
        ("!assert_fails(fine)", "expected the goal `fine` to fail"),
        ("!force_failure(\"no\")", "no"),
        ("!expect_print(\"hi\")", "expected the agent to print `\"hi\"`"),
        ("jump; !expect_no_action(jump)", "expected no such action, but got `jump`"),
        ("jump; !expect_action(duck)", "expected the action `duck`, but the agent did `jump`"),
    ] {
        assert_eq!(verdict(body, "p(1). +!fine."), message);
    }
}

#[test]
fn a_bots_test_sets_percepts_and_expects_actions() {
    let fights = "!add_percept(health(80)); !add_percept(enemy(bob));
        !expect_action(shoot(P)); !assert_equals(bob, P); !expect_no_action(_)";
    assert_eq!(verdict(fights, BOT), "");
    let flees = "!add_percept(health(80)); !remove_percept(health(_));
        !answer_query(ias.best_item(pack)); !fail_action(go_to(_), stuck); !add_percept(enemy(bob));
        !expect_action(go_to(pack)); !expect_print(\"cannot flee: stuck\")";
    assert_eq!(verdict(flees, BOT), "");
    assert!(verdict("!add_percept(enemy(bob))", BOT).contains("!answer_query"));
}

#[test]
fn a_failure_plan_cannot_hide_a_failed_test() {
    assert_eq!(verdict("!assert_true(false)", "-!_."), "expected `false` to be true");
    assert_ne!(verdict("1 > 2", "-!_."), "");
    assert_eq!(verdict("!risky", "+!risky <- .fail. -!risky."), "");
}

#[test]
fn a_test_that_cannot_end_fails() {
    assert!(verdict(".wait(never)", "").contains("waits for what cannot happen"));
    assert!(verdict("while (true) { .wait(60000) }", "").contains("an hour"));
    assert!(verdict(".stopMAS; .wait(10)", "").contains("stopMAS"));
}

#[test]
fn tests_share_no_beliefs_and_start_no_initial_goals() {
    let suite = suite(
        "!main. +!main <- +b. @[test] +!one <- +b. @[test] +!two <- .wait(9); !assert_false(b).",
    )
    .unwrap();
    assert_eq!(suite.tests.len(), 2);
    assert!(suite.tests.iter().all(|test| suite.run(test, "a", &NoFiles, &[]).verdict.is_ok()));
}

#[test]
fn a_test_needs_a_goal_of_its_own() {
    assert!(suite("@[test] +b.").is_err());
    assert!(suite("@[test] +!t. @[test] +!t.").is_err());
}

#[test]
fn a_test_has_twenty_million_steps() {
    // Passing a large term to an action counts as thousands of steps, and takes no time.
    let doubling = "+!double(0, T, T). +!double(N, T, R) <- !double(N - 1, f(T, T), R).";
    let said = verdict("!double(22, a, T); while (true) { .ground(T) }", doubling);
    assert_eq!(said, "the test did not end within 20000000 steps");
}

#[test]
fn a_test_remembers_its_first_ten_thousand_actions_and_lines() {
    let busy = "+!busy <- for (.range(I, 1, 10001)) { say(I); .print(line, I, \".\") }.";
    let expect = |expectation: &str| verdict(&format!("!busy; !{expectation}"), busy);
    assert_eq!(expect("expect_action(say(10000)); !expect_print(\"line10000.\")"), "");
    assert!(expect("expect_action(say(10001))").starts_with("expected the action"));
    assert!(expect("expect_print(\"line10001.\")").starts_with("expected the agent to print"));
}
