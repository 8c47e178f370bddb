//! A map as a domain sees it.

use std::fmt::Write;

use planner::Term;

/// The most areas that a map can have.
pub const MAX_AREAS: usize = 64;

/// The predicates that [`MapFacts`] can give.
pub(crate) const PREDICATES: [(&str, u32); 9] = [
    ("area", 1),
    ("travel", 3),
    ("kind", 1),
    ("spot", 2),
    ("room", 1),
    ("corridor", 1),
    ("area_name", 2),
    ("item", 3),
    ("item_travel", 3),
];

/// What stays the same for a whole match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapFacts {
    /// The time from each area to each other; positive off the diagonal.
    pub travel: Vec<Vec<u32>>,
    /// The kinds of level that a bot has.
    pub kinds: Vec<&'static str>,
    /// The areas in which bonuses of a kind can lie.
    pub spots: Vec<(&'static str, usize)>,
    /// The areas that are corridors. The others are rooms.
    pub corridors: Vec<usize>,
    /// Further facts, such as the names of areas.
    pub extra: Vec<Term>,
}

impl MapFacts {
    /// A map of rooms, each of which can hold a bonus of each kind.
    pub fn with_bonuses_anywhere(travel: Vec<Vec<u32>>, kinds: &[&'static str]) -> Self {
        let spots = kinds
            .iter()
            .flat_map(|&kind| (0..travel.len()).map(move |area| (kind, area)))
            .collect();
        Self { travel, kinds: kinds.into(), spots, ..Self::default() }
    }

    /// The facts of the `wanted` predicates, and those on which the senses are declared.
    pub(crate) fn text(&self, wanted: impl Fn(&str) -> bool) -> String {
        let mut text = String::new();
        let mut fact = |name: &str, arguments: std::fmt::Arguments<'_>| {
            if name.starts_with('_') || wanted(name) {
                let _ = writeln!(text, "{name}({arguments}).");
            }
        };
        for (from, row) in self.travel.iter().enumerate() {
            let shape = if self.corridors.contains(&from) { "corridor" } else { "room" };
            for name in ["_area", "area", shape] {
                fact(name, format_args!("{from}"));
            }
            for (to, time) in row.iter().enumerate().filter(|(to, _)| *to != from) {
                fact("travel", format_args!("{from},{to},{time}"));
            }
        }
        for (kind_name, spot_name) in [("_kind", "_spot"), ("kind", "spot")] {
            self.kinds.iter().for_each(|kind| fact(kind_name, format_args!("{kind}")));
            self.spots
                .iter()
                .for_each(|(kind, area)| fact(spot_name, format_args!("{kind},{area}")));
        }
        text.extend(
            self.extra.iter().filter(|fact| wanted(fact.name())).map(|fact| format!("{fact}.\n")),
        );
        text
    }
}
