//! A `.map` file, through the leak check and the derivation of its graph.

#![no_main]

use diagnostic::Source;
use level::Level;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Level::from_source("fuzz", &Source::new("fuzz.map", text)) {
        Ok(level) => drop(level.geometry()),
        Err(error) => drop(error.render()),
    }
});
