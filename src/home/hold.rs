//! One process's hold on a game's file. It keeps out other writers, and never a reader.
//!
//! The lock is on a file beside the replay, because on Windows a locked file cannot be read through
//! any other handle. The first release knows only of a lock on the replay, so the replay is guarded
//! as well: on Unix by that lock, which stops no reader there, and on Windows by denying writes.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// It goes with the process, however that ends.
#[derive(Debug)]
pub(super) struct Hold {
    pub file: File,
    /// Why the file can only be read, if that is so.
    pub refusal: Option<ErrorKind>,
    _lock: Lock,
}

impl Hold {
    /// None if another process has the file.
    pub(super) fn take(path: &Path) -> io::Result<Option<Self>> {
        Lock::beside(path).map_or(Ok(None), |lock| Self::under(lock, path))
    }

    /// For a single move. Making and deleting a lock file would add a quarter to its cost, so the guard
    /// on the replay has to do. Every holder has that guard.
    #[cfg(feature = "web")]
    pub(super) fn take_briefly(path: &Path) -> io::Result<Option<Self>> {
        Self::under(Lock(None), path)
    }

    fn under(_lock: Lock, path: &Path) -> io::Result<Option<Self>> {
        // The mark is obeyed even by a user whom it would not stop.
        let opened = match fs::metadata(path)?.permissions().readonly() {
            true => Err(ErrorKind::PermissionDenied.into()),
            false => options().write(true).open(path),
        };
        let refusal = opened.as_ref().err().map(io::Error::kind);
        let refusal = refusal.filter(|kind| {
            matches!(kind, ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        });
        let file = guard(if refusal.is_some() { options().open(path) } else { opened })?;
        Ok(file.map(|file| Self { file, refusal, _lock }))
    }

    /// The file appears under its name already whole and held, or not at all. `AlreadyExists` means
    /// that the name is taken.
    pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
            _ => error,
        })?;
        let _lock = Lock::beside(path).ok_or(ErrorKind::AlreadyExists)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| {
            guard(options().write(true).create_new(true).open(path))?
                .ok_or(ErrorKind::AlreadyExists.into())
        })?;
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        let file = draft.persist_noclobber(path)?;
        // Makes the new name survive a power cut, on the systems that can sync a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(Self { file, refusal: None, _lock })
    }
}

/// `.NAME.lock`, locked. There is none in a folder that cannot be written, where the guard on the
/// replay has to do. That guard also settles a race for a lock file that is being deleted.
#[derive(Debug)]
struct Lock(Option<(PathBuf, File)>);

impl Lock {
    /// None if another process has it.
    fn beside(replay: &Path) -> Option<Self> {
        let name = [".".as_ref(), replay.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = replay.with_file_name(OsString::from_iter::<[&std::ffi::OsStr; 3]>(name));
        let opened = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
        let Ok(file) = opened else { return Some(Self(None)) };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            _ => Some(Self(Some((path, file)))),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.as_ref().map(|(path, _)| fs::remove_file(path));
    }
}

fn options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true);
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const FILE_SHARE_DELETE: u32 = 4;
        std::os::windows::fs::OpenOptionsExt::share_mode(
            &mut options,
            FILE_SHARE_READ | FILE_SHARE_DELETE,
        );
    }
    options
}

/// A replay that no other process can now write. None if one has it already.
fn guard(opened: io::Result<File>) -> io::Result<Option<File>> {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    if cfg!(windows) {
        return match opened {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        };
    }
    let file = opened?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
