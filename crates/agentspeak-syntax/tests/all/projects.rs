use agentspeak_syntax::project::parse;
use diagnostic::Source;

#[test]
fn a_project_lists_agents_with_their_files_and_options() {
    let text = r#"MAS m { // a comment
        infrastructure: Local(pool, 4, 5)
        agents: bob;
                w ./src/worker [beliefs="a,b(\"x\")", verbose=0] #3 at "host";
        aslSourcePath: "src/asl"; "inc";
    }"#;
    let project = parse(&Source::new("m.mas2j", text)).unwrap();
    let [bob, worker] = &project.agents[..] else { panic!("{project:?}") };
    assert_eq!((&*bob.source, &*worker.source), ("bob.asl", "./src/worker.asl"));
    assert_eq!(bob.names().chain(worker.names()).collect::<Vec<_>>(), ["bob", "w1", "w2", "w3"]);
    assert_eq!(worker.option("beliefs").unwrap().value, r#"a,b("x")"#);
    assert_eq!(project.infrastructure.unwrap().arguments, ["pool", "4", "5"]);
    assert_eq!(project.source_paths, ["src/asl", "inc"]);
}

#[test]
fn the_lines_of_the_thesis_mean_the_game() {
    let text = r#"MAS m { environment: unrealEnvironment.UnrealEnvironment
        classpath: "lib/UnrealFramework.jar";
        agents: arnold agentArchClass arch.UTArch; }"#;
    let source = Source::new("m.mas2j", text);
    let project = parse(&source).unwrap();
    assert!(project.plays_game() && project.unsupported(&source).is_empty());
}

#[test]
fn java_classes_get_one_message() {
    let source =
        Source::new("m.mas2j", "MAS m {\n environment: my.Env(1)\n agents: a agentClass B;\n}");
    insta::assert_snapshot!(parse(&source).unwrap().unsupported(&source).render());
}

#[test]
fn each_faulty_entry_is_reported() {
    let text = "MAS m {\n agents: Bob;\n a [events=requeu];\n b #99999999;\n c;\n agnts: d;\n}";
    insta::assert_snapshot!(parse(&Source::new("m.mas2j", text)).unwrap_err().render());
}

#[test]
fn deep_arguments_are_refused() {
    let text = format!("MAS m {{ environment: {} }}", "E([".repeat(50_000));
    assert!(parse(&Source::new("m", text)).unwrap_err().to_string().contains("nested"));
}

#[test]
fn an_agent_has_at_most_a_million_copies() {
    let copies = |count: u32| parse(&Source::new("m", format!("MAS m {{ agents: a #{count}; }}")));
    assert_eq!(copies(1_000_000).unwrap().agents[0].count, 1_000_000);
    assert!(copies(1_000_001).unwrap_err().to_string().contains("a number up to 1000000"));
}
