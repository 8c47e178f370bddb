//! From the world model to the atoms of `senses.lp`.

use bot::{Body, Event, ItemId, Place, WorldModel};

use super::habits::{Habits, VANISHED};
use super::layout::{Layout, Spot};
use super::reflexes::time_to;
use super::stock::{Kind, levels, prize};
use crate::Domain;

/// Bonuses that are due later than this, in seconds, count as gone. `senses.lp` has the same.
pub(super) const FORESIGHT: f32 = 12.0;
/// Seconds for which an item that could not be had is left alone, the first time.
const SHUN: f32 = 10.0;
/// Items this many seconds apart are taken in one step.
const CLOSE: f32 = 1.2;
/// The values that `worth` and `prize` can have, in points of health. `senses.lp` has the same.
const WORTHS: [u16; 10] = [5, 10, 15, 25, 40, 60, 90, 130, 200, 300];
const PRIZES: [u16; 3] = [50, 100, 150];
/// Items that are worth less than this are not worth a step.
const TRIFLE: f32 = 3.0;
/// Items that are worth less than this do not count as a level.
const LEAST_BONUS: f32 = 12.5;

/// What a bot makes of the map and of its enemies.
#[derive(Debug, Default)]
pub(super) struct Senses {
    pub layout: Layout,
    pub habits: Habits,
    /// For each item, until when it is left alone, and how often in a row it has been.
    shunned: Vec<(f32, u32)>,
    /// For each item, when the bot last took it.
    taken_at: Vec<f32>,
}

/// What a spot has for the bot.
pub(super) struct Offer {
    pub items: Vec<ItemId>,
    pub levels: u8,
    /// In points of health.
    pub worth: f32,
    /// What the enemy then goes without.
    pub prize: f32,
    /// Seconds until the items are there.
    pub wait: f32,
    /// Seconds until the bot can have the first of them.
    pub time: f32,
}

/// A sense that describes an offer, and its value. With 0 there is no atom.
type OfferSense = (&'static str, fn(&Offer) -> u16);

pub(super) const OF_OFFERS: [OfferSense; 5] = [
    ("bonus", |offer| offer.levels.into()),
    ("worth", |offer| nearest(&WORTHS, offer.worth)),
    ("prize", |offer| if offer.prize > 0.0 { nearest(&PRIZES, offer.prize) } else { 0 }),
    ("respawns_in", |offer| offer.wait.round() as u16),
    ("reached_in", |offer| offer.time.ceil().clamp(1.0, FORESIGHT) as u16),
];

fn nearest(scale: &[u16], value: f32) -> u16 {
    scale.iter().copied().min_by_key(|&mark| mark.abs_diff(value as u16)).unwrap_or(0)
}

impl Senses {
    pub fn new(layout: Layout, model: &WorldModel) -> Self {
        let count = model.items.len();
        Self {
            layout,
            habits: Habits::default(),
            shunned: vec![(0.0, 0); count],
            taken_at: vec![f32::MIN; count],
        }
    }

    /// Call it on every tick.
    pub fn observe(&mut self, model: &WorldModel) {
        self.habits.observe(model, &self.layout);
        for event in &model.events {
            if let Event::Picked { item: Some(item), .. } = *event {
                self.taken_at[item] = model.time;
            }
        }
    }

    pub fn has_taken(&self, item: ItemId, since: f32) -> bool {
        self.taken_at[item] >= since
    }

    pub fn area(&self, model: &WorldModel) -> Option<usize> {
        self.layout.area_at(model.atlas(), model.me.location)
    }

    /// Notes whether going for an item got it.
    pub fn note_attempt(&mut self, item: ItemId, now: f32, succeeded: bool) {
        let (until, failures) = &mut self.shunned[item];
        *failures = if succeeded { 0 } else { *failures + 1 };
        *until = now + SHUN * (*failures * *failures) as f32;
    }

    pub fn is_shunned(&self, item: ItemId, now: f32) -> bool {
        self.shunned[item].0 > now
    }

    /// The item of a spot that is worth most for its time, with those that lie close to it.
    /// Only items that are there within `foresight` seconds count.
    pub fn offer(&self, spot: &Spot, body: &Body, foresight: f32) -> Option<Offer> {
        let (model, atlas) = (body.model(), body.model().atlas());
        let wait = |id: ItemId| (model.items[id].due - model.time).max(0.0);
        let is_wanted = |&id: &ItemId| {
            wait(id) <= foresight
                && !self.is_shunned(id, model.time)
                && spot.kind.gain(model, id) > 0.0
        };
        let wanted: Vec<_> = spot.items.iter().copied().filter(is_wanted).collect();
        let around = |&first: &ItemId| {
            let time = time_to(body, &Place::Item(first))?.max(wait(first));
            let is_close = |&id: &ItemId| {
                let way = atlas.router().cost(atlas.items[first].point, atlas.items[id].point);
                // One good weapon is as good as several.
                id == first
                    || spot.kind != Kind::Weapon
                        && way.is_some_and(|way| way <= CLOSE && wait(id) <= time + way)
            };
            let items: Vec<_> = wanted.iter().copied().filter(is_close).collect();
            let worth: f32 = items.iter().map(|&id| model.worth(id)).sum();
            let levels = levels(items.iter().map(|&id| spot.kind.gain(model, id)).sum());
            let prize = items.iter().map(|&id| prize(&atlas.items[id])).sum();
            (worth + prize >= TRIFLE).then(|| Offer {
                items,
                levels: if worth >= LEAST_BONUS { levels.max(1) } else { 0 },
                worth,
                prize,
                wait: wait(first),
                time,
            })
        };
        let rate = |offer: &Offer| (offer.worth + offer.prize) / (offer.time + 2.0);
        wanted.iter().filter_map(around).max_by(|a, b| rate(a).total_cmp(&rate(b)))
    }

    /// How far ahead a domain looks for bonuses: not at all, unless it reads their times.
    pub fn foresight(domain: &Domain) -> f32 {
        if domain.takes("respawns_in") { FORESIGHT } else { 0.5 }
    }

    /// The senses that the domain takes.
    pub fn atoms(&self, body: &Body, domain: &Domain) -> Vec<String> {
        let model = body.model();
        let mut atoms = Atoms { domain, atoms: Vec::new() };
        atoms.add("hero_at", || self.area(model));
        atoms.add("level", || {
            Kind::ALL.map(|kind| format!("{},{}", kind.name(), kind.level(model)))
        });
        self.sense_bonuses(body, &mut atoms);
        self.sense_enemy(model, &mut atoms);
        atoms.atoms
    }

    fn sense_bonuses(&self, body: &Body, atoms: &mut Atoms<'_>) {
        let (spots, foresight) = (&self.layout.spots, Self::foresight(atoms.domain));
        let at = |spot: &Spot, value: u16| {
            (value > 0).then(|| format!("{},{},{value}", spot.kind.name(), spot.area))
        };
        let is_wanted = OF_OFFERS.iter().any(|(name, _)| atoms.domain.takes(name));
        let offers: Vec<_> = (spots.iter().filter(|_| is_wanted))
            .filter_map(|spot| Some((spot, self.offer(spot, body, foresight)?)))
            .collect();
        for (name, value) in OF_OFFERS {
            atoms.add(name, || offers.iter().filter_map(|(spot, offer)| at(spot, value(offer))));
        }
        atoms.add("item_habit", || {
            spots.iter().filter_map(|spot| at(spot, self.habits.liking(&spot.items).into()))
        });
    }

    fn sense_enemy(&self, model: &WorldModel, atoms: &mut Atoms<'_>) {
        let motions = &self.habits.motions;
        atoms.add("enemy_motion", || motions.iter().map(|(from, to)| format!("{from},{to}")));
        let Some(id) = model.latest_enemy() else { return };
        let (enemy, Some(area)) = (&model.players[id], self.habits.last_area(id)) else { return };
        let is_recent = enemy.known_at.is_some_and(|time| model.time - time <= VANISHED);
        atoms.add("last_seen", || [area]);
        atoms.add("enemy_seen", || {
            [if enemy.visible {
                "now"
            } else if is_recent {
                "recently"
            } else {
                "long_ago"
            }]
        });
        atoms.add("enemy_heads_to", || {
            motions.iter().filter(|motion| motion.0 == area).map(|motion| motion.1)
        });
        atoms.add("route_habit", || {
            let thirds = self
                .habits
                .routes_from(area)
                .into_iter()
                .map(|(to, share)| (to, (3.0 * share).round()));
            thirds.filter(|(_, thirds)| *thirds > 0.0).map(|(to, thirds)| format!("{to},{thirds}"))
        });
        atoms.add("enemy_hurt", || {
            Some((enemy.damage_taken / 50).min(4)).filter(|&fifties| fifties > 0)
        });
    }
}

struct Atoms<'a> {
    domain: &'a Domain,
    atoms: Vec<String>,
}

impl Atoms<'_> {
    /// Adds an atom for each list of arguments, which are worked out only if the domain takes them.
    fn add<I: IntoIterator<Item: std::fmt::Display>>(
        &mut self,
        name: &str,
        arguments: impl FnOnce() -> I,
    ) {
        if self.domain.takes(name) {
            self.atoms
                .extend(arguments().into_iter().map(|arguments| format!("{name}({arguments})")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scales_are_those_that_domains_are_given() {
        for scale in [&WORTHS[..], &PRIZES] {
            let marks: Vec<_> = scale.iter().map(u16::to_string).collect();
            assert!(include_str!("../../domains/senses.lp").contains(&marks.join("; ")));
        }
        assert_eq!([3.0, 34.0, 1e9].map(|points| nearest(&WORTHS, points)), [5, 40, 300]);
    }
}
