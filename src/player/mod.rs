//! A person's games: choosing, resuming, guessing, hints and finishing. It knows no terminal.
//!
//! A [`GameRequest`] resolves to a [`Plan`], which opens a game. [`step()`] applies an action to it,
//! and a front end words the [`Event`]s that follow. The prompt and the pipe do this through a
//! [`Session`], and `serve` through a `ServedGame`.

mod choose;
pub(crate) mod client;
mod copy;
mod event;
pub(crate) mod home;
mod joining;
mod json;
mod league;
mod league_game;
mod local_game;
mod notes;
mod pack;
mod past;
mod plan;
mod practice;
mod random;
mod request;
#[cfg(feature = "web")]
mod served_game;
mod session;
mod step;
#[cfg(test)]
mod tests;
mod title;
mod unsaved_games;

pub(crate) use choose::bot_game;
pub(crate) use copy::SaveCopy;
pub(crate) use event::{Event, Note};
pub(crate) use joining::{key_in_use, sign_in};
pub(crate) use json::current_reply;
#[cfg(feature = "web")]
pub(crate) use json::{Snapshot, reply};
pub(crate) use notes::{next_daily_note, repeat_note, solved_note, unwinnable_note};
#[cfg(feature = "web")]
pub(crate) use pack::{Place, Progress, progress};
pub(crate) use plan::{Answers, Plan, read_date};
#[cfg(feature = "web")]
pub(crate) use random::random_puzzle;
pub(crate) use request::{Flags, GameRequest, setting_or_default};
#[cfg(feature = "web")]
pub(crate) use served_game::{NotTaken, ServedGame};
pub(crate) use session::Session;
#[cfg(feature = "web")]
pub(crate) use session::not_allowed;
pub(crate) use step::{NO_LEAGUE_HINTS, Step, Store, step, time_after};
pub(crate) use title::{title, title_of};
