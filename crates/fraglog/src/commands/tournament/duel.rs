//! One match of a tournament.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow};
use tournament::{Played, Setting};
use world::{Match, Spectator, TICKS_PER_SECOND, Team};

use super::field::Contender;
use crate::game::{Lineup, Venue};

pub fn play(
    venue: &Venue,
    setting: &Setting,
    seed: u64,
    contenders: [&Contender; 2],
    mut audience: Option<Box<dyn Spectator + '_>>,
) -> Result<Played> {
    let mut lineup = Lineup::new(setting.mode);
    for (contender, team) in contenders.into_iter().zip(Team::BOTH) {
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
    let mut game = venue.new_match(setting.rules(seed), lineup.seats().count())?;
    lineup.seat_in(&mut game)?;
    let mut referee = Referee;
    let mut spectators: Vec<&mut dyn Spectator> = vec![&mut referee];
    spectators.extend(audience.as_deref_mut().map(|shown| shown as &mut dyn Spectator));
    let mut outcome = game.play(&mut spectators).map_err(|error| anyhow!(error))?;
    for reason in outcome.players.iter_mut().filter_map(|player| player.stopped.as_mut()) {
        *reason = contenders
            .iter()
            .fold(reason.clone(), |reason, contender| contender.without_folder(&reason));
    }
    Ok(Played::of(&outcome))
}

/// Ends a match that is forfeited, so that a broken entry wastes no time.
struct Referee;

impl Spectator for Referee {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, world::Error> {
        let is_stopped = |seated: &world::SeatedSide| {
            seated.seats.clone().any(|seat| seated.conduct(seat).stopped.is_some())
        };
        let is_over =
            game.ticks().is_multiple_of(TICKS_PER_SECOND) && game.sides.iter().any(is_stopped);
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
