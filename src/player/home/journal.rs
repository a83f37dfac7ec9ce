//! The file of a game in progress: held by one process, only ever added to, and synced at every step.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::index::Stamp;
use crate::catalog::files;

/// The one writer of a game's file.
#[derive(Debug)]
pub(super) struct Journal {
    pub path: PathBuf,
    /// The name to make others from, should `path` be taken. None if it must be that one.
    stem: Option<PathBuf>,
    lock: Option<FileLock>,
    /// The file as this journal last saw it. None until there is something to write.
    pub seen: Option<Stamp>,
    /// How many bytes of the file are known to be good.
    stored: u64,
    /// What the disk has refused so far.
    waiting: String,
}

impl Journal {
    /// A journal whose file does not exist yet. If it `is_exclusive`, it gives up when another
    /// process takes its name first; otherwise it finds another.
    pub(super) fn planned(folder: PathBuf, stem: String, is_exclusive: bool) -> Self {
        let stem = folder.join(stem);
        let (path, stem) = (free_name(&stem, 1), (!is_exclusive).then_some(stem));
        Self { path, stem, lock: None, seen: None, stored: 0, waiting: String::new() }
    }

    /// Takes over an existing file, even one that cannot be written for now, and reads up to
    /// `limit` bytes. None if another process has it.
    pub(super) fn open(path: &Path, limit: u64) -> io::Result<Option<(Self, Vec<u8>)>> {
        let Some(lock) = FileLock::take(path)? else { return Ok(None) };
        let mut bytes = Vec::new();
        (&lock.file).take(limit).read_to_end(&mut bytes)?;
        let (facts, path, waiting) = (lock.file.metadata()?, path.to_owned(), String::new());
        let (seen, stored) = (Some(Stamp::of(&facts)), facts.len());
        let journal = Self { path, stem: None, lock: Some(lock), seen, stored, waiting };
        Ok(Some((journal, bytes)))
    }

    /// Has the next write put `ending` in place of all that follows `length` bytes.
    pub(super) fn keep_only(&mut self, length: usize, ending: &str) {
        self.stored = self.stored.min(length as u64);
        self.waiting = ending.to_owned();
    }

    /// Whether the file exists, and holds all that was appended.
    pub(super) fn is_saved(&self) -> bool {
        self.seen.is_some() && self.waiting.is_empty()
    }

    /// Adds whole lines, and returns once they are on the disk. After a failure the file is as
    /// it was, and the lines are tried again with the next call. `AlreadyExists` means that
    /// another process has begun a game under this name.
    pub(super) fn append(&mut self, lines: &str) -> io::Result<()> {
        self.waiting.push_str(lines);
        if self.waiting.is_empty() {
            return Ok(());
        }
        let written = if self.seen.is_some() { self.extend() } else { self.create() };
        if self.lock.is_some() {
            self.seen = Some(Stamp::at(&self.path).unwrap_or_default());
        }
        written?;
        self.stored += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }

    /// Lets other processes have the file.
    pub(super) fn unlock(&mut self) {
        self.lock = None;
    }

    fn create(&mut self) -> io::Result<()> {
        let mut attempt = 1;
        loop {
            attempt += 1;
            match (FileLock::create(&self.path, self.waiting.as_bytes()), &self.stem) {
                (Err(error), Some(stem)) if error.kind() == ErrorKind::AlreadyExists => {
                    self.path = free_name(stem, attempt);
                }
                (lock, _) => return lock.map(|lock| self.lock = Some(lock)),
            }
        }
    }

    fn extend(&mut self) -> io::Result<()> {
        let lock = match self.lock.take().filter(|lock| lock.refusal.is_none()) {
            None => FileLock::take(&self.path)?,
            held => held,
        };
        let lock = self.if_unchanged(lock)?;
        let FileLock { file, refusal } = self.lock.insert(lock);
        refusal.map_or(Ok(()), Err)?;
        let mut write = || {
            file.set_len(self.stored)?;
            file.seek(SeekFrom::Start(self.stored))?;
            file.write_all(self.waiting.as_bytes())?;
            files::sync(file)
        };
        // Should this fail too, a reader drops the torn line.
        write().inspect_err(|_| drop(file.set_len(self.stored)))
    }

    /// Fails if another process has the file, or has changed or replaced it since the last write.
    fn if_unchanged(&self, lock: Option<FileLock>) -> io::Result<FileLock> {
        let is_unchanged = Stamp::at(&self.path) == self.seen;
        lock.filter(|_| is_unchanged)
            .ok_or_else(|| io::Error::other("another program has taken it over"))
    }

    /// Whether the file is held again, and nobody has begun or changed it meanwhile.
    pub(super) fn relock(&mut self) -> bool {
        if self.seen.is_none() {
            return self.stem.is_some() || !self.path.exists();
        }
        self.unlock();
        self.lock = FileLock::take(&self.path).and_then(|lock| self.if_unchanged(lock)).ok();
        self.lock.is_some()
    }

    /// Gives up on the last `length` bytes that the disk refused.
    pub(super) fn retract(&mut self, length: usize) {
        self.waiting.truncate(self.waiting.len().saturating_sub(length));
    }
}

/// The first of `STEM.replay`, `STEM_2.replay`, `STEM_3.replay`… that is not taken, from `first`.
fn free_name(stem: &Path, first: u64) -> PathBuf {
    let name = |number: u64| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { ".replay".to_owned() } else { format!("_{number}.replay") });
        PathBuf::from(name)
    };
    (first..).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| name(1))
}

/// One process's lock on a file, which keeps out other writers, and never a reader. It goes with the
/// process, however that ends. On Unix it is an advisory lock. On Windows a lock would stop readers
/// too, so the file is opened without sharing writes.
#[derive(Debug)]
struct FileLock {
    file: File,
    /// Why the file can only be read, if that is so.
    refusal: Option<ErrorKind>,
}

impl FileLock {
    /// None if another process has the file.
    fn take(path: &Path) -> io::Result<Option<Self>> {
        const SHARING_VIOLATION: i32 = 32;
        // The read-only mark is obeyed even by a user whom it would not stop. WASI has no marks.
        let is_marked =
            fs::metadata(path)?.permissions().readonly() && cfg!(not(target_os = "wasi"));
        let denied = || Err(ErrorKind::PermissionDenied.into());
        let opened = if is_marked { denied() } else { options().write(true).open(path) };
        let is_refusal =
            |it: &_| matches!(it, ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem);
        let refusal = opened.as_ref().err().map(io::Error::kind).filter(is_refusal);
        match if refusal.is_some() { options().open(path) } else { opened } {
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) => {
                Ok(None)
            }
            opened => Ok(Some(Self { file: opened?, refusal }).filter(|it| try_lock(&it.file))),
        }
    }

    /// The file appears under its name already whole and locked, or not at all. `AlreadyExists`
    /// means that the name is taken.
    fn create(path: &Path, bytes: &[u8]) -> io::Result<Self> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_one_writer_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("replays/a.replay");
        let plan = |is_exclusive| {
            Journal::planned(folder.path().join("replays"), "a".into(), is_exclusive)
        };
        let (mut first, mut second, mut third) = (plan(true), plan(true), plan(false));
        first.append("").unwrap();
        assert!(!path.exists());

        first.append("one\n").unwrap();
        let clash = second.append("two\n").unwrap_err();
        assert_eq!(clash.kind(), io::ErrorKind::AlreadyExists);
        assert!(Journal::open(&path, 99).unwrap().is_none());
        third.append("three\n").unwrap();
        assert!(third.path.ends_with("a_2.replay"));

        drop((first, third));
        assert_eq!(Journal::open(&path, 99).unwrap().unwrap().1, b"one\n");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
    }

    #[test]
    fn a_server_and_a_prompt_keep_each_other_out() {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Journal::planned(folder.path().to_owned(), "a".into(), true);
        server.append("one\n").unwrap();
        server.unlock();
        let prompt = Journal::open(&server.path, 99).unwrap().unwrap();
        assert!(!server.relock());

        drop(prompt);
        assert!(server.relock());
        assert!(Journal::open(&server.path, 99).unwrap().is_none());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    fn set_read_only(path: &Path, is_read_only: bool) {
        let mut permissions = fs::metadata(path).unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(path, permissions).unwrap();
    }

    #[test]
    fn a_locked_file_can_be_read_and_is_not_written_over_once_changed() {
        let folder = tempfile::tempdir().unwrap();
        let mut journal = Journal::planned(folder.path().to_owned(), "a".into(), true);
        journal.append("one\n").unwrap();
        assert_eq!(fs::read(&journal.path).unwrap(), b"one\n");

        // As a program does that syncs the folder from another machine.
        files::write(&journal.path, b"one\ntheirs\n").unwrap();
        assert!(journal.append("two\n").is_err());
        assert_eq!(fs::read(&journal.path).unwrap(), b"one\ntheirs\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_is_written_once_it_can_be_unless_it_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.replay");
        for (meanwhile, expected) in [(None, "one\ntwo\nthree\n"), (Some("other\n"), "other\n")] {
            fs::write(&path, "one\n").unwrap();
            set_read_only(&path, true);
            let (mut journal, _) = Journal::open(&path, 99).unwrap().unwrap();
            let refusal = journal.append("two\n").unwrap_err();
            assert_eq!(refusal.kind(), io::ErrorKind::PermissionDenied);

            set_read_only(&path, false);
            if let Some(text) = meanwhile {
                journal.unlock();
                fs::write(&path, text).unwrap();
            }
            assert_eq!(journal.append("three\n").is_ok(), meanwhile.is_none());
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
        }
    }

    #[test]
    fn refused_lines_are_written_once_the_disk_takes_them() {
        let folder = tempfile::tempdir().unwrap();
        let obstacle = folder.path().join("replays");
        fs::write(&obstacle, "").unwrap();
        let mut journal = Journal::planned(obstacle.clone(), "a".into(), false);
        let refusal = journal.append("one\n").unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::NotADirectory);
        assert!(!journal.is_saved());

        fs::remove_file(&obstacle).unwrap();
        journal.append("two\n").unwrap();
        assert_eq!(fs::read_to_string(&journal.path).unwrap(), "one\ntwo\n");
    }
}
