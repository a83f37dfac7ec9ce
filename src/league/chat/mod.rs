//! Finds the games in a chat's export: replays, and the shares of other sites.
//!
//! [`exports`] turns each kind of file into messages, and [`collector`] keeps the games in them,
//! so memory does not grow with the chatter.

mod collector;
mod dates;
mod error;
mod exports;
mod message;
mod quotes;
mod reader;
mod senders;
mod shares;
mod stamp;

pub(crate) use collector::{Content, Post};
pub use dates::DateOrder;
pub use error::ChatError;
pub(crate) use exports::bundle::is_export;
pub use reader::Chats;
pub(crate) use shares::{SITES, Share, Site, squares_differ};
