//! Where the files of a domain come from: the shipped ones, and the domain's own folder.

use std::path::{Path, PathBuf};

use diagnostic::{Diagnostic, Source};
use planner::Include;

/// What `#include <name>.` can name.
const LIBRARIES: [(&str, &str); 5] = [
    ("core", include_str!("../domains/core.lp")),
    ("rules", include_str!("../domains/rules.lp")),
    ("repair", include_str!("../domains/repair.lp")),
    ("situations", include_str!("../domains/situations.lp")),
    ("qsmodels", include_str!("../domains/qsmodels.lp")),
];

/// The names of the shipped files, which `#include <name>.` takes.
pub fn library_names() -> [&'static str; LIBRARIES.len()] {
    LIBRARIES.map(|(name, _)| name)
}

/// A shipped file. Its name is `<name>`, as in an include.
///
/// # Errors
/// If none has this name.
pub fn library(name: &str) -> Result<Source, Diagnostic> {
    let found = LIBRARIES.iter().find(|(known, _)| *known == name);
    found.map(|(_, text)| Source::new(format!("<{name}>"), *text)).ok_or_else(|| {
        Diagnostic::error(format!("no shipped domain is called `{name}`"))
            .with_hint(format!("there are {}", library_names().join(", ")))
            .suggesting(name, library_names())
    })
}

/// The folder of a bot, outside which its domain can read nothing.
#[derive(Clone, Debug)]
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub(crate) fn of(file: &Path) -> Self {
        Self(file.parent().unwrap_or(Path::new("")).into())
    }

    pub(crate) fn include(
        &self,
        from: &Source,
        include: Include<'_>,
    ) -> Result<Source, Diagnostic> {
        match include {
            Include::Library(name) => library(name),
            Include::File(path) => {
                Source::read(self.confine(&Self::of(Path::new(from.name())).0.join(path))?)
            }
        }
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The one plain spelling of a path inside the folder, so that a file is included only once.
    pub(crate) fn confine(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let unreadable =
            |error| Diagnostic::error(format!("cannot read `{}`: {error}", path.display()));
        let folder = self.0.join(".").canonicalize().map_err(unreadable)?;
        let real = path.canonicalize().map_err(unreadable)?;
        match real.strip_prefix(folder) {
            Ok(inside) if real.is_file() => Ok(self.0.join(inside)),
            Ok(_) => Err(Diagnostic::error(format!("`{}` is not a file", path.display()))),
            Err(_) => {
                Err(Diagnostic::error(format!("`{}` is outside the bot's folder", path.display()))
                    .with_hint("a domain reads only files in its own folder and below"))
            }
        }
    }
}
