use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bot::Atlas;
use clap::Args;
use planner::Backend;
use qsmodels::{Domain, Setup};

use super::{MatchOptions, Venue};

/// The options for whatever plans: `.lp` bots, `.plan`, and `fraglog plan`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Planning")]
pub struct PlanningOptions {
    /// Give a #const of the domains another value, such as areas=20, plan_delay=40 or planner=off
    #[arg(short, long = "const", value_name = "NAME=VALUE", value_parser = assignment)]
    pub constants: Vec<(String, String)>,
    /// Solve on the plan server at HOST:PORT. A port alone is on loopback
    #[arg(long, value_name = "ADDR", value_parser = address)]
    planner: Option<String>,
    /// Save each request in this folder, as an .lp file that stands alone
    #[arg(long, value_name = "DIR")]
    pub save_requests: Option<PathBuf>,
}

impl PlanningOptions {
    pub fn setup(&self) -> Setup {
        Setup {
            backend: self.planner.clone().map_or_else(Backend::default, Backend::Server),
            constants: self.constants.clone(),
            save_requests: self.save_requests.clone(),
            ..Setup::default()
        }
    }
}

/// Prints the areas of the match's map for the first `.lp` bot, or else for the shipped domain.
pub fn print_areas(bots: &[String], options: &MatchOptions) -> Result<ExitCode> {
    let file = bots.iter().find(|bot| Domain::is_file(bot.as_ref()));
    let domain =
        Domain::open(file.map_or("qsmodels", String::as_str))?.with(&options.planning.constants)?;
    let rules = options.rules();
    let game = Venue::open(options, options.map.as_deref(), rules.mode)?.new_match(rules, 1)?;
    let areas = qsmodels::areas_file(&domain, &Atlas::read(game.world.handshake()))?;
    io::stdout().write_all(areas.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}

/// `HOST:PORT`, or a port on loopback.
pub fn address(text: &str) -> Result<String, &'static str> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let port: u16 = port.parse().map_err(|_| "write HOST:PORT, or a port alone")?;
    Ok(format!("{}:{port}", if host.is_empty() { "127.0.0.1" } else { host }))
}
