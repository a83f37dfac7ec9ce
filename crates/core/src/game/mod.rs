//! The rules, the deal and the `Game` that applies them.

mod colors;
mod deal;
mod feedback;
mod refusal;
mod rules;
mod state;
mod view;

pub use colors::{Color, Colors, ColorsError, Guess};
pub use deal::{Daily, Dealer, MAX_DEAL, Puzzle, Seed};
pub use feedback::{Feedback, FeedbackId, FeedbackTable, Legend, MAX_SHOWN_LENGTH, Places};
pub use refusal::{Breach, Refusal, allows, revealed};
pub use rules::{DealKey, Difficulty, MAX_BOARDS, MAX_GUESSES, Rules, RulesError, Ruleset};
pub use state::{Game, Outcome, SetupError, adversary_preference};
pub use view::{Board, View};
