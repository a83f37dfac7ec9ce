//! The second copy of a game that `--save` asks for.

use std::io;
use std::path::PathBuf;

use crate::catalog::files::{self, AtomicFile};
use polydle_core::replay::Record;

pub(crate) struct SaveCopy {
    path: PathBuf,
    /// A device or a pipe cannot be rewritten, so it gets the game once, at the end.
    is_stream: bool,
}

impl SaveCopy {
    /// Fails now, not after the game, if the file cannot be written.
    pub(crate) fn new(path: PathBuf) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if !is_stream {
            AtomicFile::create(&path)?;
        }
        Ok(Self { path, is_stream })
    }

    /// Writes a game that may go on.
    pub(super) fn update(&self, record: &Record) -> io::Result<()> {
        if self.is_stream { Ok(()) } else { self.finish(record) }
    }

    pub(super) fn finish(&self, record: &Record) -> io::Result<()> {
        files::write(&self.path, record.to_string().as_bytes())
    }
}
