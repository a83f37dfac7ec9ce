//! A person's games: choosing, resuming, guessing, hints and finishing. It knows no terminal.
//!
//! A [`GameRequest`] resolves to a [`Plan`], which opens a game. [`step()`] applies an action to it,
//! and a front end words the [`Event`]s that follow. The prompt and the pipe do this through a
//! [`Session`], and `serve` through [`ServedGames`].

// Some of it is only for the servers.
#![cfg_attr(not(feature = "web"), allow(unused))]

mod choose;
pub mod client;
pub mod error;
pub mod home;
mod json;
mod league;
mod notes;
mod pack;
mod past;
mod plan;
mod request;
mod served;
mod session;
mod step;
#[cfg(test)]
mod tests;

pub use choose::{bot_game, random_puzzle};
pub use json::{GameReply, Snapshot, current_reply, reply};
pub use notes::{
    Note, next_daily_note, repeat_note, solved_note, title, title_of, unwinnable_note,
};
pub use pack::{Place, Progress, progress};
pub use plan::{Answers, Plan, check_has_daily, read_date};
pub use request::{Flags, GameRequest, setting_or_default};
pub use served::ServedGames;
pub use session::{SaveCopy, Session};
pub use step::{Event, NO_LEAGUE_HINTS, step, time_after};
