//! The thesis' `NavPointUtils` and `ItemUtils` (sections 4.14.4 and 4.14.5), as internal actions.

use agentspeak::{ActionResult, Call, Term};
use nav::ItemKind::{self, *};

use super::actor::{Actor, Entry, answer, answer_each, entries, location};
use super::names::coordinates;
use crate::Place;
use crate::atlas::simple_name;

pub(super) const QUERIES: &[Entry] = entries! { query:
    "ias.find_closest(X,Y,Z,Point)" "The navigation point nearest to these coordinates."
        |bot, call| {
            let nearest = bot.model().atlas().graph().nearest(location(call, 0)?);
            answer(call, 3, nearest.map(|point| [bot.names.point(point)]))
        };
    "ias.find_closest(Place,Point)" "The navigation point nearest to a place, other than the place itself."
        |bot, call| {
            let place = bot.place(call, 0)?;
            let nearest = bot.model().position(&place).and_then(|at| {
                bot.model().atlas().graph().nearest_by(at, |point, other| {
                    if place == Place::Point(point) { f32::INFINITY } else { other.distance_squared(at) }
                })
            });
            answer(call, 1, nearest.map(|point| [bot.names.point(point)]))
        };
    "ias.get_nav_point_by_id(Point,X,Y,Z)" "Each navigation point, and where it is."
        |bot, call| answer_each(call, 0, bot.model().atlas().graph().node_ids().map(|point| {
            let [x, y, z] = coordinates(bot.model().atlas().point(point).location);
            [bot.names.point(point), x, y, z]
        }));
    "ias.has_item(Point)" "Whether an item spawns at a navigation point."
        |bot, call| {
            let place = bot.place(call, 0)?;
            Ok(matches!(place, Place::Point(point) if bot.model().atlas().point(point).item.is_some()).into())
        };
    "ias.find_item_by_id(Item,Type,Point)" "Each item, its type and its navigation point."
        |bot, call| answer_each(call, 0, bot.model().atlas().items.iter().enumerate().map(|(id, item)| {
            [bot.names.item(id), bot.names.class(item.class), bot.names.point(item.point)]
        }));
    "ias.find_items_by_type(Type,Items)" "The items of a type."
        |bot, call| {
            call.text(0)?;
            let class = bot.names.to_class(call.term(0)?, bot.model());
            let items = bot.model().atlas().items.iter().enumerate().filter(|item| Some(item.1.class) == class);
            call.answer(1, Term::list(items.map(|item| bot.names.item(item.0))))
        };
    "ias.simple_name(Text,Name)" "The atom for an id or class of the world: `\"XWeapons.MinigunPickup\"` gives `minigun`."
        |_, call| call.answer(1, Term::atom(&*simple_name(call.text(0)?)));
    "ias.is_weapon(Item)" "Whether an item or type is a weapon." |bot, call| is(Weapon, bot, call);
    "ias.is_ammo(Item)" "Whether it is ammo." |bot, call| is(Ammo, bot, call);
    "ias.is_health_pack(Item)" "Whether it is health." |bot, call| is(Health, bot, call);
    "ias.is_shield(Item)" "Whether it is armour." |bot, call| is(Shield, bot, call);
    "ias.is_adrenaline(Item)" "Whether it is adrenaline." |bot, call| is(Adrenaline, bot, call);
    "ias.is_damage_pack(Item)" "Whether it is double damage." |bot, call| is(Damage, bot, call);
    "ias.get_weapons(Items)" "The map's weapons." |bot, call| items(Weapon, bot, call);
    "ias.get_ammo(Items)" "Its ammo." |bot, call| items(Ammo, bot, call);
    "ias.get_health(Items)" "Its health." |bot, call| items(Health, bot, call);
    "ias.get_shield(Items)" "Its armour." |bot, call| items(Shield, bot, call);
    "ias.get_adrenaline(Items)" "Its adrenaline." |bot, call| items(Adrenaline, bot, call);
    "ias.get_damage(Items)" "Its double damage." |bot, call| items(Damage, bot, call);
    "ias.get_weapon_np(Points)" "The navigation points with weapons." |bot, call| points(Weapon, bot, call);
    "ias.get_ammo_np(Points)" "Those with ammo." |bot, call| points(Ammo, bot, call);
    "ias.get_health_np(Points)" "Those with health." |bot, call| points(Health, bot, call);
    "ias.get_shield_np(Points)" "Those with armour." |bot, call| points(Shield, bot, call);
    "ias.get_adrenaline_np(Points)" "Those with adrenaline." |bot, call| points(Adrenaline, bot, call);
    "ias.get_damage_np(Points)" "Those with double damage." |bot, call| points(Damage, bot, call);
};

fn is(kind: ItemKind, bot: &Actor, call: &Call) -> ActionResult {
    call.text(0)?;
    let class = bot.names.to_class(call.term(0)?, bot.model());
    Ok(class.is_some_and(|class| bot.model().atlas().classes[class].kind == Some(kind)).into())
}

fn items(kind: ItemKind, bot: &Actor, call: &mut Call) -> ActionResult {
    let items =
        bot.model().atlas().items.iter().enumerate().filter(|item| item.1.kind == Some(kind));
    call.answer(0, Term::list(items.map(|item| bot.names.item(item.0))))
}

fn points(kind: ItemKind, bot: &Actor, call: &mut Call) -> ActionResult {
    let items = bot.model().atlas().items.iter().filter(|item| item.kind == Some(kind));
    call.answer(0, Term::list(items.map(|item| bot.names.point(item.point))))
}
