//! Plays stored matches again, for the viewer or into replay files.

use std::{path::Path, process::ExitCode};

use anyhow::{Result, bail, ensure};
use replay::Minds;
use tournament::{Played, Setting, Store};
use viewer::Pace;

use super::{
    Tournament, duel,
    field::{Contender, Field},
    grounds::Grounds,
    snapshot::Workplace,
};
use crate::game::{Audience, AudienceOptions, MatchOptions, Venue};

/// Entries are other people's work, so their minds and sources show only when asked for.
fn audience(options: &AudienceOptions, team_size: u32) -> Result<Audience> {
    options.check_seats(2 * team_size as usize)?;
    let minds = options.minds.clone().or(Some(Minds::NONE));
    let watch = options.watch || options.record.is_none();
    Ok(Audience::new(&AudienceOptions { minds, watch, ..options.clone() }, None, Pace::Viewer))
}

pub fn stored_match(command: &Tournament, id: &str, db: &Path) -> Result<ExitCode> {
    ensure!(db.is_file(), "there is no database `{}`", db.display());
    let stored = Store::open(db)?.find(id)?;
    let forfeiter = stored.played.sides.iter().position(|side| side.forfeit.is_some());
    if let Some(seat) = forfeiter.filter(|_| stored.played.state_hash.is_empty()) {
        bail!("this match was never played: {} forfeited it", stored.entrants[seat].name);
    }
    if stored.version != env!("CARGO_PKG_VERSION") {
        eprintln!("warning: this match was played by fraglog {}", stored.version);
    }
    let (setting, mut workplace) = (&stored.setting, Workplace::default());
    let world = setting.world.parse().map_err(anyhow::Error::msg)?;
    let options = MatchOptions { world, ..command.options.clone() };
    let venue = Venue::open(&options, Some(&workplace.restore(&setting.map)?), setting.mode)?;
    let [first, second] =
        stored.entrants.each_ref().map(|entrant| Contender::of(entrant, &mut workplace, &options));
    let mut audience = audience(&command.audience, setting.team_size)?;
    repeat((&venue, setting), stored.seed, [&first?, &second?], &stored.played, &mut audience)?;
    drop(workplace);
    audience.leave()
}

/// For `--watch` and `--record`: the first `count` matches, in order.
pub fn all_matches(
    command: &Tournament,
    schedule: &tournament::Tournament,
    store: &Store,
    count: u64,
    field: &Field,
    grounds: &Grounds,
) -> Result<ExitCode> {
    if !command.audience.watch && command.audience.record.is_none() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut audience = audience(&command.audience, field.team_size)?;
    for fixture in schedule.fixtures().take(count as usize) {
        if let Some(played) = store.get(&fixture.id)?.filter(|played| !played.state_hash.is_empty())
        {
            repeat(
                grounds.get(fixture.setting),
                fixture.seed,
                field.contenders(fixture.seats),
                &played,
                &mut audience,
            )?;
        }
    }
    audience.leave()
}

fn repeat(
    (venue, setting): (&Venue, &Setting),
    seed: u64,
    contenders: [&Contender; 2],
    stored: &Played,
    audience: &mut Audience,
) -> Result<()> {
    let again = duel::play(venue, setting, seed, contenders, audience.spectator()?)?;
    if again.state_hash != stored.state_hash {
        eprintln!("warning: the match did not end as it did in the tournament");
    }
    Ok(())
}
