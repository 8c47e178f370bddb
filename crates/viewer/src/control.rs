//! What the page and a live match tell each other.

use std::{
    sync::{Condvar, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use replay::Seat;
use serde::{Deserialize, Serialize};
use world::TICK_SECONDS;

use crate::{
    Pace,
    breakpoints::{Breakpoint, Hit},
};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Pause,
    Resume,
    /// Play one tick, and stay paused.
    Step,
    Speed(f32),
    Breakpoints(Vec<Breakpoint>),
}

#[derive(Clone, Serialize)]
pub struct State {
    pub paused: bool,
    pub speed: f32,
    pub breakpoints: Vec<Breakpoint>,
    /// The breakpoint that paused the match.
    pub hit: Option<Hit>,
    pub reload_errors: Vec<ReloadError>,
    #[serde(skip)]
    steps: u32,
}

/// Why a saved file has not replaced a bot's program.
#[derive(Clone, Serialize)]
pub struct ReloadError {
    pub player: Seat,
    pub text: String,
}

pub struct Control {
    pace: Pace,
    state: Mutex<State>,
    ordered: Condvar,
}

impl Control {
    pub fn new(pace: Pace) -> Control {
        let (breakpoints, hit, reload_errors) = Default::default();
        let state = State { paused: false, speed: 1.0, breakpoints, hit, reload_errors, steps: 0 };
        Control { pace, state: Mutex::new(state), ordered: Condvar::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        crate::lock(&self.state)
    }

    pub fn state(&self) -> State {
        self.lock().clone()
    }

    pub fn obey(&self, order: Order) {
        let state = &mut *self.lock();
        match order {
            Order::Pause => state.paused = true,
            Order::Resume => (state.paused, state.hit, state.steps) = (false, None, 0),
            Order::Step => (state.paused, state.hit, state.steps) = (true, None, state.steps + 1),
            Order::Speed(speed) => state.speed = speed.clamp(0.1, 64.0),
            Order::Breakpoints(set) => state.breakpoints = set,
        }
        self.ordered.notify_all();
    }

    /// When the tick after the one of `last` was due, once it is. `None` if it is not by the next
    /// order, or after `patience`.
    pub fn await_tick(&self, last: Instant, patience: Duration) -> Option<Instant> {
        let mut state = self.lock();
        let now = Instant::now();
        let tick = Duration::from_secs_f32(TICK_SECONDS / state.speed);
        let due = last + tick;
        if state.steps > 0 {
            state.steps -= 1;
            return Some(now);
        }
        if !state.paused && (due <= now || self.pace == Pace::World) {
            // Sleeps overshoot, and the next tick makes up for that, but not for a pause.
            return Some(if now - due < 4 * tick { due.min(now) } else { now });
        }
        let wait = if state.paused { patience } else { patience.min(due - now) };
        drop(self.ordered.wait_timeout(state, wait));
        None
    }
}
