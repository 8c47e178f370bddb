use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, bail};
use bot::Program;
use clap::Args;

/// Write a small, commented bot that already plays
#[derive(Args)]
pub struct New {
    /// The bot's name; it is written to NAME.asl
    name: PathBuf,
    /// Write a team instead: a copy of the shipped squad, in the new folder NAME
    #[arg(long)]
    team: bool,
}

impl New {
    pub fn run(self) -> Result<ExitCode> {
        let (path, rival) = match self.team {
            true => (write_team(&self.name)?, "squad --mode ctf"),
            false => (write_bot(self.name)?, "rookie"),
        };
        let shown = path.display().to_string();
        let argument = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
        println!("Wrote {shown}. To see it play:\n\n    fraglog play {argument} {rival} --watch");
        Ok(ExitCode::SUCCESS)
    }
}

fn write_bot(mut path: PathBuf) -> Result<PathBuf> {
    if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        bail!("`{}` is a folder; give the bot a name too", path.display());
    }
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("asl")) {
        path.as_mut_os_string().push(".asl");
    }
    write_new(&path, Program::load("rookie")?.main().text())?;
    Ok(path)
}

/// Returns the team's main file.
fn write_team(folder: &Path) -> Result<PathBuf> {
    refuse_existing(folder)?;
    let name = folder.file_name().context("give the team a name")?;
    let mut main = folder.join(name);
    main.as_mut_os_string().push(".mas2j");
    let squad = Program::load("squad")?;
    write_new(&main, squad.main().text())?;
    for source in squad.sources().skip(1) {
        let path = folder.join(Path::new(source.name()).strip_prefix(squad.folder().path())?);
        if !path.exists() {
            write_new(&path, source.text())?;
        }
    }
    Ok(main)
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    refuse_existing(path)?;
    let write = || -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot write `{}`", path.display()))
}

fn refuse_existing(path: &Path) -> Result<()> {
    if path.exists() {
        bail!("`{}` exists already, and is left as it is", path.display());
    }
    Ok(())
}
