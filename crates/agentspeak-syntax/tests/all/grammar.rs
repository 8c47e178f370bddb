use agentspeak_syntax::ast::TermKind;
use agentspeak_syntax::{parse_plan, parse_term, parse_terms, parse_trigger};

use crate::clauses_of;

#[test]
fn operators_bind_as_in_jason() {
    for (text, grouped) in [
        ("a | b & not c", "(a | (b & not c))"),
        ("not X > 1", "not (X > 1)"),
        ("(a & b) & c", "((a & b) & c)"),
        ("1 - 2 - 3 * 4 mod 5", "((1-2)-((3*4) mod 5))"),
        ("2 ** 3 ** 2", "(2**(3**2))"),
        ("-2 ** 2", "(-2**2)"),
        ("-X * math.abs(Y)", "((-X)*math.abs(Y))"),
        ("X=..[a|[b|T]]", "(X =.. [a,b|T])"),
    ] {
        assert_eq!(parse_term(text).unwrap().to_string(), grouped);
    }
}

#[test]
fn numbers_atoms_and_strings_are_read_as_in_jason() {
    let terms = parse_terms(r#".5, 1e3, 2.5E-3, 'a b', end, "x\n\"\t""#).unwrap();
    let numbers = [0.5, 1000.0, 0.0025].map(TermKind::Number);
    assert!(terms.iter().zip(&numbers).all(|(term, number)| term.kind == *number));
    assert_eq!([terms[3].as_atom(), terms[4].as_atom()], [Some("'a b'"), Some("end")]);
    assert_eq!(terms[5].as_string(), Some("x\n\"\\t"));
}

#[test]
fn braces_make_triggers_bodies_plans_and_rules() {
    let kind = |text| parse_term(text).unwrap().kind;
    assert!(matches!(kind("{+!g}"), TermKind::Trigger(_)));
    assert!(matches!(kind("{+b}"), TermKind::Body(steps) if steps.len() == 1));
    assert!(matches!(kind("{+b; -+c; !g}"), TermKind::Body(steps) if steps.len() == 3));
    assert!(matches!(kind("{}"), TermKind::Body(steps) if steps.is_empty()));
    assert!(matches!(kind("{@L +b : c}"), TermKind::Plan(_)));
    assert!(matches!(kind("{h(X) :- X > 1}"), TermKind::Rule(_)));
}

#[test]
fn bodies_have_forks_blocks_and_optional_semicolons() {
    let plan =
        "+!g <- true; (a; !b) ||| c |&| (X > 1); if (p) {} elif (q) { +>r; } else { --s } t; .";
    let printed =
        "+!g <- (a; !b) ||| (c |&| (X > 1)); if (p) {  } elif (q) { +>r } else { --s }; t.";
    assert_eq!(clauses_of(plan), [printed]);
}

#[test]
fn a_plan_may_have_a_goal_condition_and_sub_plans() {
    let text = "@[atomic] +!g : a <: b <- c. { +e <- d. -!h. }";
    assert_eq!(clauses_of(text), [text]);
}

#[test]
fn adding_a_plan_is_an_internal_action() {
    assert_eq!(clauses_of("+a <- +>{+!g <- b}."), ["+a <- .add_plan({ +!g <- b },self,end)."]);
}

#[test]
fn arithmetic_may_go_on_in_the_next_line() {
    assert_eq!(
        clauses_of("+a <- X = 1\n + Y\n- math.abs(2)."),
        ["+a <- (X = ((1+Y)-math.abs(2)))."]
    );
}

#[test]
fn fragments_must_be_whole() {
    assert_eq!(parse_plan("+!g <- a").unwrap().to_string(), "+!g <- a");
    assert_eq!(parse_plan("+!g <- a.").unwrap().to_string(), "+!g <- a");
    assert_eq!(parse_trigger("^!g[s]").unwrap().to_string(), "^!g[s]");
    assert_eq!(parse_term("a b").unwrap_err().message, "expected nothing more, found `b`");
    assert!(parse_term("").is_err());
    assert_eq!(parse_terms(" ").unwrap(), []);
}
