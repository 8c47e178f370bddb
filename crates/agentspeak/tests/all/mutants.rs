//! Damaged programs are refused or run, and never panic. `MUTANTS=N` tries more of them.

use agentspeak::{AgentOptions, Limits, Program, Progress, Settings, System};
use diagnostic::Source;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::recorded::corner_cases;

const PROJECT: &str = r#"MAS m { infrastructure: Local(pool,1) environment: a.B("x", 1)
    agents: a b.asl [beliefs="p(1),q", goals="g", verbose=0] agentClass C #3 at "h"; c;
    directives: d = e.F; classpath: "x.jar"; aslSourcePath: "a"; "b"; }"#;

const ODD_WORDS: [&str; 12] =
    ["X", "_", "[]", "{}", "[X|X]", "-1", "1e300", "0/0", "\"\"", "N::X", "X[Y]", "{X;Y}"];

/// Names, numbers and single other characters.
fn words(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let runs = text.as_bytes().chunk_by(|left, right| is_word(left) && is_word(right));
    runs.map(|run| str::from_utf8(run).unwrap()).collect()
}

/// Most changes put one word for another of its kind, so that many mutants still compile.
fn mutant(text: &str, donor: &str, random: &mut ChaCha8Rng) -> String {
    let (mut own, other) = (words(text), words(donor));
    let is_value = |word: &str| word.starts_with(char::is_alphanumeric);
    for _ in 0..random.random_range(1..12) {
        let (place, word) = (random.random_range(0..own.len()), *other.choose(random).unwrap());
        if is_value(own[place]) && !is_value(word) && own[place].len() == 1 {
            own[place] = ODD_WORDS.choose(random).unwrap();
        } else if (is_value(own[place]) && is_value(word)) || random.random_ratio(1, 40) {
            own[place] = word;
        }
    }
    own.concat()
}

fn count() -> u64 {
    std::env::var("MUTANTS").map_or(3000, |count| count.parse().unwrap())
}

/// False if it does not compile.
fn run_briefly(text: &str) -> bool {
    let Ok(program) = Program::parse("a.asl", text) else { return false };
    let limits = Limits { memory: 1 << 20, agents: 10 };
    let mut system = System::new(Settings { limits, seed: 0 });
    system.add_agent("a", &program, AgentOptions::default()).unwrap();
    for _ in 0..8 {
        match (system.run(&mut (), 2000), system.next_timer()) {
            (Progress::Idle, Some(due)) => system.set_time(due),
            _ => break,
        }
    }
    true
}

#[test]
fn damaged_programs_never_panic() {
    let programs: Vec<_> = corner_cases().map(|(program, _)| program).collect();
    let runs = |&seed: &u64| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let [text, donor] = [(); 2].map(|()| programs.choose(&mut random).unwrap());
        let text = mutant(text, donor, &mut random);
        std::panic::catch_unwind(|| run_briefly(&text)).unwrap_or_else(|_| panic!("on: {text}"))
    };
    assert!((0..count()).filter(runs).count() as u64 > count() / 4, "too few of them compile");
}

#[test]
fn damaged_projects_never_panic() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..count() {
        let source = Source::new("m.mas2j", mutant(PROJECT, PROJECT, &mut random));
        let errors = match agentspeak_syntax::project::parse(&source) {
            Ok(project) => project.unsupported(&source),
            Err(errors) => errors,
        };
        assert!(errors.iter().all(|error| error.render().contains("m.mas2j")), "{}", source.text());
    }
}
