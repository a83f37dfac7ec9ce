//! A league's folder: making it, keeping a second server out, and copies of its database.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::members::{Member, members, new_key};
use super::{Db, Links, rulesets};
use crate::catalog::{Catalog, files};

const DATABASE: &str = "league.sqlite";
const LOCK: &str = "referee.lock";

pub(super) fn database(folder: &Path) -> PathBuf {
    folder.join(DATABASE)
}

/// A log without its database counts: SQLite would apply it to a new file.
pub(super) fn has_league(folder: &Path) -> bool {
    database(folder).exists() || folder.join(format!("{DATABASE}-wal")).exists()
}

pub(super) fn open(path: &Path) -> Result<Db> {
    ensure!(path.is_file(), "there is no league at {}", path.display());
    Db::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Makes the folder if need be. No other server can have it until the file is dropped.
pub(super) fn claim(folder: &Path) -> Result<File> {
    let (mut builder, shown) = (fs::DirBuilder::new(), folder.display());
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let open_lock = |()| files::private().create(true).write(true).open(folder.join(LOCK));
    let lock = builder.recursive(true).create(folder).and_then(open_lock);
    let lock = lock.with_context(|| format!("cannot use the folder {shown}"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("another referee is running on {shown}"),
        Err(TryLockError::Error(error)) => Err(error)
            .context(format!("cannot lock {shown}; SQLite needs a file system with locks")),
    }
}

/// Makes a private file, whole or not at all. `fill` gets the path of an empty draft. SQLite gives
/// its logs the same permissions.
pub(super) fn create<T>(path: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    ensure!(!path.exists(), "{} exists; give a new file", path.display());
    let write = || -> Result<T> {
        let (file, draft) = files::draft_beside(path, &files::private())?;
        let filled = fill(&draft)?;
        files::publish_new(&file, draft, path)?;
        Ok(filled)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the league as it stands to a new file. The server may be running.
pub fn back_up(catalog: &Catalog, folder: &Path, backup: &Path) -> Result<()> {
    let db = open(&database(folder))?;
    create(backup, |draft| {
        copy(&db, draft)?;
        rulesets::attach_files(catalog, &Db::open(draft)?)
    })
}

/// Makes a league from a backup, in a folder that has none. Gives each member's new key.
///
/// Since the backup, any link may have been ended and any puzzle played. So every link ends, every
/// day that the backup knows closes for good, and later days get other seeds.
pub fn restore(folder: &Path, backup: &Path) -> Result<(Links, Vec<(Member, String)>)> {
    let (backup, _lock) = (open(backup)?, claim(folder)?);
    ensure!(!has_league(folder), "{} holds a league; restore into a new folder", folder.display());
    create(&database(folder), |draft| {
        copy(&backup, draft)?;
        let db = Db::open(draft)?.migrated()?;
        rulesets::detach_files(&db, folder)?;
        db.run_all(
            "BEGIN; DELETE FROM keys; UPDATE games SET challenge = NULL WHERE challenge IS NOT NULL;
             UPDATE league SET organiser_keys = random(), invites = random(), is_invite_open = 0;
             UPDATE days SET closes = 0; UPDATE league SET seed_salt = random()",
        )?;
        let with_key = |member: Member| new_key(&db, member.id).map(|key| (member, key));
        let members = members(&db)?.into_iter().map(with_key).collect::<Result<_, _>>()?;
        db.run_all("COMMIT")?;
        Ok((Links::read(&db)?, members))
    })
}

fn copy(db: &Db, to: &Path) -> Result<()> {
    Ok(db.run("VACUUM INTO ?", [to.to_str().context("the path is not UTF-8")?]).map(drop)?)
}
