//! Freezes a bot's files.
//!
//! Entries play from a private copy of their snapshot. So what plays is exactly what was hashed,
//! whatever is edited meanwhile, and no other file is within an entry's reach.

use std::{
    fs,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use diagnostic::Source;
use tempfile::TempDir;
use tournament::Snapshot;

use crate::game::Entry;

/// The files that `entry` loaded, and those in its folder that they name in quotes, since a
/// running program can ask for a domain or more plans.
pub fn of(bot: &str, entry: &Entry) -> Snapshot {
    let mut pending = entry.sources();
    let main = pending.first().map_or(bot, Source::name).to_owned();
    let is_shipped = main != bot || !Path::new(bot).is_file();
    let folder = bot::Folder::of(Path::new(&main));
    let key =
        |name: &str| plain(Path::new(name).strip_prefix(folder.path()).unwrap_or(Path::new(name)));
    let mut snapshot = Snapshot {
        main: if is_shipped { bot.into() } else { key(&main) },
        is_shipped,
        ..Snapshot::default()
    };
    while let Some(source) = pending.pop() {
        let own_key = key(source.name());
        if snapshot.files.insert(own_key.clone(), source.text().into()).is_none() {
            for name in source.text().split('"').filter(|text| is_program(text)) {
                let places = [PathBuf::from(name), Path::new(&own_key).with_file_name(name)];
                pending.extend(places.iter().filter_map(|place| folder.open(place).ok()));
            }
        }
    }
    snapshot
}

/// Of a file that could not be loaded, so that mending it shows as a change.
pub fn of_broken(path: &Path) -> Snapshot {
    let main = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let files =
        Source::read(path).map(|source| (main.clone(), source.text().into())).into_iter().collect();
    Snapshot { main, is_shipped: false, files }
}

fn is_program(name: &str) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    ["asl", "lp"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// The same on every system, with no `.` or `..`.
fn plain(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    parts.join("/")
}

/// Holds the copies until it is dropped.
#[derive(Default)]
pub struct Workplace(Vec<TempDir>);

impl Workplace {
    /// Returns the name or path by which the copy is loaded.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<String> {
        if snapshot.is_shipped {
            return Ok(snapshot.main.clone());
        }
        let folder = private_folder().context("cannot make a temporary folder")?;
        // A database can come from anybody.
        let inside = |name: &str| {
            ensure!(
                plain(Path::new(name)) == name,
                "the stored file `{name}` is outside its folder"
            );
            Ok(folder.path().join(name))
        };
        // Shipped files are hashed, but need no copy.
        for (name, text) in snapshot
            .files
            .iter()
            .filter(|(name, _)| !name.starts_with(['<', '$']) || **name == snapshot.main)
        {
            let path = inside(name)?;
            let written =
                fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, text));
            written.with_context(|| super::cannot_write(&path))?;
        }
        let main = inside(&snapshot.main)?.to_string_lossy().into_owned();
        self.0.push(folder);
        Ok(main)
    }
}

/// On a shared machine, the entrants' authors are other users.
fn private_folder() -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("fraglog-").tempdir()
}

#[cfg(all(test, unix))]
#[test]
fn no_other_user_can_read_an_entrys_copy() {
    use std::os::unix::fs::PermissionsExt;
    let folder = private_folder().unwrap();
    assert_eq!(folder.path().metadata().unwrap().permissions().mode() & 0o077, 0);
}
