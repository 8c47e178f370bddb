//! A plan with its additional rules, as read from an answer set.

use std::collections::BTreeMap;
use std::fmt;

use planner::Term;

/// The action behind each change from one fluent of a group to another.
pub(crate) type Shifts = BTreeMap<Term, BTreeMap<Term, Term>>;

/// A situation that calls for a reaction at once (Padovani 2004, section 4.3.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emergency {
    /// The bot has been hit.
    UnderAttack,
    /// The bot and the enemy see each other.
    FaceToFace,
    /// The bot sees the enemy, which looks elsewhere.
    SeeingUnseen,
}

/// What to do in an emergency, in place of the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reaction {
    /// Get away. It wins if the rules name both.
    Elude,
    /// Fight.
    Attack,
}

impl Emergency {
    const ALL: [Self; 3] = [Self::UnderAttack, Self::FaceToFace, Self::SeeingUnseen];

    /// Its name in a domain.
    pub fn name(self) -> &'static str {
        match self {
            Self::UnderAttack => "under_attack",
            Self::FaceToFace => "face_to_face",
            Self::SeeingUnseen => "seeing_unseen",
        }
    }
}

impl Reaction {
    const ALL: [Self; 2] = [Self::Elude, Self::Attack];

    /// Its name in a domain.
    pub fn name(self) -> &'static str {
        match self {
            Self::Elude => "elude",
            Self::Attack => "attack",
        }
    }
}

/// An emergency rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    /// The step during which it applies.
    pub step: usize,
    /// When it applies.
    pub emergency: Emergency,
    /// What to do.
    pub reaction: Reaction,
    /// Where the bot must be.
    pub area: usize,
}

/// What the solver advises.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// The goal, if the domain is written for the core.
    pub goal: Option<Term>,
    /// The actions in order.
    pub steps: Vec<Term>,
    /// The fluents that hold before each step, as far as they are shown.
    pub states: BTreeMap<usize, Vec<Term>>,
    /// The emergency rules, sorted.
    pub rules: Vec<Rule>,
    /// Where it is dangerous to meet the enemy: pairs of step and area, sorted.
    pub dangers: Vec<(usize, usize)>,
    /// The areas to elude to.
    pub refuges: Vec<usize>,
    /// The areas in which the enemy is expected.
    pub expected: Vec<usize>,
    /// The skill for each action that the domain gives one.
    pub skills: BTreeMap<Term, Term>,
    /// All other shown atoms.
    pub others: Vec<Term>,
}

/// How a request for a plan ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Planning {
    /// No plan is better.
    Best(Plan),
    /// No plan reaches the goal within the horizon.
    Impossible,
    /// The conflicts ran out.
    OutOfBudget {
        /// A legal plan, if one was found by then.
        best_so_far: Option<Plan>,
    },
}

impl Planning {
    /// The plan, whether or not it is known to be best.
    pub fn into_plan(self) -> Option<Plan> {
        match self {
            Self::Best(plan) => Some(plan),
            Self::Impossible => None,
            Self::OutOfBudget { best_so_far } => best_so_far,
        }
    }
}

impl Plan {
    pub(crate) fn read(atoms: &[String], shifts: &Shifts) -> Self {
        let mut plan = Self::default();
        let (mut timed, mut shifted, mut endings) = (Vec::new(), Vec::new(), Vec::new());
        for atom in atoms {
            let Some(Term::Function(name, mut arguments)) = Term::parse(atom) else {
                plan.others.push(Term::parse(atom).unwrap_or_else(|| Term::Text(atom.clone())));
                continue;
            };
            let last = arguments.last().and_then(Term::index);
            match (name.as_str(), arguments.len(), last) {
                ("holds", 2, Some(step)) => {
                    plan.states.entry(step).or_default().push(arguments.swap_remove(0))
                }
                ("occurs" | "_does", 2, Some(step)) => timed.push((step, arguments.swap_remove(0))),
                ("_shifts", 2, Some(step)) => shifted.push(step),
                ("_ends", 1, _) => endings.append(&mut arguments),
                ("pursuing", 1, _) => plan.goal = arguments.pop(),
                _ if plan.read_rule(&name, &arguments).is_some() => {}
                _ => plan.others.push(Term::Function(name, arguments)),
            }
        }
        let shifted: Vec<_> = shifted
            .into_iter()
            .filter_map(|step| Some((step, plan.shift(step, shifts)?)))
            .collect();
        timed.extend(shifted);
        timed.sort();
        // A domain for the core may show `occurs` as well.
        timed.dedup();
        endings.retain(|ending| timed.last().is_none_or(|(_, last)| last != ending));
        plan.steps = timed.into_iter().map(|(_, action)| action).chain(endings).collect();
        plan.rules.sort_unstable();
        plan.dangers.sort_unstable();
        plan
    }

    /// What the rules say to an emergency. Without a rule for it, a danger is eluded.
    pub fn reaction(&self, emergency: Emergency, area: usize, step: usize) -> Option<Reaction> {
        let rule = self
            .rules
            .iter()
            .find(|rule| (rule.step, rule.emergency, rule.area) == (step, emergency, area));
        let danger = emergency != Emergency::SeeingUnseen && self.dangers.contains(&(step, area));
        rule.map(|rule| rule.reaction).or(danger.then_some(Reaction::Elude))
    }

    /// The emergency rules and dangers of one step, in words.
    pub fn rules_at(&self, step: usize) -> Vec<String> {
        let rules: Vec<_> = self.rules.iter().filter(|rule| rule.step == step).collect();
        let mut lines = Vec::new();
        for alike in rules.chunk_by(|a, b| (a.emergency, a.reaction) == (b.emergency, b.reaction)) {
            let (emergency, reaction) = (alike[0].emergency.name(), alike[0].reaction.name());
            lines.push(format!(
                "{emergency} in {}: {reaction}",
                list(alike.iter().map(|rule| rule.area))
            ));
        }
        let dangers = list(self.dangers.iter().filter(|(at, _)| *at == step).map(|(_, area)| area));
        lines.extend((!dangers.is_empty()).then(|| format!("danger in {dangers}")));
        lines
    }

    /// The fluents before a step, with only the highest `at_least` of each level.
    pub fn fluents_at(&self, step: usize) -> Vec<String> {
        let (mut fluents, mut levels) = (Vec::new(), BTreeMap::new());
        for fluent in self.states.get(&step).into_iter().flatten() {
            match fluent.parts() {
                ("at_least", [level, value]) => {
                    let highest = levels.entry(level).or_insert(value);
                    *highest = value.max(highest);
                }
                ("neg", _) => {}
                _ => fluents.push(fluent.to_string()),
            }
        }
        fluents.sort();
        fluents.dedup();
        fluents.extend(levels.iter().map(|(level, value)| format!("{level} {value}")));
        fluents
    }

    fn shift(&self, step: usize, shifts: &Shifts) -> Option<Term> {
        let (before, after) = (self.states.get(&step)?, self.states.get(&(step + 1))?);
        let from =
            before.iter().find(|fluent| shifts.contains_key(fluent) && !after.contains(fluent))?;
        after.iter().find_map(|to| shifts[from].get(to)).cloned()
    }

    fn read_rule(&mut self, name: &str, arguments: &[Term]) -> Option<()> {
        let rule = |emergency: &str, reaction: &str, area: &Term, step: &Term| {
            Some(Rule {
                emergency: Emergency::ALL.into_iter().find(|known| known.name() == emergency)?,
                reaction: Reaction::ALL.into_iter().find(|known| known.name() == reaction)?,
                area: area.index()?,
                step: step.index()?,
            })
        };
        match (name, arguments) {
            ("reaction", [emergency, reaction, area, step]) => {
                self.rules.push(rule(emergency.name(), reaction.name(), area, step)?);
            }
            ("danger", [area, step]) => self.dangers.push((step.index()?, area.index()?)),
            ("elude_to", [area]) => self.refuges.push(area.index()?),
            ("expected", [area]) => self.expected.push(area.index()?),
            ("skill", [action, skill]) => drop(self.skills.insert(action.clone(), skill.clone())),
            // The thesis' form, such as `face_to_face_attack(Area,Step)`.
            (_, [area, step]) => {
                let (emergency, reaction) = name.rsplit_once('_')?;
                self.rules.push(rule(emergency, reaction, area, step)?);
            }
            _ => return None,
        }
        Some(())
    }
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The plan step by step, with its fluents and emergency rules.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |label: &str, text: String| match text.is_empty() {
            true => Ok(()),
            false => writeln!(f, "{label:<9}{text}"),
        };
        line("goal", list(&self.goal))?;
        line("enemy in", list(&self.expected))?;
        for (step, action) in self.steps.iter().enumerate() {
            line("", list(self.fluents_at(step)))?;
            line(&format!("step {step}"), action.to_string())?;
            self.rules_at(step).into_iter().try_for_each(|rule| line("", format!("  {rule}")))?;
        }
        line("", list(self.fluents_at(self.steps.len())))?;
        line("elude to", list(&self.refuges))?;
        line("shown", list(&self.others))
    }
}
