//! Navigation graphs: cheapest routes, tours through several destinations, and areas.
//!
//! A [`Graph`] holds points and directed links. A [`Router`] puts costs on it and answers
//! questions. It searches once per destination and keeps the result, so a later route costs
//! only its own length, and a later [`Router::cost`] one look-up.
//!
//! ```
//! use glam::vec3;
//! use nav::{Graph, Link, Node, NodeId, Router};
//!
//! let nodes = [0.0, 100.0, 300.0].map(|x| Node::at(vec3(x, 0.0, 0.0)));
//! let [a, b, c] = [0, 1, 2].map(NodeId);
//! let links = vec![Link { from: a, to: b, cost: 100.0 }, Link { from: b, to: c, cost: 200.0 }];
//! let router = Router::new(Graph::new(nodes.to_vec(), links)?.into());
//!
//! assert_eq!(router.cost(a, c), Some(300.0));
//! assert_eq!(router.route(a, c).unwrap().links.len(), 2);
//! assert_eq!(router.route(c, a), None);
//! # Ok::<(), nav::GraphError>(())
//! ```

mod areas;
mod coefficients;
mod graph;
mod router;
mod tree;

pub use areas::{Area, AreaKind, Areas, FixedArea};
pub use coefficients::{Coefficients, ItemKind};
pub use graph::{Graph, GraphError, Link, LinkId, Node, NodeId};
pub use router::{Route, Router, Stop, Tour};
