//! The prompt: a front end that turns lines into a session's actions, and its events into a frame
//! painted in place or a plain transcript.

mod console;
mod help;
pub(crate) mod history;
pub mod line;
mod output;
mod prompt;
mod scene;
pub(crate) mod stats;

pub(crate) use console::{Console, LineEditor, PlainInput, Typed, say_if_killed};
pub(crate) use output::{Notices, can_repaint, columns, painter};
pub(crate) use prompt::{play, review_of, reviewing};
pub(crate) use scene::Scene;
