//! Finds the games in a chat's export: replays, and the shares of other sites.
//!
//! [`exports`] turns each kind of file into messages, and [`shares`] reads a message's squares.
//! Only what is a game is kept, so memory does not grow with the chatter.

mod dates;
mod error;
mod exports;
mod message;
mod posts;
mod reader;
mod shares;

pub use dates::DateOrder;
pub use error::ChatError;
pub(crate) use posts::{Content, Post};
pub use reader::Chats;
pub(crate) use shares::{SITES, Share, Site, squares_differ};
