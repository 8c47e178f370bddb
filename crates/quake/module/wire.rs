//! What host and module tell each other, in Quake's own units and numbers.
//!
//! After the module's [`Hello`], the host sends [`Setup`] and the module answers with [`Level`]. Then, for every
//! frame, the module sends a [`Frame`] and waits for [`Orders`].

use super::codec::{Wire, choices, records};

/// The engine runs the frames before this one while it loads the map.
pub const PLAY_STARTS_MS: i32 = 400;

records! {
    #[derive(Copy)]
    #[repr(C)]
    struct Vec3 { x: f32, y: f32, z: f32 }

    /// A direction of view in degrees. Positive pitch is down, and yaw grows to the left.
    #[derive(Copy)]
    struct Angles { pitch: f32, yaw: f32 }

    /// Until this, the engine's console would take what the host writes for commands.
    struct Hello { name: String }

    struct Setup {
        stock_module: String,
        seed: u32,
        /// Whether the module checks, at each step, that it has left the game's memory alone.
        audit: bool,
    }

    /// A bot that is to enter the game.
    struct Entry {
        /// The arguments of the game's `addbot` command.
        addbot: String,
        /// Whether the host steers it.
        ours: bool,
        /// In percent. Without it a stock bot keeps the handicap of its skill.
        handicap: Option<u8>,
    }

    struct Level {
        nodes: Vec<Node>,
        items: Vec<ItemSpot>,
    }

    struct Node {
        origin: Vec3,
        /// A spawn point's team: 0 any, 1 red, 2 blue.
        spawn: Option<u8>,
        links: Vec<Link>,
    }

    #[derive(Copy)]
    struct Link { to: u16, centiseconds: u16 }

    struct ItemSpot {
        /// The item's number in the game's table.
        kind: u8,
        origin: Vec3,
        /// Absent when the router knows no way there.
        node: Option<u16>,
    }

    /// All that happened in a frame. Only `views`, `obituaries` and the scores may reach a bot.
    struct Frame {
        /// Milliseconds on the game's clock.
        time: i32,
        players: Vec<Player>,
        missiles: Vec<Missile>,
        /// For each item spot, whether the item is there.
        stocked: Vec<bool>,
        dropped: Vec<Dropped>,
        /// Red, then blue; empty unless the game is capture the flag.
        flags: Vec<Flag>,
        team_scores: [i32; 2],
        pickups: Vec<Pickup>,
        obituaries: Vec<Obituary>,
        movers: Vec<MoverPlace>,
        /// The client numbers given to the last entries, in their order.
        entered: Vec<u8>,
        /// The people who came or changed their names.
        names: Vec<Name>,
        /// One for each of our seats.
        views: Vec<View>,
    }

    /// What anyone can tell by looking at a player.
    #[derive(Copy)]
    struct Figure {
        client: u8,
        /// 0 none, 1 red, 2 blue.
        team: u8,
        origin: Vec3,
        velocity: Vec3,
        view: Angles,
        weapon: u8,
        firing: bool,
        crouched: bool,
    }

    #[derive(Copy)]
    struct Player {
        figure: Figure,
        alive: bool,
        score: i32,
        health: i32,
        armour: i32,
        /// The level above which health and armour decay; they can reach twice this.
        full_health: i32,
        /// One bit for each weapon held.
        weapons: u16,
        /// By weapon; negative is unlimited.
        ammo: [i32; 16],
        /// When quad damage ends, or 0.
        quad_until: i32,
        /// Where a shot of an instant weapon, fired in this frame, ended.
        shot: Option<Vec3>,
        /// For spectators; a seat's own view leaves it out.
        last_attacker: Option<u8>,
    }

    #[derive(Copy)]
    struct Missile { entity: u16, owner: u8, weapon: u8, origin: Vec3, velocity: Vec3 }

    #[derive(Copy)]
    struct Dropped { entity: u16, kind: u8, origin: Vec3 }

    #[derive(Copy)]
    struct Flag { home: bool, carrier: Option<u8>, origin: Vec3 }

    #[derive(Copy)]
    struct Pickup {
        client: u8,
        kind: u8,
        origin: Vec3,
        entity: u16,
        /// Absent for a dropped item.
        spot: Option<u16>,
    }

    #[derive(Copy)]
    struct Obituary { victim: u8, killer: Option<u8>, means: u8 }

    /// Where a door or a lift is; `model` counts the map's brush models.
    #[derive(Copy)]
    struct MoverPlace { model: u16, origin: Vec3 }

    struct Name { client: u8, name: String }

    /// What one of our seats senses in a frame.
    struct View {
        me: Player,
        players: Vec<Figure>,
        missiles: Vec<Missile>,
        spots: Vec<SpotInView>,
        dropped: Vec<Dropped>,
        flags: Vec<FlagInView>,
        sensations: Vec<Sensation>,
        /// Whether the seat has an order to move and is not waiting for a lift.
        travelling: bool,
    }

    #[derive(Copy)]
    struct SpotInView { spot: u16, stocked: bool }

    /// Everyone is told a flag's state, but its place only on sight.
    #[derive(Copy)]
    struct FlagInView { home: bool, held: bool, seen: Option<Flag> }

    struct Orders { entries: Vec<Entry>, orders: Vec<ClientOrder>, quit: bool }

    struct ClientOrder { client: u8, order: Order }
}

choices! {
    enum Sensation {
        0 => Picked { pickup: Pickup },
        1 => HeardPickup { pickup: Pickup },
        2 => HeardPlayer { client: u8, origin: Vec3, noise: Noise },
        /// `attacker` is given only when in sight.
        3 => Hurt { health_lost: i32, attacker: Option<u8>, by_world: bool },
        /// The beep that tells a player of a hit says neither whom nor how hard.
        4 => Hit { times: i32 },
        5 => Arrived,
        6 => NoWay,
        /// The answer to the oldest open [`Order::Trace`].
        7 => Traced { end: Vec3, normal: Vec3, blocked: bool },
        8 => Landed,
    }

    #[derive(Copy)]
    enum Noise { 0 => Step, 1 => Shot, 2 => Pain, 3 => Teleport }

    #[derive(Default)]
    enum Order {
        /// Go there by the router, and report how it ends.
        0 => Goto { to: Vec3 },
        /// Go to one point and then the other, without a report.
        1 => Move { to: Vec3, then: Option<Vec3> },
        2 => RunAhead,
        #[default]
        3 => Stop,
        4 => Jump,
        5 => Dodge { direction: Vec3 },
        6 => Walk { on: bool },
        7 => Crouch { on: bool },
        8 => Face { focus: Focus },
        9 => Attack { attack: Attack },
        /// Without a weapon, the stock AI chooses.
        10 => Wield { weapon: Option<u8> },
        11 => Trace { from: Vec3, to: Vec3 },
        12 => Suicide,
        /// Shown to the people in the match.
        13 => Say { text: String },
        14 => Leave,
    }

    #[derive(Copy)]
    enum Focus { 0 => Ahead, 1 => Point { at: Vec3 }, 2 => Player { client: u8 }, 3 => Direction { view: Angles } }

    #[derive(Copy)]
    enum Attack {
        0 => Hold,
        1 => Point { at: Vec3 },
        /// Aim and fire at this player.
        2 => Player { client: u8 },
        /// Aim and fire at the target, or at any enemy, and step out of the way of missiles.
        3 => Fight { target: Option<u8>, stance: Stance },
    }

    /// What the legs do in a fight while they have no other order.
    #[derive(Copy)]
    enum Stance { 0 => Stand, 1 => Stock, 2 => Circle { range: f32 } }
}
