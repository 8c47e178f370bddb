//! Keeps an option that names a file to write from destroying a bot, a map or results.

use std::{fs::File, io::Read, path::PathBuf};

const INPUT_ENDINGS: [&str; 7] = ["asl", "mas2j", "lp", "map", "pk3", "toml", "db"];
const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";

/// In `play --record ada.asl rookie`, the replay's name has been forgotten.
pub fn output_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let ending = path.extension().unwrap_or_default();
    if INPUT_ENDINGS.iter().any(|input| ending.eq_ignore_ascii_case(input)) {
        return Err(format!(
            "this option writes a file, and fraglog only reads those that end in .{}",
            ending.display()
        ));
    }
    let mut header = [0; SQLITE_HEADER.len()];
    // Reading from a pipe or a terminal would wait.
    if path.is_file()
        && File::open(&path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header == *SQLITE_HEADER
    {
        return Err("this option writes a file, and would destroy that database".into());
    }
    Ok(path)
}
