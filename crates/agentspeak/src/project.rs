//! Starting the agents of a `.mas2j` project.

use std::path::PathBuf;
use std::rc::Rc;

use agentspeak_syntax::Files;
use agentspeak_syntax::project::{AgentOption, AgentSpec, Project};
use diagnostic::{Diagnostic, Diagnostics, Source};
use rustc_hash::FxHashMap;

use crate::compile::{Functions, Lowering};
use crate::{AgentId, AgentOptions, Compiler, Hooks, Program, System, Term};

impl System {
    /// Compiles and adds the agents of a project, which was parsed from `source`. Its source paths
    /// come after those of `compiler`. Whether it needs Java classes is for the caller to check.
    ///
    /// # Errors
    /// With all that is wrong in its options and programs. No agent is added then.
    pub fn add_project(
        &mut self,
        project: &Project,
        source: &Source,
        compiler: &Compiler,
        files: &dyn Files,
        hooks: Hooks,
    ) -> Result<Vec<AgentId>, Diagnostics> {
        let mut compiler = compiler.clone();
        compiler.source_paths.extend(project.source_paths.iter().map(PathBuf::from));
        let mut programs = FxHashMap::<&str, Option<Program>>::default();
        let (mut entries, mut errors) = (Vec::new(), Vec::new());
        let mut room = self.society.settings.limits.agents.saturating_sub(self.agents().count());
        for spec in &project.agents {
            let program = programs.entry(&spec.source).or_insert_with(|| {
                let place = |error: Diagnostic| {
                    if error.labels.is_empty() { error.at(source, spec.span) } else { error }
                };
                let compiled = compiler.compile_file(&spec.source, files);
                compiled.map_err(|found| errors.extend(found.0.into_iter().map(place))).ok()
            });
            match AgentOptions::from_spec(spec, source) {
                Ok(options) => entries.extend(
                    program
                        .clone()
                        .map(|program| (spec, program, AgentOptions { hooks, ..options })),
                ),
                Err(error) => errors.push(error),
            }
            if spec.count > room {
                let limit = self.society.settings.limits.agents;
                errors.push(
                    Diagnostic::error(format!("a system has at most {limit} agents"))
                        .at(source, spec.span),
                );
            }
            room = room.saturating_sub(spec.count);
        }
        if !errors.is_empty() {
            return Err(Diagnostics(errors));
        }
        let mut agents = Vec::new();
        for (spec, program, options) in entries {
            let options = Rc::new(options);
            agents.extend(
                spec.names()
                    .filter_map(|name| self.add_agent(&name, &program, Rc::clone(&options)).ok()),
            );
        }
        Ok(agents)
    }
}

impl AgentOptions {
    /// The options of an entry in the project file `source`. Those it does not know are ignored.
    ///
    /// # Errors
    /// If one has a value that it cannot take.
    pub fn from_spec(spec: &AgentSpec, source: &Source) -> Result<Self, Diagnostic> {
        let mut options = Self::default();
        for option in &spec.options {
            options.set(option).map_err(|expected| {
                Diagnostic::error(format!("`{}` must be {expected}", option.key))
                    .at(source, option.span)
            })?;
        }
        Ok(options)
    }

    fn set(&mut self, option: &AgentOption) -> Result<(), String> {
        let value = option.value.as_str();
        let choice = |words: &[&str]| {
            words
                .iter()
                .position(|word| *word == value)
                .ok_or_else(|| format!("one of {}", words.join(", ")))
        };
        let count = || {
            value
                .parse::<std::num::NonZeroU32>()
                .map(u32::from)
                .map_err(|_| "a whole number from 1".to_owned())
        };
        match option.key.as_str() {
            "beliefs" => self.beliefs = literals(value)?,
            "goals" => self.goals = literals(value)?,
            "events" => self.requeues_events = choice(&["discard", "requeue", "retrieve"])? == 1,
            "intBels" => self.beliefs_in_new_focus = choice(&["sameFocus", "newFocus"])? == 1,
            "tro" => self.tail_calls = choice(&["false", "true"])? == 1,
            "verbose" => self.verbose = choice(&["0", "1", "2"])? as u8,
            "nrcbp" => self.cycles_between_percepts = count()?,
            "cycles_sense" => self.stage_repeats[0] = count()?,
            "cycles_deliberate" => self.stage_repeats[1] = count()?,
            "cycles_act" => self.stage_repeats[2] = count()?,
            _ => {}
        }
        Ok(())
    }
}

fn literals(text: &str) -> Result<Vec<Term>, String> {
    let (source, functions) = (Source::new("<option>", text), Functions::default());
    let expected =
        |found: &dyn std::fmt::Display| format!("literals with commas between them: {found}");
    let trees =
        agentspeak_syntax::parse_terms(source.text()).map_err(|error| expected(&error.message))?;
    let terms = trees.iter().map(|tree| Lowering::new(&source, &functions).term(tree));
    terms
        .map(
            |term| {
                if term.is_literal() {
                    Ok(term)
                } else {
                    Err(expected(&format!("`{term}` is none")))
                }
            },
        )
        .collect()
}
