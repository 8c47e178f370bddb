//! What an agent perceives. Only percepts that a program can observe are worked out, and only
//! their changes reach its beliefs.

use std::sync::LazyLock;

use agentspeak::{Functor, Inbox, Term};
use gamebots::Vec3;
use rustc_hash::FxHashMap;
use world::Team;

use super::names::{self, Names, coordinates, symbol};
use super::vocabulary::Word;
use crate::atlas::simple_name;
use crate::model::{Flag, FlagState, Player};
use crate::{Body, Event, PlayerId, WorldModel};

/// Lists the instances of one percept that hold now.
type Sense = fn(&View, &mut Rows);

pub(super) struct View<'a> {
    pub body: &'a Body,
    pub model: &'a WorldModel,
    pub names: &'a Names,
}

/// The arguments of each instance of a percept, end to end. Terms are built only for changes.
#[derive(Default)]
pub(super) struct Rows(Vec<Term>);

impl Rows {
    fn add<const N: usize>(&mut self, arguments: [Term; N]) {
        self.0.extend(arguments);
    }

    fn each(&mut self, arguments: impl IntoIterator<Item = impl Into<Term>>) {
        self.0.extend(arguments.into_iter().map(Into::into));
    }

    /// For a percept with no arguments.
    fn holds(&mut self, truth: bool) {
        self.each(truth.then_some(Term::Nil));
    }

    fn place(&mut self, id: Term, location: Vec3) {
        let [x, y, z] = coordinates(location);
        self.add([id, x, y, z]);
    }
}

impl View<'_> {
    fn players(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.model.players.iter().enumerate().filter(|(_, player)| !player.left)
    }

    fn seen_players(&self) -> impl Iterator<Item = (Term, &Player)> {
        let seen = self.players().filter(|(_, player)| player.visible);
        seen.map(|(id, player)| (self.names.player(id), player))
    }

    fn flags(&self) -> impl Iterator<Item = (Term, &Flag)> {
        let flags = Team::BOTH.into_iter().zip(&self.model.flags);
        flags.filter_map(|(team, flag)| Some((names::team(team), flag.as_ref()?)))
    }

    /// Everything in sight, with its location; first what moves most.
    fn each_seen(&self, mut visit: impl FnMut(Term, Vec3)) {
        let (sight, atlas) = (&self.model.sight, self.model.atlas());
        self.seen_players().for_each(|(name, player)| visit(name, player.location));
        sight.projectiles.iter().for_each(|shot| visit(Term::string(&*shot.id), shot.location));
        sight.dropped.iter().for_each(|item| visit(Term::string(&*item.id), item.location));
        sight
            .items
            .iter()
            .for_each(|&item| visit(self.names.item(item), atlas.items[item].location));
        sight.points.iter().for_each(|&(point, location)| visit(self.names.point(point), location));
    }

    fn while_alive(&self, value: i32) -> Option<i32> {
        self.model.me.alive.then_some(value)
    }

    fn is_over(&self) -> bool {
        !self.body.match_is_on() && self.body.has_had_match()
    }
}

macro_rules! percepts {
    ($($signature:literal $meaning:literal $sense:expr;)*) => {
        &[$((Word::percept($signature, $meaning), $sense)),*]
    };
}

/// Percepts that hold for as long as they are true.
pub(super) const STANDING: &[(Word, Sense)] = percepts! {
    "match(Map)" "A match is being played on this map."
        |v, rows| rows.each(v.body.match_is_on().then(|| v.names.map()));
    "match_end" "The match is over or the connection is lost, and no new match has begun."
        |v, rows| rows.holds(v.is_over());
    "end_game" "The server has ended the game for this bot."
        |v, rows| rows.holds(v.model.finished);
    "connect" "The bot has joined the match."
        |v, rows| rows.holds(v.model.joined);
    "my_id(Id)" "The bot's own id as a player."
        |v, rows| rows.each(v.model.me.player.map(|me| v.names.player(me)));
    "my_team(Team)" "The bot's team, `red` or `blue`, in a team game."
        |v, rows| rows.each(v.model.me.team.map(names::team));
    "mover(Point)" "This navigation point is on a lift."
        |v, rows| rows.each(v.model.atlas().lifts.iter().map(|&point| v.names.point(point)));
    "location(Id,X,Y,Z)" "Where the bot itself is, or something that it sees."
        |v, rows| {
            if v.model.me.alive {
                rows.place(v.names.player(v.model.me.player), v.model.me.location);
            }
            v.each_seen(|id, location| rows.place(id, location));
        };
    "alive" "The bot has a body in the game."
        |v, rows| rows.holds(v.model.me.alive);
    "health(Points)" "The bot's health, while it is alive."
        |v, rows| rows.each(v.while_alive(v.model.me.health));
    "armour(Points)" "Its armour, while it is alive."
        |v, rows| rows.each(v.while_alive(v.model.me.armour));
    "adrenaline(Points)" "Its adrenaline, while it is alive."
        |v, rows| rows.each(v.while_alive(v.model.me.adrenaline));
    "double_damage" "It does double damage."
        |v, rows| rows.holds(v.model.me.double_damage);
    "inventory(Weapon)" "It carries this weapon."
        |v, rows| rows.each(v.model.weapons.iter().map(|weapon| v.names.class(weapon.class)));
    "weapon(Weapon)" "The weapon in its hand."
        |v, rows| rows.each(v.model.me.weapon.map(|class| v.names.class(class)));
    "ammo(Weapon,Rounds)" "The primary ammo of each weapon that it carries."
        |v, rows| for weapon in &v.model.weapons {
            rows.add([v.names.class(weapon.class), weapon.ammo[0].into()]);
        };
    "visible(Id)" "It sees this player, item, projectile or navigation point."
        |v, rows| v.each_seen(|id, _| rows.add([id]));
    "player(Player)" "It sees this player, friend or foe."
        |v, rows| rows.each(v.seen_players().map(|seen| seen.0));
    "enemy(Player)" "It sees this enemy."
        |v, rows| rows.each(v.model.visible_enemies().map(|id| v.names.player(id)));
    "wields(Player,Weapon)" "The weapon of a player that it sees."
        |v, rows| v.seen_players().for_each(|(name, player)| rows.add([name, v.names.class(player.weapon)]));
    "firing(Player)" "A player that it sees is firing."
        |v, rows| rows.each(v.seen_players().filter(|seen| seen.1.firing).map(|seen| seen.0));
    "teammate(Player)" "This player has been seen to be on the bot's team."
        |v, rows| {
            let is_mate = |&id: &PlayerId| !v.model.is_enemy(id) && v.model.me.player != Some(id);
            rows.each(v.players().map(|player| player.0).filter(is_mate).map(|id| v.names.player(id)));
        };
    "nav_point(Point)" "It sees this navigation point. Worlds show item spots and lifts."
        |v, rows| rows.each(v.model.sight.points.iter().map(|seen| v.names.point(seen.0)));
    "dropped(Id,Type)" "It sees an item that someone has dropped."
        |v, rows| for item in &v.model.sight.dropped {
            rows.add([Term::string(&*item.id), v.names.class(item.class)]);
        };
    "projectile(Id,Type)" "It sees a projectile."
        |v, rows| for shot in &v.model.sight.projectiles {
            rows.add([Term::string(&*shot.id), Term::atom(&*simple_name(&shot.class))]);
        };
    "absent(Item)" "It took this item, heard it taken or found it missing, and does not expect it back yet."
        |v, rows| {
            let absent = v.model.items.iter().enumerate().filter(|item| item.1.due > v.model.time);
            rows.each(absent.map(|item| v.names.item(item.0)));
        };
    "score(Player,Score)" "Each player's score, the bot's own included."
        |v, rows| v.players().for_each(|(id, player)| rows.add([v.names.player(id), player.score.into()]));
    "team_score(Team,Score)" "Each team's score."
        |v, rows| for (team, score) in Team::BOTH.into_iter().zip(v.model.team_scores) {
            score.into_iter().for_each(|score| rows.add([names::team(team), score.into()]));
        };
    "flag(Team,State)" "Whether a team's flag is `home`, `held` or `dropped`."
        |v, rows| for (team, flag) in v.flags() {
            let state = match flag.state {
                FlagState::Home => symbol!("home"),
                FlagState::Held => symbol!("held"),
                FlagState::Dropped => symbol!("dropped"),
            };
            rows.add([team, state.into()]);
        };
    "flag_holder(Team,Player)" "Who has been seen to carry a team's flag."
        |v, rows| for (team, flag) in v.flags().filter(|flag| flag.1.holder.is_some()) {
            rows.add([team, v.names.player(flag.holder)]);
        };
    "flag_visible(Team)" "It sees a team's flag."
        |v, rows| rows.each(v.flags().filter(|flag| flag.1.visible).map(|flag| flag.0));
    "carrying_flag" "It carries the enemy's flag."
        |v, rows| rows.holds(v.model.me.alive && v.flags().any(|flag| flag.1.holder == v.model.me.player));
};

macro_rules! on {
    ($view:ident, $event:pat => $row:expr) => {
        |$view, rows| {
            for event in &$view.model.events {
                if let $event = event {
                    rows.add($row);
                }
            }
        }
    };
}

/// Percepts of events, which hold for one tick.
pub(super) const MOMENTARY: &[(Word, Sense)] = percepts! {
    "died" "The bot has died."
        on!(v, Event::Died { .. } => [Term::Nil]);
    "spawned" "It has a new body. Its `location` is known by then."
        on!(v, Event::Spawned => [Term::Nil]);
    "picked(Type,Amount)" "It has picked something up, starting weapons included."
        on!(v, Event::Picked { class, amount, .. } => [v.names.class(*class), (*amount).into()]);
    "damaged(Amount,By)" "It is hurt. `By` is `unknown` unless the attacker is in view."
        on!(v, Event::Damaged { amount, by } => [(*amount).into(), v.names.player(*by)]);
    "hit(Player,Amount)" "It has hurt someone."
        on!(v, Event::Hit { victim, amount } => [v.names.player(*victim), (*amount).into()]);
    "killed(Victim,Killer)" "Someone else has died, anywhere. `Killer` may be `unknown`."
        on!(v, Event::Killed { victim, killer } => [v.names.player(*victim), v.names.player(*killer)]);
    "heard(Kind,Source,X,Y,Z)" "It hears a `noise` or a `pickup` there. `Source` is a player, an item or `unknown`."
        on!(v, Event::Heard { pickup, item, player, location } => {
            let kind = if *pickup { symbol!("pickup") } else { symbol!("noise") };
            let [x, y, z] = coordinates(*location);
            [kind.into(), item.map_or_else(|| v.names.player(*player), |item| v.names.item(item)), x, y, z]
        });
    "chat(From,Text)" "Someone has said this string."
        on!(v, Event::Chat { from, text } => [v.names.player(*from), Term::string(text.as_str())]);
};

/// The instances of one built-in percept that hold now.
pub fn percepts(body: &Body, names: &Names, functor: Functor) -> Vec<Term> {
    static SENSES: LazyLock<FxHashMap<Functor, Sense>> = LazyLock::new(|| {
        STANDING.iter().chain(MOMENTARY).map(|(word, sense)| (word.functor(), *sense)).collect()
    });
    let mut rows = Rows::default();
    if let Some(sense) = SENSES.get(&functor) {
        sense(&View { body, model: body.model(), names }, &mut rows);
    }
    rows.0.chunks_exact(functor.arity().max(1)).map(|row| instance(functor, row)).collect()
}

fn instance(functor: Functor, row: &[Term]) -> Term {
    Term::with_functor(functor, row[..functor.arity()].iter().cloned())
}

/// One percept that a program can observe, and what the agent has been told of it.
struct Channel {
    functor: Functor,
    sense: Sense,
    told: Rows,
}

/// Keeps one agent's percepts in step with its world model.
#[derive(Default)]
pub(super) struct Senses {
    standing: Vec<Channel>,
    momentary: Vec<Channel>,
    has_momentary: bool,
    now: Rows,
}

impl Senses {
    /// Adds the percepts that `is_observed` and are not yet sensed.
    pub fn open(&mut self, is_observed: impl Fn(Functor) -> bool) {
        for (table, channels) in [(STANDING, &mut self.standing), (MOMENTARY, &mut self.momentary)]
        {
            for &(word, sense) in table {
                let functor = word.functor();
                if is_observed(functor) && channels.iter().all(|open| open.functor != functor) {
                    channels.push(Channel { functor, sense, told: Rows::default() });
                }
            }
        }
    }

    /// Tells the agent what has changed.
    pub fn perceive(&mut self, view: &View, inbox: &mut Inbox) {
        for channel in &mut self.standing {
            self.now.0.clear();
            (channel.sense)(view, &mut self.now);
            if self.now.0 != channel.told.0 {
                channel.tell_changes(&self.now.0, inbox);
                std::mem::swap(&mut self.now, &mut channel.told);
            }
        }
        if std::mem::take(&mut self.has_momentary) {
            for channel in &mut self.momentary {
                channel.tell_changes(&[], inbox);
                channel.told.0.clear();
            }
        }
        if !view.model.events.is_empty() {
            for channel in &mut self.momentary {
                self.now.0.clear();
                (channel.sense)(view, &mut self.now);
                channel.tell_changes(&self.now.0, inbox);
                self.has_momentary |= !self.now.0.is_empty();
                std::mem::swap(&mut self.now, &mut channel.told);
            }
        }
    }
}

impl Channel {
    fn tell_changes(&self, now: &[Term], inbox: &mut Inbox) {
        let (width, before) = (self.functor.arity().max(1), &self.told.0[..]);
        // Rows mostly keep their order, so a match is looked for at the same place first.
        let missing = |rows: &[Term], from: &[Term], tell: &mut dyn FnMut(Term)| {
            for (index, row) in rows.chunks_exact(width).enumerate() {
                let (early, late) = from.split_at((index * width).min(from.len()));
                if !late
                    .chunks_exact(width)
                    .chain(early.rchunks_exact(width))
                    .any(|other| other == row)
                {
                    tell(instance(self.functor, row));
                }
            }
        };
        missing(before, now, &mut |percept| inbox.remove_percept(percept));
        missing(now, before, &mut |percept| inbox.add_percept(percept));
    }
}
