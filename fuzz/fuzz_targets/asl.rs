//! Any text is loaded and linted, or explained; what parses also prints as text that parses.
#![no_main]

use std::path::Path;

use agentspeak_syntax::ast::Item;
use agentspeak_syntax::{Files, Loader, parse};
use agentspeak_tools::lint::{Setting, lint};
use diagnostic::{Diagnostic, Source};

/// A folder whose only file, `a`, is the input.
struct Itself(Source);

impl Files for Itself {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        Ok((path == Path::new("a")).then(|| self.0.clone()))
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes("a", bytes) else { return };
    let (program, errors) = Loader::new(&Itself(source.clone())).load(&source);
    errors.render();
    lint(&program, Setting::default()).render();

    for item in parse(&source).0 {
        let Item::Clause(clause) = item else { continue };
        let printed = clause.to_string();
        // Printing adds parentheses, which count as nesting.
        let errors = parse(&Source::new("printed", &printed)).1;
        let is_too_deep = errors.first().is_none_or(|error| error.message.contains("nested"));
        assert!(errors.is_empty() || is_too_deep, "{}", errors.render());
    }
});
