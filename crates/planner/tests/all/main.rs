//! The solver through its public interface.

mod faults;
mod programs;
mod server;

use diagnostic::{Diagnostic, Diagnostics, Source};
use planner::{Backend, Include, Limits, Program, Solver};

const MENU: &str = "
    #external sold_out(soup; pie).
    price(soup,3). price(pie,5).
    1 { eat(X) : price(X,_), not sold_out(X) } 1.
    #minimize { P : eat(X), price(X,P) }.
    #show eat/1.";

/// The first file, which may include the others.
fn files(files: &[(&str, &str)]) -> Result<Program, Diagnostics> {
    let mut program = Program::default();
    program.add(Source::new(files[0].0, files[0].1), &mut |_, include| {
        let (Include::File(name) | Include::Library(name)) = include;
        let file = files.iter().find(|file| file.0 == name);
        file.map(|file| Source::new(file.0, file.1)).ok_or(Diagnostic::error("no such file"))
    })?;
    Ok(program)
}

fn program(text: &str) -> Program {
    files(&[("test.lp", text)]).unwrap()
}

fn in_process() -> Solver {
    Solver::new(Backend::InProcess, Limits::default())
}

fn atoms(atoms: &[&str]) -> Vec<String> {
    atoms.iter().map(|atom| atom.to_string()).collect()
}
