//! Remembers what each replay file holds, so that only new and changed ones are read.
//!
//! The index is only ever a short cut: if it is missing, damaged, stale or cannot be written,
//! the results are the same.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::keys::key;
use super::summary::State;
use super::{Home, Summary, reading};
use crate::audit::Verifier;
use crate::catalog::{Kind, files};

const PATH: &str = "cache/replays.index";
/// Raised whenever an entry's layout or meaning changes.
const LAYOUT: u32 = 1;
/// How many of the latest files even a quick look checks for changes.
const RECENT: usize = 50;
/// Deep enough for anyone's filing, and a bound on a loop of links.
const DEEPEST: usize = 8;

/// How hard to look for changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Care {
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

/// Changes whenever a file does. The default is that of a file that could not be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Stamp {
    seconds: u64,
    nanoseconds: u32,
    bytes: u64,
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let modified = modified.unwrap_or_default();
        Self {
            seconds: modified.as_secs(),
            nanoseconds: modified.subsec_nanos(),
            bytes: file.len(),
        }
    }
}

impl Entry {
    fn read(verifier: &mut Verifier, folder: &Path, file: String, stamp: Stamp) -> Self {
        match reading::summarise(verifier, &folder.join(&file), stamp.seconds as i64) {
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
        (self.stamp.seconds, self.stamp.nanoseconds, self.file.len(), &self.file)
    }

    fn is_settled(&self) -> bool {
        self.fault.is_none() && self.games.iter().all(|game| game.state != State::Open)
    }
}

impl Home<'_> {
    /// An entry for each replay file, the least recently changed first.
    pub(super) fn index(&self, care: Care) -> Vec<Entry> {
        let (Ok(root), Ok(folder)) = (self.root(), self.replays()) else { return Vec::new() };
        let (path, context) = (root.join(PATH), self.context());
        let mut entries = load(&path, context).unwrap_or_default();
        let mut is_current = vec![false; entries.len()];
        let mut fresh = Vec::new();

        let places = entries.iter().enumerate().map(|(place, entry)| (entry.file.as_str(), place));
        let places: FxHashMap<&str, usize> = places.collect();
        let is_trusted = |place: usize| {
            care == Care::Quick && place + RECENT < entries.len() && entries[place].is_settled()
        };
        let mut verifier = Verifier::new(self.catalog);
        walk(&folder, "", &mut |file| {
            let known = places.get(file).copied();
            if let Some(place) = known.filter(|&place| is_trusted(place)) {
                return is_current[place] = true;
            }
            match fs::metadata(folder.join(file)) {
                Ok(found) if !found.is_file() => {}
                Ok(found) => match known.filter(|&it| entries[it].stamp == Stamp::of(&found)) {
                    Some(place) => is_current[place] = true,
                    None => {
                        let stamp = Stamp::of(&found);
                        fresh.push(Entry::read(&mut verifier, &folder, file.to_owned(), stamp));
                    }
                },
                Err(error) => fresh.push(Entry::unreadable(file.to_owned(), &error)),
            }
        });

        if !fresh.is_empty() || is_current.contains(&false) {
            let mut is_current = is_current.into_iter();
            entries.retain(|_| is_current.next() == Some(true));
            entries.append(&mut fresh);
            entries.sort_by(|a, b| a.place().cmp(&b.place()));
            store(&path, context, &entries).ok();
        }
        entries
    }

    /// All that a verdict depends on beside the replay: the program, and what is installed.
    fn context(&self) -> u64 {
        let kinds = [Kind::Ruleset, Kind::List, Kind::Daily];
        let installed = kinds.into_iter().flat_map(|kind| self.catalog.entries(kind));
        let stamps = installed.filter_map(|entry| {
            let file = fs::metadata(entry.origin.path()?).ok()?;
            Some((entry.name, Stamp::of(&file)))
        });
        key((LAYOUT, env!("CARGO_PKG_VERSION"), stamps.collect::<Vec<_>>()))
    }
}

/// Calls `visit` with the name of each replay file, below `folder`. Opens none of them.
fn walk(folder: &Path, prefix: &str, visit: &mut impl FnMut(&str)) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if extension.eq_ignore_ascii_case("replay") {
            if prefix.is_empty() { visit(name) } else { visit(&format!("{prefix}{name}")) }
        } else if prefix.matches('/').count() < DEEPEST && entry.path().is_dir() {
            walk(&entry.path(), &format!("{prefix}{name}/"), visit);
        }
    }
}

/// Comes first in the file, and ties the rest to itself and to its context.
fn checksum(context: u64, body: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(&context.to_le_bytes()).update(body).finalize()
}

fn load(path: &Path, context: u64) -> Option<Vec<Entry>> {
    let bytes = fs::read(path).ok()?;
    let (sum, body) = bytes.split_first_chunk()?;
    (checksum(context, body) == *sum).then(|| postcard::from_bytes(body).ok())?
}

/// Not synced: after a power cut the checksum fails, and the index is made again.
fn store(path: &Path, context: u64, entries: &[Entry]) -> io::Result<()> {
    let body = postcard::to_stdvec(entries).map_err(io::Error::other)?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(checksum(context, &body).as_bytes())?;
    draft.write_all(&body)?;
    draft.persist(path)?;
    Ok(())
}
