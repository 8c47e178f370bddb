//! A thread that looks at running work now and then, at almost no cost to that work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

const INTERVAL: Duration = Duration::from_millis(50);

/// Its thread ends when it is dropped.
pub(crate) struct Watchdog {
    /// Counts starts and ends of work, so it is odd during work.
    changes: Arc<AtomicU64>,
}

impl Watchdog {
    /// Calls `look` during each long piece of work, with the time that it has taken so far.
    /// Time is counted in looks, so a laptop's sleep or a Ctrl-Z does not add to it.
    pub(crate) fn start(mut look: impl FnMut(Duration) + Send + 'static) -> io::Result<Self> {
        let changes = Arc::new(AtomicU64::new(0));
        let watched = Arc::downgrade(&changes);
        thread::Builder::new().name("watchdog".into()).spawn(move || {
            let (mut last, mut taken) = (0, Duration::ZERO);
            while let Some(now) = watched.upgrade().map(|changes| changes.load(Relaxed)) {
                taken = if now == last { taken + INTERVAL } else { Duration::ZERO };
                last = now;
                if now % 2 == 1 {
                    look(taken);
                }
                thread::sleep(INTERVAL);
            }
        })?;
        Ok(Self { changes })
    }

    pub(crate) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.changes.fetch_add(1, Relaxed);
        let result = work();
        self.changes.fetch_add(1, Relaxed);
        result
    }
}
