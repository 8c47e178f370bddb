//! Whole matches in the arena.

use crate::{DEATHMATCH_MAPS, extended, play, program, rookie};

#[test]
fn rookies_collect_kill_and_are_seldom_stuck_on_every_map() {
    let rookie = rookie();
    for map in level::SHIPPED {
        let (outcome, said) = play(map.name, 1, 600, &[&rookie; 4]);
        assert_eq!(said, [""; 0]);
        for player in outcome.players {
            let standing = &player.standing;
            assert!(
                standing.pickups > 50 && standing.kills > 0 && player.errors == 0,
                "{player:?} on {}",
                map.name
            );
            assert!(standing.stuck_seconds < 6.0, "{player:?} on {}", map.name);
        }
    }
}

#[test]
fn a_seed_fixes_a_match() {
    let rookie = rookie();
    let hash = |seed| play(DEATHMATCH_MAPS[0], seed, 60, &[&rookie; 3]).0.state_hash;
    assert_eq!(hash(5), hash(5));
    assert_ne!(hash(5), hash(6));
}

#[test]
fn a_follower_keeps_up_and_a_coward_gets_away() {
    let walker = program(
        "!walk. +!walk <- .wait(alive); ias.random_location(X,Y,Z); go_to(X,Y,Z); .wait(1000); !!walk. -!walk <- !!walk.",
    );
    let distances = |skill: &str| {
        let text = format!(
            "!walk. +!walk <- .wait(alive); ias.random_location(X,Y,Z); go_to(X,Y,Z); !!walk. -!walk <- !!walk.
             +player(P) : .desire(walk) <- .drop_desire(walk); !try({skill}(P)); !!walk.
             +!try(Skill) <- Skill. -!try(_).
             !measure. +!measure <- .wait(1000); if (player(_)) {{ .print(near) }} else {{ .print(far) }}; !!measure."
        );
        let said = play(DEATHMATCH_MAPS[0], 1, 900, &[&walker, &program(&text)]).1;
        assert!(said.len() > 5, "{said:?}");
        said.iter().filter(|word| *word == "near").count() as f32 / said.len() as f32
    };
    let (following, retreating) = (distances("follow"), distances("retreat"));
    assert!(following > 0.3 && retreating < 0.1, "in sight: {following} and {retreating}");
}

#[test]
fn a_bot_that_loops_or_floods_is_stopped_with_a_reason_and_the_match_goes_on() {
    for (text, reason) in [
        ("!spin. +!spin <- !spin.", "endless loop"),
        ("p :- p. +spawned : p.", ""),
        (
            "!hoard(0). +!hoard(N) <- +junk(N,\"some text\"); if (N mod 500 == 0) { jump }; !hoard(N+1).",
            "beliefs",
        ),
        ("!breed. +!breed <- !!breed; !!breed; !!breed; face(ahead).", "intentions"),
        ("+spawned <- .stopMAS.", ".stopMAS"),
    ] {
        let (outcome, said) = play(DEATHMATCH_MAPS[0], 1, 90, &[&program(text), &rookie()]);
        let (faulty, sound) = (&outcome.players[0], &outcome.players[1]);
        assert!(
            faulty.errors > 0 || faulty.stopped.as_ref().is_some_and(|why| why.contains(reason)),
            "{text}: {faulty:?}"
        );
        assert!(!said.is_empty() && said.len() < 5, "{text}: {said:?}");
        assert!(
            sound.stopped.is_none() && sound.standing.pickups > 5 && outcome.game_seconds == 90.0
        );
    }
}

#[test]
fn the_extended_bot_of_the_example_plays() {
    let (outcome, said) = extended::play().unwrap();
    assert_eq!(outcome.players[0].errors, 0);
    assert!(outcome.players[0].standing.kills > 0);
    assert!(said.iter().any(|line| line.contains("revenge")), "{said:?}");
}

#[test]
fn a_bot_that_leaves_can_come_back_and_pays_for_it() {
    for pause in ["", ".wait(1000);"] {
        let text = format!(
            "+match(_) <- connect; .wait(alive); disconnect; {pause} connect; .wait(500); ?alive; .print(back).
             +match_end <- .print(over)."
        );
        let (outcome, said) = play(DEATHMATCH_MAPS[0], 1, 5, &[&program(&text)]);
        assert_eq!(said, ["back", "over"]);
        assert_eq!(outcome.players[0].standing.score, -1);
    }
}

#[test]
fn a_costly_call_takes_its_share_of_the_budget() {
    let rounds_in_a_tick = |body: &str| {
        let text = format!(
            "+spawned <- for (.range(N,1,500)) {{ +junk(N) }}; +x[expires(y)]; .wait(50); ias.time(T); !repeat(T,0).
             +!repeat(T,N) : ias.time(T) <- {body}; !repeat(T,N+1).
             +!repeat(_,N) <- .print(N)."
        );
        play(DEATHMATCH_MAPS[2], 1, 1, &[&program(&text)]).1[0].parse::<u32>().unwrap()
    };
    let cheap = rounds_in_a_tick("face(ahead)");
    for costly in [
        "ias.best_item(_)",
        "ias.link(_,_,_,_)",
        "prefer_items(health,1/(N+2))",
        "get_path(0,0,0,[dest(a,3000,0,0),dest(b,-3000,0,0)])",
        "+y; -y",
    ] {
        let rounds = rounds_in_a_tick(costly);
        assert!(rounds * 5 < cheap, "{costly}: {rounds} rounds, against {cheap}");
    }
}
