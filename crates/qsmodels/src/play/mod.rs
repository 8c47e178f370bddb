//! Domains in a match: as the whole mind of a bot, or behind AgentSpeak's `.plan`.

mod adviser;
mod areas_file;
mod executor;
mod extension;
mod habits;
mod layout;
mod mind;
mod reflexes;
mod senses;
mod settings;
mod stock;
mod task;
mod terms;

pub use areas_file::areas_file;
pub use extension::PlanAction;
pub use mind::{PlanningMind, team};
pub use settings::Setup;
