//! A bot's or a team's source, read and checked.

use std::path::{Path, PathBuf};

use agentspeak::{AgentId, AgentOptions, Compiler, Files, Hooks, Settings, System};
use agentspeak_syntax::ast::{Clause, Plan, Step, StepKind, StepOperator};
use agentspeak_syntax::project;
use agentspeak_tools::{Checker, lint};
use diagnostic::{Diagnostic, Diagnostics, Source};
use gamebots::Text;

use super::folder::{Folder, shipped_bots};
use super::{AgentMind, Options, Word, WordKind, vocabulary};
use crate::Team;
use crate::atlas::simple_name;

/// An `.asl` file with its includes, or a `.mas2j` team. It is read once, and can then play any
/// number of matches, on any thread.
#[derive(Clone, Debug)]
pub struct Program {
    main: Source,
    folder: Folder,
    names: Vec<Text>,
}

impl Program {
    /// The names of the bots that are built in.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        shipped_bots().map(|bot| bot.0)
    }

    /// Reads a shipped bot by its name, or else a file.
    pub fn load(bot: &str) -> Result<Program, Diagnostics> {
        let path = match shipped_bots().find(|shipped| shipped.0.eq_ignore_ascii_case(bot)) {
            Some((_, file)) => Folder::shipped_file(file),
            None => PathBuf::from(bot),
        };
        if path.extension().is_none() && !path.exists() {
            let shipped = Program::shipped_names().collect::<Vec<_>>().join(", ");
            let error = Diagnostic::error(format!("there is no bot `{bot}`"))
                .with_note(format!("a bot is a file, or a shipped one such as {shipped}"));
            let file = format!("{bot}.asl");
            return Err(if Path::new(&file).is_file() {
                error.with_hint(format!("did you mean `{file}`?")).into()
            } else {
                error.suggesting(bot, Program::shipped_names()).into()
            });
        }
        Program::read(&path)
    }

    /// A program with this text. Its name says where its folder is and, by ending in `.mas2j`,
    /// whether it is a team.
    pub fn from_source(main: Source) -> Result<Program, Diagnostics> {
        let folder = Folder::of(Path::new(main.name()));
        let mut program = Program { main, folder, names: Vec::new() };
        let mut system = System::new(Settings::default());
        let agents = program.populate(&mut system, Hooks::default())?;
        if !(1..=world::MAX_SEATS).contains(&agents.len()) {
            let message =
                format!("a team has from 1 to {} agents, not {}", world::MAX_SEATS, agents.len());
            return Err(Diagnostic::error(message).at_line(&program.main, 1).into());
        }
        program.names = match program.is_team() {
            true => system.agents().map(|agent| agent.name().as_str().into()).collect(),
            false => vec![program.stem().into()],
        };
        program
            .folder
            .remember(system.agents().flat_map(|agent| agent.program().sources().to_vec()));
        Ok(program)
    }

    /// The name of each of its bots.
    pub fn names(&self) -> &[Text] {
        &self.names
    }

    /// Its main file.
    pub fn main(&self) -> &Source {
        &self.main
    }

    /// The files that it was read from, the main one first. A file may come more than once.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.main).chain(self.folder.remembered())
    }

    /// The files that it may read.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Fresh bots that run this program.
    pub fn team(&self, options: Options) -> Result<Team, Diagnostics> {
        let name = |index: usize| options.names.get(index).unwrap_or(&self.names[index]).clone();
        let names: Vec<_> = (0..self.names.len()).map(name).collect();
        Ok(Team::new(names, Box::new(AgentMind::new(self.clone(), options)?)))
    }

    /// What is likely to be a mistake, such as a misspelt percept or action. `more` are the
    /// words that extensions add.
    pub fn warnings(&self, more: &[Word]) -> Diagnostics {
        let words: Vec<_> = vocabulary().iter().chain(more).map(lint::Word::from).collect();
        let compiler = &self.compiler();
        let checker =
            Checker { compiler, files: &self.folder, words: &words, environment_is_certain: true };
        let is_idle = !self.is_team() && !self.has_plan(&self.main, |_| true);
        let idle = is_idle.then(|| {
            Diagnostic::warning("this bot has no plans, so it will only stand still")
                .at_line(&self.main, 1)
                .with_hint("`fraglog new NAME` writes one to start from")
        });
        checker.check(&self.main).into_iter().chain(idle).collect::<Vec<_>>().into()
    }

    /// The program as its files are now.
    pub(super) fn reread(&self) -> Result<Program, Diagnostics> {
        Program::read(Path::new(self.main.name()))
    }

    /// Adds its agents to a system.
    pub(super) fn populate(
        &self,
        system: &mut System,
        hooks: Hooks,
    ) -> Result<Vec<AgentId>, Diagnostics> {
        let compiler = self.compiler();
        if self.is_team() {
            let project = project::parse(&self.main)?;
            return system.add_project(&project, &self.main, &compiler, &self.folder, hooks);
        }
        let program = compiler.compile(&self.main, &self.folder)?;
        let agent = system.add_agent(
            &simple_name(&self.stem()),
            &program,
            AgentOptions { hooks, ..Default::default() },
        );
        Ok(vec![agent.map_err(|error| Diagnostic::error(error.to_string()))?])
    }

    /// Whether an agent's program has the action `connect`, as opposed to the percept.
    pub(super) fn calls_connect(&self, compiled: &agentspeak::Program) -> bool {
        compiled.mentions(agentspeak::Functor::new("connect", 0))
            && compiled.sources().iter().any(|source| self.has_plan(source, plan_connects))
    }

    /// Whether a file or its includes have such a plan.
    fn has_plan(&self, source: &Source, is_wanted: impl Fn(&Plan) -> bool) -> bool {
        let clauses = self.compiler().loader(&self.folder).load(source).0.clauses;
        clauses.iter().any(|clause| matches!(&clause.1, Clause::Plan(plan) if is_wanted(plan)))
    }

    fn read(path: &Path) -> Result<Program, Diagnostics> {
        let shipped = Folder::is_shipped(path).then(|| Folder::of(path).read(path)).transpose()?;
        Program::from_source(shipped.flatten().map_or_else(|| Source::read(path), Ok)?)
    }

    fn compiler(&self) -> Compiler {
        Compiler { working_directory: self.folder.path().into(), ..Compiler::default() }
    }

    fn is_team(&self) -> bool {
        agentspeak_tools::is_project(&self.main)
    }

    fn stem(&self) -> String {
        Path::new(self.main.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

impl From<&Word> for lint::Word {
    fn from(word: &Word) -> lint::Word {
        let kind = match word.kind {
            WordKind::Percept => lint::WordKind::Percept,
            WordKind::Action => lint::WordKind::Action,
            WordKind::Query => lint::WordKind::Internal,
        };
        lint::Word::new(kind, word.name(), word.arity())
    }
}

fn plan_connects(plan: &Plan) -> bool {
    connects(&plan.body) || plan.sub_plans.iter().any(plan_connects)
}

fn connects(body: &[Step]) -> bool {
    body.iter().any(|step| match &step.kind {
        StepKind::Simple(operator, term) => {
            *operator == StepOperator::Action && term.as_atom() == Some("connect")
        }
        StepKind::If { branches, otherwise } => {
            branches.iter().any(|branch| connects(&branch.body)) || connects(otherwise)
        }
        StepKind::For(repeated) | StepKind::While(repeated) => connects(&repeated.body),
        StepKind::Fork(_, branches) => branches.iter().any(|branch| connects(branch)),
    })
}
