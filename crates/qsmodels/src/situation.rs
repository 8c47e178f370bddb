//! Planning situations as JSON, for work without a match.

use diagnostic::Diagnostic;
use planner::{Error, Solver, Term};
use serde::{Deserialize, Serialize};

use crate::{Detail, Domain, GroundDomain, MAX_AREAS, MapFacts, Planning, Style};

/// The longest horizon that a situation can have.
pub const MAX_HORIZON: u32 = 64;
const MAX_TRAVEL_TIME: u32 = 1_000_000;
/// Maps that stay ground. The one unused for longest makes room.
const KEPT_MAPS: usize = 32;

/// A self-contained planning problem. Unknown fields are ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    /// Repeated in the answer.
    pub id: serde_json::Value,
    /// The areas.
    pub map: SituationMap,
    /// The most actions in a plan.
    pub horizon: u32,
    /// Where the bot is, and its levels.
    pub bot: Hero,
    /// The bonuses that are there.
    #[serde(default)]
    pub bonuses: Vec<Bonus>,
    /// What is known of the enemy.
    pub enemy: Enemy,
    /// Without one, the domain chooses its most urgent goal.
    pub goal: Option<String>,
    /// The least travel time from the enemy at which a flight ends.
    #[serde(default)]
    pub safe_distance: u32,
    /// The actions that the plan must start with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub happened: Vec<String>,
    /// Further atoms for the domain's inputs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<String>,
}

/// The map of a [`Situation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SituationMap {
    /// For people; maps are told apart by their tables.
    #[serde(default)]
    pub name: String,
    /// The time of the shortest route from each area to each.
    pub travel: Vec<Vec<u32>>,
    /// The areas that are corridors.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corridors: Vec<usize>,
}

/// The bot of a [`Situation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    /// Counted from 0.
    pub area: usize,
    /// From 0 to 4.
    pub health: u8,
    /// From 0 to 4.
    pub ammo: u8,
}

/// A bonus of a [`Situation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus {
    /// `health` or `ammo`.
    pub kind: String,
    /// Where it lies.
    pub area: usize,
    /// The levels that it adds, from 1 to 4.
    pub value: u8,
}

/// The enemy of a [`Situation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemy {
    /// An area.
    pub last_seen: usize,
    /// The areas in which it once vanished and reappeared.
    #[serde(default)]
    pub motions: Vec<(usize, usize)>,
}

const KINDS: [&str; 2] = ["health", "ammo"];

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

impl Situation {
    /// Reads one line of a file of situations.
    ///
    /// # Errors
    /// What is wrong with it, without its place.
    pub fn from_json(line: &str) -> Result<Self, String> {
        let mut situation: Self = serde_json::from_str(line)
            .map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))?;
        // clingo would read a capital as a variable.
        let kinds = situation.bonuses.iter_mut().map(|bonus| &mut bonus.kind);
        for word in kinds.chain(&mut situation.goal) {
            *word = word.trim().into();
            if word.starts_with(char::is_uppercase) {
                word.make_ascii_lowercase();
            }
        }
        situation.check_map()?;
        situation.check_state()?;
        Ok(situation)
    }

    fn check_map(&self) -> Result<(), String> {
        let count = self.map.travel.len();
        require((1..=MAX_AREAS).contains(&count), || {
            format!("the map has {count} areas; it needs 1 to {MAX_AREAS}")
        })?;
        for (from, row) in self.map.travel.iter().enumerate() {
            require(row.len() == count, || {
                format!("`travel[{from}]` has {} times for {count} areas", row.len())
            })?;
            for (to, time) in row.iter().enumerate() {
                let (range, words) = if from == to {
                    (0..=0, "0")
                } else {
                    (1..=MAX_TRAVEL_TIME, "from 1 to a million")
                };
                require(range.contains(time), || {
                    format!("`travel[{from}][{to}]` is {time}; it must be {words}")
                })?;
            }
        }
        require(self.horizon <= MAX_HORIZON, || {
            format!("the horizon is {}; the most is {MAX_HORIZON}", self.horizon)
        })
    }

    fn check_state(&self) -> Result<(), String> {
        let count = self.map.travel.len();
        let area = |field: &str, area: usize| {
            require(area < count, || {
                format!("`{field}` names area {area}, but the areas are 0 to {}", count - 1)
            })
        };
        area("bot.area", self.bot.area)?;
        area("enemy.last_seen", self.enemy.last_seen)?;
        self.enemy
            .motions
            .iter()
            .try_for_each(|&(from, to)| area("enemy.motions", from.max(to)))?;
        self.map.corridors.iter().try_for_each(|&corridor| area("map.corridors", corridor))?;
        require(self.bot.health.max(self.bot.ammo) <= 4, || {
            "the bot's levels go from 0 to 4".into()
        })?;
        for (place, Bonus { kind, area: at, value }) in self.bonuses.iter().enumerate() {
            area("bonuses", *at)?;
            require(KINDS.contains(&kind.as_str()), || {
                format!("a bonus is `health` or `ammo`, not `{kind}`")
            })?;
            require((1..=4).contains(value), || {
                format!("a bonus is worth 1 to 4 levels, not {value}")
            })?;
            let twice =
                self.bonuses[..place].iter().any(|other| other.kind == *kind && other.area == *at);
            require(!twice, || format!("area {at} has two {kind} bonuses"))?;
        }
        Ok(())
    }

    /// What is sensed, and then what is asked for, which the domain must not ignore.
    fn atoms(&self, takes: &Inputs) -> Result<(Vec<String>, Vec<String>), Diagnostic> {
        let Self { bot, enemy, .. } = self;
        let mut sensed = vec![
            format!("hero_at({})", bot.area),
            format!("level(health,{})", bot.health),
            format!("level(ammo,{})", bot.ammo),
            format!("last_seen({})", enemy.last_seen),
        ];
        sensed.extend(
            self.bonuses
                .iter()
                .map(|Bonus { kind, area, value }| format!("bonus({kind},{area},{value})")),
        );
        for &(from, to) in &enemy.motions {
            sensed.extend(takes.motions.then(|| format!("enemy_motion({from},{to})")));
            sensed.extend((from == enemy.last_seen).then(|| format!("enemy_heads_to({to})")));
        }
        let near = takes.travel_times.iter().take_while(|&&time| time < self.safe_distance);
        sensed.extend(near.map(|time| format!("too_near({time})")));

        let goal = self.goal.iter().filter(|_| takes.goal).map(|goal| format!("goal({goal})"));
        let happened = self
            .happened
            .iter()
            .enumerate()
            .map(|(step, action)| format!("happened({action},{step})"));
        let asked = goal.chain(happened).chain(self.facts.iter().cloned()).map(|atom| {
            let term = Term::parse(&atom)
                .ok_or_else(|| Diagnostic::error(format!("`{atom}` is not a ground atom")));
            term.map(|term| term.to_string())
        });
        Ok((sensed, asked.collect::<Result<_, _>>()?))
    }
}

/// What the atoms of a situation depend on, besides the situation.
struct Inputs {
    goal: bool,
    motions: bool,
    /// Sorted, without repeats.
    travel_times: Vec<u32>,
}

struct Prepared {
    map: SituationMap,
    horizon: u32,
    repairs: bool,
    ground: GroundDomain,
    inputs: Inputs,
}

/// Answers situations with one domain, which is ground once for each map and horizon.
pub struct SituationSolver {
    solver: Solver,
    domain: Domain,
    detail: Detail,
    /// The most recently used is last.
    prepared: Vec<Prepared>,
}

/// A situation whose map is ground.
pub struct Request<'a> {
    solver: &'a mut Solver,
    prepared: &'a Prepared,
    situation: &'a Situation,
}

impl SituationSolver {
    /// Nothing is ground until the first situation.
    pub fn new(solver: Solver, domain: Domain, detail: Detail) -> Self {
        Self { solver, domain, detail, prepared: Vec::new() }
    }

    /// Grounds the map of a situation, unless that is done already.
    ///
    /// # Errors
    /// If the domain has errors, or the solver stops.
    pub fn prepare<'a>(&'a mut self, situation: &'a Situation) -> Result<Request<'a>, Error> {
        let Situation { map, horizon, happened, .. } = situation;
        let fits = |known: &Prepared| {
            (known.horizon, known.repairs) == (*horizon, !happened.is_empty())
                && (&known.map.travel, &known.map.corridors) == (&map.travel, &map.corridors)
        };
        let prepared = match self.prepared.iter().rposition(fits) {
            Some(place) => self.prepared.remove(place),
            None => self.ground(situation)?,
        };
        self.prepared.push(prepared);
        Ok(Request {
            solver: &mut self.solver,
            prepared: &self.prepared[self.prepared.len() - 1],
            situation,
        })
    }

    /// The id of the solver's process, while one runs.
    pub fn process_id(&self) -> Option<u32> {
        self.solver.process_id()
    }

    fn ground(&mut self, situation: &Situation) -> Result<Prepared, Error> {
        if self.prepared.len() == KEPT_MAPS {
            self.prepared.remove(0).ground.unload(&mut self.solver);
        }
        let Situation { map, horizon, .. } = situation;
        let repairs = !situation.happened.is_empty();
        let mut domain = self.domain.clone();
        if repairs && domain.style() == Style::Description {
            domain.include("repair")?;
        }
        if domain.constant("horizon").is_some() {
            domain.set("horizon", &horizon.to_string()).map_err(diagnostic::Diagnostics::from)?;
        }
        let mut travel_times: Vec<_> = map.travel.concat();
        travel_times.retain(|&time| time > 0 && domain.takes("too_near"));
        travel_times.sort_unstable();
        travel_times.dedup();
        let inputs = Inputs {
            goal: domain.takes("goal"),
            motions: domain.takes("enemy_motion"),
            travel_times,
        };
        let facts = MapFacts {
            corridors: map.corridors.clone(),
            ..MapFacts::with_bonuses_anywhere(map.travel.clone(), &KINDS)
        };
        let ground = GroundDomain::new(&mut self.solver, domain, Some(&facts), self.detail)?;
        Ok(Prepared { map: map.clone(), horizon: *horizon, repairs, ground, inputs })
    }
}

impl Request<'_> {
    /// Finds the best plan.
    ///
    /// # Errors
    /// If the domain does not know the goal or a given fact, or the solver stops.
    pub fn plan(&mut self, conflicts: u32) -> Result<Planning, Error> {
        let invalid = |error: Diagnostic| Error::Invalid(error.into());
        let (mut atoms, asked) = self.situation.atoms(&self.prepared.inputs).map_err(invalid)?;
        atoms.extend_from_slice(&asked);
        let (planning, ignored) = self.prepared.ground.plan(self.solver, atoms, conflicts)?;
        match asked.iter().find(|atom| ignored.contains(atom)) {
            Some(atom) => Err(invalid(self.prepared.ground.domain().unknown_input(atom))),
            None => Ok(planning),
        }
    }

    /// The request as one file that any solver of clingo's language takes.
    pub fn stand_alone(&self) -> String {
        let (sensed, asked) = self.situation.atoms(&self.prepared.inputs).unwrap_or_default();
        self.prepared.ground.stand_alone(self.solver, &[sensed, asked].concat())
    }
}
