//! Hints taken before a game's first guess. It has no replay yet, so they wait in the cache, and
//! leaving or changing a setting does not wipe them off.

use std::fs;
use std::path::PathBuf;

use super::{Home, Keys};

const FOLDER: &str = "cache/hints";

/// The count for one puzzle. A cache that cannot be read or written only forgets it.
pub(super) struct EarlyHints(PathBuf);

impl Home<'_> {
    /// None for a puzzle that will never be dealt again.
    pub(super) fn early_hints(&self, keys: Keys) -> Option<EarlyHints> {
        let puzzle = keys.puzzle.filter(|_| !keys.is_random)?;
        Some(EarlyHints(self.root().ok()?.join(FOLDER).join(format!("{puzzle:016x}"))))
    }
}

impl EarlyHints {
    pub(super) fn count(&self) -> u8 {
        fs::read_to_string(&self.0).ok().and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    pub(super) fn store(&self, count: usize) {
        let count = u8::try_from(count).unwrap_or(u8::MAX);
        self.0.parent().map(fs::create_dir_all);
        fs::write(&self.0, count.to_string()).ok();
    }

    pub(super) fn forget(self) {
        fs::remove_file(self.0).ok();
    }
}
