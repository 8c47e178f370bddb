//! `--record` and `--watch`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    thread,
};

use anyhow::Result;
use clap::{ArgGroup, Args};
use replay::{Minds, Recorder, ReplayFile};
use viewer::{Pace, Viewer, Watch};
use world::{MAX_SEATS, Spectator};

use crate::commands::Misuse;

#[derive(Args, Clone)]
#[command(next_help_heading = "Watching and recording")]
#[command(group(ArgGroup::new("shown").args(["watch", "record"]).multiple(true)))]
pub struct AudienceOptions {
    /// Play in real time and show the match in the browser. Saving a bot's file reloads it
    #[arg(long)]
    pub watch: bool,
    /// Write a replay, which `fraglog view` opens
    #[arg(long, value_name = "FILE", value_parser = super::output_file)]
    pub record: Option<PathBuf>,
    /// Whose minds and sources to record and show: seats, all or none [default: all]
    #[arg(long, value_name = "SEAT,…", value_parser = parse_minds, requires = "shown")]
    pub minds: Option<Minds>,
    /// Print the page's address, but do not open it
    #[arg(long, requires = "watch")]
    pub no_browser: bool,
}

fn parse_minds(text: &str) -> Result<Minds, String> {
    let seat = |word: &str| {
        let seat = word.trim().parse().ok().filter(|&seat| seat < MAX_SEATS);
        seat.ok_or(format!("`{word}` is not a seat; give numbers from 0, `all` or `none`"))
    };
    match text.to_lowercase().as_str() {
        "all" => Ok(Minds::All),
        "none" | "" => Ok(Minds::NONE),
        seats => seats.split(',').map(seat).collect::<Result<_, _>>().map(Minds::Only),
    }
}

impl AudienceOptions {
    /// Refuses `--minds` for a seat that a match of this size does not have.
    pub fn check_seats(&self, seats: usize) -> Result<(), Misuse> {
        match (seats..MAX_SEATS).find(
            |&seat| matches!(&self.minds, Some(Minds::Only(chosen)) if chosen.contains(&seat)),
        ) {
            Some(seat) => Err(Misuse(format!(
                "--minds names seat {seat}, but the seats are 0 to {}",
                seats - 1
            ))),
            None => Ok(()),
        }
    }
}

/// Whoever records or watches the matches of one command.
pub struct Audience {
    options: AudienceOptions,
    port: u16,
    pace: Pace,
    viewer: Option<Viewer>,
    matches: u32,
}

impl Audience {
    /// Without a `port`, the viewer takes any that is free.
    pub fn new(options: &AudienceOptions, port: Option<u16>, pace: Pace) -> Audience {
        Audience {
            options: options.clone(),
            port: port.unwrap_or(0),
            pace,
            viewer: None,
            matches: 0,
        }
    }

    /// The spectator for the next match, if any is wanted.
    pub fn spectator(&mut self) -> Result<Option<Box<dyn Spectator + '_>>> {
        self.matches += 1;
        let minds = self.options.minds.clone().unwrap_or_default();
        let file =
            self.options.record.as_ref().map(|path| ReplayFile::new(&numbered(path, self.matches)));
        if self.options.watch && self.viewer.is_none() {
            let viewer = self.viewer.insert(Viewer::start(self.port)?);
            eprintln!("watch the match at {}", viewer.url());
            if !self.options.no_browser {
                open_browser(viewer);
            }
        }
        Ok(match &self.viewer {
            Some(viewer) => Some(Box::new(Watch::new(viewer, self.pace, minds, file))),
            None => file.map(|file| Box::new(Recorder::new(file, minds)) as _),
        })
    }

    /// Ends the command, or with `--watch` leaves the last match on show.
    pub fn leave(self) -> Result<ExitCode> {
        self.viewer.as_ref().map_or(Ok(ExitCode::SUCCESS), serve_until_stopped)
    }
}

/// A server can go on to further matches: `cup.replay` is followed by `cup-2.replay`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    path.with_file_name(name)
}

pub fn open_browser(viewer: &Viewer) {
    if open::that_detached(viewer.url()).is_err() {
        eprintln!("warning: no browser could be started; open the address yourself");
    }
}

pub fn serve_until_stopped(viewer: &Viewer) -> Result<ExitCode> {
    eprintln!("the viewer stays at {} until you press Ctrl-C", viewer.url());
    loop {
        thread::park();
    }
}
