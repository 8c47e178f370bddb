//! What `run`, `check` and `test` share: where AgentSpeak files are found, and how faults are shown.

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use agentspeak::{Compiler, Disk, Files};
use agentspeak_syntax::project;
use clap::Args;
use diagnostic::{Diagnostic, Source};

#[derive(Args)]
pub struct SourceOptions {
    /// Let `$NAME/…` in includes stand for a folder
    #[arg(long, value_name = "NAME=DIR", value_parser = parse_root)]
    include_root: Vec<(String, PathBuf)>,
    /// Also look for included files in this folder
    #[arg(long, value_name = "DIR")]
    source_path: Vec<PathBuf>,
}

impl SourceOptions {
    /// Files are found from the folder of `main` first, and then, as in Jason, from the current one.
    pub fn compiler_for(&self, main: &Source) -> Compiler {
        let folder = Path::new(main.name()).parent().unwrap_or(Path::new(""));
        let mut paths = self.source_path.clone();
        let mut here = PathBuf::new();
        if folder != Path::new("") {
            here = env::current_dir().unwrap_or_default();
            if agentspeak_tools::is_project(main) {
                let listed =
                    project::parse(main).map(|project| project.source_paths).unwrap_or_default();
                let listed = listed
                    .into_iter()
                    .filter(|path| !path.starts_with('$') && !folder.join(path).is_dir());
                paths.extend(listed.map(PathBuf::from));
            }
            paths.push(PathBuf::new());
        }
        Compiler {
            working_directory: folder.into(),
            source_paths: paths.iter().map(|path| here.join(path)).collect(),
            roots: self.include_root.clone(),
            ..Compiler::default()
        }
    }
}

fn parse_root(text: &str) -> Result<(String, PathBuf), String> {
    let (name, folder) = text.split_once('=').ok_or("write NAME=DIR")?;
    if !Path::new(folder).is_dir() {
        return Err(format!("`{folder}` is not a folder"));
    }
    Ok((name.trim_start_matches('$').into(), folder.into()))
}

/// Writes diagnostics to standard error, in colour if that is a terminal.
pub fn show<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let in_colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    for diagnostic in diagnostics {
        let text = if in_colour { diagnostic.render_styled() } else { diagnostic.render() };
        // There is nowhere to report a closed standard error.
        let _ = writeln!(io::stderr(), "{text}\n");
    }
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Any file on disk, and the shipped bots under `$bots`.
pub struct AllFiles;

impl Files for AllFiles {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        match path.starts_with("$bots").then(|| bot::Program::load("rookie")) {
            Some(Ok(shipped)) => shipped.folder().read(path),
            _ => Disk.read(path),
        }
    }
}
