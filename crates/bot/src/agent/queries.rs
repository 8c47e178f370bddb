//! Internal actions that ask the map and the world model. They cost nothing until they are called.

use agentspeak::{ActionError, ActionResult, Call, Outcome, Term};
use rand::seq::IndexedRandom;

use super::actor::{Actor, Entry, answer, answer_each, entries, finite, location};
use super::names::{self, coordinates, number};
use crate::atlas::ItemClass;
use crate::{ItemId, Place};

pub(super) const QUERIES: &[Entry] = entries! { query:
    "ias.distance(X1,Y1,Z1,X2,Y2,Z2,D)" "Binds `D` to the distance; if `D` is a number, succeeds when the distance is less."
        |_, call| compare(call, 6, Some(location(call, 0)?.distance(location(call, 3)?)));
    "ias.distance(Place,D)" "The same, from the bot to a place."
        |bot, call| {
            let position = bot.model().position(&bot.place(call, 0)?);
            compare(call, 1, position.map(|at| at.distance(bot.model().me.location)))
        };
    "ias.jump(X1,Y1,Z1,X2,Y2,Z2,H,V)" "The horizontal distance, and the height gained, from the first place to the second."
        |_, call| {
            let step = location(call, 3)? - location(call, 0)?;
            answer(call, 6, Some([number(step.truncate().length()), number(step.z)]))
        };
    "ias.random_location(X,Y,Z)" "Where a random navigation point is."
        |bot, call| {
            let atlas = bot.model().atlas().clone();
            answer(call, 0, atlas.points.choose(bot.body.rng()).map(|point| coordinates(point.location)))
        };
    "ias.position(Place,X,Y,Z)" "Where a place is; false if the bot does not know."
        |bot, call| answer(call, 1, bot.model().position(&bot.place(call, 0)?).map(coordinates));
    "ias.travel_time(Place,Seconds)" "How long the bot needs to get there; false if it cannot."
        |bot, call| travel_time(bot, call, &Place::Location(bot.model().me.location), 0);
    "ias.travel_time(From,To,Seconds)" "How long anyone needs from one place to another."
        |bot, call| travel_time(bot, call, &bot.place(call, 0)?, 1);
    "ias.item(Item,Kind,Type,Amount)" "Each item of the map, whether it is there or not."
        |bot, call| {
            let items = &bot.model().atlas().items;
            let range = item(bot, call).map_or(0..items.len(), |id| id..id + 1);
            answer_each(call, 0, range.map(|id| {
                let item = &items[id];
                [bot.names.item(id), names::kind(item.kind), bot.names.class(item.class), item.amount.into()]
            }))
        };
    "ias.respawn_in(Item,Seconds)" "When the bot expects an item back; 0 if it believes it is there."
        |bot, call| call.answer(1, number((bot.model().items[item(bot, call)?].due - bot.model().time).max(0.0)));
    "ias.worth(Item,Worth)" "What an item would give the bot now, in points of health; 0 if nothing."
        |bot, call| call.answer(1, number(bot.model().worth(item(bot, call)?)));
    "ias.best_item(Item)" "The item that is worth most for the time it takes, among those expected to be there."
        |bot, call| {
            bot.charge_for_items(call);
            answer(call, 0, bot.body.best_item().map(|item| [bot.names.item(item)]))
        };
    "ias.item_on_way(Place,Price,Item)" "Each item that is worth more than `Price` for every second that it adds to the way to a place, the best first."
        |bot, call| {
            bot.charge_for_items(call);
            let items = bot.body.items_on_way(&bot.place(call, 0)?, finite(call, 1)?);
            answer_each(call, 2, items.into_iter().map(|item| [bot.names.item(item)]))
        };
    "ias.best_weapon(Distance,Weapon)" "The loaded weapon that does most damage at that distance."
        |bot, call| answer(call, 1, bot.model().best_weapon(finite(call, 0)?).map(|class| [bot.names.class(class)]));
    "ias.item_class(Type,Kind,Amount,Respawn)" "Each class of item, with its respawn time in seconds."
        |bot, call| answer_each(call, 0, bot.model().atlas().classes.iter().enumerate().map(|(id, class)| {
            [bot.names.class(id), names::kind(class.kind), class.amount.into(), number(class.respawn)]
        }));
    "ias.weapon_info(Weapon,Key,Value)" "A weapon's `strength` (expected damage a second), `max_ammo`, `damage`, `interval`, `range`, `speed` (0: instant) and `splash`; the last five also as `alt_damage` and so on."
        weapon_info;
    "ias.weapon_damage(Weapon,Distance,Damage)" "The damage in a second to expect of a weapon's better mode at that distance."
        |bot, call| {
            let distance = finite(call, 1)?;
            let weapon = class(bot, call)?.and_then(|class| class.weapon.as_ref());
            let modes = weapon.map(|weapon| weapon.modes.each_ref().map(|mode| mode.expected_damage(distance)));
            answer(call, 2, modes.map(|[main, alt]| [number(main.max(alt))]))
        };
    "ias.ammo_type(Weapon,Type)" "The type of item that is ammo for a weapon."
        |bot, call| {
            let fired = class(bot, call)?.map(|weapon| &weapon.ammo_type);
            let mut classes = bot.model().atlas().classes.iter();
            let ammo = classes.position(|class| class.weapon.is_none() && Some(&class.ammo_type) == fired);
            answer(call, 1, ammo.map(|ammo| [bot.names.class(ammo)]))
        };
    "ias.last_known(Player,X,Y,Z,Age)" "Each player seen or heard in its present life: where, and how many seconds ago."
        |bot, call| answer_each(call, 0, bot.model().players.iter().enumerate().filter_map(|(id, player)| {
            let [x, y, z] = coordinates(player.location);
            Some([bot.names.player(id), x, y, z, number(bot.model().time - player.known_at?)])
        }));
    "ias.damage_dealt(Player,Damage)" "What the bot has done to a player in that player's present life."
        |bot, call| call.answer(1, bot.model().players[bot.player(call, 0)?].damage_taken);
    "ias.player_name(Player,Name)" "Each player in the game, with its name on the scoreboard."
        |bot, call| answer_each(call, 0, bot.model().players.iter().enumerate().filter(|each| !each.1.left).map(|(id, player)| {
            [bot.names.player(id), Term::string(player.display_name.as_str())]
        }));
    "ias.link(From,To,Flags,Seconds)" "Each link of the navigation graph that a bot can take."
        |bot, call| {
            let (atlas, graph) = (bot.model().atlas(), bot.model().atlas().graph());
            let links = match bot.place(call, 0) {
                Ok(Place::Point(from)) => graph.outgoing(from).to_vec(),
                _ => (0..graph.links().len() as u32).map(nav::LinkId).collect(),
            };
            answer_each(call, 0, links.into_iter().map(|id| {
                let link = graph.link(id);
                [bot.names.point(link.from), bot.names.point(link.to), atlas.passage(id).flags.0.into(), number(link.cost)]
            }))
        };
    "ias.time(Seconds)" "Game time since the bot learnt of this match."
        |bot, call| call.answer(0, number(bot.model().time));
    "ias.match_info(Key,Value)" "The match's `map`, `mode` (`dm`, `tdm`, `ctf`), `score_limit`, `time_limit`, `weapon_stay`, each `mutator`, `health_full`, `health_max` and `armour_max`."
        match_info;
};

fn item(bot: &Actor, call: &Call) -> Result<ItemId, ActionError> {
    call.argument(0, "an item", |term| match bot.names.to_place(term, bot.model())? {
        Place::Item(item) => Some(item),
        _ => None,
    })
}

fn compare(call: &mut Call, index: usize, distance: Option<f32>) -> ActionResult {
    match call.term(index)?.as_number() {
        Some(limit) => {
            Ok(Outcome::from(distance.is_some_and(|distance| f64::from(distance) < limit)))
        }
        None => answer(call, index, distance.map(|distance| [number(distance)])),
    }
}

fn travel_time(bot: &Actor, call: &mut Call, from: &Place, to: usize) -> ActionResult {
    let time = bot.body.travel_time(from, &bot.place(call, to)?);
    answer(call, to + 1, time.map(|time| [number(time)]))
}

/// Answers a call that ends in `Key,Value`.
fn look_up(call: &mut Call, key: usize, table: &[(&str, Term)]) -> ActionResult {
    let wanted = call.term(key)?.as_name();
    let rows = table.iter().filter(|row| wanted.is_none_or(|name| name == row.0));
    answer_each(call, key, rows.map(|(name, value)| [Term::atom(*name), value.clone()]))
}

/// The class that the first argument names; `None` for a name that this world does not have.
fn class<'a>(bot: &'a Actor, call: &Call) -> Result<Option<&'a ItemClass>, ActionError> {
    let class = call.argument(0, "a type of item", |term| {
        bot.names.to_class(term, bot.model()).map(Some).or(term.as_atom().map(|_| None))
    })?;
    Ok(class.map(|class| &bot.model().atlas().classes[class]))
}

fn weapon_info(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let Some(weapon) = class(bot, call)?.and_then(|class| class.weapon.as_ref()) else {
        return Ok(Outcome::False);
    };
    let [main, alt] = &weapon.modes;
    let table = [
        ("strength", weapon.strength),
        ("max_ammo", weapon.max_ammo as f32),
        ("damage", main.damage),
        ("interval", main.interval),
        ("range", main.range),
        ("speed", main.speed),
        ("splash", main.splash),
        ("alt_damage", alt.damage),
        ("alt_interval", alt.interval),
        ("alt_range", alt.range),
        ("alt_speed", alt.speed),
        ("alt_splash", alt.splash),
    ];
    look_up(call, 1, &table.map(|(key, value)| (key, number(value))))
}

fn match_info(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let (atlas, limits) = (bot.model().atlas(), bot.model().limits);
    let game = &atlas.handshake.game;
    // GameBots counts minutes in deathmatch and seconds in team games.
    let seconds = game.time_limit.unwrap_or(0.0) * if atlas.mode.has_teams() { 1.0 } else { 60.0 };
    let mut table = vec![
        ("map", bot.names.map()),
        ("mode", Term::atom(atlas.mode.name())),
        ("score_limit", game.frag_limit.or(game.goal_team_score).unwrap_or(0).into()),
        ("time_limit", seconds.into()),
        ("weapon_stay", game.weapon_stay.into()),
        ("health_full", limits.health_full.into()),
        ("health_max", limits.health_max.into()),
        ("armour_max", limits.armour_max.into()),
    ];
    table.extend(
        atlas
            .handshake
            .mutators
            .iter()
            .map(|mutator| ("mutator", Term::string(mutator.name.as_str()))),
    );
    look_up(call, 0, &table)
}
