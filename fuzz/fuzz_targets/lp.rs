//! Any text is read as a term, a situation and an answer set program, or explained.
#![no_main]

use diagnostic::{Diagnostics, Source};
use planner::{Backend, Grounding, Limits, Program, Solver, Term};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes("a", bytes) else { return };
    if let Some(term) = Term::parse(source.text()) {
        assert_eq!(Term::parse(&term.to_string()), Some(term));
    }
    let _ = qsmodels::Situation::from_json(source.text());

    // Every include is the input again, under another name.
    let mut program = Program::default();
    let added = program.add(source.clone(), &mut |_, _| Ok(Source::new("b", source.text())));
    // Without grounding, which is free to take for ever.
    program.grounding = Grounding::Never;
    let mut solver = Solver::new(Backend::InProcess, Limits::default());
    let found: Result<_, Diagnostics> = added.and_then(|()| Ok(solver.load(program)?.warnings));
    found.unwrap_or_else(|errors| errors).render();
});
