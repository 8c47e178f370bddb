//! The core on domains that have nothing to do with the game, and the loading and checking of files.

use std::fs;

use qsmodels::{Detail, Domain, Emergency, GroundDomain, Reaction, check};

use crate::*;

fn domain(text: &str) -> Domain {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.lp"), text).unwrap();
    Domain::from_files(&[folder.path().join("test.lp")]).unwrap()
}

fn solve(text: &str) -> Option<Plan> {
    let mut solver = solver();
    let ground = GroundDomain::new(&mut solver, domain(text), None, Detail::States).unwrap();
    assert_eq!(ground.warnings().render(), "");
    best(ground.plan(&mut solver, Vec::new(), 100_000).unwrap().0)
}

fn plan(text: &str) -> String {
    solve(&format!("#include <core>. {text}")).map_or("none".into(), |plan| steps(&plan).join(" "))
}

#[test]
fn the_farmer_gets_wolf_goat_and_cabbage_across() {
    let river = "
        #const horizon = 9.
        thing(farmer; wolf; goat; cabbage). across(left,right; right,left).
        one_of(X, on(X,S)) :- thing(X), across(S,_).
        initially(on(X,left)) :- thing(X).
        action(row(X,To)) :- thing(X), across(_,To).
        needs(row(X,To), on((X; farmer),From)) :- thing(X), across(From,To).
        causes(row(X,To), on((X; farmer),To)) :- thing(X), across(_,To).
        :- holds(on(goat,S),T), holds(on((wolf; cabbage),S),T), not holds(on(farmer,S),T).
        wants(all, on(X,right)) :- thing(X).
        goal(all).";
    let plan = plan(river);
    assert_eq!(plan.split(' ').count(), 7, "{plan}");
    assert!(
        plan.starts_with("row(goat,right) row(farmer,left)") && plan.ends_with("row(goat,right)"),
        "{plan}"
    );
}

#[test]
fn a_move_can_need_a_key_and_a_fluent_can_be_turned_off() {
    let vault = "
        fluent(key; alarm). one_of(room, in(hall; vault)). initially(in(hall); alarm).
        action(enter; take; disarm).
        needs(enter, (in(hall); key; neg(alarm))). causes(enter, in(vault)).
        causes(take, key). needs(disarm, key). causes(disarm, neg(alarm)).
        wants(rob, in(vault)). goal(rob).";
    assert_eq!(plan(vault), "take disarm enter");
}

#[test]
fn levels_stop_at_both_ends() {
    let jug = "
        gauge(water,4). initially(at_least(water,3)). action(fill; pour).
        raises(fill,water,9). lowers(pour,water,3). goal(g).";
    assert_eq!(plan(&format!("{jug} wants(g, (at_least(water,1); below(water,2))).")), "fill pour");
    assert_eq!(plan(&format!("{jug} wants(g, below(water,1)).")), "pour");
    assert_eq!(plan(&format!("{jug} wants(g, at_least(water,5)).")), "none");
}

#[test]
fn waiting_counts_as_time_and_hurry_puts_time_first() {
    let errands = "
        gauge(loot,2). action(near; far; chore). once(near; far; chore).
        raises((near; far),loot,2). takes(near,1). not_before(near,9). takes(far,7).
        wants(rich, at_least(loot,2)). goal(rich).";
    assert_eq!(plan(errands), "far");
    assert_eq!(plan(&errands.replace("near,9", "near,6")), "near");
    let small = "action(coin). raises(coin,loot,1). takes(coin,2).";
    assert_eq!(plan(&format!("{errands} {small}")), "far");
    assert_eq!(plan(&format!("{errands} {small} #const hurry = 1.")), "coin coin");
}

#[test]
fn the_most_urgent_goal_that_has_a_plan_wins() {
    let goals = "
        fluent(a; b; c). action(get(a; b)). causes(get(a),a). causes(get(b),b).
        wants(dream,c). wants(work,(a; b)). needs(get(b),a). wants(laze,a).
        urgency(dream,100). urgency(work,2). urgency(laze,1).";
    assert_eq!(plan(goals), "get(a) get(b)");
    assert_eq!(plan(&format!("{goals} goal(laze).")), "get(a)");
}

#[test]
fn emergency_rules_come_with_the_plan_in_either_spelling() {
    let plan = solve(
        "
        #include <situations>.
        area(0..1). travel(0,1,1; 1,0,1). kind(health; ammo). goal(attack).
        hero_at(0). level((health; ammo),4). last_seen(1).
        danger(0,T) :- occurs(move_towards(_,1),T).
        face_to_face_attack(1,T) :- occurs(skirmish,T).
        reaction(seeing_unseen,attack,0,0).",
    )
    .unwrap();
    assert_eq!(steps(&plan), ["move_towards(0,1)", "skirmish"]);
    assert_eq!(plan.reaction(Emergency::UnderAttack, 0, 0), Some(Reaction::Elude));
    assert_eq!(plan.reaction(Emergency::SeeingUnseen, 0, 0), Some(Reaction::Attack));
    assert_eq!(plan.reaction(Emergency::FaceToFace, 1, 1), Some(Reaction::Attack));
    assert_eq!(plan.reaction(Emergency::FaceToFace, 1, 0), None);
    assert_eq!(plan.fluents_at(1), ["hero_at(1)", "ammo 4", "health 4"]);
}

#[test]
fn the_shipped_domains_are_clean() {
    for name in ["qsmodels", "situations"] {
        assert_eq!(check(&Domain::open(name).unwrap(), &mut solver()).render(), "");
    }
}

#[test]
fn a_check_points_to_slips_in_a_description() {
    let cases = [
        (
            "needs(skirmish, at_least(helth,2)).",
            ":2:26: the condition `at_least(helth,2)` is used but not declared",
        ),
        ("causes(dance, hero_at(0)).", ":2:8: the action `dance` is used but not declared"),
        ("urgency(nap, 9).", ":2:9: the goal `nap` is used but not declared"),
        (
            "urgency(flee, 9) :- enemy_sen(now).",
            ":2:21: no fact or rule can make `enemy_sen(now)` true",
        ),
        ("urgency(G, 9).", ":2:1: this rule has a variable that nothing gives a value"),
    ];
    for (slip, expected) in cases {
        let found =
            check(&domain(&format!("#include <qsmodels>.\n{slip}\n")), &mut solver()).to_string();
        assert!(
            found.ends_with(&format!("test.lp{expected}")) && found.lines().count() == 1,
            "{found}"
        );
    }
}

#[test]
fn a_domain_reads_nothing_outside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let (folder, outside) = (root.path().join("mon bôt"), root.path().join("outside.lp"));
    fs::create_dir_all(folder.join("parts")).unwrap();
    fs::write(&outside, "a.").unwrap();
    fs::write(folder.join("parts/inner.lp"), "#include \"../bot.lp\".").unwrap();
    let open = |path: &str| {
        fs::write(folder.join("bot.lp"), format!("#include {path:?}.")).unwrap();
        Domain::from_files(&[folder.join("bot.lp")])
    };
    assert_eq!(open("./parts/inner.lp").unwrap().sources().count(), 2);
    let mut escapes = vec!["../outside.lp", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.lp")).unwrap();
        escapes.push("link.lp");
    }
    for path in escapes {
        assert!(
            open(path).unwrap_err().to_string().ends_with("is outside the bot's folder"),
            "{path}"
        );
    }
}

/// The shipped bot's goal and picks, healthy and armed in the first of three areas in a row.
fn shipped_round(senses: &str) -> String {
    let map = "#include <qsmodels>.
        area(0..2). room(0..2). travel(A,B,2*|A-B|) :- area(A), area(B), A != B.
        kind(health; ammo; armour; weapon). spot((health; armour),0..2).
        hero_at(0). level((health; ammo; weapon),4).";
    let plan = solve(&format!("{map} {senses}")).unwrap();
    let picks = steps(&plan).into_iter().filter(|step| !step.starts_with("move_towards"));
    format!("{}: {}", plan.goal.as_ref().unwrap(), picks.collect::<Vec<_>>().join(" "))
}

#[test]
fn the_shipped_bot_weighs_need_denial_habit_and_respawn_times() {
    let both = "worth(health,1,40). reached_in(health,1,2). worth(armour,2,25).";
    let cases = [
        ("reached_in(armour,2,4).", "collect: pick_health(1) pick_armour(2)"),
        ("reached_in(armour,2,2). prize(armour,2,100).", "collect: pick_armour(2) pick_health(1)"),
        (
            "reached_in(armour,2,1). item_habit(armour,2,2).",
            "collect: pick_armour(2) pick_health(1)",
        ),
        (
            "reached_in(armour,2,9). respawns_in(armour,2,9). prize(armour,2,150).",
            "collect: pick_health(1)",
        ),
    ];
    for (more, expected) in cases {
        assert_eq!(shipped_round(&format!("{both} {more}")), expected, "{more}");
    }
    assert_eq!(shipped_round(""), "explore: patrol");
    assert_eq!(
        shipped_round("level(armour,3). last_seen(2). enemy_seen(now)."),
        "attack: skirmish"
    );
}

#[test]
fn what_nothing_declares_is_never_true() {
    let door = "fluent(open). action(push). causes(push,open). goal(g).";
    assert_eq!(plan(&format!("{door} needs(push,has_key). wants(g,open).")), "none");
    assert_eq!(plan(&format!("{door} wants(g,opened).")), "none");
    assert_eq!(plan(&format!("{door} needs(push,neg(locked)). wants(g,open).")), "push");
}

#[test]
fn a_gauge_changes_by_the_largest_raise_less_the_largest_lowering() {
    for start in 0..=5 {
        for (raise, lower) in [(0, 2), (1, 3), (3, 1), (2, 2), (4, 0)] {
            let end = (start + raise - lower).clamp(0, 5);
            let text = format!(
                "gauge(f,5). initially(at_least(f,{start})). fluent(done). goal(g).
                 action(a). once(a). causes(a,done). raises(a,f,0..{raise}). lowers(a,f,0..{lower}).
                 wants(g,(done; at_least(f,{end}); below(f,{end}+1)))."
            );
            assert_eq!(plan(&text), "a", "{text}");
        }
    }
}

#[test]
fn a_long_gauge_grounds_in_time() {
    let text = "gauge(m,1000). action(a). raises(a,m,500). wants(g,at_least(m,1000)). goal(g).";
    assert_eq!(plan(text), "a a");
}

#[test]
fn a_fluent_of_a_group_ends_only_when_another_begins() {
    let text = "one_of(p,at(a;b)). initially(at(a)). fluent(d). wants(g,d). goal(g).
                action(go). causes(go,d). causes(go,neg(at(a))).";
    assert_eq!(plan(text), "none");
    assert_eq!(plan(&format!("{text} causes(go,at(b)).")), "go");
}

#[test]
fn a_plain_program_takes_a_constant_that_it_does_not_declare() {
    assert!(domain("p(1..n).").set("n", "2").is_ok());
    assert!(domain("p(1..n).").set("m", "2").is_err());
}

#[test]
fn a_misspelt_emergency_is_found() {
    let text = "#include <qsmodels>. reaction(under_atack,elude,A,T) :- corridor(A), step(T).";
    assert!(check(&domain(text), &mut solver()).render().contains("emergency `under_atack`"));
}
