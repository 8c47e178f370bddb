//! Answers requests with clingo. It runs wherever the solver lives, and does no I/O.

use std::collections::{BTreeMap, HashMap};

use rustc_hash::FxHashMap;

use crate::Term;
use crate::clingo::{Control, Failure, Literal, Search, Symbol};
use crate::protocol::{Answer, Constants, Grounding, Load, Outcome, Reply, Request};
use crate::tokens::is_name;

const MAX_PROGRAMS: usize = 256;

/// clingo reads files for the first and runs code for the second. They are refused even in
/// comments and strings, so that safety does not rest on lexing exactly as clingo does.
pub(crate) const BARRED_WORDS: [&str; 2] = ["#include", "#script"];

/// For many small, unrelated searches in one ground program: what is learnt in one situation
/// only slows down the next, and work before the search or on each conflict does not pay.
const OPTIONS: [&str; 5] = [
    "--opt-heuristic=sign",
    "--forget-on-step=varScores,signs,lemmaScores,lemmas",
    "--trans-ext=no",
    "--no-init-moms",
    "--strengthen=local",
];

type Result<T> = std::result::Result<T, Failure>;

/// The programs of one client.
#[derive(Default)]
pub(crate) struct Engine {
    programs: BTreeMap<u32, Loaded>,
    texts: FxHashMap<Symbol, String>,
}

enum Loaded {
    Ground(Ground),
    Text(Load),
}

/// A ground program whose inputs are set by assumptions.
struct Ground {
    control: Control,
    /// The place of each `#external` atom in `all_false`.
    inputs: HashMap<String, usize>,
    all_false: Vec<Literal>,
}

impl Engine {
    pub(crate) fn answer(&mut self, request: Request) -> Reply {
        let reply = match request {
            Request::Load(load) => self.load(load),
            Request::Solve { id, atoms, conflicts } => {
                self.solve(id, atoms, conflicts).map(Reply::Answer)
            }
            Request::Unload { id } => {
                self.programs.remove(&id);
                Ok(Reply::Done { warnings: Vec::new(), listed: Vec::new() })
            }
        };
        reply.unwrap_or_else(|Failure(messages)| Reply::Refused { messages })
    }

    fn load(&mut self, load: Load) -> Result<Reply> {
        self.programs.remove(&load.id);
        if self.programs.len() >= MAX_PROGRAMS {
            return Err(refusal(format!("at most {MAX_PROGRAMS} programs can be loaded at once")));
        }
        let mut ground = Ground::new(&load.text, &load.constants, load.grounding)?;
        let warnings = ground.control.take_messages();
        let mut listed = Vec::new();
        for (name, arity) in &load.list {
            for atom in ground.control.atoms(name, *arity)? {
                listed.push(atom.symbol.text()?);
            }
        }
        match load.grounding {
            Grounding::Never => None,
            Grounding::EachRequest => self.programs.insert(load.id, Loaded::Text(load)),
            Grounding::Once => {
                // The first search preprocesses the program, which would make one request slow.
                ground.solve(&mut Vec::new(), 1)?;
                self.programs.insert(load.id, Loaded::Ground(ground))
            }
        };
        Ok(Reply::Done { warnings, listed })
    }

    fn solve(&mut self, id: u32, mut atoms: Vec<String>, conflicts: u32) -> Result<Answer> {
        let program = self.programs.get_mut(&id);
        let search = match program.ok_or_else(|| refusal(format!("no program has the id {id}")))? {
            Loaded::Ground(ground) => ground.solve(&mut atoms, conflicts)?,
            Loaded::Text(load) => {
                let text = with_facts(&load.text, &std::mem::take(&mut atoms))?;
                Ground::new(&text, &load.constants, load.grounding)?.solve(&mut atoms, conflicts)?
            }
        };
        let ignored = atoms;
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

impl Ground {
    fn new(text: &str, constants: &Constants, grounding: Grounding) -> Result<Self> {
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
        let mut control = Control::new(&options, text, grounding != Grounding::Never)?;
        let externals =
            if grounding == Grounding::Once { control.open_externals()? } else { Vec::new() };
        let places =
            externals.iter().enumerate().map(|(place, atom)| Ok((atom.symbol.text()?, place)));
        let inputs = places.collect::<Result<_>>()?;
        let all_false = externals.iter().map(|atom| -atom.literal).collect();
        Ok(Self { control, inputs, all_false })
    }

    /// Leaves in `atoms` those that are no inputs.
    fn solve(&mut self, atoms: &mut Vec<String>, conflicts: u32) -> Result<Search> {
        let mut assumptions = self.all_false.clone();
        atoms.retain(|atom| {
            let place = self.inputs.get(atom);
            place.map(|&place| assumptions[place] = -self.all_false[place]).is_none()
        });
        self.control.solve(&assumptions, conflicts)
    }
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
