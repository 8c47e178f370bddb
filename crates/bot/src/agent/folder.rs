//! The files that a bot may read: those in its own folder, and the shipped ones.

use std::path::{Path, PathBuf};

use agentspeak::Files;
use diagnostic::{Diagnostic, Source};

/// The folder of the shipped files, as programs write it.
const SHIPPED_ROOT: &str = "$bots";

macro_rules! shipped {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("../../bots/", $file)))),*] };
}

/// The files of `bots/`. Each `.asl` or `.mas2j` that is in no subfolder is a bot.
const SHIPPED: &[(&str, &str)] = shipped![
    "champion.asl",
    "champion/enemy.asl",
    "champion/items.asl",
    "champion/route.lp",
    "champion/weapons.asl",
    "planning/steps.asl",
    "rookie.asl",
    "squad.mas2j",
    "squad/captain.asl",
    "squad/combat.asl",
    "squad/legs.asl",
    "squad/member.asl",
    "squad/radio.asl",
    "squad/roles.asl",
    "squad/survey.asl",
];

/// The name and the file of each shipped bot.
pub(super) fn shipped_bots() -> impl Iterator<Item = (&'static str, &'static str)> {
    SHIPPED.iter().filter_map(|&(file, _)| {
        let name = file.strip_suffix(".asl").or(file.strip_suffix(".mas2j"))?;
        (!name.contains('/')).then_some((name, file))
    })
}

/// The folder that holds a bot's main file. Nothing outside it can be read, links included.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    /// Files as they were when the bot was loaded, so that all its matches play one program.
    remembered: Vec<Source>,
}

impl Folder {
    /// The folder that holds this file.
    pub fn of(file: &Path) -> Folder {
        Folder {
            path: file.parent().map(Path::to_owned).unwrap_or_default(),
            remembered: Vec::new(),
        }
    }

    pub(super) fn shipped_file(file: &str) -> PathBuf {
        Path::new(SHIPPED_ROOT).join(file)
    }

    pub(super) fn is_shipped(path: &Path) -> bool {
        path.starts_with(SHIPPED_ROOT)
    }

    pub(super) fn remember(&mut self, sources: impl Iterator<Item = Source>) {
        self.remembered.extend(sources);
    }

    pub(super) fn remembered(&self) -> &[Source] {
        &self.remembered
    }

    /// Where it is; `$bots` for the shipped files.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads a file by its name within the folder.
    pub fn open(&self, name: impl AsRef<Path>) -> Result<Source, Diagnostic> {
        let name = name.as_ref();
        let path = if Folder::is_shipped(name) { name.to_owned() } else { self.path.join(name) };
        self.read(&path)?
            .ok_or_else(|| Diagnostic::error(format!("cannot find `{}`", path.display())))
    }

    /// Whether a file is really within it, with links followed.
    pub fn holds(&self, path: &Path) -> bool {
        let real = (Path::new(".").join(&self.path).canonicalize(), path.canonicalize());
        matches!(real, (Ok(folder), Ok(file)) if file.starts_with(&folder))
    }
}

impl Files for Folder {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        if let Ok(name) = path.strip_prefix(SHIPPED_ROOT) {
            let found = SHIPPED.iter().find(|(file, _)| Path::new(file) == name);
            return Ok(
                found.map(|(file, text)| Source::new(format!("{SHIPPED_ROOT}/{file}"), *text))
            );
        }
        if let Some(known) = self.remembered.iter().find(|source| Path::new(source.name()) == path)
        {
            return Ok(Some(known.clone()));
        }
        if !path.is_file() {
            return Ok(None);
        }
        if !self.holds(path) {
            return Err(Diagnostic::error(format!(
                "`{}` is outside the bot's folder",
                path.display()
            ))
            .with_hint("a bot may read only files in the folder of its main file, and below it"));
        }
        Source::read(path).map(Some)
    }
}
