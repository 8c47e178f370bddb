//! Bots: from GameBots messages to GameBots commands, in any world.
//!
//! | Layer | Job |
//! |---|---|
//! | [`Atlas`] | The map, read once and shared |
//! | [`WorldModel`] | What one bot has seen and heard |
//! | [`Body`] | A world model, and [`Skill`]s that run over time |
//! | [`Mind`] | Decides for one or more bodies |
//! | [`Team`] | A mind with its bodies: a [`world::Side`] that can take seats in a match |

mod agent;
pub mod atlas;
mod body;
mod log;
pub mod model;
mod planning;
mod skills;
mod team;

pub use agent::{
    AgentMind, Bot, Extension, Folder, Names, Options, Program, Word, WordKind, percepts,
    vocabulary,
};
pub use atlas::{Atlas, ClassId, ItemId};
pub use body::Body;
pub use log::{Log, LogKind};
pub use model::{Event, Place, PlayerId, WorldModel};
pub use planning::{AreaView, PlanningView};
pub use skills::{Failure, Skill, SkillId};
pub use team::{Mind, Team};
