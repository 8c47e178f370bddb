use std::{fs::File, io, io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail};
use bot::Program;
use clap::Args;

/// Write a small, commented bot that already plays
#[derive(Args)]
pub struct New {
    /// The bot's name; it is written to NAME.asl
    name: PathBuf,
}

impl New {
    pub fn run(self) -> Result<ExitCode> {
        let mut path = self.name;
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("`{}` is a folder; give the bot a name too", path.display());
        }
        if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("asl")) {
            path.as_mut_os_string().push(".asl");
        }
        let shown = path.display().to_string();
        let rookie = Program::load("rookie")?;
        let written = path
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| File::create_new(&path))
            .and_then(|mut file| file.write_all(rookie.main().text().as_bytes()));
        if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
            && path.exists()
        {
            bail!("`{shown}` exists already, and is left as it is");
        }
        written.with_context(|| format!("cannot write `{shown}`"))?;
        let argument = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
        println!("Wrote {shown}. To see it play:\n\n    fraglog play {argument} rookie --watch");
        Ok(ExitCode::SUCCESS)
    }
}
