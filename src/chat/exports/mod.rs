//! Each kind of export, as a stream of messages.

mod bundle;
mod discord_csv;
mod emoji;
mod json;
mod kind;
mod objects;
mod stamp;
mod stamped;

pub(super) use bundle::{Bundle, Folder, Zip, base_name, is_zip};
pub(super) use json::SlackUsers;
pub(super) use kind::Kind;
