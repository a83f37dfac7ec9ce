//! The games that a session's player has finished.

use std::time::Duration;

use anyhow::{Context as _, Result, bail};

use super::local_game::{Attempt, LocalGame};
use super::session::{ActiveGame, Session};
use super::{Answers, Event, Note};
use crate::player::home::{Keys, Library, ScanDepth, Summary, Tally};
use polydle_core::game::Daily;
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

    /// If the game just opened is an extra one of today's series, puts the day's first game in its
    /// place, finished as it was. The extra one then comes next.
    pub(crate) fn revisit_todays_daily(&mut self) {
        let Some(record) = self.todays_first_game() else { return };
        self.game =
            ActiveGame::Local(LocalGame::new(record, None, Attempt::Revisited, self.home().system));
        self.events.retain(|event| !matches!(event, Event::Opened(_)));
        self.events.extend([Event::Opened(vec![Note::DailyDone]), Event::Finished]);
    }

    fn todays_first_game(&self) -> Option<Record> {
        let extra = &self.game.local().filter(|it| it.store.file.is_some())?.record;
        let claim = extra.header().daily.as_ref().filter(|claim| claim.daily.game > 1)?;
        if self.is_begun() || self.plan().answers != Answers::Daily(None) {
            return None;
        }
        let library = self.library(ScanDepth::Quick);
        let first = Daily { game: 1, ..claim.daily.clone() };
        let first = library.finished_daily(Keys::of(extra.game()).series(claim), &first)?;
        self.record_of(first).ok().filter(|record| record.game().outcome().is_some())
    }

    /// The time to the next day's daily, if this game is one of today's at home. A referee has a
    /// clock of its own.
    pub(crate) fn time_to_next_daily(&self) -> Option<Duration> {
        let now = self.home().system.now();
        self.game.local().and(self.daily()).filter(|daily| daily.date == now.date())?;
        let midnight = now.tomorrow().ok()?.start_of_day().ok()?;
        Some(now.duration_until(&midnight).unsigned_abs())
    }
}
