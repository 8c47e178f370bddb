//! The actions on terms, at their edges. Their ordinary use is checked against Jason's output.

use crate::run;

/// What `X` is after these steps, or the id of the error.
fn value_after(steps: &str) -> String {
    run(&format!("!g. +!g <- {steps}; .print(X). -!g[error(E)] <- .print(E)."), None)
        .printed
        .concat()
}

#[test]
fn strings_count_characters() {
    for (steps, expected) in [
        (".length(\"čaj\", X)", "3"),
        (".nth(1, \"ačb\", X)", "č"),
        (".reverse(\"čaj\", X)", "jač"),
        (".substring(\"žluť\", X, 1, 4)", "luť"),
        (".findall(I, .substring(\"čč\", \"aččč\", I), X)", "[1,2]"),
        (".findall(P, .prefix(P, \"čá\"), X)", "[\"čá\",\"č\",\"\"]"),
        (".replace(\"a1b22\", \"([0-9]+)\", \"<$1>\", X)", "a<1>b<22>"),
    ] {
        assert_eq!(value_after(steps), expected, "{steps}");
    }
}

#[test]
fn jasons_defects_are_not_copied() {
    for (steps, expected) in [
        ("X = math.max([-3, -2])", "-2"),
        (".delete(p(_), [p(1), q, p(2)], X)", "[q]"),
        (".delete(\"a\", [\"a\", \"b\"], X)", "[\"b\"]"),
        ("X = 1; -X < 0", "1"),
        ("X = 1; -X > 0", "constraint_failed"),
        ("X = 1 div 0", "Infinity"),
        (".fail ||| .fail", "ia_failed"),
        ("true ||| true; 1 > 2", "constraint_failed"),
        (".range(X, 1, 5, 0)", "wrong_arguments"),
    ] {
        assert_eq!(value_after(steps), expected, "{steps}");
    }
}

#[test]
fn bad_arguments_are_errors() {
    for (steps, expected) in [
        (".nth(-1, [a], X)", "internal_action"),
        (".nth(1e300, [a], X)", "internal_action"),
        (".delete(1e300, [a], X)", "[a]"),
        (".substring(\"ab\", X, 1, 9)", "internal_action"),
        (".replace(a, \"(\", \"\", X)", "wrong_arguments"),
        (".replace(a, \"a\", \"$2\", X)", "wrong_arguments"),
        (".member(X, 3)", "wrong_arguments"),
        (".queue.add([], X)", "wrong_arguments"),
    ] {
        assert_eq!(value_after(steps), expected, "{steps}");
    }
}

#[test]
fn numbers_sort_by_value() {
    assert_eq!(value_after(".sort([2, -1.5, 1e30, -7, 0], X)"), "[-7,-1.5,0,2,1.0E30]");
}

#[test]
fn an_atom_is_a_structure_only_where_jason_makes_it_one() {
    assert_eq!(value_after(".eval(X, .structure(a))"), "false");
    assert_eq!(value_after("A = a; .eval(X, .structure(A))"), "true");
}
