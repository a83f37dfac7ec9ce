//! Keeps a game at home while it is played.

use std::io;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;

use super::early_hints::EarlyHints;
use super::journal::Journal;
use super::library::latest;
use super::reading::sole_game;
use super::summary::RESUMED;
use super::{Error, Home, Keys, Library, Summary, System, Variant};
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use polydle_core::replay::limits::REPLAY_BYTES;
use polydle_core::replay::{PAST_DAY, Reader, Record};

/// Where one game is kept. Call [`GameFile::save`] after each change.
pub(crate) struct GameFile {
    /// None if there is no home folder.
    journal: Option<Journal>,
    /// Where hints wait until there is a guess, and so a file.
    early_hints: Option<EarlyHints>,
    /// Whether another game has been played since this one's last move.
    is_overtaken: bool,
    /// How much of the record's text the journal has been given.
    written: usize,
}

/// What came of trying to go on with a game.
#[allow(clippy::large_enum_variant, reason = "one is made for each game, and unpacked at once")]
pub(crate) enum Resumed {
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
pub(crate) enum SaveError {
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
    pub(crate) fn begin(&self, record: &mut Record, now: &ZonedDateTime) -> Option<GameFile> {
        if self.is_read_only {
            return None;
        }
        let (game, daily) = (record.game(), &record.header().daily);
        let rules = &game.rules().name;
        // Two copies choose the same name for one daily, so that only one of them can begin it.
        let stem = match daily.as_ref().map(|claim| &claim.daily) {
            Some(daily) => {
                let league = daily.league.as_ref().map_or("daily", |league| league.as_str());
                let variant = Variant::of(self.catalog, game.rules(), game.list());
                let list = if variant.is_other_list {
                    format!("-{}", variant.words)
                } else {
                    String::new()
                };
                format!("{}-{rules}{list}-{league}-{}", daily.date, daily.game)
            }
            None => format!("{}-{rules}", now.strftime("%Y-%m-%d-%H%M%S")),
        };
        let journal =
            self.replays().ok().map(|folder| Journal::planned(folder, stem, daily.is_some()));
        if daily.as_ref().is_some_and(|claim| claim.daily.date < now.date()) {
            record.note(PAST_DAY, &format!("played on {}", now.date()));
        }
        let early_hints = self.early_hints(Keys::of(record.game()));
        let file = GameFile { journal, early_hints, is_overtaken: false, written: 0 };
        file.add_early_hints(record);
        Some(file)
    }

    /// Takes up a game of `library` where its file leaves off.
    pub(crate) fn resume(&self, game: &Summary, library: &Library) -> Resumed {
        let mut resumed = self.reopen(&self.replays().unwrap_or_default().join(&game.file));
        if let Resumed::Yes(record, file) = &mut resumed {
            file.is_overtaken =
                record.game().outcome().is_none() && latest(library.own()) != Some(game);
        }
        resumed
    }

    /// The game in a file, if it is over, whoever holds the file.
    #[cfg(feature = "web")]
    pub(crate) fn finished(&self, path: &Path) -> Option<Record> {
        let bytes = files::read(path, Limit::TOML).ok()?;
        let (report, _) = sole_game(&mut self.catalog.verifier(), &bytes)?;
        report.record.filter(|_| report.claims.result.is_some())
    }

    pub(crate) fn reopen(&self, path: &Path) -> Resumed {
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
        let missing = record.closing_lines(!report.revealed);
        let file = GameFile {
            journal: Some(journal),
            early_hints: None,
            is_overtaken: false,
            written: record.to_string().len() - missing.len(),
        };
        Resumed::Yes(record, file)
    }

    /// The record of a game at home, if its list is at hand.
    pub(crate) fn record(&self, game: &Summary) -> Result<Option<Record>, Error> {
        let bytes = files::read(&self.replays()?.join(&game.file), Limit::TOML)?;
        let replay = Reader::new(bytes.as_slice()).flatten().find(|it| it.line() == game.line);
        Ok(replay.and_then(|replay| self.catalog.verifier().verify(replay).record))
    }
}

/// Whether a line added to these bytes would be read as part of their replay. It would not be
/// after a sealed word or a remark, or in UTF-16.
fn can_grow(bytes: &[u8], asides: usize) -> bool {
    let grown = [bytes, b"\nx-more text\n"].concat();
    Reader::new(grown.as_slice()).flatten().any(|replay| replay.asides.len() > asides)
}

impl GameFile {
    /// The file, if all of the game is in it.
    pub(crate) fn saved_at(&self) -> Option<&Path> {
        self.journal.as_ref()?.saved_at()
    }

    /// Adds the hints that any process has given before the first guess.
    pub(crate) fn add_early_hints(&self, record: &mut Record) {
        let taken = self.early_hints.as_ref().map_or(0, EarlyHints::count);
        (record.hints()..taken.into()).for_each(|_| record.hint());
    }

    /// Whether `game` is what the disk has of this one.
    pub(crate) fn holds(&self, game: &Summary) -> bool {
        let path = self.journal.as_ref().and_then(Journal::begun_at);
        path.is_some_and(|path| !game.is_in_memory() && path.ends_with(&game.file))
    }

    /// Returns once the game so far is on the disk. What fails is tried again by the next call.
    pub(crate) fn save(
        &mut self,
        record: &mut Record,
        system: &dyn System,
    ) -> Result<(), SaveError> {
        if !record.game().is_begun() {
            let early = self.early_hints.iter().filter(|_| record.hints() > 0);
            early.for_each(|early| early.store(record.hints()));
            return Ok(());
        }
        self.early_hints.take().into_iter().for_each(EarlyHints::forget);
        let journal = self.journal.as_mut().ok_or(SaveError::NoHome)?;
        let mut text = record.to_string();
        // Games count in the order of their endings. Where their starts no longer tell that, a note
        // does, but only once the player has really gone on with this one.
        if text.len() > self.written && std::mem::take(&mut self.is_overtaken) {
            record.note(RESUMED, &format!("{:.0}", system.now().timestamp()));
            text = record.to_string();
        }
        let new = &text[std::mem::replace(&mut self.written, text.len())..];
        journal.append(new).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => SaveError::Taken,
            _ => SaveError::Refused(journal.path().to_owned(), error),
        })?;
        if record.game().outcome().is_some() {
            journal.unlock();
        }
        Ok(())
    }
}

/// For a server, which must not keep the prompt from a game.
#[cfg(feature = "web")]
impl GameFile {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.journal.as_ref().map(Journal::path)
    }

    /// Lets other processes play the game.
    pub(crate) fn unlock(&mut self) {
        self.journal.iter_mut().for_each(Journal::unlock);
    }

    /// Takes the file back. Fails with its path if another process has it, or has changed it.
    pub(crate) fn relock(&mut self) -> Result<(), PathBuf> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        if journal.relock() { Ok(()) } else { Err(journal.path().to_owned()) }
    }

    /// Forgets what could not be saved. `saved` is the game as it is on the disk.
    pub(crate) fn take_back(&mut self, saved: &Record) {
        let kept = if saved.game().is_begun() { saved.to_string().len() } else { 0 };
        let unsaved = std::mem::replace(&mut self.written, kept).saturating_sub(kept);
        self.journal.iter_mut().for_each(|journal| journal.retract(unsaved));
    }
}
