//! A term that is printed and parsed again is the same term.

use agentspeak::{Functor, Symbol, Term};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn functor() -> impl Strategy<Value = Functor> {
    let name = "[a-c][a-zA-Z0-9_]{0,3}|'[A-Z .]{1,3}'";
    (name, any::<bool>(), "default|n").prop_map(|(name, negated, namespace)| {
        Functor::new(name.as_str(), 0).negated(negated).in_namespace(Symbol::new(&namespace))
    })
}

fn term() -> impl Strategy<Value = Term> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL};
    let leaf = prop_oneof![
        (POSITIVE | NEGATIVE | NORMAL | SUBNORMAL).prop_map(Term::from),
        any::<i32>().prop_map(Term::from),
        "[a-zč \"\n/*.]{0,6}".prop_map(Term::string),
        functor().prop_map(|functor| Term::with_functor(functor, [])),
    ];
    leaf.prop_recursive(4, 40, 4, |inner| {
        let terms = || prop::collection::vec(inner.clone(), 0..4);
        prop_oneof![
            terms().prop_map(Term::list),
            (functor(), terms(), terms()).prop_map(|(functor, arguments, annotations)| {
                Term::with_functor(functor, arguments).with_annotations(annotations)
            }),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_printed_term_parses_as_itself(term in term()) {
        prop_assert_eq!(Term::parse(&format!("{term:#}")).unwrap(), term);
    }
}
