//! The greeting, the frame of the handshake, and a match's life cycle.

use crate::{Id, Rotation, Text};

records! {
    /// The bot port greets.
    HelloBot "HELLO_BOT" { "ServerFull" server_full: Option<bool> }
    /// The control port greets.
    HelloControl "HELLO_CONTROL_SERVER" { "ServerFull" server_full: Option<bool> }
    /// The observer port greets.
    HelloObserver "HELLO_OBSERVER" { "ServerFull" server_full: Option<bool> }
    /// The server wants a password.
    PasswordNeeded "PASSWORD" { "BlockedByIP" blocked_by_ip: Text }
    /// The password is right, and the handshake follows.
    PasswordOk "PASSWDOK" {}
    /// The password is wrong, and the server closes.
    PasswordWrong "PASSWDWRONG" {}
    /// What a client that asked for extensions needs to play as it would in the server's process.
    Seat "SEAT" [extension] {
        /// The seed of the bot's random numbers.
        "Seed" seed: i64,
        /// Whether the world waits for `DONE` after each `TICK`.
        "Lockstep" lockstep: bool,
    }
    /// A player's result, in the last tick.
    Standing "STANDING" [extension] {
        "Id" id: Id, "Name" name: Text, "Team" team: i32, "Score" score: i32, "Kills" kills: i32,
        "Deaths" deaths: i32, "Suicides" suicides: i32, "Pickups" pickups: i32, "StuckSeconds" stuck_seconds: f64,
    }
    /// The match's result, after the standings.
    Summary "SUMMARY" [extension] {
        "StateHash" state_hash: Text, "RedScore" red_score: Option<i32>, "BlueScore" blue_score: Option<i32>,
    }
    /// Why the server is about to close this connection.
    Dropped "DROPPED" [extension] { "Reason" reason: Text }

    /// The handshake begins.
    HandshakeStart "SHS" {}
    /// The handshake is complete.
    HandshakeEnd "EHS" {}
    /// Mutators follow.
    MutatorsStart "SMUT" {}
    /// No more mutators.
    MutatorsEnd "EMUT" {}
    /// Item types follow.
    ItemTypesStart "SITC" {}
    /// No more item types.
    ItemTypesEnd "EITC" {}
    /// Navigation points follow.
    NavPointsStart "SNAV" {}
    /// No more navigation points.
    NavPointsEnd "ENAV" {}
    /// The links from the last navigation point follow.
    LinksStart "SNGP" {}
    /// No more links from that point.
    LinksEnd "ENGP" {}
    /// Movers follow.
    MoversStart "SMOV" {}
    /// No more movers.
    MoversEnd "EMOV" {}
    /// Items follow.
    ItemsStart "SINV" {}
    /// No more items.
    ItemsEnd "EINV" {}
    /// Players follow.
    PlayersStart "SPLR" {}
    /// No more players.
    PlayersEnd "EPLR" {}

    /// A bot's settings, after `INIT` and after each `CONF`.
    Configured "CONFCH" {
        /// The bot's id and `_CONFCH`.
        "Id" id: Id,
        "BotId" bot_id: Id, "Name" name: Text, "SpeedMultiplier" speed_multiplier: f32,
        "RotationRate" rotation_rate: Rotation, "VisionTime" vision_time: f32,
        "LocUpdateMultiplier" updates_per_batch: i32,
        /// In degrees.
        "VisionFOV" field_of_view: f32,
        "ManualSpawn" manual_spawn: bool, "AutoTrace" auto_trace: bool, "Invulnerable" invulnerable: bool,
        "ShowDebug" show_debug: bool, "ShowFocalPoint" show_focal_point: bool,
        "DrawTraceLines" draw_trace_lines: bool, "SynchronousOff" synchronous_off: bool,
        "AutoPickupOff" auto_pickup_off: bool, "SyncNavpoints" sync_nav_points: bool,
    }
    /// The bot is in the game, with these abilities.
    Inited "INITED" {
        "BotId" bot_id: Id, "HealthStart" health_start: i32, "HealthFull" health_full: i32,
        "HealthMax" health_max: i32, "AdrenalineStart" adrenaline_start: i32, "AdrenalineMax" adrenaline_max: i32,
        "ShieldStrengthStart" shield_start: i32, "ShieldStrengthMax" shield_max: i32,
        "MaxMultiJump" max_multi_jump: i32, "MultiJumpBoost" multi_jump_boost: i32,
        "DamageScaling" damage_scaling: f32, "GroundSpeed" ground_speed: f32, "WaterSpeed" water_speed: f32,
        "AirSpeed" air_speed: f32, "LadderSpeed" ladder_speed: f32, "AccelRate" acceleration: f32,
        "JumpZ" jump_speed: f32, "MaxFallSpeed" max_fall_speed: f32, "DodgeSpeedFactor" dodge_speed_factor: f32,
        "DodgeSpeedZ" dodge_up_speed: f32, "AirControl" air_control: f32,
    }

    /// The match is over for this client. It can repeat.
    Finished "FIN" {}
    /// The server is about to load another map.
    MapChange "MAPCHANGE" { "MapName" map_name: Text }
    /// The match starts again on the same map.
    GameRestart "GAMERESTART" { "Started" started: Option<bool>, "Finished" finished: Option<bool> }
    /// The game is paused.
    Paused "PAUSED" {}
    /// The game goes on.
    Resumed "RESUMED" {}
}
