//! What a replay says about a game, beside its rules and its puzzle.

use jiff::Timestamp;

use super::Player;
use crate::game::Daily;
use crate::text::Name;
use crate::words::Fingerprint;

/// The optional lines at the top of a replay. Start from `Header::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The game of a daily series that this one is.
    pub daily: Option<DailyClaim>,
    /// Who played.
    pub player: Option<Player>,
    /// The script that played.
    pub bot: Option<BotClaim>,
    /// When the game began. It is written to the second.
    pub started: Option<Timestamp>,
}

/// The claim that a puzzle is one game of a daily series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyClaim {
    /// The date, the game's number and the league.
    pub daily: Daily,
    /// The daily script that chose the puzzle, if the standard rule did not.
    pub script: Option<Fingerprint>,
}

/// The claim that a script made the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotClaim {
    /// What the script is called.
    pub name: Name,
    /// The fingerprint of the script's text.
    pub fingerprint: Fingerprint,
    /// The revision of the native helpers that it called.
    pub engine: Option<u32>,
}
