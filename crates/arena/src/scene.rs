//! The whole truth, for spectators.

use world::{Event, ItemView, LooseItem, PlayerView, ProjectileView, Scene, World, seconds};

use crate::{Arena, flags::Flag};

/// Bounds the memory that a spectator who stops looking can cost.
const MOST_EVENTS: usize = 10_000;

/// The events since the last scene. It keeps none until a scene is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Chronicle {
    events: Vec<Event>,
    watched: bool,
}

impl Chronicle {
    #[inline]
    pub fn note(&mut self, event: impl FnOnce() -> Event) {
        if self.watched && self.events.len() < MOST_EVENTS {
            self.events.push(event());
        }
    }
}

fn refill<T>(list: &mut Vec<T>, entries: impl Iterator<Item = T>) {
    list.clear();
    list.extend(entries);
}

impl Arena {
    pub(crate) fn depict(&mut self, scene: &mut Scene) {
        self.chronicle.watched = true;
        refill(&mut scene.events, self.chronicle.events.drain(..));

        let players = self.players.iter().enumerate().filter(|(_, player)| player.is_playing());
        let players = players.map(|(seat, player)| {
            let life = &player.life;
            let weapon = life.inventory.in_hand;
            PlayerView {
                seat,
                id: player.id.clone(),
                name: player.name.clone(),
                team: player.team(),
                alive: player.is_alive(),
                location: life.body.location,
                velocity: life.body.velocity,
                rotation: life.view.rotation(),
                crouched: life.body.is_crouched(),
                health: if player.is_alive() { life.health } else { 0 },
                armor: life.armour.total(),
                adrenaline: player.adrenaline as i32,
                weapon: weapon.spec().class.clone(),
                ammo: life.inventory.ammo(weapon.ammo()),
                firing: player.is_alive() && life.gun.trigger().is_some(),
                double_damage: player.is_alive() && self.now < life.double_damage_until,
                score: player.standing.score,
                deaths: player.standing.deaths,
            }
        });
        let items = self.pickups.spots().iter().map(|spot| {
            let spawned = spot.is_spawned(self.now);
            ItemView { spawned, back_at: (!spawned).then(|| seconds(spot.back_at)) }
        });
        let loose = self
            .pickups
            .loose()
            .map(|(_, loot)| LooseItem { class: loot.class.pickup(), location: loot.location });
        let projectiles = self.projectiles.iter().map(|shot| ProjectileView {
            number: shot.number,
            class: shot.missile.class.clone(),
            location: shot.location,
            owner: Some(shot.owner),
        });
        refill(&mut scene.players, players);
        refill(&mut scene.items, items);
        refill(&mut scene.loose_items, loose);
        refill(&mut scene.projectiles, projectiles);
        refill(
            &mut scene.movers,
            (0..self.level.movers().len()).map(|index| self.movers.offset(index)),
        );
        refill(&mut scene.flags, self.flags.iter().map(Flag::view));
        scene.team_scores = self.team_scores();
    }
}
