//! Ends a match that is forfeited, so that a broken entry wastes no time.

use std::ops::ControlFlow;

use world::{MAX_SEATS, Match, Outcome, Spectator, TICKS_PER_SECOND};

/// A bot that leaves the game or stays dead would otherwise keep its lead to the end.
const MAX_SECONDS_ABSENT: u32 = 10;

#[derive(Default)]
pub struct Referee {
    seconds_absent: [u32; MAX_SEATS],
}

impl Referee {
    pub fn note_forfeits(&self, outcome: &mut Outcome) {
        for (player, seconds) in outcome.players.iter_mut().zip(self.seconds_absent) {
            if seconds >= MAX_SECONDS_ABSENT {
                player.stopped.get_or_insert_with(|| {
                    format!("it was out of the game, or dead, for {MAX_SECONDS_ABSENT} s")
                });
            }
        }
    }
}

impl Spectator for Referee {
    fn after_tick(&mut self, game: &mut Match) -> Result<ControlFlow<()>, world::Error> {
        if !game.ticks().is_multiple_of(TICKS_PER_SECOND) {
            return Ok(ControlFlow::Continue(()));
        }
        let mut is_alive = [false; MAX_SEATS];
        game.scene().players.iter().for_each(|player| is_alive[player.seat] = player.alive);
        let mut is_over = false;
        for seated in &game.sides {
            for seat in seated.seats.clone() {
                let absent = &mut self.seconds_absent[seat];
                *absent = if is_alive[seat] { 0 } else { *absent + 1 };
                is_over |= *absent >= MAX_SECONDS_ABSENT || seated.conduct(seat).stopped.is_some();
            }
        }
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
