//! An engine for Octordle, Wordle and their family.

mod catalog;
pub mod cli;
mod game;
mod text;
mod words;

pub use game::{
    Board, Breach, Color, Colors, ColorsError, Daily, Difficulty, Game, Outcome, Puzzle, Refusal,
    Rules, RulesError, Ruleset, Seed, SetupError, View,
};
pub use text::{Mistakes, Name, NameError, Source};
pub use words::{Fingerprint, FingerprintError, Word, WordError, WordList};
