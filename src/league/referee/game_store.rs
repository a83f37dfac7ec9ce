//! The league's database, as the store of a game that an action is applied to.

use std::time::Duration;

use super::Referee;
use super::database::Db;
use super::error::Error;
use super::stored_game::{GameRow, StoredGame};
use crate::player::{NO_LEAGUE_HINTS, Step, Store, step, time_after};
use polydle_core::protocol::{Action, Reason, Refused};
use polydle_core::replay::{PlayTime, Record};

const MAX_HINTS: usize = 1000;

pub(super) struct GameStore<'a> {
    referee: &'a Referee<'a>,
    row: &'a GameRow,
    /// With none, the save is a transaction of its own.
    transaction: Option<&'a Db>,
    /// In Unix milliseconds: the time of the action, and that of the last guess.
    now: i64,
    moved: Option<i64>,
}

impl Referee<'_> {
    pub(super) fn apply(
        &self,
        StoredGame { row, record }: &mut StoredGame,
        action: &Action,
        transaction: Option<&Db>,
    ) -> Result<Step<Error>, Refused> {
        let (now, moved) = (self.now().timestamp().as_millisecond(), row.moved);
        row.moved = if matches!(action, Action::Hint) { moved } else { Some(now) };
        step(record, action, &mut GameStore { referee: self, row, transaction, now, moved })
    }
}

impl Store for GameStore<'_> {
    type Error = Error;

    /// A league game's clock runs from its start, with no break. Practice is timed as at home.
    fn play_time(&self, record: &Record) -> PlayTime {
        let since = |then: Option<i64>| {
            Duration::from_millis((self.now - then.unwrap_or(self.now)).try_into().unwrap_or(0))
        };
        match self.row.day {
            Some(_) => since(record.header().started.map(|it| it.as_millisecond())).into(),
            None => time_after(record, since(self.moved)),
        }
    }

    fn allow_hint(&self, record: &Record) -> Result<(), Refused> {
        if self.row.day.is_some() {
            Err(Reason::NotAllowed.because(NO_LEAGUE_HINTS))
        } else if record.hints() >= MAX_HINTS {
            Err(Reason::NotAllowed.because("That is too many hints"))
        } else {
            Ok(())
        }
    }

    fn save(&mut self, record: &mut Record) -> Result<(), Error> {
        match self.transaction {
            Some(db) => self.referee.save(db, self.row, record),
            None => self.referee.write(|db| self.referee.save(db, self.row, record)),
        }
    }
}
