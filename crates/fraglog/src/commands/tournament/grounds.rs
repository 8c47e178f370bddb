//! The maps and modes of a tournament.

use std::{path::Path, sync::Arc};

use anyhow::{Result, anyhow};
use tournament::{Setting, Snapshot};
use world::{Mode, Rules};

use super::Tournament;
use crate::game::{Venue, unused_name};

pub struct Grounds {
    pub settings: Vec<Setting>,
    venues: Vec<Arc<Venue>>,
}

impl Grounds {
    /// Each mode on each map that can host it. A map that can host none is an error, and so is a
    /// mode with no map.
    pub fn open(command: &Tournament, team_size: u32) -> Result<Grounds> {
        let mut grounds = Grounds { settings: Vec::new(), venues: Vec::new() };
        let modes = if command.modes.is_empty() { &[Mode::default()][..] } else { &command.modes };
        let open = |map: Option<&str>, mode| Venue::open(&command.options, map, mode).map(Arc::new);
        let rules = |mode| Rules { mode, ..command.options.rules() };
        if command.maps.is_empty() {
            for &mode in modes {
                grounds.add(open(None, mode)?, None, rules(mode), team_size)?;
            }
        }
        let mut refusals = Vec::new();
        for map in &command.maps {
            let venue = open(Some(map), modes[0])?;
            let before = refusals.len();
            for &mode in modes {
                let added = grounds.add(Arc::clone(&venue), Some(map), rules(mode), team_size);
                refusals.extend(added.err().map(|refusal| (mode, refusal)));
            }
            if refusals.len() - before == modes.len() {
                return Err(refusals.swap_remove(before).1);
            }
        }
        match refusals
            .into_iter()
            .find(|(mode, _)| grounds.settings.iter().all(|setting| setting.mode != *mode))
        {
            Some((_, refusal)) => Err(refusal),
            None => Ok(grounds),
        }
    }

    fn add(
        &mut self,
        venue: Arc<Venue>,
        map: Option<&str>,
        rules: Rules,
        team_size: u32,
    ) -> Result<()> {
        let game = venue.new_match(rules, 2 * team_size as usize)?;
        let level = game.world.handshake().game.level.to_string();
        let given = map.unwrap_or(&level);
        let map = snapshot(&venue, given, &level)?;
        let stem = Path::new(given).file_stem().filter(|_| !map.is_shipped);
        let name = stem
            .map_or(level.clone(), |stem| stem.to_string_lossy().replace(char::is_control, " "));
        let setting = Setting {
            world: game.world.name().into(),
            map_name: self.unused(name, &map),
            map,
            mode: rules.mode,
            ticks: rules.ticks,
            score_limit: rules.score_limit,
            team_size,
        };
        if !self.settings.contains(&setting) {
            self.settings.push(setting);
            self.venues.push(venue);
        }
        Ok(())
    }

    /// Two maps from different folders can have one name.
    fn unused(&self, name: String, map: &Snapshot) -> String {
        unused_name(&name, |name| {
            self.settings.iter().any(|other| other.map_name == name && other.map != *map)
        })
    }

    pub fn get(&self, index: usize) -> (&Venue, &Setting) {
        (&self.venues[index], &self.settings[index])
    }
}

fn snapshot(venue: &Venue, given: &str, name: &str) -> Result<Snapshot> {
    Ok(match venue {
        Venue::Arena(level) => {
            let is_shipped = level::ShippedMap::named(given).is_some();
            let main = if is_shipped { name.into() } else { format!("{name}.map") };
            Snapshot {
                files: [(main.clone(), level.source().text().into())].into(),
                main,
                is_shipped,
            }
        }
        Venue::Quake(_) if Path::new(given).extension().is_some() => {
            let archive =
                std::fs::read(given).map_err(|cause| anyhow!("cannot read `{given}`: {cause}"))?;
            Snapshot::of_archive(given, &archive)
        }
        Venue::Quake(_) => Snapshot { main: name.into(), is_shipped: true, ..Snapshot::default() },
    })
}
