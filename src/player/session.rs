//! One player's games, one after another, as the prompt and the pipe play them.

use std::io;
use std::path::PathBuf;

use anyhow::{Context as _, Error, Result};

use super::choose::Chooser;
use super::home::{GameFile, Home, SaveError, Settings};
use super::league::{self, LeagueGame};
use super::plan::{LastGame, not_allowed};
use super::step::{Attempt, LocalGame, Step};
use super::{Answers, Event, Plan, unwinnable_note};
use crate::bots::AnyBot;
use crate::catalog::files::{self, AtomicFile};
use polydle_core::game::{Daily, View};
use polydle_core::protocol::{Action, NewGame, Reason, Refused};
use polydle_core::replay::{Header, Record};
use polydle_core::words::Word;

/// Takes actions, and queues the events that follow from them.
pub struct Session<'a> {
    pub(super) chooser: Chooser<'a>,
    pub(super) plan: Plan,
    pub(super) game: ActiveGame<'a>,
    /// Waits for the first game that has a guess.
    pub(super) copy: Option<SaveCopy>,
    /// The sealed replays of games that could not be written, and will not be tried again.
    pub(super) unwritten: Vec<String>,
    pub(super) events: Vec<Event>,
}

#[allow(clippy::large_enum_variant, reason = "a session has just one")]
pub(super) enum ActiveGame<'a> {
    Local(LocalGame<'a>),
    /// Its referee applies the actions, and keeps the answers until the end.
    League(LeagueGame<'a>),
}

impl<'a> ActiveGame<'a> {
    /// The next game of `plan`, to follow `current`.
    fn open(
        chooser: &mut Chooser<'a>,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        let Some(name) = plan.joined_league(chooser.home).cloned() else {
            return chooser.choose(plan, current.and_then(Self::local), events).map(Self::Local);
        };
        let id = if let Some(Self::League(game)) = current { Some(game.id.as_str()) } else { None };
        league::open(chooser.home, &name, plan, id, events).map(Self::League)
    }

    pub(super) fn local(&self) -> Option<&LocalGame<'a>> {
        if let Self::Local(game) = self { Some(game) } else { None }
    }
}

impl<'a> Session<'a> {
    /// Opens the first game of `plan`.
    pub fn open(home: Home<'a>, mut plan: Plan, copy: Option<SaveCopy>) -> Result<Self> {
        let (mut chooser, mut events) = (Chooser::new(home), Vec::new());
        let game = ActiveGame::open(&mut chooser, &mut plan, None, &mut events)?;
        let mut session = Self { chooser, plan, game, copy, unwritten: Vec::new(), events };
        session.close_if_over();
        Ok(session)
    }

    pub(super) fn attempt(&self) -> Attempt {
        self.game.local().map_or(Attempt::First, |game| game.attempt)
    }

    pub fn is_practice(&self) -> bool {
        self.attempt() == Attempt::Practice
    }

    pub fn home(&self) -> Home<'a> {
        self.chooser.home
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn view(&self) -> View {
        match &self.game {
            ActiveGame::Local(game) => game.record.game().view(),
            ActiveGame::League(game) => game.view.clone(),
        }
    }

    /// The game with its answers. A referee's has none until it is over.
    pub fn known_record(&self) -> Option<&Record> {
        match &self.game {
            ActiveGame::Local(game) => Some(&game.record),
            ActiveGame::League(game) => game.record.as_ref(),
        }
    }

    pub fn league_game(&self) -> Option<&LeagueGame<'a>> {
        if let ActiveGame::League(game) = &self.game { Some(game) } else { None }
    }

    pub fn daily(&self) -> Option<&Daily> {
        match &self.game {
            ActiveGame::Local(game) => game.record.header().daily.as_ref().map(|it| &it.daily),
            ActiveGame::League(game) => Some(&game.daily),
        }
    }

    /// The game, if it is over.
    pub fn finished(&self) -> Option<&Record> {
        self.known_record().filter(|record| record.game().outcome().is_some())
    }

    pub fn is_over(&self) -> bool {
        self.finished().is_some()
    }

    pub fn is_begun(&self) -> bool {
        self.known_record().map_or_else(|| self.view().is_begun(), |it| it.game().is_begun())
    }

    pub fn is_under_way(&self) -> bool {
        self.is_begun() && !self.is_over() && !self.is_practice()
    }

    /// Whether all of the game is on the disk: the referee's while that has it, and then at home.
    pub fn is_saved(&self) -> bool {
        match &self.game {
            ActiveGame::Local(LocalGame { attempt: Attempt::Revisited, .. }) => true,
            ActiveGame::Local(game) => game.file.as_ref().is_some_and(GameFile::is_saved),
            ActiveGame::League(game) if game.record.is_some() => game.is_kept,
            ActiveGame::League(_) => self.is_begun(),
        }
    }

    /// Says so, if the game goes on but can no longer be won.
    pub fn unwinnable_note(&self) -> Option<String> {
        unwinnable_note(&self.view()).filter(|_| !self.is_over())
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn act(&mut self, action: &Action) -> Result<(), Refused> {
        let Step { saved, events } = match (action, &mut self.game) {
            (Action::New(wanted), _) => return self.next_game(None, wanted),
            (_, ActiveGame::Local(game)) => game.act(action)?,
            (_, ActiveGame::League(game)) => {
                game.act(action, &mut self.events)?;
                return self.after_saving(Ok(()));
            }
        };
        self.after_saving(saved)?;
        self.events.extend(events);
        Ok(())
    }

    /// Asks a bot for a move. That is a hint even if it fails, since it may have printed one.
    pub fn consult(&mut self, bot: &AnyBot) -> Result<Word> {
        self.act(&Action::Hint)?;
        self.events.pop_if(|event| matches!(event, Event::Hinted(_)));
        let record = self.known_record().context("this game's answers are its referee's")?;
        bot.suggest(record, &self.home().catalog.solver(record.game().list()))
    }

    /// As the action `new`, for a person: see [`Plan::resumed`].
    pub fn start_over(&mut self, settings: &Settings) -> Result<(), Refused> {
        let plan = self.plan.resumed(self.kind(), self.home(), settings).map_err(not_allowed)?;
        self.next_game(Some(&plan), &NewGame::default())
    }

    fn kind(&self) -> LastGame {
        match &self.game {
            ActiveGame::Local(game) => game.kind(),
            ActiveGame::League(game) if game.is_overdue => LastGame::DailyOnTime,
            ActiveGame::League(_) => LastGame::LeagueDaily,
        }
    }

    /// Gives up a game that is under way, and opens the next of `plan`, or else of the session's.
    fn next_game(&mut self, plan: Option<&Plan>, wanted: &NewGame) -> Result<(), Refused> {
        let last = (self.kind(), self.is_under_way());
        let plan = self.chooser.next_plan(plan.unwrap_or(&self.plan), wanted, last)?;
        if self.is_under_way() {
            self.act(&Action::GiveUp)?;
            self.events.pop_if(|event| matches!(event, Event::Finished));
            self.events.extend(self.finished().cloned().map(Box::new).map(Event::Abandoned));
        }
        self.switch_to(plan).map_err(not_allowed)
    }

    /// Keeps this game for later, and opens the next of `plan`. If there is none, nothing changes.
    pub fn switch_to(&mut self, mut plan: Plan) -> Result<()> {
        let next =
            ActiveGame::open(&mut self.chooser, &mut plan, Some(&self.game), &mut self.events)?;
        self.put_aside();
        self.plan = Plan { friend: plan.friend.take().filter(|_| plan.is_fixed()), ..plan };
        if let ActiveGame::Local(left) = std::mem::replace(&mut self.game, next) {
            self.chooser.unsaved.extend(Some(left).filter(|it| it.unsaved().is_some()));
        }
        self.close_if_over();
        Ok(())
    }

    /// Follows `plan` at once, or if the player has guessed, from the next game.
    pub fn change_plan(&mut self, plan: Plan) -> Result<()> {
        if !self.is_begun() {
            return self.switch_to(plan);
        }
        self.plan = plan;
        Ok(())
    }

    /// A crash can come between a game's last move and its closing lines.
    fn close_if_over(&mut self) {
        if self.is_over() {
            let saved = self.save();
            let finished = self.after_saving(saved).map(|()| Event::Finished);
            self.events.extend(finished);
        }
    }

    fn save(&mut self) -> Result<(), SaveError> {
        if let ActiveGame::Local(game) = &mut self.game { game.save() } else { Ok(()) }
    }

    /// Play goes on if the disk refuses, but never without a warning. Fails if another process
    /// began this daily first, and then opens another game.
    fn after_saving(&mut self, saved: Result<(), SaveError>) -> Result<(), Refused> {
        match saved {
            Ok(()) => {}
            Err(taken @ SaveError::Taken) => {
                let message = format!("{taken}, so that guess was not played");
                self.warn(&message);
                self.leave_taken_daily();
                return Err(Reason::NotAllowed.because(message));
            }
            Err(error) => self.warn(format!("this game is not being saved: {error}")),
        }
        if let (Some(copy), Some(record)) = (&self.copy, self.known_record())
            && !copy.is_stream
            && self.is_begun()
            && !self.is_practice()
        {
            copy.write(record).unwrap_or_else(|error| self.warn(error));
        }
        Ok(())
    }

    /// Drops a daily that another process has begun, and opens another game.
    fn leave_taken_daily(&mut self) {
        if let ActiveGame::Local(LocalGame { record, file, .. }) = &mut self.game {
            // The guesses before the refused one were shown, so they must not be lost.
            let was_shown = record.game().history().len() > record.game().rules().prefilled + 1;
            self.unwritten.extend(was_shown.then(|| record.sealed()));
            *record = Record::new(record.game().restarted(), Header::default());
            *file = None;
        }
        let random = self.plan.with(Answers::Random);
        if self.switch_to(self.plan.clone()).or_else(|_| self.switch_to(random)).is_err() {
            self.events.push(Event::Closed);
        }
    }

    /// The last chance to write the game down before another takes its place.
    pub(super) fn put_aside(&mut self) {
        if !self.is_begun() || matches!(self.attempt(), Attempt::Revisited | Attempt::Practice) {
            return;
        }
        let why = "--save wrote nothing: a league game has no replay until it is over";
        let copied = match (self.copy.take(), self.known_record()) {
            (Some(copy), Some(record)) => copy.write(record),
            (Some(_), None) => Err(io::Error::other(why)),
            (None, _) => Ok(()),
        };
        if self.save().is_ok() && copied.is_err() {
            self.unwritten.extend(self.known_record().map(Record::sealed));
        }
        copied.unwrap_or_else(|error| self.warn(error));
    }

    fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warning(text.to_string()));
    }

    /// Ends the session. A game that is on no disk is handed over in the error.
    pub fn leave(&mut self) -> Result<()> {
        self.put_aside();
        self.chooser.save_unsaved();
        self.unsaved_message().map_or(Ok(()), |message| Err(Error::msg(message)))
    }

    /// A message that holds the games that are on no disk, if there are any.
    pub fn unsaved_message(&self) -> Option<String> {
        let games = self.chooser.unsaved.iter().chain(self.game.local());
        let in_memory = games.filter_map(LocalGame::unsaved).map(|(record, _)| record.sealed());
        let sealed: Vec<_> = self.unwritten.iter().cloned().chain(in_memory).collect();
        let advice = "to keep one, run `polydle rescore --spoil WORD > FILE` on its sealed replay";
        let message = || format!("not every game could be saved; {advice}:\n{}", sealed.join("\n"));
        (!sealed.is_empty()).then(message)
    }
}

/// The second copy of a game that `--save` asks for.
pub struct SaveCopy {
    path: PathBuf,
    /// A device or a pipe cannot be rewritten, so it gets the game once, at the end.
    is_stream: bool,
}

impl SaveCopy {
    /// Fails now, not after the game, if the file cannot be written.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if !is_stream {
            AtomicFile::create(&path)?;
        }
        Ok(Self { path, is_stream })
    }

    fn write(&self, record: &Record) -> io::Result<()> {
        files::write(&self.path, record.to_string().as_bytes())
    }
}
