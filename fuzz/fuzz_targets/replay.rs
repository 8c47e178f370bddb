//! Any bytes are read as a replay, or refused. Checksums are not tested in a fuzzing build.
#![no_main]

use replay::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(replay) = Replay::from_bytes(bytes.to_vec()) else { return };
    replay.for_each_frame(0..replay.ticks(), drop).ok();
    replay.events(0).for_each(drop);
    for seat in 0..2 {
        replay.sources(seat).for_each(drop);
        replay.history(seat).state_after(replay.ticks().min(1000)).ok();
    }
});
