//! Games that the disk has refused, among those that it holds.

use super::reading::sole_game;
use super::{GameFile, Home, Keys, Library, Summary};
use polydle_core::replay::Record;

impl Home<'_> {
    /// The library as it would be, had these games been saved.
    pub(crate) fn with_unsaved(&self, library: Library, games: &[(&Record, &GameFile)]) -> Library {
        if games.is_empty() {
            return library;
        }
        let mut verifier = self.catalog.verifier();
        let summaries = games.iter().filter_map(|(record, _)| {
            Summary::of(&sole_game(&mut verifier, record.to_string().as_bytes())?.0, 0)
        });
        let is_outdated = |old: &Summary| games.iter().any(|(_, file)| file.holds(old));
        library.replacing(is_outdated, summaries, self.system.now().timestamp())
    }
}

impl Summary {
    /// Whether it comes from [`Home::with_unsaved`], and so has no file.
    pub(crate) fn is_in_memory(&self) -> bool {
        self.file.is_empty()
    }

    /// Whether this is that record's summary, given that it is in memory.
    pub(crate) fn stands_for(&self, record: &Record) -> bool {
        let started = record.header().started.map_or(0, |time| time.as_second());
        let is_over = record.game().outcome().is_some();
        self.is_in_memory()
            && (self.keys, self.started) == (Keys::of(record.game()), started)
            && self.is_finished() == is_over
    }
}
