//! A match's map as areas with bonuses.

use bot::{AreaView, Atlas, ItemId};
use gamebots::Vec3;
use nav::{AreaKind, Areas};
use planner::Term;

use super::areas_file::NamedAreas;
use super::stock::Kind;
use crate::{Domain, MapFacts};

/// The time to an area that a user has fixed out of reach.
const FAR: u32 = 60;

/// The items of an area that can give one kind of level.
#[derive(Debug)]
pub(super) struct Spot {
    pub kind: Kind,
    pub area: usize,
    pub items: Vec<ItemId>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub areas: Areas,
    pub names: Vec<String>,
    pub spots: Vec<Spot>,
}

impl Layout {
    pub fn new(atlas: &Atlas, count: usize, fixed: NamedAreas) -> Self {
        let (mut names, fixed): (Vec<_>, Vec<_>) = fixed.into_iter().unzip();
        let areas = Areas::split(atlas.graph(), count, &fixed);
        names.extend((names.len()..areas.all().len()).map(|number| format!("area{number}")));
        let mut spots = Vec::new();
        for (number, area) in areas.all().iter().enumerate() {
            let is_open = |from, to| atlas.router().cost(from, to).is_some();
            let here = |id: &ItemId| {
                let point = atlas.items[*id].point;
                areas.area_of(point) == number
                    && is_open(area.centre, point)
                    && is_open(point, area.centre)
            };
            let items: Vec<_> = (0..atlas.items.len()).filter(here).collect();
            for kind in Kind::ALL {
                let items: Vec<_> = items
                    .iter()
                    .copied()
                    .filter(|&id| kind.can_come_from(&atlas.items[id]))
                    .collect();
                spots.extend((!items.is_empty()).then_some(Spot { kind, area: number, items }));
            }
        }
        Self { areas, names, spots }
    }

    pub fn area_at(&self, atlas: &Atlas, location: Vec3) -> Option<usize> {
        Some(self.areas.area_of(atlas.locate(location)?))
    }

    /// An area by its number or its name.
    pub fn area(&self, term: &Term) -> Option<usize> {
        let by_name = || self.names.iter().position(|name| Term::word(name) == *term);
        term.index().filter(|&area| area < self.names.len()).or_else(by_name)
    }

    pub fn spot(&self, kind: Kind, area: usize) -> Option<&Spot> {
        self.spots.iter().find(|spot| (spot.kind, spot.area) == (kind, area))
    }

    pub fn facts(&self, atlas: &Atlas, domain: &Domain) -> MapFacts {
        let fact = |name: &str, arguments: &[Term]| Term::Function(name.into(), arguments.into());
        let number = |number: usize| Term::Number(number as i32);
        let named = self.names.iter().enumerate();
        let mut extra: Vec<_> = named
            .map(|(area, name)| fact("area_name", &[number(area), Term::word(name)]))
            .collect();
        for item in &atlas.items {
            let (name, area) = (Term::word(&item.name), number(self.areas.area_of(item.point)));
            let kind = Term::word(item.kind.map_or("other", |kind| kind.name()));
            extra.push(fact("item", &[name.clone(), kind, area]));
            for other in atlas.items.iter().filter(|_| domain.takes("item_travel")) {
                let tenths = atlas
                    .router()
                    .cost(item.point, other.point)
                    .map(|time| number((time * 10.0).round() as usize));
                extra.extend(tenths.map(|tenths| {
                    fact("item_travel", &[name.clone(), Term::word(&other.name), tenths])
                }));
            }
        }
        let areas = self.areas.all();
        MapFacts {
            travel: self.travel_table(),
            kinds: Kind::ALL.map(Kind::name).into(),
            spots: self.spots.iter().map(|spot| (spot.kind.name(), spot.area)).collect(),
            corridors: (0..areas.len())
                .filter(|&area| areas[area].kind == AreaKind::Corridor)
                .collect(),
            extra,
        }
    }

    pub fn views(&self) -> Vec<AreaView> {
        let view = |(area, name): (&nav::Area, &String)| AreaView {
            name: name.clone(),
            points: area.nodes.clone(),
        };
        self.areas.all().iter().zip(&self.names).map(view).collect()
    }

    /// Whole seconds. Rounding can make a detour look shorter, so the shortest ways are found anew.
    fn travel_table(&self) -> Vec<Vec<u32>> {
        let areas = 0..self.areas.all().len();
        let seconds = |from, to| match self.areas.travel(from, to) {
            _ if from == to => 0,
            Some(time) => (time.round() as u32).clamp(1, FAR),
            None => FAR,
        };
        let mut table: Vec<Vec<_>> =
            areas.clone().map(|from| areas.clone().map(|to| seconds(from, to)).collect()).collect();
        for via in areas.clone() {
            for from in areas.clone() {
                for to in areas.clone() {
                    table[from][to] = table[from][to].min(table[from][via] + table[via][to]);
                }
            }
        }
        table
    }
}
