//! The ways in which a move can be refused.

use super::Breach;
use crate::words::WordError;

/// Why a move is not taken. It costs no guess.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The text is no accepted word.
    #[error(transparent)]
    Word(#[from] WordError),
    /// The difficulty forbids the word.
    #[error("{0}")]
    Breach(Breach),
    /// The game has ended.
    #[error("The game is over")]
    GameOver,
    /// A player cannot give up before guessing.
    #[error("Make a guess before giving up")]
    NoGuessYet,
}
