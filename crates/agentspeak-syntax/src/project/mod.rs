//! `.mas2j` files, which list the agents of a system.

mod parser;

use diagnostic::{Diagnostic, Diagnostics, Source, Span};
pub use parser::parse;

/// How many agents one entry may ask for with `#`.
pub const MAX_COPIES: usize = 1_000_000;

/// The environment class of Rusnák's thesis, which stands for the game that a bot plays in.
pub const GAME_ENVIRONMENT: &str = "unrealEnvironment.UnrealEnvironment";

/// What to tell the author of a program that needs a Java class.
pub const JAVA_HINT: &str = "fraglog runs no Java: write it in Rust with the `agentspeak` \
    crate, as \"Embedding\" in docs/agentspeak.md shows";

/// The contents of a `.mas2j` file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The name after `MAS`.
    pub name: String,
    /// How Jason would schedule the agents.
    pub infrastructure: Option<Class>,
    /// The Java class of the environment.
    pub environment: Option<Class>,
    /// The Java class that paces the agents.
    pub execution_control: Option<Class>,
    /// In the order written.
    pub agents: Vec<AgentSpec>,
    /// The Java classes of custom directives.
    pub directives: Vec<Class>,
    /// Where Java classes would be found.
    pub class_paths: Vec<String>,
    /// Where agents' files are found.
    pub source_paths: Vec<String>,
}

/// One entry under `agents:`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AgentSpec {
    /// The agent's name, or the stem of its copies' names.
    pub name: String,
    /// The file of its program.
    pub source: String,
    /// How many copies to make.
    pub count: usize,
    /// What stands in `[…]`.
    pub options: Vec<AgentOption>,
    /// Its `agentClass`, `agentArchClass` and `beliefBaseClass` entries.
    pub classes: Vec<Class>,
    /// Its name and file.
    pub span: Span,
}

/// `key=value` in an agent's options.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentOption {
    /// Such as `beliefs` or `verbose`.
    pub key: String,
    /// A string has lost its quotes and had its escapes decoded.
    pub value: String,
    /// The value as written.
    pub span: Span,
}

/// `package.Class(arguments)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    /// With its package.
    pub name: String,
    /// Each as written.
    pub arguments: Vec<String>,
    /// All of it.
    pub span: Span,
}

impl Project {
    /// Whether the environment is the game, so that the agents are bots.
    pub fn plays_game(&self) -> bool {
        self.environment.as_ref().is_some_and(|class| class.name == GAME_ENVIRONMENT)
    }

    /// One error that lists the Java classes which the project cannot run without; empty if none.
    pub fn unsupported(&self, source: &Source) -> Diagnostics {
        let of_agents = self.agents.iter().flat_map(|agent| &agent.classes);
        let classes = self.environment.iter().chain(&self.execution_control).chain(of_agents);
        let missing: Vec<_> =
            classes.chain(&self.directives).filter(|c| !c.is_built_in()).collect();
        let message = match missing[..] {
            [] => return Diagnostics::default(),
            [class] => format!("`{}` is a Java class", class.name),
            [first, ..] => format!("`{}` and the others marked are Java classes", first.name),
        };
        let marked = missing.iter().take(20);
        marked
            .fold(Diagnostic::error(message), |e, c| e.at(source, c.span))
            .with_hint(JAVA_HINT)
            .into()
    }
}

impl Class {
    /// Whether it asks for nothing beyond what every agent has here.
    fn is_built_in(&self) -> bool {
        const DEFAULTS: [&str; 6] = [
            GAME_ENVIRONMENT,
            "jason.environment.Environment",
            "jason.asSemantics.Agent",
            "jason.architecture.AgArch",
            "jason.bb.DefaultBeliefBase",
            "jason.bb.IndexedBB",
        ];
        let is_thesis_architecture = self.name.rsplit('.').next() == Some("UTArch");
        (DEFAULTS.contains(&self.name.as_str()) && self.arguments.is_empty())
            || is_thesis_architecture
    }
}

impl AgentSpec {
    /// The names of its copies: `w1`, `w2`, …, or just `w` if there is one.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (1..=self.count).map(|number| match self.count {
            1 => self.name.clone(),
            _ => format!("{}{number}", self.name),
        })
    }

    /// The option with this key; the last if it is given twice.
    pub fn option(&self, key: &str) -> Option<&AgentOption> {
        self.options.iter().rfind(|option| option.key == key)
    }
}
