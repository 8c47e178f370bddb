//! The bot of Rusnák's thesis, unchanged. It is not ours to ship, so it is read from `../shared`.

use bot::Program;

use crate::{DEATHMATCH_MAPS, play, rookie};

fn arnold() -> Program {
    Program::load("../../../shared/cases/arnold/arnold.asl").unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn four_arnolds_roam_collect_and_kill_on_every_map() {
    let arnold = arnold();
    for map in DEATHMATCH_MAPS {
        for player in play(map, 1, 600, &[&arnold; 4]).0.players {
            let standing = &player.standing;
            assert!(
                standing.pickups >= 10 && standing.kills > 0 && player.stopped.is_none(),
                "{player:?} on {map}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn rookie_beats_arnold_in_nine_duels_of_ten() {
    let (arnold, rookie) = (arnold(), rookie());
    let rookie_wins = |duel: &u64| {
        let (seed, seat) = (duel / 2, *duel as usize % 2);
        let seats = if seat == 0 { [&rookie, &arnold] } else { [&arnold, &rookie] };
        let players = play(DEATHMATCH_MAPS[seed as usize % 3], seed, 600, &seats).0.players;
        assert!(players[seat].standing.stuck_seconds < 6.0, "duel {duel}: {:?}", players[seat]);
        players[seat].standing.score > players[1 - seat].standing.score
    };
    let wins = (0..100).filter(rookie_wins).count();
    println!("rookie won {wins} of 100");
    assert!(wins >= 90);
}
