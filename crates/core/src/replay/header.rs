//! What a replay says about a game, beside its rules, its puzzle and its moves.

use std::str::FromStr;

use jiff::Timestamp;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::read::tidy::{is_decorated, single_spaced};
use crate::game::Daily;
use crate::text::{Name, is_unprintable, printable};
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

const MAX_PLAYER_CHARACTERS: usize = 64;

/// A name that a replay can carry and give back unchanged. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Player(String);

serde_plain::derive_serialize_from_display!(Player);
serde_plain::derive_deserialize_from_fromstr!(Player, "a player's name");

/// Why a text cannot be a player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is nothing but spaces.
    #[error("a player's name cannot be empty")]
    Empty,
    /// There are more than 64 code points.
    #[error("a player's name is longer than the limit of {MAX_PLAYER_CHARACTERS} characters")]
    TooLong,
    /// A character is invisible, or would disturb the text around it.
    #[error("a player's name cannot hold the control character U+{:04X}", u32::from(*.0))]
    Control(char),
    /// The name ends in something that readers take for a chat's decoration.
    #[error("a player's name cannot end in a backtick or \"(edited)\", which readers strip")]
    Decorated,
}

impl Player {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Player {
    type Err = PlayerError;

    /// Spaces are trimmed and made single, as a reader would.
    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let name = single_spaced(text);
        if let Some(character) = name.chars().find(|&character| is_unprintable(character)) {
            Err(PlayerError::Control(character))
        } else if name.is_empty() {
            Err(PlayerError::Empty)
        } else if name.chars().count() > MAX_PLAYER_CHARACTERS {
            Err(PlayerError::TooLong)
        } else if is_decorated(&name) {
            Err(PlayerError::Decorated)
        } else {
            Ok(Self(name))
        }
    }
}

/// The name of a clue's line in a replay.
pub(crate) const CLUE: &str = "x-clue";

/// One line of text that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Clue(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this clue has {0} characters, and the limit is {most}", most = Clue::MAX_CHARACTERS)]
pub struct ClueTooLong(usize);

impl Clue {
    pub const MAX_CHARACTERS: usize = 200;

    /// None if the text is blank. Line ends become spaces, and controls visible symbols.
    pub fn new(text: &str) -> Result<Option<Self>, ClueTooLong> {
        let line = single_spaced(&text.replace(char::is_whitespace, " "));
        let line = if is_nfc(&line) { line } else { line.nfc().collect() };
        match line.chars().count() {
            0 => Ok(None),
            1..=Self::MAX_CHARACTERS => Ok(Some(Self(printable(&line).into_owned()))),
            length => Err(ClueTooLong(length)),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The quotes keep a reader from taking its end for a chat's decoration.
    pub(super) fn quoted(&self) -> String {
        format!("\"{self}\"")
    }

    pub(super) fn unquoted(note: &str) -> Option<Self> {
        let inner = note.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        Self::new(inner.unwrap_or(note)).ok()?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Result<String, PlayerError> {
        text.parse::<Player>().map(|player| player.0)
    }

    #[test]
    fn a_name_is_kept_as_a_reader_would_read_it() {
        assert_eq!(name("  Zoë\u{a0}\tB\u{200b}. ").unwrap(), "Zoë B.");
        assert_eq!(name("👩\u{200d}🚀").unwrap(), "👩\u{200d}🚀");
        assert!(name(&"é".repeat(64)).is_ok());
    }

    #[test]
    fn a_name_that_would_not_come_back_is_refused() {
        assert_eq!(name(" \u{200b}"), Err(PlayerError::Empty));
        assert_eq!(name(&"é".repeat(65)), Err(PlayerError::TooLong));
        assert_eq!(name("Ada`"), Err(PlayerError::Decorated));
        assert_eq!(name("Ada (edited)"), Err(PlayerError::Decorated));
        for control in ['\n', '\u{1b}', '\u{9b}', '\u{202e}', '\u{2028}', '\u{2066}'] {
            assert_eq!(name(&format!("A{control}da")), Err(PlayerError::Control(control)));
        }
    }
}
