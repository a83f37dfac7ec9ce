//! A league's folder: making it, keeping a second server out, and copies of its database.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::store::Db;
use crate::text::Name;

const DATABASE: &str = "league.sqlite";
const LOCK: &str = "referee.lock";

/// What a new league is made from. One that exists keeps what it has.
#[derive(Default)]
pub(crate) struct Founding {
    pub name: Option<Name>,
    /// Names or paths.
    pub rules: Vec<String>,
    pub timezone: Option<String>,
}

pub(super) fn database(folder: &Path) -> PathBuf {
    folder.join(DATABASE)
}

/// The database of a league that must be there.
pub(super) fn existing(folder: &Path) -> Result<PathBuf> {
    let path = database(folder);
    ensure!(path.is_file(), "there is no league in {}", folder.display());
    Ok(path)
}

/// Makes the folder if need be. No other server can have it until the file is dropped.
pub(super) fn claim(folder: &Path) -> Result<File> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let lock = builder.recursive(true).create(folder).and_then(|()| private(&folder.join(LOCK)));
    let lock = lock.with_context(|| format!("cannot use the folder {}", folder.display()))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            bail!("another referee is running on {}", folder.display())
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Makes a file if need be, for its owner alone. SQLite gives its logs the same permissions.
pub(super) fn private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.create(true).append(true).open(path)?;
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(file)
}

/// Writes the league as it stands to a new file. The server may be running.
pub(crate) fn back_up(folder: &Path, backup: &Path) -> Result<()> {
    copy(&existing(folder)?, backup)
}

/// Makes a league from a backup, in a folder that has none.
pub(crate) fn restore(folder: &Path, backup: &Path) -> Result<()> {
    ensure!(backup.is_file(), "there is no file {}", backup.display());
    let _lock = claim(folder)?;
    // SQLite would lay an old log over the restored file.
    let has_log = folder.join(format!("{DATABASE}-wal")).exists();
    ensure!(
        !database(folder).exists() && !has_log,
        "{} holds a league; restore into a new folder",
        folder.display()
    );
    copy(backup, &database(folder))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    ensure!(!to.exists(), "{} exists; give a new file", to.display());
    let write = || {
        let db = Db::open(from)?;
        ensure!(db.version()? > 0, "it holds no league");
        let to = std::path::absolute(to)?;
        let folder = to.parent().unwrap_or(&to);
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        db.run("VACUUM INTO ?", [draft.path().to_str().context("the path is not UTF-8")?])?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&to)?;
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    write().with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}
