//! Why an action is not taken.

use serde::{Deserialize, Serialize};

use crate::game::Refusal;
use crate::words::WordError;

/// An action that changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
pub struct Refused {
    pub reason: Reason,
    /// For people. Its wording may change.
    pub message: String,
}

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    TooShort,
    TooLong,
    NotAWord,
    Illegal,
    WrongTurn,
    Over,
    NotAllowed,
    BadRequest,
    Unavailable,
}

impl Reason {
    pub fn because(self, message: impl ToString) -> Refused {
        Refused { reason: self, message: message.to_string() }
    }
}

impl From<WordError> for Reason {
    fn from(error: WordError) -> Self {
        match error {
            WordError::TooShort => Self::TooShort,
            WordError::TooLong => Self::TooLong,
            WordError::NotAWord => Self::NotAWord,
        }
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        let reason = match refusal {
            Refusal::Word(error) => error.into(),
            Refusal::Breach(_) => Reason::Illegal,
            Refusal::GameOver => Reason::Over,
            Refusal::NoGuessYet => Reason::NotAllowed,
        };
        reason.because(refusal)
    }
}
