//! Reading files within a size limit, and writing them whole or not at all.

mod atomic;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use atomic::{AtomicFile, create, draft_beside, publish_new, sync, write, write_private};

pub use super::error::explain;
pub use super::limit::Limit;

use super::CatalogError;
use polydle_core::text::{self, Source};

/// Reads and decodes a text file.
pub fn read_text(path: &Path, limit: Limit) -> Result<Source, CatalogError> {
    let text = text::decode(&read(path, limit)?)
        .map_err(|cause| CatalogError::NotText { path: path.to_owned(), cause })?;
    Ok(Source::new(path.display().to_string(), text))
}

/// Reads a file's bytes. One that is too large is refused unread.
pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, CatalogError> {
    let unreadable = |cause| CatalogError::unreadable(path, cause);
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limit.bytes() {
        return Err(CatalogError::TooLarge { path: path.to_owned(), limit });
    }
    read_stream(file, path, limit)
}

/// Reads a stream, whose size cannot be known beforehand. Errors call it `path`.
pub fn read_stream(stream: impl Read, path: &Path, limit: Limit) -> Result<Vec<u8>, CatalogError> {
    let mut bytes = Vec::new();
    match stream.take(limit.bytes() + 1).read_to_end(&mut bytes) {
        Ok(size) if size as u64 <= limit.bytes() => Ok(bytes),
        Ok(_) => Err(CatalogError::TooLarge { path: path.to_owned(), limit }),
        Err(cause) => Err(CatalogError::unreadable(path, cause)),
    }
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
    if ends_in(path, &["txt"]) && ends_in(stem, &["lua", "toml"]) {
        stem
    } else {
        Path::new(path.file_name().unwrap_or_default())
    }
}

/// Whether a file's name starts with a dot, as editors' lock files and macOS's `._` files do.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
