//! The league's database, as the store of a game that an action is applied to.

use std::time::Duration;

use super::Referee;
use super::database::Db;
use super::error::Error;
use super::stored_game::GameRow;
use crate::player::{NO_LEAGUE_HINTS, Store};
use polydle_core::protocol::{Reason, Refused};
use polydle_core::replay::{PlayTime, Record};

const MAX_HINTS: usize = 1000;

pub(super) struct GameStore<'a> {
    pub referee: &'a Referee<'a>,
    pub row: &'a GameRow,
    /// With none, the save is a transaction of its own.
    pub transaction: Option<&'a Db>,
}

impl Store for GameStore<'_> {
    type Error = Error;

    /// Since the game's start, by the server's clock.
    fn play_time(&self, record: &Record) -> PlayTime {
        let now = self.referee.now().timestamp();
        let millis = now.as_millisecond() - record.header().started.unwrap_or(now).as_millisecond();
        Duration::from_millis(millis.try_into().unwrap_or(0)).into()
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
