//! The match and its map, as the handshake lists them.

use crate::{Id, Reach, Rotation, Text, Vec3};

records! {
    /// The rules of the match.
    GameInfo "NFO" {
        /// `BotDeathMatch`, `BotTeamGame` or `BotCTFGame`.
        "Gametype" game_type: Text,
        "WeaponStay" weapon_stay: bool, "GamePaused" game_paused: bool, "BotsPaused" bots_paused: bool,
        "Level" level: Text, "FragLimit" frag_limit: Option<i32>, "GoalTeamScore" goal_team_score: Option<i32>,
        /// Minutes in deathmatch, seconds left in team games.
        "TimeLimit" time_limit: Option<f64>,
        "MaxTeams" max_teams: Option<i32>, "MaxTeamSize" max_team_size: Option<i32>,
        "RedBaseLocation" red_base: Option<Vec3>, "BlueBaseLocation" blue_base: Option<Vec3>,
        /// The world finds its own way after `GOTO`.
        "OffersGoto" offers_goto: bool [extension],
        /// The world fights by itself after `FIGHT`.
        "OffersFight" offers_fight: bool [extension],
    }
    /// A change to the game's rules.
    Mutator "MUT" { "Id" id: Id, "Name" name: Text }
    /// A navigation point. A batch repeats only its id and what can change.
    NavPoint "NAV" {
        "Id" id: Id, "Location" location: Option<Vec3>, "Visible" visible: bool,
        "InvSpot" item_spot: Option<bool>, "Item" item: Option<Id>, "ItemClass" item_class: Option<Id>,
        "ItemSpawned" item_spawned: Option<bool>,
        "PlayerStart" player_start: Option<bool>, "TeamNumber" team_number: Option<i32>,
        "Door" door: Option<bool>, "LiftCenter" lift_center: Option<bool>, "LiftExit" lift_exit: Option<bool>,
        "Mover" mover: Option<Id>, "LiftOffset" lift_offset: Option<Vec3>,
        "LiftJumpExit" lift_jump_exit: Option<bool>, "NoDoubleJump" no_double_jump: Option<bool>,
        "AIMarker" ai_marker: Option<bool>, "Rotation" rotation: Option<Rotation>,
        "RoamingSpot" roaming_spot: Option<bool>, "SnipingSpot" sniping_spot: Option<bool>,
        "PreferedWeapon" preferred_weapon: Option<Id>,
        "JumpSpot" jump_spot: Option<bool>, "JumpDest" jump_destination: Option<bool>,
        "JumpPad" jump_pad: Option<bool>, "Teleporter" teleporter: Option<bool>,
        "DomPoint" domination_point: Option<bool>, "DomPointController" domination_controller: Option<i32>,
    }
    /// A directed link from the navigation point before it.
    NavLink "INGP" {
        /// The point that it leads to, which may not be listed yet.
        "Id" target: Id,
        "Flags" flags: Reach, "CollisionR" collision_radius: i32, "CollisionH" collision_height: i32,
        "ForceDoubleJump" force_double_jump: Option<bool>, "CalculatedGravityZ" gravity: Option<f32>,
        /// The velocity at take-off.
        "NeededJump" needed_jump: Option<Vec3>,
        "NeverImpactJump" never_impact_jump: Option<bool>, "NoLowGrav" no_low_gravity: Option<bool>,
        "OnlyTranslocator" only_translocator: Option<bool>, "TranslocTargetTag" translocator_tag: Option<Id>,
        "TranslocZOffset" translocator_offset: Option<f32>,
        /// In seconds.
        "TravelTime" travel_time: Option<f32> [extension],
    }
    /// A lift or a door. A batch repeats the attributes up to `State`.
    Mover "MOV" {
        "Id" id: Id, "Location" location: Vec3, "Visible" visible: Option<bool>, "DamageTrig" damage_triggered: bool,
        "Type" class: Id, "IsMoving" moving: bool, "Velocity" velocity: Vec3, "MoveTime" move_time: f32,
        "OpenTime" open_time: f32, "State" state: Id, "BasePos" base_position: Option<Vec3>,
        "BaseRot" base_rotation: Option<Rotation>, "DelayTime" delay_time: Option<f32>,
        "NavPointMarker" nav_point: Option<Id>,
    }
}
