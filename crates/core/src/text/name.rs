//! The names of rulesets, lists, scripts and leagues.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::excerpt;

/// Seeds have the same limit.
pub const MAX_NAME_LENGTH: usize = 64;

/// 1 to 64 of `a-z 0-9 . _ -`, read in any letter case and kept in lower case.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, derive_more::Display,
)]
#[serde(try_from = "String")]
pub struct Name(Arc<str>);

/// Why a text is no [`Name`] or seed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "\"{text}\" is not a valid {what}: use 1 to {MAX_NAME_LENGTH} of a-z, 0-9, \".\", \"_\" and \"-\""
)]
pub struct NameError {
    text: String,
    what: &'static str,
}

impl NameError {
    /// Holds `text` to the spelling that names and seeds share.
    #[doc(hidden)]
    pub fn check(text: &str, what: &'static str) -> Result<(), NameError> {
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
        let is_valid = (1..=MAX_NAME_LENGTH).contains(&text.len()) && text.bytes().all(is_allowed);
        if is_valid { Ok(()) } else { Err(NameError { text: excerpt(text), what }) }
    }
}

impl Name {
    /// The name, in lower case.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Name, NameError> {
        NameError::check(text, "name")?;
        let mut name = Arc::<str>::from(text);
        Arc::make_mut(&mut name).make_ascii_lowercase();
        Ok(Name(name))
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Name, NameError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_short_plain_and_caseless() {
        assert_eq!("My-Game_2.0".parse::<Name>().unwrap().as_str(), "my-game_2.0");
        assert!("a".repeat(64).parse::<Name>().is_ok());
        for wrong in ["", "two words", "año", "a/b", &"a".repeat(65)] {
            assert!(wrong.parse::<Name>().is_err(), "{wrong}");
        }
    }
}
