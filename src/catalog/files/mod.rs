//! Reading files within a size limit, and writing them whole or not at all.

mod atomic;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

pub use atomic::*;

use super::{CatalogError, Result};
use polydle_core::text::{Source, decode_as};
use polydle_lua::Script;

/// The largest file of some kind that is read.
#[derive(Clone, Copy, Debug, derive_more::Display)]
#[display("{what} is {mebibytes} MiB")]
pub struct Limit {
    what: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const TOML: Self = Self::new("a TOML file", 64);
    pub const SCRIPT: Self = Self::new("a script", Script::MAX_BYTES as u64 >> 20);

    /// `what` completes "the limit for …".
    pub const fn new(what: &'static str, mebibytes: u64) -> Self {
        Self { what, mebibytes }
    }

    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }

    fn check(self, path: &Path, size: u64) -> Result<()> {
        let why = || format!("{} is too large: the limit for {self}", path.display());
        if size > self.bytes() { Err(CatalogError::Invalid(why())) } else { Ok(()) }
    }
}

pub fn read_text(path: &Path, limit: Limit) -> Result<Source> {
    decode(path, &read(path, limit)?, UTF_8)
}

/// `encoding` is that of a file without a byte order mark.
pub(super) fn decode(path: &Path, bytes: &[u8], encoding: &'static Encoding) -> Result<Source> {
    let not_text = |cause| CatalogError::Invalid(format!("{}: {cause}", path.display()));
    Ok(Source::new(path.display().to_string(), decode_as(bytes, encoding).map_err(not_text)?))
}

/// Reads a file's bytes. One that is too large is refused unread.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let unreadable = |cause| CatalogError::unreadable(path, cause);
    let file = File::open(path).map_err(unreadable)?;
    limit.check(path, file.metadata().map_err(unreadable)?.len())?;
    read_stream(file, path, limit)
}

/// Reads a stream, whose size cannot be known beforehand. Errors call it `path`.
pub fn read_stream(stream: impl Read, path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = stream.take(limit.bytes() + 1).read_to_end(&mut bytes);
    limit.check(path, read.map_err(|cause| CatalogError::unreadable(path, cause))? as u64)?;
    Ok(bytes)
}

/// An I/O error as people want to read it: without `(os error 2)`.
pub fn explain(error: &io::Error) -> String {
    let text = error.to_string();
    let mut letters = text.split(" (os error").next().unwrap_or(&text).chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A file's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    name_as_meant(path).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// A file's name without the `.txt` that Notepad adds to `mine.toml` unasked, and Windows hides.
pub fn name_as_meant(path: &Path) -> &Path {
    let ends_in = |name: &Path, endings: &[&str]| {
        name.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let is_added = ends_in(path, &["txt"]) && ends_in(stem, &["lua", "toml"]);
    if is_added { stem } else { Path::new(path.file_name().unwrap_or_default()) }
}

/// Whether a file's name starts with a dot, as editors' lock files and macOS's `._` files do.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
