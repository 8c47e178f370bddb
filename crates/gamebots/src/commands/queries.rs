//! Questions about the world.

use crate::{Id, Vec3};

records! {
    /// Ask for a `PONG`.
    Ping "PING" {}
    /// Ask for the way to a navigation point or a location.
    GetPath "GETPATH" { "Id" id: Id, "Target" target: Option<Id>, "Location" location: Option<Vec3> }
    /// Ask whether the bot can run straight there.
    CheckReach "CHECKREACH" { "Id" id: Id, "Target" target: Option<Id>, "Location" location: Option<Vec3> }
    /// Ask what a line hits.
    Trace "TRACE" { "Id" id: Id, "From" from: Option<Vec3>, "To" to: Vec3, "TraceActors" trace_actors: Option<bool> }
    /// Ask whether the level blocks a line.
    FastTrace "FTRACE" { "Id" id: Id, "From" from: Option<Vec3>, "To" to: Vec3 }
    /// Add or replace a ray. The id `Default` restores the three standard rays.
    AddRay "ADDRAY" {
        "Id" id: Id,
        /// Relative to the facing.
        "Direction" direction: Option<Vec3>,
        "Length" length: Option<f32>, "FastTrace" fast_trace: Option<bool>, "TraceActors" trace_actors: Option<bool>,
        "FloorCorrection" floor_correction: Option<bool>,
    }
    /// Remove a ray, or `All`.
    RemoveRay "REMOVERAY" { "Id" id: Id }
    /// Ask for the navigation points again.
    GetNavPoints "GETNAVS" {}
    /// Ask for the items again.
    GetItems "GETINVS" {}
    /// Ask for one item type again, or for all.
    GetItemTypes "GETITC" { "Type" class: Option<Id> }
}
