//! Running the server, from the control and observer ports.

use crate::{Id, Text, Vec3};

records! {
    /// Pause or resume.
    Pause "PAUSE" { "PauseAll" all: Option<bool>, "PauseBots" bots: Option<bool> }
    /// Add one of the server's own bots.
    AddBot "ADDBOT" {
        "Name" name: Option<Text>, "Skill" skill: Option<f32>, "Team" team: Option<i32>,
        "StartLocation" location: Option<Vec3>,
    }
    /// Remove a player.
    Kick "KICK" { "Id" id: Id }
    /// Kill a player.
    Kill "KILL" { "Id" id: Id }
    /// Give a player an item. From a bot it is a cheat.
    AddInventory "ADDINV" { "Id" id: Option<Id>, "Type" class: Id }
    /// Set a player's health or adrenaline. From a bot it is a cheat.
    ChangeAttributes "CHATTR" { "Id" id: Option<Id>, "Health" health: Option<i32>, "Adrenaline" adrenaline: Option<i32> }
    /// Load another map.
    ChangeMap "CHANGEMAP" { "MapName" map_name: Text }
    /// Ask which maps there are.
    GetMaps "GETMAPS" {}
    /// Ask who is playing.
    GetPlayers "GETPLRS" {}
    /// Ask for regular batches of all players.
    StartPlayers "STARTPLRS" {
        "Humans" humans: Option<bool>, "GBBots" remote_bots: Option<bool>, "UnrealBots" native_bots: Option<bool>,
    }
    /// Stop those batches.
    EndPlayers "ENDPLRS" {}
    /// Set how fast game time runs, from 0.01 to 50.
    SetGameSpeed "SETGAMESPEED" { "Speed" speed: f32 }
    /// Change the match's limits, or restart it.
    ConfigureGame "CONFGAME" {
        "Restart" restart: Option<bool>, "GoalScore" goal_score: Option<i32>, "TimeLimit" time_limit: Option<f64>,
        "WeaponStay" weapon_stay: Option<bool>,
    }
    /// Stop following a player.
    StopObserving "DISC" {}
}
