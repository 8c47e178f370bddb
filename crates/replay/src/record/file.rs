use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// A file to record into, whose errors name it.
///
/// It is made with the first bytes, so a match that fails to start leaves an older file whole.
pub struct ReplayFile {
    path: PathBuf,
    file: Option<File>,
}

impl ReplayFile {
    /// A file that will replace whatever is at `path`.
    pub fn new(path: &Path) -> ReplayFile {
        ReplayFile { path: path.into(), file: None }
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.file.take().map_or_else(|| File::create(&self.path), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Write for ReplayFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().and_then(|file| file.write(bytes)).map_err(|error| {
            let path = self.path.display();
            io::Error::new(error.kind(), format!("cannot record to {path}: {error}"))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
