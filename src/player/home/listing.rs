//! Which replay files there are, and whether that may have changed.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Deep enough for anyone's filing, and a bound on a loop of links.
const MAX_DEPTH: usize = 8;

/// Changes whenever a file does. The default is that of a file that could not be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Stamp {
    /// Since 1970.
    pub modified: Duration,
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
pub(super) struct Listing(Vec<(String, Option<Stamp>)>);

impl Listing {
    /// Calls `visit` with the name of each replay file, below `root`. Opens none of them.
    pub(super) fn take(root: &Path, mut visit: impl FnMut(&str)) -> Self {
        let mut listing = Self::default();
        listing.walk(root, "", &mut visit);
        listing
    }

    /// Whether no file has come or gone since.
    pub(super) fn is_current(&self, root: &Path) -> bool {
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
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
