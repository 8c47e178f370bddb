use std::{io, path::PathBuf};

/// Debian's package would start a public game server. The first two lines prevent that, with systemd and without.
const HOW_TO_INSTALL: &str =
    "On Debian or Ubuntu, install it like this, so that its public game server does not start:
    sudo ln -s /dev/null /etc/systemd/system/openarena-server.service
    sudo dpkg-statoverride --add root root 644 /etc/init.d/openarena-server
    sudo apt-get install --no-install-recommends openarena-server
Or point to your own with --quake-engine and --quake-data.";

/// Why a match in Quake cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum QuakeError {
    #[error("Quake runs only on x86-64 Linux")]
    UnsupportedSystem,
    #[error("the Quake engine is not at {}. It is in the package openarena-server.\n{HOW_TO_INSTALL}", .0.display())]
    NoEngine(PathBuf),
    #[error("OpenArena's game is not at {}. It is in the package openarena-server.\n{HOW_TO_INSTALL}", .0.display())]
    NoData(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("Quake has no {what} `{name}`{}\nIts {what}s are: {}", suggestion(name, known), known.join(", "))]
    Unknown { what: &'static str, name: String, known: Vec<String> },
    #[error("bots cannot play the map `{0}`: it has no maps/{0}.aas, which holds their routes")]
    NoRoutes(String),
    #[error("the map `{0}` has no flags; for ctf try `{default}`", default = crate::quake::DEFAULT_CTF_MAP)]
    NoFlags(String),
    #[error("a stock bot's skill is 1 to 5, not {0}")]
    Skill(u8),
    #[error("the match is full: it has {0} seats")]
    Full(usize),
    #[error("cannot open port {port} of 127.0.0.1 to game clients: {cause}")]
    Port { port: u16, cause: io::Error },
    #[error("cannot start the Quake engine {}: {cause}", engine.display())]
    Start { engine: PathBuf, cause: io::Error },
    #[error("the Quake engine {what}. {}", log_ending(log))]
    Engine { what: String, log: Vec<String> },
}

fn suggestion(name: &str, known: &[String]) -> String {
    let closest = diagnostic::closest(name, known.iter().map(String::as_str));
    closest.map_or(".".into(), |closest| format!("; did you mean `{closest}`?"))
}

fn log_ending(log: &[String]) -> String {
    if log.is_empty() {
        "Its log is empty.".into()
    } else {
        format!("Its log ends:\n    {}", log.join("\n    "))
    }
}
