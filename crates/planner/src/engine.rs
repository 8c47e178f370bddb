//! Answers requests with clingo. It runs wherever the solver lives, and does no I/O.

use std::collections::{BTreeMap, HashMap};

use rustc_hash::FxHashMap;

use crate::Term;
use crate::clingo::{Control, Failure, Literal, Search, Symbol};
use crate::protocol::{Answer, Constants, Grounding, Load, Outcome, Reply, Request};
use crate::tokens::is_name;

const MAX_PROGRAMS: usize = 256;
const MAX_STAGES: usize = 8;

/// clingo reads files for the first and runs code for the second. They are refused even in
/// comments and strings, so that safety does not rest on lexing exactly as clingo does.
pub(crate) const BARRED_WORDS: [&str; 2] = ["#include", "#script"];

/// For many small, unrelated searches in one ground program: clauses learnt in one situation
/// only slow down the next.
const OPTIONS: [&str; 3] =
    ["--models=0", "--opt-heuristic=sign", "--forget-on-step=varScores,signs,lemmaScores,lemmas"];

type Result<T> = std::result::Result<T, Failure>;

/// The programs of one client.
#[derive(Default)]
pub(crate) struct Engine {
    programs: BTreeMap<u32, Loaded>,
    texts: FxHashMap<Symbol, String>,
}

enum Loaded {
    Ground(Vec<Stage>),
    Text(Load),
}

/// A ground program whose inputs are set by assumptions.
struct Stage {
    control: Control,
    /// The place of each `#external` atom in `all_false`.
    inputs: HashMap<String, usize>,
    all_false: Vec<Literal>,
    conflicts: Option<u32>,
}

impl Engine {
    pub(crate) fn answer(&mut self, request: Request) -> Reply {
        let reply = match request {
            Request::Load(load) => self.load(load).map(|warnings| Reply::Done { warnings }),
            Request::Solve { id, atoms, conflicts } => {
                self.solve(id, &atoms, conflicts).map(Reply::Answer)
            }
            Request::Unload { id } => {
                self.programs.remove(&id);
                Ok(Reply::Done { warnings: Vec::new() })
            }
        };
        reply.unwrap_or_else(|Failure(messages)| Reply::Refused { messages })
    }

    fn load(&mut self, mut load: Load) -> Result<Vec<String>> {
        self.programs.remove(&load.id);
        if self.programs.len() >= MAX_PROGRAMS {
            return Err(refusal(format!("at most {MAX_PROGRAMS} programs can be loaded at once")));
        }
        if load.stages.len() > MAX_STAGES {
            return Err(refusal(format!("a program has at most {MAX_STAGES} stages")));
        }
        if load.stages.is_empty() {
            load.stages.push(Constants::new());
        }
        let ground = |constants| Stage::ground(&load.text, constants, load.grounding);
        let mut stages = load.stages.iter().map(ground).collect::<Result<Vec<_>>>()?;
        let warnings = stages.last().map(|stage| stage.control.take_messages()).unwrap_or_default();
        if load.grounding == Grounding::EachRequest {
            self.programs.insert(load.id, Loaded::Text(load));
            return Ok(warnings);
        }
        // The first search preprocesses the program, which would make one request slow.
        for stage in &mut stages {
            stage.solve(&[], 1)?;
        }
        self.programs.insert(load.id, Loaded::Ground(stages));
        Ok(warnings)
    }

    fn solve(&mut self, id: u32, atoms: &[String], conflicts: u32) -> Result<Answer> {
        let program = self.programs.get_mut(&id);
        let (search, ignored) = match program
            .ok_or_else(|| refusal(format!("no program has the id {id}")))?
        {
            Loaded::Ground(stages) => {
                let known =
                    |atom: &&String| stages.iter().any(|stage| stage.inputs.contains_key(*atom));
                let ignored = atoms.iter().filter(|atom| !known(atom)).cloned().collect();
                (
                    first_model(stages.iter_mut().map(|stage| stage.solve(atoms, conflicts)))?,
                    ignored,
                )
            }
            Loaded::Text(load) => {
                let text = with_facts(&load.text, atoms)?;
                let solve = |constants| {
                    Stage::ground(&text, constants, load.grounding)?.solve(&[], conflicts)
                };
                (first_model(load.stages.iter().map(solve))?, Vec::new())
            }
        };
        let outcome = match (&search.model, search.complete) {
            (Some(_), true) => Outcome::Best,
            (Some(_), false) => Outcome::BestSoFar,
            (None, true) => Outcome::Impossible,
            (None, false) => Outcome::OutOfBudget,
        };
        let model = search.model.unwrap_or_default();
        let atoms =
            model.shown.into_iter().map(|symbol| self.text(symbol)).collect::<Result<_>>()?;
        Ok(Answer { outcome, atoms, cost: model.cost, ignored })
    }

    /// clingo prints through a stream, twice, which takes as long as a small search.
    fn text(&mut self, symbol: Symbol) -> Result<String> {
        if let Some(text) = self.texts.get(&symbol) {
            return Ok(text.clone());
        }
        let text = symbol.text()?;
        self.texts.insert(symbol, text.clone());
        Ok(text)
    }
}

impl Stage {
    fn ground(text: &str, constants: &Constants, grounding: Grounding) -> Result<Self> {
        if let Some(word) = BARRED_WORDS.iter().find(|word| text.contains(**word)) {
            return Err(refusal(format!(
                "`{word}` is not allowed: the solver reads no files and runs no scripts"
            )));
        }
        let mut options = OPTIONS.map(String::from).to_vec();
        if text.contains("#heuristic") {
            options.push("--heuristic=Domain".into());
        }
        for (name, value) in constants {
            let value = Term::parse(value).filter(|_| is_name(name));
            let value = value.ok_or_else(|| {
                refusal(format!("the constant `{name}` needs a lower-case name and a ground term"))
            })?;
            options.push(format!("--const={name}={value}"));
        }
        let mut control = Control::ground(&options, text)?;
        let externals =
            if grounding == Grounding::Once { control.open_externals()? } else { Vec::new() };
        let places =
            externals.iter().enumerate().map(|(place, (symbol, _))| Ok((symbol.text()?, place)));
        let inputs = places.collect::<Result<_>>()?;
        let all_false = externals.iter().map(|(_, literal)| -literal).collect();
        Ok(Self { control, inputs, all_false, conflicts: None })
    }

    fn solve(&mut self, atoms: &[String], conflicts: u32) -> Result<Search> {
        if self.conflicts.replace(conflicts) != Some(conflicts) {
            self.control.limit_conflicts(conflicts)?;
        }
        let mut assumptions = self.all_false.clone();
        for &place in atoms.iter().filter_map(|atom| self.inputs.get(atom)) {
            assumptions[place] = -self.all_false[place];
        }
        self.control.solve(&assumptions)
    }
}

/// The first search that finds a model, or else the last.
fn first_model(searches: impl Iterator<Item = Result<Search>>) -> Result<Search> {
    let mut last = Search { model: None, complete: false };
    for search in searches {
        last = search?;
        if last.model.is_some() {
            break;
        }
    }
    Ok(last)
}

fn with_facts(text: &str, atoms: &[String]) -> Result<String> {
    let mut text = format!("{text}\n#program base.\n");
    for atom in atoms {
        let term = Term::parse(atom).filter(|term| !term.name().is_empty());
        let term = term.ok_or_else(|| refusal(format!("`{atom}` is not a ground atom")))?;
        text += &format!("{term}.\n");
    }
    Ok(text)
}

fn refusal(message: String) -> Failure {
    Failure(vec![message])
}
