//! Actions on the world: skills, which take time, and commands, which do not.

use agentspeak::{ActionError, ActionResult, Call, Outcome, Term};
use gamebots::{Id, Reach, Vec3, commands::*};
use nav::ItemKind;

use super::actor::{Actor, Entry, entries, failure, finite, location};
use super::names::{coordinates, symbol, to_vector};
use super::vocabulary::Word;
use crate::{Failure, Place, PlayerId, Skill};

/// A tour's time grows with the square of its destinations.
const MAX_DESTINATIONS: usize = 256;
/// Steps charged for new coefficients, after which every route is searched for anew.
const REROUTING_STEPS: u64 = 1000;

pub(super) const PATH: Word = Word::percept(
    "path(Id,N,X,Y,Z,Flags)",
    "Point `N` of the path from `get_path`, annotated `source(pathfinder)` and `expires(clearpath)`.",
);

pub(super) const SKILLS: &[Entry] = entries! { action:
    "go_to(Place)" "Travels there. It succeeds on arrival, or on taking the item that is the place."
        |bot, call| bot.start(Skill::GoTo(bot.place(call, 0)?));
    "go_to(X,Y,Z)" "Travels to these coordinates."
        |bot, call| bot.start(Skill::GoTo(Place::Location(location(call, 0)?)));
    "follow(Player)" "Stays near a player. It ends only by failing."
        |bot, call| bot.start(Skill::Follow(bot.player(call, 0)?));
    "retreat(Player)" "Runs to a place that the bot reaches before that player, best of all one with health."
        |bot, call| retreat(bot, call, Some(bot.player(call, 0)?));
    "retreat" "The same, from the enemy that was seen or heard last."
        |bot, call| retreat(bot, call, None);
    "fight(Player)" "Shoots with the best weapon, and circles the enemy unless another skill has the legs. It succeeds when the enemy dies."
        |bot, call| bot.start(Skill::Fight { target: bot.player(call, 0)?, range: None });
    "fight(Player,Range)" "The same, circling at this distance."
        |bot, call| bot.start(Skill::Fight { target: bot.player(call, 0)?, range: Some(finite(call, 1)?.max(0.0)) });
};

pub(super) const ACTIONS: &[Entry] = entries! { action:
    "game_in_progress" "Succeeds if a match is being played."
        |bot, _| in_match(bot.body.match_is_on());
    "connect" "Joins the match. A program that never calls it joins every match by itself."
        |bot, _| in_match(bot.body.connect());
    "disconnect" "Leaves the match, until `connect`."
        |bot, _| bot.send(Disconnect::default());
    "move(X,Y,Z)" "Runs straight there, with no path finding."
        |bot, call| bot.send(Move { first_location: location(call, 0)?, ..Move::default() });
    "move(X1,Y1,Z1,X2,Y2,Z2)" "Runs straight to the first place, then to the second."
        |bot, call| {
            let (first_location, second_location) = (location(call, 0)?, Some(location(call, 3)?));
            bot.send(Move { first_location, second_location, ..Move::default() })
        };
    "stop_mov" "Stops moving."
        |bot, _| bot.send(Stop::default());
    "jump" "Jumps."
        |bot, _| bot.send(Jump::default());
    "jump(Double,Delay,Force)" "Jumps, twice if `Double` is `true`, with `Delay` seconds between. `null` is the default of each."
        jump;
    "dodge(Direction)" "Leaps `left`, `right`, `forward` or `back`."
        dodge;
    "turn_to(X,Y,Z)" "Turns to face these coordinates."
        |bot, call| bot.send(TurnTo { location: Some(location(call, 0)?), ..TurnTo::default() });
    "face(Place)" "Keeps looking at a place while skills move the bot, except in a fight. `face(ahead)` ends that."
        |bot, call| {
            let is_ahead = call.term(0)?.as_atom() == Some(symbol!("ahead"));
            bot.body.face(if is_ahead { None } else { Some(bot.place(call, 0)?) });
            Ok(Outcome::True)
        };
    "glance(Place)" "Looks at a place, or `behind`, for a moment."
        |bot, call| {
            let me = &bot.model().me;
            let is_behind = call.term(0)?.as_atom() == Some(symbol!("behind"));
            let behind = || Place::Location(me.location - me.rotation.direction().with_z(0.0) * 2000.0);
            bot.body.glance(if is_behind { behind() } else { bot.place(call, 0)? });
            Ok(Outcome::True)
        };
    "shoot(Id)" "Holds the trigger, aiming at a player, a projectile or another place."
        |bot, call| shoot(bot, call, None);
    "shoot_alt(Id)" "The same, in the weapon's alternate mode."
        |bot, call| shoot(bot, call, Some(true));
    "stop_shoot" "Releases the trigger."
        |bot, _| bot.send(StopShoot::default());
    "cwp(Weapon)" "Changes to a weapon that the bot carries, or to the world's choice of `best`."
        |bot, call| {
            let class = if is_best(call)? { None } else { Some(bot.carried(call, 0)?) };
            let carried = class.and_then(|class| bot.model().carried(class));
            let id = carried.map_or(Id::from_static("best"), |weapon| weapon.id.clone());
            bot.send(ChangeWeapon { id, ..ChangeWeapon::default() })
        };
    "prefer_weapon(Weapon)" "Makes `fight` use this weapon until it is empty or the bot dies; `best` lets it choose."
        |bot, call| {
            bot.body.prefer_weapon(if is_best(call)? { None } else { Some(bot.carried(call, 0)?) });
            Ok(Outcome::True)
        };
    "prefer_items(Kind,Coefficient)" "Multiplies the cost of links onto items of a kind, so that routes bend toward them below 1."
        prefer_items;
    "get_path(X,Y,Z,Destinations)" "Adds `path` beliefs from there through a list of `dest(Id,X,Y,Z)`, nearest first."
        get_path;
    "combo(Name)" "Spends 100 adrenaline on `speed`, `berserk`, `booster`, `invisible` or `pint_sized`."
        combo;
    "say(Text)" "Chats to everyone."
        |bot, call| bot.send(Chat { text: call.term(0)?.text().into(), global: Some(true), ..Chat::default() });
    "team_say(Text)" "Chats to the bot's team."
        |bot, call| {
            let team = Some(world::Team::number(bot.model().me.team));
            bot.send(Chat { text: call.term(0)?.text().into(), team, ..Chat::default() })
        };
};

fn in_match(is_on: bool) -> ActionResult {
    if is_on {
        Ok(Outcome::True)
    } else {
        Err(failure("no_match", "no match is being played".into()))
    }
}

fn is_best(call: &Call) -> Result<bool, ActionError> {
    Ok(call.term(0)?.as_atom() == Some(symbol!("best")))
}

fn retreat(bot: &mut Actor, call: &Call, from: Option<PlayerId>) -> ActionResult {
    bot.charge_for_items(call);
    bot.start(Skill::Retreat(from))
}

fn jump(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let is_given = |index: usize| call.arguments()[index].as_name() != Some("null");
    let truth = |term: &Term| term.as_name()?.to_ascii_lowercase().parse().ok();
    bot.send(Jump {
        double_jump: is_given(0)
            .then(|| call.argument(0, "`true` or `false`", truth))
            .transpose()?,
        delay: is_given(1).then(|| finite(call, 1)).transpose()?,
        force: is_given(2).then(|| finite(call, 2)).transpose()?,
        ..Jump::default()
    })
}

fn dodge(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let direction =
        call.argument(0, "`left`, `right`, `forward` or `back`", |term| match term.as_name()? {
            "forward" => Some(Vec3::X),
            "back" => Some(Vec3::NEG_X),
            "right" => Some(Vec3::Y),
            "left" => Some(Vec3::NEG_Y),
            _ => None,
        })?;
    bot.send(Dodge { direction, ..Dodge::default() })
}

fn shoot(bot: &mut Actor, call: &Call, alt: Option<bool>) -> ActionResult {
    let place = bot.place(call, 0)?;
    let moves = matches!(place, Place::Player(_) | Place::Dropped(_));
    let target = bot.names.to_id(call.term(0)?, bot.model()).filter(|_| moves);
    bot.send(Shoot { target, location: bot.model().position(&place), alt, ..Shoot::default() })
}

fn combo(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let class =
        call.argument(0, "`speed`, `berserk`, `booster`, `invisible` or `pint_sized`", |term| {
            match term.as_name()? {
                "speed" => Some("XGame.ComboSpeed"),
                "berserk" => Some("XGame.ComboBerserk"),
                "booster" => Some("XGame.ComboDefensive"),
                "pint_sized" => Some("BonusPack.ComboMiniMe"),
                "invisible" => Some("XGame.ComboInvis"),
                _ => None,
            }
        })?;
    if bot.model().me.adrenaline < bot.model().limits.adrenaline_max {
        return Err(failure("no_adrenaline", "a combo needs full adrenaline".into()));
    }
    bot.send(Combo { class: Id::from_static(class), ..Combo::default() })
}

fn prefer_items(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let kinds = "`weapon`, `ammo`, `health`, `shield`, `adrenaline` or `damage`";
    let kind = call.argument(0, kinds, |term| ItemKind::named(term.as_name()?))?;
    let changed = |term: &Term| bot.body.coefficients().with(kind, term.as_number()? as f32);
    let coefficients = call.argument(1, "a number from 0 to 1000", changed)?;
    if coefficients != bot.body.coefficients() {
        call.charge(REROUTING_STEPS);
    }
    bot.body.set_coefficients(coefficients);
    Ok(Outcome::True)
}

fn get_path(bot: &mut Actor, call: &mut Call) -> ActionResult {
    let start = location(call, 0)?;
    let destination = |term: &Term| match term.arguments() {
        [id, x, y, z] if id.is_ground() => Some((id.clone(), to_vector(x, y, z)?)),
        _ => None,
    };
    let destinations: Vec<_> =
        call.argument(3, "a list of at most 256 dest(Id,X,Y,Z)", |list| {
            list.as_list()
                .filter(|items| items.clone().count() <= MAX_DESTINATIONS)?
                .map(destination)
                .collect()
        })?;
    let (atlas, graph) = (bot.model().atlas(), bot.model().atlas().graph());
    let first = atlas.locate(start).ok_or(Failure::NoRoute)?;
    let exact =
        |at: Vec3| graph.nearest(at).filter(|&point| graph.position(point).distance(at) < 1.0);
    let goals: Vec<_> =
        destinations.iter().filter_map(|&(_, at)| exact(at).or_else(|| atlas.locate(at))).collect();
    let tour = bot.body.router().tour(first, &goals);
    call.charge((goals.len().pow(2) / 4 + 4 * tour.route.links.len()) as u64);
    if tour.stops.is_empty() {
        return Err(Failure::NoRoute.into());
    }

    let point = |node, flags| (bot.names.point(node), graph.position(node), flags);
    let mut path =
        vec![(Term::atom(bot.body.name()), start, Reach::WALK), point(first, Reach::WALK)];
    let mut travelled = 0;
    for stop in &tour.stops {
        let links = &tour.route.links[travelled..stop.after_links];
        path.extend(
            links.iter().map(|&link| point(graph.link(link).to, atlas.passage(link).flags)),
        );
        let (id, at) = destinations[stop.destination].clone();
        let is_last_point =
            |last: &mut (Term, Vec3, Reach)| !links.is_empty() && last.1.distance(at) < 1.0;
        let flags = path.pop_if(is_last_point).map_or(Reach::WALK, |last| last.2);
        path.push((id, at, flags));
        travelled = stop.after_links;
    }
    let annotations = [
        Term::source(symbol!("pathfinder")),
        Term::literal(symbol!("expires"), [symbol!("clearpath").into()]),
    ];
    for (number, (id, at, flags)) in path.into_iter().enumerate() {
        let [x, y, z] = coordinates(at);
        let belief = Term::literal(symbol!("path"), [id, number.into(), x, y, z, flags.0.into()]);
        call.inbox().add_belief(belief.annotated(annotations.clone()));
    }
    Ok(Outcome::True)
}
