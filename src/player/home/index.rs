//! Remembers what each replay file holds, so that only new and changed ones are read.
//!
//! The index is only ever a short cut: if it is missing, damaged, stale or cannot be written,
//! the results are the same.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::keys::key;
use super::listing::{Listing, Stamp};
use super::summary::State;
use super::{Home, Summary, reading};
use crate::catalog::{Kind, files};
use polydle_core::audit::Verifier;

const PATH: &str = "cache/replays.index";
/// Raised whenever an entry's layout or meaning changes.
const LAYOUT: u32 = 8;
/// How many of the latest files even a quick look checks for changes.
const RECENT: usize = 50;
/// Fewer files than this are listed every time, which is quick and needs no trust in the stamps
/// of folders.
const MANY: usize = 2000;

/// How hard to look for changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScanDepth {
    /// Sees files come and go, but trusts that old finished games have not been edited.
    Quick,
    /// Checks the size and time of every file.
    Thorough,
}

/// What one file held when it was last read.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Below `replays/`.
    pub file: String,
    pub stamp: Stamp,
    pub games: Vec<Summary>,
    /// Where it is damaged, or why it cannot be read.
    pub fault: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    listing: Listing,
    entries: Vec<Entry>,
}

impl Entry {
    fn read(verifier: &mut Verifier, folder: &Path, file: String, stamp: Stamp) -> Self {
        match reading::summarise(verifier, &folder.join(&file), stamp.modified.as_secs() as i64) {
            Ok((games, fault)) => Self { file, stamp, games, fault },
            Err(error) => Self::unreadable(file, &error),
        }
    }

    fn unreadable(file: String, error: &io::Error) -> Self {
        let fault = Some(files::explain(error));
        Self { file, stamp: Stamp::default(), games: Vec::new(), fault }
    }

    /// Piped games can end within one tick of the clock. Their names then count up.
    fn place(&self) -> impl Ord {
        (self.stamp.modified, self.file.len(), &self.file)
    }

    fn is_settled(&self) -> bool {
        self.fault.is_none() && self.games.iter().all(|game| game.state != State::Open)
    }
}

impl Home<'_> {
    /// An entry for each replay file, the least recently changed first.
    pub(super) fn index(&self, depth: ScanDepth) -> Vec<Entry> {
        let (Ok(root), Ok(folder)) = (self.root(), self.replays()) else { return Vec::new() };
        let (path, context) = (root.join(PATH), self.context());
        let Index { mut listing, mut entries } = load(&path, context).unwrap_or_default();
        let mut is_kept = vec![false; entries.len()];
        let mut fresh = Vec::new();

        let is_trusted = |place: usize| {
            depth == ScanDepth::Quick
                && place + RECENT < entries.len()
                && entries[place].is_settled()
        };
        let mut verifier = self.catalog.verifier();
        let mut check = |file: &str, known: Option<usize>| {
            if let Some(place) = known.filter(|&place| is_trusted(place)) {
                is_kept[place] = true;
                return;
            }
            match fs::metadata(folder.join(file)).map(|it| (it.is_file(), Stamp::of(&it))) {
                Ok((false, _)) => {}
                Ok((true, stamp)) => match known.filter(|&place| entries[place].stamp == stamp) {
                    Some(place) => is_kept[place] = true,
                    None => fresh.push(Entry::read(&mut verifier, &folder, file.to_owned(), stamp)),
                },
                Err(error) => fresh.push(Entry::unreadable(file.to_owned(), &error)),
            }
        };

        let known = entries.iter().enumerate().map(|(place, entry)| (entry.file.as_str(), place));
        let mut is_stale = false;
        if depth == ScanDepth::Quick && entries.len() >= MANY && listing.is_current(&folder) {
            known.for_each(|(file, place)| check(file, Some(place)));
        } else {
            let places: FxHashMap<&str, usize> = known.collect();
            let taken = Listing::take(&folder, |file| check(file, places.get(file).copied()));
            is_stale = entries.len() >= MANY && taken != listing;
            listing = taken;
        }
        if !is_stale && fresh.is_empty() && !is_kept.contains(&false) {
            return entries;
        }

        let mut is_kept = is_kept.into_iter();
        entries.retain(|_| is_kept.next() == Some(true));
        entries.append(&mut fresh);
        entries.sort_by(|a, b| a.place().cmp(&b.place()));
        let index = Index { listing, entries };
        if !self.is_read_only {
            store(&path, context, &index).ok();
        }
        index.entries
    }

    /// All that a verdict depends on beside the replay: the program, and what is installed.
    fn context(&self) -> u64 {
        let kinds = [Kind::Ruleset, Kind::List, Kind::Daily];
        let installed = kinds.into_iter().flat_map(|kind| self.catalog.entries(kind));
        let stamps = installed.filter_map(|it| Some((Stamp::at(it.origin.path()?)?, it.name)));
        key((LAYOUT, env!("CARGO_PKG_VERSION"), stamps.collect::<Vec<_>>()))
    }
}

/// Comes first in the file, and ties the rest to itself and to its context.
fn checksum(context: u64, body: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(&context.to_le_bytes()).update(body).finalize()
}

fn load(path: &Path, context: u64) -> Option<Index> {
    let bytes = fs::read(path).ok()?;
    let (sum, body) = bytes.split_first_chunk()?;
    (checksum(context, body) == *sum).then(|| postcard::from_bytes(body).ok())?
}

/// Not synced: after a power cut the checksum fails, and the index is made again.
fn store(path: &Path, context: u64, index: &Index) -> io::Result<()> {
    let body = postcard::to_stdvec(index).map_err(io::Error::other)?;
    let (mut draft, name) = files::draft_beside(path, &fs::File::options())?;
    draft.write_all(checksum(context, &body).as_bytes())?;
    draft.write_all(&body)?;
    Ok(name.persist(path)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    /// One that does not is made again at every start, which shows only in the time taken.
    #[test]
    fn an_index_reads_back_as_it_was_written() {
        let root = tempfile::tempdir().unwrap();
        let game = "polydle 1\nrules wordle difficulty=hard\nseed a\n1 slate\nresult gave-up\n";
        files::write(&root.path().join("replays/a.replay"), game.as_bytes()).unwrap();
        let catalog = Catalog::new(Some(root.path().to_owned()));
        let home = Home::new(&catalog);
        let written = home.index(ScanDepth::Quick);
        let read = load(&root.path().join(PATH), home.context()).unwrap();
        assert_eq!(written[0].games.len(), 1);
        assert_eq!(read.entries[0].games, written[0].games);
    }
}
