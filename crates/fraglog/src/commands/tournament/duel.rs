//! One match of a tournament.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, anyhow};
use tournament::{Fixture, Played, Setting};
use world::{Outcome, Rules, Spectator, TICKS_PER_SECOND, Team};

use super::{
    field::{Contender, Field},
    grounds::Grounds,
    referee::Referee,
};
use crate::game::{Lineup, Venue};

pub fn play(
    venue: &Venue,
    setting: &Setting,
    seed: u64,
    contenders: [&Contender; 2],
    audience: Option<Box<dyn Spectator + '_>>,
) -> Result<Played> {
    Ok(Played::of(&outcome(venue, setting, setting.rules(seed), &contenders, audience)?))
}

/// Tries each entry's own domain once for each setting. One whose grounding explodes would
/// otherwise run into the solver's limits in every match, for seconds each time.
#[derive(Default)]
pub struct Trials(Mutex<BTreeMap<[usize; 2], Option<String>>>);

impl Trials {
    /// Why the entrant in this seat cannot play, if it cannot.
    pub fn fault(
        &self,
        fixture: &Fixture,
        seat: usize,
        field: &Field,
        grounds: &Grounds,
    ) -> Result<Option<String>> {
        let contender = field.contenders(fixture.seats)[seat];
        if !contender.is_users_domain() {
            return Ok(None);
        }
        let mut faults = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match faults.entry([fixture.seats[seat], fixture.setting]) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(unknown) => {
                let (venue, setting) = grounds.get(fixture.setting);
                let rules = Rules { ticks: Some(TICKS_PER_SECOND), ..setting.rules(0) };
                let players = outcome(venue, setting, rules, &[contender], None)?.players;
                unknown.insert(players.into_iter().find_map(|player| player.stopped)).clone()
            }
        })
    }
}

fn outcome(
    venue: &Venue,
    setting: &Setting,
    rules: Rules,
    contenders: &[&Contender],
    mut audience: Option<Box<dyn Spectator + '_>>,
) -> Result<Outcome> {
    let mut lineup = Lineup::new(setting.mode);
    for (contender, team) in contenders.iter().zip(Team::BOTH) {
        for _ in 0..setting.team_size as usize / contender.names.len() {
            for seat in lineup.add_as(
                contender.entry.clone(),
                contender.names.clone(),
                team,
                contender.tuning.clone(),
            )? {
                (seat.aim_skill, seat.handicap) = (contender.aim, contender.handicap);
            }
        }
    }
    let mut game = venue.new_match(rules, lineup.seats().count())?;
    lineup.seat_in(&mut game)?;
    let mut referee = Referee::default();
    let mut spectators: Vec<&mut dyn Spectator> = vec![&mut referee];
    spectators.extend(audience.as_deref_mut().map(|shown| shown as &mut dyn Spectator));
    let mut outcome = game.play(&mut spectators).map_err(|error| anyhow!(error))?;
    referee.note_forfeits(&mut outcome);
    for reason in outcome.players.iter_mut().filter_map(|player| player.stopped.as_mut()) {
        *reason = contenders
            .iter()
            .fold(reason.clone(), |reason, contender| contender.without_folder(&reason));
    }
    Ok(outcome)
}
