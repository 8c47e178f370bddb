//! What a bot learns about its enemies during a match.

use std::collections::{BTreeMap, BTreeSet};

use bot::{Event, ItemId, WorldModel};

use super::layout::Layout;

/// An enemy that is out of sight for longer has not just passed behind a pillar
/// (Padovani 2004, section 4.3.3).
pub(super) const VANISHED: f32 = 10.0;
/// Fewer trips or takings than this make no habit.
const ENOUGH: u32 = 3;

#[derive(Debug, Default)]
pub(super) struct Habits {
    /// Where an enemy vanished, and where it reappeared.
    pub motions: BTreeSet<(usize, usize)>,
    /// How often an enemy known in one area was next known in another.
    trips: BTreeMap<(usize, usize), u32>,
    /// For each player in its present life, its last area and when it was there.
    trails: Vec<Option<(usize, f32)>>,
    /// For each item, how often others have taken it, and when it was due as of the last tick.
    takings: Vec<(u32, f32)>,
}

impl Habits {
    pub fn observe(&mut self, model: &WorldModel, layout: &Layout) {
        self.trails.resize(model.players.len(), None);
        for (id, player) in model.players.iter().enumerate().filter(|(id, _)| model.is_enemy(*id)) {
            match player.known_at {
                None => self.trails[id] = None,
                Some(time) if self.trails[id].is_some_and(|(_, noted)| noted == time) => {}
                Some(time) => {
                    if let Some(area) = layout.area_at(model.atlas(), player.location) {
                        self.note_enemy(id, area, time);
                    }
                }
            }
        }
        self.takings.resize(model.items.len(), (0, 0.0));
        for (id, (item, (count, was_due))) in model.items.iter().zip(&mut self.takings).enumerate()
        {
            let by_me =
                |event: &Event| matches!(event, Event::Picked { item, .. } if *item == Some(id));
            let has_gone = item.due > was_due.max(model.time) + 2.0;
            *count += u32::from(has_gone && !model.events.iter().any(by_me));
            *was_due = item.due;
        }
    }

    fn note_enemy(&mut self, player: usize, area: usize, time: f32) {
        let Some((from, then)) = self.trails[player].replace((area, time)) else { return };
        if time - then > VANISHED {
            self.motions.insert((from, area));
        }
        if from != area {
            *self.trips.entry((from, area)).or_default() += 1;
        }
    }

    pub fn last_area(&self, player: usize) -> Option<usize> {
        Some(self.trails.get(player)?.as_ref()?.0)
    }

    /// Where enemies go from an area, with the share of their trips.
    pub fn routes_from(&self, area: usize) -> Vec<(usize, f32)> {
        let trips = self.trips.range((area, 0)..(area + 1, 0));
        let total: u32 = trips.clone().map(|(_, count)| count).sum();
        trips
            .filter(|_| total >= ENOUGH)
            .map(|(&(_, to), &count)| (to, count as f32 / total as f32))
            .collect()
    }

    /// Whether others take one of these items never (0), sometimes (1), or half as often again
    /// as the average item (2).
    pub fn liking(&self, items: &[ItemId]) -> u8 {
        let most = items
            .iter()
            .filter_map(|&item| self.takings.get(item))
            .map(|taking| taking.0)
            .max()
            .unwrap_or(0);
        let total: u32 = self.takings.iter().map(|taking| taking.0).sum();
        let is_favourite = most >= ENOUGH && 2 * most * self.takings.len() as u32 >= 3 * total;
        u8::from(most > 0) + u8::from(is_favourite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_absence_is_a_motion_and_only_several_trips_are_a_habit() {
        let mut habits = Habits { trails: vec![None], ..Habits::default() };
        for (area, time) in [(1, 0.0), (2, 3.0), (1, 20.0), (2, 21.0)] {
            habits.note_enemy(0, area, time);
        }
        assert_eq!(habits.motions, [(2, 1)].into());
        assert_eq!(habits.routes_from(1), []);
        for (area, time) in [(1, 22.0), (2, 23.0), (1, 24.0), (5, 25.0)] {
            habits.note_enemy(0, area, time);
        }
        assert_eq!(habits.routes_from(1), [(2, 0.75), (5, 0.25)]);
    }
}
