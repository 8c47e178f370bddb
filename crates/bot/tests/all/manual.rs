//! `docs/bots.md` agrees with the code.

use std::path::Path;

use bot::vocabulary;

fn manual() -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/bots.md");
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_has_a_row_for_every_word() {
    let manual = manual();
    let rows = vocabulary()
        .into_iter()
        .map(|word| format!("| `{}` | {} |\n", word.signature, word.meaning));
    let missing: String = rows.filter(|row| !manual.contains(row)).collect();
    assert!(missing.is_empty(), "docs/bots.md lacks these rows:\n{missing}");
}

#[test]
fn the_manuals_programs_play_without_a_warning_or_an_error() {
    let manual = manual();
    let programs: Vec<_> =
        manual.split("```prolog\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!programs.is_empty());
    for text in programs {
        let program = crate::program(text);
        assert_eq!(program.warnings(&[]).render(), "");
        let (outcome, said) = crate::play("DM-Foundry", 1, 60, &[&program, &crate::rookie()]);
        assert_eq!(outcome.players[0].errors, 0, "{said:?}");
    }
}
