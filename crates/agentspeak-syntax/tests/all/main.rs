//! Tests of the parsers and the loader.

mod errors;
mod grammar;
mod limits;
mod loading;
mod projects;
mod round_trip;

use std::path::Path;

use agentspeak_syntax::{Files, Loader};
use diagnostic::{Diagnostic, Diagnostics, Source};

/// Files by path.
struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Files for Folder<'_> {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        Ok(file.map(|(name, text)| Source::new(*name, *text)))
    }
}

/// The clauses of the first file, printed, and its errors.
fn load_files(files: &[(&str, &str)]) -> (Vec<String>, Diagnostics) {
    let (program, errors) = Loader::new(&Folder(files)).include(files[0].0, None, None);
    (program.clauses.iter().map(|(_, clause)| clause.to_string()).collect(), errors)
}

fn clauses_of(text: &str) -> Vec<String> {
    let (clauses, errors) = load_files(&[("a.asl", text)]);
    assert!(errors.is_empty(), "{}", errors.render());
    clauses
}

fn errors_of(text: &str) -> Diagnostics {
    load_files(&[("a.asl", text)]).1
}
