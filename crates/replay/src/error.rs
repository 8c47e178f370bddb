use std::io;

use crate::{MAX_BLOCK_BYTES, MAX_FILE_BYTES, VERSION};

/// Why a replay cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file does not start as a replay does.
    #[error("this is not a fraglog replay; `fraglog play --record FILE` makes one")]
    NotAReplay,
    /// A later release wrote it.
    #[error(
        "this replay has format version {0}, and this fraglog reads only {VERSION}; update fraglog"
    )]
    Version(u32),
    /// It was cut before the first tick.
    #[error("this replay ends before the match begins")]
    Empty,
    /// Its bytes have changed since they were written.
    #[error("this replay is damaged in the block at byte {offset}: {cause}")]
    Damaged {
        /// Where the block starts.
        offset: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The file is past [`MAX_FILE_BYTES`].
    #[error("this replay is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)]
    FileTooLarge,
    /// A map, a source file or a tick is past [`MAX_BLOCK_BYTES`].
    #[error("a map, source file or tick is larger than a replay's limit of {} MiB", MAX_BLOCK_BYTES >> 20)]
    BlockTooLarge,
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
}
