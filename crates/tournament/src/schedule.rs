//! Who plays whom, where and with what seed.
//!
//! A *round* is one seed in one setting, on which every pairing plays twice, with seats swapped.
//! Rounds take the settings in turn. So a longer tournament begins with the matches of a shorter
//! one, and one with another entrant still has the matches among the others.

use crate::identity::digest;
use crate::{Entrant, Setting, Sprt};

/// A tournament has at least this many matches unless told otherwise.
const USUAL_MATCHES: u64 = 100;
/// An undecided sequential test ends here unless told otherwise.
const USUAL_SPRT_MATCHES: u64 = 20_000;

/// Which entrants meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Each meets each.
    #[default]
    RoundRobin,
    /// Each of the first so many meets each of the rest.
    Gauntlet(usize),
}

/// One match of a tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its place in the schedule, from 0. Numbers 2n and 2n + 1 are a pair.
    pub number: u64,
    /// A digest of all that decides its result.
    pub id: String,
    /// An index into [`Tournament::settings`].
    pub setting: usize,
    /// Indices into [`Tournament::entrants`], in seat order.
    pub seats: [usize; 2],
    /// The match's seed.
    pub seed: u64,
}

/// The whole schedule. Fixtures are worked out when asked for, so its size costs no memory.
#[derive(Debug)]
pub struct Tournament {
    entrants: Vec<Entrant>,
    settings: Vec<Setting>,
    pub(crate) entrant_ids: Vec<String>,
    pub(crate) setting_ids: Vec<String>,
    pairings: Vec<[usize; 2]>,
    /// The seed of the first round. Later rounds count up from it.
    pub seed: u64,
    /// How many matches are played, seat swaps included; with a test, at most.
    pub matches: u64,
    /// The test that ends it early.
    pub sprt: Option<Sprt>,
}

impl Tournament {
    /// A tournament of whole rounds, equally many in each setting, with at least 100 matches.
    ///
    /// # Panics
    /// If there is no setting or no pairing.
    pub fn new(entrants: Vec<Entrant>, settings: Vec<Setting>, format: Format) -> Self {
        let pairings = match format {
            Format::RoundRobin => round_robin(entrants.len()),
            Format::Gauntlet(runners) => (runners..entrants.len())
                .flat_map(|other| (0..runners).map(move |runner| [runner, other]))
                .collect(),
        };
        assert!(
            !settings.is_empty() && !pairings.is_empty(),
            "a tournament needs a setting and a pairing"
        );
        Self {
            entrant_ids: entrants.iter().map(Entrant::id).collect(),
            setting_ids: settings.iter().map(Setting::id).collect(),
            matches: USUAL_MATCHES.next_multiple_of((2 * pairings.len() * settings.len()) as u64),
            entrants,
            settings,
            pairings,
            seed: 1,
            sprt: None,
        }
    }

    /// Makes it a test of the first entrant against the second, with room to reach a verdict.
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), matches: USUAL_SPRT_MATCHES, ..self }
    }

    /// Who takes part.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// Where they play.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// The matches after which every pairing has played a pair in every setting.
    pub fn cycle(&self) -> u64 {
        (2 * self.pairings.len() * self.settings.len()) as u64
    }

    /// The match with this number.
    pub fn fixture(&self, number: u64) -> Fixture {
        let (pair, pairings) = (number / 2, self.pairings.len() as u64);
        let (round, [first, second]) = (pair / pairings, self.pairings[(pair % pairings) as usize]);
        let seats = if number.is_multiple_of(2) { [first, second] } else { [second, first] };
        let (setting, seed) =
            ((round % self.settings.len() as u64) as usize, self.seed.wrapping_add(round));
        let id = digest(&(
            &self.setting_ids[setting],
            seats.map(|entrant| &self.entrant_ids[entrant]),
            seed,
        ));
        Fixture { number, id, setting, seats, seed }
    }

    /// All matches, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (0..self.matches).map(|number| self.fixture(number))
    }

    pub(crate) fn describe(&self, fixture: &Fixture) -> String {
        let [first, second] = fixture.seats.map(|entrant| &self.entrants[entrant].name);
        format!(
            "{first} against {second} on {} with seed {}",
            self.settings[fixture.setting].title(),
            fixture.seed
        )
    }
}

/// The circle method, in which all have played about equally often wherever the list is cut off.
fn round_robin(count: usize) -> Vec<[usize; 2]> {
    let circle = count.next_multiple_of(2).max(2) - 1;
    let turn = |turn: usize| {
        let across = move |step: usize| [(turn + step) % circle, (turn + circle - step) % circle];
        std::iter::once([turn, circle]).chain((1..=circle / 2).map(across))
    };
    (0..circle)
        .flat_map(turn)
        .map(|[a, b]| [a.min(b), a.max(b)])
        .filter(|[_, last]| *last < count)
        .collect()
}
