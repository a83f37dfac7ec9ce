//! Each kind of export, as a stream of messages.

pub(super) mod bundle;
mod discord_csv;
mod emoji;
mod json;
mod kind;
mod objects;
mod stamped;
mod telegram_html;

pub(super) use json::read_slack_users;
pub(super) use kind::Kind;
