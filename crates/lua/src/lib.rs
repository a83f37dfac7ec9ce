//! Lua: the sandbox that runs strangers' scripts, and one module for each kind of hook.

mod bot;
mod budget;
mod check;
mod daily;
mod error;
mod feedback;
pub mod inputs;
mod meter;
mod profile;
mod rules;
mod sandbox;
mod score;
mod script;
#[cfg(test)]
mod tests;
pub mod theme;
mod trace;
mod values;

pub use bot::{Bot, EntryError, Forfeit, Prompt};
pub use budget::{Budget, Kind};
pub use check::{check, sample_game};
pub use daily::DailyScript;
pub use error::ScriptError;
pub use feedback::feedback;
pub use profile::Profile;
use sandbox::Sandbox;
pub use score::{ScoreScript, Scored};
pub use script::{Console, Script};
