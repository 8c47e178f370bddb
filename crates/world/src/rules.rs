use std::{fmt, str::FromStr};

use gamebots::messages::GameInfo;
use serde::{Deserialize, Serialize};

/// Ticks in a second of game time.
pub const TICKS_PER_SECOND: u32 = 20;
/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The game time after this many ticks, exactly as the wire would carry it.
pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// The kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Mode {
    /// Deathmatch: everyone against everyone.
    #[default]
    Dm,
    /// Team deathmatch.
    Tdm,
    /// Capture the flag.
    Ctf,
}

impl Mode {
    /// Every mode.
    pub const ALL: [Mode; 3] = [Mode::Dm, Mode::Tdm, Mode::Ctf];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["dm", "tdm", "ctf"][self as usize]
    }

    /// Its `Gametype` in GameBots.
    pub fn game_type(self) -> &'static str {
        ["BotDeathMatch", "BotTeamGame", "BotCTFGame"][self as usize]
    }

    /// The mode that GameBots calls so.
    pub fn from_game_type(game_type: &str) -> Option<Mode> {
        Mode::ALL.into_iter().find(|mode| mode.game_type().eq_ignore_ascii_case(game_type))
    }

    /// Whether players are red or blue.
    pub fn has_teams(self) -> bool {
        self != Mode::Dm
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Mode, String> {
        let found = Mode::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("there is no mode `{name}`: the modes are dm, tdm and ctf"))
    }
}

impl TryFrom<String> for Mode {
    type Error = String;

    fn try_from(name: String) -> Result<Mode, String> {
        name.parse()
    }
}

/// One of the two teams. `team as i32` is its number in GameBots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// Team 0.
    Red,
    /// Team 1.
    Blue,
}

impl Team {
    /// Both teams, by number.
    pub const BOTH: [Team; 2] = [Team::Red, Team::Blue];

    /// The team with this number in GameBots.
    pub fn from_number(number: i32) -> Option<Team> {
        Team::BOTH.get(usize::try_from(number).ok()?).copied()
    }

    /// The number in GameBots of a team, or of having none.
    pub fn number(team: Option<Team>) -> i32 {
        team.map_or(gamebots::ut::NO_TEAM, |team| team as i32)
    }

    /// The other team.
    pub fn rival(self) -> Team {
        Team::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "blue"][*self as usize])
    }
}

/// What a world needs to know of a match, besides its map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The kind of game.
    pub mode: Mode,
    /// The match ends after this many ticks, with no overtime.
    pub ticks: Option<u32>,
    /// The match ends when a player or team has this score: frags, or captures.
    pub score_limit: Option<u32>,
    /// Fixes all that is random.
    pub seed: u64,
}

impl Rules {
    /// What the handshake says of these rules, in a world that has room for `max_players`.
    pub fn game_info(&self, level: &str, max_players: usize) -> GameInfo {
        let teams = self.mode.has_teams();
        let score_limit =
            self.score_limit.map_or(0, |limit| i32::try_from(limit).unwrap_or(i32::MAX));
        let time_limit = seconds(self.ticks.unwrap_or(0));
        GameInfo {
            game_type: self.mode.game_type().into(),
            level: level.into(),
            frag_limit: (!teams).then_some(score_limit),
            goal_team_score: teams.then_some(score_limit),
            time_limit: Some(if teams { time_limit } else { time_limit / 60.0 }),
            max_teams: teams.then_some(2),
            max_team_size: teams.then_some(max_players as i32 / 2),
            ..GameInfo::default()
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            mode: Mode::Dm,
            ticks: Some(10 * 60 * TICKS_PER_SECOND),
            score_limit: None,
            seed: 1,
        }
    }
}
