//! The standings and the matches for a spreadsheet.

use std::io::{self, Write};

use ::csv::Writer;

use super::Report;
use crate::{Store, Tournament};

/// A spreadsheet would run a cell that begins like a formula.
fn text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.into()
    }
}

impl Report {
    /// Writes a row for each entrant.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = Writer::from_writer(out);
        let header = "name rating rating_low rating_high win_rate win_rate_low win_rate_high \
                      wins draws losses kills deaths errors forfeits fault source_hash";
        csv.write_record(header.split(' '))?;
        for standing in &self.standings {
            let rate = standing
                .win_rate
                .map_or([None; 3], |rate| [rate.value, rate.low, rate.high].map(Some));
            let counts =
                [standing.wins, standing.draws, standing.losses, standing.kills, standing.deaths];
            csv.serialize((
                (text(&standing.name), standing.rating, standing.rating_interval, rate),
                (
                    counts,
                    standing.errors,
                    standing.forfeits,
                    standing.fault.as_deref().map(text),
                    &standing.source_hash,
                ),
            ))?;
        }
        csv.flush()
    }
}

/// Writes a row for each of the tournament's first `count` matches.
///
/// # Errors
/// If `out` or the store fails.
pub fn write_matches_csv(
    tournament: &Tournament,
    store: &Store,
    count: u64,
    out: impl Write,
) -> io::Result<()> {
    let mut csv = Writer::from_writer(out);
    let header = "id map mode seed winner game_seconds state_hash \
                  name0 score0 kills0 deaths0 errors0 forfeit0 name1 score1 kills1 deaths1 errors1 forfeit1";
    csv.write_record(header.split(' '))?;
    for fixture in tournament.fixtures().take(count as usize) {
        let Some(played) = store.get(&fixture.id).map_err(io::Error::other)? else { continue };
        let setting = &tournament.settings()[fixture.setting];
        let name = |seat: usize| text(&tournament.entrants()[fixture.seats[seat]].name);
        let side = |seat: usize| {
            let side = &played.sides[seat];
            (
                name(seat),
                side.score,
                side.kills,
                side.deaths,
                side.errors,
                side.forfeit.as_deref().map(text),
            )
        };
        let place = (&fixture.id, text(&setting.map_name), setting.mode.name(), fixture.seed);
        csv.serialize((
            place,
            played.winner().map(name),
            played.game_seconds,
            &played.state_hash,
            side(0),
            side(1),
        ))?;
    }
    csv.flush()
}
