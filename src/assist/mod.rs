//! Follows a game that is played elsewhere, from the guesses and colours that its player types.

mod contradiction;
mod line;
mod position;
mod sheet;
#[cfg(feature = "web")]
mod transcription;
mod unlisted;

pub(crate) use line::{AssistInput, HELP, cell, parse};
pub(crate) use position::{Next, Position};
pub(crate) use sheet::Sheet;
#[cfg(feature = "web")]
pub(crate) use transcription::Transcription;

/// Why a line was not taken, as a sentence for the person who typed it.
pub(crate) type Objection = String;
