//! What is made of replays: verdicts, mended copies and league tables.

mod challenge;
mod daily;
mod dealers;
mod findings;
pub(crate) mod league;
mod ledger;
mod report;
mod rerun;
mod retrace;
mod scoring;
mod scripts;
mod setting;
mod standard;
mod verifier;

pub use challenge::ChallengeError;
pub use report::{Report, Verdict};
pub(crate) use scoring::{Points, Scoring};
pub(crate) use scripts::Scripts;
pub(crate) use standard::GIVEN;
pub use verifier::Verifier;
