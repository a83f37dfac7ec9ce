//! A game whose answers are known here, and its store in the home folder.

use std::time::Duration;

use super::plan::LastGame;
use super::{Event, Step, Store, step, time_after};
use crate::player::home::{GameFile, SaveError, System};
use polydle_core::protocol::{Action, Refused};
use polydle_core::replay::{Header, PlayTime, Record};

pub(crate) struct LocalGame<'a> {
    pub record: Record,
    pub store: HomeStore<'a>,
    pub attempt: Attempt,
}

/// Only a first attempt counts in the statistics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attempt {
    First,
    /// The player has finished this puzzle before.
    Repeat,
    /// It was finished earlier, and is only being looked at again.
    Revisited,
    /// A position of a finished game, tried again.
    Practice,
}

/// A game's file, and a clock that runs only while the game is open.
pub(crate) struct HomeStore<'a> {
    /// None if the game is not being kept.
    pub file: Option<GameFile>,
    system: &'a dyn System,
    /// When the last guess was made, or else the game was opened.
    moved: Duration,
}

impl Store for HomeStore<'_> {
    type Error = SaveError;

    fn play_time(&self, record: &Record) -> PlayTime {
        time_after(record, self.system.elapsed() - self.moved)
    }

    fn save(&mut self, record: &mut Record) -> Result<(), SaveError> {
        self.file.as_mut().map_or(Ok(()), |file| file.save(record, self.system))
    }
}

impl<'a> LocalGame<'a> {
    pub fn new(
        record: Record,
        file: Option<GameFile>,
        attempt: Attempt,
        system: &'a dyn System,
    ) -> Self {
        Self { record, store: HomeStore { file, system, moved: system.elapsed() }, attempt }
    }

    pub fn act(&mut self, action: &Action) -> Result<Step<SaveError>, Refused> {
        let now = self.store.system.elapsed();
        let step = step(&mut self.record, action, &mut self.store)?;
        if matches!(step.events.first(), Some(Event::Guessed)) {
            self.store.moved = now;
        }
        Ok(step)
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        self.store.save(&mut self.record)
    }

    pub fn kind(&self) -> LastGame {
        let Header { daily, started, .. } = self.record.header();
        let zone = self.store.system.now().time_zone().clone();
        match (daily, started) {
            (None, _) => LastGame::NoDaily,
            (Some(claim), Some(started))
                if zone.to_datetime(*started).date() <= claim.daily.date =>
            {
                LastGame::DailyOnTime
            }
            (Some(_), _) => LastGame::PastDaily,
        }
    }

    /// The game and its file, if the file lacks some of the game.
    pub fn unsaved(&self) -> Option<(&Record, &GameFile)> {
        let file = self.store.file.as_ref().filter(|file| file.saved_at().is_none())?;
        self.record.game().is_begun().then_some((&self.record, file))
    }
}
