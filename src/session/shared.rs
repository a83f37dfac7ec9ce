//! A session that holds its game's file only while it acts, so that the prompt can take turns
//! with it, and that makes no move which is not on the disk.

use std::path::Path;

use anyhow::Result;

use super::sitting::Sitting;
use super::{Event, Plan, Session};
use crate::home::Home;
use crate::home::{GameFile, Keys, Resumed};
use crate::protocol::Refused;

pub(crate) struct SharedSession<'a>(Session<'a>);

/// Why nothing can be done with a game for now.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unavailable {
    #[error("this game is open in another polydle; leave it there to go on here")]
    Busy,
    /// Its file is gone, or is no longer this game's.
    #[error("{0}")]
    Gone(String),
    #[error("that move was not made, because {0}")]
    NotSaved(String),
}

/// What an action gave, and the events that followed.
type Outcome<T> = (Result<T, Refused>, Vec<Event>);

impl<'a> SharedSession<'a> {
    pub(crate) fn start(home: Home<'a>, plan: Plan) -> Result<(Self, Vec<Event>)> {
        let mut session: Session = Session::open(home, plan, None)?;
        session.sitting.file.iter_mut().for_each(GameFile::release);
        let events = session.take_events();
        Ok((Self(session), events))
    }

    /// The session as it stood after its last action.
    pub(crate) fn get(&self) -> &Session<'a> {
        &self.0
    }

    /// The file that the game has, or will have.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.sitting.file.as_ref()?.path()
    }

    /// Catches up with the file, and acts on the same game.
    pub(crate) fn with<T>(
        &mut self,
        act: impl FnOnce(&mut Session) -> Result<T, Refused>,
    ) -> Result<Outcome<T>, Unavailable> {
        let outcome = self.catch_up().and_then(|()| self.or_take_back(act));
        self.0.sitting.file.iter_mut().for_each(GameFile::release);
        outcome
    }

    fn or_take_back<T>(
        &mut self,
        act: impl FnOnce(&mut Session) -> Result<T, Refused>,
    ) -> Result<Outcome<T>, Unavailable> {
        let before = self.0.record().clone();
        let (outcome, events) = (act(&mut self.0), self.0.take_events());
        let sitting = &mut self.0.sitting;
        if events.iter().any(|event| matches!(event, Event::Opened(_) | Event::Closed)) {
            return Err(Unavailable::Gone("another polydle has begun this daily".to_owned()));
        }
        let (Some(file), Some(Event::Warning(why))) = (&mut sitting.file, events.first()) else {
            return Ok((outcome, events));
        };
        file.take_back(&before);
        sitting.record = before;
        Err(Unavailable::NotSaved(why.clone()))
    }

    fn catch_up(&mut self) -> Result<(), Unavailable> {
        let (home @ Home { system, .. }, is_over) = (self.0.home(), self.0.is_over());
        let sitting = &mut self.0.sitting;
        let Some(file) = sitting.file.as_mut().filter(|_| !is_over) else { return Ok(()) };
        let Some(path) = file.reclaim().err() else {
            file.add_early_hints(&mut sitting.record);
            return Ok(());
        };
        let (record, file) = match home.reopen(&path) {
            Resumed::Yes(record, file) => (record, Some(file)),
            Resumed::Busy | Resumed::Over => (home.finished(&path).ok_or(Unavailable::Busy)?, None),
            Resumed::No(why) => return Err(Unavailable::Gone(why)),
        };
        if !Keys::are_alike(record.game(), sitting.record.game()) {
            return Err(Unavailable::Gone(format!("{} holds another game now", path.display())));
        }
        *sitting = Sitting::new(record, file, sitting.is_repeat, system);
        // A crash may have come before the closing lines.
        sitting.save().map_err(|error| Unavailable::NotSaved(error.to_string()))
    }
}
