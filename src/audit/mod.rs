//! Verifies and rescores replays. Lists, rulesets and scripts come through [`Lookup`].

mod challenge;
mod consistency;
mod daily;
mod dealers;
mod describe;
mod facts;
mod findings;
mod lookup;
mod playback;
mod report;
mod rerun;
mod resolver;
mod standard;
mod summary;
#[cfg(test)]
mod tests;
mod verifier;

pub use challenge::ChallengeError;
pub(crate) use describe::{caveats, description, rescoring_notes};
pub(crate) use facts::Facts;
pub(crate) use lookup::{BotRun, Lookup, OutsideBot, RulesAndList};
pub use report::{Report, Verdict};
pub(crate) use standard::GIVEN;
pub(crate) use summary::Summary;
pub use verifier::Verifier;
