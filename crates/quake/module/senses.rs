//! Cuts a frame down to what a player in one seat could see and hear. All that a bot learns passes through here.

use crate::FRAME_MS;
use crate::chronicle::Chronicle;
use crate::engine::{self, WORLD_ENTITY};
use crate::memory::Memory;
use crate::wire::{Angles, Flag, FlagInView, Player, Sensation, SpotInView, Vec3, View};

/// Half of the field of view, in yaw and in pitch.
const HALF_FIELD_DEGREES: f32 = 45.0;
const HEARING_RANGE: f32 = 800.0;
/// Item spots are many and stay put, so each is looked at anew only this often, or when its item comes or goes.
const FRAMES_PER_GLANCE: usize = 5;

struct Eye {
    at: Vec3,
    view: Angles,
    forward: Vec3,
}

impl Eye {
    fn faces(&self, point: Vec3) -> bool {
        let offset = point - self.at;
        offset.dot(self.forward) > 0.0 && self.view.gap(offset.angles()) <= HALF_FIELD_DEGREES
    }

    fn sees(&self, point: Vec3) -> bool {
        self.faces(point) && engine::clear_line(self.at, point)
    }
}

#[derive(Default)]
pub struct Senses {
    /// For each item spot in sight, whether the item was there.
    glances: Vec<Option<bool>>,
    before: Player,
    hits: i32,
    in_air: bool,
}

impl Senses {
    pub fn sense(&mut self, seat: u8, chronicle: &Chronicle, memory: &Memory) -> View {
        let frame = &chronicle.frame;
        let state = memory.client(seat);
        let me = state.player(seat);
        let mut view = View { me, ..View::default() };
        let eye = Eye { at: state.eye(), view: me.figure.view, forward: me.figure.view.forward() };

        if me.alive {
            let shows = |player: &&Player| {
                player.figure.firing || !memory.client(player.figure.client).invisible()
            };
            let others =
                frame.players.iter().filter(|player| player.alive && player.figure.client != seat);
            let in_sight = |origin: Vec3| eye.sees(origin) || eye.sees(origin.raised(24.0));
            view.players.extend(
                others
                    .filter(shows)
                    .map(|player| player.figure)
                    .filter(|seen| in_sight(seen.origin)),
            );
            view.missiles.extend(frame.missiles.iter().filter(|missile| eye.sees(missile.origin)));
            view.dropped.extend(frame.dropped.iter().filter(|dropped| eye.sees(dropped.origin)));
            self.glance_at_spots(&eye, chronicle, &mut view);
            listen(chronicle, &mut view);
        }
        let flag_in_view = |flag: &Flag| {
            let seen = match flag.carrier {
                Some(carrier) => {
                    carrier == seat || view.players.iter().any(|seen| seen.client == carrier)
                }
                None => me.alive && eye.sees(flag.origin),
            };
            FlagInView {
                home: flag.home,
                held: flag.carrier.is_some(),
                seen: seen.then_some(*flag),
            }
        };
        view.flags = frame.flags.iter().map(flag_in_view).collect();
        let own_pickups = frame.pickups.iter().filter(|pickup| pickup.client == seat);
        view.sensations.extend(own_pickups.map(|&pickup| Sensation::Picked { pickup }));
        self.feel(memory, &mut view);
        view
    }

    fn glance_at_spots(&mut self, eye: &Eye, chronicle: &Chronicle, view: &mut View) {
        let turn = (chronicle.frame.time / FRAME_MS) as usize;
        self.glances.resize(chronicle.spots.len(), None);
        for (index, (spot, glance)) in chronicle.spots.iter().zip(&mut self.glances).enumerate() {
            let stocked = chronicle.frame.stocked[index];
            if (turn + index).is_multiple_of(FRAMES_PER_GLANCE) || *glance == Some(!stocked) {
                *glance = eye.sees(spot.origin).then_some(stocked);
            } else if glance.is_some() && !eye.faces(spot.origin) {
                *glance = None;
            }
            view.spots.extend(glance.map(|stocked| SpotInView { spot: index as u16, stocked }));
        }
    }

    fn feel(&mut self, memory: &Memory, view: &mut View) {
        /// Health and armour above full each wear off by a point a second.
        const DECAY: i32 = 2;
        let (me, before) = (view.me, self.before);
        let state = memory.client(me.figure.client);

        if before.alive && before.health + before.armour - me.health - me.armour > DECAY {
            let attacker = state.last_attacker();
            view.sensations.push(Sensation::Hurt {
                health_lost: (before.health - me.health).max(0),
                attacker: view
                    .players
                    .iter()
                    .map(|seen| seen.client)
                    .find(|&seen| i32::from(seen) == attacker),
                by_world: attacker == WORLD_ENTITY,
            });
        }
        if state.hits() > self.hits {
            view.sensations.push(Sensation::Hit { times: state.hits() - self.hits });
        }
        if me.alive && self.in_air && state.on_ground() {
            view.sensations.push(Sensation::Landed);
        }
        (self.before, self.hits, self.in_air) = (me, state.hits(), !state.on_ground());
    }
}

fn listen(chronicle: &Chronicle, view: &mut View) {
    let me = view.me.figure;
    let audible = |client: u8, origin: Vec3| {
        client != me.client && origin.distance(me.origin) <= HEARING_RANGE
    };
    for sound in chronicle.sounds.iter().filter(|sound| audible(sound.client, sound.origin)) {
        view.sensations.push(Sensation::HeardPlayer {
            client: sound.client,
            origin: sound.origin,
            noise: sound.noise,
        });
    }
    for &pickup in
        chronicle.frame.pickups.iter().filter(|pickup| audible(pickup.client, pickup.origin))
    {
        view.sensations.push(Sensation::HeardPickup { pickup });
    }
}
