use std::{path::PathBuf, time::Duration};

use world::Mode;

/// The most players in a match. The stock game has memory for the minds of about 25 bots, ours included.
pub const MAX_PLAYERS: usize = 24;

/// Where Quake is installed, and how it is run.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The dedicated server's executable.
    pub engine: PathBuf,
    /// The folder that holds `baseoa`.
    pub data: PathBuf,
    /// Opens the match to game clients on this UDP port of 127.0.0.1, and runs it in real time.
    pub port: Option<u16>,
    /// The most players at a time, people included. The engine sets memory aside for each.
    pub seats: usize,
    /// How long the engine may take to answer before it counts as hung.
    pub patience: Duration,
    /// Ends the match if the game module changes a player or an entity in the game's memory. This is slow.
    pub audit: bool,
}

impl Default for Options {
    /// Debian's `openarena-server`, with the network off.
    fn default() -> Options {
        Options {
            // Not the `openarena-server` script, which would announce the match to a public list of servers.
            engine: "/usr/lib/ioquake3/ioq3ded".into(),
            data: "/usr/lib/openarena-server".into(),
            port: None,
            seats: MAX_PLAYERS,
            patience: Duration::from_secs(20),
            audit: false,
        }
    }
}

impl Options {
    /// The settings that the engine reads before any file.
    pub(crate) fn start_settings(&self) -> Vec<(&'static str, String)> {
        let mut settings = vec![
            ("dedicated", "1"),
            ("com_basegame", "baseoa"),
            ("vm_game", "0"),
            ("sv_pure", "0"),
        ];
        settings.extend(match self.port {
            None => [("net_enabled", "0")].as_slice(),
            // 71 is the protocol of OpenArena's clients.
            Some(_) => &[
                ("net_enabled", "1"),
                ("net_ip", "127.0.0.1"),
                ("com_protocol", "71"),
                ("com_legacyprotocol", "71"),
            ],
        });
        let settings = settings.into_iter().map(|(name, value)| (name, value.to_owned()));
        settings.chain(self.port.map(|port| ("net_port", port.to_string()))).collect()
    }

    /// The console commands that set up a match.
    pub(crate) fn script(&self, map: &str, mode: Mode) -> String {
        let game_type = match mode {
            Mode::Dm => 0,
            Mode::Tdm => 3,
            Mode::Ctf => 4,
        };
        // The engine reads `20e3` as 20 for the length of a frame, and as 20000 for the time that it sleeps.
        let frame_rate = if self.port.is_some() { "20" } else { "20e3" };
        let seats = self.seats.clamp(1, MAX_PLAYERS);
        let masters: String =
            (1..=5).map(|master| format!("set sv_master{master} \"\"\n")).collect();
        // The host ends the match, so the game has no limits. Only `devmap` lets the last two settings through.
        format!(
            "{masters}set sv_hostname fraglog
set sv_maxclients {seats}
set sv_fps {frame_rate}
set g_gametype {game_type}
set fraglimit 0
set capturelimit 0
set timelimit 0
set g_allowVote 0
set g_log \"\"
set bot_nochat 1
devmap {map}
set fixedtime 50
set bot_thinktime 50
"
        )
    }
}
