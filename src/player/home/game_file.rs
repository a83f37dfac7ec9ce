//! Keeps a game at home while it is played.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Context;

use super::index::sole_game;
use super::journal::Journal;
use super::library::latest;
use super::summary::note_played_after;
use super::{Home, Keys, Library, Summary, System, Variant};
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use polydle_core::game::Daily;
use polydle_core::replay::limits::REPLAY_BYTES;
use polydle_core::replay::{PAST_DAY, Reader, Record};

/// Where one game is kept. Call [`GameFile::save`] after each change.
pub struct GameFile {
    /// None if there is no home folder.
    journal: Option<Journal>,
    /// Hints taken before the first guess have no replay yet, so their count waits in this file of
    /// the cache. Leaving or changing a setting then does not wipe them off.
    early_hints: Option<PathBuf>,
    /// The [`Summary::last_played`] of a game that would otherwise be taken for a later one.
    comes_after: Option<i64>,
    /// How much of the record's text the journal has been given.
    written: usize,
}

/// What came of trying to go on with a game.
#[allow(clippy::large_enum_variant, reason = "one is made for each game, and unpacked at once")]
pub enum Resumed {
    Yes(Record, GameFile),
    /// Another process is playing it.
    Busy,
    /// It has ended since it was last looked at.
    Over,
    /// Its file cannot be added to, for this reason.
    No(String),
}

/// Why the latest steps of a game are not on the disk.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("another polydle has begun this daily")]
    Taken,
    #[error("cannot write {}: {}", .0.display(), files::explain(.1))]
    Refused(PathBuf, io::Error),
    #[error("{}", CatalogError::NoHome)]
    NoHome,
}

impl Home<'_> {
    /// Plans the file of a new game, which is made at its first guess, and adds to the record
    /// what the home knows of it. None if nothing is to be kept.
    pub fn begin(&self, record: &mut Record, library: &Library) -> Option<GameFile> {
        let started = record.header().started.filter(|_| !self.is_read_only)?;
        let now = started.to_zoned_datetime(self.system.now().time_zone().clone());
        let (game, daily) = (record.game(), &record.header().daily);
        let variant = Variant::of(self.catalog, game.rules(), game.list());
        // Two copies choose the same name for one daily, so that only one of them can begin it.
        let stem = match daily.as_ref().map(|claim| &claim.daily) {
            Some(Daily { date, game, league }) => {
                let league = league.as_ref().map_or("daily", |league| league.as_str());
                let list = variant.is_other_list.then(|| format!("-{}", variant.words));
                format!("{date}-{}{}-{league}-{game}", variant.rules, list.unwrap_or_default())
            }
            None => format!("{}-{}", now.strftime("%Y-%m-%d-%H%M%S"), variant.rules),
        };
        let journal =
            self.replays().ok().map(|folder| Journal::planned(folder, stem, daily.is_some()));
        if daily.as_ref().is_some_and(|claim| claim.daily.date < now.date()) {
            record.note(PAST_DAY, &format!("played on {}", now.date()));
        }
        // A random puzzle is never dealt again.
        let keys = Keys::of(record.game());
        let puzzle = keys.puzzle.filter(|_| !keys.is_random);
        let early_hints = puzzle.and_then(|puzzle| self.cache(&format!("hints/{puzzle:016x}")));
        let comes_after = journal.as_ref().and_then(|it| library.tie(started, &variant, &it.path));
        let file = GameFile { journal, early_hints, comes_after, written: 0 };
        file.add_early_hints(record);
        Some(file)
    }

    /// Takes up a game of `library` where its file leaves off.
    pub fn resume(&self, game: &Summary, library: &Library) -> Resumed {
        let mut resumed = self.reopen(&self.replays().unwrap_or_default().join(&game.file));
        if let Resumed::Yes(record, file) = &mut resumed {
            let other =
                latest(library.own()).filter(|&it| it != game && record.game().outcome().is_none());
            file.comes_after = other.map(Summary::last_played);
        }
        resumed
    }

    /// The game in a file, if it is over, whoever holds the file.
    pub fn finished(&self, path: &Path) -> Option<Record> {
        let bytes = files::read(path, Limit::TOML).ok()?;
        let (report, _) = sole_game(&mut self.catalog.verifier(), &bytes)?;
        report.record.filter(|_| report.claims.result.is_some())
    }

    pub fn reopen(&self, path: &Path) -> Resumed {
        let refusal =
            |why: &str| Resumed::No(format!("cannot go on with {}: {why}", path.display()));
        let (mut journal, bytes) = match Journal::open(path, REPLAY_BYTES as u64) {
            Ok(Some(opened)) => opened,
            Ok(None) => return Resumed::Busy,
            Err(error) => return refusal(&files::explain(&error)),
        };
        let Some((report, length)) = sole_game(&mut self.catalog.verifier(), &bytes) else {
            return refusal("it does not hold just one sound game");
        };
        if report.claims.result.is_some() {
            return Resumed::Over;
        }
        let Some(mut record) = report.record else {
            return refusal(&report.problem.map(|it| it.message).unwrap_or_default());
        };
        let kept = &bytes[..length];
        let line_end = if kept.ends_with(b"\n") { "" } else { "\n" };
        if !can_grow(kept, report.claims.asides.len()) {
            return refusal("it is no longer plain UTF-8 text that ends with its last move");
        }
        journal.keep_only(length, line_end);

        // A crash can come between a game's last move and its closing lines.
        if report.revealed {
            record.give_up(None).ok();
        }
        let written = record.to_string().len() - record.closing_lines(!report.revealed).len();
        let file =
            GameFile { journal: Some(journal), early_hints: None, comes_after: None, written };
        Resumed::Yes(record, file)
    }

    pub fn record(&self, game: &Summary) -> anyhow::Result<Record> {
        let bytes = files::read(&self.replays()?.join(&game.file), Limit::TOML)?;
        let replay = Reader::new(bytes.as_slice()).flatten().find(|it| it.line() == game.line);
        let record = replay.and_then(|replay| self.catalog.verifier().verify(replay).record);
        record.context("the word list of that game is not here")
    }
}

/// Whether a line added to these bytes would be read as part of their replay. It would not be
/// after a sealed word or a remark, or in UTF-16.
fn can_grow(bytes: &[u8], asides: usize) -> bool {
    let grown = [bytes, b"\nx-more text\n"].concat();
    Reader::new(grown.as_slice()).flatten().any(|replay| replay.asides.len() > asides)
}

impl GameFile {
    pub fn is_saved(&self) -> bool {
        self.journal.as_ref().is_some_and(Journal::is_saved)
    }

    /// The file that the game has, or will have.
    pub fn path(&self) -> Option<&Path> {
        self.journal.as_ref().map(|journal| journal.path.as_path())
    }

    /// Adds the hints that any process has given before the first guess.
    pub fn add_early_hints(&self, record: &mut Record) {
        let text = self.early_hints.as_ref().and_then(|path| fs::read_to_string(path).ok());
        let taken: u8 = text.and_then(|text| text.parse().ok()).unwrap_or(0);
        (record.hints()..taken.into()).for_each(|_| record.hint());
    }

    /// Whether `game` is what the disk has of this one.
    pub fn holds(&self, game: &Summary) -> bool {
        let journal = self.journal.as_ref().filter(|it| it.seen.is_some());
        journal.is_some_and(|it| !game.is_in_memory() && it.path.ends_with(&game.file))
    }

    /// Returns once the game so far is on the disk. What fails is tried again by the next call.
    pub fn save(&mut self, record: &mut Record, system: &dyn System) -> Result<(), SaveError> {
        if !record.game().is_begun() {
            // A cache that cannot be written only forgets the hints.
            if let Some(path) = self.early_hints.as_ref().filter(|_| record.hints() > 0) {
                path.parent().map(fs::create_dir_all);
                fs::write(path, record.hints().min(u8::MAX.into()).to_string()).ok();
            }
            return Ok(());
        }
        self.early_hints.take().map(fs::remove_file);
        let journal = self.journal.as_mut().ok_or(SaveError::NoHome)?;
        let mut text = record.to_string();
        // Games count in the order of their endings. Where their starts no longer tell that, a note
        // does, but only once the player has really gone on with this one.
        if let Some(other) = self.comes_after.take_if(|_| text.len() > self.written) {
            note_played_after(record, other, system.now().timestamp());
            text = record.to_string();
        }
        let new = &text[std::mem::replace(&mut self.written, text.len())..];
        journal.append(new).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => SaveError::Taken,
            _ => SaveError::Refused(journal.path.clone(), error),
        })?;
        if record.game().outcome().is_some() {
            journal.unlock();
        }
        Ok(())
    }

    /// Lets other processes play the game. A server must not keep the prompt from it.
    pub fn unlock(&mut self) {
        self.journal.iter_mut().for_each(Journal::unlock);
    }

    /// Takes the file back. Fails with its path if another process has it, or has changed it.
    pub fn relock(&mut self) -> Result<(), PathBuf> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        if journal.relock() { Ok(()) } else { Err(journal.path.clone()) }
    }

    /// Forgets what could not be saved. `saved` is the game as it is on the disk.
    pub fn take_back(&mut self, saved: &Record) {
        let kept = if saved.game().is_begun() { saved.to_string().len() } else { 0 };
        let unsaved = std::mem::replace(&mut self.written, kept).saturating_sub(kept);
        self.journal.iter_mut().for_each(|journal| journal.retract(unsaved));
    }
}
