//! Programs whose output was recorded from Jason.

use std::fs;
use std::path::{Path, PathBuf};

use agentspeak::{Compiler, Disk, Hooks, System};
use diagnostic::Source;

use crate::{Log, add, finish, finish_in_slices, run};

fn entries_of(folder: &str) -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// Each probe's path and text.
fn probes() -> Vec<(PathBuf, String)> {
    let programs = entries_of("probes").filter(|path| path.extension().unwrap() == "asl");
    let probes: Vec<_> =
        programs.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect();
    assert!(!probes.is_empty());
    probes
}

/// Each program of `corners.txt`, and the lines that it prints.
pub fn corner_cases() -> impl Iterator<Item = (String, Vec<&'static str>)> {
    include_str!("../corners.txt").split("\n\n").skip(1).map(|case| {
        let mut lines = case.lines();
        let code = lines.next().unwrap();
        let program = code.strip_prefix("steps: ").map_or(code.to_owned(), |steps| {
            format!(
                r#"!g. +!g <- {steps}; .print([X,Y,Z]). -!g[error(E)] <- .print("failed ", E)."#
            )
        });
        (program, lines.map(|line| &line["> ".len()..]).collect())
    })
}

fn assert_prints(log: &Log, recording: &Path) {
    let recorded = fs::read_to_string(recording).unwrap();
    let expected: Vec<_> = recorded.lines().map(|line| line.trim_start_matches("[a] ")).collect();
    assert_eq!(log.printed, expected, "{}", recording.display());
}

#[test]
fn probes_print_what_jason_prints() {
    for (path, text) in probes() {
        assert_prints(&run(&text), &path.with_extension("out"));
    }
}

#[test]
fn corner_cases_print_what_jason_prints() {
    for (program, expected) in corner_cases() {
        assert_eq!(run(&program).printed, expected, "{program}");
    }
}

#[test]
fn pausing_after_every_step_changes_nothing() {
    for (path, text) in probes() {
        let mut system = System::default();
        add(&mut system, &text);
        assert_prints(&finish_in_slices(&mut system, 1), &path.with_extension("out"));
    }
}

#[test]
fn workloads_give_jasons_results() {
    for folder in entries_of("workloads").filter(|path| path.is_dir()) {
        let file = folder.join(folder.file_name().unwrap()).with_extension("mas2j");
        let source = Source::read(file).unwrap();
        let project = agentspeak_syntax::project::parse(&source).unwrap();
        let compiler = Compiler { working_directory: folder.clone(), ..Compiler::default() };
        let mut system = System::default();
        system.add_project(&project, &source, &compiler, &Disk, Hooks::default()).unwrap();
        assert_prints(&finish(&mut system), &folder.join("expected.txt"));
    }
}
