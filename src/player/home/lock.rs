//! One process's lock on a game's file. It keeps out other writers, and never a reader.
//!
//! On Unix it is an advisory lock. On Windows a lock would stop readers too, so the file is opened
//! without sharing writes.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::catalog::files;

/// It goes with the process, however that ends.
#[derive(Debug)]
pub(super) struct FileLock {
    pub file: File,
    /// Why the file can only be read, if that is so.
    pub refusal: Option<ErrorKind>,
}

impl FileLock {
    /// None if another process has the file.
    pub(super) fn take(path: &Path) -> io::Result<Option<Self>> {
        const ERROR_SHARING_VIOLATION: i32 = 32;
        // The read-only mark is obeyed even by a user whom it would not stop. WASI has no marks.
        let opened =
            match fs::metadata(path)?.permissions().readonly() && cfg!(not(target_os = "wasi")) {
                true => Err(ErrorKind::PermissionDenied.into()),
                false => options().write(true).open(path),
            };
        let refusal = opened.as_ref().err().map(io::Error::kind);
        let refusal = refusal.filter(|kind| {
            matches!(kind, ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        });
        match if refusal.is_some() { options().open(path) } else { opened } {
            Err(error)
                if cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) =>
            {
                Ok(None)
            }
            opened => Ok(Some(Self { file: opened?, refusal }).filter(|it| try_lock(&it.file))),
        }
    }

    /// The file appears under its name already whole and locked, or not at all. `AlreadyExists`
    /// means that the name is taken.
    pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (mut file, draft) = files::draft_beside(path, &options())?;
        try_lock(&file);
        file.write_all(bytes)?;
        files::publish_new(&file, draft, path)?;
        Ok(Self { file, refusal: None })
    }
}

fn options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true);
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const FILE_SHARE_DELETE: u32 = 4;
        let shared = FILE_SHARE_READ | FILE_SHARE_DELETE;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, shared);
    }
    options
}

/// False only if another process has the lock. Where the file system has no locks, the journal's
/// check for changes is what keeps two writers apart.
fn try_lock(file: &File) -> bool {
    cfg!(windows) || !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
