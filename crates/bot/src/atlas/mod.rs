//! The map as bots know it: the handshake, read once and shared.

mod classes;
mod links;
mod names;

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use gamebots::{Handshake, Id, NavPoint, Text, Vec3, messages};
use nav::{Graph, ItemKind, Link, LinkId, Node, NodeId, Router};
use rustc_hash::FxHashMap;

pub use classes::{FireMode, ItemClass, Weapon};
pub use links::{Passage, Way};
pub use names::simple_name;
pub(crate) use names::unique_name;

/// A point on another floor is much farther than it looks.
const HEIGHT_WEIGHT: Vec3 = Vec3::new(1.0, 1.0, 4.0);

/// An index into [`Atlas::items`].
pub type ItemId = usize;
/// An index into [`Atlas::classes`].
pub type ClassId = usize;

/// What is special about a navigation point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the protocol's own words")]
pub enum PointKind {
    Plain,
    PlayerStart,
    Door,
    LiftCenter,
    LiftExit,
    JumpPad,
    Teleporter,
}

/// A navigation point.
#[derive(Clone, Debug)]
pub struct Point {
    /// The world's name for it.
    pub id: Id,
    /// Its name in programs.
    pub name: Text,
    /// What is special about it.
    pub kind: PointKind,
    /// Where the centre of a body that stands on it is.
    pub location: Vec3,
    /// The item that spawns here.
    pub item: Option<ItemId>,
}

/// A pick-up that is part of the map.
#[derive(Clone, Debug)]
pub struct Item {
    /// The world's name for it.
    pub id: Id,
    /// Its name in programs.
    pub name: Text,
    /// Its class.
    pub class: ClassId,
    /// What it is for.
    pub kind: Option<ItemKind>,
    /// How much it gives.
    pub amount: i32,
    /// Where it lies.
    pub location: Vec3,
    /// The navigation point at or nearest to it.
    pub point: NodeId,
    /// Seconds from being taken to being back.
    pub respawn: f32,
}

/// A fixed thing of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    /// A navigation point.
    Point(NodeId),
    /// A pick-up.
    Item(ItemId),
}

/// All that is fixed during a match. The default is a map with nothing in it.
#[derive(Debug)]
pub struct Atlas {
    /// The map's name in programs.
    pub name: Text,
    /// The kind of game.
    pub mode: world::Mode,
    /// What this was read from, with the match's rules.
    pub handshake: Arc<Handshake>,
    /// The navigation points, by [`NodeId`].
    pub points: Vec<Point>,
    /// The pick-ups.
    pub items: Vec<Item>,
    /// The classes of item.
    pub classes: Vec<ItemClass>,
    /// The navigation points that are on lifts.
    pub lifts: Vec<NodeId>,
    passages: Vec<Passage>,
    router: Router,
    points_by_id: FxHashMap<Id, NodeId>,
    items_by_id: FxHashMap<Id, ItemId>,
    classes_by_id: FxHashMap<Id, ClassId>,
    by_name: FxHashMap<Text, Landmark>,
}

impl Default for Atlas {
    fn default() -> Atlas {
        Atlas::read(Arc::default())
    }
}

impl Atlas {
    /// The atlas of a handshake. Bots that are given the same one get the same atlas, and so
    /// share its searches for routes.
    pub fn shared(handshake: &Arc<Handshake>) -> Arc<Atlas> {
        thread_local!(static LATEST: RefCell<Weak<Atlas>> = const { RefCell::new(Weak::new()) });
        LATEST.with_borrow_mut(|latest| {
            let known = latest.upgrade().filter(|atlas| Arc::ptr_eq(&atlas.handshake, handshake));
            let atlas = known.unwrap_or_else(|| Arc::new(Atlas::read(handshake.clone())));
            *latest = Arc::downgrade(&atlas);
            atlas
        })
    }

    /// Reads a handshake, leaving out points with no location and links that lead nowhere or
    /// that no bot on foot can take.
    pub fn read(handshake: Arc<Handshake>) -> Atlas {
        let mut atlas = Atlas {
            name: simple_name(&handshake.game.level),
            mode: world::Mode::from_game_type(&handshake.game.game_type).unwrap_or_default(),
            handshake: handshake.clone(),
            points: Vec::new(),
            items: Vec::new(),
            classes: Vec::new(),
            lifts: Vec::new(),
            passages: Vec::new(),
            router: Router::new(Arc::default()),
            points_by_id: FxHashMap::default(),
            items_by_id: FxHashMap::default(),
            classes_by_id: FxHashMap::default(),
            by_name: FxHashMap::default(),
        };
        for item_type in &handshake.item_types {
            atlas.add_class(item_type);
        }
        let nodes: Vec<_> =
            handshake.nav.iter().filter(|node| atlas.add_point(&node.point)).collect();
        handshake.items.iter().filter(|item| !item.dropped).for_each(|item| atlas.add_item(item));
        atlas.add_links(&nodes);
        atlas
    }

    /// The navigation graph. A link costs its travel time in seconds.
    pub fn graph(&self) -> &Arc<Graph> {
        self.router.graph()
    }

    /// Routes by travel time alone.
    pub fn router(&self) -> &Router {
        &self.router
    }

    /// One navigation point.
    pub fn point(&self, id: NodeId) -> &Point {
        &self.points[id.index()]
    }

    /// What a link demands.
    pub fn passage(&self, link: LinkId) -> Passage {
        self.passages[link.index()]
    }

    /// The navigation point with the world's id.
    pub fn point_by_id(&self, id: &Id) -> Option<NodeId> {
        self.points_by_id.get(id).copied()
    }

    /// The item with the world's id.
    pub fn item_by_id(&self, id: &Id) -> Option<ItemId> {
        self.items_by_id.get(id).copied()
    }

    /// The class with this pick-up or inventory type.
    pub fn class_by_id(&self, id: &Id) -> Option<ClassId> {
        self.classes_by_id.get(id).copied()
    }

    /// The class with this name in programs.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().position(|class| class.name == name)
    }

    /// The point or item with this name in programs.
    pub fn landmark(&self, name: &str) -> Option<Landmark> {
        self.by_name.get(name).copied()
    }

    /// The navigation point that stands for a location: a near one, on the same floor.
    pub fn locate(&self, location: Vec3) -> Option<NodeId> {
        self.locate_among(location, |_| true)
    }

    pub(crate) fn locate_among(
        &self,
        location: Vec3,
        allowed: impl Fn(NodeId) -> bool,
    ) -> Option<NodeId> {
        self.graph().nearest_by(location, |id, at| {
            // One who is beside a pad, a lift or a teleporter is not about to be carried off.
            let carries = matches!(
                self.point(id).kind,
                PointKind::JumpPad | PointKind::Teleporter | PointKind::LiftCenter
            );
            let factor = if carries { 4.0 } else { 1.0 };
            if allowed(id) { floor_distance_squared(at, location) * factor } else { f32::INFINITY }
        })
    }

    fn add_class(&mut self, item_type: &messages::ItemType) -> ClassId {
        let id = self.classes.len();
        for class in
            [&item_type.pickup_type, &item_type.inventory_type].into_iter().filter_map(Id::object)
        {
            self.classes_by_id.entry(class.clone()).or_insert(id);
        }
        self.classes.push(ItemClass::read(item_type));
        id
    }

    fn add_point(&mut self, point: &NavPoint) -> bool {
        let Some(location) = point.location.filter(|location| location.is_finite()) else {
            return false;
        };
        let marks = [
            (point.lift_center, PointKind::LiftCenter),
            (point.lift_exit, PointKind::LiftExit),
            (point.jump_pad, PointKind::JumpPad),
            (point.teleporter, PointKind::Teleporter),
            (point.door, PointKind::Door),
            (point.player_start, PointKind::PlayerStart),
        ];
        let kind =
            marks.iter().find(|mark| mark.0 == Some(true)).map_or(PointKind::Plain, |mark| mark.1);
        let node = NodeId(self.points.len() as u32);
        let name = self.register(&point.id, Landmark::Point(node));
        self.lifts.extend((kind == PointKind::LiftCenter).then_some(node));
        self.points_by_id.insert(point.id.clone(), node);
        self.points.push(Point { id: point.id.clone(), name, kind, location, item: None });
        true
    }

    fn add_item(&mut self, item: &messages::Item) {
        let marked = item.nav_point.as_ref().and_then(|id| self.point_by_id(id));
        let nearest = || {
            let distances = self
                .points
                .iter()
                .map(|point| floor_distance_squared(point.location, item.location));
            Some(distances.zip((0..).map(NodeId)).min_by(|a, b| a.0.total_cmp(&b.0))?.1)
        };
        let Some(point) = marked.or_else(nearest) else { return };
        let class = self.class_by_id(&item.class).unwrap_or_else(|| {
            self.add_class(&messages::ItemType {
                pickup_type: item.class.clone(),
                ..Default::default()
            })
        });
        let id = self.items.len();
        let name = self.register(&item.id, Landmark::Item(id));
        let ItemClass { kind, amount, respawn, .. } = self.classes[class];
        self.items_by_id.insert(item.id.clone(), id);
        if marked.is_some() {
            self.points[point.index()].item = Some(id);
        }
        self.items.push(Item {
            id: item.id.clone(),
            name,
            class,
            kind,
            amount: if item.amount > 0 { item.amount } else { amount },
            location: item.location,
            point,
            respawn,
        });
    }

    fn add_links(&mut self, nodes: &[&gamebots::NavNode]) {
        let mut links = Vec::new();
        for (node, from) in nodes.iter().zip((0..).map(NodeId)) {
            for link in &node.links {
                let Some(to) = self.point_by_id(&link.target) else { continue };
                let (start, end) = (self.point(from), self.point(to));
                let Some(way) = Way::of(link, start, end, &nodes[to.index()].point) else {
                    continue;
                };
                let given = link.travel_time.filter(|&seconds| seconds > 0.0);
                let cost =
                    given.unwrap_or_else(|| way.estimate(start.location.distance(end.location)));
                if cost.is_finite() {
                    links.push(Link { from, to, cost });
                    self.passages.push(Passage { flags: link.flags, way, reversible: false });
                }
            }
        }
        let node = |point: &Point| Node {
            position: point.location,
            item: point.item.and_then(|item| self.items[item].kind),
        };
        let graph = Graph::new(self.points.iter().map(node).collect(), links)
            .expect("invalid points and links were left out");
        for (index, link) in graph.links().iter().enumerate() {
            let on_foot = |id: usize| self.passages[id].way.is_on_foot();
            let leads_back =
                |back: &LinkId| graph.link(*back).to == link.from && on_foot(back.index());
            self.passages[index].reversible =
                on_foot(index) && graph.outgoing(link.to).iter().any(leads_back);
        }
        self.router = Router::new(Arc::new(graph));
    }

    fn register(&mut self, id: &str, landmark: Landmark) -> Text {
        let name = unique_name(id, |name| self.by_name.contains_key(name));
        self.by_name.insert(name.clone(), landmark);
        name
    }
}

/// The squared distance, with height counted several times over.
pub(crate) fn floor_distance_squared(a: Vec3, b: Vec3) -> f32 {
    ((a - b) * HEIGHT_WEIGHT).length_squared()
}
