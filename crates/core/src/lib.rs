//! Words, games and replays. Nothing here has a file, a clock, a terminal or Lua in it.
//!
//! Programs use these through the crate `polydle`, whose documented names are the promised ones.

pub mod audit;
pub mod game;
pub mod protocol;
pub mod replay;
pub mod text;
pub mod words;
