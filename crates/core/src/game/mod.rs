//! The rules, the deal and the `Game` that applies them.

mod adversary;
mod colors;
mod daily;
mod deal;
mod demands;
mod feedback;
mod places;
mod puzzle_fault;
mod refusal;
pub(crate) mod replay_size;
mod rules;
mod ruleset;
mod state;
mod view;

pub use adversary::preference as adversary_preference;
pub use colors::Guess;
pub use colors::{Color, Colors, ColorsError};
pub use daily::Daily;
pub use deal::{Dealer, MAX_DEAL, Puzzle, Seed};
pub use demands::Breach;
pub use demands::{allows, revealed};
pub use feedback::{Feedback, FeedbackId, FeedbackTable, Legend, MAX_SHOWN_LENGTH};
pub use places::Places;
pub use refusal::Refusal;
pub use rules::DealKey;
pub use rules::{Difficulty, MAX_BOARDS, MAX_GUESSES, Rules, RulesError};
pub use ruleset::Ruleset;
pub use state::{Game, Outcome, SetupError};
pub use view::{Board, View};
