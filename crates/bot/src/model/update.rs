//! How each message changes the world model.

use gamebots::{Id, Message, Rotation, messages};
use world::Team;

use super::*;
use crate::atlas::unique_name;

/// A sound is put down to an item no farther from it than this.
const SOUND_ERROR: f32 = 150.0;

impl WorldModel {
    /// Starts a tick: forgets the events of the last one.
    pub fn advance(&mut self, time: f32) {
        self.time = time;
        self.events.clear();
    }

    /// Learns from one message.
    pub fn apply(&mut self, message: &Message) {
        match message {
            Message::Begin(begin) => self.server_time = begin.time,
            Message::End(_) => self.end_batch(),
            Message::Myself(myself) => self.see_myself(myself),
            Message::Update(update) if self.me.alive => {
                (self.me.location, self.me.velocity) = (update.location, update.velocity);
                self.me.rotation = update.rotation;
            }
            Message::Player(player) => self.see_player(player),
            Message::Item(item) if item.visible => self.see_item(item),
            Message::NavPoint(point) if point.visible => self.see_point(point),
            Message::Projectile(shot) => self.arriving.projectiles.push(Projectile {
                id: shot.id.clone(),
                class: shot.class.clone(),
                location: shot.location,
                velocity: shot.velocity,
                splash: shot.damage_radius,
            }),
            Message::Flag(flag) => self.see_flag(flag),
            Message::PlayerScore(score) => {
                if let Some(id) = self.meet(&score.id) {
                    (self.players[id].score, self.players[id].deaths) = (score.score, score.deaths);
                }
            }
            Message::TeamScore(score) => {
                if let Some(team) = Team::from_number(score.team) {
                    self.team_scores[team as usize] = Some(score.score);
                }
            }
            Message::HeardNoise(noise) => {
                self.hear(false, &noise.source, &noise.class, noise.rotation, noise.distance)
            }
            Message::HeardPickup(sound) => {
                self.hear(true, &sound.source, &sound.class, sound.rotation, sound.distance)
            }
            _ => self.apply_event(message),
        }
    }

    fn apply_event(&mut self, message: &Message) {
        match message {
            Message::Inited(inited) => self.join(inited),
            Message::Finished(_) => {
                self.leave();
                self.finished = true;
            }
            Message::GameRestart(_) => self.items.fill(ItemState::default()),
            Message::Spawned(_) => {
                // `RESPAWN` and a restart replace a body without a `DIE`.
                if self.me.alive {
                    self.die(None);
                }
                self.spawning = true;
            }
            Message::Died(died) => self.die(self.player_by_id(&died.killer)),
            Message::Killed(kill) => {
                if let Some(victim) = self.meet(&kill.victim) {
                    self.forget_body(victim);
                    self.events
                        .push(Event::Killed { victim, killer: self.player_by_id(&kill.killer) });
                }
            }
            Message::Damaged(damage) => {
                let by = damage.instigator.as_ref().and_then(|id| self.player_by_id(id));
                self.me.jostled_at = Some(self.time);
                self.events.push(Event::Damaged { amount: damage.damage, by });
            }
            Message::Bumped(_) => self.me.jostled_at = Some(self.time),
            Message::Hit(hit) => {
                if let Some(victim) = self.player_by_id(&hit.victim) {
                    let taken = &mut self.players[victim].damage_taken;
                    *taken = taken.saturating_add(hit.damage);
                    self.events.push(Event::Hit { victim, amount: hit.damage });
                }
            }
            Message::InventoryAdded(added) => self.add_weapon(added),
            Message::PickedUp(pickup) => self.pick_up(pickup),
            Message::WeaponPutAway(weapon) => {
                self.count_ammo(
                    &weapon.id,
                    weapon.primary_ammo,
                    weapon.secondary_ammo.unwrap_or(0),
                );
            }
            Message::WeaponChanged(weapon) => {
                self.me.weapon =
                    self.count_ammo(&weapon.id, weapon.primary_ammo, weapon.secondary_ammo);
            }
            Message::Thrown(thrown) => self.weapons.retain(|weapon| weapon.id != thrown.id),
            Message::Joined(joined) => {
                if let Some(id) = self.meet(&joined.id) {
                    self.players[id].display_name = joined.name.clone();
                    self.players[id].left = false;
                }
            }
            Message::Left(left) => {
                if let Some(id) = self.player_by_id(&left.id) {
                    self.forget_body(id);
                    self.players[id].left = true;
                }
            }
            Message::GlobalChat(messages::GlobalChat { id, text, .. })
            | Message::TeamChat(messages::TeamChat { id, text, .. }) => {
                self.events.push(Event::Chat { from: self.player_by_id(id), text: text.clone() });
            }
            Message::Arrived(end) => {
                self.events.push(Event::GotoEnded { id: end.id, arrived: true })
            }
            Message::NotArrived(end) => {
                self.events.push(Event::GotoEnded { id: end.id, arrived: false })
            }
            _ => {}
        }
    }

    /// The bot is no longer in the game.
    pub(crate) fn leave(&mut self) {
        self.joined = false;
        self.lose_body();
    }

    fn join(&mut self, inited: &messages::Inited) {
        (self.joined, self.finished) = (true, false);
        self.me.player = self.meet(&inited.bot_id);
        if inited.health_max > 0 {
            self.limits = Limits {
                health_full: inited.health_full,
                health_max: inited.health_max,
                armour_max: inited.shield_max,
                adrenaline_max: inited.adrenaline_max,
            };
        }
    }

    fn die(&mut self, killer: Option<PlayerId>) {
        self.lose_body();
        self.events.push(Event::Died { killer });
    }

    fn lose_body(&mut self) {
        let Me { player, team, location, adrenaline, .. } = self.me;
        self.me = Me { player, team, location, adrenaline, ..Me::default() };
        player.into_iter().for_each(|me| self.forget_body(me));
        self.weapons.clear();
        self.spare_ammo.clear();
        // No batch comes while the bot is dead.
        self.arriving = Sight::default();
        self.end_batch();
    }

    /// Another may pick up its flag before the next batch, which then still says `Held`.
    fn forget_body(&mut self, player: PlayerId) {
        self.players[player].forget();
        for flag in self.flags.iter_mut().flatten() {
            flag.holder.take_if(|holder| *holder == player);
        }
    }

    /// The entry of a player, made if it is new.
    fn meet(&mut self, id: &Id) -> Option<PlayerId> {
        if let Some(known) = self.player_by_id(id) {
            return Some(known);
        }
        let is_taken =
            |name: &str| self.atlas.landmark(name).is_some() || self.player_named(name).is_some();
        let player = Player {
            name: unique_name(id.object()?, is_taken),
            id: id.clone(),
            ..Player::default()
        };
        if self.players.len() < MAX_PLAYERS {
            self.players.push(player);
            return Some(self.players.len() - 1);
        }
        let free = self.players.iter().position(|player| player.left)?;
        self.players[free] = player;
        Some(free)
    }

    fn end_batch(&mut self) {
        self.sight.items.iter().for_each(|&item| self.items[item].visible = false);
        std::mem::swap(&mut self.sight, &mut self.arriving);
        self.sight.items.iter().for_each(|&item| self.items[item].visible = true);
        let Sight { items, points, dropped, projectiles } = &mut self.arriving;
        items.clear();
        points.clear();
        dropped.clear();
        projectiles.clear();
        for player in &mut self.players {
            player.visible = std::mem::take(&mut player.seen_in_batch);
        }
    }

    fn see_myself(&mut self, myself: &messages::Myself) {
        if myself.health <= 0 {
            return;
        }
        // A spawn counts once the location is known, so that plans for it can ask where they are.
        if std::mem::take(&mut self.spawning) || !self.me.alive {
            self.events.push(Event::Spawned);
            self.me.player = self.me.player.or_else(|| self.meet(&myself.bot_id));
            if let Some(id) = self.me.player {
                self.players[id].display_name = myself.name.clone();
            }
        }
        self.me = Me {
            alive: true,
            location: myself.location,
            velocity: myself.velocity,
            rotation: myself.rotation,
            health: myself.health,
            armour: myself.armor,
            adrenaline: myself.adrenaline,
            team: Team::from_number(myself.team).filter(|_| self.atlas.mode.has_teams()),
            weapon: self.count_ammo(&myself.weapon, myself.primary_ammo, myself.secondary_ammo),
            double_damage: myself.double_damage_until > self.server_time,
            ..self.me
        };
    }

    pub(super) fn see_player(&mut self, seen: &messages::Player) {
        if seen.spectator {
            return;
        }
        let Some(id) = self.meet(&seen.id) else { return };
        let player = &mut self.players[id];
        player.team = Team::from_number(seen.team);
        if player.display_name != seen.name {
            player.display_name = seen.name.clone();
        }
        if let Some(location) = seen.location {
            player.seen_in_batch = true;
            player.location = location;
            player.velocity = seen.velocity.unwrap_or_default();
            player.rotation = seen.rotation.unwrap_or_default();
            player.firing = seen.firing.is_some_and(|mode| mode > 0);
            player.weapon = seen.weapon.as_ref().and_then(|class| self.atlas.class_by_id(class));
            (player.seen_at, player.known_at) = (Some(self.time), Some(self.time));
        }
    }

    fn see_item(&mut self, seen: &messages::Item) {
        if let Some(item) = self.atlas.item_by_id(&seen.id) {
            self.items[item].seen(self.time);
            self.arriving.items.push(item);
        } else {
            let class = self.atlas.class_by_id(&seen.class);
            self.arriving.dropped.push(Dropped {
                id: seen.id.clone(),
                class,
                location: seen.location,
            });
        }
    }

    fn see_point(&mut self, seen: &messages::NavPoint) {
        let Some(id) = self.atlas.point_by_id(&seen.id) else { return };
        let point = self.atlas.point(id);
        self.arriving.points.push((id, seen.location.unwrap_or(point.location)));
        match point.item.zip(seen.item_spawned) {
            Some((item, true)) => self.items[item].seen(self.time),
            Some((item, false)) => {
                self.items[item].missed(self.time, self.atlas.items[item].respawn)
            }
            None => {}
        }
    }

    fn see_flag(&mut self, seen: &messages::Flag) {
        let Some(team) = Team::from_number(seen.team) else { return };
        let state = match &seen.state {
            state if state.eq_ignore_ascii_case("held") => FlagState::Held,
            state if state.eq_ignore_ascii_case("dropped") => FlagState::Dropped,
            _ => FlagState::Home,
        };
        let before = self.flags[team as usize].take();
        let base = self.position(&Place::Base(team)).filter(|_| state == FlagState::Home);
        let holder = seen.holder.as_ref().and_then(|id| self.meet(id));
        self.flags[team as usize] = Some(Flag {
            state,
            location: seen.location.or(base).or(before.as_ref().and_then(|flag| flag.location)),
            holder: holder
                .or(before.and_then(|flag| flag.holder))
                .filter(|_| state == FlagState::Held),
            visible: seen.visible,
        });
    }

    fn hear(&mut self, pickup: bool, source: &Id, class: &Id, toward: Rotation, distance: f32) {
        let location = self.me.location + toward.direction() * distance;
        let player = self.player_by_id(source);
        if let Some(player) =
            player.map(|id| &mut self.players[id]).filter(|player| !player.visible)
        {
            (player.location, player.known_at) = (location, Some(self.time));
        }
        let by_place = || {
            let class = self.atlas.class_by_id(class)?;
            let near = |item: &crate::atlas::Item| item.location.distance(location) < SOUND_ERROR;
            self.atlas.items.iter().position(|item| item.class == class && near(item))
        };
        let item = if pickup { self.atlas.item_by_id(source).or_else(by_place) } else { None };
        item.into_iter().for_each(|item| self.note_taken(item));
        self.events.push(Event::Heard { pickup, item, player, location });
    }

    fn note_taken(&mut self, id: ItemId) {
        let item = &self.atlas.items[id];
        if !(self.atlas.handshake.game.weapon_stay && item.kind == Some(nav::ItemKind::Weapon)) {
            self.items[id].taken(self.time, item.respawn);
        }
    }

    fn add_weapon(&mut self, added: &messages::InventoryAdded) {
        let known =
            self.atlas.class_by_id(&added.class).or(self.atlas.class_by_id(&added.pickup_type));
        let Some(class) = known.filter(|&class| self.atlas.classes[class].weapon.is_some()) else {
            return;
        };
        let fits = |ammo: ClassId| {
            self.atlas.classes[ammo].ammo_type == self.atlas.classes[class].ammo_type
        };
        let spare = self
            .spare_ammo
            .extract_if(.., |spare| fits(spare.0))
            .fold(0, |sum: i32, spare| sum.saturating_add(spare.1));
        self.weapons.retain(|weapon| weapon.class != class);
        self.weapons.push(Carried { id: added.id.clone(), class, ammo: [spare, 0] });
    }

    /// The server reports only the ammo of the weapon in hand; the rest is counted here.
    fn pick_up(&mut self, pickup: &messages::PickedUp) {
        let (item, class) =
            (self.atlas.item_by_id(&pickup.id), self.atlas.class_by_id(&pickup.class));
        item.into_iter().for_each(|item| self.note_taken(item));
        self.events.push(Event::Picked {
            item,
            class,
            id: pickup.id.clone(),
            amount: pickup.amount,
        });
        let Some(class) = class else { return };
        let classes = &self.atlas.classes;
        let is_ammo = classes[class].kind == Some(nav::ItemKind::Ammo);
        let takes_it = |weapon: &&mut Carried| {
            weapon.class == class
                || (is_ammo && classes[weapon.class].ammo_type == classes[class].ammo_type)
        };
        if let Some(carried) = self.weapons.iter_mut().find(takes_it) {
            let most = classes[carried.class].weapon.as_ref().map_or(0, |weapon| weapon.max_ammo);
            carried.ammo[0] = carried.ammo[0].saturating_add(pickup.amount).min(most);
            carried.ammo[1] = carried.ammo[1].saturating_add(pickup.secondary_amount.unwrap_or(0));
        } else if let Some(spare) = self.spare_ammo.iter_mut().find(|spare| spare.0 == class) {
            spare.1 = spare.1.saturating_add(pickup.amount);
        } else if is_ammo {
            self.spare_ammo.push((class, pickup.amount));
        }
    }

    fn count_ammo(&mut self, inventory_id: &Id, primary: i32, secondary: i32) -> Option<ClassId> {
        let weapon = self.weapons.iter_mut().find(|weapon| weapon.id == *inventory_id)?;
        weapon.ammo = [primary, secondary];
        Some(weapon.class)
    }
}

impl Player {
    /// What was known of its body no longer holds.
    fn forget(&mut self) {
        (self.visible, self.seen_in_batch, self.firing) = (false, false, false);
        (self.known_at, self.seen_at, self.weapon) = (None, None, None);
        self.damage_taken = 0;
    }
}
