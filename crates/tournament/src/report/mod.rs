//! What a tournament showed. Nothing here holds an entry's source.

mod csv;
mod html;
mod table;

use serde::{Serialize, Serializer};

pub use self::csv::write_matches_csv;
use crate::identity::VERSION;
use crate::tally::{Tally, Totals};
use crate::{Error, Interval, Pairs, Parameters, Sprt, Store, Tournament, Verdict, ratings};

/// The results of a tournament. It serialises as `--json` prints it, and displays as a table.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The matches that count.
    pub matches: u64,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The maps and modes, in the order of each standing's `by_map`.
    pub maps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
    /// Matches that the wall clock affected.
    pub unrepeatable: u64,
    version: &'static str,
    /// For each two standings, the first's results against the second.
    #[serde(skip)]
    cross: Vec<Vec<Pairs>>,
}

/// How one entrant did.
#[derive(Debug, Serialize)]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Matches won.
    pub wins: u64,
    /// Matches drawn.
    pub draws: u64,
    /// Matches lost, forfeits included.
    pub losses: u64,
    /// Enemies killed.
    pub kills: u64,
    /// Deaths.
    pub deaths: u64,
    /// On Elo's scale; the mean of all is 1500.
    pub rating: f64,
    /// The rating's 95% interval.
    pub rating_interval: [f64; 2],
    /// The share of the points that it took, with a draw as half a win.
    pub win_rate: Option<Interval>,
    /// The same in each setting.
    pub by_map: Vec<Option<Interval>>,
    /// Failures that its program did not handle.
    pub errors: u64,
    /// Matches that it forfeited.
    pub forfeits: u64,
    /// The reason for the first of them.
    pub fault: Option<String>,
    /// The hash of its sources.
    pub source_hash: String,
    /// Its parameters.
    pub parameters: Parameters,
}

#[derive(Debug, Serialize)]
struct Test {
    names: [String; 2],
    #[serde(flatten)]
    sprt: Sprt,
    #[serde(serialize_with = "three_places")]
    llr: f64,
    verdict: Option<Verdict>,
}

impl Report {
    /// Of the matches in `store`, up to the first that is missing.
    ///
    /// # Errors
    /// If the store cannot be read.
    pub fn of(tournament: &Tournament, store: &Store) -> Result<Self, Error> {
        let mut tally = Tally::new(tournament);
        tally.catch_up(store)?;
        let entrants = tournament.entrants();
        let ratings = ratings(entrants.len(), &tally.meetings);
        let mut ranked: Vec<_> = (0..entrants.len()).collect();
        ranked.sort_by(|&a, &b| {
            rounded(ratings[b], 10.0).value.total_cmp(&rounded(ratings[a], 10.0).value)
        });
        let against = |first: usize, second: usize| {
            let results = tally
                .meetings
                .get(&[first.min(second), first.max(second)])
                .copied()
                .unwrap_or_default();
            if first < second { results } else { results.reversed() }
        };
        let standing = |&index: &usize| {
            let Totals { wins, draws, losses, kills, deaths, errors, forfeits, fault, by_setting } =
                tally.totals[index].clone();
            let mut overall = Pairs::default();
            by_setting.iter().for_each(|&pairs| overall += pairs);
            let rating = rounded(ratings[index], 10.0);
            Standing {
                name: entrants[index].name.clone(),
                wins,
                draws,
                losses,
                kills,
                deaths,
                rating: rating.value,
                rating_interval: [rating.low, rating.high],
                win_rate: win_rate(&overall),
                by_map: by_setting.iter().map(win_rate).collect(),
                errors,
                forfeits,
                fault,
                source_hash: entrants[index].program.hash(),
                parameters: entrants[index].parameters.clone(),
            }
        };
        let test = |sprt: Sprt| Test {
            names: [0, 1].map(|index| entrants[index].name.clone()),
            sprt,
            llr: sprt.log_likelihood_ratio(&against(0, 1)),
            verdict: tally.verdict,
        };
        Ok(Self {
            matches: tally.counted,
            standings: ranked.iter().map(standing).collect(),
            maps: tournament.settings().iter().map(|setting| setting.title()).collect(),
            sprt: tournament.sprt.map(test),
            unrepeatable: tally.unrepeatable,
            version: VERSION,
            cross: ranked
                .iter()
                .map(|&row| ranked.iter().map(|&column| against(row, column)).collect())
                .collect(),
        })
    }

    /// What the sequential test decided, if there was one and it did.
    pub fn verdict(&self) -> Option<Verdict> {
        self.sprt.as_ref()?.verdict
    }

    /// Sentences on the test, on forfeits and on matches that cannot be repeated.
    fn remarks(&self) -> Vec<String> {
        let mut remarks: Vec<_> = self.sprt.iter().map(Test::sentence).collect();
        for Standing { name, forfeits, fault, .. } in &self.standings {
            remarks.extend(
                fault.as_ref().map(|fault| {
                    format!("{name} forfeited {}: {fault}", count_of_matches(*forfeits))
                }),
            );
        }
        if self.unrepeatable > 0 {
            remarks.push(format!(
                "The wall clock affected {}, which may differ if played again.",
                count_of_matches(self.unrepeatable)
            ));
        }
        remarks
    }

    fn heading(&self) -> String {
        format!("{} on {}", count_of_matches(self.matches), self.maps.join(", "))
    }
}

impl Test {
    fn sentence(&self) -> String {
        let Self { names: [first, second], sprt: Sprt { elo0, elo1, alpha, beta }, llr, verdict } =
            self;
        let finding = match verdict {
            Some(Verdict::H1) => {
                format!("H1 accepted: {first} is more than {elo0} Elo stronger than {second}")
            }
            Some(Verdict::H0) => {
                format!("H0 accepted: {first} is less than {elo1} Elo stronger than {second}")
            }
            None => "undecided; give more --matches".into(),
        };
        let [low, high] = self.sprt.bounds();
        format!(
            "SPRT {finding} (LLR {llr:.2}, bounds {low:.2} and {high:.2}, alpha {alpha}, beta {beta})."
        )
    }
}

fn count_of_matches(count: u64) -> String {
    format!("{count} match{}", if count == 1 { "" } else { "es" })
}

fn win_rate(pairs: &Pairs) -> Option<Interval> {
    pairs.win_rate().map(|rate| rounded(rate, 1e4))
}

fn rounded(interval: Interval, scale: f64) -> Interval {
    let [value, low, high] = [interval.value, interval.low, interval.high]
        .map(|number| (number * scale).round() / scale);
    Interval { value, low, high }
}

fn three_places<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64((number * 1e3).round() / 1e3)
}

const COLUMNS: [&str; 10] =
    ["entry", "rating", "95%", "win rate", "95%", "wins", "draws", "losses", "kills", "deaths"];

impl Standing {
    /// Its row under [`COLUMNS`].
    fn cells(&self) -> [String; 10] {
        [
            self.name.clone(),
            format!("{:.0}", self.rating),
            format!("±{:.0}", self.rating_interval[1] - self.rating),
            self.win_rate.map_or("-".into(), |rate| format!("{:.1}%", 100.0 * rate.value)),
            self.win_rate.map_or("-".into(), percent_range),
            self.wins.to_string(),
            self.draws.to_string(),
            self.losses.to_string(),
            self.kills.to_string(),
            self.deaths.to_string(),
        ]
    }
}

fn percent_range(rate: Interval) -> String {
    format!("{:.0}–{:.0}%", 100.0 * rate.low, 100.0 * rate.high)
}
