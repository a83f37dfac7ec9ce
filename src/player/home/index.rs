//! Remembers what each replay file holds, so that only new and changed ones are read.
//!
//! The index is only ever a short cut: if it is missing, damaged, stale or cannot be written,
//! the results are the same.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::keys::key;
use super::summary::State;
use super::{Home, Summary, Variant};
use crate::catalog::{Kind, files};
use polydle_core::audit::{Report, Verdict, Verifier};
use polydle_core::replay::Reader;
use polydle_core::replay::limits::REPLAY_BYTES;

const NAME: &str = "replays.index";
/// Raised whenever an entry's layout or meaning changes.
const LAYOUT: u32 = 9;
/// How many of the latest files even a quick look checks for changes.
const RECENT: usize = 50;
/// Fewer files than this are listed every time, which is quick and needs no trust in the stamps
/// of folders.
const MANY: usize = 2000;
/// Deep enough for anyone's filing, and a bound on a loop of links.
const MAX_DEPTH: usize = 8;

/// How hard to look for changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanDepth {
    /// Sees files come and go, but trusts that old finished games have not been edited.
    Quick,
    /// Checks the size and time of every file.
    Thorough,
}

/// What one file held when it was last read.
#[derive(Debug, Default, Serialize, Deserialize)]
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

/// Orders files by what is stored, and not by their times, which a copy loses. Within a second,
/// the names of one variant's games count up.
pub(super) fn file_order<'a>(played: i64, variant: &'a Variant, file: &'a str) -> impl Ord + 'a {
    (played, variant, file.len(), file)
}

impl Entry {
    fn read(verifier: &mut Verifier, folder: &Path, name: &str, stamp: Stamp) -> io::Result<Self> {
        let (file, mut start) = (File::open(folder.join(name))?, Vec::with_capacity(2048));
        (&file).take(REPLAY_BYTES as u64).read_to_end(&mut start)?;
        let summary = |report: &Report| Summary::of(report, stamp.modified.as_secs() as i64);
        let mut entry = Self { file: name.to_owned(), stamp, games: Vec::new(), fault: None };
        if start.len() < REPLAY_BYTES
            && let Some((report, _)) = sole_game(verifier, &start)
        {
            return Ok(Self { games: Vec::from_iter(summary(&report)), ..entry });
        }
        let mut replays = Reader::new(start.chain(file)).peekable();
        entry.fault = replays.peek().is_none().then(|| "no replay in it".to_owned());
        for replay in replays {
            let report = verifier.verify(replay?);
            if report.verdict == Verdict::Invalid {
                entry.fault = entry.fault.or(report.problem.map(|it| format!("line {}", it.line)));
            } else {
                entry.games.extend(summary(&report));
            }
        }
        Ok(entry)
    }

    fn place(&self) -> impl Ord {
        self.games.first().map(|game| file_order(game.last_played(), &game.variant, &self.file))
    }

    fn is_settled(&self) -> bool {
        self.fault.is_none() && self.games.iter().all(|game| game.state != State::Open)
    }
}

impl Home<'_> {
    /// An entry for each replay file, in [`file_order`].
    pub(super) fn index(&self, depth: ScanDepth) -> Vec<Entry> {
        let (Some(path), Ok(folder)) = (self.cache(NAME), self.replays()) else {
            return Vec::new();
        };
        let context = self.context();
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
            let facts = fs::metadata(folder.join(file));
            let stamp = facts.as_ref().ok().map(Stamp::of);
            match known.filter(|&place| Some(entries[place].stamp) == stamp) {
                _ if facts.as_ref().is_ok_and(|it| !it.is_file()) => {}
                Some(place) => is_kept[place] = true,
                None => {
                    let read = |it| Entry::read(&mut verifier, &folder, file, Stamp::of(&it));
                    fresh.push(facts.and_then(read).unwrap_or_else(|error| {
                        let fault = Some(files::explain(&error));
                        Entry { file: file.to_owned(), fault, ..Entry::default() }
                    }));
                }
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

/// The one sound game of a file, and how many of the bytes are left once a torn line is dropped.
pub(super) fn sole_game(verifier: &mut Verifier, bytes: &[u8]) -> Option<(Report, usize)> {
    let mut read = |bytes: &[u8]| {
        let mut replays = Reader::new(bytes).flatten();
        let replay = replays.next().filter(|_| replays.next().is_none())?;
        let report = verifier.verify(replay);
        let length = report.cut.map_or(bytes.len(), |cut| bytes.len().min(cut as usize));
        (report.verdict != Verdict::Invalid).then_some((report, length))
    };
    // Readers forgive no torn `result` line, but a crash can tear that one like any other.
    read(bytes).or_else(|| {
        let whole_lines = memchr::memrchr(b'\n', bytes)? + 1;
        read(&bytes[..whole_lines])
    })
}

/// Changes whenever a file does. The default is that of a file that could not be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Stamp {
    /// Since 1970.
    modified: Duration,
    bytes: u64,
}

impl Stamp {
    pub(super) fn of(file: &Metadata) -> Self {
        let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self { modified: modified.unwrap_or_default(), bytes: file.len() }
    }

    pub(super) fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::of)
    }

    /// Whether the file system's clock has ticked since, so that any further change will show.
    fn is_past(self) -> bool {
        let tick = Duration::from_millis(if self.modified.subsec_nanos() == 0 { 2000 } else { 50 });
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        now.saturating_sub(self.modified) > tick
    }
}

/// The folders that were listed, each with its stamp if that can be relied on.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Listing(Vec<(String, Option<Stamp>)>);

impl Listing {
    /// Calls `visit` with the name of each replay file, below `root`. Opens none of them.
    fn take(root: &Path, mut visit: impl FnMut(&str)) -> Self {
        let mut listing = Self::default();
        listing.walk(root, "", &mut visit);
        listing
    }

    /// Whether no file has come or gone since.
    fn is_current(&self, root: &Path) -> bool {
        let is_same = |(folder, then): &(String, Option<Stamp>)| {
            then.is_some() && *then == Stamp::at(&root.join(folder))
        };
        !self.0.is_empty() && self.0.iter().all(is_same)
    }

    fn walk(&mut self, folder: &Path, prefix: &str, visit: &mut impl FnMut(&str)) {
        self.0.push((prefix.to_owned(), Stamp::at(folder).filter(|stamp| stamp.is_past())));
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
            let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
            if extension.eq_ignore_ascii_case("replay") {
                if prefix.is_empty() { visit(name) } else { visit(&format!("{prefix}{name}")) }
            } else if prefix.matches('/').count() < MAX_DEPTH && entry.path().is_dir() {
                self.walk(&entry.path(), &format!("{prefix}{name}/"), visit);
            }
        }
    }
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
        let read = load(&home.cache(NAME).unwrap(), home.context()).unwrap();
        assert_eq!(written[0].games.len(), 1);
        assert_eq!(read.entries[0].games, written[0].games);
    }

    #[test]
    #[cfg(unix)]
    fn a_listing_holds_until_a_file_comes_or_goes_anywhere_below() {
        let root = tempfile::tempdir().unwrap();
        let (root, inner) = (root.path(), root.path().join("old"));
        fs::create_dir(&inner).unwrap();
        for name in ["a.REPLAY", "._a.replay", "notes.txt"] {
            fs::write(inner.join(name), "").unwrap();
        }
        let date = |time| {
            for folder in [root, &inner] {
                fs::File::open(folder).unwrap().set_modified(time).unwrap();
            }
        };
        date(SystemTime::now() + Duration::from_secs(3600));
        assert!(!Listing::take(root, |_| ()).is_current(root));

        date(UNIX_EPOCH);
        let mut names = Vec::new();
        let listing = Listing::take(root, |name| names.push(name.to_owned()));
        assert_eq!(names, ["old/a.REPLAY"]);
        assert!(listing.is_current(root));
        fs::write(inner.join("b.replay"), "").unwrap();
        assert!(!listing.is_current(root));
    }
}
