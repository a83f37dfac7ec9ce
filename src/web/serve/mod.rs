//! What only `polydle serve` has: the games of the home folder, and tools for one's own use.

pub(super) mod assist;
mod backend;
pub(super) mod coach;
mod front_page;
mod open_games;
pub(super) mod paste;
pub(super) mod puzzles;
pub(super) mod replay;
pub(super) mod transfer;

pub(crate) use backend::HomeBackend;
pub(super) use front_page::front_page;
