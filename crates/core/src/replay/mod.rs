//! The record of a game as text: finding it, reading it, writing it and sealing it.
//!
//! A [`Reader`] gives each [`Replay`] as it was written, true or not. Only verification, or
//! playing a game, gives a [`Record`], and only a record can be written.

pub(crate) mod carried;
mod grammar;
mod header;
pub mod limits;
pub mod model;
mod read;
mod record;
pub mod seal;
mod signature;
pub(crate) mod transcript;
mod write;

pub use carried::{challenge, portable_challenge};
pub use grammar::cell::parse_cell;
pub use grammar::keyword::KEYWORDS;
pub(crate) use header::CLUE;
pub use header::{BotClaim, Clue, ClueTooLong, DailyClaim, Header, Player, PlayerError};
pub use model::Replay;
pub use read::Reader;
pub use read::tidy::undecorated;
pub use record::{PlayTime, Record};
pub use signature::{Attestation, Flaw, RefereeClaim, RefereeKey};
pub use transcript::Problem;

/// The note on a daily that was begun after its day.
pub const PAST_DAY: &str = "x-past-day";

/// The note on a game that was played on another site. It has the date.
pub const ELSEWHERE: &str = "x-elsewhere";

/// The note on a league's game that the end of its day gave up, and not its player.
pub const LAPSED: &str = "x-lapsed";

/// Ends a line whose words a reader would otherwise take for part of a chat. No word is one tile.
const FULL_STOP: &str = " ;";

/// The version of the format, as the first line of a replay gives it.
const VERSION: u64 = 1;

/// The solver's revision, which bots' replays carry. Raise it when its moves change.
pub const ENGINE: u32 = 2;
