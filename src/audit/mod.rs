//! Verifies and rescores replays. Lists, rulesets and scripts come through [`Lookup`].

mod challenge;
mod consistency;
mod daily;
mod dealers;
mod describe;
mod findings;
mod lookup;
mod playback;
mod report;
mod rerun;
mod resolver;
mod standard;
#[cfg(test)]
mod tests;
mod verifier;

pub use challenge::ChallengeError;
pub(crate) use describe::{caveats, description, finished_game};
pub(crate) use lookup::{BotRun, Lookup, OutsideBot, RulesAndList};
pub use report::{Report, Verdict};
pub(crate) use standard::GIVEN;
pub use verifier::Verifier;
