//! The game's files, which lie in `.pk3` archives.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use zip::ZipArchive;

use crate::{Options, QuakeError, process::MODULE};

/// The largest of OpenArena's maps has a tenth of this.
const MAX_FILE_BYTES: u64 = 256 << 20;

struct Pack {
    path: PathBuf,
    archive: ZipArchive<BufReader<File>>,
    /// The archive's maps and scripts, in lower case, with their places in it.
    files: Vec<(String, usize)>,
}

impl Pack {
    fn open(path: &Path) -> Result<Pack, QuakeError> {
        let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
        let archive =
            ZipArchive::new(BufReader::new(file)).map_err(|cause| unreadable(path, cause))?;
        let names = archive
            .file_names()
            .enumerate()
            .filter_map(|(index, name)| Some((name.ok()?.to_lowercase(), index)));
        let files = names
            .filter(|(name, _)| name.starts_with("maps/") || name.starts_with("scripts/"))
            .collect();
        Ok(Pack { path: path.to_owned(), archive, files })
    }

    /// The names of the files in `folder` with this ending, without either.
    fn list<'a>(&'a self, folder: &'a str, ending: &'a str) -> impl Iterator<Item = &'a str> {
        self.files
            .iter()
            .filter_map(move |(name, _)| name.strip_prefix(folder)?.strip_suffix(ending))
    }

    fn maps(&self) -> impl Iterator<Item = &str> {
        // A map's name goes into a console command.
        self.list("maps/", ".bsp").filter(|name| name.chars().all(is_plain))
    }
}

/// Whether the engine's console takes this character as part of a word.
pub(crate) fn is_plain(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-.".contains(character)
}

fn unreadable(path: &Path, cause: impl ToString) -> QuakeError {
    QuakeError::Unreadable { path: path.to_owned(), cause: cause.to_string() }
}

/// An installation's maps and bots.
pub struct GameData {
    /// In the engine's order: of two files with one name, the later counts.
    packs: Vec<Pack>,
    stock_module: PathBuf,
}

impl GameData {
    /// Checks that Quake is installed, and reads the lists of its archives.
    pub fn find(options: &Options) -> Result<GameData, QuakeError> {
        if MODULE.is_empty() {
            return Err(QuakeError::UnsupportedSystem);
        }
        if !options.engine.is_file() {
            return Err(QuakeError::NoEngine(options.engine.clone()));
        }
        let base = options.data.join("baseoa");
        let stock_module = base.join("qagamex86_64.so");
        if !stock_module.is_file() {
            return Err(QuakeError::NoData(stock_module));
        }
        let entries = fs::read_dir(&base).map_err(|cause| unreadable(&base, cause))?;
        let mut paths: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(|path| is_pack(path)).collect();
        paths.sort_by_key(|path| path.as_os_str().to_ascii_lowercase());
        let packs = paths.iter().map(|path| Pack::open(path)).collect::<Result<_, _>>()?;
        Ok(GameData { packs, stock_module })
    }

    /// The names of the maps that bots can play.
    pub fn maps(&self) -> Vec<String> {
        let maps: BTreeSet<&str> = self.packs.iter().flat_map(Pack::maps).collect();
        maps.into_iter().filter(|map| self.has_routes(map)).map(str::to_owned).collect()
    }

    /// The names of the stock bots, in lower case.
    pub fn bots(&mut self) -> Result<Vec<String>, QuakeError> {
        let extra = self.packs.iter().flat_map(|pack| pack.list("scripts/", ".bot"));
        let lists: BTreeSet<String> =
            extra.map(|name| format!("{name}.bot")).chain(["bots.txt".into()]).collect();
        let mut bots = BTreeSet::new();
        for list in lists {
            let text = String::from_utf8_lossy(
                &self.read(&format!("scripts/{list}"))?.unwrap_or_default(),
            )
            .to_lowercase();
            let names = text.lines().filter_map(|line| {
                Some(line.trim().strip_prefix("name")?.trim().trim_matches('"'))
            });
            bots.extend(names.filter(|name| name.chars().all(is_plain)).map(str::to_owned));
        }
        Ok(bots.into_iter().collect())
    }

    /// The contents of a map's `.bsp` file, if there is such a map.
    pub fn bsp(&mut self, map: &str) -> Result<Option<Vec<u8>>, QuakeError> {
        self.read(&format!("maps/{map}.bsp"))
    }

    pub(crate) fn stock_module(&self) -> &Path {
        &self.stock_module
    }

    /// The map that a user means by a name or by the path of an archive, which is then added.
    pub fn choose_map(&mut self, wanted: &str) -> Result<(String, Option<PathBuf>), QuakeError> {
        let path = Path::new(wanted);
        let (map, archive) = if is_pack(path) {
            let pack = Pack::open(path)?;
            let map = pack
                .maps()
                .min()
                .ok_or_else(|| unreadable(path, "it holds no maps/NAME.bsp"))?
                .to_owned();
            self.packs.push(pack);
            (map, Some(path.to_owned()))
        } else {
            (wanted.to_lowercase(), None)
        };
        if !self.packs.iter().flat_map(Pack::maps).any(|known| known == map) {
            return Err(QuakeError::Unknown {
                what: "map",
                name: wanted.into(),
                known: self.maps(),
            });
        }
        if self.has_routes(&map) { Ok((map, archive)) } else { Err(QuakeError::NoRoutes(map)) }
    }

    fn has_routes(&self, map: &str) -> bool {
        self.packs.iter().flat_map(|pack| pack.list("maps/", ".aas")).any(|routed| routed == map)
    }

    fn read(&mut self, wanted: &str) -> Result<Option<Vec<u8>>, QuakeError> {
        for Pack { path, archive, files } in self.packs.iter_mut().rev() {
            if let Some((_, index)) = files.iter().find(|(name, _)| name == wanted) {
                let file = archive.by_index(*index).map_err(|cause| unreadable(path, cause))?;
                if file.size() > MAX_FILE_BYTES {
                    let cause = format!("its {wanted} is larger than {} MiB", MAX_FILE_BYTES >> 20);
                    return Err(unreadable(path, cause));
                }
                let mut bytes = Vec::new();
                // The size that an archive states may be false.
                file.take(MAX_FILE_BYTES)
                    .read_to_end(&mut bytes)
                    .map_err(|cause| unreadable(path, cause))?;
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }
}

fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pk3"))
}
