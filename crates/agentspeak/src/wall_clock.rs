//! Running a system in real time.

use std::time::{Duration, Instant};

use crate::{Host, Progress, System};

/// How late a timer may go off before the clock is set back.
const MOST_LATENESS: Duration = Duration::from_millis(2);

/// Gives a system the real time, less any by which the process was late for a timer. On a busy
/// machine, waits of different lengths thus still end one after the other.
pub struct WallClock {
    last_set: Instant,
    set_to: Duration,
}

impl WallClock {
    /// The steps to run between two calls of [`WallClock::update`].
    pub const SLICE: u64 = 2000;

    /// Starts from the system's time.
    pub fn new(system: &System) -> Self {
        Self { last_set: Instant::now(), set_to: Duration::from_millis(system.time()) }
    }

    /// Moves the system's time on, and gives it.
    pub fn update(&mut self, system: &mut System) -> Duration {
        let due = system.next_timer().map_or(Duration::MAX, Duration::from_millis);
        let (latest, mut now) = (due.saturating_add(MOST_LATENESS), self.now());
        if now > latest {
            self.set(latest);
            now = latest;
        }
        system.set_time(u64::try_from(now.as_millis()).unwrap_or(u64::MAX));
        now
    }

    /// Sleeps until the clock shows this time.
    pub fn sleep_until(&self, time: Duration) {
        std::thread::sleep(time.saturating_sub(self.now()));
    }

    /// Makes the clock show this time at once.
    pub fn set(&mut self, time: Duration) {
        (self.last_set, self.set_to) = (Instant::now(), time);
    }

    fn now(&self) -> Duration {
        self.set_to.saturating_add(self.last_set.elapsed())
    }
}

/// Runs a system on a [`WallClock`], until it is stopped or nothing more can happen in it.
pub fn run_in_real_time(system: &mut System, host: &mut dyn Host) -> Progress {
    let mut clock = WallClock::new(system);
    loop {
        clock.update(system);
        match (system.run(host, WallClock::SLICE), system.next_timer()) {
            (Progress::OutOfBudget, _) => {}
            (Progress::Idle, Some(due)) => clock.sleep_until(Duration::from_millis(due)),
            (progress, _) => return progress,
        }
    }
}
