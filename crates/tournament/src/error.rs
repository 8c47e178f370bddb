use std::io;
use std::path::PathBuf;

/// Why a tournament could not go on. Results that were stored by then are kept.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The database could not be opened, read or written.
    #[error("cannot use the database `{name}`: {cause}")]
    Database {
        /// Its path.
        name: String,
        /// What went wrong.
        cause: String,
    },
    /// A file that Slurm's tasks share could not be read or written.
    #[error("cannot use `{}`: {cause}", path.display())]
    File {
        /// Its path.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// The world failed, as opposed to a bot.
    #[error("{description} could not be played: {cause}")]
    Match {
        /// Who was to play where.
        description: String,
        /// What went wrong.
        cause: world::Error,
    },
    /// Slurm refused a job, or its tasks keep failing.
    #[error("{0}")]
    Slurm(String),
    /// No single stored match has the id that was asked for.
    #[error("{0}")]
    NoSuchMatch(String),
}
