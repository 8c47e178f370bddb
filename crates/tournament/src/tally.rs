//! Sums results up in the schedule's order, in memory that does not grow with their number.

use std::collections::BTreeMap;

use crate::{Error, Fixture, Pairs, Played, Store, Tournament, Verdict};

/// One entrant's sums.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub kills: u64,
    pub deaths: u64,
    pub errors: u64,
    pub forfeits: u64,
    /// The reason for its first forfeit.
    pub fault: Option<String>,
    /// Its results in each setting.
    pub by_setting: Vec<Pairs>,
}

/// The sums of a tournament's first matches, up to the first that is missing.
pub(crate) struct Tally<'a> {
    pub tournament: &'a Tournament,
    pub counted: u64,
    pub unrepeatable: u64,
    pub totals: Vec<Totals>,
    /// For each pairing, as its earlier entrant sees it.
    pub meetings: BTreeMap<[usize; 2], Pairs>,
    pub verdict: Option<Verdict>,
    /// The half points of the pairing's earlier entrant in the first match of a pair.
    first_leg: u8,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(tournament: &'a Tournament) -> Self {
        let totals = Totals {
            by_setting: vec![Pairs::default(); tournament.settings().len()],
            ..Totals::default()
        };
        let totals = vec![totals; tournament.entrants().len()];
        Self {
            tournament,
            counted: 0,
            unrepeatable: 0,
            totals,
            meetings: BTreeMap::new(),
            verdict: None,
            first_leg: 0,
        }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.counted >= self.tournament.matches || self.verdict.is_some()
    }

    /// Counts as far as the store allows. Matches past a test's verdict never count, so it does
    /// not matter how many were under way when it fell.
    pub(crate) fn catch_up(&mut self, store: &Store) -> Result<(), Error> {
        while !self.is_complete() {
            let fixture = self.tournament.fixture(self.counted);
            let Some(played) = store.get(&fixture.id)? else { break };
            self.count_match(&fixture, &played);
            self.count_pair(&fixture, &played);
            self.counted += 1;
        }
        Ok(())
    }

    fn count_match(&mut self, fixture: &Fixture, played: &Played) {
        self.unrepeatable += u64::from(played.unrepeatable);
        for (seat, (entrant, side)) in fixture.seats.into_iter().zip(&played.sides).enumerate() {
            let totals = &mut self.totals[entrant];
            *match played.winner() {
                None => &mut totals.draws,
                Some(winner) if winner == seat => &mut totals.wins,
                Some(_) => &mut totals.losses,
            } += 1;
            totals.kills += u64::from(side.kills);
            totals.deaths += u64::from(side.deaths);
            totals.errors += u64::from(side.errors);
            totals.forfeits += u64::from(side.forfeit.is_some());
            totals.fault = totals.fault.take().or_else(|| side.forfeit.clone());
        }
    }

    fn count_pair(&mut self, fixture: &Fixture, played: &Played) {
        let leg = (fixture.number % 2) as usize;
        let half_points = played.winner().map_or(1, |winner| if winner == leg { 2 } else { 0 });
        let mut pair = Pairs::default();
        if leg == 1 {
            pair.add_pair(self.first_leg + half_points);
        } else if fixture.number + 1 == self.tournament.matches {
            pair.add_single(half_points);
        } else {
            self.first_leg = half_points;
            return;
        }
        let (earlier, later) = (fixture.seats[leg], fixture.seats[1 - leg]);
        self.totals[earlier].by_setting[fixture.setting] += pair;
        self.totals[later].by_setting[fixture.setting] += pair.reversed();
        let meeting = self.meetings.entry([earlier, later]).or_default();
        *meeting += pair;
        self.verdict = self.tournament.sprt.and_then(|sprt| sprt.verdict(meeting));
    }
}
