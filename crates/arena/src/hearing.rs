//! What a player can hear. Sound passes through walls.

use gamebots::{
    Id, Rotation, Vec3,
    messages::{HeardNoise, HeardPickup},
};
use world::SeatId;

use crate::{Arena, Ticks, pickups::Loot, player::Player, ticks};

/// Each kind of sound is reported at most this often.
const REPORT_EVERY: Ticks = ticks(1.0);
const PICKUP_RANGE: f32 = 1400.0;
const BODY: Id = Id::from_static("XGame.xPawn");

/// A sound that gives a player away.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Noise {
    Shot,
    /// A jump, a dodge or a landing.
    Leap,
    /// Running; a player who walks or crouches is silent.
    Footstep,
}

#[derive(Clone, Debug)]
struct Sound {
    source: Id,
    class: Id,
    location: Vec3,
    /// How much farther it could have been heard.
    loudness: f32,
}

/// The loudest sound of one kind that is not yet reported.
#[derive(Clone, Debug, Default)]
struct Channel {
    heard: Option<Sound>,
    deaf_until: Ticks,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ears {
    noises: Channel,
    pickups: Channel,
}

impl Channel {
    fn take(&mut self, now: Ticks, listener: Vec3) -> Option<(Sound, Rotation, f32)> {
        let sound = self.heard.take()?;
        self.deaf_until = now + REPORT_EVERY;
        let offset = sound.location - listener;
        Some((sound, Rotation::facing(offset), offset.length()))
    }
}

impl Player {
    pub fn report_sounds(&mut self, now: Ticks) {
        let location = self.location();
        if let Some((Sound { source, class, .. }, rotation, distance)) =
            self.life.ears.noises.take(now, location)
        {
            self.tell(HeardNoise { source, class, rotation, distance, ..Default::default() });
        }
        if let Some((Sound { source, class, .. }, rotation, distance)) =
            self.life.ears.pickups.take(now, location)
        {
            self.tell(HeardPickup { source, class, rotation, distance, ..Default::default() });
        }
    }
}

impl Arena {
    pub(crate) fn make_noise(&mut self, seat: SeatId, noise: Noise) {
        let player = &self.players[seat];
        let (range, class) = match noise {
            Noise::Shot => (2800.0, player.life.inventory.in_hand.spec().class.clone()),
            Noise::Leap => (700.0, BODY),
            Noise::Footstep => (500.0, BODY),
        };
        let sound = Sound {
            source: player.id.clone(),
            class,
            location: player.location(),
            loudness: range,
        };
        self.spread(seat, &sound, |ears| &mut ears.noises);
    }

    pub(crate) fn make_pickup_sound(&mut self, seat: SeatId, loot: &Loot) {
        let (source, class) = (loot.id.clone(), loot.class.pickup());
        let sound = Sound { source, class, location: loot.location, loudness: PICKUP_RANGE };
        self.spread(seat, &sound, |ears| &mut ears.pickups);
    }

    fn spread(
        &mut self,
        maker: SeatId,
        sound: &Sound,
        channel: impl Fn(&mut Ears) -> &mut Channel,
    ) {
        for (seat, listener) in self.players.iter_mut().enumerate() {
            if seat == maker || !listener.is_alive() {
                continue;
            }
            let loudness = sound.loudness - listener.location().distance(sound.location);
            let channel = channel(&mut listener.life.ears);
            if self.now >= channel.deaf_until
                && loudness > channel.heard.as_ref().map_or(0.0, |heard| heard.loudness)
            {
                channel.heard = Some(Sound { loudness, ..sound.clone() });
            }
        }
    }
}
