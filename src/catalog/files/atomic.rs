//! Writing a file so that a crash or a full disk leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Replaces or creates a file, and the folders above it.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Like [`write()`], but fails with [`ErrorKind::AlreadyExists`] rather than replace a file.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let create = || {
        let (mut file, draft) = draft_beside(path, &File::options())?;
        file.write_all(contents)?;
        publish_new(&file, draft, path)
    };
    create().map_err(|cause| failure(path, &cause))
}

/// For a file that only its owner may ever read.
pub fn private() -> fs::OpenOptions {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

pub fn write_private(path: &Path, contents: &[u8]) -> io::Result<()> {
    let write = || {
        let (mut file, draft) = draft_beside(path, &private())?;
        file.write_all(contents)?;
        sync(&file)?;
        Ok(draft.persist(path)?)
    };
    write().map_err(|cause| failure(path, &cause))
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
            let target = fs::canonicalize(path).unwrap_or(path.to_owned());
            let (file, draft) = draft_beside(&target, &File::options())?;
            // Only a file system without permissions refuses these to a file's maker.
            old.map(|old| file.set_permissions(old.permissions()));
            (file, Some((draft, target)))
        };
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), swap })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let Some((draft, target)) = self.swap else { return Ok(()) };
        let renamed = sync(self.writer.get_ref()).and_then(|()| Ok(draft.persist(target)?));
        renamed.map_err(|cause| failure(&self.path, &cause))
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

/// A new hidden file in the folder of `target`, which is made if need be.
pub fn draft_beside(target: &Path, options: &fs::OpenOptions) -> io::Result<(File, TempPath)> {
    let folder = folder_of(target)?;
    fs::create_dir_all(&folder).map_err(|cause| match cause.kind() {
        // It is a folder on the way that exists, as a file: the target does not.
        ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
        _ => cause,
    })?;
    let open = |path: &Path| options.clone().write(true).create_new(true).open(path);
    Ok(tempfile::Builder::new().prefix(".polydle-").make_in(folder, open)?.into_parts())
}

/// Syncs a draft and renames it. Fails with [`ErrorKind::AlreadyExists`] if the name is taken.
pub fn publish_new(file: &File, draft: TempPath, target: &Path) -> io::Result<()> {
    sync(file)?;
    if let Err(refused) = draft.persist_noclobber(target) {
        // FAT, SMB and Android's shared storage can neither link nor rename without replacing.
        File::create_new(target)?;
        refused.path.persist(target).inspect_err(|_| _ = fs::remove_file(target))?;
    }
    // Makes the new name survive a power cut, on the systems that can sync a folder.
    folder_of(target).and_then(File::open).and_then(|folder| sync(&folder)).ok();
    Ok(())
}

/// Flushes a file to the disk, as far as its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let unsupported =
            [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL, Errno::NOTTY];
        let refusal = synced.as_ref().err().and_then(Errno::from_io_error);
        // On macOS the call above is F_FULLFSYNC, which SMB refuses though it has fsync.
        if refusal.is_some_and(|errno| unsupported.contains(&errno)) {
            let plain = rustix::fs::fsync(file).err().filter(|it| !unsupported.contains(it));
            return plain.map_or(Ok(()), |errno| Err(errno.into()));
        }
    }
    synced
}

fn folder_of(file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(file)?;
    Ok(file.parent().unwrap_or(&file).to_owned())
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
