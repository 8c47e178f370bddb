//! What a bot does with its body. These are dropped while it is dead, `RESPAWN` and chat aside.

use crate::{Id, Rotation, Text, Vec3};

records! {
    /// Run straight to the first point, on to the second, then stop.
    Move "MOVE" {
        "FirstLocation" first_location: Vec3, "SecondLocation" second_location: Option<Vec3>,
        "FocusTarget" focus_target: Option<Id>, "FocusLocation" focus_location: Option<Vec3>,
    }
    /// Run along the current yaw until stopped.
    MoveAhead "CMOVE" {}
    /// Stop moving. Firing goes on.
    Stop "STOP" {}
    /// Jump. Zero means the default.
    Jump "JUMP" { "DoubleJump" double_jump: Option<bool>, "Delay" delay: Option<f32>, "Force" force: Option<f32> }
    /// Dodge, at most once a second.
    Dodge "DODGE" {
        /// Relative to the facing: `1,0,0` is ahead.
        "Direction" direction: Vec3,
        "Double" double: Option<bool>, "Wall" wall: Option<bool>, "FocusPoint" focus_point: Option<Vec3>,
    }
    /// Face a target, else a rotation, else a location.
    TurnTo "TURNTO" { "Target" target: Option<Id>, "Rotation" rotation: Option<Rotation>, "Location" location: Option<Vec3> }
    /// Turn by an amount; positive is right or up.
    Rotate "ROTATE" {
        "Amount" amount: i32,
        /// `Vertical`, or else horizontal.
        "Axis" axis: Option<Id>,
    }
    /// Hold the trigger, aiming at a target in sight, else at a location.
    Shoot "SHOOT" { "Target" target: Option<Id>, "Location" location: Option<Vec3>, "Alt" alt: Option<bool> }
    /// Release the trigger.
    StopShoot "STOPSHOOT" {}
    /// Take another weapon in hand.
    ChangeWeapon "CHANGEWEAPON" {
        /// An inventory id, or `best`.
        "Id" id: Id,
    }
    /// Walk or run.
    SetWalk "SETWALK" { "Walk" walk: bool }
    /// Crouch or stand.
    SetCrouch "SETCROUCH" { "Crouch" crouch: bool }
    /// Throw the weapon in hand away.
    Throw "THROW" {}
    /// Pick up an item that the bot touches, when that is not automatic.
    Pick "PICK" { "Id" id: Id }
    /// Spend 100 adrenaline.
    Combo "COMBO" { "Type" class: Id }
    /// Kill a living bot, then spawn it.
    Respawn "RESPAWN" {
        /// The player, on the control port.
        "Id" id: Option<Id>,
        "StartLocation" location: Option<Vec3>, "StartRotation" rotation: Option<Rotation>,
    }
    /// Say something to one player, to all, or to a team.
    Chat "MESSAGE" {
        "Text" text: Text, "Id" id: Option<Id>, "Global" global: Option<bool>, "TeamIndex" team: Option<i32>,
        "FadeOut" fade_out: Option<f32>,
    }

    /// Let the world find the way, until `ARRIVED`, `NOTARRIVED` or another move.
    Goto "GOTO" [extension] {
        /// Echoed in the reply.
        "Id" id: i32,
        "Location" location: Vec3,
        /// The navigation point or item at that place, if any.
        "Target" target: Option<Id>,
        "FocusLocation" focus_location: Option<Vec3>,
    }
    /// Let the world's combat AI aim and fire, until `STOPFIGHT`.
    Fight "FIGHT" [extension] {
        "Target" target: Option<Id>,
        /// Whether it moves the body too. If not, `GOTO` and `MOVE` still do.
        "Footwork" footwork: bool,
        /// The distance that its footwork keeps; by default it chooses.
        "Range" range: Option<f32>,
    }
    /// Take combat back from the world.
    StopFight "STOPFIGHT" [extension] {}
}
