use planner::{Grounding, Outcome};

use crate::*;

fn errors(sources: &[(&str, &str)]) -> Diagnostics {
    files(sources)
        .and_then(|program| Ok(in_process().load(program)?.warnings))
        .unwrap_or_else(|errors| errors)
}

#[test]
fn each_situation_gets_its_own_best_answer() {
    let mut solver = in_process();
    let menu = solver.load(program(MENU)).unwrap().id;
    let pie = solver.solve(menu, atoms(&["sold_out(soup)", "sold_out(tea)"]), 100).unwrap();
    assert_eq!((pie.outcome, pie.atoms, pie.cost), (Outcome::Best, atoms(&["eat(pie)"]), vec![5]));
    assert_eq!(pie.ignored, ["sold_out(tea)"]);
    let nothing = solver.solve(menu, atoms(&["sold_out(soup)", "sold_out(pie)"]), 100).unwrap();
    assert_eq!(nothing.outcome, Outcome::Impossible);
    assert_eq!(solver.solve(menu, vec![], 100).unwrap().atoms, ["eat(soup)"]);
}

#[test]
fn a_spent_budget_is_not_mistaken_for_impossibility() {
    let pigeons = "1 { in(P,1..6) } 1 :- P = 1..7. :- in(P,H), in(Q,H), P < Q.";
    let mut solver = in_process();
    let id = solver.load(program(pigeons)).unwrap().id;
    assert_eq!(solver.solve(id, vec![], 10).unwrap().outcome, Outcome::OutOfBudget);
    assert_eq!(solver.solve(id, vec![], 1_000_000).unwrap().outcome, Outcome::Impossible);
}

#[test]
fn loading_lists_the_atoms_that_can_be_true() {
    let mut menu = program(MENU);
    menu.list = vec![("eat".into(), 1), ("absent".into(), 3)];
    assert_eq!(in_process().load(menu).unwrap().listed, ["eat(soup)", "eat(pie)"]);
}

#[test]
fn a_plain_program_takes_facts_and_nothing_else() {
    let mut plain = program("double(2*N) :- given(N). #show double/1.");
    plain.grounding = Grounding::EachRequest;
    let mut solver = in_process();
    let id = solver.load(plain).unwrap().id;
    assert_eq!(solver.solve(id, atoms(&["given(21)"]), 100).unwrap().atoms, ["double(42)"]);
    let error = solver.solve(id, atoms(&["a. :- a"]), 100).unwrap_err();
    assert_eq!(error.to_string(), "`a. :- a` is not a ground atom");
}

#[test]
fn a_file_overrides_the_constants_of_what_it_includes() {
    let main = "#include <base>. #include \"base\". % #include \"no\".\n#const n = 2.";
    let program =
        files(&[("main.lp", main), ("base", "#include \"main.lp\". #const n = 1. a(n).")]).unwrap();
    assert_eq!(program.constant("n"), Some("2"));
    let mut solver = in_process();
    let id = solver.load(program).unwrap().id;
    assert_eq!(solver.solve(id, vec![], 100).unwrap().atoms, ["a(2)"]);
}

#[test]
fn a_saved_request_has_the_same_answer() {
    let mut original = program(&format!("#const n=1. {MENU} #show n."));
    original.constants.insert("n".into(), "7".into());
    let mut solver = in_process();
    let id = solver.load(program(&original.stand_alone(&atoms(&["sold_out(soup)"])))).unwrap().id;
    let mut shown = solver.solve(id, vec![], 100).unwrap().atoms;
    shown.sort();
    assert_eq!(shown, ["7", "eat(pie)"]);
}

#[test]
fn errors_name_their_file_and_line() {
    let cases = [
        ("a.\nb :- c d.\n", "other.lp:2:8: syntax error, unexpected <IDENTIFIER>"),
        (
            "\u{feff}a.\r\n\r\np(X) :- a.\r\n",
            "other.lp:3:1: this rule has a variable that nothing gives a value",
        ),
        ("a.\nb :- a", "other.lp:2:6: the last statement is not finished"),
        ("a. %* never\n", "other.lp:1:4: this comment is never closed"),
        ("% é\nsanté.", "other.lp:2:5: this is not part of clingo's language"),
        ("#script (python)\n#end.", "other.lp:1:1: scripts are not allowed"),
        ("\n#include \"gone.lp\".", "other.lp:2:1: no such file"),
        ("health. a :- helth.", "other.lp:1:14: no fact or rule can make `helth` true"),
    ];
    for (text, expected) in cases {
        let errors = errors(&[("main.lp", "ok.\n#include \"other.lp\".\n"), ("other.lp", text)]);
        assert_eq!(errors.to_string(), expected);
    }
}

#[test]
fn the_syntax_of_lparse_gets_advice() {
    let cases = [
        ("const length=5.", "#const name = value."),
        ("hide time(T).", "#show name/arity."),
        ("compute 1 { a }.", "constraint"),
        ("p(1). a :- p(X), p(Y), neq(X,Y).", "X != Y"),
    ];
    for (text, advice) in cases {
        let errors = errors(&[("old.lp", text)]);
        assert!(errors.has_errors() && errors.render().contains(advice), "{}", errors.render());
    }
}

#[test]
fn a_program_with_no_answer_set_stays_so_under_any_budget() {
    let mut solver = in_process();
    let id = solver.load(program("#external e. a. :- a.")).unwrap().id;
    for conflicts in [5, 5, u32::MAX] {
        assert_eq!(solver.solve(id, vec![], conflicts).unwrap().outcome, Outcome::Impossible);
    }
}

#[test]
fn a_budget_holds_for_each_search_and_not_for_their_sum() {
    let pigeons =
        "#external full. 1 { in(P,1..4) } 1 :- P = 1..5, full. :- in(P,H), in(Q,H), P < Q.";
    let mut solver = in_process();
    let id = solver.load(program(pigeons)).unwrap().id;
    for _ in 0..50 {
        assert_eq!(solver.solve(id, atoms(&["full"]), 200).unwrap().outcome, Outcome::Impossible);
        assert_eq!(solver.solve(id, vec![], 200).unwrap().outcome, Outcome::Best);
    }
}

#[test]
fn programs_past_the_limits_are_refused() {
    let mut count = 0;
    let endless = Program::default().add(Source::new("0", "#include <next>."), &mut |from, _| {
        count += 1;
        Ok(Source::new(count.to_string(), from.text()))
    });
    assert_eq!(endless.unwrap_err().to_string(), "a program is made of at most 256 files");

    let mut solver = in_process();
    let large = solver.load(program(&"%".repeat((8 << 20) + 1))).unwrap_err();
    assert_eq!(large.to_string(), "the program is larger than 8 MiB");
    let refusal = (0..=256).find_map(|count| Some((count, solver.load(program("a.")).err()?)));
    let (count, error) = refusal.unwrap();
    assert_eq!((count, &*error.to_string()), (256, "at most 256 programs can be loaded at once"));
}

#[test]
fn only_the_first_twenty_errors_are_reported() {
    assert_eq!(errors(&[("old.lp", &"const n=1.\n".repeat(30))]).len(), 20);
    let unsafe_rules = errors(&[("unsafe.lp", &"p(X) :- a.\n".repeat(30))]);
    assert_eq!(unsafe_rules.len(), 20);
}

#[test]
fn a_term_is_read_to_a_depth_of_a_hundred() {
    let nested = |depth| format!("{}a{}", "f(".repeat(depth), ")".repeat(depth));
    assert!(planner::Term::parse(&nested(100)).is_some());
    assert!(planner::Term::parse(&nested(101)).is_none());
}
