//! Verifies other people's replays without spoiling a daily that the player has yet to finish.

use super::{Guard, Home};
use crate::catalog::Catalog;
use polydle_core::audit::{Report, Verifier};
use polydle_core::replay::{Problem, Replay};

pub(crate) struct GuardedVerifier<'a> {
    pub verifier: Verifier<'a>,
    guard: Option<Guard<'a>>,
}

impl<'a> GuardedVerifier<'a> {
    /// With `spoil` it hides nothing.
    pub fn new(catalog: &'a Catalog, verifier: Verifier<'a>, spoil: bool) -> Self {
        Self { verifier, guard: (!spoil).then(|| Home::new(catalog).guard()) }
    }

    pub fn verify(&mut self, replay: Replay) -> Report {
        let mut report = self.verifier.verify(replay);
        self.guard.iter().for_each(|guard| guard.censor(&mut self.verifier, &mut report));
        report
    }

    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        let (mut report, corrections) = self.verifier.rescore(replay);
        self.guard.iter().for_each(|guard| guard.censor(&mut self.verifier, &mut report));
        (report, corrections)
    }

    /// Whether the report's game must not be shown.
    pub fn hides(&self, report: &Report) -> bool {
        self.guard.as_ref().zip(report.record.as_ref()).is_some_and(|(guard, it)| guard.hides(it))
    }
}
