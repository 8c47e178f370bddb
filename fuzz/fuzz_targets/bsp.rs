//! A Quake III map, after the eight bytes that all begin with.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(quake::bsp::geometry(&[b"IBSP\x2e\0\0\0", bytes].concat()));
});
