//! A match that a test steps through, giving each seat's commands itself.

use gamebots::{Command, Id, Message, Vec3, commands};
use quake::{Options, Quake};
use world::{Driver, Mailbox, Mode, PlayerView, Rules, Scene, Seat, World};

/// Unreal units in a Quake unit.
pub const SCALE: f32 = 1.375;

pub fn stock(name: &str, skill: u8) -> Seat {
    Seat { driver: Driver::Stock { name: name.into(), skill }, ..Seat::default() }
}

pub struct Table {
    pub world: Quake,
    pub mail: Vec<Mailbox>,
    pub scene: Scene,
    trips: usize,
}

impl Table {
    pub fn duel(map: &str) -> Table {
        Table::new(map, Rules::default(), &[Seat::named("ours"), stock("dark", 5)])
    }

    pub fn alone(map: &str) -> Table {
        Table::new(map, Rules::default(), &[Seat::named("ours")])
    }

    pub fn teams(map: &str, mode: Mode, seats: &[Seat]) -> Table {
        Table::new(map, Rules { mode, ..Rules::default() }, seats)
    }

    pub fn new(map: &str, rules: Rules, seats: &[Seat]) -> Table {
        Table::with(map, rules, seats, &Options { seats: seats.len() + 1, ..Options::default() })
    }

    /// The seats have entered the game, and their mailboxes hold the first tick's messages.
    pub fn with(map: &str, rules: Rules, seats: &[Seat], options: &Options) -> Table {
        let world = Quake::start(Some(map), rules, options).unwrap();
        let mut table = Table { world, mail: Vec::new(), scene: Scene::default(), trips: 0 };
        table.world.scene(&mut table.scene);
        seats.iter().for_each(|seat| table.join(seat));
        table.tick();
        table
    }

    pub fn join(&mut self, seat: &Seat) {
        let id = self.world.add_seat(seat).unwrap();
        self.mail.resize_with(self.mail.len().max(id + 1), Mailbox::default);
        self.send(id, commands::Init::default());
    }

    pub fn send(&mut self, seat: usize, command: impl Into<Command>) {
        self.mail[seat].commands.push(command.into());
    }

    pub fn try_tick(&mut self) -> Result<(), world::Error> {
        self.mail.iter_mut().for_each(|mailbox| mailbox.messages.clear());
        self.world.tick(&mut self.mail)?;
        self.mail.iter_mut().for_each(|mailbox| mailbox.commands.clear());
        self.world.scene(&mut self.scene);
        Ok(())
    }

    pub fn tick(&mut self) {
        self.try_tick().unwrap();
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// Ticks until seat 0 is told something that `pick` accepts.
    pub fn await_message<T>(
        &mut self,
        ticks: u32,
        pick: impl Fn(&Message) -> Option<T>,
    ) -> Option<T> {
        (0..ticks).find_map(|_| {
            self.tick();
            self.messages().iter().find_map(&pick)
        })
    }

    /// Seat 0's messages of the last tick.
    pub fn messages(&self) -> &[Message] {
        &self.mail[0].messages
    }

    pub fn player(&self, seat: usize) -> &PlayerView {
        self.scene.players.iter().find(|player| player.seat == seat).unwrap()
    }

    pub fn item_of_class(&self, class: &str) -> (Id, Vec3) {
        let handshake = self.world.handshake();
        let item = handshake.items.iter().find(|item| item.class == class).unwrap();
        (item.id.clone(), item.location)
    }

    /// Sends seat 0 to the next item whenever it has nowhere to go.
    pub fn keep_touring(&mut self) {
        let is_idle = |message: &Message| {
            matches!(message, Message::Spawned(_) | Message::Arrived(_) | Message::NotArrived(_))
        };
        if self.messages().iter().any(is_idle) {
            let items = &self.world.handshake().items;
            self.trips += 7;
            self.send(
                0,
                commands::Goto {
                    location: items[self.trips % items.len()].location,
                    ..Default::default()
                },
            );
        }
    }
}
