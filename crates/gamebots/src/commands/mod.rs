//! What a client tells a world.

mod body;
mod connection;
mod control;
mod queries;

pub use body::*;
pub use connection::*;
pub use control::*;
pub use queries::*;

lines! {
    /// What a client tells a world. Each record converts into one with `.into()`.
    Command {
        Move, MoveAhead, Stop, Jump, Dodge, TurnTo, Rotate, Shoot, StopShoot, ChangeWeapon, SetWalk, SetCrouch, Throw,
        Pick, Combo, Respawn, Chat, Goto, Fight, StopFight,
        Ready, Password, Init, Configure, SetName, ChangeTeam, Disconnect, Done,
        Ping, GetPath, CheckReach, Trace, FastTrace, AddRay, RemoveRay, GetNavPoints, GetItems, GetItemTypes,
        Pause, AddBot, Kick, Kill, AddInventory, ChangeAttributes, ChangeMap, GetMaps, GetPlayers, StartPlayers,
        EndPlayers, SetGameSpeed, ConfigureGame, StopObserving,
    }
    boxed {}
    also "QUIT" => Disconnect;
    also "CHATRR" => ChangeAttributes;
}
