//! Finds errors in a domain without playing it.

use diagnostic::{Diagnostic, Diagnostics, Span};
use planner::{Solver, Term};

use crate::{Detail, Domain, MapFacts, Style};

const LINTS: &str = include_str!("../domains/lints.lp");
/// As many as the thesis' map has.
const SAMPLE_AREAS: u32 = 7;

/// The errors and warnings that grounding `domain` on a sample map brings out.
pub fn check(domain: &Domain, solver: &mut Solver) -> Diagnostics {
    let mut program = domain.program(Some(&sample_map()), Detail::States);
    if domain.style() == Style::Description {
        program.add_text("<lints>", LINTS);
    }
    program.list = vec![("_unknown".into(), 2)];
    let loaded = match solver.load(program) {
        Ok(loaded) => loaded,
        Err(error) => return domain.explain(error),
    };
    solver.unload(loaded.id);
    let mut found = loaded.warnings;
    for atom in loaded.listed.iter().filter_map(|atom| Term::parse(atom)) {
        let (_, [what, term]) = atom.parts() else { continue };
        let warning = unknown(domain, what.name(), term);
        if !found
            .iter()
            .any(|known| known.location().is_some() && known.location() == warning.location())
        {
            found.push(warning);
        }
    }
    found
}

/// A row of areas, every other one a corridor.
fn sample_map() -> MapFacts {
    let travel = (0..SAMPLE_AREAS)
        .map(|from| (0..SAMPLE_AREAS).map(|to| from.abs_diff(to)).collect())
        .collect();
    let corridors = (0..SAMPLE_AREAS as usize).step_by(2).collect();
    MapFacts {
        corridors,
        ..MapFacts::with_bonuses_anywhere(travel, &["health", "ammo", "armour", "weapon", "power"])
    }
}

fn unknown(domain: &Domain, what: &str, term: &Term) -> Diagnostic {
    let hint = match what {
        "action" => "declare it with `action/1`",
        "goal" => "say what it asks for with `wants/2` or `ends_with/2`",
        "emergency" => "the emergencies are `under_attack`, `face_to_face` and `seeing_unseen`",
        "reaction" => "the reactions are `attack` and `elude`",
        "gauge" => "declare it with `gauge/2`",
        _ => "declare its fluent with `fluent/1` or `one_of/2`, or its level with `gauge/2`",
    };
    let warning = Diagnostic::warning(format!("the {what} `{term}` is used but not declared"))
        .with_hint(hint);
    // A ground term has no place of its own, so this points to its name.
    let name = match term.parts() {
        ("neg" | "at_least" | "below", [inner, ..]) => inner.name(),
        (name, _) => name,
    };
    match domain.find(name) {
        Some((source, start)) => warning.at(source, Span::new(start, start + name.len())),
        None => warning,
    }
}
