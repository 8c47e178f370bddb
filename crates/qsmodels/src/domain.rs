//! A domain: its files, and the program that they make with a map.

use std::borrow::Cow;
use std::path::Path;

use bot::Folder;
use diagnostic::{Diagnostic, Diagnostics, Source};
use planner::{Error, Grounding, Program, Solver, Term};

use crate::library::{include, library, library_names};
use crate::map::{self, MapFacts};

const SENSE_DECLARATIONS: &str = include_str!("../domains/senses.lp");
const THESIS_TERMS: &str = include_str!("../domains/thesis_terms.lp");
const OCCURS: &str = include_str!("../domains/occurs.lp");

/// The predicates of `senses.lp`.
const SENSES: [(&str, u32); 14] = [
    ("hero_at", 1),
    ("level", 2),
    ("bonus", 3),
    ("worth", 3),
    ("prize", 3),
    ("respawns_in", 3),
    ("reached_in", 3),
    ("last_seen", 1),
    ("enemy_seen", 1),
    ("enemy_motion", 2),
    ("enemy_heads_to", 1),
    ("route_habit", 2),
    ("item_habit", 3),
    ("enemy_hurt", 1),
];

/// Inputs that a ground-once domain declares itself, because only it knows their range.
const OPEN_INPUTS: [(&str, u32); 3] = [("goal", 1), ("percept", 1), ("happened", 2)];

/// What a bot reads from an answer set besides the plan: the additional rules, and skills.
const OUTPUTS: [(&str, u32); 11] = [
    ("reaction", 4),
    ("danger", 2),
    ("elude_to", 1),
    ("expected", 1),
    ("skill", 2),
    ("under_attack_attack", 2),
    ("under_attack_elude", 2),
    ("face_to_face_attack", 2),
    ("face_to_face_elude", 2),
    ("seeing_unseen_attack", 2),
    ("seeing_unseen_elude", 2),
];

/// Constants that the bot reads, and that can be set even if the domain does not declare them.
const SETTINGS: [&str; 6] = ["areas", "conflicts", "patience", "plan_delay", "planner", "rethink"];

/// How a domain is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Fluents, actions and goals for the core. It is ground once.
    Description,
    /// A planner of its own with `#external` inputs. It is ground once.
    Externals,
    /// A planner of its own that takes its situation as facts. It is ground for each request.
    Plain,
}

/// How much of an answer set is wanted. Less is faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The goal and the actions.
    Steps,
    /// Also the emergency rules and skills.
    Rules,
    /// Also the fluents at each step.
    States,
}

/// The `.lp` files that give a bot its character.
#[derive(Clone, Debug)]
pub struct Domain {
    name: String,
    program: Program,
    folder: Option<Folder>,
}

impl Domain {
    /// A shipped domain by its name, or else the one in a file.
    ///
    /// # Errors
    /// If a file cannot be read, or has an error that shows without grounding.
    pub fn open(name: &str) -> Result<Self, Diagnostics> {
        if !library_names().contains(&name) {
            return Self::from_files(&[name]);
        }
        let mut domain = Self { name: name.into(), program: Program::default(), folder: None };
        domain.include(name)?;
        Ok(domain)
    }

    /// The domain that several files make together. Each includes from its own folder only.
    ///
    /// # Errors
    /// As [`Domain::open`].
    pub fn from_files(paths: &[impl AsRef<Path>]) -> Result<Self, Diagnostics> {
        let mut program = Program::default();
        for path in paths.iter().map(AsRef::as_ref) {
            let folder = Folder::of(path);
            program
                .add(Source::read(path)?, &mut |from, what| include(Some(&folder), from, what))?;
        }
        let first = paths.first().map_or(Path::new(""), AsRef::as_ref);
        Ok(Self { name: first.display().to_string(), program, folder: Some(Folder::of(first)) })
    }

    /// A shipped domain by its name, or else the one in a file of a bot's folder.
    ///
    /// # Errors
    /// As [`Domain::open`], and if the file lies outside the folder.
    pub fn in_folder(folder: &Folder, name: &str) -> Result<Self, Diagnostics> {
        if library_names().contains(&name) {
            return Ok(Self { folder: Some(folder.clone()), ..Self::open(name)? });
        }
        let (main, mut program) = (folder.open(name)?, Program::default());
        let name = main.name().to_owned();
        program.add(main, &mut |from, what| include(Some(folder), from, what))?;
        Ok(Self { name, program, folder: Some(folder.clone()) })
    }

    /// The shipped name or the path that it was opened by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name without folder or ending, which is also that of a bot that plays it.
    pub fn stem(&self) -> Cow<'_, str> {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy()
    }

    /// Its files, the main one first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.program.sources()
    }

    /// How it is written.
    pub fn style(&self) -> Style {
        if self.sources().any(|source| source.name() == "<core>") {
            Style::Description
        } else if self.program.mentions("#external") {
            Style::Externals
        } else {
            Style::Plain
        }
    }

    /// Gives a `#const` another value.
    ///
    /// # Errors
    /// If the domain has no such constant, or the value is no ground term.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        let known = || self.program.constant_names().chain(SETTINGS);
        if !self.has_constant(name) {
            return Err(Diagnostic::error(format!("`{}` has no constant `{name}`", self.name))
                .with_hint(format!("it has {}", known().collect::<Vec<_>>().join(", ")))
                .suggesting(name, known()));
        }
        let value = Term::parse(value).ok_or_else(|| {
            Diagnostic::error(format!("`{value}` is no value for the constant `{name}`"))
                .with_hint("give a whole number, a lower-case name or another ground term")
        })?;
        self.program.constants.insert(name.into(), value.to_string());
        Ok(())
    }

    /// The domain with several constants [`set`](Domain::set).
    ///
    /// # Errors
    /// As [`Domain::set`].
    pub fn with(mut self, constants: &[(String, String)]) -> Result<Self, Diagnostics> {
        constants.iter().try_for_each(|(name, value)| self.set(name, value))?;
        Ok(self)
    }

    /// Whether a path is that of an `.lp` file.
    pub fn is_file(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lp"))
    }

    /// Whether [`Domain::set`] takes this name.
    pub fn has_constant(&self, name: &str) -> bool {
        // As in clingo, a constant needs no `#const`.
        let is_undeclared = self.style() == Style::Plain
            && self.program.mentions(name)
            && !self.program.defines(name);
        is_undeclared || self.program.constant_names().chain(SETTINGS).any(|known| known == name)
    }

    /// The value of a `#const`, as it is written.
    pub fn constant(&self, name: &str) -> Option<&str> {
        self.program.constant(name)
    }

    /// Reads the files again, and keeps the values given to [`Domain::set`].
    ///
    /// # Errors
    /// As [`Domain::open`].
    pub fn reopen(&self) -> Result<Self, Diagnostics> {
        let inside =
            |folder: &Folder| Path::new(&self.name).strip_prefix(folder.path()).ok()?.to_str();
        let mut domain = match &self.folder {
            Some(folder) => Self::in_folder(folder, inside(folder).unwrap_or(&self.name))?,
            None => Self::open(&self.name)?,
        };
        domain.program.constants = self.program.constants.clone();
        Ok(domain)
    }

    /// Looks for the errors that show without grounding, which takes no time.
    ///
    /// # Errors
    /// Syntax errors and unsafe variables, or that the solver stopped.
    pub fn parse(&self, solver: &mut Solver) -> Result<(), Diagnostics> {
        let mut program = self.program.clone();
        program.grounding = Grounding::Never;
        solver
            .load(program)
            .map(|loaded| solver.unload(loaded.id))
            .map_err(|error| self.explain(error))
    }

    /// Whether the domain is given a predicate of the map or of the situation.
    pub fn takes(&self, name: &str) -> bool {
        let read = self.program.mentions(name)
            || self.style() == Style::Plain && self.uses_thesis_term(name);
        read && (self.program.has_external(name) || !self.program.defines(name))
    }

    /// A solver's error, with the domain's name and a hint if the error has no place.
    pub fn explain(&self, error: Error) -> Diagnostics {
        let Error::Stopped(reason) = error else { return error.into() };
        let error = Diagnostic::error(format!("`{}`: {reason}", self.name));
        match reason.contains("limit") {
            true => error
                .with_hint("look for a rule that counts without bound, or joins many variables")
                .into(),
            false => error.into(),
        }
    }

    /// The error for an atom of a request that is no input of the domain.
    pub(crate) fn unknown_input(&self, atom: &str) -> Diagnostic {
        match atom.strip_prefix("goal(").and_then(|rest| rest.strip_suffix(')')) {
            Some(goal) if self.style() == Style::Description => {
                Diagnostic::error(format!("`{}` has no goal `{goal}`", self.name))
            }
            _ => Diagnostic::error(format!("`{}` has no input `{atom}`", self.name))
                .with_hint("declare it with `#external`"),
        }
    }

    /// Adds a shipped file.
    pub(crate) fn include(&mut self, name: &str) -> Result<(), Diagnostics> {
        self.program.add(library(name)?, &mut |from, what| include(None, from, what))
    }

    /// The source and offset at which a name first stands.
    pub(crate) fn find(&self, name: &str) -> Option<(&Source, usize)> {
        self.program.find(name)
    }

    pub(crate) fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.program.mentions(word)
    }

    /// The whole program. Without a map, the files must hold their own map and situation.
    pub(crate) fn program(&self, map: Option<&MapFacts>, detail: Detail) -> Program {
        let mut program = self.program.clone();
        let style = self.style();
        if style == Style::Plain && map.is_some() {
            program.grounding = Grounding::EachRequest;
        }
        if style == Style::Description && self.core_needs_occurs() {
            program.add_text("<occurs>", OCCURS);
        }
        if let Some(map) = map {
            program.add_text(
                "<map>",
                map.text(|name| self.takes(name) && !self.program.has_external(name)),
            );
            program.add_text("<senses>", self.senses());
        }
        program.add_text("<interface>", self.interface(detail));
        program.list = vec![("_shift".into(), 4)];
        program
    }

    /// The program of a request as one file, whose answer sets show `occurs/2`.
    pub(crate) fn stand_alone(&self, program: &Program, atoms: &[String]) -> String {
        let mut program = program.clone();
        if self.style() == Style::Description {
            let rules = if self.core_needs_occurs() { "" } else { OCCURS };
            program.add_text("the plan", format!("{rules}#show occurs/2."));
        }
        program.stand_alone(atoms)
    }

    fn core_needs_occurs(&self) -> bool {
        self.program.mentions("occurs")
    }

    fn senses(&self) -> String {
        let lines: Vec<_> = if self.style() == Style::Plain {
            self.thesis_rules().collect()
        } else {
            let wanted = |name| self.takes(name) && !self.program.has_external(name);
            let declared = |line: &'static str| line.strip_prefix("#external ").map(predicate);
            SENSE_DECLARATIONS.lines().filter(|line| declared(line).is_some_and(wanted)).collect()
        };
        lines.join("\n")
    }

    fn thesis_rules(&self) -> impl Iterator<Item = &'static str> {
        let wanted = |name| self.program.mentions(name) && !self.program.defines(name);
        THESIS_TERMS.lines().filter(move |line| wanted(predicate(line)))
    }

    fn uses_thesis_term(&self, name: &str) -> bool {
        self.thesis_rules()
            .filter_map(|rule| rule.split_once(":- "))
            .any(|(_, body)| predicate(body) == name)
    }

    /// Says which inputs may be absent, and what to show.
    fn interface(&self, detail: Detail) -> String {
        let open: &[_] = if self.style() == Style::Plain { &OPEN_INPUTS } else { &[] };
        let inputs =
            [&SENSES[..], &map::PREDICATES, &[("_area", 1), ("_kind", 1), ("_spot", 2)], open]
                .concat();
        let mut text: String =
            inputs.iter().map(|(name, arity)| format!("#defined {name}/{arity}.\n")).collect();
        // Without a `#show` everything is shown, and one more would hide the rest.
        if !self.program.mentions("#show") {
            return text;
        }
        let plan = [("occurs", 2)].into_iter().filter(|_| self.style() != Style::Description);
        let rules = OUTPUTS.into_iter().filter(|_| detail >= Detail::Rules);
        let states = [("holds", 2)].into_iter().filter(|_| detail >= Detail::States);
        for (name, arity) in
            plan.chain(rules).chain(states).filter(|(name, _)| self.program.mentions(name))
        {
            text += &format!("#defined {name}/{arity}. #show {name}/{arity}.\n");
        }
        text
    }
}

fn predicate(atom: &str) -> &str {
    atom.split('(').next().unwrap_or(atom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_senses_matches_their_declarations() {
        let declared =
            SENSE_DECLARATIONS.lines().filter_map(|line| line.strip_prefix("#external "));
        assert_eq!(declared.map(predicate).collect::<Vec<_>>(), SENSES.map(|(name, _)| name));
    }
}
