//! A planner's state as plain data, for those who watch or record a bot.

use nav::NodeId;

/// What a bot's planner knows and intends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanningView {
    /// Grows with every change to the other fields.
    pub revision: u64,
    /// How many plans have been made.
    pub plans_made: u32,
    /// How many plans have been dropped.
    pub plans_dropped: u32,
    /// The state of execution, in words.
    pub state: String,
    /// The goal of the plan.
    pub goal: String,
    /// The situation that was planned for.
    pub fluents: Vec<String>,
    /// The plan.
    pub steps: Vec<String>,
    /// The index of the step under way.
    pub current: Option<usize>,
    /// The emergency rules that came with the plan.
    pub rules: Vec<String>,
    /// Why the last plan was dropped.
    pub last_drop: Option<String>,
    /// The map as the planner divides it.
    pub areas: Vec<AreaView>,
    /// Where the enemy may be: indexes into `areas`, each with a weight from 0 to 1.
    pub enemy_guess: Vec<(usize, f32)>,
}

/// A named part of the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AreaView {
    /// Its name in plans.
    pub name: String,
    /// Its navigation points.
    pub points: Vec<NodeId>,
}
