//! What a client is told before play.

use gamebots::{
    Handshake, Id, Rotation, Vec3,
    messages::{self, GameInfo, Item, ItemType},
};
use level::{Level, Mover, MoverKind};
use world::{MAX_SEATS, Rules, seconds};

use crate::{
    catalogue::{Ammo, Delivery, FireMode, ItemClass, Trigger, Weapon},
    flags::Flag,
    pickups::{Pickups, weapons_stay},
};

pub(crate) fn compose(level: &Level, game: GameInfo, pickups: &Pickups) -> Handshake {
    let spots = pickups.spots();
    // The host can hand out any weapon, and a client must know it by then.
    let mut classes: Vec<_> = Weapon::ALL.map(ItemClass::Weapon).into();
    for spot in spots {
        if !classes.contains(&spot.loot.class) {
            classes.push(spot.loot.class);
        }
    }
    let mut nav = level.nav_points().to_vec();
    for point in
        nav.iter_mut().map(|node| &mut node.point).filter(|point| point.item_spot == Some(true))
    {
        point.item_spawned =
            spots.iter().find(|spot| spot.nav_point == point.id).map(|spot| spot.is_spawned(0));
    }
    let items = spots
        .iter()
        .map(|spot| Item { nav_point: Some(spot.nav_point.clone()), ..spot.loot.describe() });
    let movers = level.movers().iter().map(|mover| messages::Mover {
        base_position: Some(mover.base),
        base_rotation: Some(Rotation::default()),
        delay_time: Some(seconds(mover.delay_ticks) as f32),
        nav_point: Some(mover.nav_point.clone()),
        ..describe_mover(mover)
    });
    let item_types = classes.into_iter().map(describe_class).collect();
    Handshake {
        game,
        item_types,
        nav,
        movers: movers.collect(),
        items: items.collect(),
        ..Handshake::default()
    }
    .rounded()
}

pub(crate) fn game_info(level: &Level, rules: &Rules, flags: &[Flag]) -> GameInfo {
    GameInfo {
        weapon_stay: weapons_stay(rules),
        red_base: flags.first().map(|flag| flag.base),
        blue_base: flags.last().map(|flag| flag.base),
        ..rules.game_info(level.name(), MAX_SEATS)
    }
}

/// A mover at rest, with the attributes that the handshake and a batch share.
pub(crate) fn describe_mover(mover: &Mover) -> messages::Mover {
    messages::Mover {
        id: mover.id.clone(),
        location: mover.base,
        class: Id::from_static("Engine.Mover"),
        move_time: seconds(mover.move_ticks) as f32,
        open_time: seconds(mover.open_ticks) as f32,
        state: Id::from_static(if mover.kind == MoverKind::Lift {
            "StandOpenTimed"
        } else {
            "TriggerOpenTimed"
        }),
        ..messages::Mover::default()
    }
}

/// Where a mover's navigation point is: a lift's rides along, and a door's stays in the doorway.
pub(crate) fn marker(mover: &Mover, offset: Vec3) -> Vec3 {
    if mover.kind == MoverKind::Lift { mover.marker + offset } else { mover.marker }
}

fn describe_class(class: ItemClass) -> ItemType {
    let mut described = ItemType {
        inventory_type: class.inventory(),
        pickup_type: class.pickup(),
        kind: class.kind(),
        respawn_time: Some(seconds(class.respawn_ticks()) as f32),
        ..ItemType::default()
    };
    match class {
        ItemClass::Weapon(weapon) => {
            let primary = weapon.mode(Trigger::Primary);
            described.melee = Some(weapon == Weapon::ShieldGun);
            described.sniping =
                Some(matches!(&primary.delivery, Delivery::Instant(bullet) if bullet.sniping));
            described.uses_alt_ammo = Some(weapon.second_ammo().is_some());
            described.primary = describe_mode(primary);
            described.secondary = describe_mode(weapon.mode(Trigger::Alternate));
        }
        ItemClass::AmmoFor(weapon) => {
            described.amount = Some(class.amount());
            described.primary = describe_ammo(weapon.ammo());
        }
        ItemClass::DoubleDamage => {}
        _ => {
            described.amount = Some(class.amount());
            described.super_heal =
                (class.kind() == gamebots::ItemKind::Health).then(|| class.heals_beyond_full());
        }
    }
    described
}

fn describe_ammo(ammo: Ammo) -> messages::FireMode {
    let spec = ammo.spec();
    messages::FireMode {
        ammo_type: Some(spec.class.clone()),
        initial_amount: Some(spec.start),
        max_amount: Some(spec.most),
        ..messages::FireMode::default()
    }
}

fn describe_mode(mode: &FireMode) -> messages::FireMode {
    let mut described = messages::FireMode {
        class: Some(mode.class.clone()),
        instant_hit: Some(matches!(mode.delivery, Delivery::Instant(_))),
        fire_on_release: Some(mode.charge.is_some()),
        mode_exclusive: Some(true),
        fire_rate: Some(mode.interval_ms as f32 / 1000.0),
        spread: Some(mode.spread),
        ammo_per_fire: Some(mode.cost),
        ..describe_ammo(mode.ammo)
    };
    match &mode.delivery {
        Delivery::Instant(bullet) => {
            (described.damage_min, described.damage_max) =
                (Some(bullet.damage.0), Some(bullet.damage.1));
            described.fire_count = Some(1);
            described.max_range = Some(bullet.range);
            described.damage_type = Some(bullet.harm.class.clone());
        }
        Delivery::Launch { missile, count } => {
            let life_span = seconds(missile.life) as f32;
            let top_speed = missile.thrust.map_or(missile.speed, |(_, top)| top);
            described.fire_count = Some(*count);
            described.splash_damage = Some(missile.blow.radius > 0.0);
            described.aim_at_feet = Some(missile.is_best_at_the_feet());
            described.tossed = Some(missile.falls);
            described.lead_target = Some(true);
            described.max_range = Some(missile.range());
            described.damage_type = Some(missile.blow.harm.class.clone());
            described.projectile_type = Some(missile.class.clone());
            described.damage = Some(missile.blow.damage);
            described.speed = Some(missile.speed);
            described.max_speed = Some(top_speed);
            described.life_span = Some(life_span);
            described.damage_radius = Some(missile.blow.radius);
            described.toss_up_speed = Some(missile.toss);
        }
        Delivery::Block | Delivery::Zoom => {}
    }
    described
}
