//! Where the files of a domain come from: the shipped ones, and the domain's own folder.

use std::path::{Component, Path, PathBuf};

use agentspeak::Files;
use bot::Folder;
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

/// What `from` includes. A file must lie in `folder` or below.
pub(crate) fn include(
    folder: Option<&Folder>,
    from: &Source,
    include: Include<'_>,
) -> Result<Source, Diagnostic> {
    let (folder, name) = match (folder, include) {
        (Some(folder), Include::File(name)) => (folder, name),
        (_, Include::Library(name) | Include::File(name)) => return library(name),
    };
    // One spelling for each file, so that it is included only once.
    let mut path = PathBuf::new();
    for part in Path::new(from.name()).with_file_name("").join(name).components() {
        match (part, path.file_name()) {
            (Component::ParentDir, Some(_)) => drop(path.pop()),
            _ => path.push(part),
        }
    }
    folder
        .read(&path)?
        .ok_or_else(|| Diagnostic::error(format!("cannot find `{}`", path.display())))
}
