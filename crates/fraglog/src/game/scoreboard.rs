use std::{
    cmp::Reverse,
    io::{self, Write},
};

use world::Outcome;

/// Prints a match's result, and on standard error what went wrong in it.
pub fn report(outcome: &Outcome, json: bool) -> io::Result<()> {
    for player in &outcome.players {
        if let Some(reason) = &player.stopped {
            eprintln!("warning: {} was stopped: {reason}", printable(&player.standing.name));
        }
    }
    let mut out = io::stdout().lock();
    if json {
        writeln!(out, "{}", serde_json::to_string(outcome)?)
    } else {
        scoreboard(outcome, &mut out)
    }
}

fn scoreboard(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let Outcome { world, map, mode, seed, .. } = outcome;
    write!(out, "{} ({world}, {mode}), {}", printable(map), clock(outcome.game_seconds))?;
    if outcome.unrepeatable {
        writeln!(out, ", not repeatable")
    } else {
        writeln!(out, ", seed {seed}")
    }?;
    if let Some([red, blue]) = outcome.team_scores {
        writeln!(out, "red {red}, blue {blue}")?;
    }
    let mut players: Vec<_> = outcome.players.iter().collect();
    players.sort_by_key(|player| {
        (player.standing.team, Reverse(player.standing.score), player.standing.deaths)
    });
    let width =
        players.iter().map(|player| player.standing.name.chars().count()).fold(6, usize::max);
    let team_column =
        |text: String| if mode.has_teams() { format!("  {text:4}") } else { String::new() };
    writeln!(
        out,
        "\n{:width$}{}  score  kills  deaths  suicides  pickups   stuck  errors",
        "player",
        team_column("team".into())
    )?;
    for player in players {
        let world::Standing { name, team, score, kills, deaths, suicides, pickups, stuck_seconds } =
            &player.standing;
        writeln!(
            out,
            "{:width$}{}  {score:5}  {kills:5}  {deaths:6}  {suicides:8}  {pickups:7}  {stuck_seconds:4.0} s  {:6}",
            printable(name),
            team_column(team.map(|team| team.to_string()).unwrap_or_default()),
            player.errors,
        )?;
    }
    Ok(())
}

pub(super) fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// Names can come from the network, and must not steer the terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}
