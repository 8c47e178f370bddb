use agentspeak::{Compiler, Disk};
use agentspeak_tools::Checker;
use agentspeak_tools::lint::{Word, WordKind::*};
use diagnostic::{Diagnostics, Source};

fn check(text: &str) -> Diagnostics {
    let words = [
        (Percept, "health", 1),
        (Percept, "enemy", 1),
        (Percept, "gb_*", 0),
        (Action, "shoot", 1),
        (Action, "move", 3),
        (Internal, "ias.distance", 2),
    ];
    let words = &words.map(|(kind, name, arity)| Word::new(kind, name, arity));
    let compiler = &Compiler::default();
    Checker { compiler, files: &Disk, words, environment_is_certain: false }
        .check(&Source::new("a.asl", text))
}

#[test]
fn each_kind_of_mistake_gets_one_warning_with_advice() {
    let program = "\
!start.
count(0).
+!start <- !patorl; !patrol(1); !rest; !go(home); shoot(me).
+!patrol : helth(H) & H > 50 <- shot(me); move(1, 2); .prnt(hi); print(hi).
+!patrol : enemy(P, _) <- ias.distanse(P, _); patrol.
+!go(work) : count(N) <- -+cuont(N + 1).
+!greet(Name) <- .print(Nmae).
+!total <- for (count(N)) { Sum = N + 1 }; .print(Sum).
+!heal : H < 50 & health(H).
+!idle(Why) <- count(0) & count(1).
+!flee(_).
+!flee(fast) : enemy(_).
+grenade_near <- .sort([1]).
+!stop <- shoot(me).
   .print(stopped).
";
    insta::assert_snapshot!(check(program).render());
}

#[test]
fn a_plan_is_hidden_only_if_the_first_always_applies() {
    let is_hidden =
        |plans: &str| check(&format!("p(1). q(1). {plans}")).to_string().contains("never chosen");
    for plans in [
        "+!g : true. +!g : p(1).",
        "+!g(X) : p(X). +!g(1) : q(1) & p(1).",
        "+!g(X) : X > 1. +!g(Y) : Y > 1 & p(Y).",
        "+p(_). +p(1)[source(self)].",
    ] {
        assert!(is_hidden(plans), "{plans}");
    }
    for plans in [
        "+!g : p(1). +!g.",
        "+!g(X, X). +!g(_, _).",
        "+!g : not p(_). +!g : not p(1).",
        "+!g : .random(R) & R < 0.5. +!g : .random(R) & R < 0.5.",
        "+p(1)[source(bob)]. +p(1).",
        "+!g. -!g.",
        "@[priority(1)] +!g. @[priority(2)] +!g. select__option(_, _, _, _).",
    ] {
        assert!(!is_hidden(plans), "{plans}");
    }
}

#[test]
fn correct_programs_get_no_warning() {
    for program in [
        "!f(3, _). +!f(0, 1). +!f(N, R) <- !f(N - 1, S); R = N * S.",
        "len([], 0). len([_|T], N + 1) :- len(T, N).",
        "+!g <- if (health(H)) { X = H } else { X = 0 }; .print(X).",
        "+!g <- .findall(P, enemy(P), L); .length(L, N); .puts(\"#{N}\").",
        "+!g <- .send(bob, tell, price(3)). +price(P) <- .print(P).",
        "+offer(X)[source(A)] : enemy(A) <- shoot(X).",
        "+gb_trc[id(I)] <- shoot(I).",
        "!g. +!G <- .print(G).",
        "!g. +!g <- .add_plan({+!h <- .print(1)}); !h.",
        "step1. +!g : step1 & not step2.",
        "{begin bdg(at(home))} +!at(home) <- move(1, 2, 3); +at(home). {end}",
        "@[test] +!t <- !assert_true(1 < 2).",
        // For some other environment, which may return results in an action's arguments.
        "!g. +!g : step(S) & task(T) <- makeArtifact(T, Id); focus(Id); move(n).",
        // A module, whose goals have their plans elsewhere.
        "+!g <- !here; !there; !other::g.",
    ] {
        assert_eq!(check(program).render(), "", "{program}");
    }
}

#[test]
fn a_clause_with_an_error_does_not_make_its_goal_look_unplanned() {
    assert_eq!(check("!g.\n+!g <- a(.").to_string(), "a.asl:2:10: expected a term, found `.`");
}

#[test]
fn only_the_first_hundred_warnings_of_a_kind_are_given() {
    for (clause, message) in [
        ("+!g# <- !nowhere#.", "no plan handles"),
        ("+!g# <- .unheard_of#.", "unknown internal action"),
        ("+!g#. +!g#.", "never chosen"),
        ("+!g# <- .print(Lost).", "has no value"),
        ("+!g#(Target, Targte, Weapon, Waepon, Health, Helath).", "used only once"),
    ] {
        let clauses: String =
            (0..150).map(|n| clause.replace('#', &n.to_string()) + "\n").collect();
        let warnings = check(&format!("!g0. {clauses}")).to_string();
        assert_eq!(warnings.matches(message).count(), 100, "{clause}");
    }
}

#[test]
fn a_plan_is_compared_with_the_first_256_for_its_event() {
    let plans: String = (1..=300).map(|number| format!("+!g({number}).\n")).collect();
    let is_found = |number: u32| {
        check(&format!("{plans} +!g({number}).")).to_string().contains("never chosen")
    };
    assert!(is_found(256) && !is_found(257));
}
