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
mod verifier;

pub use challenge::ChallengeError;
pub use describe::{caveats, description, rescoring_notes};
pub use facts::Facts;
pub use lookup::{BotRun, Lookup, OutsideBot, RulesAndList};
pub use report::{Report, Verdict};
pub use standard::{GIVEN, OTHER_LIST};
pub use summary::Summary;
pub use verifier::Verifier;
