//! What a world tells a client.

mod batch;
mod connection;
mod events;
mod items;
mod map;
mod replies;

pub use batch::*;
pub use connection::*;
pub use events::*;
pub use items::*;
pub use map::*;
pub use replies::*;

lines! {
    /// What a world tells a client. Each record converts into one with `.into()`.
    Message {
        Update, Begin, End, Myself, Player, PlayerScore, TeamScore, Projectile, Flag, HeardNoise, HeardPickup, Ray,
        Item, NavPoint, NavLink, Mover, Mutator, GameInfo, CarriedItem, Tick, Alive,
        HelloBot, HelloControl, HelloObserver, PasswordNeeded, PasswordOk, PasswordWrong, Seat, Configured, Inited,
        HandshakeStart, HandshakeEnd, MutatorsStart, MutatorsEnd, ItemTypesStart, ItemTypesEnd, NavPointsStart,
        NavPointsEnd, LinksStart, LinksEnd, MoversStart, MoversEnd, ItemsStart, ItemsEnd, PlayersStart, PlayersEnd,
        Finished, MapChange, GameRestart, Paused, Resumed, Dropped,
        Standing, Summary,
        Spawned, InventoryAdded, PickedUp, WeaponPutAway, WeaponChanged, Damaged, Hit, Died, Killed, Joined, Left,
        GlobalChat, TeamChat, HitWall, Bumped, Ledge, Landed, ZoneChanged, VolumeChanged, Thrown, TeamChanged,
        StartedShooting, StoppedShooting, Jumped, Arrived, NotArrived,
        Pong, PathStart, PathPoint, PathEnd, Reachable, Traced, FastTraced, MapsStart, MapName, MapsEnd,
    }
    boxed { ItemType }
}
