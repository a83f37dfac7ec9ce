//! What is made of replays: verdicts, mended copies and league tables.

mod challenge;
mod daily;
mod findings;
mod ledger;
mod report;
mod retrace;
mod setting;
mod standard;
mod verifier;

pub(crate) use challenge::ChallengeError;
pub use report::{Report, Verdict};
pub use verifier::Verifier;
