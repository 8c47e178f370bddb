//! Keeps the full account of each frame, from the game's memory and from what it announces.

use std::mem::take;

use crate::engine;
use crate::memory::{Client, MAX_CLIENTS, Memory};
use crate::weapon;
use crate::wire::{
    Dropped, Flag, Frame, ItemSpot, Missile, MoverPlace, Name, Noise, Obituary, Pickup, Player,
    Vec3,
};

const RED_FLAG: u8 = 34;
const BLUE_FLAG: u8 = 35;

pub struct Sound {
    pub client: u8,
    pub origin: Vec3,
    pub noise: Noise,
}

/// The counters of a player that show what is new.
#[derive(Clone, Copy, Default)]
struct Counters {
    events: i32,
    pains: i32,
    teleport_bit: bool,
}

#[derive(Default)]
pub struct Chronicle {
    pub frame: Frame,
    pub sounds: Vec<Sound>,
    pub spots: Vec<ItemSpot>,
    spot_entities: Vec<u16>,
    /// The connected clients, in order, with their counters as of the last frame.
    clients: Vec<(u8, Counters)>,
    /// Announced since the last frame.
    takers: Vec<u8>,
    obituaries: Vec<Obituary>,
    names: Vec<Name>,
}

impl Chronicle {
    pub fn clients(&self) -> impl Iterator<Item = u8> {
        self.clients.iter().map(|(client, _)| *client)
    }

    pub fn find_item_spots(&mut self, memory: &Memory) {
        for (number, entity) in
            memory.things().filter(|(_, entity)| entity.is_item() && !entity.was_dropped())
        {
            self.spots.push(ItemSpot {
                kind: entity.item_kind(),
                origin: entity.origin(),
                node: None,
            });
            self.spot_entities.push(number);
        }
        self.frame.stocked = vec![false; self.spots.len()];
    }

    /// Reads a line of the game's log. It is the one account that misses no pickup and no death.
    pub fn note_log_line(&mut self, line: &str) {
        let mut words = line.split([' ', ':']).filter(|word| !word.is_empty());
        let heading = words.next();
        let mut number = || words.next()?.parse::<u16>().ok();
        let client = |number: u16| (usize::from(number) < MAX_CLIENTS).then_some(number as u8);
        match heading {
            Some("Item") => self.takers.extend(number().and_then(client)),
            Some("Kill") => {
                if let (Some(killer), Some(victim), Some(means)) =
                    (number(), number().and_then(client), number())
                {
                    self.obituaries.push(Obituary {
                        victim,
                        killer: client(killer),
                        means: means as u8,
                    });
                }
            }
            _ => {}
        }
    }

    /// Reads one of the strings that the game publishes to all clients.
    pub fn note_configstring(&mut self, index: usize, text: &str) {
        const TEAM_SCORES: usize = 6;
        const PLAYERS: usize = 544;
        if let Some(score) =
            index.checked_sub(TEAM_SCORES).and_then(|team| self.frame.team_scores.get_mut(team))
        {
            *score = text.parse().unwrap_or(0);
        } else if (PLAYERS..PLAYERS + MAX_CLIENTS).contains(&index) {
            let client = (index - PLAYERS) as u8;
            let place = self.clients.binary_search_by_key(&client, |(client, _)| *client);
            // The text starts `n\NAME\`, and is empty once the client has left.
            let name = text.split('\\').nth(1);
            match (place, name) {
                (Err(place), Some(_)) => self.clients.insert(place, (client, Counters::default())),
                (Ok(place), None) => drop(self.clients.remove(place)),
                _ => {}
            }
            self.names.extend(name.map(|name| Name { client, name: name.to_owned() }));
        }
    }

    pub fn record(&mut self, memory: &Memory, time: i32) {
        self.frame.time = time;
        self.frame.obituaries = take(&mut self.obituaries);
        self.frame.names = take(&mut self.names);
        self.record_players(memory);
        self.record_things(memory);
        self.takers.clear();
    }

    fn record_players(&mut self, memory: &Memory) {
        self.frame.players.clear();
        self.sounds.clear();
        for (client, counters) in &mut self.clients {
            let state = memory.client(*client);
            let now = Counters {
                events: state.event_count(),
                pains: state.pains(),
                teleport_bit: state.teleport_bit(),
            };
            let before = std::mem::replace(counters, now);
            let mut player = state.player(*client);
            // A person who is still loading the map has no body yet.
            if !state.plays() || player.full_health == 0 {
                continue;
            }
            player.last_attacker = u8::try_from(state.last_attacker()).ok();
            let noise = loudest_noise(state, before, now);
            if noise == Some(Noise::Shot) {
                player.shot = shot_end(&player, state);
            }
            self.sounds.extend(noise.map(|noise| Sound {
                client: *client,
                origin: player.figure.origin,
                noise,
            }));
            self.frame.players.push(player);
        }
    }

    fn record_things(&mut self, memory: &Memory) {
        let frame = &mut self.frame;
        let lay_before = take(&mut frame.dropped);
        frame.missiles.clear();
        frame.movers.clear();
        frame.pickups.clear();
        let mut flags: [Option<Flag>; 2] = [None; 2];

        for (number, entity) in memory.things() {
            frame.movers.extend(
                entity.mover_model().map(|model| MoverPlace { model, origin: entity.origin() }),
            );
            if entity.is_missile() {
                let (origin, velocity) = (entity.origin(), entity.velocity(frame.time));
                let (owner, weapon) = (entity.owner(), entity.weapon());
                frame.missiles.push(Missile { entity: number, owner, weapon, origin, velocity });
            }
            if !entity.is_item() {
                continue;
            }
            let (kind, origin, there) = (entity.item_kind(), entity.origin(), entity.is_there());
            let spot =
                self.spot_entities.binary_search(&number).ok().filter(|_| !entity.was_dropped());
            if let RED_FLAG | BLUE_FLAG = kind {
                let flag = &mut flags[usize::from(kind - RED_FLAG)];
                if there || flag.is_none() {
                    *flag = Some(Flag { home: there && spot.is_some(), carrier: None, origin });
                }
                continue;
            }
            let was_there = match spot {
                Some(spot) => std::mem::replace(&mut frame.stocked[spot], there),
                None => lay_before.iter().any(|dropped| dropped.entity == number),
            };
            if there && spot.is_none() {
                frame.dropped.push(Dropped { entity: number, kind, origin });
            }
            if was_there && !there {
                let away = |client: &&u8| memory.client(**client).eye().distance(origin);
                let taker = self.takers.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
                let spot = spot.map(|spot| spot as u16);
                frame.pickups.extend(taker.map(|&client| Pickup {
                    client,
                    kind,
                    origin,
                    entity: number,
                    spot,
                }));
            }
        }

        frame.flags.clear();
        if let [Some(red), Some(blue)] = flags {
            for (index, flag) in [red, blue].into_iter().enumerate() {
                let mut figures = frame.players.iter().map(|player| player.figure);
                let carrier =
                    figures.find(|figure| memory.client(figure.client).carries_flag(index));
                let carried = carrier.map(|by| Flag {
                    home: false,
                    carrier: Some(by.client),
                    origin: by.origin,
                });
                frame.flags.push(carried.unwrap_or(flag));
            }
        }
    }
}

fn loudest_noise(state: Client, before: Counters, now: Counters) -> Option<Noise> {
    const FIRE: i32 = 23;
    /// Footsteps and swimming, then landings, jumps and splashes.
    const MOVEMENT: [std::ops::RangeInclusive<i32>; 2] = [1..=5, 10..=18];
    let events = || state.events_since(before.events);
    if events().any(|event| event == FIRE) {
        Some(Noise::Shot)
    } else if now.teleport_bit != before.teleport_bit {
        Some(Noise::Teleport)
    } else if now.pains > before.pains {
        Some(Noise::Pain)
    } else {
        events()
            .any(|event| MOVEMENT.iter().any(|range| range.contains(&event)))
            .then_some(Noise::Step)
    }
}

fn shot_end(player: &Player, state: Client) -> Option<Vec3> {
    let reach = weapon::instant_reach(player.figure.weapon)?;
    let eye = state.eye();
    Some(engine::bullet(eye, eye + player.figure.view.forward() * reach, player.figure.client).end)
}
