//! A game as JSON: the one shape for a pipe, a browser and other people's programs.
//!
//! The doc comments here become the descriptions in `docs/protocol.schema.json`.

mod action;
mod message;
mod observation;
mod reply;

pub use action::{Action, NewGame, Reason, Refused};
pub use message::{BotMessage, FeedbackTables, answered_word};
pub use observation::Observation;
pub use reply::{Advised, HintReply, LeagueDay, Reply, Rival};
