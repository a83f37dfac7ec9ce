//! An engine for Octordle, Wordle and their family.
//!
//! | To | Start at |
//! |---|---|
//! | Read words and rules | [`WordList`], [`Ruleset`] |
//! | Play a game | [`Game`], with a [`Puzzle`] or a [`Daily`] |
//! | Choose guesses from what a player can see | [`Solver`], [`View`] |
//! | Write a replay | [`Record`] |
//! | Find replays in any text, and check them | [`Reader`], [`Verifier`] |

#![warn(missing_docs)]
// The static site leaves out the terminal and the referee, and so all that only they call.
#![cfg_attr(target_os = "wasi", allow(unused))]

mod bots;
mod caller;
mod catalog;
#[cfg(not(target_os = "wasi"))]
mod check;
#[cfg(not(target_os = "wasi"))]
pub mod cli;
#[cfg(not(target_os = "wasi"))]
#[doc(hidden)]
pub mod embed;
mod league;
mod player;
#[cfg(not(target_os = "wasi"))]
mod repl;
mod verifier;
#[cfg(feature = "web")]
mod web;

pub use polydle_core::audit::{ChallengeError, Report, Verdict};
pub use polydle_core::game::{
    Board, Breach, Color, Colors, ColorsError, Daily, Difficulty, FeedbackId, Game, Outcome,
    Puzzle, Refusal, Rules, RulesError, Ruleset, Seed, SetupError, View,
};
pub use polydle_core::replay::{
    BotClaim, DailyClaim, Header, PlayTime, Player, PlayerError, Problem, Reader, Record, Replay,
};
pub use polydle_core::text::{Mistakes, Name, NameError, Source};
pub use polydle_core::words::{Fingerprint, FingerprintError, Word, WordError, WordList};
pub use polydle_solver::{Measure, Ranked, Ranking, Solver, WordSet};
pub use verifier::Verifier;
#[cfg(target_os = "wasi")]
pub use web::site;

/// Private modules, opened to this repository's tests, benchmarks and fuzz targets.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod arena {
        pub use crate::bots::AnyBot;
        pub use crate::bots::arena::{Deals, Judging, Match};
    }
    pub mod catalog {
        pub use crate::catalog::{Catalog, Setup};

        /// The challenge to each puzzle of a pack.
        pub fn challenges(catalog: &Catalog, pack: &str) -> anyhow::Result<Vec<String>> {
            let puzzles = catalog.pack(pack)?.puzzles.into_iter();
            puzzles.map(|(_, own)| Ok(catalog.challenge(&own.game()?, own.clue.as_ref()))).collect()
        }
    }
    pub mod chat {
        pub use crate::league::chat::Chats;
    }
    pub mod import {
        pub use crate::catalog::import::*;
    }
    pub mod repl {
        pub use crate::repl::line;
    }
}
