//! An export of several files: a zip, or the folder that it was unzipped to.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::chat::error::{ChatError, Result};

/// Chats shrink to about a tenth. Only a made-up file gets near this.
const MAX_SWELLING: u64 = 200;
/// Any zip may swell to this.
const ALWAYS_ALLOWED: u64 = 16 << 20;
/// A folder is an export if it has one of these.
const MARKERS: [&str; 3] = ["users.json", "result.json", "_chat.txt"];

pub(in crate::chat) trait Bundle {
    /// The names of the files that may be text. Pictures and the like are never opened.
    fn entries(&self) -> Vec<String>;

    fn open(&mut self, entry: &str) -> Result<Box<dyn Read + '_>>;
}

pub(in crate::chat) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

pub(in crate::chat) fn base_name(entry: &str) -> &str {
    entry.rsplit(['/', '\\']).next().unwrap_or(entry)
}

/// macOS adds a `._NAME` of metadata for each file.
fn may_be_text(entry: &str) -> bool {
    let name = base_name(entry).to_ascii_lowercase();
    [".txt", ".json", ".csv"].iter().any(|ending| name.ends_with(ending)) && !name.starts_with("._")
}

fn damaged(error: impl std::fmt::Display) -> ChatError {
    ChatError::Archive(format!("this zip cannot be read: {error}"))
}

pub(in crate::chat) struct Zip<R> {
    archive: ZipArchive<R>,
    /// The name and the index of each.
    texts: BTreeMap<String, usize>,
}

impl<R: Read + Seek> Zip<R> {
    /// Refuses a zip that swells, before any of it is unpacked.
    pub fn open(mut input: R) -> Result<Self> {
        let allowed =
            input.seek(SeekFrom::End(0))?.saturating_mul(MAX_SWELLING).max(ALWAYS_ALLOWED);
        let mut archive = ZipArchive::new(input).map_err(damaged)?;
        let (mut texts, mut total) = (BTreeMap::new(), 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if may_be_text(&name) {
                total = total.saturating_add(entry.size());
                texts.insert(name, index);
            }
        }
        if total > allowed {
            let limit = format!(
                "this zip swells past the limit of {MAX_SWELLING} times its size; if it is a chat, unzip it"
            );
            return Err(ChatError::Archive(limit));
        }
        Ok(Self { archive, texts })
    }
}

impl<R: Read + Seek> Bundle for Zip<R> {
    fn entries(&self) -> Vec<String> {
        self.texts.keys().cloned().collect()
    }

    fn open(&mut self, entry: &str) -> Result<Box<dyn Read + '_>> {
        let file = self.archive.by_index(self.texts[entry]).map_err(damaged)?;
        let left = file.size();
        Ok(Box::new(AsDeclared { file, left }))
    }
}

/// Fails if an entry is longer than the zip says, since the limit went by that.
struct AsDeclared<R> {
    file: R,
    left: u64,
}

impl<R: Read> Read for AsDeclared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.file.read(buffer)?;
        let swells = || std::io::Error::other("this zip swells past the size that it declares");
        self.left = self.left.checked_sub(length as u64).ok_or_else(swells)?;
        Ok(length)
    }
}

pub(in crate::chat) struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Option<Self> {
        MARKERS.iter().any(|marker| path.join(marker).is_file()).then(|| Self(path.to_owned()))
    }
}

impl Bundle for Folder {
    fn entries(&self) -> Vec<String> {
        let files = WalkDir::new(&self.0).max_depth(2).sort_by_file_name().into_iter().flatten();
        let name = |file: walkdir::DirEntry| {
            Some(file.path().strip_prefix(&self.0).ok()?.to_str()?.to_owned())
        };
        files
            .filter(|file| file.file_type().is_file())
            .filter_map(name)
            .filter(|it| may_be_text(it))
            .collect()
    }

    fn open(&mut self, entry: &str) -> Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.0.join(entry))?))
    }
}
