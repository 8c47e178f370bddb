// The goals that a test may post. `fraglog test` adds them after the agent's own plans.

+!assert_true(Formula) : Formula.
+!assert_true(Formula) <- test.fail("expected `", Formula, "` to be true").

+!assert_false(Formula) : not Formula.
+!assert_false(Formula) : Formula <- test.fail("expected `", Formula, "` to be false").

+!assert_equals(Expected, Actual) : Expected == Actual.
+!assert_equals(Expected, Actual) <- test.fail("expected `", Expected, "`, but got `", Actual, "`").

+!assert_equals(Expected, Actual, Tolerance)
    : .number(Actual) & .ground(Actual) & math.abs(Expected - Actual) <= Tolerance.
+!assert_equals(Expected, Actual, Tolerance)
    <- test.fail("expected `", Expected, "` give or take `", Tolerance, "`, but got `", Actual, "`").

+!assert_not_equals(Unwanted, Actual) : Unwanted \== Actual.
+!assert_not_equals(Unwanted, _) <- test.fail("expected anything but `", Unwanted, "`").

+!assert_contains(List, Item) : .member(Item, List).
+!assert_contains(List, Item) <- test.fail("expected `", List, "` to contain `", Item, "`").

+!assert_eventually(Formula) <- !test__await(Formula, 200); !assert_true(Formula).

+!assert_fails(Goal)
    <- !test__attempt(Goal, Outcome);
       if (Outcome == achieved) { test.fail("expected the goal `", Goal, "` to fail") }.

+!force_failure(Message) <- test.fail("", Message).

// Each of these two lets the agent react before the test goes on.
+!add_percept(Percept) <- test.add_percept(Percept); .wait(50).
+!remove_percept(Pattern) <- test.remove_percept(Pattern); .wait(50).

+!expect_action(Action)
    <- !test__await(test.did(Action), 200);
       test.take_action(Action).

+!expect_no_action(Action)
    <- !test__await(test.did(Action), 20);
       if (test.did(Action)) { test.fail("expected no such action, but got `", Action, "`") }.

+!expect_print(Text)
    <- !test__await(test.printed(Text), 200);
       if (not test.printed(Text)) { test.fail("expected the agent to print `", Text, "`") }.

+!fail_action(Action, Reason) <- test.fail_action(Action, Reason).

+!answer_query(Call) <- test.answer_query(Call).

// Waits at most this many ticks for a formula. A test's clock does not run in real time.
+!test__await(Formula, Ticks) : Ticks > 0 & not Formula <- .wait(50); !test__await(Formula, Ticks - 1).
+!test__await(_, _).

+!test__attempt(Goal, Outcome) <- !Goal; Outcome = achieved.
-!test__attempt(_, Outcome) <- Outcome = failed.

+!test__run(Test) <- !Test; test.pass.
