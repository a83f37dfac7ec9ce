//! Follows a game that is played elsewhere, from the guesses and colours that its player types.

mod assistant;
mod contradiction;
mod line;
mod position;
mod transcription;
mod typed_game;
mod unlisted;

pub use assistant::Assistant;
pub use line::{HELP, Reply, cell};
pub use position::{Next, Position};
pub use transcription::Transcription;

/// Why a line was not taken, as a sentence for the person who typed it.
pub type Objection = String;
