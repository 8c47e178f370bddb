//! Printing a tree and parsing the text gives the tree back.

use agentspeak_syntax::ast::*;
use agentspeak_syntax::{parse, parse_term, project};
use diagnostic::{Source, Span};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn term(kind: TermKind) -> Term {
    Term { kind, span: Span::default() }
}

fn variable() -> impl Strategy<Value = Term> {
    select(&["X", "Long_1", "_", "_7"]).prop_map(|name| term(TermKind::Variable(name.into())))
}

fn arithmetic() -> impl Strategy<Value = Term> {
    use ArithmeticOperator::*;
    let number = prop_oneof![any::<f64>(), (-9..9).prop_map(f64::from)];
    let leaf = prop_oneof![
        number.prop_map(|number| term(TermKind::Number(number))),
        variable(),
        variable().prop_map(|operand| term(TermKind::Negate(Box::new(operand)))),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        let operators = select(&[Add, Subtract, Multiply, Divide, IntegerDivide, Modulo, Power]);
        (operators, inner.clone(), inner)
            .prop_map(|(operator, a, b)| term(TermKind::Arithmetic(operator, a.into(), b.into())))
    })
}

fn list(item: BoxedStrategy<Term>) -> impl Strategy<Value = List> {
    (prop::collection::vec(item, 0..3), prop::option::of(variable())).prop_map(|(items, tail)| {
        List { tail: tail.filter(|_| !items.is_empty()).map(Box::new), items }
    })
}

fn literal(inner: BoxedStrategy<Term>) -> BoxedStrategy<Literal> {
    let namespace = select(vec![
        None,
        Some(Namespace::Atom("n".into())),
        Some(Namespace::Variable("N".into())),
    ]);
    let names = select(&["p", "end", "q_1", "'a. b'"]);
    (namespace, any::<bool>(), names, prop::collection::vec(inner.clone(), 0..3), list(inner))
        .prop_map(|(namespace, negated, name, arguments, annotations)| Literal {
            namespace,
            negated,
            annotations,
            ..Literal::new(name, arguments, Span::default())
        })
        .boxed()
}

fn body(literal: BoxedStrategy<Literal>) -> BoxedStrategy<Body> {
    use StepOperator::*;
    let step = |kind| Step { kind, span: Span::default() };
    let operators =
        select(&[Action, Achieve, AchieveNewFocus, Test, AddNewFocus, AddLast, Replace]);
    let simple = (operators, literal.clone()).prop_map(move |(operator, literal)| {
        vec![step(StepKind::Simple(operator, literal.into()))]
    });
    simple
        .prop_recursive(2, 4, 2, move |inner| {
            (0..5, literal.clone(), inner.clone(), inner).prop_map(move |(choice, test, a, b)| {
                let guarded = Guarded { condition: test.into(), body: a.clone() };
                match choice {
                    0 => vec![step(StepKind::If { branches: vec![guarded], otherwise: b })],
                    1 => vec![step(StepKind::While(guarded))],
                    2 => vec![step(StepKind::Fork(Join::All, vec![a, b]))],
                    3 => vec![step(StepKind::Fork(Join::First, vec![a, b]))],
                    _ => [a, b].concat(),
                }
            })
        })
        .boxed()
}

fn any_term() -> impl Strategy<Value = Term> {
    use RelationOperator::*;
    let string = "[a-c \"\nč/*]{0,6}".prop_map(|text| term(TermKind::String(text.into())));
    prop_oneof![arithmetic(), string].prop_recursive(3, 16, 3, |inner| {
        let literal = literal(inner.clone());
        let formula = literal.clone().prop_map(Term::from);
        let relations = select(&[Less, LessOrEqual, Greater, Equal, NotEqual, Unify, Decompose]);
        let plan = (literal.clone(), prop::option::of(formula.clone()), body(literal.clone()));
        prop_oneof![
            formula.clone(),
            list(inner.clone()).prop_map(|list| term(TermKind::List(list))),
            (relations, inner.clone(), inner).prop_map(|(relation, a, b)| term(
                TermKind::Relation(relation, a.into(), b.into())
            )),
            (formula.clone(), formula).prop_map(|(a, b)| {
                let neither = term(TermKind::Not(term(TermKind::Or(vec![a.clone(), b])).into()));
                term(TermKind::And(vec![neither, a]))
            }),
            body(literal).prop_map(|body| term(TermKind::Body(body))),
            plan.prop_map(|(literal, context, body)| {
                let (operator, kind, span) =
                    (TriggerOperator::Add, TriggerKind::Achieve, Span::default());
                let trigger = Trigger { operator, kind, literal, span };
                let (label, goal_condition, sub_plans) = (None, None, Vec::new());
                term(TermKind::Plan(
                    Plan { label, trigger, context, goal_condition, body, sub_plans, span }.into(),
                ))
            }),
        ]
    })
}

/// The tree's structure, without its spans.
fn shape(term: &Term) -> String {
    let debug = format!("{term:?}");
    debug
        .split("Span {")
        .map(|part| {
            part.split_once('}')
                .map_or(part, |(span, rest)| if span.starts_with(" start") { rest } else { part })
        })
        .collect()
}

const TOKENS: &[&str] = &[
    "a", "X", "1", ".", ". ", "\"", "'", "(", ")", "[", "]", "{", "}", ",", ";", ":", "::", ":-",
    "<-", "+", "-", "!", "?", "@", "|", "&", "|||", "=", "not ", "if", "begin ", "end", "\n", "č",
    "/*", "\\", "MAS m {", "agents:", "#", " ",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn a_printed_term_parses_to_itself(term in any_term()) {
        let text = term.to_string();
        let parsed = parse_term(&text).map_err(|error| TestCaseError::fail(error.render()))?;
        prop_assert_eq!(shape(&parsed), shape(&term), "{}", text);
    }

    #[test]
    fn any_text_is_parsed_or_explained(tokens in prop::collection::vec(select(TOKENS), 0..30)) {
        let source = Source::new("a", tokens.concat());
        let errors = parse(&source).1.into_iter().chain(project::parse(&source).err().unwrap_or_default());
        for error in errors {
            prop_assert!(error.render().contains("--> a:"), "{}", error.render());
        }
    }
}
