//! The game that is being played: its record, its clock and its file.

use std::time::Duration;

use crate::game::Refusal;
use crate::home::System;
use crate::home::{GameFile, SaveError};
use crate::replay::{Header, PlayTime, Record};

pub(crate) struct Sitting {
    pub record: Record,
    /// None if the game is not being kept.
    pub file: Option<GameFile>,
    /// Whether the player has finished this puzzle before, so that it does not count.
    pub is_repeat: bool,
    /// Whether it was finished earlier, and is only being looked at again.
    pub is_revisited: bool,
    /// Whether it is a position of a finished game, tried again.
    pub is_practice: bool,
    /// The play time of earlier sittings.
    earlier: Duration,
    since: Duration,
}

impl Sitting {
    /// Starts the clock, or has it go on from the last move.
    pub fn new(
        record: Record,
        file: Option<GameFile>,
        is_repeat: bool,
        clock: &dyn System,
    ) -> Self {
        let earlier = record.time().map_or(Duration::ZERO, PlayTime::duration);
        let since = clock.elapsed();
        Self { record, file, is_repeat, is_revisited: false, is_practice: false, earlier, since }
    }

    /// Whether this is a daily that was begun on its own day.
    pub fn is_timely_daily(&self, clock: &dyn System) -> bool {
        let Header { daily: Some(claim), started: Some(started), .. } = self.record.header() else {
            return false;
        };
        started.to_zoned_datetime(clock.now().time_zone().clone()).date() <= claim.daily.date
    }

    /// Guesses or gives up, at the play time so far.
    pub fn step(
        &mut self,
        clock: &dyn System,
        step: impl FnOnce(&mut Record, Option<PlayTime>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let time = Some(self.earlier.saturating_add(clock.elapsed() - self.since).into());
        match &mut self.file {
            Some(file) => file.step(&mut self.record, || clock.now(), |record| step(record, time)),
            None => step(&mut self.record, time),
        }
    }

    /// The game and its file, if the file lacks some of the game.
    pub fn unsaved(&self) -> Option<(&Record, &GameFile)> {
        let file = self.file.as_ref().filter(|file| file.saved_at().is_none())?;
        self.record.game().is_begun().then_some((&self.record, file))
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        self.file.as_mut().map_or(Ok(()), |file| file.save(&self.record))
    }
}
