use crate::run;

#[test]
fn a_failed_step_is_shown_with_its_stack_and_bindings() {
    let program = "\
!shop(milk).
+!shop(Item) <- Price = 3; !pay(Price); .print(Item).
+!pay(Amount) <- ?cash(Cash); Cash >= Amount.
cash(2).";
    insta::assert_snapshot!(run(program, None).reports.concat());
}

#[test]
fn each_rejected_plan_is_shown_with_its_false_condition() {
    let program = "\
health(30).
!main.
+!main <- !attack(bob).
+!attack(P) : health(H) & H > 50 & visible(P) <- shoot(P).
+!attack(P) : health(H) & H > 20 & visible(P) <- retreat.
+!attack(alice).";
    insta::assert_snapshot!(run(program, None).reports.concat());
}

#[test]
fn a_failure_plan_that_did_not_apply_is_shown() {
    let program = "\
!outer.
+!outer <- !inner(1).
+!inner(_) <- .fail.
-!inner(N) : N > 5 <- .print(recovered).
-!outer <- .print(never).";
    insta::assert_snapshot!(run(program, None).reports.concat());
}

#[test]
fn an_initial_goal_with_no_plan_is_shown() {
    insta::assert_snapshot!(run("!strat.\n+!start.", None).reports.concat());
}

#[test]
fn a_long_report_says_how_much_it_leaves_out() {
    let plans: String = (1..=15).map(|number| format!("+!pick({number}).\n")).collect();
    let descent = "!down(24). +!down(0) <- !pick(0); rest. +!down(N) <- !down(N - 1); rest.";
    let report = run(&format!("{descent}\n{plans}"), None).reports.concat();
    assert!(report.contains("3 more plans did not apply"), "{report}");
    assert!(report.contains("and 5 more goals"), "{report}");
}
