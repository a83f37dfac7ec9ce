//! The rules, the deal and the one referee that every game goes through.

mod adversary;
mod colors;
mod daily;
mod deal;
mod demands;
mod referee;
mod refusal;
pub(crate) mod replay_size;
mod rules;
mod ruleset;
mod view;

pub(crate) use adversary::preference as adversary_preference;
pub(crate) use colors::Guess;
pub use colors::{Color, Colors, ColorsError};
pub use daily::Daily;
pub use deal::{Dealer, MAX_DEAL, Puzzle, Seed};
pub use demands::Breach;
pub(crate) use demands::{allows, revealed};
pub use referee::{Game, Outcome, SetupError};
pub use refusal::Refusal;
pub(crate) use rules::DealKey;
pub use rules::{Difficulty, MAX_BOARDS, MAX_GUESSES, Rules, RulesError};
pub use ruleset::Ruleset;
pub use view::{Board, View};
