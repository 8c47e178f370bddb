//! The time of a best plan, trip to the child process included, beside two baselines.
//!
//! - `FRAGLOG_PYTHON`: a Python with the package `clingo`, to run `baseline.py`.
//! - `FRAGLOG_CLINGO` and `FRAGLOG_THESIS`: the clingo executable, and a folder with `thesis.lp`
//!   and `thesis-example.lp`, to start a solver for each plan as the thesis did.
//!
//! `cargo bench -p fraglog-qsmodels -- memory` instead watches memory over a million requests.

#[path = "../tests/all/oracle.rs"]
#[allow(dead_code)]
mod oracle;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use planner::{Backend, Limits, Solver};
use qsmodels::{Detail, Domain, Situation, SituationSolver};
use rand::{SeedableRng, rngs::ChaCha8Rng};

/// Areas and horizon.
const SIZES: [(usize, u32); 3] = [(7, 5), (12, 8), (30, 12)];
/// The planners take turns, and each keeps its best round, so that noise hits them alike.
const ROUNDS: usize = 5;

/// The median and the 99th percentile in milliseconds, by number of areas.
type Times = BTreeMap<usize, (f64, f64)>;

fn main() {
    planner::serve_if_child();
    let recorded = include_str!("../tests/cases/situations.jsonl").lines();
    let recorded: Vec<_> = recorded.map(|line| Situation::from_json(line).unwrap()).collect();
    if env::args().any(|argument| argument == "memory") {
        return watch_memory();
    }
    let mut rng = ChaCha8Rng::seed_from_u64(77);
    let mut random = Vec::new();
    for (areas, horizon) in SIZES {
        let map = oracle::random_map(&mut rng, areas, 3);
        random.extend((0..300).map(|_| oracle::random_situation(&mut rng, &map, horizon)));
    }

    println!(
        "{:<11}{:>6}{:>9}{:>9}{:>10}{:>9}{:>7}",
        "ms", "areas", "median", "p99", "baseline", "its p99", "ratio"
    );
    let smallest = compare("recorded", &recorded)[&7].0;
    compare("random", &random);
    if let (Some(clingo), Some(thesis)) =
        (env::var_os("FRAGLOG_CLINGO"), env::var_os("FRAGLOG_THESIS"))
    {
        let (median, _) =
            percentiles((0..40).map(|_| start_clingo(clingo.as_ref(), thesis.as_ref())).collect());
        println!(
            "clingo started on the thesis' encoding: {median:.1} ms, {:.0} times ours",
            median / smallest
        );
    }
}

fn compare(name: &str, situations: &[Situation]) -> Times {
    let (mut ours, mut theirs) = (Times::new(), Times::new());
    let keep_best = |best: &mut Times, round: Times| {
        for (areas, (median, p99)) in round {
            let least = best.entry(areas).or_insert((median, p99));
            *least = (least.0.min(median), least.1.min(p99));
        }
    };
    for _ in 0..ROUNDS {
        keep_best(&mut ours, time_ours(situations));
        keep_best(&mut theirs, time_baseline(situations).unwrap_or_default());
    }
    for (areas, (median, p99)) in &ours {
        let baseline = theirs
            .get(areas)
            .map(|(base, base_p99)| format!("{base:>10.2}{base_p99:>9.2}{:>7.2}", median / base));
        println!("{name:<11}{areas:>6}{median:>9.3}{p99:>9.2}{}", baseline.unwrap_or_default());
    }
    ours
}

fn solver() -> SituationSolver {
    let solver = Solver::new(Backend::default(), Limits::default());
    SituationSolver::new(solver, Domain::open("situations").unwrap(), Detail::Steps)
}

fn time_ours(situations: &[Situation]) -> Times {
    let (mut solver, mut times) = (solver(), BTreeMap::<_, Vec<_>>::new());
    for situation in situations {
        let mut request = solver.prepare(situation).unwrap();
        let began = Instant::now();
        let plan = request.plan(u32::MAX).unwrap().into_plan();
        let steps = plan.map(|plan| plan.steps.iter().map(ToString::to_string).collect::<Vec<_>>());
        times
            .entry(situation.map.travel.len())
            .or_default()
            .push(began.elapsed().as_secs_f64() * 1000.0);
        assert!(steps.is_none_or(|steps| oracle::replay(situation, &steps).is_some()));
    }
    times.into_iter().map(|(areas, times)| (areas, percentiles(times))).collect()
}

fn time_baseline(situations: &[Situation]) -> Option<Times> {
    let (python, folder) = (env::var_os("FRAGLOG_PYTHON")?, tempfile::tempdir().unwrap());
    let [input, answers] =
        ["situations.jsonl", "answers.jsonl"].map(|name| folder.path().join(name));
    let lines: Vec<_> =
        situations.iter().map(|situation| serde_json::to_string(situation).unwrap()).collect();
    fs::write(&input, lines.join("\n")).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.py");
    let output = Command::new(python).arg(script).args([input, answers]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    // "7 areas, horizon 5: 70 answers, median 0.12, p99 0.25, set-up for each map 4"
    let row = |line: &str| {
        let numbers: Vec<f64> =
            line.split([' ', ',', ':']).filter_map(|word| word.parse().ok()).collect();
        (numbers[0] as usize, (numbers[3], numbers[4]))
    };
    Some(String::from_utf8_lossy(&output.stdout).lines().skip(1).map(row).collect())
}

fn start_clingo(clingo: &Path, thesis: &Path) -> f64 {
    let began = Instant::now();
    let output = Command::new(clingo)
        .args(["thesis.lp", "thesis-example.lp"].map(|name| thesis.join(name)))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("occurs(skirmish,3)"));
    began.elapsed().as_secs_f64() * 1000.0
}

fn percentiles(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    let count = times.len();
    (times[count / 2].midpoint(times[(count - 1) / 2]), times[count * 99 / 100])
}

fn watch_memory() {
    let (mut solver, mut rng) = (solver(), ChaCha8Rng::seed_from_u64(1));
    let map = oracle::random_map(&mut rng, 7, 2);
    let resident = |process: u32| {
        let output =
            Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    };
    println!("{:>9}{:>12}{:>12}", "requests", "client KiB", "solver KiB");
    for count in 1..=1_000_000 {
        solver
            .prepare(&oracle::random_situation(&mut rng, &map, 5))
            .unwrap()
            .plan(u32::MAX)
            .unwrap();
        if count == 1000 || count % 200_000 == 0 {
            println!(
                "{count:>9}{:>12}{:>12}",
                resident(std::process::id()),
                resident(solver.process_id().unwrap())
            );
        }
    }
}
