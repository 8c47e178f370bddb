//! The largest tournament that is accepted. `docs/limits.md` states the same figures.

/// Entrants, with sweeps written out.
pub const MAX_ENTRANTS: usize = 500;
/// Matches in one tournament.
pub const MAX_MATCHES: u64 = 10_000_000;
/// Characters kept of the reason for a forfeit.
pub const MAX_REASON: usize = 400;
