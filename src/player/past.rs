//! The games that a session's player has finished.

use anyhow::{Context as _, Result, bail};

use super::local_game::Attempt;
use super::session::{ActiveGame, Session};
use super::{Event, Note, next_daily_note};
use crate::player::home::{Keys, Library, ScanDepth, Summary, Tally};
use polydle_core::replay::Record;

impl Session<'_> {
    /// The games at home, and those that could not be saved there.
    pub(crate) fn library(&self, depth: ScanDepth) -> Library {
        self.chooser.unsaved.library(self.home(), self.game.local(), depth)
    }

    /// The record of a game of [`Session::library`].
    pub(crate) fn record_of(&self, game: &Summary) -> Result<Record> {
        self.chooser.unsaved.record(self.home(), self.game.local(), game)
    }

    /// The statistics that this finished game counts towards, if it counts.
    pub(crate) fn tally(&self) -> Option<Tally> {
        let (home, system) = (self.home(), self.home().system);
        let is_repeat = self.attempt() == Attempt::Repeat;
        let library = (!is_repeat && self.is_saved()).then(|| home.library(ScanDepth::Quick));
        library?.tally_of(Keys::of(self.known_record()?.game()), system.now().date())
    }

    /// This game if it is over, or the last one finished if this one has not begun.
    pub(crate) fn last_finished(&self, verb: &str) -> Result<Record> {
        if let Some(record) = self.finished() {
            return Ok(record.clone());
        } else if self.is_under_way() {
            bail!("finish this game first, and then you can {verb} it");
        }
        let library = self.library(ScanDepth::Quick);
        let last = library.last_finished();
        self.record_of(last.with_context(|| format!("there is no finished game to {verb} yet"))?)
    }

    /// Shows today's daily in place of an extra game that has just been opened.
    pub(crate) fn revisit_todays_daily(&mut self) {
        let first = self.game.local().and_then(|it| self.chooser.finished_daily(self.plan(), it));
        let Some(first) = first else { return };
        self.game = ActiveGame::Local(first);
        self.events.retain(|event| !matches!(event, Event::Opened(_)));
        self.events.extend([Event::Opened(vec![Note::DailyDone]), Event::Finished]);
    }

    /// A referee has a clock of its own, so this is only for a daily at home.
    pub(crate) fn next_daily_note(&self) -> Option<String> {
        next_daily_note(self.game.local().and(self.daily())?, &self.home().system.now())
    }
}
