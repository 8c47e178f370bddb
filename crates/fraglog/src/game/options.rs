use std::str::FromStr;

use clap::Args;
use world::{MAX_SEATS, Mode, Rules, SeatId, TICKS_PER_SECOND};

use super::quake::QuakeOptions;

const DEFAULT_MINUTES: f64 = 10.0;
/// Ten weeks.
const MAX_MINUTES: f64 = 100_000.0;

/// The options that `play`, `serve` and `tournament` share.
#[derive(Args, Clone)]
#[command(next_help_heading = "Match")]
pub struct MatchOptions {
    /// Where to play: arena, quake3 or gamebots://HOST:PORT
    #[arg(long, default_value = "arena")]
    pub world: WorldChoice,
    /// A map of that world by name, or a file: a .map, or for Quake a .pk3
    #[arg(long, value_name = "NAME|FILE")]
    pub map: Option<String>,
    /// dm (deathmatch), tdm (team deathmatch) or ctf (capture the flag) [default: dm]
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Game minutes to play; 0 is no limit [default: 10]
    #[arg(long, value_name = "N", value_parser = minutes)]
    pub minutes: Option<f64>,
    /// End when a player or team has this score; 0 is no limit [default: 0]
    #[arg(long, value_name = "N")]
    pub frags: Option<u32>,
    /// The same seed gives the same match [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Cut a seat's health and damage; seats count from 0
    #[arg(long, value_name = "SEAT=PERCENT")]
    pub handicap: Vec<Handicap>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub planning: super::PlanningOptions,
    #[command(flatten)]
    pub quake: QuakeOptions,
}

impl MatchOptions {
    pub fn rules(&self) -> Rules {
        Rules {
            mode: self.mode.unwrap_or_default(),
            ticks: ticks_of(self.minutes.unwrap_or(DEFAULT_MINUTES)),
            score_limit: self.frags.filter(|&frags| frags > 0),
            seed: self.seed.unwrap_or(Rules::default().seed),
        }
    }

    pub fn handicap_of(&self, seat: SeatId) -> u8 {
        self.handicap
            .iter()
            .rfind(|handicap| handicap.seat == seat)
            .map_or(100, |handicap| handicap.percent)
    }
}

/// A time limit in ticks. 0 minutes is no limit.
pub fn ticks_of(minutes: f64) -> Option<u32> {
    (minutes > 0.0).then(|| ((minutes * 60.0 * f64::from(TICKS_PER_SECOND)).round() as u32).max(1))
}

pub fn minutes(text: &str) -> Result<f64, String> {
    let minutes = text.parse().ok().filter(|minutes| (0.0..=MAX_MINUTES).contains(minutes));
    minutes.ok_or_else(|| format!("give a number from 0 to {MAX_MINUTES}"))
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorldChoice {
    Arena,
    Quake,
    GameBots { host: String, port: u16 },
}

impl FromStr for WorldChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<WorldChoice, String> {
        let text = text.to_ascii_lowercase();
        let Some(address) =
            text.strip_prefix("gamebots://").map(|address| address.trim_end_matches('/'))
        else {
            return match text.as_str() {
                "arena" => Ok(WorldChoice::Arena),
                "quake3" => Ok(WorldChoice::Quake),
                _ => Err("the worlds are arena, quake3 and gamebots://HOST:PORT".into()),
            };
        };
        let (host, port) = address
            .rsplit_once(':')
            .filter(|_| !address.ends_with(']'))
            .unwrap_or((address, "3000"));
        match (host.trim_matches(['[', ']']), port.parse()) {
            ("", _) | (_, Err(_)) => {
                Err("write a server as gamebots://HOST:PORT, such as gamebots://localhost:3000"
                    .into())
            }
            (host, Ok(port)) => Ok(WorldChoice::GameBots { host: host.into(), port }),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    pub seat: SeatId,
    pub percent: u8,
}

impl FromStr for Handicap {
    type Err = String;

    fn from_str(text: &str) -> Result<Handicap, String> {
        let (seat, percent) =
            text.split_once('=').ok_or("write it as SEAT=PERCENT, such as 0=70")?;
        let seat = seat.trim().parse().ok().filter(|&seat| seat < MAX_SEATS);
        let percent = percent
            .trim()
            .trim_end_matches('%')
            .parse()
            .ok()
            .filter(|percent| (1..=100).contains(percent));
        Ok(Handicap {
            seat: seat
                .ok_or_else(|| format!("the seat is a number from 0 to {}", MAX_SEATS - 1))?,
            percent: percent.ok_or("the percentage is a whole number from 1 to 100")?,
        })
    }
}
