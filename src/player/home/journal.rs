//! The file of a game in progress: held by one process, only ever added to, and synced at every step.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::listing::Stamp;
use super::lock::FileLock;
use crate::catalog::files;

/// The one writer of a game's file.
#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    /// The name to make others from, should `path` be taken. None if it must be that one.
    stem: Option<PathBuf>,
    lock: Option<FileLock>,
    /// The file as this journal last saw it. None until there is something to write.
    seen: Option<Stamp>,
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
        let facts = lock.file.metadata()?;
        let journal = Self {
            path: path.to_owned(),
            stem: None,
            lock: Some(lock),
            seen: Some(Stamp::of(&facts)),
            stored: facts.len(),
            waiting: String::new(),
        };
        Ok(Some((journal, bytes)))
    }

    /// Has the next write put `ending` in place of all that follows `length` bytes.
    pub(super) fn keep_only(&mut self, length: usize, ending: &str) {
        self.stored = self.stored.min(length as u64);
        self.waiting = ending.to_owned();
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The file, if it exists.
    pub(super) fn begun_at(&self) -> Option<&Path> {
        self.seen.map(|_| self.path())
    }

    /// The file, if it exists and holds all that was appended.
    pub(super) fn saved_at(&self) -> Option<&Path> {
        self.begun_at().filter(|_| self.waiting.is_empty())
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
        for attempt in 2.. {
            match (FileLock::create(&self.path, self.waiting.as_bytes()), &self.stem) {
                (Err(error), Some(stem)) if error.kind() == io::ErrorKind::AlreadyExists => {
                    self.path = free_name(stem, attempt);
                }
                (lock, _) => {
                    self.lock = Some(lock?);
                    break;
                }
            }
        }
        Ok(())
    }

    fn extend(&mut self) -> io::Result<()> {
        let lock = match self.lock.take().filter(|lock| lock.refusal.is_none()) {
            None => FileLock::take(&self.path)?,
            held => held,
        };
        let lock = self.if_unchanged(lock)?;
        let lock = self.lock.insert(lock);
        match lock.refusal {
            Some(kind) => Err(kind.into()),
            None => extend(&mut lock.file, self.stored, self.waiting.as_bytes()),
        }
    }

    /// Fails if another process has the file, or has changed or replaced it since the last write.
    fn if_unchanged(&self, lock: Option<FileLock>) -> io::Result<FileLock> {
        let is_unchanged = Stamp::at(&self.path) == self.seen;
        lock.filter(|_| is_unchanged)
            .ok_or_else(|| io::Error::other("another program has taken it over"))
    }
}

#[cfg(feature = "web")]
impl Journal {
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

fn extend(file: &mut File, stored: u64, bytes: &[u8]) -> io::Result<()> {
    let mut write = || {
        file.set_len(stored)?;
        file.seek(SeekFrom::Start(stored))?;
        file.write_all(bytes)?;
        files::sync(file)
    };
    // Should this fail too, a reader drops the torn line.
    write().inspect_err(|_| drop(file.set_len(stored)))
}

#[cfg(test)]
mod tests {
    use std::fs;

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
        assert!(third.path().ends_with("a_2.replay"));

        drop((first, third));
        assert_eq!(Journal::open(&path, 99).unwrap().unwrap().1, b"one\n");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
    }

    #[test]
    #[cfg(feature = "web")]
    fn a_server_and_a_prompt_keep_each_other_out() {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Journal::planned(folder.path().to_owned(), "a".into(), true);
        server.append("one\n").unwrap();
        server.unlock();
        let prompt = Journal::open(server.path(), 99).unwrap().unwrap();
        assert!(!server.relock());

        drop(prompt);
        assert!(server.relock());
        assert!(Journal::open(server.path(), 99).unwrap().is_none());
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
        assert_eq!(fs::read(journal.path()).unwrap(), b"one\n");

        // As a program does that syncs the folder from another machine.
        files::write(journal.path(), b"one\ntheirs\n").unwrap();
        assert!(journal.append("two\n").is_err());
        assert_eq!(fs::read(journal.path()).unwrap(), b"one\ntheirs\n");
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
        assert_eq!(journal.saved_at(), None);

        fs::remove_file(&obstacle).unwrap();
        journal.append("two\n").unwrap();
        assert_eq!(fs::read_to_string(journal.path()).unwrap(), "one\ntwo\n");
    }
}
