//! The SQLite file: its migrations, reading it, and writing it so that many share one sync.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};

use super::{Error, Result};

/// Each takes the file from the version before it to its own, from 1. A released one never changes.
const MIGRATIONS: [&str; 3] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
];
/// "poly", in the file's header.
const APPLICATION_ID: i32 = 0x706f_6c79;
/// Writes that may share one commit.
const MAX_BATCH: usize = 128;
const MAX_IDLE_READERS: usize = 8;
/// A pause in writes after which the log is copied into the main file.
const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Database {
    path: PathBuf,
    /// Dropped before the writer, which then deletes the log.
    readers: Mutex<Vec<Db>>,
    writer: Mutex<Writer>,
    /// Threads that want the writer.
    queued: AtomicUsize,
    /// The thread that keeps the main file whole, and the way to tell it of a write.
    checkpointer: Option<(SyncSender<()>, JoinHandle<()>)>,
}

struct Writer {
    db: Db,
    /// How the open transaction ends, and how many writes it holds.
    batch: Arc<OnceLock<Result<()>>>,
    size: usize,
}

/// A tuple, or a struct that reads a row.
pub(super) trait FromRow: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error> {}
impl<T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>> FromRow for T {}

/// A connection that keeps its statements prepared.
pub(super) struct Db(Connection);

impl Db {
    pub fn connect(path: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.set_prepared_statement_cache_capacity(64);
        // A service may have no temporary folder. On macOS an ordinary sync stops at the drive's cache.
        connection.execute_batch(
            "PRAGMA temp_store = MEMORY; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON",
        )?;
        Ok(Self(connection))
    }

    /// Refuses a file that holds no league, or a later release's.
    pub fn open(path: &Path) -> Result<Self> {
        let no_league = || unusable("it holds no league; restore a backup");
        // SQLite would delete the log beside an empty file.
        if path.metadata()?.len() == 0 {
            return Err(no_league());
        }
        let db = Self::connect(path)?;
        let (version, latest) = (db.count("PRAGMA user_version", [])?, MIGRATIONS.len());
        if db.get("PRAGMA application_id", [])? != Some(APPLICATION_ID) {
            return Err(no_league());
        } else if version > latest {
            return Err(unusable(format!(
                "a later release of polydle made it version {version}, and this one reads up to {latest}; upgrade polydle"
            )));
        }
        db.get::<i64>("SELECT id FROM league", [])?.ok_or_else(no_league)?;
        Ok(db)
    }

    /// Brings the tables up to date, or makes them in an empty file.
    pub fn migrated(self) -> Result<Self> {
        let done = self.count("PRAGMA user_version", [])?;
        for (sql, version) in MIGRATIONS.iter().zip(1..).skip(done) {
            self.run_all(&format!(
                "BEGIN IMMEDIATE; {sql} PRAGMA user_version = {version};
                 PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            ))?;
        }
        Ok(self)
    }

    /// Copies the log into the main file. False if a reader keeps it from copying all.
    pub fn checkpoint(&self) -> Result<bool> {
        let (is_busy, frames, copied): (bool, i64, i64) = self.row("PRAGMA wal_checkpoint")?;
        Ok(!is_busy && frames == copied)
    }

    pub fn run_all(&self, statements: &str) -> Result<()> {
        Ok(self.0.execute_batch(statements)?)
    }

    /// Gives the number of rows changed.
    pub fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    /// Gives the id of the new row.
    pub fn insert(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.0.prepare_cached(sql)?.insert(values)?)
    }

    /// The first column of the first row.
    pub fn get<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, |row| row.get(0)).optional()?)
    }

    pub fn count(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.get::<u32>(sql, values)?.unwrap_or_default() as usize)
    }

    pub fn row<T: FromRow>(&self, sql: &str) -> Result<T> {
        Ok(self.0.query_row(sql, [], |row| T::try_from(row))?)
    }

    pub fn rows<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        let mut statement = self.0.prepare_cached(sql)?;
        let rows = statement.query_map(values, |row| T::try_from(row))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        // A copy may have been made for all to read. Not every file system has permissions.
        #[cfg(unix)]
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        let db = Db::open(path)?.migrated()?;
        db.run_all(
            "PRAGMA journal_mode = WAL; PRAGMA cache_size = -32000;
             PRAGMA wal_autocheckpoint = 2000; PRAGMA journal_size_limit = 16777216",
        )?;
        db.checkpoint().ok();
        let ((writes, receiver), own_db) = (sync_channel(1), Db::connect(path)?);
        let thread = thread::spawn(move || checkpoint_in_pauses(&own_db, &receiver));
        Ok(Self {
            path: path.to_owned(),
            readers: Mutex::default(),
            writer: Mutex::new(Writer { db, batch: Arc::default(), size: 0 }),
            queued: 0.into(),
            checkpointer: Some((writes, thread)),
        })
    }

    /// Sees one snapshot of what has been committed, and never waits for a write.
    pub fn read<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let idle = self.readers.lock().pop();
        let db = idle.map_or_else(|| Db::connect(&self.path), Ok)?;
        db.run("BEGIN", [])?;
        let outcome = read(&db);
        // After some errors SQLite has ended the transaction itself.
        if db.run("ROLLBACK", []).is_ok() {
            let mut readers = self.readers.lock();
            readers.push(db);
            readers.truncate(MAX_IDLE_READERS);
        }
        outcome
    }

    /// Makes all of a change or none, and returns once it is on the disk. Writes take turns in one
    /// transaction, which the last in the queue commits for all.
    pub fn write<T>(&self, write: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.queued.fetch_add(1, SeqCst);
        let mut writer = self.writer.lock();
        let (batch, outcome) = (Arc::clone(&writer.batch), writer.step(write));
        let is_last = self.queued.fetch_sub(1, SeqCst) == 1 || writer.size >= MAX_BATCH;
        match &outcome {
            // On a full disk SQLite may have dropped the whole transaction.
            Err(broken) => writer.end(Err(broken.clone())),
            Ok(_) if is_last => writer.end(Ok(())),
            Ok(_) => {}
        }
        drop(writer);
        batch.wait().clone()?;
        self.checkpointer.as_ref().map(|(writes, _)| writes.try_send(()));
        outcome?
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((writes, thread)) = self.checkpointer.take() {
            drop(writes);
            thread.join().ok();
        }
    }
}

/// A checkpoint costs syncs of its own, so no request waits for one. If it fails, as on a full
/// disk, the log keeps everything.
fn checkpoint_in_pauses(db: &Db, writes: &Receiver<()>) {
    while writes.recv().is_ok() {
        while match writes.recv_timeout(PAUSE) {
            Ok(()) => true,
            Err(RecvTimeoutError::Timeout) => db.checkpoint() == Ok(false),
            Err(RecvTimeoutError::Disconnected) => false,
        } {}
    }
}

impl Writer {
    /// The outer error ends the whole transaction. The inner one has only undone this write.
    fn step<T>(&mut self, write: impl FnOnce(&Db) -> Result<T>) -> Result<Result<T>> {
        if self.size == 0 {
            self.db.run("BEGIN IMMEDIATE", [])?;
        }
        self.size += 1;
        self.db.run("SAVEPOINT step", [])?;
        // After a panic, the other writes of the batch would wait for its commit for ever.
        let outcome = catch_unwind(AssertUnwindSafe(|| write(&self.db)));
        let outcome = outcome.unwrap_or_else(|_| Err(unusable("a write failed")));
        match &outcome {
            Err(error) if self.db.0.is_autocommit() => return Err(error.clone()),
            Err(_) => _ = self.db.run("ROLLBACK TO step", [])?,
            Ok(_) => {}
        }
        self.db.run("RELEASE step", [])?;
        Ok(outcome)
    }

    fn end(&mut self, so_far: Result<()>) {
        let outcome = so_far.and_then(|()| self.db.run("COMMIT", []).map(drop));
        if !self.db.0.is_autocommit() {
            self.db.run("ROLLBACK", []).ok();
        }
        self.size = 0;
        std::mem::take(&mut self.batch).set(outcome).ok();
    }
}

/// Nothing was changed.
fn unusable(why: impl std::fmt::Display) -> Error {
    Error::unavailable(format!("the league's database cannot be used: {why}"))
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        unusable(error)
    }
}
