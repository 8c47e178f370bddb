//! The whole truth of a frame, for spectators.

use gamebots::Vec3;
use world::{
    Event, FlagEvent, FlagView, ItemView, LooseItem, PlayerView, ProjectileView, Scene, Team,
};

use crate::{
    catalog,
    level::Level,
    roster::Roster,
    units::{to_rotation, to_team, to_unreal},
    wire::{Flag, Frame, Player},
};

/// Gathers what a scene needs from more than one frame.
#[derive(Default)]
pub struct Camera {
    pub events: Vec<Event>,
    /// By the module's item spots.
    back_at: Vec<Option<f64>>,
}

impl Camera {
    pub fn film(&mut self, before: &Frame, now: &Frame, time: f64, level: &Level, roster: &Roster) {
        let seat_of = |client: Option<u8>| roster.seat_of(client?);
        self.back_at.resize(level.spots.len(), None);
        for pickup in &now.pickups {
            let (Some(seat), Some(kind)) =
                (seat_of(Some(pickup.client)), catalog::pickup(pickup.kind))
            else {
                continue;
            };
            self.events.push(Event::Pickup {
                seat,
                class: kind.class.clone(),
                location: to_unreal(pickup.origin),
            });
            if let Some(spot) = pickup.spot {
                self.back_at[usize::from(spot)] =
                    Some(time + f64::from(kind.respawn_seconds(level.mode)));
            }
        }
        for player in &now.players {
            let Some(seat) = seat_of(Some(player.figure.client)) else { continue };
            let from = to_unreal(player.figure.origin);
            let weapon = || catalog::weapon_class(player.figure.weapon);
            self.events.extend(player.shot.map(|end| Event::Shot {
                seat,
                weapon: weapon(),
                from,
                to: to_unreal(end),
            }));
            let earlier =
                before.players.iter().find(|earlier| earlier.figure.client == player.figure.client);
            // One point is only the wearing off of health above full.
            if let Some(amount) = earlier
                .map(|earlier| earlier.health.max(0) - player.health.max(0))
                .filter(|&lost| lost > 1)
            {
                self.events.push(Event::Damage {
                    victim: seat,
                    attacker: seat_of(player.last_attacker),
                    amount,
                });
            }
            for death in now.obituaries.iter().filter(|death| death.victim == player.figure.client)
            {
                let damage_type = catalog::damage_type(death.means);
                self.events.push(Event::Kill {
                    victim: seat,
                    killer: seat_of(death.killer),
                    damage_type,
                    location: from,
                });
            }
        }
        for gone in before
            .missiles
            .iter()
            .filter(|missile| now.missiles.iter().all(|other| other.entity != missile.entity))
        {
            let splash = catalog::weapon(gone.weapon)
                .map(|weapon| weapon.splash)
                .filter(|&radius| radius > 0.0);
            self.events.extend(
                splash.map(|radius| Event::Explosion { location: to_unreal(gone.origin), radius }),
            );
        }
        for (team, (was, is)) in Team::BOTH.into_iter().zip(before.flags.iter().zip(&now.flags)) {
            let rival = team.rival() as usize;
            let scored = now.team_scores[rival] > before.team_scores[rival];
            let seat = seat_of(is.carrier.or(was.carrier));
            self.events.extend(flag_event(was, is, scored).map(|what| Event::Flag {
                team,
                what,
                seat,
            }));
        }
    }

    pub fn develop(&mut self, frame: &Frame, level: &Level, roster: &Roster, scene: &mut Scene) {
        scene.players.clear();
        scene.players.extend(frame.players.iter().filter_map(|player| player_view(player, roster)));
        scene.players.sort_by_key(|player| player.seat);

        let listed =
            frame.stocked.iter().enumerate().filter(|(spot, _)| level.spots[*spot].is_some());
        let back_at = |spot: usize| self.back_at.get(spot).copied().flatten();
        scene.items.clear();
        scene.items.extend(listed.map(|(spot, &spawned)| ItemView {
            spawned,
            back_at: back_at(spot).filter(|_| !spawned),
        }));

        scene.loose_items.clear();
        scene.loose_items.extend(frame.dropped.iter().filter_map(|dropped| {
            Some(LooseItem {
                class: catalog::pickup(dropped.kind)?.class.clone(),
                location: to_unreal(dropped.origin),
            })
        }));
        scene.projectiles.clear();
        scene.projectiles.extend(frame.missiles.iter().filter_map(|missile| {
            Some(ProjectileView {
                number: missile.entity.into(),
                class: catalog::weapon(missile.weapon)?.projectile.clone(),
                location: to_unreal(missile.origin),
                owner: roster.seat_of(missile.owner),
            })
        }));

        // The map's first model is the level itself.
        scene.movers.clear();
        for mover in frame.movers.iter().filter(|mover| mover.model > 0) {
            scene.movers.resize(scene.movers.len().max(mover.model.into()), Vec3::ZERO);
            scene.movers[usize::from(mover.model) - 1] = to_unreal(mover.origin);
        }
        scene.flags.clear();
        scene.flags.extend(Team::BOTH.into_iter().zip(&frame.flags).map(|(team, flag)| FlagView {
            team,
            location: to_unreal(flag.origin),
            holder: flag.carrier.and_then(|carrier| roster.seat_of(carrier)),
            home: flag.home,
        }));
        scene.team_scores = level.mode.has_teams().then_some(frame.team_scores);
        scene.events.clear();
        scene.events.append(&mut self.events);
    }
}

fn flag_event(was: &Flag, is: &Flag, scored: bool) -> Option<FlagEvent> {
    match (was.carrier, is.carrier) {
        (before, Some(now)) if before != Some(now) => Some(FlagEvent::Taken),
        (Some(_), None) if scored => Some(FlagEvent::Captured),
        _ if is.home && !was.home => Some(FlagEvent::Returned),
        (Some(_), None) => Some(FlagEvent::Dropped),
        _ => None,
    }
}

fn player_view(player: &Player, roster: &Roster) -> Option<PlayerView> {
    let figure = player.figure;
    let seat = roster.seat_of(figure.client)?;
    let member = roster.get(seat)?;
    Some(PlayerView {
        seat,
        id: member.id.clone(),
        name: member.name.clone(),
        team: to_team(figure.team),
        alive: player.alive,
        location: to_unreal(figure.origin),
        velocity: to_unreal(figure.velocity),
        rotation: to_rotation(figure.view),
        crouched: figure.crouched,
        health: player.health.max(0),
        armor: player.armour,
        adrenaline: 0,
        weapon: catalog::weapon_class(figure.weapon),
        ammo: catalog::weapon(figure.weapon).map_or(0, |weapon| weapon.ammo(&player.ammo)),
        firing: figure.firing,
        double_damage: player.quad_until > 0,
        score: player.score,
        deaths: member.standing.deaths,
    })
}
