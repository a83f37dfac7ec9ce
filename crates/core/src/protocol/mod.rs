//! A game as JSON: the one shape for a pipe, a browser and other people's programs.
//!
//! The doc comments here become the descriptions in `docs/protocol.schema.json`.

mod action;
mod message;
mod observation;
mod reply;

pub use crate::text::as_text;
pub use action::{Action, NewGame, Reason, Refused};
pub use message::{BotMessage, FeedbackTables, answered_word};
pub use observation::Observation;
pub use reply::{Advised, HintReply, LeagueDay, Reply, Rival};

/// The JSON Schema of a reply, with those of an action and of a bot's message among its definitions.
#[cfg(feature = "schema")]
pub fn schema() -> serde_json::Value {
    let settings = schemars::generate::SchemaSettings::draft2020_12;
    let mut actions = settings().into_generator();
    actions.subschema_for::<Action>();
    let mut replies = settings().for_serialize().into_generator();
    replies.subschema_for::<BotMessage>();
    replies.definitions_mut().append(actions.definitions_mut());
    replies.into_root_schema_for::<Reply>().to_value()
}
