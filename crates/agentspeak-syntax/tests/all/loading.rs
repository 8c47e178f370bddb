use agentspeak_syntax::Loader;

use crate::{Folder, clauses_of, errors_of, load_files};

#[test]
fn an_include_is_found_beside_the_including_file() {
    let files = [
        ("bots/a.asl", r#"a. {include("lib\\b.asl", m)} d."#),
        ("bots/lib/b.asl", r#"b. {include("../c.asl")}"#),
        ("bots/c.asl", "c."),
    ];
    assert_eq!(load_files(&files).0, ["a.", "m::b.", "m::c.", "d."]);
}

#[test]
fn roots_and_source_paths_are_searched() {
    let files = Folder(&[("jar/inc/a.asl", r#"{include("$jason/b.asl")}"#), ("jar/b.asl", "b.")]);
    let mut loader = Loader::new(&files);
    loader.roots.push(("jasonJar".into(), "jar".into()));
    loader.source_paths.push("$jasonJar/inc".into());
    let (program, errors) = loader.include("a.asl", None, None);
    assert_eq!((program.clauses.len(), errors.len()), (1, 0));
}

#[test]
fn faulty_directives_are_explained() {
    let main = r#"{include("b.asl")}
{include("gone.asl")}
{include("$jacamoJar/templates/common.asl")}
{inclde("b.asl")}
{begin smc(g)} {end}
{register_function("my.Class")}"#;
    let (_, errors) = load_files(&[("a.asl", main), ("b.asl", r#"{include("./a.asl")}"#)]);
    insta::assert_snapshot!(errors.render());
}

#[test]
fn a_namespace_covers_literals_but_not_their_arguments() {
    let text = "{begin namespace(n)} +!g(a,::b,this_ns) : p & X = q & default::r <- !X; .print(s). {end} t.";
    let plan = "+!n::g(a,n::b,n) : (n::p & (X = q) & r) <- !n::X; .print(s).";
    assert_eq!(clauses_of(text), [plan, "t."]);
}

#[test]
fn a_local_namespace_is_hidden_from_other_files() {
    let module = r#"{namespace(m, local)} m::p."#;
    let files = [("a.asl", r#"{include("b.asl")} {include("b.asl")} m::p."#), ("b.asl", module)];
    assert_eq!(load_files(&files).0, ["#1m::p.", "#2m::p.", "m::p."]);
}

#[test]
fn a_declarative_goal_is_tested_after_each_of_its_plans() {
    let expected = [
        "+!at(X) : at(X).",
        "+!at(X) : .intend(at(X)).",
        "+!at(home) <- walk; ?at(home).",
        "+!rest <- sit.",
        "+at(X) <- .succeed_goal(at(X)).",
        "-!at(X) <- !at(X).",
    ];
    assert_eq!(clauses_of("{begin bdg(at(X))} +!at(home) <- walk. +!rest <- sit. {end}"), expected);
}

#[test]
fn an_exclusive_goal_tries_each_plan_once() {
    let clauses = clauses_of("{begin ebdg(g)} +!g : c <- a. {end}");
    assert_eq!(clauses[1], "+!g : (not p__f(1,g) & c) <- +p__f(1,g); a; ?g.");
}

#[test]
fn every_pattern_expands_to_valid_plans() {
    for pattern in [
        "bc(g)",
        "bc(g,ebdg(g))",
        "mg(g)",
        "smc(g,f)",
        "rc(g,m)",
        "omc(g,f,m)",
        r#"sga("+t","c",g)"#,
    ] {
        assert!(
            errors_of(&format!("{{begin {pattern}}} +!g <- a. {{end}}")).is_empty(),
            "{pattern}"
        );
    }
}
