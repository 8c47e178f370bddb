//! Follows the minds of one team.

use std::{any::Any, cell::RefCell, ops::Range, rc::Rc};

use bot::Team;
use gamebots::Id;
use world::{SeatId, SeatedSide};

use super::{Minds, journal::Journal, picture::PictureTracer};
use crate::{Change, Error, Event, Seat, Tick, Writer};

/// A side as a team of our bots, if it is one.
pub fn team_of(seated: &mut SeatedSide) -> Option<&mut Team> {
    (&mut *seated.side as &mut dyn Any).downcast_mut()
}

/// Follows those of a team's bots whose minds are to be recorded.
pub struct TeamTracer {
    pub seats: Range<SeatId>,
    bots: Rc<RefCell<Bots>>,
}

struct Bots(Vec<BotTracer>);

struct BotTracer {
    body: usize,
    journal: Journal,
    picture: PictureTracer,
}

impl TeamTracer {
    pub fn new(team: &mut Team, seats: Range<SeatId>, minds: &Minds, tick: u32) -> TeamTracer {
        let chosen = seats.clone().enumerate().filter(|(_, seat)| minds.includes(*seat));
        let bots = chosen.map(|(body, seat)| BotTracer {
            body,
            journal: Journal::new(seat as Seat, tick),
            picture: PictureTracer::default(),
        });
        let tracer = TeamTracer { bots: Rc::new(RefCell::new(Bots(bots.collect()))), seats };
        tracer.note_program(team);
        tracer
    }
    pub fn note_reload(&self, team: &mut Team) {
        self.note_program(team);
        for BotTracer { journal, .. } in &mut self.bots.borrow_mut().0 {
            journal.events.push(Event::Reload { seat: journal.seat });
        }
    }
    fn note_program(&self, team: &mut Team) {
        for bot in &mut self.bots.borrow_mut().0 {
            let files =
                team.mind().sources().iter().map(|source| bot.journal.file(source)).collect();
            bot.journal.extend([Change::Program(files)]);
        }
    }
    pub fn close_tick(
        &self,
        team: &mut Team,
        seats: &[(Id, Seat)],
        writer: &mut Writer,
        tick: &mut Tick,
    ) -> Result<(), Error> {
        for bot in &mut self.bots.borrow_mut().0 {
            bot.picture.trace(&team.bodies()[bot.body], seats, false, &mut bot.journal);
            bot.journal.close(writer, tick)?;
        }
        Ok(())
    }
}
