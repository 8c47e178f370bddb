//! The terms that stand for things in the world, in both directions.

use agentspeak::{Symbol, Term};
use gamebots::{Id, Vec3};
use nav::{ItemKind, NodeId};
use world::Team;

use crate::atlas::{Landmark, simple_name};
use crate::{Atlas, ClassId, ItemId, Place, PlayerId, WorldModel};

/// The symbol with this text, interned once.
macro_rules! symbol {
    ($text:literal) => {{
        static SYMBOL: std::sync::LazyLock<agentspeak::Symbol> =
            std::sync::LazyLock::new(|| agentspeak::Symbol::new($text));
        *SYMBOL
    }};
}
pub(super) use symbol;

/// The atoms by which one bot's program knows things.
///
/// Dropped items and projectiles keep the world's ids, as strings: atoms are never freed.
#[derive(Debug, Default)]
pub struct Names {
    map: Option<Symbol>,
    points: Vec<Symbol>,
    items: Vec<Symbol>,
    classes: Vec<Symbol>,
    players: Vec<Symbol>,
}

impl Names {
    /// The names of a map's things.
    pub fn new(atlas: &Atlas) -> Names {
        Names {
            map: Some(Symbol::new(&atlas.name)),
            points: atlas.points.iter().map(|point| Symbol::new(&point.name)).collect(),
            items: atlas.items.iter().map(|item| Symbol::new(&item.name)).collect(),
            classes: atlas.classes.iter().map(|class| Symbol::new(&class.name)).collect(),
            players: Vec::new(),
        }
    }

    /// Learns the names of new players.
    pub fn update(&mut self, model: &WorldModel) {
        if self.players.len() != model.players.len()
            || self.players.len() == crate::model::MAX_PLAYERS
        {
            self.players = model.players.iter().map(|player| Symbol::new(&player.name)).collect();
        }
    }

    /// The map's name.
    pub fn map(&self) -> Term {
        self.map.map_or_else(unknown, Term::Atom)
    }

    /// A navigation point's name.
    pub fn point(&self, point: NodeId) -> Term {
        self.points[point.index()].into()
    }

    /// An item's name.
    pub fn item(&self, item: ItemId) -> Term {
        self.items[item].into()
    }

    /// The name of a class of item, or `unknown`.
    pub fn class(&self, class: impl Into<Option<ClassId>>) -> Term {
        class.into().map_or_else(unknown, |class| self.classes[class].into())
    }

    /// A player's name, or `unknown`.
    pub fn player(&self, player: impl Into<Option<PlayerId>>) -> Term {
        player.into().map_or_else(unknown, |player| self.players[player].into())
    }

    /// The name of whatever has this id in the world, or else the id as a string.
    pub fn of_id(&self, id: &Id, model: &WorldModel) -> Term {
        let atlas = model.atlas();
        let known = model.player_by_id(id).map(|player| self.player(player));
        known
            .or_else(|| atlas.item_by_id(id).map(|item| self.item(item)))
            .or_else(|| atlas.point_by_id(id).map(|point| self.point(point)))
            .or_else(|| atlas.class_by_id(id).map(|class| self.class(class)))
            .unwrap_or_else(|| Term::string(id.as_str()))
    }

    /// The player that a term names.
    pub fn to_player(&self, term: &Term) -> Option<PlayerId> {
        let name = term.as_atom()?;
        self.players.iter().position(|&player| player == name)
    }

    /// The class that a term names, or that the item it names has.
    pub fn to_class(&self, term: &Term, model: &WorldModel) -> Option<ClassId> {
        let (atlas, name) = (model.atlas(), term.as_name()?);
        let of_item = || match atlas.landmark(name)? {
            Landmark::Item(item) => Some(atlas.items[item].class),
            Landmark::Point(_) => None,
        };
        let of_dropped = || model.sight.dropped.iter().find(|item| item.id == name)?.class;
        atlas
            .class_named(name)
            .or_else(of_item)
            .or_else(of_dropped)
            .or_else(|| atlas.class_named(&simple_name(name)))
    }

    /// The place that a term names.
    pub fn to_place(&self, term: &Term, model: &WorldModel) -> Option<Place> {
        if let Some(id) = term.as_str() {
            return Some(Place::Dropped(id.into()));
        }
        match (term.name()?.as_str(), term.arguments()) {
            ("at", [x, y, z]) => to_vector(x, y, z).map(Place::Location),
            ("flag", [team]) => to_team(team).map(Place::Flag),
            ("base", [team]) => to_team(team).map(Place::Base),
            (name, []) => self.to_player(term).map(Place::Player).or_else(|| {
                Some(match model.atlas().landmark(name)? {
                    Landmark::Point(point) => Place::Point(point),
                    Landmark::Item(item) => Place::Item(item),
                })
            }),
            _ => None,
        }
    }

    /// The world's id of the player, item or point that a term names; a string is one already.
    pub fn to_id(&self, term: &Term, model: &WorldModel) -> Option<Id> {
        match self.to_place(term, model)? {
            Place::Player(player) => Some(model.players[player].id.clone()),
            Place::Item(item) => Some(model.atlas().items[item].id.clone()),
            Place::Point(point) => Some(model.atlas().point(point).id.clone()),
            Place::Dropped(id) => Some(id),
            _ => None,
        }
    }
}

fn unknown() -> Term {
    symbol!("unknown").into()
}

/// A number to two decimals, as the protocol carries it.
pub(super) fn number(value: f32) -> Term {
    ((f64::from(value) * 100.0).round() / 100.0).into()
}

pub(super) fn coordinates(location: Vec3) -> [Term; 3] {
    location.to_array().map(number)
}

pub(super) fn to_vector(x: &Term, y: &Term, z: &Term) -> Option<Vec3> {
    let vector = Vec3::new(x.as_number()? as f32, y.as_number()? as f32, z.as_number()? as f32);
    vector.is_finite().then_some(vector)
}

pub(super) fn team(team: Team) -> Term {
    match team {
        Team::Red => symbol!("red").into(),
        Team::Blue => symbol!("blue").into(),
    }
}

pub(super) fn to_team(term: &Term) -> Option<Team> {
    Team::BOTH.into_iter().find(|&each| team(each) == *term)
}

pub(super) fn kind(kind: Option<ItemKind>) -> Term {
    static KINDS: std::sync::LazyLock<[Symbol; 6]> =
        std::sync::LazyLock::new(|| ItemKind::ALL.map(|kind| Symbol::new(kind.name())));
    kind.map_or(symbol!("other"), |kind| KINDS[kind as usize]).into()
}
