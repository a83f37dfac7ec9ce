//! Verifies and rescores replays. Lists, rulesets and scripts come through [`Lookup`].

mod describe;
mod playback;
mod proof;
mod report;
mod resolver;
mod summary;
mod verifier;

use std::sync::Arc;

use crate::game::{Daily, FeedbackId, Game, Rules, Seed};
use crate::replay::Replay;
use crate::text::Name;
use crate::words::{Fingerprint, WordList};
pub use describe::{Facts, caveats, description, rescoring_notes};
pub use report::{Report, Verdict};
pub use resolver::{GIVEN, OTHER_LIST};
pub use summary::Summary;
pub use verifier::{ChallengeError, Verifier};

pub type RulesAndList = (Rules, Arc<WordList>);

/// Finds what a replay refers to. Every error is text for the user.
pub trait Lookup: Send + Sync {
    fn ruleset(&self, name: &Name) -> Result<RulesAndList, String>;

    /// What a game under this name must match to be standard.
    fn standard_ruleset(&self, name: &Name) -> Option<RulesAndList>;

    /// The error has text if no list has the name, and none if the list cannot be loaded.
    fn list(&self, name: &Name) -> Result<Arc<WordList>, Option<String>>;

    /// Among several lists with the fingerprint, the one with this name.
    fn list_by_fingerprint(&self, wanted: Fingerprint, name: &Name) -> Option<Arc<WordList>>;

    fn feedback_named(&self, name: &Name) -> Result<Fingerprint, String>;

    /// `list` under this feedback script, or under Wordle's colours.
    fn with_feedback(
        &self,
        list: &Arc<WordList>,
        feedback: Option<&FeedbackId>,
    ) -> Result<Arc<WordList>, String>;

    /// The seed and the deal that a daily script chooses. `None` if the script is not here.
    fn run_daily_script(
        &mut self,
        script: Fingerprint,
        daily: &Daily,
        rules: &Rules,
        list: &Arc<WordList>,
    ) -> Option<Result<(Seed, u64), String>>;

    /// Has the replay's bot play `game` to its end. `None` if the bot is not here.
    fn run_bot(&mut self, replay: &Replay, game: &mut Game) -> Option<Result<BotRun, String>>;
}

pub struct BotRun {
    /// The bot's name here, which need not be the one in the replay.
    pub name: Name,
    /// Its error, if it forfeited by going over its budget, or a program's limits.
    pub over_budget: Option<String>,
}

/// A program that the user named. It is no part of [`Lookup`], since a replay must not find one.
pub trait OutsideBot: Send + Sync {
    fn fingerprint(&self) -> Fingerprint;

    /// Plays `game` to its end.
    fn run(&mut self, game: &mut Game) -> Result<BotRun, String>;
}
