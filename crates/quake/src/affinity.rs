//! Keeps the engine on the processor of the thread that waits for it.
//!
//! The two take turns twenty times a game second. Left alone, the kernel wakes each on another, idle processor, which
//! on a virtual machine makes a match take up to three times as long. Nothing here affects a result, so errors are ignored.

use std::process::Child;

use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// One turn in this many is left to the kernel, so that matches spread over the idle processors.
const TURNS_TOGETHER: u32 = 200;

pub struct Affinity {
    engine: Pid,
    engine_processor: Option<usize>,
    turns: u32,
}

/// Holds this thread on its processor. It is brief, because new threads and processes would inherit that.
pub struct Pinned(CpuSet);

impl Affinity {
    pub fn new(engine: &Child) -> Affinity {
        Affinity { engine: Pid::from_child(engine), engine_processor: None, turns: 0 }
    }

    pub fn share_processor(&mut self) -> Option<Pinned> {
        self.turns += 1;
        if self.turns.is_multiple_of(TURNS_TOGETHER) {
            return None;
        }
        let (allowed, processor) = (sched_getaffinity(None).ok()?, sched_getcpu());
        let mut only = CpuSet::new();
        only.set(Some(processor).filter(|&processor| processor < CpuSet::MAX_CPU)?);
        if self.engine_processor.replace(processor) != Some(processor) {
            sched_setaffinity(Some(self.engine), &only).ok()?;
        }
        sched_setaffinity(None, &only).ok().map(|()| Pinned(allowed))
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        _ = sched_setaffinity(None, &self.0);
    }
}
