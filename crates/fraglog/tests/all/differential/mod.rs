//! Programs that must print the same here as in Jason.
//!
//! `cases.txt` holds shrunk programs on which the two once differed, each followed by Jason's output.

mod generator;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, process};

use generator::{Clause, Generator, source_of};

use crate::fraglog;

/// What each agent printed after `= `.
type Outputs = BTreeMap<usize, Vec<String>>;

#[test]
fn shrunk_cases_print_what_jason_printed() {
    let cases: Vec<_> = include_str!("cases.txt").split("\n\n").collect();
    let folder = project_of(cases.iter().map(|case| case.to_string()), false);
    let outputs = run_here(folder.path());
    for (index, case) in cases.iter().enumerate() {
        let expected: Vec<_> = case.lines().filter_map(|line| line.strip_prefix("// = ")).collect();
        assert_eq!(outputs.get(&index).cloned().unwrap_or_default(), expected, "\n{case}");
    }
}

/// `SEEDS=FROM..TO` chooses other programs. A difference is reported in the form of `cases.txt`.
#[test]
#[ignore = "needs Jason: set JASON to a command that runs a .mas2j file"]
fn peer_generated_programs_print_what_jason_prints() {
    let seeds = env::var("SEEDS").unwrap_or("0..300".into());
    let (from, to) = seeds.split_once("..").expect("SEEDS is FROM..TO");
    let seeds = from.parse().unwrap()..to.parse().unwrap();
    let programs: Vec<_> = seeds.map(Generator::program).collect();
    let found = differences(&programs);
    let count = found.len();
    let reports: Vec<_> =
        shrink(found.into_iter().take(8).collect()).iter().map(Difference::report).collect();
    assert!(count == 0, "{count} of {} programs differ:\n\n{}", programs.len(), reports.join("\n"));
}

#[derive(Clone)]
struct Difference {
    index: usize,
    program: Vec<Clause>,
    jasons: Vec<String>,
    ours: Vec<String>,
}

impl Difference {
    fn report(&self) -> String {
        let lines = |mark, output: &[String]| {
            output.iter().map(|l| format!("// {mark} {l}\n")).collect::<String>()
        };
        source_of(&self.program) + &lines("=", &self.jasons) + &lines("but here:", &self.ours)
    }
}

/// Runs all the programs as the agents of one system, to start the JVM only once.
fn differences(programs: &[Vec<Clause>]) -> Vec<Difference> {
    let sources = || programs.iter().map(|program| source_of(program));
    let jason = env::var("JASON").expect("JASON names a command that runs a .mas2j file");
    let folder = project_of(sources(), true);
    let run = process::Command::new(jason).arg(folder.path().join("all.mas2j")).output().unwrap();
    let mut jasons = outputs_in(&[run.stdout, run.stderr].concat());
    let mut ours = run_here(project_of(sources(), false).path());
    let compared = programs.iter().cloned().enumerate().map(|(index, program)| {
        let [jasons, ours] =
            [&mut jasons, &mut ours].map(|all| all.remove(&index).unwrap_or_default());
        Difference { index, program, jasons, ours }
    });
    compared.filter(|difference| difference.jasons != difference.ours).collect()
}

/// Removes clauses and steps for as long as each difference remains.
fn shrink(mut found: Vec<Difference>) -> Vec<Difference> {
    let mut settled = vec![false; found.len()];
    while settled.contains(&false) {
        let unsettled = (0..found.len()).filter(|&owner| !settled[owner]);
        let tries = unsettled
            .flat_map(|owner| smaller(&found[owner].program).into_iter().map(move |p| (owner, p)));
        let (owners, programs): (Vec<_>, Vec<_>) = tries.unzip();
        settled.fill(true);
        for difference in differences(&programs) {
            let owner = owners[difference.index];
            if source_of(&difference.program).len() < source_of(&found[owner].program).len() {
                (found[owner], settled[owner]) = (difference, false);
            }
        }
    }
    found
}

fn smaller(program: &[Clause]) -> Vec<Vec<Clause>> {
    let mut smaller = Vec::new();
    for (index, clause) in program.iter().enumerate() {
        for end in
            [1, 3, 6].map(|count| index + count).into_iter().filter(|&end| end <= program.len())
        {
            smaller.push([&program[..index], &program[end..]].concat());
        }
        let steps = clause.steps.len();
        let halves = [0..steps / 2, steps / 2..steps].into_iter().filter(|half| half.len() > 1);
        for removed in (0..steps).map(|step| step..step + 1).chain(halves) {
            let mut shorter = program.to_vec();
            shorter[index].steps.drain(removed);
            smaller.push(shorter);
        }
    }
    smaller
}

/// Jason runs until it is stopped, so for it one more agent does that after a while.
fn project_of(sources: impl Iterator<Item = String>, needs_stopping: bool) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut agents = String::new();
    for (index, source) in sources.enumerate() {
        fs::write(folder.path().join(format!("a{index}.asl")), source).unwrap();
        agents += &format!("a{index}; ");
    }
    if needs_stopping {
        let stopper = "!stop. +!stop <- for (.range(_,1,60)) { .wait(20) }; .stopMAS.";
        fs::write(folder.path().join("stopper.asl"), stopper).unwrap();
        agents += "stopper;";
    }
    let project = format!("MAS all {{ infrastructure: Local(pool,1,1000) agents: {agents} }}");
    fs::write(folder.path().join("all.mas2j"), project).unwrap();
    folder
}

fn run_here(folder: &Path) -> Outputs {
    let run = fraglog().arg("run").arg(folder.join("all.mas2j")).output().unwrap();
    assert!(!run.stdout.is_empty(), "{}", String::from_utf8_lossy(&run.stderr));
    outputs_in(&run.stdout)
}

fn outputs_in(log: &[u8]) -> Outputs {
    let mut outputs = Outputs::new();
    for line in String::from_utf8_lossy(log).lines() {
        if let Some((index, text)) =
            line.strip_prefix("[a").and_then(|line| line.split_once("] = "))
            && let Ok(number) = index.parse()
        {
            outputs.entry(number).or_default().push(without_names(text, index));
        }
    }
    outputs
}

/// Writes each free variable as `_`, as their names differ, and the agent's name as `me`.
fn without_names(text: &str, index: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let text = text.replace("<no-value>", "");
    let words = text.split_inclusive(|letter| !is_word(letter)).map(|piece| {
        let word = piece.trim_end_matches(|letter| !is_word(letter));
        let name = match word {
            _ if word.strip_prefix('a') == Some(index) => "me",
            _ if word.starts_with('_') || matches!(word, "V" | "W" | "X" | "Y" | "Z") => "_",
            _ => word,
        };
        format!("{name}{}", &piece[word.len()..])
    });
    words.collect()
}
