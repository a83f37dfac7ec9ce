//! A person's games: choosing, resuming, guessing, hints and finishing. It knows no terminal.
//!
//! A front end gives a [`Session`] actions, and words the [`Event`]s that follow.

mod choose;
mod copy;
mod event;
mod json;
mod league;
mod league_game;
pub(crate) mod moves;
mod past;
mod plan;
mod player;
mod practice;
mod seat;
#[cfg(feature = "web")]
mod shared;
mod shelf;
mod sitting;
#[cfg(test)]
mod tests;
mod title;

pub(crate) use choose::bot_game;
pub(crate) use copy::SaveCopy;
pub(crate) use event::{Event, Note};
pub(crate) use json::current_reply;
#[cfg(feature = "web")]
pub(crate) use json::reply;
pub(crate) use league::fetch_finished;
pub(crate) use plan::{Answers, Plan, read_date};
pub(crate) use player::AnySession;
#[cfg(any(test, feature = "web"))]
pub(crate) use player::Session;
#[cfg(feature = "web")]
pub(crate) use player::not_allowed;
#[cfg(feature = "web")]
pub(crate) use shared::{SharedSession, Unavailable};
pub(crate) use title::{title, title_of};
