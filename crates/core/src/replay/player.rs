//! A player's name.

use std::fmt;
use std::str::FromStr;

use super::read::tidy;
use crate::text::is_unprintable;

const MAX_CHARACTERS: usize = 64;

/// A name that a replay can carry and give back unchanged. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(String);

/// Why a text cannot be a player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// There is nothing but spaces.
    #[error("a player's name cannot be empty")]
    Empty,
    /// There are more than 64 code points.
    #[error("a player's name is longer than the limit of {MAX_CHARACTERS} characters")]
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
        let name = tidy::single_spaced(text);
        if let Some(character) = name.chars().find(|&character| is_unprintable(character)) {
            Err(PlayerError::Control(character))
        } else if name.is_empty() {
            Err(PlayerError::Empty)
        } else if name.chars().count() > MAX_CHARACTERS {
            Err(PlayerError::TooLong)
        } else if tidy::trim_end(name.as_bytes()).len() < name.len() {
            Err(PlayerError::Decorated)
        } else {
            Ok(Self(name))
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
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
