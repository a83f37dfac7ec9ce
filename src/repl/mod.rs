//! The prompt: where a person plays.
//!
//! A [`Plan`] says what to play next, a session turns each line into a move or a reply, and a
//! console shows the outcome: as a frame painted in place, or as a plain transcript.

mod choose;
mod commands;
mod console;
mod ending;
pub mod line;
mod moves;
mod plan;
mod scene;
mod session;
mod stats;

pub(crate) use choose::bot_game;
pub(crate) use commands::reasons;
pub(crate) use console::{Console, Notices, columns};
pub(crate) use plan::{Answers, Plan, read_date};
pub(crate) use scene::{Friend, played_out};
pub(crate) use session::{Options, painter, play};
pub(crate) use stats::{keep_ruleset, report as stats_report};
