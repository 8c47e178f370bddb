//! Notices when a bot's file is saved.

use std::{
    fs,
    time::{Duration, Instant, SystemTime},
};

use bot::Team;

const LOOK_EVERY: Duration = Duration::from_millis(120);
/// A broken program is tried again after so many looks, since the fault may lie in a new include.
const RETRY_LOOKS: u32 = 8;

/// The time and the size of each file; `None` for one that is shipped, or is being replaced.
type Stamps = Vec<Option<(SystemTime, u64)>>;

/// Watches the files of one team.
pub struct Saves {
    loaded: Stamps,
    last_seen: Stamps,
    last_look: Instant,
    looks: u32,
    /// Why the files on disk are not the program that plays.
    pub error: Option<String>,
}

fn stamps(team: &Team) -> Stamps {
    let stamp = |path: &str| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
    team.mind().sources().iter().map(|source| stamp(source.name()).ok()).collect()
}

impl Saves {
    pub fn of(team: &Team) -> Saves {
        let loaded = stamps(team);
        Saves {
            last_seen: loaded.clone(),
            loaded,
            last_look: Instant::now(),
            looks: 0,
            error: None,
        }
    }

    /// Reloads the team if its files have changed, and says whether it now has a new program.
    pub fn reload(&mut self, team: &mut Team) -> bool {
        if self.last_look.elapsed() < LOOK_EVERY {
            return false;
        }
        (self.last_look, self.looks) = (Instant::now(), self.looks + 1);
        let now = stamps(team);
        // An editor empties a file before it writes it, so a change must hold for two looks.
        let is_steady = now == self.last_seen;
        // A bot may read more files as it plays, and that is no change.
        let is_changed = now.iter().zip(&self.loaded).any(|(now, then)| now != then);
        let is_retry = self.error.is_some() && self.looks.is_multiple_of(RETRY_LOOKS);
        self.last_seen = now;
        if !is_steady {
            return false;
        }
        self.loaded.clone_from(&self.last_seen);
        if !is_changed && !is_retry {
            return false;
        }
        self.error = team.reload().err().map(|diagnostics| diagnostics.render());
        if self.loaded.len() != team.mind().sources().len() {
            self.loaded = stamps(team);
        }
        self.error.is_none()
    }
}
