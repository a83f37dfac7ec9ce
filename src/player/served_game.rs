//! A game at home as a server plays it. Its file is locked only during an action, so that the prompt
//! can take turns with it, and a move that is not on the disk is not made.

use std::path::Path;

use anyhow::Result;
use jiff::civil::Date;

use super::choose::Chooser;
use super::local_game::{Attempt, LocalGame};
use super::{Answers, Event, Note, Plan, not_allowed};
use crate::catalog::Setup;
use crate::player::home::{GameFile, Home, Keys, Resumed, SaveError, Settings};
use polydle_core::protocol::{Action, NewGame, Refused};
use polydle_core::replay::Record;

pub(crate) struct ServedGame<'a> {
    home: Home<'a>,
    pub plan: Plan,
    game: LocalGame<'a>,
    /// An earlier daily that was unfinished when this one was opened.
    pub left_behind: Option<Date>,
}

/// Why an action was not taken.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NotTaken {
    #[error(transparent)]
    Refused(#[from] Refused),
    #[error("this game is open in another polydle; leave it there to go on here")]
    Busy,
    /// Its file is gone, or is no longer this game's.
    #[error("{0}")]
    Gone(String),
    #[error("that move was not made, because this game is not being saved: {0}")]
    NotSaved(SaveError),
}

impl<'a> ServedGame<'a> {
    pub(crate) fn open(home: Home<'a>, plan: Plan) -> Result<(Self, Vec<Event>)> {
        let mut events = Vec::new();
        let mut game = Chooser::new(home).choose(&plan, None, &mut events)?;
        // A crash may have come before the closing lines.
        if game.record.game().outcome().is_some() {
            events.extend(game.save().err().map(|error| Event::Warning(error.to_string())));
        }
        game.store.file.iter_mut().for_each(GameFile::unlock);
        let left_behind = events.iter().find_map(Event::left_behind);
        Ok((Self { home, plan, game, left_behind }, events))
    }

    /// As [`ServedGame::open`], for a person, who is shown today's daily if it is finished.
    pub(crate) fn arrive(home: Home<'a>, plan: Plan) -> Result<(Self, Vec<Event>)> {
        let (opened, events) = Self::open(home, plan)?;
        Ok(match Chooser::new(home).finished_daily(&opened.plan, &opened.game) {
            Some(game) => (Self { game, ..opened }, vec![Event::Opened(vec![Note::DailyDone])]),
            None => (opened, events),
        })
    }

    /// A finished game, whose plan is no longer known.
    pub(crate) fn revisit(home: Home<'a>, record: Record) -> Self {
        let plan = Plan::new(Setup::of(record.game()), Answers::Random, &Settings::default());
        let game = LocalGame::new(record, None, Attempt::Revisited, home.system);
        Self { home, plan: Plan { is_borrowed: true, ..plan }, game, left_behind: None }
    }

    /// The game as it stood after the last call.
    pub(crate) fn record(&self) -> &Record {
        &self.game.record
    }

    /// The file that the game has, or will have.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.game.store.file.as_ref()?.path()
    }

    /// Catches up with the file, and applies the action if there is one.
    pub(crate) fn act(&mut self, action: Option<&Action>) -> Result<Vec<Event>, NotTaken> {
        let events =
            self.catch_up().and_then(|()| action.map_or(Ok(Vec::new()), |it| self.apply(it)));
        self.game.store.file.iter_mut().for_each(GameFile::unlock);
        events
    }

    /// Gives up this game if it is under way, and opens the next.
    pub(crate) fn next(&mut self, wanted: &NewGame) -> Result<(Self, Vec<Event>), NotTaken> {
        self.act(None)?;
        let (plan, game) =
            (self.plan.next(wanted, self.game.kind(), self.home)?, self.record().game());
        if game.is_begun() && game.outcome().is_none() {
            Chooser::new(self.home).check(&plan).map_err(not_allowed)?;
            self.act(Some(&Action::GiveUp))?;
        }
        Ok(Self::open(self.home, plan).map_err(not_allowed)?)
    }

    /// The game that a person plays after this one, with the settings as they are by now.
    pub(crate) fn start_over(&self, settings: &Settings) -> Result<(Self, Vec<Event>)> {
        let mut plan = self.plan.resumed(self.game.kind(), self.home, settings)?;
        plan.set_hard(settings.hard);
        plan.player.clone_from(&settings.player);
        Self::open(self.home, plan.next(&NewGame::default(), self.game.kind(), self.home)?)
    }

    fn apply(&mut self, action: &Action) -> Result<Vec<Event>, NotTaken> {
        let before = self.record().clone();
        let step = self.game.act(action)?;
        let Err(error) = step.saved else { return Ok(step.events) };
        self.game.store.file.iter_mut().for_each(|file| file.take_back(&before));
        self.game.record = before;
        Err(match error {
            SaveError::Taken => NotTaken::Gone(error.to_string()),
            _ => NotTaken::NotSaved(error),
        })
    }

    fn catch_up(&mut self) -> Result<(), NotTaken> {
        let (home, LocalGame { record: known, store, attempt }) = (self.home, &mut self.game);
        let Some(file) = store.file.as_mut().filter(|_| known.game().outcome().is_none()) else {
            return Ok(());
        };
        let Some(path) = file.relock().err() else {
            file.add_early_hints(known);
            return Ok(());
        };
        let (record, file) = match home.reopen(&path) {
            Resumed::Yes(record, file) => (record, Some(file)),
            Resumed::Busy | Resumed::Over => (home.finished(&path).ok_or(NotTaken::Busy)?, None),
            Resumed::No(why) => return Err(NotTaken::Gone(why)),
        };
        if !Keys::are_alike(record.game(), known.game()) {
            return Err(NotTaken::Gone(format!("{} holds another game now", path.display())));
        }
        self.game = LocalGame::new(record, file, *attempt, home.system);
        // A crash may have come before the closing lines.
        self.game.save().map_err(NotTaken::NotSaved)
    }
}
