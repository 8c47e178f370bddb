use anyhow::{Result, anyhow};
use gamebots::Text;
use world::{Driver, MAX_SEATS, Match, Mode, Seat, SeatId, Side, Team};

use super::{Entry, PlanningOptions, Tuning};
use crate::commands::Misuse;

/// None if the world plays the entry itself.
type Minds = Option<Box<dyn Side>>;

/// Who sits where in one match.
pub struct Lineup {
    /// Each entry with its seats, in seat order.
    pub entries: Vec<(Entry, Vec<Seat>)>,
    /// How each entry plays.
    tunings: Vec<Tuning>,
    usual_tuning: Tuning,
    mode: Mode,
}

impl Lineup {
    pub fn new(mode: Mode) -> Lineup {
        Lineup { entries: Vec::new(), tunings: Vec::new(), usual_tuning: Tuning::default(), mode }
    }

    /// The line-up of the bots that a user has named. Each file is read once.
    pub fn of(bots: &[String], mode: Mode, planning: &PlanningOptions) -> Result<Lineup> {
        let mut lineup = Lineup::new(mode);
        lineup.usual_tuning.planning = planning.setup();
        for (index, bot) in bots.iter().enumerate() {
            match bots[..index].iter().position(|earlier| earlier == bot) {
                Some(earlier) => lineup.add(lineup.entries[earlier].0.clone())?,
                None => lineup.add(Entry::load(bot)?)?,
            }
        }
        Ok(lineup)
    }

    /// Gives an entry the next seats, under names that nobody has, all in the smaller team.
    pub fn add(&mut self, entry: Entry) -> Result<()> {
        let names = entry.names();
        self.add_as(entry, names, self.smaller_team(), self.usual_tuning.clone()).map(drop)
    }

    /// The same with every choice made by the caller. Returns the new seats.
    pub fn add_as(
        &mut self,
        entry: Entry,
        names: Vec<Text>,
        team: Team,
        tuning: Tuning,
    ) -> Result<&mut [Seat]> {
        let team = self.mode.has_teams().then_some(team);
        let driver = match &entry {
            Entry::Stock { name, skill } => Driver::Stock { name: name.clone(), skill: *skill },
            _ => Driver::Mailbox,
        };
        if self.seats().count() + names.len() > MAX_SEATS {
            return Err(Misuse(format!("a match has at most {MAX_SEATS} players")).into());
        }
        let index = self.entries.len();
        self.entries.push((entry, Vec::new()));
        self.tunings.push(tuning);
        for name in names {
            let seat = Seat { team, driver: driver.clone(), ..Seat::named(self.unused(name)) };
            self.entries[index].1.push(seat);
        }
        Ok(&mut self.entries[index].1)
    }

    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.entries.iter().flat_map(|(_, seats)| seats)
    }

    pub fn set_handicaps(&mut self, percent: impl Fn(SeatId) -> u8) {
        for (id, seat) in self.entries.iter_mut().flat_map(|(_, seats)| seats).enumerate() {
            seat.handicap = percent(id);
        }
    }

    /// Fresh minds for each entry that has any, with its seats.
    pub fn sides(&self) -> impl Iterator<Item = Result<(Minds, &[Seat])>> {
        self.entries.iter().zip(&self.tunings).map(|((entry, seats), tuning)| {
            let names: Vec<Text> = seats.iter().filter_map(|seat| seat.name.clone()).collect();
            Ok((entry.side(&names, tuning)?, &seats[..]))
        })
    }

    pub fn seat_in(&self, game: &mut Match) -> Result<()> {
        for entry in self.sides() {
            match entry? {
                (Some(side), seats) => game.add_side_in(side, seats),
                (None, seats) => seats.iter().try_for_each(|seat| game.add_seat(seat).map(drop)),
            }
            .map_err(|error| anyhow!(error))?;
        }
        Ok(())
    }

    fn smaller_team(&self) -> Team {
        let size = |team| self.seats().filter(|seat| seat.team == Some(team)).count();
        if size(Team::Blue) < size(Team::Red) { Team::Blue } else { Team::Red }
    }

    fn unused(&self, name: Text) -> Text {
        unused_name(&name, |name| self.seats().any(|seat| seat.name.as_deref() == Some(name)))
            .into()
    }
}

/// The first of `name`, `name-2`, `name-3` and so on that is free.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    candidate
}
