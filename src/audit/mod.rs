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

pub use report::{Report, Verdict};
pub(crate) use standard::is_standard;
pub use verifier::Verifier;
