//! The SQLite file: its migrations, reading it, and writing it so that many share one sync.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Row};

use super::error::{Error, Result};

/// Each takes the file from the version before it to its own, from 1. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/1.sql")];
/// "poly", in the file's header.
const APPLICATION_ID: i32 = 0x706f_6c79;
/// Writes that may share one commit.
const MAX_BATCH: usize = 128;
const MAX_IDLE_READERS: usize = 8;

pub(super) struct Store {
    path: PathBuf,
    /// Closed before the writer, whose closing then folds the log into the file.
    readers: Mutex<Vec<Db>>,
    writer: Mutex<Writer>,
    /// Threads that want the writer.
    queued: AtomicUsize,
}

struct Writer {
    db: Db,
    /// How the open transaction ends, and how many writes it holds.
    batch: Arc<OnceLock<Result<()>>>,
    size: usize,
}

/// A connection that keeps its statements prepared.
pub(super) struct Db(Connection);

impl Db {
    /// Opens a file that exists, and refuses one that is another program's or a later release's.
    pub fn open(path: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(Duration::from_secs(5))?;
        connection.set_prepared_statement_cache_capacity(64);
        let db = Self(connection);
        let is_empty = db.get::<i64>("SELECT count(*) FROM sqlite_schema", [])? == Some(0);
        if !is_empty && db.get("PRAGMA application_id", [])? != Some(APPLICATION_ID) {
            return Err(Error::Store("it is not a league's".to_owned()));
        } else if db.version()? > MIGRATIONS.len() {
            return Err(Error::Store(format!(
                "a later release of polydle made it version {}, and this one reads up to {}; upgrade polydle",
                db.version()?,
                MIGRATIONS.len()
            )));
        }
        Ok(db)
    }

    pub fn version(&self) -> Result<usize> {
        Ok(self.get::<u32>("PRAGMA user_version", [])?.unwrap_or_default() as usize)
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

    /// Every row, as a tuple.
    pub fn rows<T>(&self, sql: &str, values: impl Params) -> Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        let mut statement = self.0.prepare_cached(sql)?;
        let rows = statement.query_map(values, |row| T::try_from(row))?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let db = Db::open(path)?;
        // `fullfsync` is for macOS, whose ordinary sync stops at the drive's cache.
        db.0.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000; PRAGMA temp_store = MEMORY;
             PRAGMA wal_autocheckpoint = 2000; PRAGMA journal_size_limit = 16777216",
        )?;
        for (sql, version) in MIGRATIONS.iter().zip(1..).skip(db.version()?) {
            let marks = format!(
                "PRAGMA user_version = {version}; PRAGMA application_id = {APPLICATION_ID}"
            );
            db.0.execute_batch(&format!("BEGIN IMMEDIATE; {sql} {marks}; COMMIT"))?;
        }
        let writer = Mutex::new(Writer { db, batch: Arc::default(), size: 0 });
        Ok(Self { path: path.to_owned(), readers: Mutex::default(), writer, queued: 0.into() })
    }

    /// Sees one moment of what has been committed, and never waits for a write.
    pub fn read<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let idle = lock(&self.readers).pop();
        let db = idle.map_or_else(|| Db::open(&self.path), Ok)?;
        db.run("BEGIN", [])?;
        let outcome = read(&db);
        db.run("ROLLBACK", [])?;
        let mut readers = lock(&self.readers);
        if readers.len() < MAX_IDLE_READERS {
            readers.push(db);
        }
        outcome
    }

    /// Makes all of a change or none, and returns once it is on the disk. Writes take turns in one
    /// transaction, which the last in the queue commits for all.
    pub fn write<T>(&self, write: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.queued.fetch_add(1, SeqCst);
        let mut writer = lock(&self.writer);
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
        outcome?
    }
}

impl Writer {
    /// The outer error spoils the transaction. The inner one has only undone this write.
    fn step<T>(&mut self, write: impl FnOnce(&Db) -> Result<T>) -> Result<Result<T>> {
        if self.size == 0 {
            self.db.run("BEGIN IMMEDIATE", [])?;
        }
        self.size += 1;
        self.db.run("SAVEPOINT step", [])?;
        // The others in the batch would wait for ever.
        let outcome = catch_unwind(AssertUnwindSafe(|| write(&self.db)));
        let outcome = outcome.unwrap_or_else(|_| Err(Error::Store("a write failed".to_owned())));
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
