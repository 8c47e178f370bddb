//! Plays the missing matches on threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::tally::Tally;
use crate::{Error, Fixture, Played, Store, Tournament};

/// As much as a main thread has, since matches are tested on one.
const STACK_SIZE: usize = 8 << 20;

/// Plays one match. A bot's fault is a forfeit; an error means that the world failed.
pub type PlayMatch<'a> = &'a (dyn Fn(&Fixture) -> Result<Played, world::Error> + Sync);

/// Where workers take matches from and hand results to.
pub(crate) trait Desk: Send {
    fn next(&mut self) -> Result<Option<Fixture>, Error>;
    fn record(&mut self, fixture: &Fixture, played: &Played) -> Result<(), Error>;
}

/// Plays every match that `store` lacks, `jobs` at a time, and stores each as it ends.
/// `progress` is told how many matches have a result.
///
/// # Errors
/// If the store or the world fails.
pub fn play(
    tournament: &Tournament,
    store: &mut Store,
    jobs: usize,
    play_match: PlayMatch<'_>,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<(), Error> {
    store.register(tournament)?;
    let mut tally = Tally::new(tournament);
    tally.catch_up(store)?;
    let done = tally.counted;
    progress(done);
    work(tournament, Local { store, tally, next: done, done, progress }, jobs, play_match)
}

struct Local<'a> {
    store: &'a mut Store,
    tally: Tally<'a>,
    next: u64,
    done: u64,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl Desk for Local<'_> {
    fn next(&mut self) -> Result<Option<Fixture>, Error> {
        while !self.tally.is_complete() && self.next < self.tally.tournament.matches {
            let fixture = self.tally.tournament.fixture(self.next);
            self.next += 1;
            if self.store.get(&fixture.id)?.is_none() {
                return Ok(Some(fixture));
            }
            self.done += 1;
        }
        Ok(None)
    }

    fn record(&mut self, fixture: &Fixture, played: &Played) -> Result<(), Error> {
        self.store.insert(self.tally.tournament, fixture, played)?;
        self.done += 1;
        (self.progress)(self.done);
        self.tally.catch_up(self.store)
    }
}

pub(crate) fn work(
    tournament: &Tournament,
    desk: impl Desk,
    jobs: usize,
    play_match: PlayMatch<'_>,
) -> Result<(), Error> {
    // The first error takes the desk's place, which stops every worker.
    let desk: Mutex<Result<_, Error>> = Mutex::new(Ok(desk));
    let lock = || desk.lock().unwrap_or_else(PoisonError::into_inner);
    let take_turn = || -> Result<bool, Error> {
        let next = lock().as_mut().map_or(Ok(None), Desk::next)?;
        let Some(fixture) = next else { return Ok(false) };
        let played = decide(tournament, &fixture, play_match)?;
        lock().as_mut().map_or(Ok(()), |desk| desk.record(&fixture, &played)).map(|()| true)
    };
    let worker = || {
        if let Some(Err(error)) =
            std::iter::repeat_with(take_turn).find(|turn| !matches!(turn, Ok(true)))
        {
            let mut desk = lock();
            if desk.is_ok() {
                *desk = Err(error);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs.min(tournament.matches as usize) {
            // With fewer threads than were asked for, the result is the same.
            if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    desk.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

fn decide(
    tournament: &Tournament,
    fixture: &Fixture,
    play_match: PlayMatch<'_>,
) -> Result<Played, Error> {
    match fixture.seats.map(|entrant| tournament.entrants()[entrant].fault.as_deref()) {
        [None, None] => play_match(fixture)
            .map_err(|cause| Error::Match { description: tournament.describe(fixture), cause }),
        faults => Ok(Played::forfeited(faults)),
    }
}
