//! Lua: the sandbox that runs strangers' scripts, and one module for each kind of hook.

mod bot;
mod budget;
mod check;
mod console;
mod daily;
mod error;
mod feedback;
pub mod inputs;
mod kind;
mod meter;
mod profile;
mod program;
mod rules;
mod sandbox;
mod score;
mod stopwatch;
#[cfg(test)]
mod tests;
pub mod theme;
mod trace;
mod values;

pub use bot::{Bot, EntryError, Forfeit, Prompt};
pub use budget::Budget;
pub use check::{check, sample_game};
pub use console::Console;
pub use daily::DailyScript;
pub use error::ScriptError;
pub use feedback::feedback;
pub use kind::Kind;
pub use profile::Profile;
pub use program::Script;
use sandbox::Sandbox;
pub use score::{ScoreScript, Scored};
