//! Reads the game's players and entities. Nothing here, or anywhere in the module, can write to them.

use crate::engine::NO_ENTITY;
use crate::wire::{Angles, Figure, Player, Vec3};

pub const MAX_CLIENTS: usize = 64;

/// Where the game keeps its entities and clients, as it told the engine.
#[derive(Clone, Copy)]
pub struct Memory {
    entities: usize,
    entity_count: usize,
    entity_stride: usize,
    clients: usize,
    client_stride: usize,
}

impl Memory {
    /// # Safety
    ///
    /// `slots` must be those of the game's `LOCATE_GAME_DATA` call, whose arrays are static.
    pub unsafe fn located(slots: &[isize; 16]) -> Self {
        let count = |slot: usize| slots[slot] as i32 as usize;
        Self {
            entities: slots[1] as usize,
            entity_count: count(2),
            entity_stride: count(3),
            clients: slots[4] as usize,
            client_stride: count(5),
        }
    }

    pub fn client(&self, client: u8) -> Client {
        assert!(usize::from(client) < MAX_CLIENTS);
        Client(Record(self.clients + usize::from(client) * self.client_stride))
    }

    /// A digest of every entity and client.
    pub fn checksum(&self) -> u64 {
        let arrays = [
            (self.entities, self.entity_count * self.entity_stride),
            (self.clients, MAX_CLIENTS * self.client_stride),
        ];
        let words = arrays.into_iter().flat_map(|(start, size)| {
            (0..size / 8).map(move |word| Record(start).read::<u64>(8 * word))
        });
        words.fold(0, |sum, word| sum.rotate_left(1) ^ word)
    }

    /// The entities that are not players, with their numbers.
    pub fn things(&self) -> impl Iterator<Item = (u16, Entity)> {
        (MAX_CLIENTS..self.entity_count).map(|number| {
            (number as u16, Entity(Record(self.entities + number * self.entity_stride)))
        })
    }
}

/// The address of one element of the game's arrays.
#[derive(Clone, Copy)]
struct Record(usize);

impl Record {
    fn read<T: Copy>(self, offset: usize) -> T {
        // SAFETY: records come only from `Memory`, within its arrays; the offsets in this file lie within the
        // engine's shared structs, and hold plain numbers. The game does not run while we read.
        unsafe { ((self.0 + offset) as *const T).read() }
    }

    fn int(self, offset: usize) -> i32 {
        self.read(offset)
    }
}

/// A `playerState_t`.
#[derive(Clone, Copy)]
pub struct Client(Record);

pub const FIRING: i32 = 0x100;

impl Client {
    fn stat(self, index: usize) -> i32 {
        self.0.int(184 + 4 * index)
    }

    fn persistent(self, index: usize) -> i32 {
        self.0.int(248 + 4 * index)
    }

    fn powerup(self, index: usize) -> i32 {
        self.0.int(312 + 4 * index)
    }

    /// False for a spectator.
    pub fn plays(self) -> bool {
        const SPECTATORS: i32 = 3;
        const FOLLOWING: i32 = 4096;
        self.persistent(3) != SPECTATORS && self.0.int(12) & FOLLOWING == 0
    }

    pub fn player(self, client: u8) -> Player {
        let view: Vec3 = self.0.read(152);
        let figure = Figure {
            client,
            team: self.persistent(3) as u8,
            origin: self.0.read(20),
            velocity: self.0.read(32),
            view: Angles { pitch: view.x, yaw: view.y },
            weapon: self.0.int(144) as u8,
            firing: self.0.int(104) & FIRING != 0,
            crouched: self.0.int(12) & 1 != 0,
        };
        Player {
            figure,
            alive: self.stat(0) > 0,
            score: self.persistent(0),
            health: self.stat(0),
            armour: self.stat(4),
            full_health: self.stat(7),
            weapons: self.stat(3) as u16,
            ammo: self.0.read(376),
            quad_until: self.powerup(1),
            shot: None,
            last_attacker: None,
        }
    }

    pub fn eye(self) -> Vec3 {
        self.0.read::<Vec3>(20).raised(self.0.int(164) as f32)
    }

    /// What the game adds to a command's angles; spawns and teleports change it.
    pub fn angle_offsets(self) -> [i32; 3] {
        self.0.read(56)
    }

    /// Milliseconds until the weapon can fire.
    pub fn reload_ms(self) -> i32 {
        self.0.int(44)
    }

    /// The entity on which the player stands.
    pub fn ground(self) -> i32 {
        self.0.int(68)
    }

    pub fn on_ground(self) -> bool {
        self.ground() != NO_ENTITY
    }

    pub fn knocked_back(self) -> bool {
        self.0.int(12) & 64 != 0 && self.0.int(16) > 0
    }

    pub fn leaving_water(self) -> bool {
        self.0.int(12) & 256 != 0 && self.0.int(16) > 0
    }

    pub fn invisible(self) -> bool {
        self.powerup(4) != 0
    }

    /// `flag` is 0 for red and 1 for blue.
    pub fn carries_flag(self, flag: usize) -> bool {
        self.powerup(7 + flag) != 0
    }

    pub fn hits(self) -> i32 {
        self.persistent(1)
    }

    pub fn last_attacker(self) -> i32 {
        self.persistent(6)
    }

    /// Flips at each spawn and teleport.
    pub fn teleport_bit(self) -> bool {
        self.0.int(104) & 0x4 != 0
    }

    /// Counts the cries of pain.
    pub fn pains(self) -> i32 {
        self.0.int(168)
    }

    pub fn event_count(self) -> i32 {
        self.0.int(108)
    }

    /// The player's own events since the count was `count`. The game keeps the last two.
    pub fn events_since(self, count: i32) -> impl Iterator<Item = i32> {
        let now = self.event_count();
        (count.max(now - 2)..now)
            .map(move |index| self.0.int(112 + 4 * (index & 1) as usize) & 0xFF)
    }
}

/// An `entityState_t` and the `entityShared_t` after it.
#[derive(Clone, Copy)]
pub struct Entity(Record);

impl Entity {
    pub fn is_item(self) -> bool {
        self.0.int(4) == 2
    }

    pub fn is_missile(self) -> bool {
        self.0.int(4) == 3 && self.linked()
    }

    /// The brush model of a door or a lift.
    pub fn mover_model(self) -> Option<u16> {
        (self.0.int(4) == 4).then(|| self.0.int(160) as u16)
    }

    /// The brush model of a door, a lift, a button or a trigger.
    pub fn brush_model(self) -> Option<u16> {
        (self.0.int(432) != 0).then(|| self.0.int(160) as u16)
    }

    /// The corners of the box around it.
    pub fn bounds(self) -> (Vec3, Vec3) {
        (self.0.read(464), self.0.read(476))
    }

    fn linked(self) -> bool {
        self.0.int(416) != 0
    }

    /// False for an item that has been taken or has not yet appeared.
    pub fn is_there(self) -> bool {
        const NOT_DRAWN: i32 = 0x80;
        self.linked() && self.0.int(8) & NOT_DRAWN == 0
    }

    pub fn item_kind(self) -> u8 {
        self.0.int(160) as u8
    }

    pub fn was_dropped(self) -> bool {
        self.0.int(164) != 0
    }

    pub fn origin(self) -> Vec3 {
        self.0.read(488)
    }

    pub fn velocity(self, time: i32) -> Vec3 {
        const STILL: i32 = 0;
        const FALLING: i32 = 5;
        let launch: Vec3 = self.0.read(36);
        match self.0.int(12) {
            STILL => Vec3::ZERO,
            FALLING => launch.raised(-0.8 * (time - self.0.int(16)) as f32),
            _ => launch,
        }
    }

    pub fn weapon(self) -> u8 {
        self.0.int(192) as u8
    }

    pub fn owner(self) -> u8 {
        self.0.int(512) as u8
    }
}
