//! A GameBots line, in both directions. What is read and written again stays one line.

#![no_main]

use gamebots::{Command, Dialect, Line, Message};

fn read_and_write<L: Line>(text: &str) {
    if let Ok(line) = L::parse(text) {
        let mut written = String::new();
        line.write(Dialect::Extended, &mut written);
        assert_eq!(written.find(['\r', '\n']), Some(written.len() - 2));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    read_and_write::<Message>(text);
    read_and_write::<Command>(text);
});
