//! Points and directed links.

use glam::Vec3;

use crate::ItemKind;

/// A node's place in the list that the graph was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The id as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A link's place in the list that the graph was built from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub u32);

impl LinkId {
    /// The id as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A navigation point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// In Unreal units, z up.
    pub position: Vec3,
    /// What spawns here.
    pub item: Option<ItemKind>,
}

impl Node {
    /// A point with no item.
    pub fn at(position: Vec3) -> Self {
        Self { position, item: None }
    }
}

/// A directed link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it starts.
    pub from: NodeId,
    /// Where it ends.
    pub to: NodeId,
    /// In any one unit, such as seconds; finite and not negative.
    pub cost: f32,
}

/// Why lists of nodes and links make no graph.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GraphError {
    /// A position is infinite or not a number.
    #[error("node {} has no finite position", .0.0)]
    BadPosition(NodeId),
    /// A link names a node past the end of the list.
    #[error("link {} names a node that does not exist", .0.0)]
    UnknownNode(LinkId),
    /// A cost is negative, infinite or not a number.
    #[error("link {} costs {}, but a cost is finite and not negative", .0.0, .1)]
    BadCost(LinkId, f32),
}

/// An unchanging directed graph in space.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    links: Vec<Link>,
    outgoing: Adjacency,
    incoming: Adjacency,
    by_x: Vec<(Vec3, NodeId)>,
}

impl Graph {
    /// Builds a graph. Ids are positions in the two lists.
    ///
    /// # Errors
    /// The first node or link that is invalid.
    pub fn new(nodes: Vec<Node>, links: Vec<Link>) -> Result<Self, GraphError> {
        if let Some(index) = nodes.iter().position(|node| !node.position.is_finite()) {
            return Err(GraphError::BadPosition(NodeId(index as u32)));
        }
        for (link, id) in links.iter().zip((0..).map(LinkId)) {
            if link.from.max(link.to).index() >= nodes.len() {
                return Err(GraphError::UnknownNode(id));
            }
            if !(0.0..f32::INFINITY).contains(&link.cost) {
                return Err(GraphError::BadCost(id, link.cost));
            }
        }
        let mut by_x: Vec<_> =
            nodes.iter().map(|node| node.position).zip((0..).map(NodeId)).collect();
        by_x.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Ok(Self {
            outgoing: Adjacency::new(nodes.len(), &links, |link| link.from),
            incoming: Adjacency::new(nodes.len(), &links, |link| link.to),
            nodes,
            links,
            by_x,
        })
    }

    /// All nodes, in the order of their ids.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// All links, in the order of their ids.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The id of every node.
    pub fn node_ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// One node.
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    /// Where a node is.
    pub fn position(&self, id: NodeId) -> Vec3 {
        self.node(id).position
    }

    /// One link.
    pub fn link(&self, id: LinkId) -> &Link {
        &self.links[id.index()]
    }

    /// The links that start at a node.
    pub fn outgoing(&self, node: NodeId) -> &[LinkId] {
        self.outgoing.of(node)
    }

    /// The links that end at a node.
    pub fn incoming(&self, node: NodeId) -> &[LinkId] {
        self.incoming.of(node)
    }

    /// The node nearest in a straight line; `None` in an empty graph.
    pub fn nearest(&self, position: Vec3) -> Option<NodeId> {
        self.nearest_by(position, |_, at| at.distance_squared(position))
    }

    /// The node with the least finite `score`, which is given each node and its position.
    ///
    /// A score must be at least the squared distance from `position`; that lets the search
    /// skip most nodes.
    pub fn nearest_by(
        &self,
        position: Vec3,
        mut score: impl FnMut(NodeId, Vec3) -> f32,
    ) -> Option<NodeId> {
        let (west, east) = self.by_x.split_at(self.by_x.partition_point(|n| n.0.x < position.x));
        let (mut best, mut least) = (None, f32::INFINITY);
        let mut consider = |candidate: Option<&(Vec3, NodeId)>| {
            let Some(&(at, id)) = candidate else { return false };
            if at.distance_squared(position) < least {
                let score = score(id, at);
                if score < least {
                    (best, least) = (Some(id), score);
                }
            }
            (at.x - position.x) * (at.x - position.x) < least
        };
        let (mut west, mut east) = (west.iter().rev(), east.iter());
        while consider(west.next()) | consider(east.next()) {}
        best
    }
}

/// Links grouped by one of their ends, in one allocation.
#[derive(Clone, Debug, Default)]
struct Adjacency {
    starts: Vec<u32>,
    links: Vec<LinkId>,
}

impl Adjacency {
    fn new(node_count: usize, links: &[Link], end: impl Fn(&Link) -> NodeId) -> Self {
        let mut starts = vec![0; node_count + 1];
        for link in links {
            starts[end(link).index() + 1] += 1;
        }
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        let mut ids: Vec<_> = (0..links.len() as u32).map(LinkId).collect();
        ids.sort_by_key(|id| end(&links[id.index()]));
        Self { starts, links: ids }
    }

    fn of(&self, node: NodeId) -> &[LinkId] {
        &self.links[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}
