//! Items on the map, and those that players drop.

use gamebots::{
    Id, Vec3,
    messages::{InventoryAdded, Item, PickedUp, Thrown},
    ut,
};
use level::ItemSpot;
use world::{Event, Rules, SeatId};

use crate::{
    Arena, Ticks,
    catalogue::{DOUBLE_DAMAGE_TICKS, ItemClass, Weapon},
    player::Player,
    ticks,
};

const HALF_HEIGHT: f32 = 22.0;
/// No item can be touched from farther than this.
const LONGEST_REACH: f32 = 95.0;
const LOOSE_TICKS: Ticks = ticks(16.0);
const THROW_DISTANCE: f32 = 150.0;
/// A thrown weapon is in the air this long.
const THROW_TICKS: Ticks = ticks(0.75);

/// In team games a weapon stays on its spot for everyone who does not have it.
pub(crate) fn weapons_stay(rules: &Rules) -> bool {
    rules.mode.has_teams()
}

/// Something that can be picked up.
#[derive(Clone, Debug)]
pub(crate) struct Loot {
    pub id: Id,
    pub class: ItemClass,
    pub location: Vec3,
    amount: i32,
    dropped: bool,
}

impl Loot {
    pub fn new(id: Id, class: ItemClass, location: Vec3) -> Loot {
        Loot { id, class, location, amount: class.amount(), dropped: false }
    }

    #[inline]
    pub fn describe(&self) -> Item {
        let Loot { location, amount, dropped, .. } = *self;
        let (id, class) = (self.id.clone(), self.class.pickup());
        Item {
            id,
            location,
            amount,
            visible: false,
            dropped,
            class,
            nav_point: None,
            extra: Vec::new(),
        }
    }

    fn is_touched_by(&self, player: &Player) -> bool {
        player.touches(self.location, self.class.radius(), HALF_HEIGHT)
    }
}

/// A place where an item appears.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub loot: Loot,
    pub nav_point: Id,
    pub back_at: Ticks,
}

impl Spot {
    pub fn is_spawned(&self, now: Ticks) -> bool {
        now >= self.back_at
    }
}

#[derive(Clone, Debug)]
struct Loose {
    number: u64,
    loot: Loot,
    lands_at: Ticks,
    gone_at: Ticks,
}

#[derive(Debug)]
pub(crate) struct Pickups {
    spots: Vec<Spot>,
    loose: Vec<Loose>,
    dropped_so_far: u64,
}

/// A ball in which a body can touch no item spot, so that most ticks need not look at any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clearing {
    centre: Vec3,
    radius: f32,
}

impl Pickups {
    pub fn new(spots: &[ItemSpot], classes: Vec<ItemClass>) -> Pickups {
        let spots = spots.iter().zip(classes).map(|(spot, class)| Spot {
            loot: Loot::new(spot.id.clone(), class, spot.location),
            nav_point: spot.nav_point.clone(),
            back_at: class.delay_ticks(),
        });
        Pickups { spots: spots.collect(), loose: Vec::new(), dropped_so_far: 0 }
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The dropped items, each with a number of its own.
    pub fn loose(&self) -> impl Iterator<Item = (u64, &Loot)> {
        self.loose.iter().map(|loose| (loose.number, &loose.loot))
    }

    pub fn loose_location(&self, id: &Id) -> Option<Vec3> {
        self.loose().find(|(_, loot)| loot.id == *id).map(|(_, loot)| loot.location)
    }

    pub fn clear_expired(&mut self, now: Ticks) {
        self.loose.retain(|loose| now < loose.gone_at);
    }
}

impl Arena {
    pub(crate) fn touch_items(&mut self, seat: SeatId) {
        let player = &mut self.players[seat];
        if player.settings.auto_pickup_off {
            return;
        }
        let (location, Clearing { centre, radius }) = (player.location(), player.life.clearing);
        if location.distance_squared(centre) >= radius * radius {
            let distances =
                self.pickups.spots.iter().map(|spot| spot.loot.location.distance_squared(location));
            let radius = (distances.fold(f32::INFINITY, f32::min).sqrt() - LONGEST_REACH).max(0.0);
            player.life.clearing = Clearing { centre: location, radius };
            if radius == 0.0 {
                self.take_from_spots(seat, |_| true);
            }
        }
        self.take_loose(seat, |_| true);
    }

    pub(crate) fn pick(&mut self, seat: SeatId, id: &Id) {
        self.take_from_spots(seat, |loot| loot.id == *id);
        self.take_loose(seat, |loot| loot.id == *id);
    }

    fn take_from_spots(&mut self, seat: SeatId, is_wanted: impl Fn(&Loot) -> bool) {
        for index in 0..self.pickups.spots.len() {
            let (spot, player) = (&self.pickups.spots[index], &self.players[seat]);
            if !(spot.loot.is_touched_by(player)
                && spot.is_spawned(self.now)
                && is_wanted(&spot.loot))
            {
                continue;
            }
            let stays = match spot.loot.class {
                ItemClass::Weapon(weapon)
                    if weapons_stay(&self.rules) && player.life.inventory.has(weapon) =>
                {
                    continue;
                }
                ItemClass::Weapon(_) => weapons_stay(&self.rules),
                _ => false,
            };
            let loot = spot.loot.clone();
            if self.take(seat, &loot) && !stays {
                self.pickups.spots[index].back_at = self.now + loot.class.respawn_ticks();
            }
        }
    }

    fn take_loose(&mut self, seat: SeatId, is_wanted: impl Fn(&Loot) -> bool) {
        let touched = self.pickups.loose.iter().position(|loose| {
            loose.loot.is_touched_by(&self.players[seat])
                && self.now >= loose.lands_at
                && is_wanted(&loose.loot)
        });
        if let Some(index) = touched {
            let loose = self.pickups.loose.remove(index);
            self.take(seat, &loose.loot);
        }
    }

    fn take(&mut self, seat: SeatId, loot: &Loot) -> bool {
        let taken = self.give(seat, loot);
        if taken {
            self.players[seat].standing.pickups += 1;
            self.make_pickup_sound(seat, loot);
            self.chronicle.note(|| Event::Pickup {
                seat,
                class: loot.class.pickup(),
                location: loot.location,
            });
        }
        taken
    }

    /// Gives an item to a player, unless it is of no use to it.
    pub(crate) fn give(&mut self, seat: SeatId, loot: &Loot) -> bool {
        let player = &mut self.players[seat];
        let mut picked = PickedUp {
            id: loot.id.object().cloned().unwrap_or_else(|| self.names.id("Gift", 0)),
            location: loot.location,
            amount: loot.amount,
            dropped: loot.dropped,
            class: loot.class.pickup(),
            ..PickedUp::default()
        };
        let inventory = &mut player.life.inventory;
        let useful = match loot.class {
            ItemClass::Weapon(weapon) => {
                let second = weapon.second_ammo().filter(|_| !loot.dropped);
                picked.inventory_id = self.names.carried(weapon);
                picked.secondary_amount = Some(second.map_or(0, |ammo| ammo.spec().start));
                inventory.stock(weapon.ammo(), loot.amount);
                second.map(|ammo| inventory.stock(ammo, ammo.spec().start));
                if inventory.add(weapon) {
                    let (id, class) = (picked.inventory_id.clone(), loot.class.inventory());
                    player.tell(InventoryAdded {
                        id,
                        class,
                        pickup_type: loot.class.pickup(),
                        extra: Vec::new(),
                    });
                }
                true
            }
            ItemClass::AmmoFor(weapon) => {
                let second = weapon
                    .second_ammo()
                    .is_some_and(|ammo| inventory.stock(ammo, ammo.spec().pack));
                inventory.stock(weapon.ammo(), loot.amount) || second
            }
            ItemClass::MiniHealth | ItemClass::Health | ItemClass::SuperHealth => {
                player.heal(loot.amount, loot.class.heals_beyond_full())
            }
            ItemClass::Shield => player.life.armour.refill_small(),
            ItemClass::SuperShield => player.life.armour.add(loot.amount as f32),
            ItemClass::Adrenaline => {
                player.gain_adrenaline(loot.amount as f32);
                true
            }
            ItemClass::DoubleDamage => {
                player.life.double_damage_until = self.now + DOUBLE_DAMAGE_TICKS;
                true
            }
        };
        if useful {
            player.tell(picked);
        }
        useful
    }

    pub(crate) fn throw_weapon(&mut self, seat: SeatId) {
        let life = &self.players[seat].life;
        let (weapon, from) = (life.inventory.in_hand, life.body.location);
        if weapon == Weapon::ShieldGun {
            return;
        }
        let ahead = life.view.heading().extend(0.0);
        let wall = self.level.trace(
            &self.movers,
            from,
            from + ahead * (THROW_DISTANCE + ut::PLAYER_RADIUS),
        );
        let room = wall.map_or(THROW_DISTANCE, |hit| {
            (hit.location.distance(from) - 2.0 * ut::PLAYER_RADIUS).max(0.0)
        });
        self.drop_weapon(seat, from + ahead * room, THROW_TICKS);
        self.players[seat].tell(Thrown { id: self.names.carried(weapon), extra: Vec::new() });
        self.players[seat].eyes.look_again();
        self.draw_best_weapon(seat);
    }

    /// Takes the weapon out of a player's hand. If it is loaded, it comes to rest below `location`.
    pub(crate) fn drop_weapon(&mut self, seat: SeatId, location: Vec3, flight: Ticks) {
        let inventory = &mut self.players[seat].life.inventory;
        let weapon = inventory.in_hand;
        let amount = inventory.remove(weapon);
        if let Some(location) =
            self.resting_place(location).filter(|_| amount > 0 && weapon != Weapon::ShieldGun)
        {
            self.pickups.dropped_so_far += 1;
            let number = self.pickups.dropped_so_far;
            let id = self.names.id("id", number);
            let loot =
                Loot { id, class: ItemClass::Weapon(weapon), location, amount, dropped: true };
            self.pickups.loose.push(Loose {
                number,
                loot,
                lands_at: self.now + flight,
                gone_at: self.now + LOOSE_TICKS,
            });
        }
    }

    /// Where a thing dropped here comes to lie, unless it is lost.
    pub(crate) fn resting_place(&self, location: Vec3) -> Option<Vec3> {
        self.level.floor_below(&self.movers, location).filter(|&rest| !self.level.is_harmful(rest))
    }
}
