//! Verifies other people's replays without spoiling a daily that the player has yet to finish.

use super::{Home, Spoilers};
use crate::catalog::Catalog;
use polydle_core::audit::{Report, Verifier};
use polydle_core::replay::{Problem, Replay};

pub(crate) struct SpoilerSafeVerifier<'a> {
    pub verifier: Verifier<'a>,
    spoilers: Option<Spoilers<'a>>,
}

impl<'a> SpoilerSafeVerifier<'a> {
    /// With `spoil` it hides nothing.
    pub fn new(catalog: &'a Catalog, verifier: Verifier<'a>, spoil: bool) -> Self {
        Self { verifier, spoilers: (!spoil).then(|| Home::new(catalog).spoilers()) }
    }

    pub fn verify(&mut self, replay: Replay) -> Report {
        let mut report = self.verifier.verify(replay);
        self.spoilers.iter().for_each(|spoilers| spoilers.censor(&mut self.verifier, &mut report));
        report
    }

    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        let (mut report, corrections) = self.verifier.rescore(replay);
        self.spoilers.iter().for_each(|spoilers| spoilers.censor(&mut self.verifier, &mut report));
        (report, corrections)
    }

    /// Whether the report's game must not be shown.
    pub fn hides(&self, report: &Report) -> bool {
        self.spoilers
            .as_ref()
            .zip(report.record.as_ref())
            .is_some_and(|(spoilers, it)| spoilers.hides(it))
    }
}
