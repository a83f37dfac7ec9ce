//! An engine for Octordle, Wordle and their family.
//!
//! | To | Start at |
//! |---|---|
//! | Read words and rules | [`WordList`], [`Ruleset`] |
//! | Play a game | [`Game`], with a [`Puzzle`] or a [`Daily`] |
//! | Choose guesses from what a player can see | [`Solver`], [`View`] |
//! | Write a replay | [`Record`] |
//! | Find replays in any text, and check them | [`Reader`], [`Verifier`] |

mod arena;
mod assist;
mod audit;
mod bot;
mod catalog;
mod chat;
mod check;
pub mod cli;
mod client;
mod game;
mod home;
mod import;
mod league;
mod protocol;
#[cfg(feature = "web")]
mod referee;
mod render;
mod repl;
mod replay;
mod review;
mod script;
mod session;
mod solver;
mod text;
mod theme;
mod verifier;
#[cfg(feature = "web")]
mod web;
mod words;

pub use audit::{ChallengeError, Report, Verdict};
pub use game::{
    Board, Breach, Color, Colors, ColorsError, Daily, Difficulty, Game, Outcome, Puzzle, Refusal,
    Rules, RulesError, Ruleset, Seed, SetupError, View,
};
pub use replay::{
    BotClaim, DailyClaim, Header, PlayTime, Player, PlayerError, Problem, Reader, Record, Replay,
};
pub use solver::{Measure, Ranked, Ranking, Solver, WordSet};
pub use text::{Mistakes, Name, NameError, Source};
pub use verifier::Verifier;
pub use words::{Fingerprint, FingerprintError, Word, WordError, WordList};

/// Private modules, opened to this repository's tests, benchmarks and fuzz targets.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub mod arena {
        pub use crate::arena::{Judging, Match};
        pub use crate::bot::AnyBot;
    }
    pub mod catalog {
        pub use crate::catalog::{Catalog, Setup};
    }
    pub mod chat {
        pub use crate::chat::Chats;
    }
    pub mod import {
        pub use crate::import::*;
    }
    pub mod protocol {
        pub use crate::protocol::schema;
    }
    pub mod repl {
        pub use crate::repl::line;
    }
    pub mod replay {
        pub use crate::replay::{challenge, seal};
    }
    pub mod script {
        pub use crate::script::{Bot, Kind};
    }
    pub mod solver {
        pub use crate::solver::*;
    }
}
