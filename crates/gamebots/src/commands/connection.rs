//! Joining, settings and leaving.

use crate::{Id, Rotation, Text, Vec3};

records! {
    /// Ask for the handshake.
    Ready "READY" {
        /// Ask for fraglog's additions. A real server ignores this.
        "Extensions" extensions: Option<bool>,
        /// With extensions: send `SEAT` alone, as another connection has read the map.
        "SkipMap" skip_map: Option<bool>,
    }
    /// Give the server's password.
    Password "PASSWORD" { "Password" password: Text }
    /// Enter the game; on the observer port, follow the player with this id or name.
    Init "INIT" {
        "Name" name: Option<Text>, "Team" team: Option<i32>, "ManualSpawn" manual_spawn: Option<bool>,
        "AutoTrace" auto_trace: Option<bool>, "AutoPickupOff" auto_pickup_off: Option<bool>,
        "Location" location: Option<Vec3>, "Rotation" rotation: Option<Rotation>, "Skin" skin: Option<Text>,
        /// Above 0 and up to 7; it scales the aim's error.
        "DesiredSkill" skill: Option<f32>,
        "DesiredAccuracy" accuracy: Option<f32>, "ShouldLeadTarget" lead_target: Option<bool>,
        "Jmx" jmx: Option<Text>, "ClassName" class: Option<Id>, "Id" id: Option<Id>,
    }
    /// Change a bot's settings, or on the observer port what is sent.
    Configure "CONF" {
        /// The player, on the control port.
        "Id" id: Option<Id>,
        "Name" name: Option<Text>, "SpeedMultiplier" speed_multiplier: Option<f32>,
        "RotationRate" rotation_rate: Option<Rotation>, "VisionTime" vision_time: Option<f32>,
        "AutoTrace" auto_trace: Option<bool>, "ManualSpawn" manual_spawn: Option<bool>,
        "Invulnerable" invulnerable: Option<bool>, "SynchronousOff" synchronous_off: Option<bool>,
        "SyncNavPointsOff" sync_nav_points_off: Option<bool>, "AutoPickupOff" auto_pickup_off: Option<bool>,
        "DrawTraceLines" draw_trace_lines: Option<bool>, "ShowFocalPoint" show_focal_point: Option<bool>,
        "ShowDebug" show_debug: Option<bool>,

        "Update" observe_every: Option<f32>, "Game" observe_game: Option<bool>, "Self" observe_self: Option<bool>,
        "See" observe_sight: Option<bool>, "Special" observe_special: Option<bool>, "All" observe_all: Option<bool>,
        "Async" observe_events: Option<bool>,
    }
    /// Change the bot's name.
    SetName "SETNAME" { "Name" name: Text }
    /// Change sides.
    ChangeTeam "CHANGETEAM" { "Id" id: Option<Id>, "Team" team: i32 }
    /// Leave the game. `QUIT` means the same.
    Disconnect "DISCONNECT" {}
    /// In lockstep: all commands for this tick are sent.
    Done "DONE" [extension] {}
}
