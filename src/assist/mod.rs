//! Follows a game that is played elsewhere, from the guesses and colours that its player types.

mod assistant;
mod contradiction;
mod line;
mod position;
#[cfg(feature = "web")]
mod transcription;
mod typed_game;
mod unlisted;

pub(crate) use assistant::Assistant;
pub(crate) use line::{HELP, Reply, cell};
pub(crate) use position::{Next, Position};
#[cfg(feature = "web")]
pub(crate) use transcription::Transcription;

/// Why a line was not taken, as a sentence for the person who typed it.
pub(crate) type Objection = String;
