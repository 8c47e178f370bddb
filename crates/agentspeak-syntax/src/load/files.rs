//! Where included files are found.

use std::path::{Component, Path, PathBuf};

use diagnostic::{Diagnostic, Source};

use super::Loader;

/// The files that a program may include.
pub trait Files {
    /// The file at `path`, or `None` if there is none. The source's name should be that path.
    ///
    /// A path under a `$NAME` that the loader does not know arrives as written, so that an
    /// implementation can serve built-in files.
    ///
    /// # Errors
    /// If the file exists but cannot or may not be read.
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic>;
}

/// The real file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Option<Source>, Diagnostic> {
        path.is_file().then(|| Source::read(path)).transpose()
    }
}

impl Loader<'_> {
    /// Finds the file that an include calls `name`: in the working directory, beside the file
    /// `from`, or on the source paths.
    ///
    /// # Errors
    /// If it is in none of these places, or cannot be read.
    pub fn find(&self, name: &str, from: Option<&Source>) -> Result<Source, Diagnostic> {
        let candidates = self.candidates(name, from);
        for path in &candidates {
            if let Some(source) = self.files.read(path)? {
                return Ok(source);
            }
        }
        let error = Diagnostic::error(format!("cannot find `{name}`"));
        if let Some(root) = root_of(name).filter(|root| self.root(root).is_none()) {
            return Err(
                error.with_hint(format!("say where `${root}` is: `--include-root {root}=DIR`"))
            );
        }
        let tried: Vec<_> = candidates.iter().map(|path| format!("`{}`", path.display())).collect();
        Err(error.with_note(format!("looked for {}", tried.join(", "))))
    }

    fn candidates(&self, name: &str, from: Option<&Source>) -> Vec<PathBuf> {
        let name = name.strip_prefix("file:").unwrap_or(name);
        let beside = from.and_then(|source| Path::new(source.name()).parent());
        let source_paths = self.source_paths.iter().map(|path| self.place(&path.to_string_lossy()));
        let mut candidates = vec![self.place(name)];
        if root_of(name).is_none() {
            for folder in beside.map(Path::to_owned).into_iter().chain(source_paths) {
                let path = tidy(&folder.join(name.replace('\\', "/")));
                if !candidates.contains(&path) {
                    candidates.push(path);
                }
            }
        }
        candidates
    }

    /// `path` under its `$NAME`, or else under the working directory.
    fn place(&self, path: &str) -> PathBuf {
        let path = path.replace('\\', "/");
        let Some(root) = root_of(&path) else {
            return tidy(&self.working_directory.join(path));
        };
        let rest = path[1 + root.len()..].trim_start_matches('/');
        self.root(root).map_or_else(|| PathBuf::from(&path), |folder| tidy(&folder.join(rest)))
    }

    fn root(&self, name: &str) -> Option<&Path> {
        let named = |name: &str| self.roots.iter().find(|(root, _)| root == name);
        let alias = || named(if name == "jason" { "jasonJar" } else { name });
        named(name).or_else(alias).map(|(_, folder)| folder.as_path())
    }
}

fn root_of(path: &str) -> Option<&str> {
    path.strip_prefix('$')?.split(['/', '\\']).next()
}

/// `path` without `.` and `folder/..`, so that one file has one name.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(component),
        }
    }
    tidied
}
