//! The file of a game in progress: locked, only ever added to, and synced at every step.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The one writer of a game's file. The lock goes with the process, however that ends.
#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    /// The name to make others from, should `path` be taken. None if it must be that one.
    stem: Option<PathBuf>,
    /// None until there is something to write.
    file: Option<File>,
    /// The length of the file as this journal last saw it, a torn line included.
    seen: u64,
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
        let (path, stem) = (free_name(&stem), (!is_exclusive).then_some(stem));
        Self { path, stem, file: None, seen: 0, stored: 0, waiting: String::new() }
    }

    /// Takes over an existing file and reads up to `limit` bytes. None if another process has it.
    pub(super) fn open(path: &Path, limit: u64) -> io::Result<Option<(Self, Vec<u8>)>> {
        let file = OpenOptions::new().read(true).write(true).open(path)?;
        if !lock(&file)? {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        (&file).take(limit).read_to_end(&mut bytes)?;
        let (path, stored) = (path.to_owned(), file.metadata()?.len());
        Ok(Some((
            Self {
                path,
                stem: None,
                file: Some(file),
                seen: stored,
                stored,
                waiting: String::new(),
            },
            bytes,
        )))
    }

    /// Has the next write put `ending` in place of all that follows `length` bytes.
    pub(super) fn keep_only(&mut self, length: usize, ending: &str) {
        self.stored = self.stored.min(length as u64);
        self.waiting = ending.to_owned();
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The file, if it exists and holds all that was appended.
    pub(super) fn saved_at(&self) -> Option<&Path> {
        (self.file.is_some() && self.waiting.is_empty()).then_some(&self.path)
    }

    /// Adds whole lines, and returns once they are on the disk. After a failure the file is as
    /// it was, and the lines are tried again with the next call. `AlreadyExists` means that
    /// another process has begun a game under this name.
    pub(super) fn append(&mut self, lines: &str) -> io::Result<()> {
        self.waiting.push_str(lines);
        if self.waiting.is_empty() {
            return Ok(());
        }
        let bytes = self.waiting.as_bytes();
        match &mut self.file {
            Some(file) => extend(file, self.stored, bytes)?,
            None => loop {
                match (create(&self.path, bytes), &self.stem) {
                    (Err(error), Some(stem)) if error.kind() == io::ErrorKind::AlreadyExists => {
                        self.path = free_name(stem);
                    }
                    (file, _) => break self.file = Some(file?),
                }
            },
        }
        self.stored += bytes.len() as u64;
        self.seen = self.stored;
        self.waiting.clear();
        Ok(())
    }
}

#[cfg(feature = "web")]
impl Journal {
    pub(super) fn unlock(&self) {
        self.file.as_ref().map(File::unlock);
    }

    /// Whether the lock is held again, on a file that nobody has begun or changed meanwhile.
    pub(super) fn relock(&self) -> bool {
        let Some(file) = &self.file else { return self.stem.is_some() || !self.path.exists() };
        // An editor puts a new file under the name, whose time is not that of the one held here.
        let stamp =
            |file: io::Result<fs::Metadata>| file.map(|it| (it.len(), it.modified().ok())).ok();
        let is_same = lock(file).unwrap_or(false)
            && stamp(fs::metadata(&self.path))
                .is_some_and(|named| named.0 == self.seen && Some(named) == stamp(file.metadata()));
        if !is_same {
            self.unlock();
        }
        is_same
    }

    /// Gives up on the last `length` bytes that the disk refused.
    pub(super) fn retract(&mut self, length: usize) {
        self.waiting.truncate(self.waiting.len().saturating_sub(length));
    }
}

/// `STEM.replay`, or else the first of `STEM_2.replay`, `STEM_3.replay`… that is not taken.
fn free_name(stem: &Path) -> PathBuf {
    let name = |number: u64| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { ".replay".to_owned() } else { format!("_{number}.replay") });
        PathBuf::from(name)
    };
    (1..).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| name(1))
}

/// False if another process holds the lock.
fn lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn extend(file: &mut File, stored: u64, bytes: &[u8]) -> io::Result<()> {
    let mut write = || {
        file.set_len(stored)?;
        file.seek(SeekFrom::Start(stored))?;
        file.write_all(bytes)?;
        file.sync_data()
    };
    // Should this fail too, a reader drops the torn line.
    write().inspect_err(|_| drop(file.set_len(stored)))
}

/// The file appears under its name already whole and locked, or not at all.
fn create(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => error,
    })?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file().lock()?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let file = draft.persist_noclobber(path)?;
    // Makes the new name survive a power cut, on the systems that can sync a folder.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(file)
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
        assert!(third.path().ends_with("a_2.replay"));

        drop(first);
        assert_eq!(Journal::open(&path, 99).unwrap().unwrap().1, b"one\n");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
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
