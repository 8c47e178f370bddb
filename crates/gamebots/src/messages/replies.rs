//! Answers to commands.

use crate::{Id, Text, Vec3};

records! {
    /// Answers `PING`.
    Pong "PONG" { "Time" time: Option<f64> }
    /// Answers `GETPATH`: at most 16 points follow.
    PathStart "SPTH" { "MessageId" id: Id }
    /// A point of the path.
    PathPoint "IPTH" { "RouteId" nav_point: Id, "Location" location: Vec3 }
    /// No more points.
    PathEnd "EPTH" {}
    /// Answers `CHECKREACH`.
    Reachable "RCH" { "Id" id: Id, "Reachable" reachable: bool, "From" from: Vec3, "To" to: Option<Vec3> }
    /// Answers `TRACE`.
    Traced "TRC" {
        "Id" id: Id, "From" from: Vec3, "To" to: Vec3, "Result" blocked: bool, "HitId" hit_id: Id,
        "HitLocation" hit_location: Vec3, "HitNormal" hit_normal: Vec3,
    }
    /// Answers `FTRACE`.
    FastTraced "FTR" { "Id" id: Id, "From" from: Vec3, "To" to: Vec3, "Result" blocked: bool }
    /// Answers `THROW`.
    Thrown "THROWN" { "Id" id: Id }
    /// Answers `CHANGETEAM`.
    TeamChanged "TEAMCHANGE" { "Success" success: bool, "DesiredTeam" desired_team: i32 }
    /// Answers `GETMAPS`: names follow.
    MapsStart "SMAP" {}
    /// A map that the server can load.
    MapName "IMAP" { "Name" name: Text }
    /// No more maps.
    MapsEnd "EMAP" {}
    /// The `GOTO` with this id is done.
    Arrived "ARRIVED" [extension] { "Id" id: i32 }
    /// The `GOTO` with this id is given up.
    NotArrived "NOTARRIVED" [extension] { "Id" id: i32, "Reason" reason: Text }
}
