//! A game that a person is playing: its record, its clock and its file.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::early_hints::EarlyHints;
use super::journal::Journal;
use super::reading::sole_game;
use super::summary::{PAST_DAY, RESUMED};
use super::{Error, Home, Keys, Library, Summary, now};
use crate::audit::Verifier;
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use crate::game::{Game, Refusal};
use crate::replay::limits::REPLAY_BYTES;
use crate::replay::{DailyClaim, Header, PlayTime, Player, Reader, Record};

/// A game, and the clock and journal that go with it. Call [`Sitting::save`] after each change.
pub(crate) struct Sitting {
    record: Record,
    /// None if there is no home folder.
    journal: Option<Journal>,
    /// Where hints wait until there is a guess, and so a file.
    early_hints: Option<EarlyHints>,
    /// Whether another game has been played since this one's last move.
    is_overtaken: bool,
    /// How much of the record's text the journal has been given.
    handed_over: usize,
    /// The play time of earlier sittings.
    earlier: Duration,
    since: Instant,
}

/// What came of trying to go on with a game.
pub(crate) enum Resumed {
    Yes(Box<Sitting>),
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
    /// Starts the clock on a new game. It has no file until its first guess is saved.
    pub(crate) fn begin(
        &self,
        game: Game,
        daily: Option<DailyClaim>,
        player: Option<Player>,
    ) -> Sitting {
        let now = now();
        let rules = &game.rules().name;
        // Two copies choose the same name for one daily, so that only one of them can begin it.
        let stem = match daily.as_ref().map(|claim| &claim.daily) {
            Some(daily) => {
                let league = daily.league.as_ref().map_or("daily", |league| league.as_str());
                format!("{}-{rules}-{league}-{}", daily.date, daily.game)
            }
            None => format!("{}-{rules}", now.strftime("%Y-%m-%d-%H%M%S")),
        };
        let journal =
            self.replays().ok().map(|folder| Journal::planned(folder, stem, daily.is_some()));
        let is_late = daily.as_ref().is_some_and(|claim| claim.daily.date < now.date());
        let header = Header { daily, player, bot: None, started: Some(now.timestamp()) };
        let mut record = Record::new(game, header);
        if is_late {
            record.note(PAST_DAY, &format!("played on {}", now.date()));
        }
        let early_hints = self.early_hints(Keys::of(record.game()));
        (0..early_hints.as_ref().map_or(0, EarlyHints::count)).for_each(|_| record.hint());
        Sitting { early_hints, ..Sitting::new(record, journal, 0) }
    }

    /// Takes up a game of `library` where its file leaves off.
    pub(crate) fn resume(&self, game: &Summary, library: &Library) -> Resumed {
        let path = self.replays().unwrap_or_default().join(&game.file);
        let refusal =
            |why: &str| Resumed::No(format!("cannot go on with {}: {why}", path.display()));
        let (mut journal, bytes) = match Journal::open(&path, REPLAY_BYTES as u64) {
            Ok(Some(opened)) => opened,
            Ok(None) => return Resumed::Busy,
            Err(error) => return refusal(&files::explain(&error)),
        };
        let Some((report, length)) = sole_game(&mut Verifier::new(self.catalog), &bytes) else {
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
        let text = record.to_string();
        let first_missing = if report.revealed { "\nresult " } else { "\nanswers " };
        let stored = text.find(first_missing).map_or(text.len(), |at| at + 1);
        let is_overtaken = library.own().next_back() != Some(game);
        Resumed::Yes(Box::new(Sitting {
            is_overtaken,
            ..Sitting::new(record, Some(journal), stored)
        }))
    }

    /// The record of a game at home, if its list is at hand.
    pub(crate) fn record(&self, game: &Summary) -> Result<Option<Record>, Error> {
        let bytes = files::read(&self.replays()?.join(&game.file), Limit::TOML)?;
        let replay = Reader::new(bytes.as_slice()).flatten().find(|it| it.line() == game.line);
        Ok(replay.and_then(|replay| Verifier::new(self.catalog).verify(replay).record))
    }
}

/// Whether a line added to these bytes would be read as part of their replay. It would not be
/// after a sealed word or a remark, or in UTF-16.
fn can_grow(bytes: &[u8], asides: usize) -> bool {
    let grown = [bytes, b"\nx-more text\n"].concat();
    Reader::new(grown.as_slice()).flatten().any(|replay| replay.asides.len() > asides)
}

impl Sitting {
    fn new(record: Record, journal: Option<Journal>, handed_over: usize) -> Self {
        let earlier = record.time().map_or(Duration::ZERO, PlayTime::duration);
        Self {
            record,
            journal,
            early_hints: None,
            is_overtaken: false,
            handed_over,
            earlier,
            since: Instant::now(),
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    /// Whether the player has made a guess.
    pub(crate) fn is_begun(&self) -> bool {
        self.game().is_begun()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    /// Whether this is a daily that was begun on its own day.
    pub(crate) fn is_timely_daily(&self) -> bool {
        let Header { daily, started, .. } = self.record.header();
        let begun = started.map(|it| it.to_zoned_datetime(now().time_zone().clone()).date());
        daily.as_ref().zip(begun).is_some_and(|(claim, begun)| begun <= claim.daily.date)
    }

    /// The game's file, if all of the game is in it.
    pub(crate) fn saved_at(&self) -> Option<&Path> {
        self.journal.as_ref()?.saved_at()
    }

    pub(crate) fn is_kept_as(&self, game: &Summary) -> bool {
        self.saved_at().is_some_and(|path| path.ends_with(&game.file))
    }

    pub(crate) fn guess(&mut self, typed: &str) -> Result<(), Refusal> {
        self.step(|record, time| record.guess(typed, time))
    }

    pub(crate) fn give_up(&mut self) -> Result<(), Refusal> {
        self.step(Record::give_up)
    }

    /// Games count in the order of their endings. Where their starts no longer tell that, a note
    /// does, but only once the player has really gone on with this one.
    fn step(
        &mut self,
        step: impl FnOnce(&mut Record, Option<PlayTime>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let time = Some(self.time());
        if !self.is_overtaken {
            return step(&mut self.record, time);
        }
        let mut record = self.record.clone();
        record.note(RESUMED, &format!("{:.0}", now().timestamp()));
        step(&mut record, time)?;
        (self.record, self.is_overtaken) = (record, false);
        Ok(())
    }

    pub(crate) fn hint(&mut self) {
        self.record.hint();
        self.early_hints.iter().for_each(|early| early.store(self.record.hints()));
    }

    /// Takes back every move of a game that lost its file to another process.
    pub(crate) fn abandon(&mut self) {
        let game = self.game();
        if let Ok(fresh) =
            Game::new(game.rules().clone(), game.list().clone(), game.puzzle().clone())
        {
            *self = Self::new(Record::new(fresh, Header::default()), None, 0);
        }
    }

    fn time(&self) -> PlayTime {
        self.earlier.saturating_add(self.since.elapsed()).into()
    }

    /// Returns once the game so far is on the disk. What fails is tried again by the next call.
    pub(crate) fn save(&mut self) -> Result<(), SaveError> {
        if !self.is_begun() {
            return Ok(());
        }
        self.early_hints.take().into_iter().for_each(EarlyHints::forget);
        let journal = self.journal.as_mut().ok_or(SaveError::NoHome)?;
        let text = self.record.to_string();
        let new = &text[std::mem::replace(&mut self.handed_over, text.len())..];
        journal.append(new).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => SaveError::Taken,
            _ => SaveError::Refused(journal.path().to_owned(), error),
        })
    }
}
