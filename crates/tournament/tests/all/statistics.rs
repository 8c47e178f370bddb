//! Simulations in which the truth is known. `--nocapture` prints what they measure.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tournament::{Pairs, Sprt, Verdict, ratings};

/// How the two matches of a pair depend on each other.
#[derive(Clone, Copy, Debug)]
enum Game {
    Independent,
    /// A third of the matches are drawn.
    Drawish,
    /// On half of the seeds the seat decides, so the pair is split.
    SeatBound,
    /// The seed decides both matches alike.
    SeedBound,
}

const GAMES: [Game; 4] = [Game::Independent, Game::Drawish, Game::SeatBound, Game::SeedBound];

fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}

/// The half points of a pair, for one whose true share of the points is `share`.
fn pair(rng: &mut ChaCha8Rng, game: Game, share: f64) -> u8 {
    let win = |rng: &mut ChaCha8Rng, chance: f64| 2 * u8::from(rng.random_bool(chance));
    let drawish = |rng: &mut ChaCha8Rng| {
        if rng.random_bool(1.0 / 3.0) { 1 } else { win(rng, 1.5 * share - 0.25) }
    };
    match game {
        Game::Independent => win(rng, share) + win(rng, share),
        Game::Drawish => drawish(rng) + drawish(rng),
        Game::SeatBound if rng.random() => 2,
        Game::SeatBound => pair(rng, Game::Independent, 2.0 * share - 0.5),
        Game::SeedBound => 2 * win(rng, share),
    }
}

fn pairs(rng: &mut ChaCha8Rng, game: Game, share: f64, count: u32) -> Pairs {
    let mut pairs = Pairs::default();
    (0..count).for_each(|_| pairs.add_pair(pair(rng, game, share)));
    pairs
}

#[test]
fn the_sequential_test_errs_no_more_often_than_it_states() {
    let runs: u32 = std::env::var("SPRT_RUNS").map_or(400, |runs| runs.parse().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for sprt in [Sprt::default(), Sprt { elo0: -20.0, elo1: 100.0, alpha: 0.1, beta: 0.02 }] {
        for game in GAMES {
            for (elo, wrong, stated) in
                [(sprt.elo0, Verdict::H1, sprt.alpha), (sprt.elo1, Verdict::H0, sprt.beta)]
            {
                let (mut errors, mut matches) = (0, 0);
                for _ in 0..runs {
                    let mut results = Pairs::default();
                    let verdict = std::iter::repeat_with(|| {
                        results.add_pair(pair(&mut rng, game, expected(elo)));
                        sprt.verdict(&results)
                    });
                    errors += u32::from(verdict.flatten().next() == Some(wrong));
                    matches += results.matches();
                }
                let rate = f64::from(errors) / f64::from(runs);
                println!(
                    "{game:?} at {elo} Elo: errs {rate:.4} of {stated}, in {} matches",
                    matches / u64::from(runs)
                );
                let noise = 3.0 * (stated * (1.0 - stated) / f64::from(runs)).sqrt();
                assert!(rate <= stated + noise && rate >= stated / 2.0 - noise);
            }
        }
    }
}

#[test]
fn win_rate_intervals_cover_the_truth_however_pairs_are_bound() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (game, count) in GAMES.into_iter().flat_map(|game| [(game, 10), (game, 200)]) {
        let covers = |_: &u32| {
            pairs(&mut rng, game, 0.7, count)
                .win_rate()
                .is_some_and(|rate| (rate.low..=rate.high).contains(&0.7))
        };
        let covered = (0..2000).filter(covers).count();
        println!("{game:?}, {count} pairs: {covered} of 2000 covered");
        assert!(covered >= 1860 && (count == 10 || covered <= 1950));
    }
}

#[test]
fn rating_intervals_cover_the_truth_however_pairs_are_bound() {
    let (truth, mut rng) = ([1580.0, 1520.0, 1480.0, 1420.0], ChaCha8Rng::seed_from_u64(3));
    for (game, count) in GAMES.into_iter().flat_map(|game| [(game, 8), (game, 50)]) {
        let mut covered = 0;
        for _ in 0..500 {
            let pairings = (0..4).flat_map(|b| (0..b).map(move |a| [a, b]));
            let meetings = pairings
                .map(|[a, b]| ([a, b], pairs(&mut rng, game, expected(truth[a] - truth[b]), count)))
                .collect();
            covered += ratings(4, &meetings)
                .iter()
                .zip(truth)
                .filter(|(rating, truth)| (rating.low..=rating.high).contains(truth))
                .count();
        }
        println!("{game:?}, {count} pairs: {covered} of 2000 covered");
        assert!((1840..=1960).contains(&covered));
    }
}

#[test]
fn one_who_always_forfeits_does_not_blur_the_ratings_of_the_others() {
    let (mut even, mut sweep) = (Pairs::default(), Pairs::default());
    (0..250).for_each(|_| [0, 4].into_iter().for_each(|half_points| even.add_pair(half_points)));
    (0..500).for_each(|_| sweep.add_pair(4));
    let alone = ratings(2, &BTreeMap::from([([0, 1], even)]));
    let beside = ratings(3, &BTreeMap::from([([0, 1], even), ([0, 2], sweep), ([1, 2], sweep)]));
    assert!(
        (alone[0].low - beside[0].low).abs() < 1.0 && (alone[0].high - beside[0].high).abs() < 1.0
    );
}

#[test]
fn three_wins_in_four_are_191_points_and_a_clean_sweep_is_finite() {
    let mut results = Pairs::default();
    (0..5000)
        .for_each(|_| [4, 2].into_iter().for_each(|half_points| results.add_pair(half_points)));
    let rated = ratings(2, &BTreeMap::from([([0, 1], results)]));
    assert!((rated[0].value - rated[1].value - 190.85).abs() < 0.1);

    let mut sweep = Pairs::default();
    (0..50).for_each(|_| sweep.add_pair(4));
    let rated = ratings(3, &BTreeMap::from([([0, 1], sweep)]));
    assert!(rated[0].low > rated[1].high && rated[0].high < 2500.0);
    assert!((rated[2].value - 1500.0).abs() < 1e-6, "one that never played is average");
    let rate = sweep.win_rate().unwrap();
    assert!(rate.value == 1.0 && rate.high == 1.0 && (0.9..0.95).contains(&rate.low));
}
