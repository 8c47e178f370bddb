//! Turns the surveyed leaps that save real time into links.

use gamebots::ut::RUN_SPEED;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::survey::Leap;
use super::{Technique, Way};

/// How many leaps between one pair of regions are tried before giving up.
const TRIES: u32 = 40;

impl Draft<'_> {
    pub(super) fn link_leaps(&mut self) {
        let survey = self.survey;
        let awkwardness = |leap: &Leap| {
            let room = |square: usize| survey.squares[square].clearance.min(2) as f32;
            self.seconds_by(leap) - 0.5 * (room(leap.take_off) + room(leap.landing))
        };
        let mut leaps: Vec<_> = survey.leaps.iter().map(|leap| (awkwardness(leap), leap)).collect();
        leaps.sort_by(|a, b| a.1.technique.cmp(&b.1.technique).then(a.0.total_cmp(&b.0)));
        let mut tries = FxHashMap::default();
        for (_, leap) in leaps {
            let (from, to) = (self.claims[leap.take_off].point, self.claims[leap.landing].point);
            let tried = tries.entry((from, to, leap.technique as u8)).or_insert(0);
            if *tried >= TRIES {
                continue;
            }
            // A jump is a risk and makes an easy target, so it must save more than a drop.
            let (factor, margin) =
                if leap.technique == Technique::Drop { (1.5, 1.0) } else { (2.0, 2.0) };
            if self.graph.has_route(from, to, self.seconds_by(leap) * factor + margin) {
                *tried = TRIES;
            } else {
                *tried += 1;
                self.try_leap(leap, from, to);
            }
        }
    }

    /// From the point of the take-off's region to that of the landing's.
    fn seconds_by(&self, leap: &Leap) -> f32 {
        leap.seconds
            + (self.claims[leap.take_off].distance + self.claims[leap.landing].distance) / RUN_SPEED
    }

    /// Uses the regions' own points where that works, and adds points where it does not.
    fn try_leap(&mut self, leap: &Leap, from: usize, to: usize) {
        let ends = |point: usize, square: usize| {
            [self.graph.points[point].location, self.survey.squares[square].location]
        };
        let (starts, goals) = (ends(from, leap.take_off), ends(to, leap.landing));
        for (is_new_start, is_new_goal) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            let (start, goal) =
                (starts[usize::from(is_new_start)], goals[usize::from(is_new_goal)]);
            let Some(seconds) = self.trials.verify(start, goal, leap.technique, None) else {
                continue;
            };
            let mut walks =
                |from, to| self.trials.verify(from, to, Technique::Walk, None).is_some();
            if (is_new_start && !walks(starts[0], start)) || (is_new_goal && !walks(goal, goals[0]))
            {
                continue;
            }
            let source = if is_new_start { self.add_beside(from, leap.take_off) } else { from };
            let target = if is_new_goal { self.add_beside(to, leap.landing) } else { to };
            let way = match leap.technique {
                Technique::Walk | Technique::Drop => Way::Drop,
                Technique::Jump => Way::Jump,
                Technique::DoubleJump => Way::DoubleJump,
            };
            return self.graph.add_link(source, target, way, seconds);
        }
    }

    fn add_beside(&mut self, known: usize, square: usize) -> usize {
        let point = self.add_path_point(square);
        self.try_walk(known, point);
        self.try_walk(point, known);
        point
    }
}
