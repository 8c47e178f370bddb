//! All that can be said of a program or a project without running it.

use std::collections::BTreeSet;
use std::path::Path;

use agentspeak::{Compiler, Files, WithBuiltIns, standard_actions, standard_functions};
use agentspeak_syntax::ast::{Clause, TermKind};
use agentspeak_syntax::project::{self, AgentSpec, Project};
use agentspeak_syntax::{Program, parse_terms};
use diagnostic::{Diagnostic, Diagnostics, Source};

use crate::lint::{Setting, Word, WordKind, lint};
use crate::testing::add_assertions;

/// Loads, compiles and lints programs.
#[derive(Clone, Copy)]
pub struct Checker<'a> {
    /// Says where files are found.
    pub compiler: &'a Compiler,
    /// The files that a program may include.
    pub files: &'a dyn Files,
    /// The environment's percepts, actions and internal actions.
    pub words: &'a [Word],
    /// See [`Setting::environment_is_certain`].
    pub environment_is_certain: bool,
}

/// Whether a file's name ends in `.mas2j`.
pub fn is_project(source: &Source) -> bool {
    Path::new(source.name()).extension().is_some_and(|end| end.eq_ignore_ascii_case("mas2j"))
}

/// One agent's program, or what could be loaded of it.
pub struct LoadedAgent {
    /// The agent's name.
    pub name: String,
    /// Its clauses, with the beliefs and goals that a project gives it.
    pub program: Program,
    /// What is wrong with them.
    pub errors: Diagnostics,
}

impl Checker<'_> {
    /// The errors and then the warnings of an agent's file, or of a project and all its agents.
    pub fn check(&self, source: &Source) -> Diagnostics {
        let (mut found, mut environment_is_certain) =
            (Diagnostics::default(), self.environment_is_certain);
        if is_project(source)
            && let Ok(project) = project::parse(source)
        {
            found = project.unsupported(source);
            environment_is_certain |= project.plays_game();
        }
        // Java classes may add percepts, actions and plans.
        let needs_java = found.has_errors();
        let mut agents = match self.load(source) {
            Ok(agents) => agents,
            Err(errors) => return errors,
        };
        for agent in &mut agents {
            add_assertions(&mut agent.program);
            found.extend(agent.errors.iter().cloned());
            found.extend(self.compiler.compile_loaded(&agent.program).err().unwrap_or_default());
        }

        let standard = standard_actions().chain(standard_functions());
        let standard = standard.map(|(name, arity)| Word {
            kind: WordKind::Internal,
            name: name.into(),
            arity,
        });
        let words: Vec<_> = standard.chain(self.words.iter().cloned()).collect();
        let peers: Vec<_> = agents.iter().map(|agent| &agent.program).collect();
        for LoadedAgent { program, errors, .. } in &agents {
            let is_incomplete = needs_java || !errors.is_empty();
            let setting =
                Setting { words: &words, environment_is_certain, peers: &peers, is_incomplete };
            found.extend(
                lint(program, setting).into_iter().filter(|warning| !self.is_in_library(warning)),
            );
        }
        let mut seen = BTreeSet::new();
        found.retain(|diagnostic| seen.insert(diagnostic.to_string()));
        found
    }

    /// The agent of an `.asl` file, or one for each entry of a project.
    ///
    /// # Errors
    /// If the source is a project that does not parse.
    pub fn load(&self, source: &Source) -> Result<Vec<LoadedAgent>, Diagnostics> {
        if !is_project(source) {
            let (program, errors) = self.compiler.loader(&WithBuiltIns(self.files)).load(source);
            return Ok(vec![LoadedAgent { name: agent_name(source), program, errors }]);
        }
        let project = project::parse(source)?;
        Ok(project.agents.iter().map(|agent| self.load_entry(agent, &project, source)).collect())
    }

    fn load_entry(&self, agent: &AgentSpec, project: &Project, source: &Source) -> LoadedAgent {
        let files = WithBuiltIns(self.files);
        let mut loader = self.compiler.loader(&files);
        loader.source_paths.extend(project.source_paths.iter().map(Into::into));
        let (mut program, mut errors) = match loader.find(&agent.source, None) {
            Ok(file) => loader.load(&file),
            Err(error) => (Program::default(), error.at(source, agent.span).into()),
        };
        for (key, as_clause) in [("beliefs", Clause::Belief as fn(_) -> _), ("goals", Clause::Goal)]
        {
            let Some(option) = agent.option(key) else { continue };
            let terms = parse_terms(&option.value).unwrap_or_else(|error| {
                errors.push(Diagnostic::error(error.message).at(source, option.span));
                Vec::new()
            });
            for term in terms {
                if let TermKind::Literal(mut literal) = term.kind {
                    literal.span = option.span;
                    program.clauses.push((source.clone(), as_clause(*literal)));
                }
            }
        }
        LoadedAgent { name: agent.name.clone(), program, errors }
    }

    /// Whether it concerns a file under an include root, which is not the user's to mend.
    fn is_in_library(&self, warning: &Diagnostic) -> bool {
        let file = warning.location().map(|place| Path::new(place.source.name()));
        let holds = |root: &Path| {
            !self.compiler.working_directory.starts_with(root)
                && file.is_some_and(|file| file.starts_with(root))
        };
        self.compiler.roots.iter().any(|(_, root)| holds(root))
    }
}

/// The name of the agent that runs a lone file: the file's name without its ending.
pub fn agent_name(source: &Source) -> String {
    Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
