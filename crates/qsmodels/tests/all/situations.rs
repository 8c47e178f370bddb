use qsmodels::{Detail, Domain, GroundDomain, Situation, SituationSolver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::*;

const CASES: &str = include_str!("../cases/situations.jsonl");

fn shipped() -> SituationSolver {
    SituationSolver::new(solver(), Domain::open("situations").unwrap(), Detail::Steps)
}

fn plan(solver: &mut SituationSolver, situation: &Situation) -> Option<Vec<String>> {
    best(solver.prepare(situation).unwrap().plan(1_000_000).unwrap()).as_ref().map(steps)
}

fn cost(solver: &mut SituationSolver, situation: &Situation) -> Option<oracle::Cost> {
    let plan = plan(solver, situation)?;
    Some(
        oracle::replay(situation, &plan)
            .unwrap_or_else(|| panic!("{plan:?} is illegal in {situation:?}")),
    )
}

/// The example of the thesis.
fn example() -> Situation {
    Situation::from_json(CASES.lines().next().unwrap()).unwrap()
}

#[test]
fn every_recorded_situation_gets_a_best_plan() {
    let mut solver = shipped();
    for line in CASES.lines() {
        let truth = &serde_json::from_str::<serde_json::Value>(line).unwrap()["truth"];
        let expected = truth["steps"]
            .as_u64()
            .map(|steps| (steps as usize, truth["travel"].as_u64().unwrap() as u32));
        assert_eq!(cost(&mut solver, &Situation::from_json(line).unwrap()), expected, "{line}");
    }
}

#[test]
fn plans_are_as_good_as_those_of_an_exhaustive_search() {
    let (mut rng, mut solver) = (ChaCha8Rng::seed_from_u64(2004), shipped());
    let sizes = [(1, 3, 1), (2, 0, 3), (3, 1, 2), (4, 9, 3), (6, 7, 100_000), (7, 5, 2), (9, 8, 4)];
    for (areas, horizon, longest) in sizes {
        let map = oracle::random_map(&mut rng, areas, longest);
        for _ in 0..150 {
            let situation = oracle::random_situation(&mut rng, &map, horizon);
            assert_eq!(cost(&mut solver, &situation), oracle::best(&situation), "{situation:?}");
        }
    }
}

#[test]
fn a_plan_continues_from_what_has_happened() {
    let mut situation = example();
    situation.horizon = 6;
    situation.happened = vec!["move_towards(3,0)".into(), "move_towards(0, 2)".into()];
    let expected = [
        "move_towards(3,0)",
        "move_towards(0,2)",
        "pick_health(2)",
        "move_towards(2,5)",
        "skirmish",
    ];
    assert_eq!(plan(&mut shipped(), &situation).unwrap(), expected);
    situation.happened = vec!["pick_health(2)".into()];
    assert_eq!(plan(&mut shipped(), &situation), None);
}

#[test]
fn a_saved_request_solves_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (file, situation) = (folder.path().join("request.lp"), example());
    std::fs::write(&file, shipped().prepare(&situation).unwrap().stand_alone()).unwrap();
    let mut solver = solver();
    let saved =
        GroundDomain::new(&mut solver, Domain::from_files(&[file]).unwrap(), None, Detail::Steps)
            .unwrap();
    let plan = best(saved.plan(&mut solver, Vec::new(), 10_000).unwrap().0).unwrap();
    assert_eq!(oracle::replay(&situation, &steps(&plan)), Some((4, 3)));
}

#[test]
fn a_bad_situation_says_what_is_wrong() {
    let good = CASES.lines().next().unwrap();
    let cases = [
        ("\"area\":3", "\"area\":7", "`bot.area` names area 7, but the areas are 0 to 6"),
        ("[0,1,1,2,3,3,4]", "[0,1,1]", "`travel[0]` has 3 times for 7 areas"),
        (
            "[0,1,1,2,3,3,4]",
            "[0,0,1,2,3,3,4]",
            "`travel[0][1]` is 0; it must be from 1 to a million",
        ),
        ("\"horizon\":5", "\"horizon\":500", "the horizon is 500; the most is 64"),
        ("\"area\":2,\"value\":3", "\"area\":4,\"value\":3", "area 4 has two health bonuses"),
        ("\"horizon\":5,", "", "missing field `horizon`"),
    ];
    for (old, new, expected) in cases {
        let error = Situation::from_json(&good.replacen(old, new, 1)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    let situation = Situation { goal: Some("dance".into()), ..example() };
    let error = shipped().prepare(&situation).unwrap().plan(100).unwrap_err();
    assert_eq!(error.to_string(), "`situations` has no goal `dance`");
}

#[test]
fn goals_and_kinds_may_have_capitals_and_spaces() {
    let line = CASES.lines().next().unwrap().replace("\"attack\"", "\" Attack\"");
    let line = line.replace("\"kind\":\"health\"", "\"kind\":\"HEALTH \"");
    assert!(line.contains("HEALTH") && line.contains("Attack"));
    assert_eq!(Situation::from_json(&line).unwrap(), example());
}

#[test]
fn a_map_past_the_limits_is_refused() {
    let refusal = |travel: Vec<Vec<u32>>| {
        let mut situation = example();
        situation.map.travel = travel;
        Situation::from_json(&serde_json::to_string(&situation).unwrap()).unwrap_err()
    };
    assert_eq!(refusal(vec![vec![1; 65]; 65]), "the map has 65 areas; it needs 1 to 64");
    assert!(refusal(vec![vec![0, 1_000_001], vec![1, 0]]).ends_with("from 1 to a million"));
}
