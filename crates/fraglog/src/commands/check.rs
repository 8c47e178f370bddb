use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use agentspeak_syntax::project;
use agentspeak_tools::{Checker, is_project, lint::Word};
use anyhow::Result;
use clap::Args;
use diagnostic::{Diagnostic, Diagnostics, Source};
use level::Level;
use planner::{Backend, Limits, Solver};
use qsmodels::{Domain, PlanAction};

use super::sources::{AllFiles, SourceOptions, counted, show};

/// Report the errors and likely mistakes in files, without running them
#[derive(Args)]
pub struct Check {
    /// .asl, .mas2j, .lp and .map files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only parse each AgentSpeak file by itself, and follow no includes
    #[arg(long)]
    syntax: bool,
    /// The programs are bots, even if they use few of a bot's percepts and actions
    #[arg(long, conflicts_with = "syntax")]
    bot: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print one JSON object for each finding to standard output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sources: SourceOptions,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let words: Vec<_> =
            bot::vocabulary().iter().chain(&PlanAction::WORDS).map(Word::from).collect();
        let included = self.included_files();
        let is_whole =
            |path: &&PathBuf| fs::canonicalize(path).map_or(true, |path| !included.contains(&path));
        let mut seen = BTreeSet::new();
        let findings: Vec<_> = (self.files.iter().filter(is_whole))
            .flat_map(|path| self.check(path, &words).unwrap_or_else(Diagnostics::from))
            .filter(|finding| seen.insert(finding.to_string()))
            .collect();
        if self.json {
            findings
                .iter()
                .try_for_each(|finding| writeln!(io::stdout(), "{}", as_json(finding)))?;
        } else {
            show(&findings);
        }
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let warnings = findings.len() - errors;
        let counts =
            [(errors, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        let summary = if counts.is_empty() { "all is well".into() } else { counts.join(", ") };
        writeln!(io::stderr(), "checked {}: {summary}", counted(self.files.len(), "file"))?;
        Ok(ExitCode::from(u8::from(errors > 0 || (self.strict && warnings > 0))))
    }

    fn check(&self, path: &Path, words: &[Word]) -> Result<Diagnostics, Diagnostic> {
        let source = Source::read(path)?;
        Ok(match extension_of(path).as_str() {
            "map" => Level::open(path)?.warnings().to_vec().into(),
            "lp" => match Domain::from_files(&[path]) {
                Ok(domain) => qsmodels::check(
                    &domain,
                    &mut Solver::new(Backend::default(), Limits::default()),
                ),
                Err(errors) => errors,
            },
            "mas2j" if self.syntax => project::parse(&source).err().unwrap_or_default(),
            "asl" if self.syntax => agentspeak_syntax::parse(&source).1,
            "asl" | "mas2j" => {
                let compiler = &self.sources.compiler_for(&source);
                Checker { compiler, files: &AllFiles, words, environment_is_certain: self.bot }
                    .check(&source)
            }
            _ => {
                Diagnostic::error(format!("cannot tell what kind of file `{}` is", path.display()))
                    .with_hint("its name must end in .asl, .mas2j, .lp or .map")
                    .into()
            }
        })
    }

    /// The files that are checked as parts of other named files, and might make no sense alone.
    fn included_files(&self) -> BTreeSet<PathBuf> {
        let mut included = BTreeSet::new();
        if self.syntax || self.files.len() == 1 {
            return included;
        }
        let programs =
            self.files.iter().filter(|path| matches!(extension_of(path).as_str(), "asl" | "mas2j"));
        for (path, source) in programs
            .filter_map(|path| Some((fs::canonicalize(path).ok()?, Source::read(path).ok()?)))
        {
            // Of files that include each other, the first is kept.
            if included.contains(&path) && !is_project(&source) {
                continue;
            }
            let compiler = &self.sources.compiler_for(&source);
            let checker =
                Checker { compiler, files: &AllFiles, words: &[], environment_is_certain: false };
            let agents = checker.load(&source).unwrap_or_default();
            let names: BTreeSet<_> = agents
                .iter()
                .flat_map(|agent| &agent.program.clauses)
                .map(|(part, _)| part.name())
                .collect();
            included.extend(
                names
                    .into_iter()
                    .filter_map(|name| fs::canonicalize(name).ok())
                    .filter(|part| *part != path),
            );
        }
        included
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn as_json(finding: &Diagnostic) -> serde_json::Value {
    let position = finding.location().map(|place| place.source.position(place.span));
    serde_json::json!({
        "severity": if finding.is_error() { "error" } else { "warning" },
        "file": finding.location().map(|place| place.source.name()),
        "line": position.map(|position| position.line),
        "column": position.map(|position| position.column),
        "message": finding.message,
        "hint": finding.hint,
    })
}
