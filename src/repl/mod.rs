//! The prompt: a front end that turns lines into a session's actions, and its events into a frame
//! painted in place or a plain transcript.

mod calendar;
mod console;
mod help;
pub(crate) mod history;
pub mod line;
mod narrator;
mod output;
mod prompt;
mod scene;
mod settings;
mod stats;
mod terminal;
mod wording;

pub(crate) use console::{Console, PlainInput, say_if_killed};
pub(crate) use output::Notices;
pub(crate) use prompt::play;
pub(crate) use scene::played_out;
pub(crate) use stats::{in_brief as stats_in_brief, keep_ruleset, report as stats_report};
pub(crate) use terminal::{can_repaint, columns, painter};
