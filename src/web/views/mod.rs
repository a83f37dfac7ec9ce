//! The markup of the pages and their dialogs. maud escapes every value, so text stays text.

pub(super) mod game;
pub(super) mod help;
mod parts;
pub(super) mod past;
pub(super) mod review;
pub(super) mod settings;
pub(super) mod shell;
pub(super) mod stats;

pub(super) use parts::{copyable, html, options};
