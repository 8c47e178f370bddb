use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use agentspeak_tools::{Checker, LoadedAgent, testing::Suite};
use anyhow::{Result, bail};
use clap::Args;
use diagnostic::{Diagnostics, Source};

use super::{
    instruments::InstrumentOptions,
    sources::{AllFiles, SourceOptions, show},
};

/// Run an agent's unit tests: its plans labelled [test]
#[derive(Args)]
pub struct Test {
    /// .asl or .mas2j files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Run only the tests whose goal contains this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Also show what the tests that pass have printed
    #[arg(long)]
    show_output: bool,
    #[command(flatten)]
    sources: SourceOptions,
    #[command(flatten)]
    instruments: InstrumentOptions,
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        let instruments = self.instruments.start()?;
        let mut out = io::stdout();
        let (mut passed, mut failed, mut all_loaded) = (0, 0, true);
        for path in &self.files {
            let suites = self.load(path).unwrap_or_else(|errors| {
                show(errors.iter());
                all_loaded = false;
                Vec::new()
            });
            for (agent, suite) in &suites {
                for test in suite.tests.iter().filter(|test| test.name.contains(&self.only)) {
                    let run = suite.run(test, agent, &AllFiles, &instruments.observers());
                    let (word, count) = if run.verdict.is_ok() {
                        ("ok", &mut passed)
                    } else {
                        ("FAILED", &mut failed)
                    };
                    *count += 1;
                    let (file, line) = (test.location.source.name(), test.location.line());
                    writeln!(out, "{word:<6} {} ({file}:{line})", test.name)?;
                    if self.show_output || run.verdict.is_err() {
                        run.printed
                            .iter()
                            .try_for_each(|text| writeln!(out, "[{agent}] {text}"))?;
                    }
                    show(&run.verdict.err());
                }
            }
        }
        instruments.finish()?;
        if passed + failed > 0 {
            writeln!(out, "\n{passed} passed, {failed} failed")?;
        } else if all_loaded && self.only.is_empty() {
            bail!(
                "there are no tests; a test is a plan such as `@[test] +!adds <- !assert_equals(4, 2 + 2).`"
            );
        } else if all_loaded {
            bail!("no test's goal contains `{}`", self.only);
        }
        Ok(ExitCode::from(u8::from(failed > 0 || !all_loaded)))
    }

    /// The tests of each agent in a file, with the agent's name.
    fn load(&self, path: &Path) -> Result<Vec<(String, Suite)>, Diagnostics> {
        let source = Source::read(path)?;
        let compiler = &self.sources.compiler_for(&source);
        let checker =
            Checker { compiler, files: &AllFiles, words: &[], environment_is_certain: false };
        let prepare = |LoadedAgent { name, program, errors }| match errors.has_errors() {
            true => Err(errors),
            false => Ok((name, Suite::new(compiler, program)?)),
        };
        checker.load(&source)?.into_iter().map(prepare).collect()
    }
}
