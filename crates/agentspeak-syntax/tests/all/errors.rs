use crate::{errors_of, load_files};

#[test]
fn common_slips_are_all_reported_with_advice() {
    let text = r#"likes(bob)
!greet.
+!greet <- .print("hello).
+!a <- first
       second.
+!b <- last;
+!c : X != 3 <- act.
+!d : a && b <- act.
+!e : a, b <- act.
greet : true <- act.
+!f <- if (a) { b } else if (c) { d }.
+!g <- act(1, 2.
+!h <- X = one + 1.
% a comment.
+!i <- a, b.
+!j <- .
p(1).q(2).
+!k : X =< 3.
+!l <- Greet(1).
+!m <- .print(“hi”).
/* open
"#;
    insta::assert_snapshot!(errors_of(text).render());
}

#[test]
fn clauses_around_an_error_are_kept() {
    let (clauses, errors) = load_files(&[("a.asl", "a.\n+!g <- b(.\n+!h <- c.\n")]);
    assert_eq!(clauses, ["a.", "+!h <- c."]);
    assert_eq!(errors.to_string(), "a.asl:2:10: expected a term, found `.`");
}

#[test]
fn what_jason_refuses_is_refused() {
    for text in [
        "X.",
        "!G.",
        "p :- not not a.",
        "p :- 1 < 2 < 3.",
        "p([a & b]).",
        "p(\"a\" + 1).",
        "+a <- ?.print(1).",
        "+a <- .print(1)[x].",
        "+a <- 3.",
        "p(\"\\d\").",
        "{end}",
        "{begin dg(g)} +!g.",
        "p :- 3.",
        "p(1.).",
        "@L +a.",
    ] {
        assert!(errors_of(text).has_errors(), "{text}");
    }
}

#[test]
fn a_bare_condition_gets_advice() {
    assert!(errors_of("+!g <- if X > 1 { a }.").render().contains("in parentheses"));
}
