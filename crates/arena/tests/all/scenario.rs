//! A hall to stage things in, and a match that is driven with lines of GameBots text.

use std::sync::{Arc, LazyLock};

use arena::Arena;
use diagnostic::Source;
use gamebots::{Command, Id, Line, Message, Vec3};
use level::Level;
use world::{Mailbox, Mode, PlayerView, Rules, Scene, Seat, Standing, TICKS_PER_SECOND, World};

/// The records of one kind of message, in order.
macro_rules! all {
    ($kind:ident in $messages:expr) => {
        $messages
            .iter()
            .filter_map(|message| match message {
                gamebots::Message::$kind(record) => Some(record.clone()),
                _ => None,
            })
            .collect::<Vec<_>>()
    };
}

pub const EAST: i32 = 0;
pub const WEST: i32 = 32768;
/// A screen stands across the hall's middle line at this x.
pub const SCREEN: f32 = 1500.0;
pub const LAVA: Vec3 = Vec3::new(0.0, 950.0, 44.0);

fn brush([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3], texture: &str) -> String {
    let faces = [
        format!("( {x0} 0 0 ) ( {x0} 1 0 ) ( {x0} 0 1 )"),
        format!("( 0 {y0} 0 ) ( 0 {y0} 1 ) ( 1 {y0} 0 )"),
        format!("( 0 0 {z0} ) ( 1 0 {z0} ) ( 0 1 {z0} )"),
        format!("( 0 0 {z1} ) ( 0 1 {z1} ) ( 1 0 {z1} )"),
        format!("( 0 {y1} 0 ) ( 1 {y1} 0 ) ( 0 {y1} 1 )"),
        format!("( {x1} 0 0 ) ( {x1} 0 1 ) ( {x1} 1 0 )"),
    ];
    format!("{{\n{}}}\n", faces.map(|face| format!("{face} {texture} 0 0 0 1 1\n")).concat())
}

static HALL: LazyLock<Arc<Level>> = LazyLock::new(|| {
    let brushes = [
        brush([-2080, -1056, -32], [2080, 1056, 0], "floor"),
        brush([-2080, -1056, 1600], [2080, 1056, 1632], "ceiling"),
        brush([-2080, -1056, 0], [-2048, 1056, 1600], "wall"),
        brush([2048, -1056, 0], [2080, 1056, 1600], "wall"),
        brush([-2048, -1056, 0], [2048, -1024, 1600], "wall"),
        brush([-2048, 1024, 0], [2048, 1056, 1600], "wall"),
        brush([1500, -300, 0], [1532, 300, 400], "wall"),
        brush([-200, -1024, 0], [200, -880, 32], "lava"),
    ];
    let entities = [
        ("info_player_red", -1900, -600),
        ("info_player_red", -1700, -600),
        ("info_player_blue", 1900, -600),
        ("info_player_blue", 1700, -600),
        ("item_flag_red", -1900, 300),
        ("item_flag_blue", 1900, 500),
        ("weapon_flakcannon", -1200, 800),
        ("ammo_flak", -900, 800),
        ("item_health", -600, 800),
        ("item_health_small", -300, 800),
        ("item_health_mega", 0, 800),
        ("item_shield_super", 300, 800),
        ("item_udamage", 600, 800),
        ("item_adrenaline", 900, 800),
    ];
    let entities = entities.map(|(class, x, y)| {
        format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{x} {y} 24\"\n}}\n")
    });
    let text =
        format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n{}", brushes.concat(), entities.concat());
    Arc::new(Level::from_source("Hall", &Source::new("hall.map", text)).unwrap())
});

/// Where a player stands on the hall's middle line.
pub fn at(x: f32) -> Vec3 {
    Vec3::new(x, 0.0, 44.0)
}

pub fn text(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x},{y},{z}")
}

pub struct Scenario {
    pub arena: Arena,
    mail: Vec<Mailbox>,
    /// What each seat was told during the last [`Scenario::run`].
    pub told: Vec<Vec<Message>>,
}

impl Scenario {
    pub fn empty(rules: Rules) -> Scenario {
        Scenario {
            arena: Arena::new(HALL.clone(), rules).unwrap(),
            mail: Vec::new(),
            told: Vec::new(),
        }
    }

    pub fn of(mode: Mode, players: usize) -> Scenario {
        let mut game = Scenario::empty(Rules { mode, ticks: None, ..Rules::default() });
        for _ in 0..players {
            game.join(Seat::default(), "INIT");
        }
        game.tick();
        game
    }

    /// Two players who face each other, `distance` apart.
    pub fn duel(distance: f32) -> Scenario {
        let mut game = Scenario::of(Mode::Dm, 2);
        game.face_off(distance);
        game
    }

    pub fn face_off(&mut self, distance: f32) {
        self.place(0, at(-1000.0), EAST);
        self.place(1, at(distance - 1000.0), WEST);
        self.tick();
    }

    pub fn join(&mut self, seat: Seat, init: &str) -> usize {
        let seat = self.arena.add_seat(&seat).unwrap();
        self.mail.resize_with(self.mail.len().max(seat + 1), Mailbox::default);
        self.send(seat, init);
        seat
    }

    pub fn id(&self, seat: usize) -> Id {
        format!("Hall.Bot{seat}").into()
    }

    pub fn send(&mut self, seat: usize, line: &str) {
        let command = Command::parse(line).unwrap();
        assert!(!matches!(command, Command::Unknown(_)), "{line}");
        self.mail[seat].commands.push(command);
    }

    pub fn control(&mut self, line: &str) -> Vec<Message> {
        let mut replies = Vec::new();
        self.arena.control(&Command::parse(line).unwrap(), &mut replies);
        replies
    }

    pub fn place(&mut self, seat: usize, location: Vec3, yaw: i32) {
        let (id, location) = (self.id(seat), text(location));
        self.control(&format!(
            "RESPAWN {{Id {id}}} {{StartLocation {location}}} {{StartRotation 0,{yaw},0}}"
        ));
    }

    pub fn give(&mut self, seat: usize, class: &str) {
        self.control(&format!("ADDINV {{Id {}}} {{Type {class}}}", self.id(seat)));
    }

    pub fn set(&mut self, seat: usize, attributes: &str) {
        self.control(&format!("CHATTR {{Id {}}} {attributes}", self.id(seat)));
    }

    /// Gives a player a weapon and waits until it can fire it.
    pub fn arm(&mut self, seat: usize, class: &str) {
        self.give(seat, class);
        self.send(seat, &format!("CHANGEWEAPON {{Id {class}}}"));
        self.run(1.0);
    }

    pub fn shoot(&mut self, seat: usize, target: usize, alt: bool) {
        self.send(seat, &format!("SHOOT {{Target {}}} {{Alt {alt}}}", self.id(target)));
    }

    pub fn walk(&mut self, seat: usize, to: Vec3) {
        self.send(seat, &format!("MOVE {{FirstLocation {}}}", text(to)));
    }

    pub fn item(&self, class: &str) -> Vec3 {
        self.arena.handshake().items.iter().find(|item| item.class == class).unwrap().location
    }

    pub fn tick(&mut self) -> &[Vec<Message>] {
        self.run(0.05)
    }

    pub fn run(&mut self, seconds: f32) -> &[Vec<Message>] {
        self.told = vec![Vec::new(); self.mail.len()];
        for _ in 0..(seconds * TICKS_PER_SECOND as f32).round() as u32 {
            self.arena.tick(&mut self.mail).unwrap();
            for (mailbox, told) in self.mail.iter_mut().zip(&mut self.told) {
                mailbox.commands.clear();
                told.append(&mut mailbox.messages);
            }
        }
        &self.told
    }

    pub fn scene(&mut self) -> Scene {
        let mut scene = Scene::default();
        self.arena.scene(&mut scene);
        scene
    }

    pub fn player(&mut self, seat: usize) -> PlayerView {
        self.scene().players.into_iter().find(|player| player.seat == seat).unwrap()
    }

    pub fn standing(&self, seat: usize) -> Standing {
        self.arena.standings()[seat].clone().unwrap()
    }

    /// The types of the messages that a seat was last told, as one line.
    pub fn names(&self, seat: usize) -> String {
        self.told[seat].iter().map(Line::name).collect::<Vec<_>>().join(" ")
    }

    /// The damage that a seat last took, blow by blow.
    pub fn wounds(&self, seat: usize) -> Vec<i32> {
        all!(Damaged in self.told[seat]).iter().map(|blow| blow.damage).collect()
    }
}
