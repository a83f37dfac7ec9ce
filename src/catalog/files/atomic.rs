//! Writing a file so that a crash or a full disk leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Replaces or creates a file, and the folders above it.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Like [`write()`], but fails with [`io::ErrorKind::AlreadyExists`] rather than replace a file.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents)?;
    file.finish(|draft, target| draft.persist_noclobber(target))
}

/// A file that takes its place only on [`commit`](Self::commit). Its errors name it.
pub struct AtomicFile {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The file being written and the one that it becomes. A device or a pipe has neither,
    /// and is written directly.
    swap: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::open(path).map_err(|cause| failure(path, &cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        let (file, swap) = if old.as_ref().is_some_and(|old| !old.is_file()) {
            (File::options().write(true).open(path)?, None)
        } else {
            // Renaming onto a symbolic link would replace the link, not the file behind it.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let (file, draft) = draft_beside(&target)?;
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            (file, Some((draft, target)))
        };
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), swap })
    }

    pub fn commit(self) -> io::Result<()> {
        self.finish(|draft, target| draft.persist(target))
    }

    fn finish(
        mut self,
        rename: impl FnOnce(TempPath, &Path) -> Result<(), tempfile::PathPersistError>,
    ) -> io::Result<()> {
        self.flush()?;
        let Some((draft, target)) = self.swap else {
            return Ok(());
        };
        let synced = self.writer.get_ref().sync_all();
        // Windows does not rename an open file.
        drop(self.writer);
        synced
            .and_then(|()| rename(draft, &target).map_err(|failed| failed.error))
            .map_err(|cause| failure(&self.path, &cause))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| failure(&self.path, &cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| failure(&self.path, &cause))
    }
}

fn draft_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder).map_err(|cause| match cause.kind() {
        // It is a folder on the way that exists, as a file: the target does not.
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => cause,
    })?;
    // Opening it here gives it the usual permissions, not the private ones of a temporary file.
    let draft = tempfile::Builder::new()
        .prefix(".polydle-")
        .make_in(folder, |path| File::create_new(path))?;
    Ok(draft.into_parts())
}

fn failure(path: &Path, cause: &io::Error) -> io::Error {
    let message = format!("cannot write {}: {}", path.display(), super::explain(cause));
    io::Error::new(cause.kind(), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncommitted_file_leaves_no_trace() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write(&path, b"old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        drop(file);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn create_makes_folders_and_never_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/b/kept.txt");
        create(&path, b"old").unwrap();
        let error = create(&path, b"new").unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert!(error.to_string().contains("kept.txt"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_the_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        write(&real, b"old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
