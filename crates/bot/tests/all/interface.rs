//! Percepts, actions and queries, as a program meets them.

use bot::{Options, WordKind, vocabulary};
use world::Side;

use crate::program;
use crate::stage::{RIVAL, Stage};

/// Plans that print each coming and going of these percepts.
fn watching(percepts: &[&str]) -> String {
    let plans = |percept: &&str| {
        format!("+{percept} <- .print({percept}). -{percept} <- .print(\"-\", {percept}).\n")
    };
    percepts.iter().map(plans).collect()
}

/// Every solution of a query, just after spawning.
fn solutions(query: &str) -> String {
    Stage::with(&format!("+spawned <- .findall({query}, {query}, All); .print(All)."))
        .printed()
        .join("\n")
}

#[test]
fn percepts_come_and_go_as_changes() {
    let mut stage = Stage::with(&watching(&[
        "player(P)",
        "health(H)",
        "nav_point(N)",
        "location(rival,X,Y,Z)",
        "absent(I)",
    ]));
    assert_eq!(stage.printed(), ["health(80)"]);
    stage.see(&[RIVAL, "NAV {Id DM-Stage.Spot} {Visible True} {ItemSpawned False}"]);
    assert_eq!(
        stage.printed(),
        ["location(rival,500,0,0)", "player(rival)", "nav_point(spot)", "absent(health0)"]
    );
    stage.see(&[RIVAL]);
    assert_eq!(stage.printed(), ["-nav_point(spot)"]);
    stage.see(&["INV {Id DM-Stage.Health0} {Visible True}"]);
    assert_eq!(stage.printed(), ["-location(rival,500,0,0)", "-player(rival)", "-absent(health0)"]);
}

#[test]
fn an_event_is_perceived_each_time_and_for_one_tick() {
    let mut stage = Stage::with(&watching(&["damaged(A,B)"]));
    for _ in 0..2 {
        stage.tick(&["DAM {Damage 7} {Instigator DM-Stage.Rival}"]);
    }
    stage.tick(&[]);
    assert_eq!(stage.printed(), ["damaged(7,rival)", "-damaged(7,rival)"].repeat(2));
}

#[test]
fn a_spawn_is_perceived_only_once_the_location_is() {
    let mut stage = Stage::with(
        "+spawned <- ?my_id(Me); ?location(Me,X,_,_); .print(X). +died <- .print(died).",
    );
    stage.tick(&["DIE {Killer None}", "SPW"]);
    stage.tick(&["BEG", "SLF {Location 12.34,0,0} {Health 100}", "END"]);
    assert_eq!(stage.printed(), ["0", "died", "12.34"]);
}

#[test]
fn a_percept_that_no_plan_can_observe_never_becomes_a_belief() {
    let mut stage = Stage::with("+health(_).");
    stage.see(&[RIVAL]);
    let mind = stage.team.mind_as::<bot::AgentMind>().unwrap();
    let beliefs: Vec<_> =
        mind.system().agent(mind.agent_of(0)).unwrap().beliefs().map(ToString::to_string).collect();
    assert_eq!(beliefs, ["health(80)[source(percept)]"]);
}

#[test]
fn ammo_is_counted_for_weapons_that_are_not_in_hand() {
    let mut stage = Stage::with(&watching(&["ammo(minigun,N)"]));
    stage.tick(&[
        "WUP {Id DM-Stage.Minigun7} {PrimaryAmmo 270}",
        "IPK {Amount 50} {Type XWeapons.MinigunAmmoPickup}",
    ]);
    assert_eq!(stage.printed().last().unwrap(), "ammo(minigun,300)");
}

#[test]
fn the_actions_of_the_thesis_send_their_commands() {
    let mut stage = Stage::with(
        "+player(P) <- move(1,2,3); move(1,2,3,4,5,6); stop_mov; jump; jump(true,0.7,null); turn_to(7,8,9);
            shoot(P); stop_shoot; cwp(minigun); disconnect.",
    );
    let expected = [
        "MOVE {FirstLocation 1.00,2.00,3.00}",
        "MOVE {FirstLocation 1.00,2.00,3.00} {SecondLocation 4.00,5.00,6.00}",
        "STOP",
        "JUMP",
        "JUMP {DoubleJump True} {Delay 0.70}",
        "TURNTO {Location 7.00,8.00,9.00}",
        "SHOOT {Target DM-Stage.Rival} {Location 500.00,0.00,0.00}",
        "STOPSHOOT",
        "CHANGEWEAPON {Id DM-Stage.Minigun7}",
        "DISCONNECT",
    ];
    assert_eq!(stage.see(&[RIVAL]), expected);
}

#[test]
fn a_path_visits_the_nearest_first_bends_toward_items_and_expires() {
    let mut stage = Stage::with(
        "+!show(Goals) <- get_path(5,0,0,Goals); .setof(p(N,Id,F), path(Id,N,_,_,_,F)[source(pathfinder)], Path);
            .print(Path); +clearpath[expires(clearpath)]; .print(.count(path(_,_,_,_,_,_)), .count(clearpath)).
         +spawned <- !show([dest(b,1100,0,0), dest(a,450,10,0)]); prefer_items(health,0.1); !show([dest(c,880,0,0)]).",
    );
    let expected = [
        "[p(0,tested,1),p(1,start,1),p(2,middle,1),p(3,a,1),p(4,far,1),p(5,b,32)]",
        "00",
        "[p(0,tested,1),p(1,start,1),p(2,spot,1),p(3,c,1)]",
        "00",
    ];
    assert_eq!(stage.printed(), expected);
}

#[test]
fn any_belief_or_percept_can_end_others() {
    let mut stage = Stage::with(
        "grudge[expires(died)].
         +spawned <- +a[expires(done(1))]; +b[expires(done(2))]; +done(1).
         -a <- .print(a). -b <- .print(b). -grudge <- .print(grudge).",
    );
    assert_eq!(stage.printed(), ["a"]);
    stage.tick(&["DIE"]);
    assert_eq!(stage.printed(), ["grudge"]);
}

#[test]
fn queries_answer_from_the_map_and_the_model() {
    for (query, expected) in [
        ("ias.distance(0,0,0,3,4,0,D)", "0,0,0,3,4,0,5"),
        ("ias.distance(0,0,0,3,4,0,6)", "0,0,0,3,4,0,6"),
        ("ias.distance(0,0,0,3,4,0,5)", ""),
        ("ias.jump(0,0,9,3,4,0,H,V)", "0,0,9,3,4,0,5,-9"),
        ("ias.distance(health0,D)", "health0,550"),
        ("ias.position(far,X,Y,Z)", "far,880,0,0"),
        ("ias.position(rival,X,Y,Z)", ""),
        ("ias.travel_time(far,S)", "far,2"),
        ("ias.travel_time(health0,start,S)", "health0,start,3.25"),
        ("ias.item(I,health,T,A)", "health0,health,healthpack,25"),
        ("ias.item(I,weapon,T,A)", ""),
        ("ias.worth(health0,W)", "health0,28"),
        ("ias.best_item(I)", "health0"),
        ("ias.best_weapon(500,W)", "500,minigun"),
        ("ias.item_class(healthpack,K,A,R)", "healthpack,health,25,30"),
        ("ias.weapon_info(minigun,max_ammo,V)", "minigun,max_ammo,300"),
        ("ias.player_name(rival,N)", "rival,\"Bob\""),
        ("ias.link(far,To,32,S)", "far,lift,32,1.5"),
        ("ias.match_info(time_limit,V)", "time_limit,600"),
        ("ias.match_info(mutator,V)", "mutator,\"LowGravity\""),
        ("ias.find_closest(430,300,0,P)", "430,300,0,spot"),
        ("ias.find_closest(far,P)", "far,lift"),
        ("ias.has_item(spot)", "spot"),
        ("ias.has_item(far)", ""),
        ("ias.find_items_by_type(\"XPickups.HealthPack\",L)", "\"XPickups.HealthPack\",[health0]"),
        ("ias.is_health_pack(health0)", "health0"),
        ("ias.is_weapon(health0)", ""),
        ("ias.get_health_np(L)", "[spot]"),
        ("ias.get_weapons(L)", "[]"),
        ("mover(M)", "lift"),
        ("match(M)", "dmstage"),
        ("inventory(W)", "minigun"),
        ("adrenaline(A)", "12"),
        ("picked(W,A)", "minigun,150"),
    ] {
        let name = query.split('(').next().unwrap();
        let expected =
            if expected.is_empty() { "[]".into() } else { format!("[{name}({expected})]") };
        assert_eq!(solutions(query), expected);
    }
}

#[test]
fn no_word_panics_on_any_arguments() {
    let values = [
        "_",
        "-1",
        "1e300",
        "rival",
        "health0",
        "\"{x}\"",
        "[a|b]",
        "[dest(a,1,2,_)]",
        "flag(red)",
        "at(1e30,0,0)",
    ];
    for word in vocabulary().iter().filter(|word| word.kind != WordKind::Percept) {
        let call = |value: &&str| match word.arity() {
            0 => format!("!!try({{{}}});", word.name()),
            arity => format!("!!try({{{}({})}});", word.name(), vec![*value; arity].join(",")),
        };
        let calls: String = values.iter().map(call).collect::<String>().replace("[a|b]", "[a|_]");
        let mut stage = Stage::with(&format!(
            "!all. +!all <- {calls} .wait(alive); {calls}. +!try(Call) <- Call. -!try(_)."
        ));
        stage.see(&[RIVAL]);
        assert_eq!(stage.team.conduct(0).errors, 0, "{}", word.signature);
    }
}

const TRYING: &str = "+chat(_,Text) <- .term2string(Skill,Text); !try(Skill).
    +!try(drop) <- .drop_intention(try(go_to(_))).
    +!try(Skill) <- Skill; .print(Skill, \" done\").
    -!try(Skill)[reason(Why)] <- .print(Skill, \" \", Why).";

#[test]
fn a_skill_succeeds_fails_with_a_reason_or_is_dropped_with_its_intention() {
    let mut stage = Stage::with(TRYING);
    assert_eq!(stage.say("go_to(middle)"), ["MOVE {FirstLocation 440.00,0.00,0.00}"]);
    stage.tick(&["UPD {Loc 220,0,0}"]);
    stage.tick(&["UPD {Loc 430,0,0}"]);
    assert_eq!(stage.printed(), ["go_to(middle) done"]);

    stage.say("go_to(far)");
    stage.say("go_to(health0)");
    stage.tick(&["HRP {Source DM-Stage.Health0}"]);
    stage.say("follow(rival)");
    stage.say("go_to(far)");
    assert_eq!(stage.say("drop"), ["STOP"]);
    stage.say("go_to(far)");
    stage.tick(&["DIE"]);
    assert_eq!(
        stage.printed(),
        ["go_to(far) replaced", "go_to(health0) gone", "follow(rival) lost", "go_to(far) died"]
    );
}

#[test]
fn a_bot_fights_on_its_way_until_the_enemy_dies() {
    let mut stage = Stage::with(TRYING);
    stage.see(&[RIVAL]);
    stage.say("go_to(middle)");
    let expected = [
        "MOVE {FirstLocation 440.00,0.00,0.00} {FocusTarget DM-Stage.Rival}",
        "SHOOT {Target DM-Stage.Rival}",
    ];
    assert_eq!(stage.say("fight(rival)"), expected);
    assert_eq!(
        stage.tick(&["KIL {Id DM-Stage.Rival}"]),
        ["MOVE {FirstLocation 440.00,0.00,0.00}", "STOPSHOOT"]
    );
    assert_eq!(stage.printed(), ["fight(rival) done"]);
}

#[test]
fn skills_hand_over_to_a_world_that_moves_and_fights_by_itself() {
    let mut stage = Stage::empty(&program(TRYING), Options::default());
    stage.begin("{OffersGoto True} {OffersFight True}");
    stage.spawn();
    assert_eq!(
        stage.say("go_to(health0)"),
        ["GOTO {Id 1} {Location 440.00,330.00,0.00} {Target DM-Stage.Health0}"]
    );
    stage.tick(&["NOTARRIVED {Id 1}"]);
    stage.see(&[RIVAL]);
    assert_eq!(
        stage.say("fight(rival,300)"),
        ["FIGHT {Target DM-Stage.Rival} {Footwork True} {Range 300.00}"]
    );
    assert_eq!(stage.tick(&["KIL {Id DM-Stage.Rival}"]), ["STOPFIGHT"]);
    assert_eq!(stage.printed(), ["go_to(health0) stuck", "fight(rival,300) done"]);
}

#[test]
fn a_loop_over_an_action_is_paced_and_does_not_fail() {
    let mut stage = Stage::with("!hop. +!hop <- jump; !hop.");
    for _ in 0..300 {
        assert_eq!(stage.tick(&[]).len(), 33);
    }
    assert_eq!(stage.team.conduct(0), world::Conduct::default());
}
