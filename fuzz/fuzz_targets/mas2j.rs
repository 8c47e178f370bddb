//! Any text is read as a project, or explained.
#![no_main]

use agentspeak_syntax::project;
use diagnostic::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_bytes("a.mas2j", bytes) else { return };
    let errors = project::parse(&source).map_or_else(|errors| errors, |p| p.unsupported(&source));
    errors.render();
});
