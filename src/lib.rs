//! An engine for Octordle, Wordle and their family.
//!
//! | To | Start at |
//! |---|---|
//! | Read words and rules | [`WordList`], [`Ruleset`] |
//! | Play a game | [`Game`], with a [`Puzzle`] or a [`Daily`] |
//! | Choose guesses from what a player can see | [`Solver`], [`View`] |
//! | Write a replay | [`Record`] |
//! | Find replays in any text, and check them | [`Reader`], [`Verifier`] |

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
// The static site leaves out the terminal and the referee, and so all that only they call.
#![cfg_attr(target_os = "wasi", allow(unused))]

mod bots;
mod caller;
mod catalog;
#[cfg(not(target_os = "wasi"))]
mod check;
#[cfg(not(any(thin_library, target_os = "wasi")))]
pub mod cli;
#[cfg(not(any(thin_library, target_os = "wasi")))]
#[doc(hidden)]
pub mod embed;
mod league;
mod player;
#[cfg(not(any(thin_library, target_os = "wasi")))]
mod repl;
mod verifier;
#[cfg(all(feature = "web", not(thin_library)))]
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
    macro_rules! open {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    open!(bots, caller, catalog, check, league, player);
    #[cfg(not(thin_library))]
    open!(repl);
}
